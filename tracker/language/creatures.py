"""Between library entries and combatants."""

from contextlib import suppress

from msgspec.structs import replace

from tracker.engine.combatant import Combatant, split_copy_number
from tracker.engine.creature import Creature
from tracker.engine.draft import Amount, Draft
from tracker.engine.effects import MaximumChange, Modifier, as_written, of_kind
from tracker.engine.errors import Refused
from tracker.engine.maxima import with_its_maxima
from tracker.engine.ruleset import Ruleset
from tracker.engine.sheet import INIT_BONUS
from tracker.engine.status import DEAD, DOWN, Condition, downed_by
from tracker.engine.text import comparable
from tracker.language.abilities import read_note
from tracker.language.sheet_building import sketched
from tracker.language.statline import parts_of, read_parts, write_parts
from tracker.language.wording import read_condition


def draft_of(creature: Creature, ruleset: Ruleset) -> Draft:
    try:
        return read_parts(parts_of(creature.stats), ruleset, creature.name)
    except Refused as why:
        raise Refused(f"{creature.name}, in the library: {why}") from None


def with_state(who: Combatant, creature: Creature, ruleset: Ruleset) -> Combatant:
    """Add what the entry holds besides its stat line."""
    written, uses = [each for each in creature.conditions if each not in (DOWN, DEAD)], who.uses()
    from_notes = [effect for note in creature.notes for effect in read_note(note, ruleset)]
    who = replace(who, notes=creature.notes, effects=(*who.effects, *from_notes)).with_status(
        conditions=tuple(_condition(each, who, ruleset) for each in written),
        override=downed_by("an earlier fight") if DOWN in creature.conditions else None,
        killed=DEAD in creature.conditions,
        empty=tuple(weapon.name for weapon in who.weapons if weapon.name in creature.empty),
        spent={name: count for name, count in creature.spent.items() if count > 0 and name in uses},
    )
    changes = who.under(MaximumChange)  # which the entry's numbers already include
    pools = {
        name: replace(it, extra=sum(c.by for c in changes if c.pool == name))
        for name, it in who.pools.items()
    }
    return replace(who, pools=pools) if changes else who


def _condition(text: str, who: Combatant, ruleset: Ruleset) -> Condition:
    """Whatever cannot be read as a lasting condition is only a name."""
    with suppress(Refused):
        new = read_condition(text, ruleset, [effect.stat for effect in of_kind(Modifier, who.effects)])
        if new.effects and not new.is_timed:
            return Condition(new.name, effects=new.effects, usual_effects=ruleset.usual_effects(new.name))
    return Condition(text, usual_effects=ruleset.usual_effects(text))


def _in_writing(condition: Condition) -> str:
    effects = as_written(condition.effects)
    return f"{condition.name} ({effects})" if effects else condition.name


def sketch_of(creature: Creature, ruleset: Ruleset) -> Combatant:
    return with_state(sketched(draft_of(creature, ruleset), ruleset), creature, ruleset)


def as_it_joins(creature: Creature, ruleset: Ruleset) -> Combatant:
    return ruleset.recover(sketch_of(creature, ruleset))


def is_same_sheet(who: Combatant, creature: Creature, ruleset: Ruleset) -> bool:
    """Wounds, conditions, initiative, letter case and the order of the parts aside."""
    try:
        return _sheet_alone(who, ruleset) == _sheet_alone(sketch_of(creature, ruleset), ruleset)
    except Refused:
        return False


def _sheet_alone(who: Combatant, ruleset: Ruleset) -> set[str]:
    draft = unhurt_sheet(replace(who, rolled={}), ruleset)
    draft.stats.pop(INIT_BONUS, None)
    return {comparable(part) for part in parts_of(write_parts(draft, ruleset))}


def library_name(who: Combatant) -> str:
    return who.name if who.is_of_the_party else split_copy_number(who.name)[0]


def unhurt_sheet(who: Combatant, ruleset: Ruleset) -> Draft:
    """The sheet of another foe of this kind."""
    draft, burdens = Draft.of(ruleset.recover(who)), ruleset.burdens
    pools = {
        name: Amount(who.rolled.get(name, pool.max - pool.extra))
        for name, pool in who.pools.items()
        if name in draft.pools and name not in burdens
    }
    return replace(draft, name=library_name(who), pools=pools)


def creature_of(who: Combatant, ruleset: Ruleset) -> Creature:
    """A foe's sheet, or for one of the party, its sheet and the state that outlasts a fight."""
    if not who.is_of_the_party:
        return Creature(library_name(who), _written(unhurt_sheet(who, ruleset), ruleset), who.notes)
    who = with_its_maxima(
        who.with_status(conditions=tuple(it for it in who.conditions if not (it.anchor or it.upkeep))), who
    )
    draft, lasting = Draft.of(ruleset.recover(who)), list(map(_in_writing, who.conditions))
    uses = who.uses()
    spent = {
        name: count
        for name, count in who.status.spent.items()
        if name in uses and uses[name].limit.outlasts_the_fight
    }
    if who.status.override and who.status.override.down:
        lasting.append(DOWN)
    if who.status.killed:
        lasting.append(DEAD)
    empty = tuple(weapon.name for weapon in who.weapons if weapon.name in who.status.empty)
    return Creature(who.name, _written(draft, ruleset), who.notes, tuple(lasting), empty, spent)


def checked(draft: Draft, ruleset: Ruleset, notes: tuple[str, ...] = ()) -> Creature:
    """The library entry for a draft that the rules accept as a creature."""
    if not draft.name:
        raise Refused("It has no name.")
    if ruleset.is_marker(sketched(draft, ruleset)):
        raise Refused(f"{draft.name} has no {ruleset.main_field.label} that could be read.")
    return Creature(draft.name, _written(draft, ruleset), notes)


def _written(draft: Draft, ruleset: Ruleset) -> str:
    """Nothing goes into the library that could not be read out again."""
    stats = write_parts(draft, ruleset)
    read_parts(parts_of(stats), ruleset)
    return stats
