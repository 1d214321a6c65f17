"""What a ruleset tells the rest of the program. See docs/adding-a-ruleset.md."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Literal

from msgspec import Struct

from tracker.engine import limits
from tracker.engine.combatant import Combatant
from tracker.engine.commands import ADJUST, ATTACK, Command, Details
from tracker.engine.effects import Effect, effect_from
from tracker.engine.encounter import Encounter
from tracker.engine.events import Tone
from tracker.engine.outcomes import Odds, Outcome
from tracker.engine.scene import Scene
from tracker.engine.sheets import Field, HouseRule, SheetRules, house_rule

# All that a ruleset is described with can be imported from here.
__all__ = [
    "ADJUST", "ATTACK", "Action", "Command", "Field", "HouseRule", "OddsOf", "Option", "Outcome", "Ruleset",
    "Span", "Verb", "house_rule",
]  # fmt: skip

Action = Callable[[Scene, Command], None]
OddsOf = Callable[[Encounter], Odds]


class Option(Struct, frozen=True):
    """Something that may follow a verb. It arrives in `Command.options`, in lower case.

    With an `effect`, it also arrives in `Command.effects`, filled from the pattern's named groups.
    """

    usage: str
    meaning: str
    pattern: str = ""  # when it is more than the word in `usage`
    effect: str | None = None


class Verb(Struct, frozen=True):
    """A command word: how its line is read, what it does, and how help and the palette describe it."""

    word: str
    usage: str
    meaning: str
    act: Action | None  # None for the few that make no entry of their own
    # Who it applies to when the line names nobody: whoever is up, or nobody. "never" refuses a name.
    who: Literal["up", "nobody", "never"] = "up"
    text: str = ""  # a pattern for what must follow the word
    options: tuple[Option, ...] = ()
    takes_weapon: bool = False
    # After a correction, a later entry takes its new result. If not judged, it stands, flagged if it differs.
    judged: bool = True
    takes_number: bool = False  # the text, if any, is a whole number, for `Command.number`
    gives_way_to_names: bool = False  # it is newer than some fights, where it may be how a name starts
    read: Callable[[str, Encounter], Details] | None = None  # turns the text into `Command.details`

    def effects_of(self, options: Iterable[str]) -> tuple[Effect, ...]:
        """What those options do."""
        effects = []
        for written in options:
            for option in self.options:
                if option.effect and (found := re.fullmatch(option.pattern or option.usage, written)):
                    effects.append(effect_from(option.effect, found))
                    limits.check_number(effects[-1].amount or 0)
        return tuple(effects)


class Span(Struct, frozen=True):
    """A piece of text, and what it means, for the screen to style."""

    text: str
    tone: Tone = ""


def _hurt(scene: Scene, who: str, amount: int, pool: str) -> None:
    scene.say(f"{amount} damage: {scene.drain(who, amount, pool)}.")


class Ruleset(SheetRules, frozen=True, kw_only=True):
    """One game's rules: its sheets, as `SheetRules` describes, and its actions. Every hook must be pure."""

    attack: Action
    """Resolve an attack, with one `Resolved` for each target. The odds and the forecast run it too."""

    outcomes: tuple[Outcome, ...]
    """Every outcome that `attack` may give a `Resolved`, in the order that the odds list them."""

    badges: Callable[[Combatant, Encounter], Iterable[Span]]
    """The few facts on a standing combatant's row in the order. Quiet ones give way first."""

    card: Callable[[Combatant, Encounter], Iterable[Sequence[Span]]]
    """The lines under a card's gauges: the defences first, and then the weapons."""

    help: str = ""
    """The rules in brief. Each line is `# A heading` or `term | meaning`."""

    options: tuple[Option, ...] = ()
    """What may follow an attack."""

    verbs: tuple[Verb, ...] = ()
    """Its own command words. No combatant is given one as an id."""

    conditions: tuple[str, ...] = ()
    """The usual conditions, for completion."""

    hurt: Callable[[Scene, str, int, str], None] = _hurt
    """Deal plain damage, given the id, the amount and the pool, and say what happened."""

    gamble: Callable[[Encounter, Command, OddsOf], str] = lambda state, command, odds_of: ""
    """A line under an attack's odds that weighs a choice. `odds_of` gives the odds in an imagined state."""

    instead_of_attack: Callable[[Combatant], Command | None] = lambda who: None
    """What this one must do before it can attack again. A forecast spends the turn on it."""

    tactics: str = ""
    """What a forecast assumes in these rules, in a sentence or two."""

    def verb(self, word: str) -> Verb:
        """The attack, or one of its own verbs."""
        if word == ATTACK:
            usage = "[WHO>]WHO [/weapon] [options] [dice]"
            return Verb(ATTACK, usage, "Attack", self.attack, options=self.options, takes_weapon=True)
        return next(each for each in self.verbs if each.word == word)
