"""The morale check."""

from collections.abc import Sequence

from tracker.engine.combatant import NEUTRAL, PARTY, side_called
from tracker.engine.commands import CheckMorale, Command
from tracker.engine.errors import Refused
from tracker.engine.morale import side_in_a_check, waverers
from tracker.engine.questions import Roll, Rolled
from tracker.engine.scene import Scene
from tracker.engine.sheet_rules import MoraleRules
from tracker.engine.status import FLED
from tracker.engine.text import comparable, listed


def check(scene: Scene, command: CheckMorale) -> None:
    """Each side that is meant rolls once, for each kind of check that its members make."""
    kinds, chosen = scene.ruleset.morale, _chosen(scene, command)
    if not any(chosen.values()):
        raise Refused(
            f"None of them could flee: they are fearless or helpless, or nobody standing has "
            f"{kinds[0].label} to check. To give them some: foes set {kinds[0].label} 7"
        )
    for side, members in chosen.items():
        for rules in kinds:
            if nerves := {id: nerve for id, (its, nerve) in members.items() if its is rules}:
                _roll(scene, side, rules, nerves)


def _roll(scene: Scene, side: str, rules: MoraleRules, nerves: dict[str, int]) -> None:
    if scene.narrating:
        scene.title = f"Morale of {side_in_a_check(scene, side)}"

    def who_flees(rolled: Rolled) -> tuple[str, ...]:
        return tuple(id for id, nerve in nerves.items() if not rules.holds(rolled.total, nerve))

    rolled = scene.ask.roll(Roll(scene.unused_key(side), scene.title, rules.dice, gist=who_flees))
    fleeing = who_flees(rolled)
    if scene.narrating:
        against = listed(map(str, sorted(set(nerves.values()))))
        scene.say(f"{scene.title}: {rolled} against {rules.label} {against}.")
    for id in fleeing:
        scene.change(id, out=FLED)
    if scene.narrating:
        scene.say(_who_does(scene, fleeing, "FLEES", "FLEE"), "great")
        scene.say(_who_does(scene, [id for id in nerves if id not in fleeing], "stands firm", "stand firm"))


def _chosen(scene: Scene, command: Command) -> dict[str, dict[str, tuple[MoraleRules, int]]]:
    """For each side that the line means, those who must check, and against what."""
    every = dict.fromkeys(who.own_side for who in scene.state.combatants.values())
    enemies = [side for side in every if side not in (PARTY, NEUTRAL)]
    if command.text:
        sides = [side for side in every if comparable(side) == comparable(side_called(command.text))]
        if not sides or command.who:
            raise Refused(f"There is no side “{command.text}” to check. The sides are {listed(every)}.")
    elif not command.who or [group.kind for group in command.who_groups] == ["foes"]:
        sides = enemies
    elif [group.kind for group in command.who_groups] == ["side"]:
        sides = [command.who_groups[0].name]
    else:
        return {
            side: {
                id: nerve
                for id, nerve in waverers(scene, side, on_request=not command.offered).items()
                if id in command.who
            }
            for side in every
        }
    return {side: waverers(scene, side, on_request=not command.offered) for side in sides}


def _who_does(scene: Scene, ids: Sequence[str], one: str, many: str) -> str:
    return f"{listed(scene[id].name for id in ids)} {one if len(ids) == 1 else many}." if ids else ""
