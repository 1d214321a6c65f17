"""A stat block, as the parts of a stat line. One that holds several monsters gives each."""

import re

from msgspec import Struct, field

from tracker.engine.bestiary import Printed
from tracker.engine.dice import DICE
from tracker.engine.errors import Refused
from tracker.engine.text import quoted
from tracker.language.prose import split_outside
from tracker.rulesets.d20.bx import numbers
from tracker.rulesets.d20.bx.bestiary.abilities import read_abilities

LABELS = {
    "armour class": "AC", "armor class": "AC", "hit dice": "HD", "attacks": "Att", "movement": "MV",
    "saving throws": "SV", "morale": "ML", "alignment": "AL", "number appearing": "NA", "treasure type": "TT",
    "thac0": "THAC0", "xp": "XP",
}  # fmt: skip
LABELS |= {short.lower(): short for short in LABELS.values()}
_NUMBERS = {
    "AC": numbers.AC.pattern, "HD": numbers.HD.pattern, "HP": "[0-9]+", "THAC0": numbers.THAC0.pattern,
    "SV": numbers.SV.pattern, "ML": "[0-9]+", "XP": "[0-9]+(?:,[0-9]{3})*",
}  # fmt: skip
_ONE_OF_SEVERAL = rf"(?:{DICE}|-?[0-9]+(?:,[0-9]{{3}})*\**(?: \[[+-]?[0-9]+\])?)"
_MOST_VARIANTS = 20


class StatBlock(Struct):
    """In the game's own words, whichever form it came in."""

    name: str
    values: dict[str, list[str]]  # by short label, with one for each column
    notes: list[str]
    main_notes: list[str] = field(default_factory=list)  # of the entry that it is a kind of
    columns: list[str] = field(default_factory=list)  # their titles


def as_printed(block: StatBlock) -> list[Printed]:
    try:
        return [_one_monster(name, values, block) for name, values in _variants(block)]
    except Refused as why:
        return [Printed(block.name, refusal=str(why))]


def _variants(block: StatBlock) -> list[tuple[str, dict[str, str]]]:
    count = max(map(len, block.values.values()))
    if count > 1:
        if any(len(cells) not in (1, count) for cells in block.values.values()):
            raise Refused("Its table has several columns, and some rows lack a cell.")
        each = [
            {label: cells[at % len(cells)] for label, cells in block.values.items()} for at in range(count)
        ]
        titles = (
            block.columns[-count:]
            if len(block.columns) >= count
            else [f"{it['HD'].partition(' (')[0].rstrip('*')} HD" for it in each]
        )
        return [(f"{block.name} ({title})", values) for title, values in zip(titles, each, strict=True)]
    values = {label: cells[0] for label, cells in block.values.items()}
    hit_dice = _several_hit_dice(values["HD"])
    return [
        (
            f"{block.name} ({written.partition(' ')[0]} HD)",
            {label: _one_of(value, at, len(hit_dice)) for label, value in values.items()} | {"HD": written},
        )
        for at, written in enumerate(hit_dice)
    ] or [(block.name, values)]


def _several_hit_dice(text: str) -> list[str]:
    """`3 to 5* (13/18/22hp)` or `8/12/16`. There are none if it is just one."""
    dice, _, points = text.replace("*", "").partition("(")
    if found := re.fullmatch(r"([0-9]{1,2}) ?(?:to|-) ?([0-9]{1,2}) ?", dice):
        counts = list(map(str, range(int(found[1]), int(found[2]) + 1)))  # `1-1` is one die, less 1
        counts = counts if len(counts) > 1 and ("to" in dice or "/" in points) else []
    else:
        counts = re.split(" ?/ ?", dice.strip()) if "/" in dice and dice.strip() != "1/2" else []
    each = re.findall("[0-9]{1,4}", points)
    if len(counts) > _MOST_VARIANTS or not all(
        re.fullmatch(r"[0-9]{1,2}(?:[+-][0-9])?", it) for it in counts
    ):
        raise Refused(f"Cannot tell which monsters “Hit Dice {text}” stands for.")
    if counts and "per" in points and len(each) == 1 and all(map(str.isdigit, counts)):
        each = [str(int(each[0]) * int(count)) for count in counts]
    if counts and each and len(each) != len(counts):
        raise Refused(
            f"“Hit Dice {text}” stands for {len(counts)} monsters, and gives {len(each)} hit points."
        )
    return [f"{count} ({each[at]}hp)" if each else count for at, count in enumerate(counts)]


def _one_of(value: str, at: int, count: int) -> str:
    """Wherever the value has that many, with slashes between."""
    pieces = split_outside(value, " / ")
    if len(pieces) == count and "'" not in value:  # a movement has slashes of its own
        return pieces[at]
    several = rf"(?<![/0-9]){_ONE_OF_SEVERAL}(?: ?/ ?{_ONE_OF_SEVERAL}){{{count - 1}}}(?![/0-9])"
    return re.sub(several, lambda found: found[0].split("/")[at].strip(), value)


def _one_monster(name: str, values: dict[str, str], block: StatBlock) -> Printed:
    printed = Printed(name)
    if found := re.fullmatch(r"([0-9]+) ?hp", values["HD"]):
        values = values | {"HD": "0", "HP": found[1]}
    if found := re.fullmatch(" ".join(["([0-9]+)"] * len(numbers.SAVE_NAMES)), values.get("SV", "")):
        values = values | {"SV": " ".join(map("{}{}".format, "DWPBS", found.groups()))}
    for label, pattern in _NUMBERS.items():
        if value := values.get(label, ""):
            _read_number(label, value, pattern, printed)
    read_abilities(values.get("Att", ""), block.notes, block.main_notes, printed)
    printed.parts += [
        quoted(f"{label} {values[label]}") for label in ("MV", "AL", "NA", "TT") if values.get(label)
    ]
    return printed


def _read_number(label: str, value: str, pattern: str, printed: Printed) -> None:
    """Of `8 (10 with a leader)`, the first counts, and the whole is a note."""
    found = re.match(rf"(?:{pattern})(?![0-9/d]| to |-[0-9])", value)
    if found:
        printed.parts.append(f"{label} {found[0]}")
    elif label in ("AC", "HD"):
        raise Refused(f"Cannot read “{value}” as its {label}.")
    elif not re.match("(?i)by h(?:d|it dice)", value):  # which is what the rules do anyway
        printed.doubts.append(f"Cannot read “{value}” as its {label}, so that is only a note.")
    if not found or found[0] != value:
        printed.notes.append(f"{label} {value}")
        printed.by_hand += 1
    if found and found[0] != value and label in ("AC", "HD", "THAC0"):
        printed.doubts.append(f"Of “{label} {value}”, {found[0]} is taken.")
