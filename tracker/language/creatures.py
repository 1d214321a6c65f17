"""Between library entries and combatants."""

from contextlib import suppress

from msgspec.structs import replace

from tracker.engine.combatant import (
    DEAD,
    DOWN,
    INIT_BONUS,
    Combatant,
    Condition,
    downed_by,
    split_copy_number,
)
from tracker.engine.creature import Creature
from tracker.engine.draft import Amount, Draft
from tracker.engine.effects import MODIFIER, as_written, of_kind
from tracker.engine.errors import Refused
from tracker.engine.sheets import SheetRules
from tracker.engine.text import comparable
from tracker.engine.wording import read_condition
from tracker.language.statline import parts_of, read_parts, write_parts


def draft_of(creature: Creature, ruleset: SheetRules) -> Draft:
    try:
        return read_parts(parts_of(creature.stats), ruleset, creature.name)
    except Refused as why:
        raise Refused(f"{creature.name}, in the library: {why}") from None


def with_state(who: Combatant, creature: Creature, ruleset: SheetRules | None = None) -> Combatant:
    """Add what the entry holds besides its stat line. With the rules, its conditions and notes act."""
    written = [each for each in creature.conditions if each not in (DOWN, DEAD)]
    from_notes = [effect for note in creature.notes for effect in ruleset.read_note(note)] if ruleset else []
    return replace(
        who,
        notes=creature.notes,
        effects=(*who.effects, *from_notes),
        conditions=tuple(_condition(each, who, ruleset) for each in written),
        override=downed_by("an earlier fight") if DOWN in creature.conditions else None,
        killed=DEAD in creature.conditions,
        empty=tuple(weapon.name for weapon in who.weapons if weapon.name in creature.empty),
        spent={name: count for name, count in creature.spent.items() if count > 0 and name in who.uses()},
    )


def _condition(text: str, who: Combatant, ruleset: SheetRules | None) -> Condition:
    """Whatever cannot be read as a lasting condition is only a name."""
    with suppress(Refused):
        modifiers = [effect.subject for effect in of_kind(MODIFIER, who.effects)]
        new = read_condition(text, ruleset, modifiers) if ruleset else None
        if new and new.effects and not new.is_timed:
            return Condition(new.name, effects=new.effects)
    return Condition(text)


def _in_writing(condition: Condition) -> str:
    effects = as_written(condition.effects)
    return f"{condition.name} ({effects})" if effects else condition.name


def sketch_of(creature: Creature, ruleset: SheetRules) -> Combatant:
    return with_state(draft_of(creature, ruleset).sketch(ruleset), creature, ruleset)


def as_it_joins(creature: Creature, ruleset: SheetRules) -> Combatant:
    return ruleset.recover(sketch_of(creature, ruleset))


def is_same_sheet(who: Combatant, creature: Creature, ruleset: SheetRules) -> bool:
    """Wounds, conditions, initiative, letter case and the order of the parts aside."""
    try:
        return _sheet_alone(who, ruleset) == _sheet_alone(sketch_of(creature, ruleset), ruleset)
    except Refused:
        return False


def _sheet_alone(who: Combatant, ruleset: SheetRules) -> set[str]:
    draft = unhurt_sheet(replace(who, rolled={}), ruleset)
    draft.stats.pop(INIT_BONUS, None)
    return {comparable(part) for part in parts_of(write_parts(draft, ruleset))}


def library_name(who: Combatant) -> str:
    return who.name if who.is_of_the_party else split_copy_number(who.name)[0]


def unhurt_sheet(who: Combatant, ruleset: SheetRules) -> Draft:
    """The sheet of another foe of this kind."""
    draft = Draft.of(ruleset.recover(who))
    pools = {name: Amount(who.rolled.get(name, amount.max)) for name, amount in draft.pools.items()}
    return replace(draft, name=library_name(who), pools=pools)


def creature_of(who: Combatant, ruleset: SheetRules) -> Creature:
    """A foe's sheet, or for one of the party, its sheet and the state that outlasts a fight."""
    if not who.is_of_the_party:
        return Creature(library_name(who), _written(unhurt_sheet(who, ruleset), ruleset), who.notes)
    draft = Draft.of(ruleset.recover(who))
    lasting = [_in_writing(each) for each in who.conditions if not each.anchor]
    if who.override and who.override.down:
        lasting.append(DOWN)
    if who.killed:
        lasting.append(DEAD)
    empty = tuple(weapon.name for weapon in who.weapons if weapon.name in who.empty)
    return Creature(who.name, _written(draft, ruleset), who.notes, tuple(lasting), empty, who.spent)


def checked(draft: Draft, ruleset: SheetRules, notes: tuple[str, ...] = ()) -> Creature:
    """The library entry for a draft that the rules accept as a creature."""
    if not draft.name:
        raise Refused("It has no name.")
    if ruleset.is_marker(draft.sketch(ruleset)):
        raise Refused(f"{draft.name} has no {ruleset.main_field.label} that could be read.")
    return Creature(draft.name, _written(draft, ruleset), notes)


def _written(draft: Draft, ruleset: SheetRules) -> str:
    """Nothing goes into the library that could not be read out again."""
    stats = write_parts(draft, ruleset)
    read_parts(parts_of(stats), ruleset)
    return stats
