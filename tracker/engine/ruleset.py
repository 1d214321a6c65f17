"""What a ruleset tells the rest of the program. See docs/adding-a-ruleset.md."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct

from tracker.engine.answers import Answer
from tracker.engine.combatant import Combatant
from tracker.engine.commands import ATTACK, Attack, Command
from tracker.engine.dice import Dice
from tracker.engine.effects import AnyEffect, Spread, effect_from
from tracker.engine.encounter import Encounter
from tracker.engine.events import Tone
from tracker.engine.happenings import Happening
from tracker.engine.outcomes import SAVE_OUTCOMES, Odds, Outcome
from tracker.engine.questions import Reaction
from tracker.engine.scene import Scene
from tracker.engine.sentences import Sentence
from tracker.engine.sheet import Weapon
from tracker.engine.sheet_rules import SheetRules
from tracker.engine.swings import ANYWAY
from tracker.engine.terms import Field
from tracker.engine.text import comparable

# The manual imports these from here.
__all__ = ["Field", "Outcome", "Ruleset", "Span"]

Action = Callable[[Scene, Any], None]  # each is given the command of its own verb
ReactionOf = Callable[[Combatant, Encounter, Attack, Sequence[Answer]], Reaction | None]
OddsOf = Callable[[Encounter], Odds]
# The share of what its one target has left that an attack is expected to take, from 0 to 1.
HarmOf = Callable[[Encounter, Attack], float]


class Option(Struct, frozen=True):
    """Something that may follow a verb. It arrives in `Command.options`, in lower case.

    With an `effect`, it also arrives in `Command.effects`, filled from the pattern's named groups.
    """

    usage: str
    meaning: str
    pattern: str = ""  # when it is more than the word in `usage`
    effect: str | Callable[[re.Match[str]], AnyEffect] | None = None  # its kind, or what makes it
    # A WHO may follow it. That gives an effect with each id as its subject, or the command's targets.
    names: Literal["", "effects", "targets"] = ""
    keeps_case: bool = False
    said: tuple[str, ...] = ()  # other words for it in a sentence, where its `meaning` is also a verb
    implied_by: tuple[str, ...] = ()  # verbs of a sentence, such as `shoot`
    takes_a_bundle: bool = False  # its first word is followed by the name of a `Bundle` on the sheet

    def fits(self, written: str) -> re.Match[str] | None:
        """If it may name someone, by its first word."""
        return re.fullmatch(
            self.pattern or self.usage, written.split()[0] if self.names else written, re.IGNORECASE
        )

    def effects_of(self, written: str) -> tuple[AnyEffect, ...]:
        found = self.fits(written)
        if not found or not self.effect:
            return ()
        return (effect_from(self.effect, found) if isinstance(self.effect, str) else self.effect(found),)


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
    read: Callable[[str, Encounter], Command] | None = None  # gives a command that holds what the text says
    stands_for: Command | None = None  # a WHO follows this word, and the line means that command for them
    includes_out: bool = False  # a group includes those who have fled or surrendered
    heals: bool = False  # a group leaves out the dead
    as_typed: bool = False  # the text keeps any full-width characters
    may_swallow_a_name: bool = False  # so `set ana hp 9` is refused, and then read as a sentence
    takes_types: bool = False  # of damage, among its options
    takes_targets: bool = False  # a WHO may follow it with no word before
    other_word: str = ""  # a pattern for another word that means this verb
    is_action: bool = False  # when several are up, it ticks off whoever does it


class Span(Struct, frozen=True):
    """A piece of text, and what it means, for the screen to style."""

    text: str
    tone: Tone = ""


ANYWAY_OPTION = Option(ANYWAY, "even if it is used up, or else in spite of a defence")
_SHARED_OPTIONS = (
    Option("spread", "one target for each attacker, in turn", effect=lambda found: Spread()),
    ANYWAY_OPTION,
)


class Ruleset(SheetRules, frozen=True, kw_only=True):
    """One game's rules: its sheets, as `SheetRules` describes, and its actions. Every hook must be pure."""

    attack: Callable[[Scene, Attack], None]
    """Resolve an attack, with one `Resolved` for each target. The odds and the forecast run it too.

    When an attacker makes several attacks, it is called once for each, with a command for just that one.
    """

    pools_swings: bool = False
    """Call `attack` only once for a whole line, because it weighs `Scene.swings` against each other."""

    remembers_blows: bool = False
    """It also weighs a line's attacks against the earlier ones of that turn.

    It keeps those with `Remembered`, and every key starts with the target's id and a space.
    """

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

    rule_words: tuple[str, ...] = ()
    """Words that mark unread text as a rule for the GM, besides its fields, outcomes and conditions."""

    sentences: Sequence[Sentence] = ()
    """Its own rows for the table of sentences. Its options, verbs, fields and conditions need none."""

    react: Callable[[Scene, Happening], None] = lambda scene, happening: None
    """The rules that follow from something else: a save after a wound, an offer as a turn begins.

    It is called for each event and each of happenings.py, in order, once the step that caused them is done.
    """

    defend_dice: Callable[[Combatant, Dice, frozenset[str]], tuple[Dice, str]] | None = None
    """For rules whose defences change dice, and do not halve or double: what is left to roll, and why."""

    rolls_to_hit: bool = False
    """Whether an attack's first roll is a check, so that `hits for 7` is damage and not that roll's total."""

    sure_hit: str = ""
    """Its option for an attack that is said to have hit. With none, `hits for 7` is plain damage."""

    to_hit: Callable[[Combatant, Weapon], int | None] = lambda who, weapon: None
    """The whole bonus of that weapon's check, for the JSON."""

    fallen_badges: Callable[[Combatant], Iterable[Span]] = lambda who: ()
    """What the order says of someone who is not fighting, if there is more to say than `down`."""

    reminders: Callable[[Encounter], Iterable[str]] = lambda state: ()
    """Sentences for the panel of the present turn."""

    summing_up: Callable[[Encounter], Iterable[str]] = lambda state: ()
    """Sentences for the recap."""

    gamble: Callable[[Encounter, Attack, OddsOf], str] = lambda state, command, odds_of: ""
    """A line under an attack's odds that weighs a choice. `odds_of` gives the odds in an imagined state."""

    reaction: ReactionOf = lambda target, state, attack, answers: None
    """What this target of a waiting attack could still declare, after those answers. Its phone offers it."""

    instead_of_attack: Callable[[Combatant], Command | None] = lambda who: None
    """What this one must do before it can attack again. A forecast spends the turn on it."""

    with_care: Callable[[Scene, Attack, HarmOf], Sequence[Command]] = lambda scene, attack, harm_of: [attack]
    """What a careful party makes of an attack by it or on it, in a forecast. It must emit nothing."""

    depends_only_on_sheets: bool = False
    """A promise that lets a forecast remember what an action did, which is many times quicker.

    An action, or a rule that reacts to a turn, reads only the house rules and the sheets of those whom it is
    about. It does not go by an id, a name or the round. An attack does not read its attacker's pools, nor
    a member's `nerve` its wounds.
    """

    tactics: str = ""
    """What a forecast assumes in these rules, in a sentence or two."""

    @property
    def moments(self) -> Mapping[str, str]:
        """What a trigger such as `on hit` may wait for, by every word for it."""
        keys = [*(outcome.key for outcome in self.outcomes), *self.other_moments]
        moments = {comparable(key): key for key in keys}
        return moments | {f"{word} damage": key for word, key in moments.items() if key in self.other_moments}

    @property
    def all_outcomes(self) -> tuple[Outcome, ...]:
        """Its own, and those of an attack that forces a save."""
        return (*self.outcomes, *SAVE_OUTCOMES)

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
                ATTACK,
                usage,
                "Attack",
                self.attack,
                options=options,
                takes_weapon=True,
                takes_types=True,
                is_action=True,
            )
        return next(each for each in self.verbs if each.word == word)
