"""The GM's side of the phones: what they are shown, and what they have proposed."""

import time
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.encounter import Encounter
from tracker.phones.board import Board, board_of, seat_of
from tracker.phones.link import Link, new_secret
from tracker.phones.questions import Proposal, Question, questions_in
from tracker.phones.server import Server
from tracker.play.fight import Fight
from tracker.storage.folder import Folder

_SECONDS_OF_PATIENCE = 40


class Seat(Struct, frozen=True):
    """One PC, and its phone."""

    key: str
    name: str
    is_held: bool
    is_connected: bool


class Phones:
    """Serves one campaign's link until `stop`. `changed` may be called from any thread."""

    def __init__(self, folder: Folder, host: str, port: int | None, changed: Callable[[], None]) -> None:
        self._folder, self._changed = folder, changed
        self.link, self.problem = Link(folder.path), ""
        self._fight: Fight | None = None
        self._questions: dict[str, tuple[Question, str]] = {}  # with its id, by the id of the PC
        self._settled: set[str] = set()
        self._seats: dict[str, str] = {}  # of the fight's PCs, by id
        self.server = self._start(host, port)
        if host or port is not None:
            self.link.remember(
                host or self.link.address[0], self.link.address[1] if port is None else self.server.port
            )

    def move_to(self, host: str) -> None:
        """If that fails, it stays where it is."""
        if host != self.server.host:
            old, self.server = self.server, self._start(host, self.server.port)
            self.link.remember(host, self.link.address[1])
            old.stop()
            self.follow(self._fight)

    def stop(self) -> None:
        self.server.stop()

    def follow(self, fight: Fight | None) -> None:
        """Call it after every change to the fight, so that no question outlives its moment."""
        if fight is not self._fight:
            self._questions, self._seats = {}, {}
        earlier, self._questions, self._fight = self._questions, {}, fight
        self.server.site.claims = {}  # the GM has gone on without granting them
        try:
            self._follow_new_names()
            for id, question in questions_in(fight).items() if fight else ():
                is_the_same = id in earlier and earlier[id][0] == question
                self._questions[id] = earlier[id] if is_the_same else (question, new_secret())
            asked = {pc: replace(question.asked, id=id) for pc, (question, id) in self._questions.items()}
            self.server.show(board_of(fight.ruleset, fight.state, asked) if fight else Board())
        except Exception as error:
            self._fault(error)
            self.server.show(Board(warning="The GM's app has a fault."))

    def proposals(self) -> list[Proposal]:
        """The earliest answer first, and last the phones that ask for a PC."""
        site, fight = self.server.site, self._fight
        by_id = {
            id: (pc, question) for pc, (question, id) in self._questions.items() if id not in self._settled
        }
        answers = [
            by_id[id][1].proposal(fight.state[by_id[id][0]], answer, fight)
            for id, answer in site.answers.items()
            if id in by_id and fight
        ]
        claimed = [seat for seat in site.claims or {} if seat in site.board.pcs]
        return answers + [
            Proposal("", f"A new phone asks to play {site.board.pcs[seat].seen.name}", seat=seat)
            for seat in claimed
        ]

    def settle(self, proposal: Proposal) -> None:
        self._settled.add(proposal.question)
        if phone := (self.server.site.claims or {}).get(proposal.seat):
            self.link.give(proposal.seat, phone)
            self._ask_afresh([proposal.seat])

    def seats(self) -> list[Seat]:
        """Those of this fight, and then any other that a phone holds."""
        site, held = self.server.site, self.link.seats
        names = {key: own.seen.name for key, own in site.board.pcs.items()}
        names |= {key: f"{key.title()} (not here)" for key in held if key not in names}
        return [Seat(key, name, key in held, held.get(key) in site.connected) for key, name in names.items()]

    def free(self, seat: Seat) -> None:
        self.link.free(seat.key)
        self._ask_afresh([seat.key])

    def renew(self) -> None:
        self.link.renew()
        self._ask_afresh(list(self._seats.values()))

    @property
    def seems_unreachable(self) -> bool:
        return (
            not self.server.site.has_been_visited and time.monotonic() > self._started + _SECONDS_OF_PATIENCE
        )

    def _ask_afresh(self, seats: list[str]) -> None:
        """Whatever a phone that is now locked out had proposed is void."""
        self._questions = {id: it for id, it in self._questions.items() if self._seats.get(id) not in seats}
        self.follow(self._fight)

    def _follow_new_names(self) -> None:
        """A PC who is renamed, and then saved for the first time, gets a new seat."""
        state = self._fight.state if self._fight else Encounter()
        seats = {who.id: seat_of(who, state) for who in state.combatants.values() if who.pc}
        for id, seat in seats.items():
            old = self._seats.get(id, seat)
            if old not in seats.values() and old in self.link.seats and seat not in self.link.seats:
                self.link.give(seat, self.link.seats[old])
        self._seats = seats

    def _start(self, host: str, port: int | None) -> Server:
        server = Server(self.link, host, port, self._changed, self._fault)
        server.site.claims = {}
        self._started = time.monotonic()
        return server

    def _fault(self, error: Exception) -> None:
        self.problem = self._folder.log_crash(error, "serving the phones")
        self._changed()
