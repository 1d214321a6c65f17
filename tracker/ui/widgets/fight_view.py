"""The panes of a fight, and what each is handed as the line changes."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.timer import Timer
from textual.widget import Widget

from tracker.engine.commands import Add, Attack, MakeTest, SetConditions
from tracker.engine.effects import ForcesSave, of_kind
from tracker.engine.errors import Refused
from tracker.engine.events import Noted
from tracker.engine.questions import Number
from tracker.engine.ruleset import Span
from tracker.engine.swings import swings_of
from tracker.engine.text import counted
from tracker.language.completion import Completion
from tracker.play.completing import completions
from tracker.play.fight import Fight
from tracker.play.step import Step
from tracker.reports.chances import Chances, Query
from tracker.reports.printed import headline
from tracker.ui.app_state import AppState
from tracker.ui.background_correction import BackgroundCorrection
from tracker.ui.background_odds import BackgroundOdds
from tracker.ui.content import guidance
from tracker.ui.content.card import Role, Subject
from tracker.ui.content.preview import Moment
from tracker.ui.content.rows import DOT, clip
from tracker.ui.content.subjects import attention
from tracker.ui.live_forecast import LiveForecast
from tracker.ui.widgets.card import Card
from tracker.ui.widgets.key_row import KeyRow
from tracker.ui.widgets.log_pane import LogPane
from tracker.ui.widgets.order_pane import OrderPane
from tracker.ui.widgets.preview_pane import PreviewPane
from tracker.ui.widgets.sheets_pane import SheetsPane
from tracker.ui.widgets.top_bar import TopBar

_MOST_PAIRS = 40
_SECONDS_IN_A_PAUSE = 0.3
_FIGHTS_OF_A_NEW_GM = 2  # an example, and their own first
_NO_CARD = Noted("The cards of whoever is up and of their target will be here.", "quiet")


class FightView(Widget):
    """Holds the panes, which styles/fight.tcss arranges. The screen places the top bar and the key row."""

    def __init__(self, app_state: AppState, fight: Fight, redraw: Callable[[], None]) -> None:
        """`redraw` is called when work in the background has something new to show."""
        super().__init__()
        self._app_state, self._fight, explain = app_state, fight, app_state.explain
        self._odds = BackgroundOdds(self, redraw, explain)
        self._corrections = BackgroundCorrection(self, fight, redraw)
        self._forecast = LiveForecast(self, fight, redraw)
        self._redraw, self._paused_at = redraw, ""
        self._pause: Timer | None = None
        self.shows_a_proposal = False
        self._is_new_gm = len(app_state.user_data.folder.fights()) <= _FIGHTS_OF_A_NEW_GM
        self.top_bar, self.key_row = TopBar(explain), KeyRow(explain)
        self._order, self._sheets = OrderPane(explain, fight.ruleset), SheetsPane(explain, fight.ruleset)
        self._cards = Card(explain, id="first"), Card(explain, id="second")
        self._log, self._preview = LogPane(explain, fight), PreviewPane(explain)
        self._table = Widget(self._order, Widget(*self._cards, id="cards"), id="table")

    def compose(self) -> ComposeResult:
        yield from (self._table, self._sheets, self._log, self._preview)

    def on_unmount(self) -> None:
        self.pause()

    def pause(self) -> None:
        """Stop all work in the background, until the next `show`."""
        self._odds.stop()
        self._corrections.stop()
        self._forecast.pause()

    def show(self, text: str, cycle: Sequence[Completion], said: Sequence[Noted], refused: bool) -> None:
        fight, keymap = self._fight, self._app_state.keymap
        proposals = self._app_state.phones.proposals() if self._app_state.phones else []
        self.shows_a_proposal = bool(proposals)
        said = [*said, *guidance.proposed([each.said for each in proposals], is_typing=bool(text.strip()))]
        is_proposed = bool(proposals and not text.strip())
        answer = proposals[0].answer if is_proposed else None
        if answer:
            text = proposals[0].said  # so that it is shown as a typed answer is
        step: Step | Refused
        try:
            if is_proposed:
                step = fight.preview_answer(answer) if answer else fight.waiting
            else:
                step = self._corrections.preview(text)
            chances = self._chances(step)
        except Exception as error:
            step = error if isinstance(error, Refused) else Refused(self._app_state.explain(error))
            chances = None
        keys = guidance.TO_A_PROPOSAL if is_proposed else guidance.keys_now(fight, keymap, text, step)
        looking_at = attention(fight, "" if answer else text, step)
        self._show_top_bar()
        self._order.show(fight.state, looking_at.named)
        self._show_cards(looking_at.cards)
        self._sheets.show(fight.state)
        self._log.show()
        completions = () if answer else cycle or self._completions(text, step, refused)
        outlook = self._forecast.outlook() if self.screen.is_current else None
        self._preview.show(
            Moment(
                fight, keymap, text, step, said, refused, completions, chances, self._is_new_gm,
                outlook, self._forecast.is_working, self._forecast.advice,
            )
        )  # fmt: skip
        self.key_row.show(keys)

    def turn_page(self, by: int) -> None:
        """The preview while it has more than it can show, and otherwise the log."""
        if self._preview.overflows:
            self._preview.turn_page(by)
        else:
            self._log.scroll_to(y=self._log.scroll_y + by * self._log.room.height, animate=False)

    def _show_top_bar(self) -> None:
        fight = self._fight
        name = clip([Span(fight.name, "quiet")], self.app.size.width // 4)
        status = Span("NOT SAVED", "error") if fight.unsaved else Span("Saved", "quiet")
        self.top_bar.show([*name, DOT, Span(headline(fight.state), "strong")], [*self._phones(), status])

    def _phones(self) -> list[Span]:
        phones = self._app_state.phones
        if not phones:
            return []
        if not phones.server.is_running:
            return [Span("Phones STOPPED: type phones", "error"), DOT]
        if phones.problem:
            return [Span("Phones: a fault", "error"), DOT]
        count = len(phones.server.site.connected)
        return [Span(counted(count, "phone"), "quiet" if count else "warning"), DOT]

    def _show_cards(self, subjects: list[Subject]) -> None:
        first, second = self._cards
        # Where the two are stacked, whoever is up needs the room more than whoever is next.
        has_room = self.screen.has_class("-wide") or self.screen.has_class("-towering")
        if subjects and subjects[-1].role is Role.NEXT and not has_room:
            subjects = subjects[:1]
        second.display = len(subjects) > 1
        first.set_class(second.display, "-with-another")
        for card, subject in zip(self._cards, subjects, strict=False):
            card.show(subject, self._fight.ruleset)
        if not subjects:
            first.show_instead(_NO_CARD)

    def _completions(self, text: str, step: Step | Refused, was_entered: bool) -> list[Completion]:
        """Guessing whole lines is slow, and of no use in mid-word, so it waits for a pause or for Enter."""
        why = step if isinstance(step, Refused) else None
        is_open_ended = isinstance(step, Refused) or isinstance(step.command, Add | SetConditions)
        if self._pause:
            self._pause.stop()
        if why and not was_entered and text != self._paused_at:
            why, self._pause = None, self.set_timer(_SECONDS_IN_A_PAUSE, partial(self._after_a_pause, text))
        try:
            return completions(self._fight, text, why) if text.strip() and is_open_ended else []
        except Refused:
            return []

    def _after_a_pause(self, text: str) -> None:
        self._paused_at = text
        self._redraw()

    def _chances(self, step: Step) -> Chances | None:
        query = _odds_query(self._fight, step)
        if not query:
            self._odds.stop()
            return None
        return self._odds.get(query) or Chances([[Span("Working out the odds…", "quiet")]])


def _odds_query(fight: Fight, step: Step) -> Query | None:
    """While dice are still to come, the odds are those given the dice so far."""
    command, pending = step.command, step.open.pending or fight.waiting.open.pending
    if (pending and pending.fixing) or (isinstance(step.question, Number) and step.question.usual):
        return None
    if isinstance(command, Attack):
        pairs = sum(len(swing.targets) for swing in swings_of(command, fight.state, fight.ruleset))
    elif isinstance(command, MakeTest) and of_kind(ForcesSave, command.effects):
        pairs = len(command.who)
    else:
        return None
    if pairs > _MOST_PAIRS or (pairs > 1 and (step.record or (pending and pending.answers))):
        return None
    given = pending.answers if pending and pending.command == command else ()
    if step.stop and step.stop.so_far:
        given = tuple(answer for answer in given if answer.key != step.stop.question.key)
    return Query(fight.ruleset, fight.state, command, given)
