"""The stat line, read and written. One reader serves typing, pasting and importing."""

import re

from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.combatant import FOES, NEUTRAL, PARTY, side_called
from tracker.engine.draft import Draft
from tracker.engine.errors import Refused
from tracker.engine.ruleset import Ruleset
from tracker.engine.sheet import INIT_BONUS
from tracker.engine.terms import Field
from tracker.engine.text import as_one_word, comparable, counted, narrow, plain_dashes, quoted, tidy
from tracker.language import stats
from tracker.language.abilities import shared_trait, trait_field
from tracker.language.parts import parts_between
from tracker.language.prose import brackets, unquoted, without_bullet, without_markdown
from tracker.language.weapons import is_item, read_weapons
from tracker.language.wording import SIDE

_SEPARATOR = r"(?<![0-9]),|,(?![0-9]{3}(?![0-9]))|;| [|•·] |(?<=[0-9)])\. (?![0-9])"
IN_A_ROUND = "(?:arrives? )?(?:in|on|at) round ([1-9][0-9]{0,5})"
_BOLD_NAME = re.compile(r"(\*\*|__)(?P<name>[^*_]+?)[:.,]?\1 ?[:.]?(?= ?\S)")


def parts_of(text: str) -> list[str]:
    limits.check(len(text), limits.LINE, "characters in a line")
    return parts_between(re.sub(r"(?<!\.)\.$", "", without_markdown(tidy(narrow(text)))), _SEPARATOR)


def read_stat_line(text: str, ruleset: Ruleset) -> Draft:
    name, parts = split_name(text, ruleset)
    if not name:
        raise Refused(f"The name comes first, as in: {ruleset.example}")
    draft = read_parts(parts, ruleset, name)
    if not draft.pools and unquoted(parts_of(text)[0]) is None:
        refuse_a_lost_pool(name, ruleset)
    return draft


def refuse_a_lost_pool(name: str, ruleset: Ruleset) -> None:
    pool = f"(?:{ruleset.main_pool}|hp)"
    if re.search(rf"(?<!\w){pool}:? ?[0-9]|[0-9] ?{pool}\b", comparable(name)):
        raise Refused(f"Are commas missing? They go between the parts, as in: {ruleset.example}")


def split_name(text: str, ruleset: Ruleset) -> tuple[str, list[str]]:
    """The name, which is empty if the line starts with a stat, and the other parts."""
    text = without_bullet(tidy(narrow(text)))
    bold = _BOLD_NAME.match(text)
    if (
        bold
        and comparable(bold["name"]) not in stats.labels_of(ruleset)
        and not stats.find_stats(bold["name"], ruleset)
    ):
        first, *parts = parts_of(text[bold.end() :].lstrip(" -–—")) or [""]
        return bold["name"].strip(), [*(_unbracketed(first, ruleset)[1] or filter(None, [first])), *parts]
    first, *parts = parts_of(text) or [""]
    if (name := unquoted(first)) is not None:
        return name, parts
    name, inside = _unbracketed(first, ruleset)
    if inside:
        return name, [*inside, *parts]
    for gap in re.finditer(r"^|( ?[:–—] ?| - )| ", first[: limits.NAME * 2]):
        rest = first[gap.end() :]
        found = stats.leading_stats(rest, ruleset)[0]
        has_main_pool = any(stats.field_of(each, ruleset) is ruleset.main_field for each in found)
        if (gap[1] or has_main_pool or (found and not gap.end())) and is_known_part(rest, ruleset):
            return first[: gap.start()].rstrip(" :-–—"), [rest, *parts]
    return first, parts


def _unbracketed(text: str, ruleset: Ruleset) -> tuple[str, list[str]]:
    """Adventures often bracket the whole block: `Goblin (4 HP, dagger (d6))`. Otherwise, no parts."""
    for start, end in brackets(text):
        inside = parts_of(text[start + 1 : end - 1])
        fields = [stats.field_of(it, ruleset) for part in inside for it in stats.find_stats(part, ruleset)]
        if (
            len(fields) > 1
            or ruleset.main_field in fields
            or (fields and any(trait_field(it, ruleset) for it in inside))
        ):
            return text[:start].rstrip(" :-–—"), [*inside, *parts_of(text[end:].lstrip(" .:-–—"))]
    return text, []


def is_known_part(part: str, ruleset: Ruleset) -> bool:
    """Whether it is anything but a free trait. Stats count even if their numbers will be refused."""
    if stats.find_stats(part, ruleset):
        return True
    try:
        traits = read_parts([part], ruleset).traits
        return all(trait_field(trait, ruleset) or shared_trait(trait, ruleset) for trait in traits)
    except Refused:
        return False


def read_parts(parts: list[str], ruleset: Ruleset, name: str = "") -> Draft:
    limits.check(len(name), limits.NAME, "characters in a name")
    draft = Draft(name)
    for part in ruleset.read_own_parts(parts, draft):
        _read_part(part, draft, ruleset)
    alignment = next((part for part in parts if comparable(part) == NEUTRAL), None)
    if draft.pc and draft.side == NEUTRAL and alignment:  # of a PC, that word is never a side
        draft.side = ""
        draft.traits.append(alignment)
    return draft


def _read_part(part: str, draft: Draft, ruleset: Ruleset) -> None:
    text, (found, rest) = comparable(part), stats.leading_stats(part, ruleset)
    counter = re.fullmatch(
        r"([^\W\d][^0-9()]*?):? ?([0-9]+ ?/ ?[0-9]+)|([0-9]+ ?/ ?[0-9]+) ([^\W\d][^0-9()]*)", part
    )
    if (literal := unquoted(part)) is not None:
        draft.traits += [literal] if literal else []
    elif _read_side(part, draft):
        pass
    elif text == "hidden":
        draft.hidden = True
    elif arrives := re.fullmatch(IN_A_ROUND, text):
        draft.arrives = int(arrives[1])
    elif stays := re.fullmatch("for ([1-9][0-9]{0,5}) (?:round|turn)s?", text):
        draft.stays = int(stays[1])
    elif found and (not rest or read_weapons(rest, ruleset)[0]):
        for stat in found:
            stats.read_stat(stat, draft, ruleset)
        if rest:
            _read_weapons_or_trait(rest, draft, ruleset)
    elif field := trait_field(part, ruleset):
        draft.traits.append(field.label if field.kind == "flag" else part)
    elif shared_trait(part, ruleset):
        draft.traits.append(part)
    elif counter:
        label, amount = (counter[1] or counter[4]).strip(), counter[2] or counter[3]
        stats.refuse_slips(f"{label} {amount}", ruleset)
        stats.put_pool(draft, label, amount)
    elif not stats.read_choice(part, draft, ruleset):
        _read_weapons_or_trait(part, draft, ruleset)


def _read_side(part: str, draft: Draft) -> bool:
    text = comparable(part)
    if text in ("pc", "npc"):
        draft.pc = text == "pc"
    elif text == "foe":
        draft.pc, draft.side = False, FOES
    elif text in ("ally", "friendly"):
        draft.pc, draft.side = draft.pc or False, PARTY
    elif text == NEUTRAL:
        draft.side = NEUTRAL
    elif named := re.fullmatch(SIDE, part, re.IGNORECASE):
        draft.side = side_called(named["subject"][: limits.NAME])
    else:
        return False
    return True


def _read_weapons_or_trait(part: str, draft: Draft, ruleset: Ruleset) -> None:
    weapons, others = read_weapons(part, ruleset)
    for weapon in weapons:
        if re.search("[0-9]", weapon.name):  # a comma is missing, perhaps: `Defnse 3 bite (d8)`
            stats.refuse_slips(weapon.name, ruleset)
        name, copy = weapon.name, 1
        while any(as_one_word(each.name) == as_one_word(name) for each in draft.weapons + draft.items):
            copy += 1
            name = f"{weapon.name} {copy}"
        (draft.items if is_item(weapon, ruleset) else draft.weapons).append(replace(weapon, name=name))
    for other in others:
        stats.refuse_slips(other, ruleset)
        draft.traits.append(other)


def write_value(draft: Draft, field: Field) -> str:
    """What follows the field's label: `12 (+1)`, `9/14`, `heavy`."""
    if field.write:
        return field.write(draft)
    value = draft.pools.get(field.key) if field.kind == "pool" else draft.stats.get(field.key)
    modifier = draft.stats.get(field.modifier_key)
    if value is None:
        return "" if modifier is None else f"{modifier:+}"
    if field.kind == "modifier":
        return f"{value:+}"
    return str(value) if modifier is None else f"{value} ({modifier:+})"


def write_trait(trait: str, ruleset: Ruleset) -> str:
    """In quotes, if it would be read as anything else."""
    try:
        plain = read_parts(parts_of(trait), ruleset) == Draft(traits=[trait])
    except Refused:
        plain = False
    if plain and (shared_trait(trait, ruleset) or trait_field(trait, ruleset)) and _is_closed(trait):
        return trait
    return trait if plain and not re.search(r"[\"“”„()*_`]", plain_dashes(trait)) else quoted(trait)


def _is_closed(text: str) -> bool:
    """Whether it leaves no bracket, quote or emphasis open, to run on into the next part."""
    return parts_of(f"{text}, {text}") == [text, text]


def write_side(draft: Draft) -> str:
    """Nothing, if it goes without saying."""
    if draft.side in ("", PARTY if draft.pc else FOES):
        return ""
    short = {} if draft.pc else {PARTY: "ally", NEUTRAL: NEUTRAL}
    return short.get(draft.side, f"side {draft.side}")


def write_timing(draft: Draft) -> list[str]:
    parts = [f"in round {draft.arrives}"] if draft.arrives else []
    return [*parts, f"for {counted(draft.stays, 'round').replace(',', '')}"] if draft.stays else parts


def write_counters(draft: Draft, ruleset: Ruleset) -> list[str]:
    own = {field.key for field in ruleset.fields if field.kind == "pool"}
    return [
        f"{ruleset.label(name)} {amount.max if amount.current is None else amount.current}/{amount.max}"
        for name, amount in draft.pools.items()
        if name not in own
    ]


def write_initiative(result: int) -> str:
    """A bare minus would make it a bonus."""
    return f"={result}" if result < 0 else str(result)


def write_parts(draft: Draft, ruleset: Ruleset) -> str:
    """Everything but the name, in a form that `read_parts` reads back the same."""
    parts = []
    if draft.pc:
        parts.append("pc")
    if side := write_side(draft):
        parts.append(side)
    if draft.hidden:
        parts.append("hidden")
    parts += write_timing(draft)
    for field in ruleset.fields:
        if value := write_value(draft, field):
            parts.append(f"{value} {field.label}" if field.kind == "choice" else f"{field.label} {value}")
    if INIT_BONUS in draft.stats:
        parts.append(f"init {draft.stats[INIT_BONUS]:+}")
    if draft.initiative is not None:
        parts.append(f"init {write_initiative(draft.initiative)}")
    parts += [*write_counters(draft, ruleset), *map(str, draft.weapons + draft.items)]
    return ", ".join(parts + [write_trait(trait, ruleset) for trait in draft.traits])
