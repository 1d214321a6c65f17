"""A stat block as data: the JSON of 5e-bits and Open5e, and the YAML of Obsidian's Fantasy Statblocks."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from tracker.engine.bestiary import Printed, PrintedLine
from tracker.rulesets.d20.fifth.bestiary.pages import entries_in
from tracker.rulesets.d20.fifth.bestiary.sheet import as_printed
from tracker.rulesets.d20.fifth.bestiary.statblock import SECTIONS, TRAITS, Entry, StatBlock
from tracker.rulesets.d20.fifth.numbers import ABILITIES
from tracker.rulesets.d20.printed import as_text

_FACTS = {
    "hit_points": "Hit Points", "hp": "Hit Points", "speed": "Speed", "senses": "Senses",
    "languages": "Languages", "gear": "Gear", "initiative": "Initiative",
}  # fmt: skip
_DEFENCES = {
    "damage_vulnerabilities": "Vulnerabilities", "damage_resistances": "Resistances",
    "damage_immunities": "Immunities", "condition_immunities": "Condition Immunities",
}  # fmt: skip
_FRACTIONS = {"0.125": "1/8", "0.25": "1/4", "0.5": "1/2"}


def creatures_in(record: Mapping[str, Any]) -> list[Printed]:
    armor = record.get("armor_class", record.get("ac"))
    if armor is None:
        return []
    kind = " ".join(filter(None, (as_text(record.get(key)) for key in ("size", "type"))))
    block = StatBlock(
        as_text(record.get("name")), ", ".join(filter(None, [kind, as_text(record.get("alignment"))]))
    )
    block.facts = {label: as_text(record[key]) for key, label in _FACTS.items() if key in record}
    block.facts |= {label: as_text(record.get(key), "; ") for key, label in _DEFENCES.items()}
    block.facts |= {"Armor Class": _armor_class(armor), "Challenge": _challenge(record)}
    stats = record.get("stats")
    scores = stats if isinstance(stats, list) else [record.get(name) for name in ABILITIES.values()]
    block.scores = {
        it: int(text)
        for it, text in zip(ABILITIES, map(as_text, scores), strict=False)
        if re.fullmatch("[0-9]{1,2}", text)
    }
    block.facts["Saving Throws"] = ", ".join(_bonuses(record, "saves", "Saving Throw"))
    block.facts["Saving Throws"] += "".join(
        f", {key} {as_text(record[f'{name}_save'])}"
        for key, name in ABILITIES.items()
        if record.get(f"{name}_save") is not None
    )
    block.facts["Skills"] = ", ".join(
        [*_bonuses(record, "skillsaves", "Skill"), as_text(record.get("skills"))]
    )
    for section in SECTIONS:
        key = "special_abilities" if section == TRAITS and TRAITS not in record else section.replace(" ", "_")
        block.entries += [entry for each in _objects(record.get(key)) for entry in _entries(section, each)]
    if introduction := as_text(record.get("legendary_description", record.get("legendary_desc"))):
        block.entries.append(Entry("legendary actions", "", introduction))
    if spells := as_text(record.get("spells"), " "):
        block.entries.append(Entry(TRAITS, "Spellcasting", spells))
    return [as_printed(block)]


def _objects(value: Any) -> list[dict[str, Any]]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def _armor_class(armor: Any) -> str:
    """The first is the usual one."""
    values = []
    for each in _objects(armor):
        why = each.get("condition") or each.get("spell") or each.get("armor") or each.get("type")
        values.append(f"{as_text(each.get('value'))} ({as_text(why)})")
    return ", ".join(values) or as_text(armor)


def _challenge(record: Mapping[str, Any]) -> str:
    rating = as_text(record.get("challenge_rating", record.get("cr"))).removesuffix(".0")
    return _FRACTIONS.get(rating, rating) + (f" ({as_text(record['xp'])} XP)" if "xp" in record else "")


def _bonuses(record: Mapping[str, Any], key: str, kind: str) -> Iterator[str]:
    yield as_text(record.get(key))
    for each in _objects(record.get("proficiencies")):
        its_kind, _, name = as_text(each.get("proficiency")).partition(": ")
        if its_kind == kind:
            yield f"{name} {as_text(each.get('value'))}"


def _entries(section: str, record: Mapping[str, Any]) -> list[Entry]:
    """One may hold others, as a choice of breaths does."""
    title = as_text(record.get("name")).rstrip(".") + _usage(record.get("usage"))
    first, *others = as_text(record.get("desc")).split("\n")
    lines = [PrintedLine(0, f"{title}. {first}", bold=title)]
    lines += [PrintedLine(0, text.strip(), starts_a_paragraph=True) for text in others if text.strip()]
    return entries_in(lines, section)


def _usage(usage: Any) -> str:
    match usage:
        case {"type": "per day", "times": times}:
            return f" ({times}/Day)"
        case {"type": "recharge on roll", "min_value": least}:
            return f" (Recharge {least}-6)".replace("6-6", "6")
        case {"type": "recharge after rest", "rest_types": list(rests)}:
            return f" (Recharges after a {as_text(rests, ' or ').title()} Rest)"
    return ""
