"""What the bestiaries of these games have in common."""

import re
from collections.abc import Iterable
from typing import Any

from tracker.engine.damage import TYPES
from tracker.engine.text import plain_dashes, quoted

_WORD = r"[A-ZÀ-Þ][\w'/-]*"
_SMALL = r"(?:of|the|and|or|with|in|to|from|a|an|on|for|by|at|into|without)"
# Title case, as the names of creatures and abilities are.
TITLE = rf"{_WORD},?(?:\s(?:{_SMALL}\s){{0,2}}{_WORD},?){{0,5}}(?:\s\([^()]{{1,90}}\))?"
_OFTEN_SPLIT = {
    *TYPES,
    "damage",
    "saving",
    "constitution",
    "dexterity",
    "intelligence",
    "charisma",
    "multiattack",
}


def on_one_line(lines: Iterable[str]) -> str:
    """A hyphen at a line's end goes, if the word is known without it."""
    text = "\n".join(lines)
    if "-\n" in text:
        known = _OFTEN_SPLIT | set(re.findall(r"\w+", text.lower()))
        text = re.sub(
            r"\b(\w+)-\n(\w+)",
            lambda found: (
                found[1]
                + ("" if (found[1] + found[2]).lower() in known and found[1].isalpha() else "-")
                + found[2]
            ),
            text,
        )
    return " ".join(text.replace("\xad\n", "").split())


def as_text(value: Any, joint: str = ", ") -> str:
    """Whatever JSON or YAML gave."""
    if isinstance(value, list):
        return joint.join(filter(None, map(as_text, value)))
    if isinstance(value, dict):
        pairs = (f"{key.replace('_', ' ')} {as_text(each)}" for key, each in value.items())
        return as_text(value["name"]) if "name" in value else joint.join(pairs)
    text = "" if value is None else str(value)
    return re.sub(r"\*\*|(?<!\w)[*_]|(?<![0-9])[*_](?!\w)", "", plain_dashes(text)).replace("’", "'").strip()


def excerpt(text: str, longest: int) -> str:
    """In quotes, to stand in a stat line. No bracket is left open."""
    if len(text) > longest:
        text = text[:longest].rpartition(" ")[0] + "…"
    if text.count("(") != text.count(")"):
        text = text.replace("(", "[").replace(")", "]")
    return quoted(text)
