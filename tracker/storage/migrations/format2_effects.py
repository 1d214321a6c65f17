"""Effects in a format 2 save, which were all one kind of table with optional fields."""

from tracker.engine.damage import TYPES
from tracker.storage.migrations.tables import Table

# By kind: what it is called now, and which of today's fields each old one fills.
_SHARED: dict[str, tuple[str, dict[str, str]]] = {
    "number": ("number", {"subject": "stat", "amount": "by"}),
    "flat damage": ("number", {"amount": "by"}),
    "modifier": ("modifier", {"subject": "stat", "amount": "by"}),
    "damage each turn": (
        "damage each turn",
        {"subject": "type_or_pool", "amount": "amount", "dice": "amount"},
    ),
    "healing each turn": ("healing each turn", {"subject": "pool", "amount": "amount", "dice": "amount"}),
    "heals": ("heals", {"subject": "pool", "amount": "amount", "dice": "amount"}),
    "no turn": ("no turn", {"amount": "only_in_round"}),
    "side": ("side", {"subject": "side"}),
    "ignores": ("ignores", {"subject": "stat", "amount": "amount"}),
    "label": ("label", {}),
    "attacks": ("attacks", {"amount": "count"}),
    "multiattack": ("multiattack", {"subject": "weapon", "amount": "count"}),
    "area": ("area", {}),
    "spread": ("spread", {}),
    "uses": ("limit", {"subject": "of", "amount": "uses"}),
    "uses per rest": ("limit", {"subject": "of", "amount": "uses"}),
    "recharge": ("limit", {"subject": "of", "amount": "needs"}),
    "gives": ("gives", {"gives": "condition"}),
    "trigger": ("trigger", {"subject": "moment"}),
    "morale": ("morale", {"amount": "score"}),
    "versus": ("versus", {"amount": "number"}),
    "ends": ("ends", {"subject": "condition"}),
}
_OF_RETHOUGHT: dict[str, tuple[str, dict[str, str]]] = {
    "extra dice": ("extra dice", {"amount": "count", "sides": "sides", "subject": "type"}),
    "secondary": ("gives on reaching", {"gives": "condition", "against": "score", "amount": "score"}),
    "trick": ("bundle", {"subject": "name", "parts": "parts"}),
    "type": ("type", {"subject": "type"}),
    "weapon die": ("own", {"kind": "kind", "sides": "amount"}),
    "resistance": ("defence", {"amount": "dice"}),
    "vulnerability": ("defence", {"amount": "dice"}),
    "immunity": ("defence", {}),
    "immune to": ("defence", {}),
}
_OWN = "own", {"kind": "kind", "subject": "subject", "amount": "amount"}
_LEVELS = {
    "resistance": "resists",
    "vulnerability": "vulnerable",
    "immunity": "immune",
    "immune to": "immune",
}


def retype_effects(holder: Table, rules: str, key: str = "effects") -> None:
    """In place. Those that came from format 1 have their types already."""
    if key in holder:
        holder[key] = [new for old in holder[key] for new in ([old] if "is" in old else _retyped(old, rules))]


def _retyped(old: Table, rules: str) -> list[Table]:
    kind, subject = old["kind"], old.get("subject", "")
    retype_effects(old, rules, "parts")
    retype_effects(old.get("gives", {}), rules)
    tag, fields = (_SHARED | _OF_RETHOUGHT if rules == "rethought" else _SHARED).get(kind, _OWN)
    new = {"is": tag} | {key: old[key] for key in ("source", "cause") if key in old}
    if kind == "attack bonus" and rules == "rethought" and "cause" in old:
        return [new | {"is": "number", "stat": "attack", "by": old["amount"]}]
    if tag == "type" and subject not in TYPES:  # every unread tag was one
        return []
    new |= _implied(tag, old) | {now: old[then] for then, now in fields.items() if then in old}
    if kind == "deprived" and rules == "cairn":
        return [new, {"is": "no healing", "cause": old.get("cause", "")}]
    return [new]


def _implied(tag: str, old: Table) -> Table:
    """The fields that the old kind stood for."""
    kind, subject = old["kind"], old.get("subject", "")
    if tag == "trigger":
        given = {"conditions": [old["gives"]]} if "gives" in old else {"announces": old.get("announces", "")}
        return {"consequence": given}
    if tag == "defence":
        return {"level": _LEVELS[kind], "types": [subject]}
    if tag == "gives on reaching":
        return {"condition": {"is": "condition", "name": subject}}
    if tag == "limit":
        return {"refill": {"uses": "never", "uses per rest": "rest", "recharge": "roll"}[kind]}
    if tag in ("number", "modifier"):
        return {"stat": "damage" if kind == "flat damage" else ""}
    return {}
