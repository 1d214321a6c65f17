"""Morale: when a check is offered, and the check itself."""

from collections.abc import Callable, Mapping, Sequence

from tracker.engine.combatant import FLED, NEUTRAL, PARTY, Combatant, side_called, the_side
from tracker.engine.commands import Command
from tracker.engine.effects import MORALE
from tracker.engine.errors import Refused
from tracker.engine.events import Changed, MoraleShaken
from tracker.engine.questions import Offer, Roll
from tracker.engine.scene import Scene
from tracker.engine.sheets import MORALE_CHECKS, house_rule
from tracker.engine.text import comparable, listed

# The moments that call for a check, in the words of its offer.
_FIRST_LOSS, _HALF, _ALONE = "the first has fallen", "half are gone", "alone and badly hurt"


def watch(scene: Scene, before: Mapping[str, Combatant], *, offering: bool) -> None:
    """After any action, offer a check to each side that it has brought to a new moment."""
    state = scene.state
    changed = [who for id, who in state.combatants.items() if who is not before.get(id, who)]
    if not changed:
        return
    hit = dict.fromkeys(who.own_side for who in changed if _mark(scene, who) != _mark(scene, before[who.id]))
    for side in hit if house_rule(state, MORALE_CHECKS) == "on" else ():
        members = _members(scene, side)
        earlier = _moments(scene, [before.get(who.id, who) for who in members])
        new = [
            it
            for it in _moments(scene, members)
            if it not in earlier and (side, it) not in state.morale_checked
        ]
        if not new or (offering and not _waverers(scene, side)):
            continue
        scene.emit(MoraleShaken(side, tuple(new)))
        if offering:
            prompt = f"Morale check for {_called(scene, side)}: {new[-1]}."
            scene.offers.append(Offer("", "", prompt, True, MORALE, "Morale?", text=side, side=side))


def could_shake(scene: Scene) -> Callable[[Combatant, Combatant], bool]:
    """Tells whether a change to one combatant, from here on, could ever lead `watch` to offer a check."""
    sides = {who.own_side for who in scene.state.combatants.values()}
    sizes = {side: len(_members(scene, side)) for side in sides if _waverers(scene, side)}

    def matters(before: Combatant, after: Combatant) -> bool:
        if sizes.get(before.own_side) == 1:
            return _mark(scene, before) != _mark(scene, after)
        return before.own_side in sizes and before.is_fighting != after.is_fighting

    return matters


def check(scene: Scene, command: Command) -> None:
    """Each side that is meant rolls once."""
    rules, chosen = scene.ruleset.morale, _chosen(scene, command)
    if not any(chosen.values()):
        raise Refused(
            f"None of them could flee: nobody standing has {rules.label} to check. "
            f"To give them some: foes set {rules.label} 7"
        )
    for side, waverers in chosen.items():
        if not waverers:
            continue
        scene.title = f"Morale of {_called(scene, side)}"
        rolled = scene.ask.roll(Roll(side, scene.title, rules.dice))
        fleeing = [id for id, nerve in waverers.items() if not rules.holds(rolled.total, nerve)]
        nerves = listed(map(str, sorted(set(waverers.values()))))
        scene.say(f"{scene.title}: {rolled} against {rules.label} {nerves}.")
        for id in fleeing:
            scene.emit(Changed(id, out=FLED))
        staying = [id for id in waverers if id not in fleeing]
        scene.say(_who_does(scene, fleeing, "FLEES", "FLEE"), "great")
        scene.say(_who_does(scene, staying, "stands firm", "stand firm"))


def _chosen(scene: Scene, command: Command) -> dict[str, dict[str, int]]:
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
            side: {id: nerve for id, nerve in _waverers(scene, side).items() if id in command.who}
            for side in every
        }
    return {side: _waverers(scene, side) for side in sides}


def _members(scene: Scene, side: str) -> list[Combatant]:
    """All who ever joined it. The charmed count for their own."""
    everyone = (scene.state.combatants | scene.state.departed).values()
    return [who for who in everyone if who.own_side == side and not scene.ruleset.is_marker(who)]


def _waverers(scene: Scene, side: str) -> dict[str, int]:
    """Those of the side who could flee, with what each is checked against."""
    standing = [who for who in _members(scene, side) if who.is_fighting and who.id in scene.state.combatants]
    nerves = {who.id: scene.ruleset.morale.nerve(who, standing) for who in standing if not who.pc}
    return {id: nerve for id, nerve in nerves.items() if nerve is not None}


def _mark(scene: Scene, who: Combatant) -> tuple[bool, bool]:
    """All that the moments depend on in one member."""
    return who.is_fighting, _is_badly_hurt(scene, who)


def _is_badly_hurt(scene: Scene, who: Combatant) -> bool:
    pool = who.pools.get(scene.ruleset.main_pool)
    return pool is not None and pool.current <= pool.max * scene.ruleset.morale.alone_at


def _moments(scene: Scene, members: Sequence[Combatant]) -> list[str]:
    if len(members) == 1:
        return [_ALONE] if _is_badly_hurt(scene, members[0]) else []
    lost = sum(not who.is_fighting for who in members)
    if not lost:
        return []
    return [_FIRST_LOSS, _HALF] if lost * 2 >= len(members) else [_FIRST_LOSS]


def _called(scene: Scene, side: str) -> str:
    members = _members(scene, side)
    return members[0].name if len(members) == 1 else the_side(side)


def _who_does(scene: Scene, ids: list[str], one: str, many: str) -> str:
    return f"{listed(scene[id].name for id in ids)} {one if len(ids) == 1 else many}." if ids else ""
