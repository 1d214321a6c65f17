"""The answer to `how is the ogre?` or `whose turn is it?`."""

from collections.abc import Sequence

from tracker.engine.combatant import Combatant
from tracker.engine.encounter import Encounter
from tracker.engine.events import Noted
from tracker.engine.ruleset import Ruleset
from tracker.reports.cards import badges
from tracker.reports.printed import headline


def answer_to_an_enquiry(ids: Sequence[str], ruleset: Ruleset, state: Encounter) -> list[Noted]:
    return [Noted(_in_a_line(state[id], ruleset, state)) for id in ids] or [Noted(headline(state))]


def _in_a_line(who: Combatant, ruleset: Ruleset, state: Encounter) -> str:
    pools = [f"{ruleset.label(name)} {pool.current}/{pool.max}" for name, pool in who.pools.items()]
    states = [it.text for it in badges(who, ruleset, state)]
    return f"{who.name}: {', '.join([*pools, *states, *who.notes])}"
