"""A creature as YAML, as Obsidian's stat blocks and some front matter have it."""

from typing import Any

import yaml

from tracker.engine import limits
from tracker.engine.ruleset import Ruleset
from tracker.engine.text import comparable
from tracker.importers.markdown import Data
from tracker.language import stats

_FOR_THE_PLUGIN = ("layout", "image", "statblock", "columns", "dice", "bestiary", "aliases", "cssclasses")
_AS_NOTES = ("abilities", "traits", "description", "notes", "special", "critical damage")
_AS_ATTACKS = ("attack", "attacks", "actions", "weapons")


def as_rows(data: Data, ruleset: Ruleset, heading: str) -> list[tuple[int, list[str]]]:
    """A header and one row, as a spreadsheet would have them. None, if it is no creature."""
    try:
        is_plain = len(data.text) <= limits.LINE * 10 and not any(
            isinstance(token, yaml.AliasToken) for token in yaml.scan(data.text)
        )
        entries = yaml.load(data.text, yaml.BaseLoader) if is_plain else None  # it leaves every value as text
    except (yaml.YAMLError, RecursionError):
        return []
    if not isinstance(entries, dict):
        return []
    cells, notes = {"name": heading}, list[str]()
    for key, value in entries.items():
        label = comparable(key).replace("_", " ")
        if label == "stats" and isinstance(value, list):
            cells |= _scores(value, ruleset)
        elif label in _AS_NOTES:
            notes += [
                f"Critical Damage: {it}" if label == "critical damage" else it
                for it in _texts(value, "{}: {}")
            ]
        elif label in _AS_ATTACKS:
            cells[label.replace("actions", "attacks")] = "\n".join(_texts(value, "{} ({})"))
        elif label not in _FOR_THE_PLUGIN:
            cells["name" if label == "title" and "name" not in entries else label] = ", ".join(
                _texts(value, "{} {}")
            )
    if ruleset.main_field not in map(stats.labels_of(ruleset).get, cells):
        return []
    return [(data.number, [*cells, "notes"]), (data.number, [*cells.values(), "\n".join(notes)])]


def _scores(values: list[Any], ruleset: Ruleset) -> dict[str, str]:
    """Numbers with no labels are the rules' scores, in order, if there are as many."""
    labels, texts = [field.key for field in ruleset.fields if field.is_score], _texts(values, "{} {}")
    if len(labels) == len(texts) and all(map(str.isdigit, texts)):
        return dict(zip(labels, texts, strict=True))
    return {"stats": ", ".join(texts)}


def _texts(value: Any, pair: str) -> list[str]:
    """`pair` is how a name and what it stands for are written together."""
    if isinstance(value, list):
        return [text for each in value for text in _texts(each, pair)]
    if not isinstance(value, dict):
        return [value]
    if "name" in value:
        rest = _texts([each for key, each in value.items() if key != "name"], pair)
        value = {str(value["name"]): ", ".join(rest).strip("(). ")}
    return [pair.format(key, ", ".join(_texts(each, pair))) if each else key for key, each in value.items()]
