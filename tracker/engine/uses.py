"""Spending and refilling whatever can be used only so often."""

from tracker.engine.combatant import Combatant, Uses
from tracker.engine.dice import as_dice
from tracker.engine.effects import Spends, of_kind
from tracker.engine.errors import Refused
from tracker.engine.events import Reminded
from tracker.engine.happenings import TurnBegan
from tracker.engine.scene import Scene
from tracker.engine.sheet import Weapon
from tracker.engine.swings import ANYWAY
from tracker.engine.text import counted


def in_words(uses: Uses) -> str:
    if uses.limit.recharges:
        return "ready" if uses.left else "recharging"
    return f"{uses.left} of {uses.limit.uses} left"


def require_a_use(who: Combatant, name: str, options: tuple[str, ...]) -> None:
    uses = who.uses().get(name)
    if uses and not uses.left and ANYWAY not in options:
        why = "has not recharged" if uses.limit.recharges else "is used up"
        raise Refused(f"{who.name}'s {name} {why}. To use it all the same, add “{ANYWAY}”.")


def spend(scene: Scene, id: str, name: str, count: int = 1) -> None:
    """If it has uses and any is left."""
    who = scene[id]
    uses = who.uses().get(name)
    if not uses or not uses.left:
        return
    spent, how_long = uses.limit.uses - max(0, uses.left - count), ""
    if uses.limit.refill == "rounds":
        rolled = scene.throw(f"{id} {name} recharges", "Rounds", as_dice(uses.limit.needs), unasked=True)
        spent = max(1, rolled.total)
        how_long = f" for {counted(spent, 'round')}"
    scene.change(id, spent={**who.status.spent, name: spent})
    scene.say(f"{who.name}'s {name}: {in_words(scene[id].uses()[name])}{how_long}.", "quiet")


def require_for(who: Combatant, weapon: Weapon, options: tuple[str, ...]) -> None:
    """Its own use, and any that it takes of an ability."""
    require_a_use(who, weapon.name, options)
    for cost in of_kind(Spends, weapon.effects):
        uses = who.uses().get(cost.of)
        if uses and uses.left < cost.count and ANYWAY not in options:
            raise Refused(
                f"The {weapon.name} takes {cost.count} of {who.name}'s {cost.of}, with {uses.left} left. "
                f"To use it all the same, add “{ANYWAY}”."
            )


def spend_for(scene: Scene, id: str, weapon: Weapon) -> None:
    spend(scene, id, weapon.name)
    for cost in of_kind(Spends, weapon.effects):
        spend(scene, id, cost.of, cost.count)


def give_back(scene: Scene, id: str, *names: str) -> None:
    spent = scene[id].status.spent
    scene.change(id, spent={name: count for name, count in spent.items() if name not in names})


def spent_of(who: Combatant, *refills: str) -> list[str]:
    """The names of what is not full, and is refilled in one of those ways."""
    uses = who.uses() if who.status.spent else {}
    return [name for name, it in uses.items() if it.left < it.limit.uses and it.limit.refill in refills]


def refill_as_a_turn_begins(scene: Scene, turn: TurnBegan) -> None:
    """What a die refills is a tick, so that its roll can be corrected."""
    if names := spent_of(scene[turn.who], "turn"):
        give_back(scene, turn.who, *names)
    for name in spent_of(scene[turn.who], "rounds"):
        who = scene[turn.who]
        if rounds := who.status.spent[name] - 1:
            scene.change(who.id, spent={**who.status.spent, name: rounds})
        else:
            give_back(scene, who.id, name)
            scene.announce(Reminded(f"{who.name}'s {name} is READY again.", "great"))
