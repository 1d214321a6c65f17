"""The rulesets. A new one is a folder here and a line below."""

from tracker.engine.errors import Refused
from tracker.engine.ruleset import Ruleset
from tracker.engine.text import listed
from tracker.rulesets import d20, odd, prismatic, rethought

RULESETS = {
    "prismatic": prismatic.RULESET,
    "rethought": rethought.RULESET,
    "odd": odd.RULESET,
    "cairn": odd.CAIRN,
    "bx": d20.BX,
    "5e": d20.FIFTH,
}
DEFAULT = "prismatic"


def find_ruleset(name: str) -> Ruleset:
    if name.lower() not in RULESETS:
        raise Refused(f"There is no ruleset “{name}”. There are {listed(RULESETS)}.")
    return RULESETS[name.lower()]


def with_the_next_library(ruleset: Ruleset) -> Ruleset:
    """For going round them all. A ruleset that shares another's library is passed over."""
    names = [name for name, each in RULESETS.items() if not each.library or name == ruleset.name]
    return RULESETS[names[(names.index(ruleset.name) + 1) % len(names)]]
