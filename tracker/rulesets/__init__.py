"""The rulesets. A new one is a folder here and a line below."""

from tracker.engine.errors import Refused
from tracker.engine.ruleset import Ruleset
from tracker.engine.text import listed
from tracker.rulesets import odd, prismatic, rethought
from tracker.rulesets.format1 import OFFERING_OUTCOMES, RULE_STATES, as_in_format_1

__all__ = ["DEFAULT", "OFFERING_OUTCOMES", "RULESETS", "RULE_STATES", "as_in_format_1", "find_ruleset"]

RULESETS = {
    "prismatic": prismatic.RULESET,
    "rethought": rethought.RULESET,
    "odd": odd.RULESET,
    "cairn": odd.CAIRN,
}
DEFAULT = "prismatic"


def find_ruleset(name: str) -> Ruleset:
    if name.lower() not in RULESETS:
        raise Refused(f"There is no ruleset “{name}”. There are {listed(RULESETS)}.")
    return RULESETS[name.lower()]
