"""Which of a sheet's tags and traits act, and which are only labels."""

from msgspec import Struct

from tracker.engine.combatant import Combatant
from tracker.engine.effects import MULTIATTACK, of_kind
from tracker.engine.swings import weapon_called


class SortedOut(Struct, frozen=True):
    """Tags and traits, as they were written."""

    acting: list[str]
    labels: list[str]


def sort_out(who: Combatant) -> SortedOut:
    acts = {trait: trait_acts(trait, who) for trait in who.traits}
    for each in who.weapons + who.items:
        read = {effect.source for effect in each.effects}
        acts |= {tag: tag in read or bool(who.defined(tag)) for tag in each.tags}
    return SortedOut([it for it in acts if acts[it]], [it for it in acts if not acts[it]])


def trait_acts(trait: str, who: Combatant) -> bool:
    return any(effect.source == trait for effect in who.effects) or bool(who.defined(trait))


def missing_from_multiattack(who: Combatant) -> list[str]:
    return [it.subject for it in of_kind(MULTIATTACK, who.effects) if not weapon_called(it.subject, who)]
