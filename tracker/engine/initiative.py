"""Rolling initiative: when the GM asks for it, and under the house rule, as each round starts."""

from collections.abc import Iterable
from itertools import pairwise

from tracker.engine.combatant import PARTY, Combatant, the_side
from tracker.engine.dice import Die, spell
from tracker.engine.encounter import BY_SIDES, Encounter
from tracker.engine.events import Reminded, RoundStarted, SideMoved
from tracker.engine.questions import Number, Roll
from tracker.engine.scene import Scene
from tracker.engine.sheet_rules import EACH_ROUND, INITIATIVE, InitiativeRules, SheetRules
from tracker.engine.text import listed

_SIDE_DIE = Die(6)


def ask_for(scene: Scene, squad: list[Combatant], given: int | None = None) -> None:
    """They share one number."""
    rules, first, names = scene.ruleset.initiative, squad[0], listed(who.name for who in squad)
    if given is None:
        bonus = rules.bonus(first)
        prompt = f"Initiative for {names}: type the result, or Enter rolls {spell((rules.die,), bonus)}."
        key = scene.unused_key(first.id)
        roll = Roll(key, f"Initiative for {names}", (rules.die,), bonus, by=first.id)
        given = scene.ask.number(Number(key, prompt, roll))
    for who in squad:
        scene.change(who.id, initiative=given)
    scene.say(f"Initiative {given}: {names}.")


def squads_of(everyone: Iterable[Combatant], rules: InitiativeRules) -> list[list[Combatant]]:
    """Those who share each roll."""
    squads: dict[str, list[Combatant]] = {}
    for who in everyone:
        squads.setdefault((rules.is_shared_by_copies and who.status.squad) or who.id, []).append(who)
    return list(squads.values())


def roll_as_a_round_starts(scene: Scene, round: RoundStarted) -> None:
    state, ruleset = scene.state, scene.ruleset
    if not is_rolled_each_round(ruleset, state):
        return
    present = [who for who in state.combatants.values() if not who.dead and not who.status.out]
    if state.turn_mode == BY_SIDES:
        sides = dict.fromkeys(who.side for who in present if not ruleset.is_marker(who))
        _roll_for_sides(scene, sorted(sides, key=lambda side: side != PARTY))
        return
    due = [who for who in present if round.number > 1 or who.status.initiative is None]
    for squad in squads_of([who for who in due if not ruleset.is_marker(who)], ruleset.initiative):
        ask_for(scene, squad)


def is_rolled_each_round(ruleset: SheetRules, state: Encounter) -> bool:
    return state.house.get(INITIATIVE, ruleset.initiative.when) == EACH_ROUND


def _roll_for_sides(scene: Scene, sides: list[str]) -> None:
    """The highest goes first. Those who tie roll again."""
    ranks: dict[str, tuple[int, ...]] = dict.fromkeys(sides, ())
    by_app = False
    while tied := [side for side in sides if [*ranks.values()].count(ranks[side]) > 1]:
        purpose = (
            f"{'Tied, so again' if any(ranks.values()) else 'Initiative'} for {listed(map(the_side, tied))}"
        )
        scene.title = f"Round {scene.state.round}"
        key, dice = scene.unused_key("sides"), (_SIDE_DIE,) * len(tied)
        roll = Roll(key, purpose, dice, notice=lambda die, face: 1 << face, gist=lambda it: tuple(it.faces))
        rolled = scene.ask.roll(roll, unasked=by_app)
        by_app = rolled.by_app
        for side, face in zip(tied, rolled.faces, strict=True):
            ranks[side] += (face,)
        faces = (
            f"{side} {f'{{{face}}}' if by_app else face}"
            for side, face in zip(tied, rolled.faces, strict=True)
        )
        scene.announce(Reminded(f"Initiative: {', '.join(faces)}."))
    for earlier, later in pairwise(sorted(sides, key=ranks.__getitem__, reverse=True)):
        scene.emit(SideMoved(later, "after", earlier))
