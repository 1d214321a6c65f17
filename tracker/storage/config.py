"""config.toml. A wrong value costs only its own setting, but a file that is not TOML costs them all."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct, field

from tracker.engine import limits
from tracker.engine.errors import Refused
from tracker.engine.ruleset import Ruleset
from tracker.engine.text import listed
from tracker.storage import files


class Config(Struct):
    """The GM's settings, under the names that the file gives them."""

    theme: str = "dark"
    rules: str = ""
    house: dict[str, dict[str, str]] = field(default_factory=dict)  # by ruleset
    keys: dict[str, str] = field(default_factory=dict)  # by action
    define: dict[str, dict[str, str]] = field(default_factory=dict)  # by ruleset, the effects of each word
    name: str = ""  # of the first campaign
    phone_answers: Literal["propose", "accept"] = "propose"


_EXAMPLES = {
    "theme": 'theme = "light"',
    "rules": 'rules = "odd"',
    "house": 'turns = "sides", under a line [house.odd]',
    "keys": 'undo = "ctrl+b", under a line [keys]',
    "define": 'stunned = "no turn", under a line [define.odd]',
    "name": 'name = "Tuesdays"',
    "phone_answers": 'phone_answers = "propose", or "accept"',
}
_KEPT_AS_TYPED = ("define", "name")


def read_config(path: Path, rulesets: Mapping[str, Ruleset]) -> tuple[Config, list[str]]:
    """The sound settings, and what is wrong with the others. It refuses a file that is not TOML."""
    try:
        document = files.parse_toml(_text(path))
    except Refused as why:
        raise Refused(f"{path} cannot be read. {why}") from None
    sound: dict[str, Any] = {}
    problems = []
    for keys, value in _each_setting(document):
        if keys[0] not in _KEPT_AS_TYPED:
            keys, value = [key.lower() for key in keys], value.lower() if isinstance(value, str) else value
        try:
            _check(keys, value, rulesets)
            _put(sound, keys, value)
        except Refused as why:
            problems.append(f"config.toml: {why}")
    return msgspec.convert(sound, Config), problems


def _each_setting(table: dict[str, Any], above: Sequence[str] = ()) -> Iterator[tuple[list[str], Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _each_setting(value, [*above, key])
        else:
            yield [*above, key], value


def _put(table: dict[str, Any], keys: Sequence[str], value: Any) -> None:
    for key in keys[:-1]:
        table = table.setdefault(key, {})
    table[keys[-1]] = value


def _check(keys: Sequence[str], value: Any, rulesets: Mapping[str, Ruleset]) -> None:
    if keys[0] not in _EXAMPLES:
        raise Refused(f"There is no setting “{keys[0]}”. There are {listed(_EXAMPLES)}.")
    alone: dict[str, Any] = {}
    _put(alone, keys, value)
    try:
        config = msgspec.convert(alone, Config)
    except msgspec.ValidationError:
        raise Refused(f"{'.'.join(keys)} cannot be “{value}”. Write it like: {_EXAMPLES[keys[0]]}") from None
    for rules in filter(None, [config.rules, *config.house]):
        if rules not in rulesets:
            raise Refused(f"{keys[0]} has “{rules}”, but the rules are {listed(rulesets, 'or')}.")
    for rules, choices in config.house.items():
        rulesets[rules].check_house_rule(*choices.popitem())


def _text(path: Path) -> str:
    return files.read_text(path, limits.IMPORT_BYTES) if files.signature(path) else ""


def change_config(path: Path, keys: Sequence[str], value: str | None) -> None:
    """Set one setting, or with None take it out, and leave the rest as the GM wrote it."""
    import tomlkit  # slow to import, and seldom needed

    try:
        before = files.ending_its_line(_text(path))
        document = tomlkit.parse(before)
    except (Refused, tomlkit.exceptions.TOMLKitError) as why:
        raise Refused(f"config.toml cannot be edited: {str(why).rstrip('.')}.") from None
    table: Any = document
    for depth, key in enumerate(keys[:-1], 2):
        table = table.setdefault(key, tomlkit.table(is_super_table=depth < len(keys)))
        if not isinstance(table, dict):
            raise Refused(f"config.toml cannot be edited: “{key}” must be a table.")
    if value is None:
        table.pop(keys[-1], None)
    else:
        table[keys[-1]] = value
    after = tomlkit.dumps(document)
    meant = {name: it for name, it in (_settings_in(before) | {tuple(keys): value}).items() if it is not None}
    if _settings_in(after) != meant:
        raise Refused("config.toml cannot be edited as it is laid out, and was left alone.")
    with files.writing(path):
        files.write_atomically(path, after.encode())


def _settings_in(text: str) -> dict[tuple[str, ...], Any]:
    return {tuple(keys): value for keys, value in _each_setting(files.parse_toml(text))}
