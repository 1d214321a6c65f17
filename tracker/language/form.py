"""A sheet as labelled fields, built from the ruleset's fields, and the stat-line parts that they make."""

from collections.abc import Iterator

from msgspec import Struct

from tracker.engine.combatant import FOES, PARTY
from tracker.engine.draft import Draft
from tracker.engine.errors import Refused
from tracker.engine.ruleset import Ruleset
from tracker.engine.sheet import INIT_BONUS
from tracker.engine.terms import Field
from tracker.engine.text import as_one_word, comparable, listed, quoted
from tracker.language.abilities import trait_field
from tracker.language.statline import (
    parts_of,
    read_parts,
    write_counters,
    write_initiative,
    write_side,
    write_timing,
    write_trait,
    write_value,
)
from tracker.language.stats import INIT, find_stats
from tracker.language.unread_rules import as_it_is_typed

YES = "yes"
_WEAPONS, _SIDE = "Weapons", "Side"


class FormField(Struct):
    """One labelled field of a form, with what has been typed into it."""

    label: str
    value: str = ""
    example: str = ""
    field: Field | None = None
    is_switch: bool = False

    def parts(self, ruleset: Ruleset) -> list[str]:
        value, field = self.value.strip(), self.field
        if not value or self.is_switch:
            return [self.label] if value else []
        if self.label == _SIDE and not field:
            if not read_parts([f"side {value}"], ruleset).side:
                raise Refused(f"Side cannot be “{value}”. It should be like: {self.example}")
            return [f"side {value}"]
        if self.label == _WEAPONS and not field and (unread := read_parts(parts_of(value), ruleset).traits):
            raise Refused(f"Cannot read “{unread[0]}” as a weapon. It should be like: {self.example}")
        if not field:
            return parts_of(value)
        if field.kind == "phrase":
            parts = parts_of(value)
            readable = all(trait_field(part, ruleset) is field for part in parts)
        elif field.kind == "choice":
            parts = [
                f"{choice} {field.label}"
                for choice in field.choices
                if choice.startswith(comparable(value).replace("none", "no"))
            ]
            readable = len(parts) == 1
        else:
            parts = [f"{field.label} {value}"]
            readable = len(find_stats(parts[0], ruleset)) == 1
        if not readable:
            raise Refused(f"{self.label} cannot be “{value}”. It should be like: {self.example}")
        return parts


def form_fields_for(draft: Draft, ruleset: Ruleset) -> list[FormField]:
    """The main pool comes first, then what every fighter needs, then the rest."""
    bonus, result = draft.stats.get(INIT_BONUS), draft.initiative
    others = [write_trait(each, ruleset) for each in draft.traits if not trait_field(each, ruleset)]
    main, *rest = (_form_field(field, draft, ruleset) for field in ruleset.fields)
    return [
        main,
        FormField(
            _WEAPONS,
            ", ".join(str(as_it_is_typed(it, ruleset)) for it in draft.weapons + draft.items),
            str(read_parts(parts_of(ruleset.example), ruleset).weapons[0]),
        ),
        FormField("PC", YES if draft.pc else "", is_switch=True),
        *rest,
        FormField("Initiative", "" if result is None else write_initiative(result), "18", INIT),
        FormField("Init bonus", "" if bonus is None else f"{bonus:+}", "+2", INIT),
        FormField(_SIDE, draft.side if write_side(draft) else "", "party, neutral or a name"),
        FormField(
            "Other",
            ", ".join([*write_counters(draft, ruleset), *others, *write_timing(draft)]),
            "Morale 7, resists fire, any trait",
        ),
    ]


def _form_field(field: Field, draft: Draft, ruleset: Ruleset) -> FormField:
    label = field.label[0].upper() + field.label[1:]
    traits = [each for each in draft.traits if trait_field(each, ruleset) is field]
    if field.kind == "flag":
        return FormField(label, YES if traits else "", is_switch=True)
    value = ", ".join(traits) if field.kind == "phrase" else write_value(draft, field)
    return FormField(label, value, listed(field.choices, "or") or field.example, field)


def all_parts(form: list[FormField], ruleset: Ruleset) -> list[str]:
    return [part for filled in form for part in _signed(filled).parts(ruleset)]


def _signed(filled: FormField) -> FormField:
    """In a field of its own, a bonus needs no plus and a result may have a minus."""
    value = filled.value.strip()
    if filled.label == "Init bonus" and value.isdigit():
        value = f"+{value}"
    elif filled.label == "Initiative" and value.startswith("-"):
        value = f"={value}"
    return FormField(filled.label, value, filled.example, filled.field, filled.is_switch)


def changed_parts(before: Draft, form: list[FormField], ruleset: Ruleset) -> Iterator[str]:
    """What `set` must be told, to make the sheet say what the form does."""
    after = read_parts(all_parts(form, ruleset), ruleset)
    gone = [key for key in before.pools if key not in after.pools]
    gone += [
        key for key in before.stats if key not in after.stats and key.removesuffix(" modifier") not in gone
    ]
    gone += [
        it.name
        for it in before.weapons + before.items
        if as_one_word(it.name) not in (as_one_word(each.name) for each in after.weapons + after.items)
    ]
    gone += [trait for trait in before.traits if trait not in after.traits]
    yield from (f"without {name if name.replace(' ', '').isalnum() else quoted(name)}" for name in gone)
    if before.pc and not after.pc:
        yield "foe"
    for old, new in zip(form_fields_for(before, ruleset), form, strict=True):
        if new.label == _WEAPONS:  # only those that changed, since typing one again refills its uses
            were = [str(as_it_is_typed(each, ruleset)) for each in before.weapons + before.items]
            yield from (str(each) for each in after.weapons + after.items if str(each) not in were)
        elif new.label == _SIDE:
            if after.side != old.value or (after.side and bool(after.pc) != bool(before.pc)):
                yield f"side {after.side or (PARTY if after.pc else FOES)}"
        elif new.value.strip() != old.value:
            # The field showed the wound, so writing over it heals.
            if new.field and "/" in old.value and new.value.strip().isdigit():
                new = FormField(new.label, f"{new.value}/{new.value}", new.example, new.field)
            yield from all_parts([new], ruleset)
