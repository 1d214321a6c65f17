"""Which words are conditions, and which new words may become one without quotes."""

import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches

from tracker.engine.conditions import FATES, SURPRISED
from tracker.engine.effects import NewCondition
from tracker.engine.encounter import Encounter
from tracker.engine.ruleset import Ruleset
from tracker.engine.status import DOWN
from tracker.engine.terms import HELPLESS
from tracker.engine.text import comparable, quoted, unlabelled
from tracker.language.refusals import NeedsQuotes

# No rule knows these, but every table does.
USUAL = (
    "bleeding", "blessed", "blinded", "burning", "charmed", "confused", "cursed", "dazed", "deafened",
    "disarmed", "entangled", "exhausted", "fatigued", "frightened", "grappled", "hasted", "hiding",
    "invisible", "on fire", "pinned", "poisoned", "prone", "raging", "restrained", "slowed", "stabilized",
    "stunned", "webbed",
)  # fmt: skip
_MOST_WORDS = 2


def known_conditions(ruleset: Ruleset, state: Encounter) -> set[str]:
    own = [*ruleset.conditions, *ruleset.effect_names, *state.definitions, *state.conditions_used]
    return {*USUAL, *HELPLESS, *FATES, DOWN, SURPRISED, *map(comparable, own)}


def unknown_among(conditions: Iterable[object], text: str, ruleset: Ruleset, state: Encounter) -> list[str]:
    """The names that are neither known nor in quotes in the text."""
    typed, known = re.sub("[“”„]", '"', comparable(text)), known_conditions(ruleset, state)
    names = [comparable(it.name) for it in conditions if isinstance(it, NewCondition)]
    return [
        name for name in names if known.isdisjoint({name, unlabelled(name)}) and quoted(name) not in typed
    ]


def require_a_plain_name(name: str, text: str, taken: Collection[str], known: Collection[str]) -> None:
    """`taken` are the words that mean something else in that place."""
    words = re.findall(r"[^\s-]+", re.sub(r"\([^()]*\)", "", name))
    if any(word in taken or word in known or re.search(r"[0-9?!,;:]", word) for word in words):
        raise NeedsQuotes(f"Cannot read “{name}” as a condition. A new one like that needs quotes.")
    if len(words) > _MOST_WORDS:
        raise NeedsQuotes(f"“{name}” is long for a condition. More than two words need quotes.")
    if re.search(rf"{re.escape(name)} for [0-9]+(?![0-9]| (?:turn|round))", comparable(text)):
        raise NeedsQuotes(f"Is that damage, or how long “{name}” lasts? Say damage or rounds.")
    others = [it for it in known if not it.startswith(name) and not name.startswith(it)]
    if meant := get_close_matches(name, others, n=1, cutoff=0.8):
        raise NeedsQuotes(f"“{name}” is nearly {meant[0]}. For a new condition, put it in quotes.")
