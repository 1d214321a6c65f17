"""The rulesets. A new one is a folder here and a line in `RULESETS`."""

from collections import UserDict
from collections.abc import MutableMapping
from pkgutil import resolve_name
from typing import Any

from msgspec.structs import replace

from tracker.engine.errors import Refused
from tracker.engine.ruleset import Ruleset
from tracker.engine.text import listed

_WIDELY_KNOWN_LABELS = ("ac", "aac", "thac0", "hd", "cr")


class _Rulesets(UserDict[str, Any]):
    """Each is a `Ruleset`, or its `module:NAME`, to import only when wanted. That keeps the launch quick."""

    def __getitem__(self, name: str) -> Ruleset:
        if isinstance(self.data[name], str):
            self.data[name] = replace(resolve_name(self.data[name]), foreign_labels=_WIDELY_KNOWN_LABELS)
        ruleset: Ruleset = self.data[name]
        return ruleset


RULESETS: MutableMapping[str, Ruleset] = _Rulesets(
    {
        "prismatic": "tracker.rulesets.prismatic:RULESET",
        "rethought": "tracker.rulesets.rethought:RULESET",
        "odd": "tracker.rulesets.odd:RULESET",
        "cairn": "tracker.rulesets.odd:CAIRN",
        "bx": "tracker.rulesets.d20.bx.rules:RULESET",
        "5e": "tracker.rulesets.d20.fifth.rules:RULESET",
    }
)
DEFAULT = "prismatic"


def find_ruleset(name: str) -> Ruleset:
    if name.lower() not in RULESETS:
        raise Refused(f"There is no ruleset “{name}”. There are {listed(RULESETS)}.")
    return RULESETS[name.lower()]


def with_the_next_library(ruleset: Ruleset) -> Ruleset:
    """For going round them all. A ruleset that shares another's library is passed over."""
    names = [name for name, each in RULESETS.items() if not each.library or name == ruleset.name]
    return RULESETS[names[(names.index(ruleset.name) + 1) % len(names)]]
