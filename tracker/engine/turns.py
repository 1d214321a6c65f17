"""Passing the turn."""

from tracker.engine import events
from tracker.engine.commands import Command
from tracker.engine.errors import Refused
from tracker.engine.scene import Scene


def next_turn(scene: Scene, command: Command | None = None) -> None:
    state = scene.state
    if not state.order:
        raise Refused(f"Nobody is in the fight yet. Try: add {scene.ruleset.example}")
    if all(map(state.is_skipped, state.order)):
        raise Refused("Everyone is down. Type end to finish the fight.")
    if state.turn:
        scene.emit(events.TurnEnded(state.turn))
    _give_turn(scene)


def pass_on(scene: Scene) -> None:
    if not all(map(scene.state.is_skipped, scene.state.order)):
        _give_turn(scene)


def _give_turn(scene: Scene) -> None:
    """To the first who is owed one. Downed foes pass theirs, which runs their clocks."""
    state = scene.state
    while True:
        owed = state.owed()
        if not owed or not state.round:
            scene.emit(events.RoundStarted(state.round + 1))
            scene.announce(events.RoundAnnounced(f"Round {state.round}"))
            owed = state.order
        for id in owed:
            if not state.is_skipped(id):
                _start(scene, id)
                return
            scene.emit(events.TurnStarted(id))
            scene.emit(events.TurnEnded(id))


def hold(scene: Scene, command: Command) -> None:
    state, holder = scene.state, scene.state.turn
    if not holder:
        raise Refused("Nobody is up yet.")
    if command.who != (holder,):
        raise Refused(f"Only whoever is up can hold, and that is {scene[holder].name}.")
    if all(map(state.is_skipped, state.owed())):
        raise Refused("Nobody else is owed a turn this round, so there is no one to wait for.")
    if state.order[-1] != holder:
        scene.emit(events.Moved(holder, "after", state.order[-1]))
    scene.say(f"{scene[holder].name} holds. To step in: {holder} act")
    pass_on(scene)


def act(scene: Scene, command: Command) -> None:
    state, up = scene.state, scene.state.turn
    if not up:
        raise Refused("Nobody is up yet.")
    if len(command.who) != 1:
        raise Refused("Only one can act at a time.")
    who = scene[command.who[0]]
    if who.id not in state.owed():
        raise Refused(
            f"{who.name} is already up." if who.id == up else f"{who.name} is owed no turn this round."
        )
    scene.emit(events.TurnEnded(up))
    scene.emit(events.Moved(who.id, "after", up))
    scene.say(f"{who.name} acts after {scene[up].name}.")
    _start(scene, who.id)


def _start(scene: Scene, id: str) -> None:
    scene.emit(events.TurnStarted(id))
    scene.announce(events.TurnAnnounced(f"{scene[id].name} is up."))
