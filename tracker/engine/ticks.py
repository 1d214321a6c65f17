"""Which ticks fall due as a turn starts and ends. Whether each still does anything is seen when it runs."""

from msgspec.structs import replace

from tracker.engine.combatant import Combatant
from tracker.engine.commands import Tick
from tracker.engine.damage import Wounded
from tracker.engine.effects import DamageEachTurn, Edge, HealingEachTurn, Limit
from tracker.engine.happenings import TurnBegan, TurnEnding
from tracker.engine.scene import Scene
from tracker.engine.uses import spent_of

Recurring = DamageEachTurn | HealingEachTurn | Limit


def ticks_of(who: Combatant, edge: Edge) -> list[Recurring]:
    """Damage comes before healing."""
    if (
        who.dead
        or who.status.out
        or not (who.effects or who.conditions or who.status.spent or who.definitions)
    ):
        return []
    if edge == "end":  # the turn in which a condition began does not count for it
        counting = (it for it in who.conditions if it.anchor != who.id or it.edge == "start" or it.counting)
        who = who.with_status(conditions=tuple(counting))
    ticks: list[Recurring] = [it for it in who.under(DamageEachTurn) if it.at == edge]
    ticks += [it for it in who.under(HealingEachTurn) if it.at == edge]
    if edge == "start":
        ticks += [replace(who.uses()[name].limit, cause=name) for name in spent_of(who, "roll")]
    return ticks


def line_up(scene: Scene, turn: TurnBegan | TurnEnding) -> None:
    for effect in ticks_of(scene[turn.who], "start" if isinstance(turn, TurnBegan) else "end"):
        scene.then(Tick(effect, who=(turn.who,), text=effect.cause))


def stop_regeneration(scene: Scene, wounded: Wounded) -> None:
    for healing in wounded.before.under(HealingEachTurn) if wounded.amount else ():
        if types := [type for type in healing.unless if type in wounded.harm.types]:
            scene.change(wounded.before.id, healing_stopped_by=types[0])
