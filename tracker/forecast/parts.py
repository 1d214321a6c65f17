"""All that the order of turns and the choice of enemies go by, in one combatant."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine import turns
from tracker.engine.combatant import Combatant
from tracker.engine.commands import Command
from tracker.engine.effects import SkipsTurn
from tracker.engine.encounter import Encounter
from tracker.engine.questions import Unanswered
from tracker.engine.ruleset import Ruleset
from tracker.engine.scene import Scene
from tracker.engine.script import Script

_ANYONE = "anyone"


class Part(Struct, frozen=True, cache_hash=True):
    """The part that one combatant plays. Most wounds leave it as it was."""

    side: str
    is_fighting: bool
    is_still_to_beat: bool
    is_skipped: bool
    starts_with: tuple[Command, ...] | None  # what its turn's start leads to. None if there is more to that
    ends_quietly: bool
    anchors: frozenset[str]  # those whose turns count down its conditions


def part_of(who: Combatant, ruleset: Ruleset, house: dict[str, str]) -> Part:
    """Its turn is tried, with nobody else there."""
    alone = Encounter(house, {_ANYONE: replace(who, id=_ANYONE)}, round=1)
    starts_with = _all_that_comes_of(turns.start_turns, ruleset, alone)
    ends_quietly = _all_that_comes_of(turns.end_turns, ruleset, alone) == ()
    if any(it.only_in_round for it in who.under(SkipsTurn)):
        starts_with = None
    anchors = frozenset(it.anchor for it in who.conditions + who.rule_states if it.anchor)
    is_skipped = alone.is_skipped(_ANYONE)
    return Part(
        who.side, who.is_fighting, who.is_still_to_beat, is_skipped, starts_with, ends_quietly, anchors
    )


def due_after(scene: Scene) -> list[Command]:
    """Its follow-ups, and the offers that Enter would take."""
    return scene.follow_ups + [offer.accepted for offer in scene.offers if offer.default]


def _all_that_comes_of(
    step: Callable[[Scene, Sequence[str]], None], ruleset: Ruleset, alone: Encounter
) -> tuple[Command, ...] | None:
    """None if the step itself rolls dice or changes the sheet."""
    scene = Scene(ruleset, alone, Script(), narrating=False)
    try:
        step(scene, [_ANYONE])
    except Unanswered:
        return None
    return tuple(due_after(scene)) if scene.state.combatants == alone.combatants else None
