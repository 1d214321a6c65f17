"""The link for the players' phones, and who is on it."""

from collections.abc import Callable
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from tracker.engine.events import Noted, Warned
from tracker.engine.ruleset import Span
from tracker.engine.text import counted
from tracker.phones.addresses import LOOPBACK, addresses
from tracker.phones.table import Phones, Seat
from tracker.storage.config import change_config
from tracker.ui.app_state import AppState
from tracker.ui.content.qr import qr_rows
from tracker.ui.content.rows import Row, fit, wrap_notes
from tracker.ui.screens.choice import ChoiceDialog
from tracker.ui.screens.framed import FramedPage
from tracker.ui.widgets.choice_list import ChoiceList
from tracker.ui.widgets.text_pane import TextPane

_SECONDS_BETWEEN_LOOKS = 0.25
_USUAL_CAUSES = (
    "Nobody has come yet. A guest Wi-Fi keeps devices apart, a firewall may block Python, a VPN has an "
    "address of its own (Tab), or the phones are on mobile data."
)


class PhonesScreen(FramedPage):
    """The phones stay on when it is left."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss", "back"),
        Binding("enter,q", "dismiss", show=False, priority=True),
        Binding("tab", "next_address", "address", priority=True),
        Binding("f", "free", "free PC"),
        Binding("a", "switch_answers", "answers"),
        Binding("n", "renew", "new link"),
        Binding("o", "turn_off", "off"),
    ]

    def __init__(self, app_state: AppState, phones: Phones) -> None:
        super().__init__(app_state, "Phones")
        self._phones, self._addresses = phones, addresses()
        self._seats: list[Seat] | None = None
        self._code, self._status = (
            TextPane(app_state.explain, id="qr"),
            TextPane(app_state.explain, id="phone-status"),
        )
        self._list = ChoiceList(id="seats")
        self._list.border_title = "Players"

    def compose_body(self) -> ComposeResult:
        yield Horizontal(self._code, Vertical(self._list, self._status), id="phones")

    def about(self) -> list[Noted]:
        return [Noted(self._phones.server.url, "strong")]

    def on_mount(self) -> None:
        self._show()
        self.set_interval(_SECONDS_BETWEEN_LOOKS, self._show)

    def _show(self) -> None:
        url, seats = self._phones.server.url, self._phones.seats()
        self._code.show(lambda width, height: qr_rows(url, width, height))
        self._status.show(lambda width, height: wrap_notes(self._notes(), width))
        if seats != self._seats:
            self._seats = seats
            self._list.fill(map(_row, seats), self._list.highlighted or 0)

    def _notes(self) -> list[Noted]:
        phones, host = self._phones, self._phones.server.host
        adapter = next((f" ({it.adapter})" for it in self._addresses if it.host == host), "")
        answers = (
            "count at once"
            if self.app_state.user_data.config.phone_answers == "accept"
            else "wait for your Enter"
        )
        notes = [
            Noted(f"{counted(len(phones.server.site.connected), 'phone')} connected.", "strong"),
            Noted(f"Address: {host}{adapter}."),
            Noted(f"Their answers {answers}."),
        ]
        if phones.problem:
            notes.append(Noted(phones.problem, "error"))
        if phones.link.unsaved:
            notes.append(Warned(f"The link will not outlast this run: {phones.link.unsaved}."))
        if host == LOOPBACK:
            notes.append(Warned("Only this computer can reach that address."))
        if phones.seems_unreachable:
            notes.append(Warned(_USUAL_CAUSES))
        return notes

    def action_next_address(self) -> None:
        self._addresses = addresses()
        hosts, host = [address.host for address in self._addresses], self._phones.server.host
        self._phones.move_to(hosts[(hosts.index(host) + 1) % len(hosts)] if host in hosts else hosts[0])
        self._changed()

    def action_free(self) -> None:
        if self._seats and self._list.highlighted is not None:
            self._phones.free(self._seats[self._list.highlighted])
            self._changed()

    def action_switch_answers(self) -> None:
        config = self.app_state.user_data.config
        config.phone_answers = "propose" if config.phone_answers == "accept" else "accept"
        self._changed()
        change_config(self.app_state.user_data.folder.config, ["phone_answers"], config.phone_answers)

    def action_renew(self) -> None:
        choices: dict[str, Callable[[], Any]] = {
            "Keep this link": lambda: None,
            "Make a new one": self._phones.renew,
        }
        about = "A new link locks every phone out, until it scans the new code and picks its PC again."
        self.app.push_screen(ChoiceDialog(self.app_state, "A new link?", about, choices))

    def action_turn_off(self) -> None:
        self.app_state.stop_the_phones()
        self.dismiss()

    def _changed(self) -> None:
        self.say([])
        self._show()


def _row(seat: Seat) -> Row:
    if seat.is_connected:
        status = Span("connected", "good")
    else:
        status = Span("away", "warning") if seat.is_held else Span("not picked", "quiet")
    return [Span(f"{fit(seat.name, 20)} ", "pc"), status]
