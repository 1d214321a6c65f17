"""What a ruleset tells the rest of the program. See docs/adding-a-ruleset.md."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal

from msgspec import Struct

from tracker.engine import limits
from tracker.engine.combatant import Combatant
from tracker.engine.commands import ATTACK, Command, Details
from tracker.engine.dice import Dice
from tracker.engine.effects import SPREAD, Effect, effect_from
from tracker.engine.encounter import Encounter
from tracker.engine.events import Tone
from tracker.engine.outcomes import Odds, Outcome
from tracker.engine.questions import Reaction
from tracker.engine.scene import Scene
from tracker.engine.sheets import SheetRules
from tracker.engine.terms import Field
from tracker.engine.text import comparable
from tracker.engine.uses import ANYWAY

# The manual imports these from here.
__all__ = ["Field", "Outcome", "Ruleset", "Span"]

Action = Callable[[Scene, Command], None]
OddsOf = Callable[[Encounter], Odds]
# The share of what its one target has left that an attack is expected to take, from 0 to 1.
HarmOf = Callable[[Encounter, Command], float]


class Option(Struct, frozen=True):
    """Something that may follow a verb. It arrives in `Command.options`, in lower case.

    With an `effect`, it also arrives in `Command.effects`, filled from the pattern's named groups.
    """

    usage: str
    meaning: str
    pattern: str = ""  # when it is more than the word in `usage`
    effect: str | None = None
    read: Callable[[re.Match[str]], Effect] | None = None  # for an effect that the groups cannot fill
    # A WHO may follow it. That gives an effect with each id as its subject, or the command's targets.
    names: Literal["", "effects", "targets"] = ""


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
    stands_for: str = ""  # a WHO follows this word, and the line means that WHO and then these words
    includes_out: bool = False  # a group includes those who have fled or surrendered
    heals: bool = False  # a group leaves out the dead
    as_typed: bool = False  # the text keeps any full-width characters
    may_swallow_a_name: bool = False  # so `set ana hp 9` is refused, and then read as a plain phrase
    is_action: bool = False  # when several are up, it ticks off whoever does it

    def effects_of(self, options: Iterable[str]) -> tuple[Effect, ...]:
        """What those options do."""
        effects = []
        for written in options:
            for option in self.options:
                if option.effect and (found := re.fullmatch(option.pattern or option.usage, written)):
                    effects.append(option.read(found) if option.read else effect_from(option.effect, found))
                    limits.check_number(effects[-1].amount or 0)
        return tuple(effects)


class Span(Struct, frozen=True):
    """A piece of text, and what it means, for the screen to style."""

    text: str
    tone: Tone = ""


class Softened(Struct, frozen=True):
    """Plain damage of some type, once the target's traits have had their say."""

    damage: Dice  # only the dice that are still to be rolled, and a fixed amount
    reason: str = ""


ANYWAY_OPTION = Option(ANYWAY, "even if it is used up")
_SHARED_OPTIONS = (Option("spread", "one target for each attacker, in turn", effect=SPREAD), ANYWAY_OPTION)


def _hurt(scene: Scene, who: str, amount: int, pool: str) -> None:
    scene.say(f"{amount} damage: {scene.drain(who, amount, pool)}.")


class Ruleset(SheetRules, frozen=True, kw_only=True):
    """One game's rules: its sheets, as `SheetRules` describes, and its actions. Every hook must be pure."""

    attack: Action
    """Resolve an attack, with one `Resolved` for each target. The odds and the forecast run it too.

    When an attacker makes several attacks, it is called once for each, with a command for just that one.
    """

    pools_swings: bool = False
    """Call `attack` only once for a whole line, because it weighs `Scene.swings` against each other."""

    other_moments: tuple[str, ...] = ()
    """What a trigger may wait for besides an outcome. The attack passes these to `triggers.set_off`."""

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

    soften: Callable[[Combatant, Dice, str], Softened] | None = None
    """What plain damage of that type comes to. Left out, damage has no types."""

    sure_faces: tuple[int, int] | None = None
    """The faces of a d20 that surely pass and fail, for when the GM says only `he fails`."""

    rolls_to_hit: bool = False
    """Whether an attack's first roll is a check, so that `hits for 7` is damage and not that roll's total."""

    gamble: Callable[[Encounter, Command, OddsOf], str] = lambda state, command, odds_of: ""
    """A line under an attack's odds that weighs a choice. `odds_of` gives the odds in an imagined state."""

    reaction: Callable[[Combatant, Encounter, Command], Reaction | None] = lambda target, state, attack: None
    """What this target of a waiting attack could still declare. Its player's phone offers it."""

    instead_of_attack: Callable[[Combatant], Command | None] = lambda who: None
    """What this one must do before it can attack again. A forecast spends the turn on it."""

    with_care: Callable[[Scene, Command, HarmOf], Sequence[Command]] = lambda scene, attack, harm_of: [attack]
    """What a careful party makes of an attack by it or on it, in a forecast. It must emit nothing."""

    depends_only_on_sheets: bool = False
    """A promise that lets a forecast remember what an action did, which is many times quicker.

    An action reads only the house rules, and the sheets of those whom it names. An attack neither reads its
    attacker's pools nor looks at an id or a name, and no rule tells round 2 from a later one.
    """

    tactics: str = ""
    """What a forecast assumes in these rules, in a sentence or two."""

    @property
    def moments(self) -> Mapping[str, str]:
        keys = [*(outcome.key for outcome in self.outcomes), *self.other_moments]
        moments = {comparable(key): key for key in keys}
        return moments | {f"{word} damage": key for word, key in moments.items() if key in self.other_moments}

    @property
    def attack_options(self) -> tuple[Option, ...]:
        """Its own, and those that every ruleset has."""
        own = {option.usage for option in self.options}
        return (*self.options, *(option for option in _SHARED_OPTIONS if option.usage not in own))

    def verb(self, word: str) -> Verb:
        """The attack, or one of its own verbs."""
        if word == ATTACK:
            usage = "[WHO>]WHO [/weapon] [options] [dice]"
            options = self.attack_options
            return Verb(
                ATTACK, usage, "Attack", self.attack, options=options, takes_weapon=True, is_action=True
            )
        return next(each for each in self.verbs if each.word == word)
