"""Weighing focus before an attack, for the preview and for the forecast."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.combatant import PARTY, Combatant
from tracker.engine.commands import Attack, Command
from tracker.engine.encounter import Encounter
from tracker.engine.outcomes import percent
from tracker.engine.ruleset import HarmOf, OddsOf
from tracker.engine.scene import Scene
from tracker.engine.status import Condition
from tracker.rulesets.rethought import sheet

_MOST_WEIGHED = 3


def focus_gamble(state: Encounter, command: Attack, odds_of: OddsOf) -> str:
    """What each further point of focus would add to the mean damage, or to the chance of felling a mook."""
    mook, gains = sheet.is_mook(state[command.targets[0]]), []
    for points, imagined in _with_more_focus(state, state[command.who[0]]):
        odds = odds_of(imagined)
        gains.append(f"{points} → {percent(odds.drop) if mook else format(float(odds.mean), '.1f')}")
    return f"{'Drop' if mook else 'Mean damage'} with focus {' · '.join(gains)}" if gains else ""


def focus_if_it_pays(scene: Scene, attack: Attack, harm_of: HarmOf) -> list[Command]:
    """It pays when it takes a larger share of what the target has left than of its user's Vitality."""
    who, first = scene[attack.who[0]], replace(attack, targets=attack.targets[:1])
    if who.side != PARTY or not who.left("resolve"):
        return [attack]
    worth = {0: harm_of(scene.state, first)}
    for points, imagined in _with_more_focus(scene.state, who):
        worth[points] = harm_of(imagined, first) - points / who.left("vitality")
    best = max(worth, key=worth.__getitem__)
    return [Command(word="focus", who=attack.who, number=best), attack] if best else [attack]


def _with_more_focus(state: Encounter, who: Combatant) -> Iterator[tuple[int, Encounter]]:
    """Each number of points that it can afford, and the fight as it would then be."""
    # With no Wounds to fall back on, spending the last Vitality would down its user.
    vitality = who.left("vitality") if "wounds" in who.pools else who.left("vitality") - 1
    for points in range(1, min(who.left("resolve"), vitality, _MOST_WEIGHED) + 1):
        imagined = state.copy()
        focused = Condition(sheet.FOCUSED, value=sheet.pending(who, sheet.FOCUSED) + points)
        imagined.combatants[who.id] = who.with_status(rule_states=(focused,))
        yield points, imagined
