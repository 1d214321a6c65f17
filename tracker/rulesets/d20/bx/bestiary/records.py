"""A stat block as data, such as the YAML of Obsidian's Fantasy Statblocks."""

from collections.abc import Mapping
from typing import Any

from tracker.engine.bestiary import Printed
from tracker.rulesets.d20.bx.bestiary.sheet import LABELS, StatBlock, as_printed
from tracker.rulesets.d20.printed import as_text

_LABELS = LABELS | {
    "attack": "Att",
    "thaco": "THAC0",
    "speed": "MV",
    "saves": "SV",
    "stats": "SV",
    "hp": "HP",
}
_NOTES = ("description", "traits", "abilities", "special", "actions", "notes")


def creatures_in(record: Mapping[str, Any]) -> list[Printed]:
    labelled = {_LABELS.get(key.lower().replace("_", " ")): value for key, value in record.items()}
    values = {
        label: [as_text(value, " " if label == "SV" else ", ")]
        for label, value in labelled.items()
        if label and value
    }
    if "AC" not in values or "HD" not in values:
        return []
    notes = [_note(each) for key in _NOTES for each in _as_a_list(record.get(key))]
    return as_printed(StatBlock(as_text(record.get("name")), values, notes))


def _as_a_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def _note(value: Any) -> str:
    if isinstance(value, dict) and "desc" in value:
        return f"{as_text(value.get('name')).rstrip(':.')}: {as_text(value['desc'])}"
    return as_text(value)
