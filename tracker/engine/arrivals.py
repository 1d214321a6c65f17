"""Those who come in a later round, and those who stay only for a while."""

from tracker.engine.draft import Draft
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.events import Reminded, RoundStarted
from tracker.engine.happenings import TurnEnding
from tracker.engine.scene import Scene
from tracker.engine.status import GONE, WAITING
from tracker.engine.text import listed


def bring_in(scene: Scene, round: RoundStarted) -> None:
    waiting = [who for who in scene.state.in_order() if who.status.out == WAITING]
    due = [who for who in waiting if who.status.arrives <= round.number]
    for who in due:
        scene.change(who.id, out="", arrives=0)
    if due:
        arrive = "ARRIVES" if len(due) == 1 else "ARRIVE"
        scene.announce(Reminded(f"{listed(who.name for who in due)} {arrive}.", "great"))


def count_down(scene: Scene, turn: TurnEnding) -> None:
    who = scene[turn.who]
    if who.status.turns_left > 1:
        scene.change(who.id, turns_left=who.status.turns_left - 1)
    elif who.status.turns_left:
        scene.change(who.id, turns_left=0, out=who.status.out or GONE)
        if who.is_fighting:
            scene.announce(Reminded(f"{who.name}'s time is up, and it is gone."))


def require_a_later_round(draft: Draft, state: Encounter) -> None:
    if 0 < draft.arrives <= state.round:
        raise Refused(f"Round {draft.arrives} has already begun. Name a later round, or leave that out.")
