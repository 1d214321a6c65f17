"""In a format 1 library, `Neutral` was only an alignment. It has since become the word for a side."""

from msgspec.structs import replace

from tracker.engine.combatant import NEUTRAL
from tracker.engine.creature import Creature
from tracker.engine.text import comparable, quoted
from tracker.language.prose import split_outside


def with_its_alignment_kept(creature: Creature) -> Creature:
    parts = split_outside(creature.stats, "[,;]")
    if NEUTRAL not in map(comparable, parts):
        return creature
    return replace(creature, stats=", ".join(quoted(it) if comparable(it) == NEUTRAL else it for it in parts))
