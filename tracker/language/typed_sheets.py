"""A stat line as a GM types it at the table: perhaps with no commas, and with someone there to correct it.

None of this applies to the library, whose entries must always open.
"""

import re

from tracker.engine import limits
from tracker.engine.dice import ARITHMETIC, DICE, Dice, read_dice
from tracker.engine.draft import Draft
from tracker.engine.effects import ByHand, OfType
from tracker.engine.errors import Refused
from tracker.engine.ruleset import Ruleset
from tracker.engine.sheet import Weapon
from tracker.engine.text import COUNTS, comparable, listed
from tracker.language import stats
from tracker.language.abilities import read_trait, shared_trait, trait_field, with_its_tags_read
from tracker.language.prose import split_outside, unquoted
from tracker.language.sheet_building import sketched
from tracker.language.spoken_sheets import ROLES, as_a_stat_line, role_apart
from tracker.language.statline import IN_A_ROUND, parts_of, read_parts
from tracker.language.unread_rules import refuse_unread_rules

OTHER_GAMES_LABELS = ("ac", "aac", "thac0", "hd", "cr")
_LONGEST_PART = 4  # in words
_COPIES = r"[x×] ?([0-9]+)"
WEAPON_WORDS = (
    r"(?:\w*(?:sword|axe|bow|hammer|spear|mace|blade|gun)|dagger|knife|club|cudgel|staff|flail|halberd|pike|lance"
    r"|rapier|sabre|saber|scimitar|javelin|sling|whip|maul|pistol|rifle|bite|claw|talon|fist|slam|sting)s?"
)
# In brackets, each of these was surely meant as damage.
_LIKE_DAMAGE = r"[0-9]*[^\W\d_][0-9]+|[0-9]+ ?- ?[0-9]+|[0-9]+ (?:damage|dmg)|(?:damage|dmg):? [0-9]+"


def tidied(text: str, ruleset: Ruleset) -> tuple[str, int | None]:
    """The stat line with its commas, and the number of copies if its name is followed by one: `orc x3`."""
    text = as_a_stat_line(text, ruleset)
    first, *others = parts_of(text) or [""]
    others = [each for part in others for each in role_apart(part)]
    words = split_outside(first, " ")
    if len(words) > 1 and words[0] in (*ROLES, "PC") and not _known_part(words[1:], ruleset):
        others.append(ROLES[words.pop(0).lower()])
    if (
        len(words) > 1
        and words[-1].lower() in ("pc", "player", "ally")
        and others
        and words[-1] != words[-1].title()
    ):
        others.insert(0, ROLES[words.pop().lower()])
    cut = _end_of_the_name(words, ruleset) if unquoted(first) is None else len(words)
    name, rest = " ".join(words[:cut]), ["pc" if word == "player" else word for word in words[cut:]]
    if (rest or others) and (role := re.fullmatch(r"(.+?) (pc|player|ally) ([^\W\d].*)", name)):
        name, others = role[1], [ROLES[role[2]], *([] if role[3] in ("with", "has") else [role[3]]), *others]
    if rest:
        name = re.sub(" (?:with|has)$", "", name)
        rest = [word for word in rest if word not in ("and", "with", "a", "an")]
    counts = [word for word in rest if re.fullmatch(_COPIES, word, re.IGNORECASE)][:1] if cut else []
    if counts and rest.index(counts[0]) > 0 and not _may_count_copies(rest, counts[0]):
        counts = []
    if counts:
        rest.remove(counts[0])
    parts = _cut_up(rest, ruleset) if cut else []
    if not counts and len(parts) < 2 and " ".join([name, *parts]) == first and others == parts_of(text)[1:]:
        return text, None
    return ", ".join([name, *parts, *others]), int(counts[0].lstrip("xX× ")) if counts else None


def with_commas(parts: list[str], ruleset: Ruleset) -> list[str]:
    """The parts after `set`, where one of them runs on past a number of the sheet."""
    runs_on = len(parts) == 1 and all(stats.leading_stats(parts[0], ruleset))
    return _cut_up(split_outside(parts[0], " "), ruleset) if runs_on else parts


def refuse_unread_weapons(draft: Draft, text: str, ruleset: Ruleset) -> None:
    """What was meant as a weapon must not pass for a trait, nor what was meant as arithmetic for a tag."""
    typed = [part for part in parts_of(text) if unquoted(part) is None]
    for part in typed:
        dice = re.search(rf"(?<!\w){DICE}(?: [^\W\d_]+)*?(?= ?[x×*/÷])", part, re.IGNORECASE)
        after = part[dice.end() :].strip() if dice else ""
        if ARITHMETIC.match(after) and not re.match(r"[x×][2-4](?![0-9])", after) and draft.weapons:
            raise Refused(f"Cannot work out “{part}”. For several attacks, write them like: claws (d6, x2)")
    for name in [*(weapon.name for weapon in draft.weapons), *draft.traits]:
        has_a_pool = re.search(rf"\b(?:hp|{ruleset.main_pool}) ?[0-9]|[0-9] ?hp\b", name.lower())
        is_a_second_sheet = re.search(
            r"^add |\b(?:pc|player|ally) |^(?:[0-9]+ )?[A-Z]\w+ (?:hp|[0-9]+ ?hp)", name
        )
        if (
            has_a_pool
            and '"' not in text
            and (is_a_second_sheet or not (draft.pools or name in draft.traits))
        ):
            raise Refused(f"Cannot read “{name}”. Add one name at a time, as in: {ruleset.example}")
    if several := next(
        (trait for trait in draft.traits if trait in typed and trait.endswith(" as pcs")), None
    ):
        raise Refused(f"Cannot read “{several}”. Add one name at a time, as in: {ruleset.example}")
    numbers = "|".join(field.key for field in ruleset.fields if field.kind == "number")
    for trait in draft.traits if numbers else ():
        bonus = re.fullmatch(rf"\w+ [+]([0-9]+) ({numbers})", trait, re.IGNORECASE)
        if bonus and trait in typed and not read_trait(trait, ruleset):
            raise Refused(
                f"“{trait}” would change nothing. Give the whole number, such as: {bonus[2]} {bonus[1]}"
            )
    for trait in draft.traits:
        has_the_pool = re.search(rf"[0-9] ?(?:hp|{ruleset.main_pool})\b", trait, re.IGNORECASE)
        if (
            has_the_pool
            and trait in typed
            and draft.name
            and not draft.pools
            and not read_trait(trait, ruleset)
        ):
            raise Refused(f"Cannot read “{trait}”. Put a comma before each part, as in: {ruleset.example}")
        if trait in typed and not read_trait(trait, ruleset) and _is_meant_as_a_weapon(trait, draft):
            name = re.split(r" ?[(0-9]", trait)[0]
            raise Refused(
                f"Cannot read “{trait}” as a weapon. Give its dice: {name} (d6). A trait goes in quotes."
            )
    refuse_unread_rules(draft, text, ruleset)


def _is_meant_as_a_weapon(trait: str, draft: Draft) -> bool:
    name, _, inside = comparable(trait).partition("(")
    if any(re.fullmatch(_LIKE_DAMAGE, item) for item in split_outside(inside.rstrip(")"), "[,;]")):
        return True
    if re.fullmatch(rf"(?:\w+ )?{WEAPON_WORDS} (?:[0-9]+|{_LIKE_DAMAGE})", name.strip()):
        return True
    is_a_weapon_word = re.fullmatch(rf"(?:\w+ )?{WEAPON_WORDS}", name.strip())
    return bool(is_a_weapon_word) and (not draft.weapons or bool(re.search("[0-9]", inside)))


def _end_of_the_name(words: list[str], ruleset: Ruleset) -> int:
    """The name runs up to the parts that lead to the main pool, or else up to a last `x3`."""
    for at in range(1, len(words)):
        if _leads_to_a_pool(words[at:], ruleset):
            return _before_any_weapons(words, at)
    has_count = len(words) > 1 and re.fullmatch(_COPIES, words[-1], re.IGNORECASE) and words[-1][0] != "X"
    return len(words) - 1 if has_count else len(words)


def _before_any_weapons(words: list[str], end: int) -> int:
    """The name in `Rex bite d4 hp 8` ends at `bite`."""
    while end > 2 and re.fullmatch(DICE, words[end - 1]) and " ".join(words[end - 2 : end]).islower():
        end -= 2
    return end


def _leads_to_a_pool(words: list[str], ruleset: Ruleset) -> bool:
    while words:
        is_count = re.fullmatch(_COPIES, words[0], re.IGNORECASE) or _is_another_games_number(words)
        length = _known_part(words, ruleset) or (_length_of_a_count(words) if is_count else 0)
        if not length:
            return False
        sheet = _read(words[:length], ruleset)
        if sheet and (ruleset.main_pool in sheet.pools or ruleset.needs_no_pool(sketched(sheet, ruleset))):
            return True
        words = words[length:]
    return False


def _length_of_a_count(words: list[str]) -> int:
    return 2 if _is_another_games_number(words) else 1


def _is_another_games_number(words: list[str]) -> bool:
    return words[0].lower() in OTHER_GAMES_LABELS and words[1:2] != [] and words[1].isdigit()


def _may_count_copies(words: list[str], count: str) -> bool:
    """Not once there has been a weapon, whose attacks it counts."""
    before = " ".join(words[: words.index(count)])
    return not re.search(rf"\(|(?<!\w){DICE}", before, re.IGNORECASE)


def _cut_up(words: list[str], ruleset: Ruleset) -> list[str]:
    parts, loose = [], list[str]()
    while words:
        if (length := _known_part(words, ruleset)) and not _ends_a_weapons_name(loose, words):
            parts += [*_unknown(loose, ruleset), " ".join(words[:length])]
            loose = []
        elif length := _dice_with_tags(words, ruleset):
            _unknown(loose[1:] if loose[:1] in (["2"], ["3"], ["4"]) else loose, ruleset)
            parts.append(" ".join([*loose, *words[:length]]))
            loose = []
        else:
            loose, length = [*loose, words[0]], 1
        words = words[length:]
    return parts + _unknown(loose, ruleset)


def _ends_a_weapons_name(loose: list[str], words: list[str]) -> bool:
    """As `sword` does in `short sword d6`, although it is a ready-made weapon too."""
    return bool(loose) and not loose[-1].isdigit() and bool(re.fullmatch(WEAPON_WORDS, words[0].lower()))


def _known_part(words: list[str], ruleset: Ruleset) -> int:
    """How many of the first words make one part that the rules know, or 0."""
    for length in range(min(_LONGEST_PART, len(words)), 0, -1):
        text, following = " ".join(words[:length]), words[length:]
        found = stats.find_stats(text, ruleset)
        if len(found) == 1 and not _takes_the_next_number(found[0], following, ruleset):
            return length
        sheet = None if found or stats.leading_stats(text, ruleset)[0] else _read(words[:length], ruleset)
        if (
            sheet
            and sheet.pools
            and any(stats.find_stats(" ".join(words[at:length]), ruleset) for at in (1, 2))
        ):
            continue  # `pc hp 9/14` is no counter
        if not sheet or sheet.items or not _is_one_known_thing(sheet, ruleset):
            continue
        if not sheet.weapons or not _dice_with_tags(following, ruleset):
            return length
    return 0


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


def _read(words: list[str], ruleset: Ruleset) -> Draft | None:
    try:
        return read_parts([" ".join(words)], ruleset)
    except Refused:
        return None


def _dice_with_tags(words: list[str], ruleset: Ruleset) -> int:
    """How many of the first words are a weapon's dice or brackets, with the tags that follow. Or 0."""
    if not words or not re.search(rf"\(|^{DICE}$|^[+-][0-9]+$", words[0], re.IGNORECASE):
        return 0
    length = 1
    while length < len(words) and not _known_part(words[length:], ruleset):
        rest = words[length:]
        more = next((count for count in (2, 1) if _is_a_tag(" ".join(rest[:count]), ruleset)), 0)
        if (
            rest[0] in "+-"
            or re.match(rf"[(+-]|{DICE}$", rest[0], re.IGNORECASE)
            or words[length - 1] in "+-"
        ):
            more = 1
        if not more and (rest[0] == "shield" or any(re.search(r"[0-9(]", word) for word in rest)):
            break
        length += more or 1
    return length


def _is_a_tag(text: str, ruleset: Ruleset) -> bool:
    effects = with_its_tags_read(Weapon("", "d6", (text,)), ruleset).effects
    return any(
        effect.source in (text, "") and not isinstance(effect, OfType | ByHand) for effect in effects[:1]
    ) and (" " not in text or text[-1].isdigit() or not _is_a_tag(text.partition(" ")[0], ruleset))


def _unknown(words: list[str], ruleset: Ruleset) -> list[str]:
    """They are a trait, or a weapon's name, unless a number is among them."""
    at = next((at for at, word in enumerate(words) if re.fullmatch(r"[+-]?[0-9]+", word)), None)
    if at is None:
        return [" ".join(words)] if words else []
    what = " ".join(words[max(0, at - 1) : max(2, at + 1)])
    stats.refuse_slips(what, ruleset)
    labels = [field.label for field in ruleset.fields if field.kind in ("pool", "number")]
    raise Refused(
        f"These rules have no “{what}”. They have {listed(labels)}. For a trait, put commas around it."
    )


_COUNT = rf"(?i)({DICE}|[0-9]+) ?[x×]? (?=\S)"


def split_count(text: str) -> tuple[int | Dice, str]:
    """`4 Goblin` is a count and the rest."""
    word, _, rest = text.partition(" ")
    is_a_count = word.lower() in COUNTS[1:] and (word.islower() or rest[:1].islower())  # not `Three Toes`
    is_counted = rest[:1].isupper() or re.match(
        r"[^,0-9]*(?:s|men|[lm]ice|folk|dead)\b", rest
    )  # not `two face`
    if is_a_count and is_counted:
        return COUNTS.index(word.lower()) + 1, rest
    count = re.match(_COUNT, text)
    if not count:
        return 1, text
    return limits.number(count[1]) if count[1].isdigit() else read_dice(count[1]), text[count.end() :]


def is_whole_sheet(text: str, draft: Draft, ruleset: Ruleset) -> bool:
    """Whether the stat line stands alone, as opposed to naming something to look up."""
    return text[0] in '"“„' or not ruleset.is_marker(sketched(draft, ruleset))


def with_a_comma_before_the_round(text: str) -> str:
    """`2 Orc in round 3`"""
    return re.sub(
        rf"(?<![,;])(?<!arrive)(?<!arrives) (?={IN_A_ROUND}(?:,[^()]*)?$)",
        ", ",
        text,
        count=1,
        flags=re.IGNORECASE,
    )
