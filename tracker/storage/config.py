"""config.toml. A wrong value costs only its own setting, but a file that is not TOML costs them all."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct, field

from tracker.engine import limits
from tracker.engine.errors import Refused
from tracker.engine.ruleset import Ruleset
from tracker.engine.text import listed, tidy
from tracker.storage import files

PHONE_ANSWERS = "phone_answers"
_SETTINGS = ("theme", "rules", "house", "keys", "define", "name", PHONE_ANSWERS)


class Config(Struct):
    """The GM's settings, and what was wrong with them."""

    rules: str = ""
    theme: str = "dark"
    house: dict[str, dict[str, str]] = field(default_factory=dict)  # by ruleset
    keys: dict[str, str] = field(default_factory=dict)  # by action
    problems: list[str] = field(default_factory=list)

    name: str = ""  # of the first campaign
    definitions: dict[str, dict[str, str]] = field(
        default_factory=dict
    )  # by ruleset, the effects of each word
    accepts_phone_answers: bool = False

    def complain(self, why: object) -> None:
        self.problems.append(f"config.toml: {why}")


def read_config(path: Path, rulesets: Mapping[str, Ruleset]) -> Config:
    config = Config()
    try:
        document = files.parse_toml(_text(path))
    except Refused as why:
        config.complain(f"{why} None of its settings is used until that is mended.")
        return config
    for name, value in document.items():
        if name not in _SETTINGS:
            config.complain(f"There is no setting “{name}”. There are {listed(_SETTINGS)}.")
        elif name == "house":
            _read_house(config, value, rulesets)
        elif name == "define":
            tables = _table(config, "define", value)
            config.definitions = {
                rules: {word: str(text) for word, text in _table(config, f"define.{rules}", words).items()}
                for rules, words in tables.items()
            }
        elif name == "name":
            config.name = tidy(str(value))
        elif name == PHONE_ANSWERS:
            config.accepts_phone_answers = str(value).lower() == "accept"
            if str(value).lower() not in ("accept", "propose"):
                config.complain(f"{name} is “{value}”, but must be propose or accept.")
        elif name == "keys":
            config.keys = _strings(config, "keys", value)
        elif name == "rules" and isinstance(value, str) and value.lower() in rulesets:
            config.rules = value.lower()
        elif name == "rules":
            config.complain(f"rules is “{value}”, but must be {listed(rulesets, 'or')}.")
        else:
            config.theme = str(value).lower()
    return config


def _text(path: Path) -> str:
    return files.decode(files.read_bytes(path, limits.IMPORT_BYTES)) if files.signature(path) else ""


def _table(config: Config, where: str, table: Any) -> dict[str, Any]:
    if not isinstance(table, dict):
        config.complain(f"“{where}” must be a table, under a line [{where}].")
        return {}
    return table


def _strings(config: Config, where: str, table: Any) -> dict[str, str]:
    return {name.lower(): str(value).lower() for name, value in _table(config, where, table).items()}


def _read_house(config: Config, tables: Any, rulesets: Mapping[str, Ruleset]) -> None:
    for rules in _strings(config, "house", tables):
        if rules not in rulesets or rules not in tables:
            headings = listed((f"[house.{name}]" for name in rulesets), "or")
            config.complain(f"House rules go under {headings}, not “{rules}”.")
            continue
        for rule, value in _strings(config, f"house.{rules}", tables[rules]).items():
            try:
                rulesets[rules].check_house_rule(rule, value)
                config.house.setdefault(rules, {})[rule] = value
            except Refused as why:
                config.complain(why)


def remember_theme(path: Path, theme: str) -> None:
    change_config(path, ["theme"], theme)


def change_config(path: Path, keys: Sequence[str], value: str | None) -> None:
    """Set one setting, or with None take it out, and leave the rest as the GM wrote it."""
    import tomlkit  # slow to import, and seldom needed

    try:
        document = tomlkit.parse(_text(path))
    except tomlkit.exceptions.TOMLKitError as why:
        raise Refused(f"config.toml cannot be edited: {why}.") from None
    table: Any = document
    for depth, key in enumerate(keys[:-1], 2):
        table = table.setdefault(key, tomlkit.table(is_super_table=depth < len(keys)))
        if not isinstance(table, dict):
            raise Refused(f"config.toml cannot be edited: “{key}” must be a table.")
    if value is None:
        table.pop(keys[-1], None)
    else:
        table[keys[-1]] = value
    with files.writing(path):
        files.write_atomically(path, tomlkit.dumps(document).encode())
