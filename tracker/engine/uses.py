"""Spending and refilling whatever can be used only so often."""

from tracker.engine.combatant import Combatant, Uses
from tracker.engine.effects import RECHARGE, USES
from tracker.engine.errors import Refused
from tracker.engine.events import Changed
from tracker.engine.scene import Scene

ANYWAY = "anyway"


def in_words(uses: Uses) -> str:
    if uses.limit.kind == RECHARGE:
        return "ready" if uses.left else "recharging"
    return f"{uses.left} of {uses.most} left"


def require_a_use(who: Combatant, name: str, options: tuple[str, ...]) -> None:
    uses = who.uses().get(name)
    if uses and not uses.left and ANYWAY not in options:
        why = "has not recharged" if uses.limit.kind == RECHARGE else "is used up"
        raise Refused(f"{who.name}'s {name} {why}. To use it all the same, add “{ANYWAY}”.")


def spend(scene: Scene, id: str, name: str) -> None:
    """One use, if it has uses and any is left."""
    who = scene[id]
    uses = who.uses().get(name)
    if uses and uses.left:
        scene.emit(Changed(id, spent={**who.spent, name: uses.most - uses.left + 1}))
        scene.say(f"{who.name}'s {name}: {in_words(scene[id].uses()[name])}.", "quiet")


def give_back(scene: Scene, id: str, *names: str) -> None:
    scene.emit(
        Changed(id, spent={name: count for name, count in scene[id].spent.items() if name not in names})
    )


def refilled_by_rest(who: Combatant) -> list[str]:
    return [name for name, uses in who.uses().items() if uses.left < uses.most and uses.limit.kind != USES]
