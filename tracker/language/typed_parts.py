"""Finding the parts of a stat line among words that have no commas between them."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tracker.engine.combatant import Combatant
from tracker.engine.dice import DICE
from tracker.engine.draft import Draft
from tracker.engine.effects import ByHand, OfType
from tracker.engine.errors import Refused
from tracker.engine.ruleset import Ruleset
from tracker.engine.sheet import Weapon
from tracker.engine.text import listed
from tracker.language import stats
from tracker.language.abilities import shared_trait, trait_field, with_its_tags_read
from tracker.language.sheet_building import sketched
from tracker.language.statline import IN_A_ROUND, read_parts
from tracker.language.weapons import WEAPON_WORDS

HELPER = "helper"  # an ally, unless a side is given

# All of these count only in lower case, since any could be part of a name.
_ROLES = {
    "pc": "pc", "PC": "pc", "(pc)": "pc", "(PC)": "pc", "player": "pc", "(player)": "pc",
    "player character": "pc", "npc": "npc", "ally": "ally", "(ally)": "ally", "friendly npc": "ally",
    "npc ally": "ally", "on our side": "ally", "on the party side": "ally", "on the party's side": "ally",
    "fights for the party": "ally", "a monster": "foe", "an enemy": "foe", "a foe": "foe",
}  # fmt: skip
_HELPERS = ("hireling", "hirelings", "retainer", "retainers", "companion", "friendly", "allied")
_JOINTS = ("a", "an", "and", "with", "has", "have", "who", "is", "as", "each", "armed")
_ARRIVES = re.compile(
    "(?:(?:join|enter|appear|arrive|emerge)s?|(?:show|turn|burst|come)s? (?:up|in)|rush(?:es)? in)"
    "(?: the (?:fight|battle|combat))?|to the (?:fight|battle|combat)"
)
_SAME_AS = {"health": "hp", "twice": "x2", "two": "2"}
_LONGEST_PART, _LONGEST_TRAIT = 7, 4  # in words


class Piece(NamedTuple):
    """Some words of a stat line, and what kind of thing they are."""

    kind: str
    text: str


def pieces_of(words: list[str], ruleset: Ruleset) -> Iterator[Piece]:
    words = [_SAME_AS.get(word, word) for word in words]
    loose: list[str] = []  # a weapon's name, if dice follow
    has_a_weapon = False
    while words:
        found = _known(words, ruleset, may_count=not has_a_weapon)
        ends_a_name = loose and not loose[-1].isdigit() and re.fullmatch(WEAPON_WORDS, words[0].lower())
        if found and not ends_a_name:
            yield from [Piece("unknown", " ".join(loose))] if loose else []
            yield from found[0]
            length, loose = found[1], []
        elif length := _dice_with_tags(words, ruleset):
            if re.search(r"(?<!\S)[0-9]", re.sub("^[2-4] ", "", " ".join(loose))):  # `2 claws` is a count
                yield Piece("unknown", " ".join(loose))
                loose = []
            yield Piece("weapon", " ".join([*loose, *words[:length]]))
            has_a_weapon, loose = True, []
        else:
            length, loose = 1, [*loose, words[0]]
        words = words[length:]
    yield from [Piece("unknown", " ".join(loose))] if loose else []


def written(pieces: Iterable[Piece], ruleset: Ruleset) -> list[str]:
    """As parts between commas. Unknown words are a trait, unless a number is among them."""
    parts = []
    for kind, text in pieces:
        if kind in ("unknown", "foreign") and re.search(r"(?<!\S)[+-]?[0-9][0-9/]*(?!\S)", text):
            stats.refuse_slips(text, ruleset)
            labels = [field.label for field in ruleset.fields if field.kind in ("pool", "number")]
            raise Refused(
                f"These rules have no “{text}”. They have {listed(labels)}. "
                "For a trait, put commas around it."
            )
        if kind not in ("joint", "copies", "arrives", HELPER):
            parts.append(text)
    return parts


def role_at(words: list[str]) -> tuple[Piece, int] | None:
    """And how many words it takes."""
    for length in range(min(_LONGEST_PART, len(words)), 0, -1):
        if role := _ROLES.get(" ".join(words[:length]).replace("’", "'")):
            return Piece("role", role), length
    return (Piece(HELPER, words[0]), 1) if words and words[0] in _HELPERS else None


def _known(words: list[str], ruleset: Ruleset, *, may_count: bool = False) -> tuple[list[Piece], int] | None:
    """What the first words are, and how many they are. After a weapon, `x2` counts its attacks."""
    if role := role_at(words):
        return [role[0]], role[1]
    if words[:3] == ["to", "the", "party"]:
        raise Refused("Say “pc” or “ally” in place of “to the party”.")
    for length in range(min(_LONGEST_PART, len(words)), 0, -1):
        text = " ".join(words[:length])
        if re.fullmatch(IN_A_ROUND, text):
            return [Piece("round", text)], length
        if _ARRIVES.fullmatch(text):
            return [Piece("arrives", text)], length
    if words[0] in _JOINTS:
        return [Piece("joint", words[0])], 1
    if may_count and (count := re.fullmatch("[x×]([0-9]{1,6})", words[0])):
        return [Piece("copies", count[1])], 1
    scores = [it.label for it in ruleset.fields if it.is_score]
    if re.fullmatch("[0-9]+/[0-9]+/[0-9]+", words[0]) and len(scores) == 3:
        return [
            Piece("number", f"{it} {value}") for it, value in zip(scores, words[0].split("/"), strict=True)
        ], 1
    if found := _part_of_the_rules(words, ruleset):
        return [found[0]], found[1]
    if words[0].lower() in ruleset.foreign_labels and words[1:2] and words[1].isdigit():
        return [Piece("foreign", " ".join(words[:2]))], 2
    return None


def _part_of_the_rules(words: list[str], ruleset: Ruleset) -> tuple[Piece, int] | None:
    for length in range(min(_LONGEST_PART, len(words)), 0, -1):
        text, following = " ".join(words[:length]), words[length:]
        found = stats.find_stats(text, ruleset)
        if found and re.search("^[0-9]+ d", found[0]["value"], re.IGNORECASE):
            continue  # `hp 4 d6` is a pool and a weapon
        if len(found) == 1 and not _takes_the_next_number(found[0], following, ruleset):
            field = stats.field_of(found[0], ruleset)
            gives_a_pool = field.read and ruleset.usual_pools(_read(text, ruleset) or Draft())
            return Piece("pool" if field is ruleset.main_field or gives_a_pool else "number", text), length
        has_a_number = any(
            stats.leading_stats(" ".join(words[at:length]), ruleset)[0] for at in range(length)
        )
        is_too_much = length > _LONGEST_TRAIT or (has_a_number and not trait_field(text, ruleset))
        sheet = None if is_too_much else _read(text, ruleset)
        if sheet and _is_one_known_thing(sheet, ruleset) and not (sheet.weapons and _starts_dice(following)):
            return Piece("pool" if ruleset.needs_no_pool(_sketch(sheet, ruleset)) else "part", text), length
    return None


def _sketch(sheet: Draft, ruleset: Ruleset) -> Combatant:
    return sketched(Draft(traits=sheet.traits), ruleset)


def _takes_the_next_number(stat: re.Match[str], following: list[str], ruleset: Ruleset) -> bool:
    """In `Goblin 2 hp 7`, the 2 is part of the name."""
    is_number_first = stat.start("value") < stat.start("label")
    if not is_number_first or not following or not following[0].isdigit():
        return False
    return not stats.find_stats(" ".join(following[:2]), ruleset)


def _is_one_known_thing(sheet: Draft, ruleset: Ruleset) -> bool:
    if sheet.weapons:
        return not any(weapon.dice for weapon in sheet.weapons) and not sheet.traits
    if sheet.side and sheet.side.count(" "):
        return False
    return all(_is_read(trait, ruleset) for trait in sheet.traits)


def _is_read(trait: str, ruleset: Ruleset) -> bool:
    field = trait_field(trait, ruleset)
    if field and field.kind == "phrase":
        return trait.count(" ") < 3 and not re.search(r"[0-9] ", trait)
    return bool(field or shared_trait(trait, ruleset))


def _read(text: str, ruleset: Ruleset) -> Draft | None:
    try:
        sheet = read_parts([text], ruleset)
    except Refused:
        return None
    return None if sheet.items else sheet


def _starts_dice(words: list[str]) -> bool:
    return bool(words and re.search(rf"\(|^{DICE}$|^[+-][0-9]+$", words[0], re.IGNORECASE))


def _dice_with_tags(words: list[str], ruleset: Ruleset) -> int:
    """How many of the first words are a weapon's dice or brackets, with the tags that follow. Or 0."""
    length = int(_starts_dice(words))
    while 0 < length < len(words) and not _known(words[length:], ruleset):
        rest = words[length:]
        more = next((count for count in (2, 1) if _is_a_tag(" ".join(rest[:count]), ruleset)), 0)
        if re.match(rf"[(+-]|{DICE}$", rest[0], re.IGNORECASE) or words[length - 1] in "+-":
            more = 1
        is_its_name = length == 1 and "(" not in words[0] and (not rest[1:] or rest[1] in _JOINTS)
        has_more_parts = any(re.search(r"[0-9(]", word) for word in rest)
        if not more and (rest[0] == "shield" or (has_more_parts and not is_its_name)):
            break
        length += more or 1
    return length


def _is_a_tag(text: str, ruleset: Ruleset) -> bool:
    effects = with_its_tags_read(Weapon("", "d6", (text,)), ruleset).effects
    return any(
        effect.source in (text, "") and not isinstance(effect, OfType | ByHand) for effect in effects[:1]
    ) and (" " not in text or text[-1].isdigit() or not _is_a_tag(text.partition(" ")[0], ruleset))
