"""Letting the rules react to what has happened: first the ruleset, and then those that all rulesets share."""

from collections.abc import Callable
from typing import Any

from tracker.engine import arrivals, initiative, morale, saving_throws, ticks, triggers, uses
from tracker.engine.conditions import end_what_is_not_kept_up
from tracker.engine.damage import Wounded
from tracker.engine.events import Resolved, RoundStarted
from tracker.engine.happenings import ActionDone, Happening, TurnBegan, TurnEnding
from tracker.engine.scene import Scene

_SHARED: dict[type, tuple[Callable[[Scene, Any], None], ...]] = {
    RoundStarted: (arrivals.bring_in, initiative.roll_as_a_round_starts),
    TurnBegan: (uses.refill_as_a_turn_begins, ticks.line_up),
    TurnEnding: (saving_throws.offer_to_end_conditions, ticks.line_up, arrivals.count_down),
    Wounded: (ticks.stop_regeneration,),
    Resolved: (triggers.on_an_outcome,),
    ActionDone: (end_what_is_not_kept_up, triggers.at_half_and_on_death, morale.offer_checks),
}


def react(scene: Scene, *happenings: Happening) -> None:
    """To all that is new, then to those, and then to whatever that leads to."""
    scene.unseen += happenings
    while scene.unseen:
        happening = scene.unseen.pop(0)
        scene.ruleset.react(scene, happening)
        for reaction in _SHARED.get(type(happening), ()):
            reaction(scene, happening)
