"""The rulesets. A new one is a folder here and a name in `_ALL`."""

from msgspec.structs import replace

from tracker.engine.errors import Refused
from tracker.engine.ruleset import Ruleset
from tracker.engine.text import listed
from tracker.rulesets import d20, odd, prismatic, rethought

_ALL = (prismatic.RULESET, rethought.RULESET, odd.RULESET, odd.CAIRN, d20.BX, d20.FIFTH)
_WIDELY_KNOWN_LABELS = ("ac", "aac", "thac0", "hd", "cr")
RULESETS = {each.name: replace(each, foreign_labels=_WIDELY_KNOWN_LABELS) for each in _ALL}
DEFAULT = "prismatic"


def find_ruleset(name: str) -> Ruleset:
    if name.lower() not in RULESETS:
        raise Refused(f"There is no ruleset “{name}”. There are {listed(RULESETS)}.")
    return RULESETS[name.lower()]


def with_the_next_library(ruleset: Ruleset) -> Ruleset:
    """For going round them all. A ruleset that shares another's library is passed over."""
    names = [name for name, each in RULESETS.items() if not each.library or name == ruleset.name]
    return RULESETS[names[(names.index(ruleset.name) + 1) % len(names)]]
