"""`use`, and what all rulesets add to their own `rest`."""

from msgspec.structs import replace

from tracker.actions import pools
from tracker.engine import uses
from tracker.engine.combatant import Combatant
from tracker.engine.commands import Rest, Use
from tracker.engine.conditions import inflict
from tracker.engine.effects import Gives, Heals, of_kind
from tracker.engine.errors import Refused
from tracker.engine.ruleset import Action
from tracker.engine.scene import Scene
from tracker.engine.sheet import Weapon
from tracker.engine.swings import named_like
from tracker.engine.text import as_one_word, listed

_REFILLED_BY_A_REST = ("turn", "roll", "rounds", "rest")


def use(scene: Scene, command: Use) -> None:
    for id in command.who:
        who, targets = scene[id], command.targets or (id,)
        item = _item_called(as_one_word(command.text), who)
        uses.require_for(who, item, command.options)
        whom = "" if targets == (id,) else f" on {listed(scene[target].name for target in targets)}"
        scene.title = f"{who.name} uses {item.name}{whom}"
        scene.say(f"{scene.title}.")
        if not who.is_fighting:
            scene.warn(f"{who.name} does that while {who.why_not_fighting}.")
        living = [target for target in targets if not (command.target_groups and scene[target].dead)]
        for healing in of_kind(Heals, item.effects):
            pool = pools.pool_meant(healing.pool, [scene[it] for it in targets], scene, may_be_a_type=False)
            pools.restore(
                scene,
                pools.with_the_pool(scene, living, pool),
                healing.amount,
                pool,
                f"{id} {healing.source}",
                id,
            )
        for gift in of_kind(Gives, item.effects):
            for target in targets:
                what = inflict(scene, target, gift.condition, f"the {item.name}", id)
                scene.say(f"{scene[target].name} is {what}.")
        if by_hand := who.by_hand(item):
            scene.say(f"The {item.name}, by hand: {' · '.join(by_hand)}.", "great")
        uses.spend_for(scene, id, item)


def _item_called(wanted: str, who: Combatant) -> Weapon:
    found = named_like(wanted, who.usable)
    if len(found) == 1:
        return found[0]
    if found:
        raise Refused(f"Use which? {who.name} has {listed(each.name for each in found)}.")
    if wanted and (weapons := named_like(wanted, who.attacks)):
        raise Refused(
            f"The {weapons[0].name} is an attack. Name a target, and add /{as_one_word(weapons[0].name)}"
        )
    if has := listed(each.name for each in who.usable):
        raise Refused(f"{who.name} has no “{wanted}” to use. There is: {has}.")
    example = "potion (heal d6, 2 uses)" if "potion" in wanted or not wanted else f"{wanted} (1/rest)"
    raise Refused(f"{who.name} has nothing to use. Put it on the sheet first: {who.id} set {example}")


def rest(own: Action | None, scene: Scene, command: Rest) -> None:
    """The ruleset's own rest, if it has one, and then the uses."""
    if dead := [scene[id].name for id in command.who if scene[id].dead]:
        scene.say(f"A rest does nothing for the dead: {listed(dead)}.", "bad")
    command = replace(command, who=tuple(id for id in command.who if not scene[id].dead))
    if own:
        own(scene, command)
    for id in command.who:
        if names := uses.spent_of(scene[id], *_REFILLED_BY_A_REST, *(["day"] if command.is_long else [])):
            uses.give_back(scene, id, *names)
            scene.say(f"{scene[id].name} has {listed(names)} again.")
    if not scene.events:
        scene.say("Rest: nothing was spent.")
