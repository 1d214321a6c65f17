"""The same fight with one assumption changed, to show what its figure hangs on."""

from collections.abc import Iterator

from tracker.engine import initiative, morale
from tracker.engine.combatant import NEUTRAL, PARTY
from tracker.engine.effects import MORALE
from tracker.engine.encounter import BY_SIDES, Encounter
from tracker.engine.events import SideMoved
from tracker.engine.ruleset import Ruleset
from tracker.engine.scene import Scene
from tracker.engine.script import Script
from tracker.engine.sheet_rules import INITIATIVE, ONCE
from tracker.forecast.table import rolls_initiative


def other_fights(ruleset: Ruleset, state: Encounter) -> Iterator[tuple[str, Encounter]]:
    """Each after the words for it."""
    if not state.round:
        yield _other_side_first(ruleset, state)
    scene = Scene(ruleset, state, Script(), narrating=False)
    if any(morale.waverers(scene, side) for side in state.sides):
        scene.state.house[MORALE] = "off"
        yield "With no morale", scene.state


def _other_side_first(ruleset: Ruleset, state: Encounter) -> tuple[str, Encounter]:
    """Where dice decide it, that is the foes."""
    scene = Scene(ruleset, state, Script(), narrating=False)
    fighters = [who for who in state.in_order() if not ruleset.is_marker(who) and who.side != NEUTRAL]
    is_rolled = rolls_initiative(ruleset, state) or initiative.is_rolled_each_round(ruleset, state)
    party_leads = not is_rolled and fighters[0].side != PARTY
    scene.state.house[INITIATIVE] = ONCE
    if state.turn_mode == BY_SIDES:
        others = [side for side in state.sides if side not in (PARTY, NEUTRAL)]
        scene.emit(
            SideMoved(PARTY, "before", others[0]) if party_leads else SideMoved(PARTY, "after", others[-1])
        )
    else:
        fighters.sort(key=lambda who: (who.side == PARTY) == party_leads, reverse=True)
        for place, who in enumerate(fighters):
            scene.change(who.id, initiative=len(fighters) - place)
    return "If the party goes first" if party_leads else "If the foes go first", scene.state
