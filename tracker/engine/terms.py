"""The words of one ruleset that sheets and conditions are written in."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Literal

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.effects import DAMAGE, AnyEffect, Ignores, NumberChange, SkipsTurn
from tracker.engine.saving_throws import SaveRules
from tracker.engine.text import comparable, unlabelled

if TYPE_CHECKING:
    from tracker.engine.draft import Draft

HELPLESS = ("asleep", "unconscious", "paralysed", "paralyzed", "petrified")


class Field(Struct, frozen=True, cache_hash=True):
    """One part of a sheet. These drive the stat-line reader, the importer, the form and help.

    pool      `HP 9/14`, kept in `pools`
    number    `Armor 2`, kept in `stats`
    modifier  `save +3`, the same but written with its sign
    choice    `heavy armor`, one of `choices`, kept in `stats`
    flag      a trait that the rules read, which gives an effect of the kind `key`
    phrase    a trait that matches `pattern`, whose group `name` tells namesakes apart by its first word
    """

    label: str
    kind: Literal["pool", "number", "modifier", "choice", "flag", "phrase"]
    example: str = ""
    aliases: tuple[str, ...] = ()
    has_modifier: bool = False  # `DEX 12 (+1)`: a signed number goes to `modifier_key`
    floor: int = 0
    choices: tuple[str, ...] = ()
    pattern: str = ""
    is_score: bool = False  # a pool that is also rolled against, so that an effect can change it
    by_whole_name: bool = False  # of a phrase
    counts_up_to: int = 0  # of a pool that starts empty, and is a burden
    # A number that is written in a way of its own has a `pattern` for its value, and these two.
    read: "Callable[[str, Draft], None] | None" = None
    write: "Callable[[Draft], str] | None" = None

    @property
    def key(self) -> str:
        return self.label.lower()

    @property
    def modifier_key(self) -> str:
        return f"{self.key} modifier"


class EffectWord(Struct, frozen=True):
    """An effect of a ruleset's own that may stand in a condition's brackets, such as `exposed`."""

    usage: str
    meaning: str
    # The kind of the effect, which is filled from the pattern's named groups; or what makes one from them.
    kind: str | Callable[[re.Match[str]], AnyEffect]
    pattern: str = ""  # when it is more than the word in `usage`
    refusal: str = ""  # why these rules do not allow it


MORE_DAMAGE = EffectWord(
    "damage +1",
    "On the bearer's attacks",
    lambda found: NumberChange(DAMAGE, int(found["amount"])),
    r"(?=.*(?:damage|dmg))(?:(?:damage|dmg) ?)?(?P<amount>[+-][0-9]{1,6})(?: (?:damage|dmg))?",
)


def ignoring(field: Field) -> EffectWord:
    """For a ruleset whose attack reads that number with `Figure.against`."""
    pattern = rf"ignores? (?:(?P<amount>[0-9]{{1,6}}) |all )?(?:{'|'.join((field.key, *field.aliases))})"
    meaning = "The bearer's attacks do. With no number, all of it"
    return EffectWord(
        f"ignores 1 {field.label}",
        meaning,
        lambda found: Ignores(field.key, int(found["amount"]) if found["amount"] else None),
        pattern,
    )


class Terms(Struct, frozen=True, kw_only=True):
    """The part of a `Ruleset` that reading a condition needs. Every hook must be pure."""

    fields: tuple[Field, ...]
    """The parts of a sheet, in the order that forms and cards show them."""

    main: Field | None = None
    """The pool that `HP` means and that plain damage comes off. Left out, it is the first field."""

    effect_words: tuple[EffectWord, ...] = ()
    """Its own effects. Number changes, ticks, `no turn` and `side` need no such entry."""

    condition_effects: Callable[[str], Iterable[AnyEffect]] = lambda name: ()
    """What a condition of that name does in these rules. It is called once, when the condition is typed."""

    helpless: tuple[AnyEffect, ...] = ()
    """What the asleep, unconscious, paralysed and petrified suffer, besides having no turn."""

    kept_up_by: Mapping[str, str] = {}
    """Verbs that may follow `while WHO`, each with the condition that it stands for."""

    rounds_in_a_minute: int = 0
    """If the rules say. Without it, a duration in minutes is refused."""

    saves: SaveRules = SaveRules()
    """How a save or a test is made."""

    def usual_effects(self, condition: str) -> tuple[AnyEffect, ...]:
        """Those that it has unless it is given others."""
        if not makes_helpless(condition):
            return ()
        return tuple(replace(it, cause=condition) for it in (SkipsTurn(source="no turn"), *self.helpless))

    @property
    def effect_names(self) -> set[str]:
        """Effects such as `impaired`, which a GM also says as conditions, and means to count."""
        return {word.usage for word in self.effect_words if word.usage.isalpha() and not word.refusal}


def makes_helpless(condition: str) -> bool:
    return comparable(unlabelled(condition)) in HELPLESS
