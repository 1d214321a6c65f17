"""The GM's side of the phones: what they are shown, and what they have proposed."""

import time
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from tracker.phones.board import Board, board_of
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
        self.server = self._start(host, port)

    def move_to(self, host: str) -> None:
        """If that fails, it stays where it is."""
        if host != self.server.host:
            old, self.server = self.server, self._start(host, self.server.port)
            old.stop()
            self.follow(self._fight)

    def stop(self) -> None:
        self.server.stop()

    def follow(self, fight: Fight | None) -> None:
        """Call it after every change to the fight, so that no question outlives its moment."""
        earlier, self._fight = self._questions if fight is self._fight else {}, fight
        self._questions = {}
        try:
            for id, question in questions_in(fight).items() if fight else ():
                is_the_same = id in earlier and earlier[id][0] == question
                self._questions[id] = earlier[id] if is_the_same else (question, new_secret())
            asked = {pc: replace(question.asked, id=id) for pc, (question, id) in self._questions.items()}
            self.server.show(board_of(fight.ruleset, fight.state, asked) if fight else Board())
        except Exception as error:
            self._fault(error)
            self.server.show(Board(warning="The GM's app has a fault."))

    def proposals(self) -> list[Proposal]:
        """The earliest first."""
        by_id = {
            id: (pc, question) for pc, (question, id) in self._questions.items() if id not in self._settled
        }
        return [
            by_id[id][1].proposal(self._fight.state[by_id[id][0]].name, answer)
            for id, answer in self.server.site.answers.items()
            if id in by_id and self._fight
        ]

    def settle(self, proposal: Proposal) -> None:
        self._settled.add(proposal.question)

    def seats(self) -> list[Seat]:
        """Those of this fight, and then any other that a phone holds."""
        site, held = self.server.site, self.link.seats
        names = {key: own.seen.name for key, own in site.board.pcs.items()}
        names |= {key: f"{key.title()} (not here)" for key in held if key not in names}
        return [Seat(key, name, key in held, held.get(key) in site.connected) for key, name in names.items()]

    def free(self, seat: Seat) -> None:
        self.link.free(seat.key)
        self._ask_afresh()

    def renew(self) -> None:
        self.link.renew()
        self._ask_afresh()

    @property
    def seems_unreachable(self) -> bool:
        return (
            not self.server.site.has_been_visited and time.monotonic() > self._started + _SECONDS_OF_PATIENCE
        )

    def _ask_afresh(self) -> None:
        """Whatever a phone that is now locked out had proposed is void."""
        self._questions = {}
        self.follow(self._fight)

    def _start(self, host: str, port: int | None) -> Server:
        server = Server(self.link, host, port, self._changed, self._fault)
        self.link.remember(server.host, server.port)
        self._started = time.monotonic()
        return server

    def _fault(self, error: Exception) -> None:
        self.problem = self._folder.log_crash(error, "serving the phones")
        self._changed()
