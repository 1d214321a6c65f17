"""Passing the turn."""

from collections.abc import Sequence
from itertools import takewhile

from tracker.engine import events
from tracker.engine.commands import Command
from tracker.engine.effects import SkipsTurn
from tracker.engine.encounter import BY_GROUPS, BY_INITIATIVE, BY_SIDES, Encounter
from tracker.engine.errors import Refused
from tracker.engine.happenings import TurnBegan, TurnEnding
from tracker.engine.reactions import react
from tracker.engine.scene import Scene
from tracker.engine.status import WAITING, Condition
from tracker.engine.text import listed


def next_turn(scene: Scene, command: Command | None = None) -> None:
    state = scene.state
    if not state.order:
        raise Refused(f"Nobody is in the fight yet. Try: add {scene.ruleset.example}")
    if _all_are_gone(state):
        gone = "down" if all(who.down for who in state.combatants.values()) else "down or out"
        raise Refused(f"Everyone is {gone}. Type end to finish the fight.")
    end_turns(scene)
    _give_turn(scene)


def pass_on(scene: Scene) -> None:
    """Once the last of those who were up has left, held or lost the turn."""
    end_turns(scene, scene.state.idle)
    if not _all_are_gone(scene.state):
        _give_turn(scene)


def hold(scene: Scene, command: Command) -> None:
    state = scene.state
    if not state.up:
        raise Refused("Nobody is up yet.")
    if not set(command.who) <= set(state.up):
        raise Refused(f"Only whoever is up can hold, and that is {_names(scene, state.up)}.")
    staying = [id for id in state.up if id not in command.who]
    if all(map(state.is_skipped, state.owed() + staying)):
        raise Refused("Nobody else is owed a turn this round, so there is no one to wait for.")
    for id in command.who:
        if state.order[-1] != id and state.turn_mode != BY_SIDES:
            scene.emit(events.Moved(id, "after", state.order[-1]))
        scene.say(f"{scene[id].name} holds. To step in: {id} act")
    first_owed = state.owed()[:1]
    if len(state.up) > 1 or state.turn_mode == BY_SIDES:
        for id in command.who:
            scene.emit(events.TurnHeld(id))
    if not staying:
        end_turns(scene, state.idle)
        _give_turn(scene, first_owed)


def act(scene: Scene, command: Command) -> None:
    state = scene.state
    if not state.up:
        raise Refused("Nobody is up yet.")
    if len(command.who) != 1 and state.turn_mode not in (BY_GROUPS, BY_SIDES):
        raise Refused("Only one can act at a time.")
    for who in map(scene.__getitem__, command.who):
        if who.id not in state.owed():
            why = "is already up" if who.id in state.up else "is owed no turn this round"
            raise Refused(f"{who.name} {why}.")
    last = state.up[-1]
    end_turns(scene)
    for id in reversed(command.who) if state.turn_mode != BY_SIDES else ():
        scene.emit(events.Moved(id, "after", last))
    acts = "acts" if len(command.who) == 1 else "act"
    scene.say(f"{_names(scene, command.who)} {acts} after {scene[last].name}.")
    start_turns(scene, command.who)
    _announce(scene)


def lose_turn(scene: Scene, id: str, name: str) -> None:
    """This round's, which may have begun, under a condition of that name. `pass_on` if nobody is left up."""
    no_turn = SkipsTurn(source="no turn", cause=name)
    scene.emit(
        events.ConditionSet(id, Condition(name, id, counting=id in scene.state.begun, effects=(no_turn,)))
    )
    if id in scene.state.up:
        scene.emit(events.TurnLost(id))


def mark_as_acted(scene: Scene, ids: Sequence[str]) -> None:
    """It is worth recording only where several may be up."""
    state = scene.state
    for id in ids if len(state.up) > 1 or state.turn_mode == BY_SIDES else ():
        if id in state.up and id not in state.acted:
            scene.emit(events.Acted(id))


def start_a_round(scene: Scene) -> None:
    scene.emit(events.RoundStarted(scene.state.round + 1))
    scene.announce(events.RoundAnnounced(f"Round {scene.state.round}"))
    react(scene)


def still_to_come(state: Encounter) -> list[tuple[str, ...]]:
    """This round's turns, each with those who take it together."""
    owed, turns = state.owed(), []
    if state.turn_mode == BY_INITIATIVE:
        return [(id,) for id in owed]
    while owed:
        together = _up_together(state, owed[0], owed)
        turns.append(tuple(together))
        owed = [id for id in owed if id not in together]
    return turns


def _all_are_gone(state: Encounter) -> bool:
    coming = any(who.status.out == WAITING for who in state.combatants.values())
    return not coming and all(
        not who.is_fighting and state.is_skipped(who.id) for who in state.combatants.values()
    )


def _give_turn(scene: Scene, first: Sequence[str] = ()) -> None:
    """To the first who is owed one. A skipped turn starts and ends at once, which runs its clocks."""
    state, is_new_round = scene.state, False
    while True:
        owed = state.owed()
        if owed and state.round:
            together = _up_together(state, first[0] if first else owed[0], owed)
            first = ()
            start_turns(scene, together)
            if _skip(scene, together) < len(together):
                _announce(scene)
                return
        elif is_new_round:
            scene.announce(events.Reminded(f"Nobody has a turn in round {state.round}."))
            return
        else:
            start_a_round(scene)
            is_new_round = True


def _up_together(state: Encounter, first: str, owed: list[str]) -> list[str]:
    who = state[first]
    if state.turn_mode == BY_SIDES:
        return [id for id in owed if state[id].side == who.side]
    if state.turn_mode != BY_GROUPS or not who.status.squad:
        return [first]
    following = state.order[state.order.index(first) :]
    return [
        id for id in takewhile(lambda id: state[id].status.squad == who.status.squad, following) if id in owed
    ]


def start_turns(scene: Scene, ids: Sequence[str]) -> None:
    fresh = [id for id in ids if id not in scene.state.begun]
    for place, id in enumerate(ids):
        scene.emit(events.TurnStarted(id, joins=place > 0))
    react(scene, *map(TurnBegan, fresh))


def _skip(scene: Scene, ids: list[str]) -> int:
    """Pass over those of them who have no turn, and say how many they are."""
    state = scene.state
    skipped = [id for id in ids if state.is_skipped(id)]
    for who in map(scene.__getitem__, skipped):
        if who.is_fighting:
            scene.announce(events.Reminded(f"{who.name} has no turn: {who.why_no_turn(state.round)}."))
    if len(skipped) == len(ids):
        end_turns(scene)
    else:
        for id in skipped:
            scene.emit(events.TurnLost(id))
    return len(skipped)


def end_turns(scene: Scene, ids: Sequence[str] | None = None) -> None:
    for id in scene.state.up + scene.state.idle if ids is None else ids:
        react(scene, TurnEnding(id))
        scene.emit(events.TurnEnded(id))


def _announce(scene: Scene) -> None:
    if scene.narrating:
        up = scene.state.up
        scene.announce(events.TurnAnnounced(f"{_names(scene, up)} {'is' if len(up) == 1 else 'are'} up."))


def _names(scene: Scene, ids: Sequence[str]) -> str:
    return listed(scene[id].name for id in ids)
