"""A stat block, as the parts of a stat line."""

import re
from collections.abc import Iterator

from tracker.engine import limits
from tracker.engine.bestiary import Printed
from tracker.language.defences import read_defences
from tracker.rulesets.d20.fifth.bestiary.actions import Actions
from tracker.rulesets.d20.fifth.bestiary.statblock import StatBlock
from tracker.rulesets.d20.fifth.numbers import ABILITIES, ONLY_SHOWN, ability_called

_DEFENCES = {
    "Vulnerabilities": "vulnerable to", "Resistances": "resists",
    "Immunities": "immune to", "Condition Immunities": "immune to",
}  # fmt: skip
_MUNDANE = re.compile(
    r"(?P<types>.+?) (?:damage )?from non-?magical (?:attacks|weapons)"
    r"(?: (?:that (?:aren't|are not)|not made with) (?P<metal>silver|adamantine)(?:ed)?(?: weapons)?)?"
)
_LONGEST_REMINDERS = (240, 100, 30)  # the first that leaves the stat line within its limit
_ROOM_TO_SPARE = 100


def as_printed(block: StatBlock) -> Printed:
    printed = Printed(block.name)
    for label, short in (("Armor Class", "AC"), ("Hit Points", "HP")):
        value = block.facts.get(label, "")
        number = re.match(r"[0-9]+(?:,[0-9]{3})*(?![0-9d])", value)
        if not number or re.match(r" ?(?:[+/-]|to|times)", value[number.end() :]):
            printed.refusal = f"Cannot read “{value}” as its {label}."
            return printed
        printed.parts.append(f"{short} {number[0].replace(',', '')}")
        if label == "Armor Class" and re.search("[0-9]", value[number.end() :]):
            printed.notes.append(f"Also: {label} {value}")
    if len(block.scores) < len(ABILITIES):
        printed.doubts.append("Its six scores could not be read, so its saves lack their modifiers.")
    printed.parts += _numbers(block)
    _read_defences(block, printed)
    printed.by_hand = len(printed.notes)
    for longest in _LONGEST_REMINDERS:
        actions = Actions(block.entries, longest)
        abilities = list(map(str, actions.abilities))
        if len(", ".join(printed.parts + abilities)) + _ROOM_TO_SPARE <= limits.LINE:
            break
    printed.parts += abilities
    printed.notes += actions.notes
    printed.notes += [
        f"{label}: {block.facts[label]}"
        for label in ONLY_SHOWN
        if re.search(r"\w", block.facts.get(label, ""))
    ]
    printed.notes += [block.kind] if block.kind else []
    printed.doubts += actions.doubts
    printed.acting += actions.acting
    printed.by_hand += actions.by_hand
    return printed


def _numbers(block: StatBlock) -> Iterator[str]:
    """Saves and initiative only where the scores do not give them."""
    modifiers = {ability: (score - 10) // 2 for ability, score in block.scores.items()}
    yield from (f"{ability.upper()} {score}" for ability, score in block.scores.items())
    saves = block.saves | {ability_called(name): bonus for name, bonus in _bonuses(block, "Saving Throws")}
    for ability, bonus in saves.items():
        if ability in ABILITIES and bonus != modifiers.get(ability):
            yield f"{ability.upper()} save {bonus:+}"
    initiative = re.match(r"[+-]?[0-9]{1,2}\b", block.facts.get("Initiative", ""))
    if initiative and int(initiative[0]) != modifiers.get("dex"):
        yield f"init {int(initiative[0]):+}"
    challenge = block.facts.get("Challenge", "")
    if rating := re.match(r"1/[248]|[0-9]{1,2}\b", challenge):
        yield f"CR {rating[0]}"
    if xp := re.search(r"XP ([0-9,]*[0-9])|([0-9][0-9,]*) XP", challenge):
        yield f"XP {xp[1] or xp[2]}"
    yield from (f"{skill.title()} {bonus:+}" for skill, bonus in _bonuses(block, "Skills"))


def _bonuses(block: StatBlock, label: str) -> list[tuple[str, int]]:
    found = re.findall(r"([A-Za-z]+(?: [A-Za-z]+){0,2}) ([+-]?[0-9]{1,2})\b", block.facts.get(label, ""))
    return [(name, int(bonus)) for name, bonus in found]


def _read_defences(block: StatBlock, printed: Printed) -> None:
    for label, verb in _DEFENCES.items():
        plain = []
        for group in filter(None, map(str.strip, block.facts.get(label, "").lower().split(";"))):
            mundane = _MUNDANE.fullmatch(group)
            types = re.split(r",? and |, ?", mundane["types"] if mundane else group)
            if not all(re.fullmatch(r"\w+", each) for each in types) or not read_defences(
                f"{verb} {group if not mundane else types[0]}"
            ):
                printed.notes.append(f"{label}: {group}")
            elif mundane:
                exceptions = " or ".join(filter(None, ["magic", mundane["metal"]]))
                printed.parts.append(f"{verb} {_joined(types)} unless {exceptions}")
                printed.acting += 1
            else:
                plain += types
        if plain:
            printed.parts.append(f"{verb} {_joined(plain)}")
            printed.acting += 1


def _joined(types: list[str]) -> str:
    return "/".join(types)
