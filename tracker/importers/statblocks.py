"""A creature as YAML, as Obsidian's stat blocks and some front matter have it."""

import re
from itertools import accumulate
from typing import Any

import yaml

from tracker.engine.errors import Refused
from tracker.engine.ruleset import Ruleset
from tracker.engine.text import comparable
from tracker.importers.markdown import Data
from tracker.language import stats

_FOR_THE_PLUGIN = ("layout", "image", "statblock", "columns", "dice", "bestiary", "aliases", "cssclasses")
_LONGEST, _DEEPEST = 20_000, 20
_AS_NOTES = ("abilities", "traits", "description", "notes", "special", "critical damage")
_AS_ATTACKS = ("attack", "attacks", "actions", "weapons")


class BadYaml(Refused):
    """With the line of the document where it goes wrong."""

    def __init__(self, data: Data, why: str, line: int = -1) -> None:
        super().__init__(f"This {data.kind} {why}")
        self.line = data.number + 1 + line


def load_yaml(data: Data) -> dict[str, Any]:
    """Every value is left as text."""
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in re.findall(r"[\[\]{}]", data.text))
    if len(data.text) > _LONGEST or max(depths, default=0) > _DEEPEST:
        raise BadYaml(data, f"is past the limit of {_LONGEST:,} characters, or {_DEEPEST} nested brackets.")
    try:
        if "*" in data.text and any(isinstance(token, yaml.AliasToken) for token in yaml.scan(data.text)):
            raise BadYaml(
                data, "has a value that starts with *, which YAML takes for an alias. Put it in quotes."
            )
        entries = yaml.load(data.text, yaml.BaseLoader)
    except yaml.MarkedYAMLError as why:
        raise BadYaml(
            data, f"is not valid YAML: {why.problem}.", why.problem_mark.line if why.problem_mark else -1
        ) from None
    except (yaml.YAMLError, RecursionError):
        raise BadYaml(data, "is not valid YAML.") from None
    return entries if isinstance(entries, dict) else {}


def as_rows(
    entries: dict[str, Any], line: int, ruleset: Ruleset, heading: str
) -> list[tuple[int, list[str]]]:
    """A header and one row, as a spreadsheet would have them. None, if it is no creature."""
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
    has_a_stat_line = re.search(rf"(?i)\b{ruleset.main_pool}\b", cells.get("stats", ""))
    if not has_a_stat_line and ruleset.main_field not in map(stats.labels_of(ruleset).get, cells):
        return []
    return [(line, [*cells, "notes"]), (line, [*cells.values(), "\n".join(notes)])]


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
