"""The games that roll a d20 against Armor Class."""

from tracker.rulesets.d20.bx.rules import RULESET as BX
from tracker.rulesets.d20.fifth.rules import RULESET as FIFTH

__all__ = ["BX", "FIFTH"]
