"""Attacks as stat blocks write them: `bite d8`, `d8 talons`, `sword (+5, 2d8, silver)`."""

import re

from tracker.engine import limits
from tracker.engine.dice import DICE, DIE, read_dice
from tracker.engine.effects import ForcesSave, Gives, Heals
from tracker.engine.errors import Refused
from tracker.engine.ruleset import Ruleset
from tracker.engine.sheet import Weapon
from tracker.engine.text import comparable, plain_dashes
from tracker.language.abilities import with_its_tags_read
from tracker.language.consequences import forces_a_save
from tracker.language.parts import parts_between
from tracker.language.prose import brackets, split_outside

HEADING = re.compile(r"(?:attacks?|atk|weapons?|melee|damage) ?: ?", re.IGNORECASE)
_FOREIGN_DICE = rf"(?i)(?<![^\s(:])(?:[0-9]+ ?)?{DIE}(?!\w)"
_FIXED = r"(?i)[0-9]+ (?:damage|dmg)"
_JOINT = " (?:or|and|&) "
# Wider than real dice, so that a slip such as `2d` is refused and not taken for a trait.
_MEANT_AS_DICE = r"(?i)(?:[0-9]+ ?)?d+(?: ?[0-9]|[%!+]|x?$)"
_DICE_IN_TEXT = r"(?i)(?<![^\s(:])(?:(?:[0-9]+ ?)?d+[0-9]|[0-9]+d$)"


def read_weapons(part: str, ruleset: Ruleset) -> tuple[list[Weapon], list[str]]:
    """The weapons and items in one part of a stat line, and the pieces of it that are neither."""
    part = re.sub(r"^(?:or|and) ", "", HEADING.sub("", part, count=1), flags=re.IGNORECASE)
    weapons, others, start, end = [], [], 0, 0
    for piece in split_outside(part, _JOINT):
        end = part.index(piece, end) + len(piece)
        # A bare piece belongs to the next one's name, as in `bite or kick (d6)`.
        if "(" in piece or end == len(part) or _read_weapon(piece, ruleset):
            text = re.sub(f"^{_JOINT}", "", part[start:end], flags=re.IGNORECASE)
            if weapon := _read_weapon(text, ruleset):
                weapons.append(weapon)
            else:
                others.append(text)
            start = end
    return weapons, others if weapons or not part else [part]


def _read_weapon(text: str, ruleset: Ruleset) -> Weapon | None:
    groups = brackets(text)
    name, items = text[: groups[0][0]] if groups else text, []
    for (start, end), following in zip(groups, [*(pair[0] for pair in groups[1:]), len(text)], strict=False):
        items += [
            *parts_between(text[start + 1 : end - 1]),
            *split_outside(text[end:following], "[,;]"),
        ]
    items = [plain_dashes(each) for item in items for each in _separate(plain_dashes(item))]
    written = next((item for item in items if re.match(_MEANT_AS_DICE, item)), "")
    found = re.search(_DICE_IN_TEXT, name)
    if not written and not found:
        written = next((item for item in items if re.match(_FOREIGN_DICE, item)), "")
        found = re.search(_FOREIGN_DICE, name)
    if written:
        items.remove(written)
    elif found:
        name, written = name[: found.start()], plain_dashes(name[found.start() :]).strip()
        if "(" in name:
            raise Refused(f"“{text}” is missing its closing bracket.")
        if not name and (first := re.fullmatch(rf"({DICE}) (\D+)", written, re.IGNORECASE)):
            written, name = first[1], first[2]
    name = name.strip(" :") or "attack"
    if times := re.fullmatch(r"(.+) [x×] ?([0-9]{1,2})", name, re.IGNORECASE):
        name, items = times[1], [f"x{times[2]}", *items]
    if written and items[:1] == ["heal"]:  # as a potion was once written to the library
        written, items = "", [f"heal {written}", *items[1:]]
    fixed = [] if written or not ruleset.fixed_damage else [it for it in items if re.fullmatch(_FIXED, it)]
    if not (written or fixed or comparable(name) in ruleset.weapon_names or _is_usable(items, ruleset)):
        return None
    limits.check(len(name), limits.NAME, "characters in a name")
    if any(each.count("(") != each.count(")") for each in (name, *items)):
        raise Refused(f"“{text}” has a bracket too many.")
    dice, tag = _dice_and_tag(written) if written else ("", "")
    if fixed:
        items.remove(fixed[0])
        dice = str(limits.number(fixed[0].split()[0]))
    weapon = Weapon(name, dice, tuple(filter(None, (tag, *items))))
    return _with_count_as_tag(weapon) if dice or any(map(forces_a_save, items)) else weapon


def is_item(weapon: Weapon, ruleset: Ruleset) -> bool:
    """Of those that `read_weapons` gives."""
    return not weapon.dice and comparable(weapon.name) not in ruleset.weapon_names


def _is_usable(tags: list[str], ruleset: Ruleset) -> bool:
    item = with_its_tags_read(Weapon("", tags=tuple(tags)), ruleset)
    return item.is_limited or item.has(Heals) or item.has(Gives) or item.has(ForcesSave)


def _with_count_as_tag(weapon: Weapon) -> Weapon:
    """`2 claws` is two attacks, but `20 arrows` and `3 javelins (ranged)` are a supply."""
    found = re.fullmatch(r"([2-4]) ?[x×]? (?!hand(?:ed|er)\b)(\D.*)", weapon.name, re.IGNORECASE)
    if not found or weapon.tagged("ranged|[x×][0-9]+"):
        return weapon
    return Weapon(found[2], weapon.dice, (f"x{found[1]}", *weapon.tags))


def _separate(item: str) -> tuple[str, ...]:
    """`+5 2d8` and `blast d6` are each a tag and dice."""
    found = re.fullmatch(rf"([+-][0-9]+|(?!heals? )[^\W\d]{{2,}}) ({DICE})", item, re.IGNORECASE)
    return found.groups() if found else (item,)


def _dice_and_tag(written: str) -> tuple[str, str]:
    """`d12 Reload 6` is dice and a tag. Bare words stay with the dice, which they may type."""
    found = re.fullmatch(rf"({DICE}) ([^\W\d][^+-]*[0-9].*)", written, re.IGNORECASE)
    return (str(read_dice(found[1])), found[2]) if found else (str(read_dice(written)), "")


_SHOOTS = (
    r"\w*(?:bow|gun|pistol|rifle|sling|musket|revolver|blaster|carbine|cannon|launcher|arquebus|blunderbuss)s?"
    r"|slingshots?|smgs?"
)


def sounds_ranged(weapon: Weapon) -> bool:
    """By its name alone. The rules go by its tags."""
    return bool(re.search(rf"\b(?!elbow)(?:{_SHOOTS})\b", comparable(weapon.name)))


WEAPON_WORDS = (
    r"(?:\w*(?:sword|axe|bow|hammer|spear|mace|blade|gun)|dagger|knife|club|cudgel|staff|flail|halberd|pike|lance"
    r"|rapier|sabre|saber|scimitar|javelin|sling|whip|maul|pistol|rifle|bite|claw|talon|fist|slam|sting)s?"
)
