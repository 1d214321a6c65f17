"""From save format 1 to 2, on the parsed document. Nothing that format 1 allowed is refused.

The entries come out with no commands. Those need the grammar, so format1_commands.py adds them.
"""

from contextlib import suppress

import msgspec

from tracker.engine.ruleset import Ruleset
from tracker.engine.sheet import Weapon
from tracker.engine.status import STANDING, downed_by
from tracker.language.abilities import read_trait
from tracker.rulesets import RULESETS
from tracker.storage.migrations.format1_rules import RULE_STATES, as_in_format_1
from tracker.storage.migrations.tables import MALFORMED, Table, entries_of

_NOTES_BY_TONE = {"warning": "warning", "round": "round note", "turn": "turn note"}


def to_format_2(document: Table) -> Table:
    rules = str(document.get("rules")).lower()
    entries = list(entries_of(document))
    own = RULE_STATES.get(rules, ())
    contested = _used_by_the_gm(own, entries)
    for entry in entries:
        with suppress(*MALFORMED):
            _retype_answers(entry)
            events = [_event(event, RULESETS.get(rules)) for event in entry.get("events", [])]
            entry["events"] = [each for event in events for each in _kept_apart(event, own, contested)]
    with suppress(*MALFORMED):
        pending = document["end"]["open"]["pending"]
        if pending.get("fixing") == 0:
            del pending["fixing"]
        _retype_answers(pending)
    return document


def _retype_answers(holder: Table) -> None:
    if "answers" in holder:
        holder["answers"] = [_answer(**old) for old in holder["answers"]]


def _answer(key: str, given: str, dice: str = "", rolled: bool = False, unasked: bool = False) -> Table:
    if given in ("y", "n"):
        return {"is": "decision", "key": key, "yes": given == "y"}
    if not dice:
        return {"is": "value", "key": key, "value": int(given.lstrip("="))}
    if given.startswith("="):
        return {"is": "total", "key": key, "total": int(given[1:])}
    faces, sides = [int(face) for face in given.split()], [int(each) for each in dice.split()]
    return {"is": "faces", "key": key, "faces": faces, "sides": sides, "rolled": rolled, "unasked": unasked}


def _event(event: Table, ruleset: Ruleset | None) -> Table:
    if event["is"] == "joined":
        return event | {"combatant": _sheet(event["combatant"], ruleset)}
    if event["is"] == "changed":
        return _sheet(event, ruleset)
    if event["is"] != "note":
        return event
    if event.get("tone") == "clock":
        return event | {"is": "expired" if " is no longer " in event["text"] else "reminder"}
    return event | {"is": _NOTES_BY_TONE.get(event.get("tone", ""), "note")}


def _sheet(old: Table, ruleset: Ruleset | None) -> Table:
    """A combatant, or the changes to one."""
    new = dict(old)
    if override := old.get("override"):
        new["override"] = msgspec.to_builtins(STANDING if override == "standing" else downed_by(override))
    elif "id" in old:
        new.pop("override", None)
    if ruleset and "traits" in old:
        effects = [effect for trait in dict.fromkeys(old["traits"]) for effect in read_trait(trait, ruleset)]
        new["effects"] = msgspec.to_builtins(as_in_format_1(ruleset.name, effects))
    if ruleset and "weapons" in old:
        weapons = msgspec.convert(old["weapons"], list[Weapon])
        new["weapons"] = msgspec.to_builtins([_as_it_was(weapon, ruleset) for weapon in weapons])
    return new


def _as_it_was(weapon: Weapon, ruleset: Ruleset) -> Weapon:
    return msgspec.structs.replace(
        weapon, effects=as_in_format_1(ruleset.name, ruleset.weapon_effects(weapon))
    )


def _used_by_the_gm(names: tuple[str, ...], entries: list[Table]) -> set[str]:
    """Those of the ruleset's names that were also given to an ordinary condition."""
    used = set()
    for entry in entries if names else ():
        with suppress(*MALFORMED):
            for event in entry.get("events", []):
                conditions = event.get("combatant", {}).get("conditions", [])
                for condition in [event["condition"]] if "condition" in event else conditions:
                    if "value" not in condition:
                        used.add(condition["name"].lower())
    return used & set(names)


def _kept_apart(event: Table, own: tuple[str, ...], contested: set[str]) -> list[Table]:
    """The ruleset's states leave the conditions. Where one replaced its namesake then, it still does."""
    if event["is"] == "condition":
        name, who = event["condition"]["name"].lower(), event["who"]
    elif event["is"] == "condition ended":
        name, who = event["name"].lower(), event["who"]
    else:
        return [event]
    if name not in own:
        return [event]
    events: list[Table] = []
    if name in contested:
        events.append({"is": "condition ended", "who": who, "name": name})
    if "value" in event.get("condition", {}):
        return [*events, {"is": "rule state", "who": who, "state": event["condition"]}]
    events.append({"is": "rule state ended", "who": who, "name": name})
    return [*events, event] if event["is"] == "condition" else events
