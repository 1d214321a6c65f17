"""What an action can ask, and what it gets back."""

from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING, Literal, Protocol

from msgspec import Struct

from tracker.engine.dice import Die, spell
from tracker.engine.text import plus

if TYPE_CHECKING:
    from tracker.engine.commands import Attack

SIGNS = {"+": 1, "-": -1}  # as the kind of a die that is added to, or taken from, whatever is kept
Keep = Literal["sum", "highest", "lowest"]


class Roll(Struct, frozen=True):
    """One combatant's roll, largest die first.

    `key` tells it from the action's other questions, so that a corrected fight gives each
    roll its own dice back.
    """

    key: str
    purpose: str
    dice: tuple[Die, ...]
    bonus: int = 0
    keep: Keep = "sum"
    # For rules that read faces: bits for what they see in one die. Rolls with the same total and
    # the same bits must come out alike, which is what makes exact odds quick.
    notice: Callable[[Die, int], int] | None = None
    # First faces that settle the matter, so that nothing explodes.
    fizzles: Callable[[Sequence[int]], bool] | None = None
    # What the rules do to the total afterwards. A called total is final and skips this.
    adjust: Callable[[int], int] | None = None
    # The id of whoever rolls it. If that is a PC, its player's phone is asked, and is shown the `purpose`.
    by: str = ""
    # Whoever rolls may add what no sheet here holds. So any total may be called, which hides the faces.
    takes_any_total: bool = False
    verdicts: tuple[int, int] | None = None  # totals that stand for `he passes` and `he fails`
    # All that the rules take from it, where that is not its total: a pass or a fail, say. Odds and forecasts
    # play only one roll of each gist.
    gist: "Callable[[Rolled], Hashable] | None" = None

    @property
    def main_dice(self) -> tuple[Die, ...]:
        """Those that `keep` is about. They come first."""
        return tuple(die for die in self.dice if die.kind not in SIGNS)

    @property
    def is_plain_sum(self) -> bool:
        """Whether the total says everything, so that a player may call it."""
        is_plain = not any(die.explodes or die.kind in SIGNS for die in self.dice)
        return not self.notice and self.keep == "sum" and is_plain

    @property
    def prompt(self) -> str:
        main = self.main_dice
        kept = f", keep the {self.keep}" if self.keep != "sum" and main else ""
        others = "".join(f"{die.kind}d{die.sides}" for die in self.dice[len(main) :])
        return f"{self.purpose}: roll {spell(main)}{kept}{f', then {others}' if kept and others else others}"

    def result(self, faces: Sequence[int], more: Sequence[int] = (), by_app: bool = False) -> "Rolled":
        main, total = faces, self.bonus
        if self.dice and self.dice[-1].kind in SIGNS:
            main = faces[: len(self.main_dice)]
            total += sum(SIGNS.get(die.kind, 0) * face for die, face in zip(self.dice, faces, strict=True))
        if self.keep == "sum":
            total += sum(main) + sum(more)
        else:
            total += max(main) if self.keep == "highest" else min(main)
        return Rolled(self, self.adjust(total) if self.adjust else total, faces, more, by_app)


class Rolled(Struct, frozen=True):
    """The answer to a `Roll`: its total, and its faces if they are known."""

    roll: Roll
    total: int
    faces: Sequence[int] = ()  # none when only the total was called
    more: Sequence[int] = ()  # from explosions
    by_app: bool = False

    @property
    def kept(self) -> int | None:
        """The face that counts, of one die or of several to choose from. None if only a total was called."""
        main = self.faces[: len(self.roll.main_dice)]
        return (min if self.roll.keep == "lowest" else max)(main, default=None)

    def __str__(self) -> str:
        """The arithmetic: `[6] + 1 = 7`. The app's own dice are in braces."""
        if not self.faces:
            return f"={self.total}" if self.roll.dice else str(self.total)
        count, brackets = len(self.roll.main_dice), "{{{}}}" if self.by_app else "[{}]"
        shown = " ".join(map(str, self.faces[:count])) + "".join(f" !{face}" for face in self.more)
        shown = brackets.format(shown)
        if self.roll.keep != "sum" and count > 1:
            shown = f"{self.roll.keep} of {shown}"
        for die, face in zip(self.roll.dice[count:], self.faces[count:], strict=True):
            shown += f" {die.kind} {brackets.format(face)}"
        if len(self.faces) == 1 and self.total == self.faces[0] and not self.roll.bonus:
            return shown
        return f"{shown}{plus(self.roll.bonus)} = {self.total}"


class Choice(Struct, frozen=True):
    """A question of yes or no. Enter takes the default."""

    key: str
    prompt: str
    default: bool = False
    by: str = ""  # the id of the target, if it asks whether that makes its `Reaction`
    usual: bool | None = None  # what a forecast takes it to be, if not the default


class Reaction(Struct, frozen=True):
    """What a target may do about an attack before its dice fall, for its player to decide."""

    label: str
    cost: str  # for all of the line's attacks on it
    cost_of_one: str
    declared: "Attack"  # the attack, once it is


class Number(Struct, frozen=True):
    """A question whose answer is a plain number, such as an initiative."""

    key: str
    prompt: str
    roll: Roll | None = None  # how the app finds it when asked to
    usual: int | None = None  # what a forecast takes it to be
    by: str = ""  # the id of whoever knows it. If that is a PC, its player's phone is asked


Question = Roll | Choice | Number


class Unanswered(Exception):
    """Stops an action, which runs again from the top once the answer is in."""

    def __init__(self, question: Question, so_far: Sequence[int] = (), by_app: bool = False) -> None:
        self.question = question
        self.so_far = so_far  # faces already given towards this roll
        self.by_app = by_app  # the app would roll it, but this is a preview


class Answers(Protocol):
    """Where an action's answers come from: the GM, a simulation or the odds."""

    def roll(self, roll: Roll, /, *, unasked: bool = False) -> Rolled:
        """The roll's result. If `unasked`, the app rolls it without a prompt."""

    def choose(self, choice: Choice, /) -> bool:
        """Yes or no. The odds and the forecast take the default."""

    def number(self, number: Number, /) -> int:
        """A number that the sheet lacks. The odds stop here."""


def is_one_d20(question: Question | None) -> bool:
    """There may be several to keep one of, and dice to add to it."""
    if not isinstance(question, Roll) or {die.sides for die in question.main_dice} != {20}:
        return False
    return len(question.main_dice) == 1 or question.keep != "sum"
