"""From the words after `forecast` to what is to be forecast."""

import re
from collections.abc import Callable
from random import Random

from tracker.engine import limits
from tracker.engine.combatant import split_copy_number
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.ruleset import Ruleset
from tracker.engine.text import narrow, plain_dashes
from tracker.forecast.sweep import Sweep

_MOST_POINTS = 20
_USUAL_COUNTS = range(1, 9)


def sweep_for(
    text: str, ruleset: Ruleset, state: Encounter, after: Callable[[str], Encounter], random: Random
) -> Sweep:
    """`1-8 goblin`, `3 goblin` or `goblin`. `after` gives the state that a line would lead to."""
    found = re.fullmatch(
        r"(?:([0-9]+)(?: ?(?:-|to|\.\.) ?([0-9]+))?(?: |$))?(.*)", plain_dashes(narrow(text))
    )
    if not found or not found[3]:
        raise Refused("Name the creature too, such as: forecast 1-8 goblin")
    counts, creature = _USUAL_COUNTS, text[found.start(3) :]
    if found[1]:
        fewest, most = sorted(map(limits.number, (found[1], found[2] or found[1])))
        counts = range(fewest, most + 1)
    limits.check(len(counts), _MOST_POINTS, "counts in one forecast")
    with_some = after(f"add {max(2, counts[-1])} {creature}")
    joined = next(who for id, who in with_some.combatants.items() if id not in state.combatants)
    if ruleset.is_marker(joined):
        raise Refused(
            f"Nobody in the library or among the foes is called “{creature}”. "
            f"A stat line works too: forecast 1-8 {ruleset.example}"
        )
    states = {count: after(f"add {count} {creature}") if count else state for count in counts}
    return Sweep(ruleset, split_copy_number(joined.name)[0], states, random)
