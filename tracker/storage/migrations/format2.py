"""From save format 2 to 3: effects and commands get types, and a combatant gets a status."""

import re
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy

import msgspec

from tracker.language.by_hand import left_to_the_gm
from tracker.language.prose import split_outside
from tracker.rulesets import RULESETS
from tracker.storage.migrations.format2_effects import retype_effects
from tracker.storage.migrations.tables import MALFORMED, Table, entries_of

_STATUS = {
    "hidden", "initiative", "squad", "in_hand", "empty", "conditions", "override", "origin", "rule_states",
    "spent", "out", "killed", "saved_as",
}  # fmt: skip
_WITH_A_CLASS = {
    ">", "test", "use", "rest", "ticks from", "is", "not", "define", "dies", "flees", "surrenders", "morale",
    "next", "init", "before", "after", "set", "note", "roll", "house", "add", "wave", "save", "end",
    "as saved",
}  # fmt: skip
_SURPRISE: Table = {
    "verb": "is",
    "text": "surprised 1 (no turn)",
    "details": {
        "is": "condition", "name": "surprised", "turns": 1,
        "effects": [{"is": "no turn", "source": "no turn", "cause": "surprised"}],
    },
}  # fmt: skip


def to_format_3(document: Table) -> Table:
    migration = _Migration(str(document.get("rules")).lower())
    for holder in [*entries_of(document), *_other_holders(document)]:
        with suppress(*MALFORMED):
            migration.convert(holder)
    with suppress(*MALFORMED):
        for word in document["definitions"]:
            retype_effects(document["definitions"], migration.rules, word)
    return document


def _other_holders(document: Table) -> Iterator[Table]:
    """Of commands and offers."""
    with suppress(*MALFORMED):
        yield from (record for record in document["record"] if record["is"] == "undo")
    with suppress(*MALFORMED):
        yield document["end"]["open"]
        yield document["end"]["open"]["pending"]


class _Migration:
    """Converts the parts of one save, in place."""

    def __init__(self, rules: str) -> None:
        self.rules = rules

    def convert(self, holder: Table) -> None:
        for command in [holder.get("command"), holder.get("stands_for"), *holder.get("follow_ups", [])]:
            if command:
                self._command(command)
        for offer in holder.get("offers", []):
            self._offer(offer)
        if "events" in holder:
            holder["events"] = [new for old in holder["events"] for new in self._events(old)]

    def _events(self, event: Table) -> list[Table]:
        if event["is"] != "changed":
            for holder in (event, event.get("condition", {}), event.get("state", {})):
                retype_effects(holder, self.rules)
            if "combatant" in event:
                self._combatant(event["combatant"])
            return [event]
        who, sheet = event["who"], {key: part for key, part in event.items() if key not in ("is", "who")}
        self._combatant(sheet)
        status = sheet.pop("status", {})
        parts = list(status)
        if status.get("override") == "":  # which lifted it
            del status["override"]
        changes = [("sheet", list(sheet), sheet), ("status", parts, status)]
        return [{"is": tag, "who": who, "parts": names, "to": to} for tag, names, to in changes if names]

    def _combatant(self, who: Table) -> None:
        """Or the changes to one."""
        for holder in [who, *who.get("conditions", []), *who.get("rule_states", [])]:
            retype_effects(holder, self.rules)
        for word in who.get("definitions", {}):
            retype_effects(who["definitions"], self.rules, word)
        for weapon in who.get("weapons", []) + who.get("items", []):
            retype_effects(weapon, self.rules)
            self._mark_by_hand(weapon, weapon.get("tags", []))
        if "id" in who or "effects" in who:
            self._mark_by_hand(who, who.get("traits", []) + who.get("notes", []))
        if status := {key: who.pop(key) for key in list(who) if key in _STATUS}:
            who["status"] = status

    def _mark_by_hand(self, holder: Table, texts: list[str]) -> None:
        """What did nothing then still does nothing, and now says so."""
        effects = holder.get("effects", [])
        unread = [text for text in texts if all(effect.get("source") != text for effect in effects)]
        if unread and self.rules in RULESETS:
            holder["effects"] = [
                *effects,
                *msgspec.to_builtins(left_to_the_gm(unread, (), RULESETS[self.rules])),
            ]

    def _offer(self, offer: Table) -> None:
        who, target = [offer.pop("who"), *offer.pop("others", [])], offer.pop("target")
        command: Table = {
            key: offer.pop(key) for key in ("verb", "text", "options", "effects") if key in offer
        }
        if "verb" not in command:
            command = {"verb": ">", "targets": [target]}
        elif command["verb"] == "surprise":
            command = deepcopy(_SURPRISE)
        offer["command"] = command | {"who": list(filter(None, who))}
        self._command(offer["command"])

    def _command(self, command: Table) -> None:
        verb, details = command.pop("verb"), command.pop("details", {})
        retype_effects(command, self.rules)
        if verb == "+/-":
            command["is"] = "+" if details.get("heals") else "-"
            command |= {"points": details["amount"], "type_or_pool": details.get("pool", "")}
            return
        command |= {"is": verb} if verb in _WITH_A_CLASS else {"is": "own", "word": verb}
        if verb != ">":
            command.pop("weapon_assumed", None)
        if verb in ("is", "not"):
            command["each"] = details.get("each", [details])
            for each in command["each"]:
                retype_effects(each, self.rules)
        elif details:
            del details["is"]
            command |= self._fields(verb, details, command.get("text", ""))

    def _fields(self, verb: str, details: Table, text: str) -> Table:
        if verb in ("save", "end", "as saved"):
            return {"held": details}
        if verb == "ticks from":
            ticks = {"effects": [details["effect"]]}
            retype_effects(ticks, self.rules)
            return {"effect": ticks["effects"][0]}
        if verb == "define":
            retype_effects(details, self.rules)
            details["meaning"] = details.pop("effects", [])
        drafts = [
            details.get("draft", {}),
            *(it for each in details.get("each", []) for it in each.get("sheets", [])),
        ]
        for weapon in (it for draft in drafts for it in draft.get("weapons", []) + draft.get("items", [])):
            retype_effects(weapon, self.rules)
        for who in (it for each in details.get("each", []) for it in each.get("prepared", [])):
            self._combatant(who)
        party = re.fullmatch(r"(?:the |my |our )?party(?:,? (?:without|except) (.+))?", text, re.IGNORECASE)
        if verb == "add" and party:  # only the words were kept, so these are the starts of names
            details["left_out"] = split_outside(party[1] or "", ",| and ")
        return details
