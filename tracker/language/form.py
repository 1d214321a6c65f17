"""A sheet as labelled blanks, built from the ruleset's fields, and the stat-line parts that they make."""

from collections.abc import Iterator

from msgspec import Struct

from tracker.engine.errors import Refused
from tracker.engine.ruleset import Field, Ruleset
from tracker.engine.text import fold, listed, squash
from tracker.language.draft import INIT_BONUS, Draft
from tracker.language.prose import quoted
from tracker.language.statline import (
    parts_of,
    read_parts,
    write_counters,
    write_trait,
    write_value,
)
from tracker.language.stats import INIT, find_stats

YES = "yes"


class Blank(Struct):
    label: str
    value: str = ""
    example: str = ""
    field: Field | None = None
    is_switch: bool = False

    def parts(self, ruleset: Ruleset) -> list[str]:
        value, field = self.value.strip(), self.field
        if not value or self.is_switch:
            return [self.label] * bool(value)
        if not field:
            return parts_of(value)
        if field.kind == "phrase":
            parts = parts_of(value)
            readable = all(ruleset.trait_field(part) is field for part in parts)
        elif field.kind == "choice":
            parts = [
                f"{choice} {field.label}"
                for choice in field.choices
                if choice.startswith(fold(value).replace("none", "no"))
            ]
            readable = len(parts) == 1
        else:
            parts = [f"{field.label} {value}"]
            readable = len(find_stats(parts[0], ruleset)) == 1
        if not readable:
            raise Refused(f"{self.label} cannot be “{value}”. It should be like: {self.example}")
        return parts


def blanks_for(draft: Draft, ruleset: Ruleset) -> list[Blank]:
    """The main pool comes first, then what every fighter needs, then the rest."""
    bonus, result = draft.stats.get(INIT_BONUS), draft.initiative
    others = [write_trait(each, ruleset) for each in draft.traits if not ruleset.trait_field(each)]
    main, *rest = (_blank(field, draft, ruleset) for field in ruleset.fields)
    return [
        main,
        Blank(
            "Weapons",
            ", ".join(map(str, draft.weapons)),
            str(read_parts(parts_of(ruleset.example), ruleset).weapons[0]),
        ),
        Blank("PC", YES * bool(draft.pc), is_switch=True),
        *rest,
        Blank("Initiative", "" if result is None else f"{'=' * (result < 0)}{result}", "18", INIT),
        Blank("Init bonus", "" if bonus is None else f"{bonus:+}", "+2", INIT),
        Blank("Other", ", ".join([*write_counters(draft, ruleset), *others]), "traits, or Grenades 3/3"),
    ]


def _blank(field: Field, draft: Draft, ruleset: Ruleset) -> Blank:
    label = field.label[0].upper() + field.label[1:]
    traits = [each for each in draft.traits if ruleset.trait_field(each) is field]
    if field.kind == "flag":
        return Blank(label, YES * bool(traits), is_switch=True)
    value = ", ".join(traits) if field.kind == "phrase" else write_value(draft, field)
    return Blank(label, value, listed(field.choices, "or") or field.example, field)


def all_parts(blanks: list[Blank], ruleset: Ruleset) -> list[str]:
    return [part for blank in blanks for part in _signed(blank).parts(ruleset)]


def _signed(blank: Blank) -> Blank:
    """In a blank of its own, a bonus needs no plus and a result may have a minus."""
    value = blank.value.strip()
    if blank.label == "Init bonus" and value.isdigit():
        value = f"+{value}"
    elif blank.label == "Initiative" and value.startswith("-"):
        value = f"={value}"
    return Blank(blank.label, value, blank.example, blank.field, blank.is_switch)


def changed_parts(before: Draft, blanks: list[Blank], ruleset: Ruleset) -> Iterator[str]:
    """What `set` must be told, to make the sheet say what the blanks do."""
    after = read_parts(all_parts(blanks, ruleset), ruleset)
    gone = [key for key in before.pools if key not in after.pools]
    gone += [
        key for key in before.stats if key not in after.stats and key.removesuffix(" modifier") not in gone
    ]
    gone += [
        it.name
        for it in before.weapons
        if squash(it.name) not in (squash(each.name) for each in after.weapons)
    ]
    gone += [trait for trait in before.traits if trait not in after.traits]
    yield from (f"without {name if name.replace(' ', '').isalnum() else quoted(name)}" for name in gone)
    yield from ["foe"] * bool(before.pc and not after.pc)
    for old, new in zip(blanks_for(before, ruleset), blanks, strict=True):
        if new.value.strip() != old.value:
            # The blank showed the wound, so writing over it heals.
            if new.field and "/" in old.value and new.value.strip().isdigit():
                new = Blank(new.label, f"{new.value}/{new.value}", new.example, new.field)
            yield from all_parts([new], ruleset)
