"""Changing a member of the party between fights, by the same actions as in one."""

from random import Random

from msgspec.structs import replace

from tracker.actions.running import perform
from tracker.actions.verbs import verbs_for
from tracker.engine.answers import Word
from tracker.engine.commands import DAMAGE_SIGN, HEALING_SIGN
from tracker.engine.creature import Creature
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.events import Joined, Noted
from tracker.engine.evolve import evolve
from tracker.engine.questions import Unanswered
from tracker.engine.ruleset import Ruleset
from tracker.engine.scene import Scene
from tracker.engine.script import Script
from tracker.engine.text import tidy
from tracker.language.creatures import as_it_joins, creature_of
from tracker.language.line import Reader

_ID = "x"
_ALLOWED = (DAMAGE_SIGN, HEALING_SIGN, "test", "is", "not", "set", "note", "use", "dies", "rest")


def between_fights(member: Creature, words: str, ruleset: Ruleset) -> tuple[Creature, list[Noted]]:
    """The entry after a line such as `rest` or `+5`, which needs no name before it, and what happened."""
    state, verbs = Encounter(), verbs_for(ruleset)
    evolve(state, Joined(replace(as_it_joins(member, ruleset), id=_ID)))
    reader = Reader(tidy(f"{_ID} {words}"), verbs, state)
    if reader.head()[0].word not in (*_ALLOWED, *(verb.word for verb in ruleset.verbs)):
        raise Refused("Between fights, a line can be like: -3, +2d6, is cursed, not dead, set Armor 1")
    line = Reader(tidy(f"{_ID} {words}"), verbs, state).line()
    script = Script(typed=[*line.answers, Word.ROLL], random=Random())
    scene = Scene(ruleset, state, script)
    try:
        perform(line.command, verbs, scene)
    except Unanswered as stop:
        raise Refused(stop.question.prompt) from None
    if script.spare:
        raise Refused(f"That is an answer too many: nothing asks for {' '.join(script.spare)}.")
    if not scene[_ID].is_of_the_party:
        raise Refused(f"That would take {member.name} out of the party. Retire them instead.")
    notes = [event for event in scene.events if isinstance(event, Noted)]
    return creature_of(scene[_ID], ruleset).known_as(member.identity), notes


def fully_healed(member: Creature, ruleset: Ruleset) -> Creature:
    """Every pool full, and standing unless it was killed."""
    who = as_it_joins(member, ruleset)
    pools = {name: pool.at(0 if name in ruleset.burdens else pool.max) for name, pool in who.pools.items()}
    return creature_of(replace(who, pools=pools).with_status(override=None), ruleset).known_as(
        member.identity
    )


def next_level(member: Creature, ruleset: Ruleset) -> str:
    """The parts that a new level is likely to change, for the GM to correct."""
    who, level = as_it_joins(member, ruleset), ruleset.level_field
    parts = [f"{level.label} {who.number(level.key, 1 if who.pc else 0) + 1}"] if level else []
    if pool := who.pools.get(ruleset.main_pool):
        parts.append(f"{ruleset.main_field.label} {pool.max}")
    return ", ".join(parts)
