"""`use`, and what all rulesets add to their own `rest` and to the test that is a save."""

from tracker.actions import pools
from tracker.engine import uses
from tracker.engine.combatant import Combatant, Weapon
from tracker.engine.commands import Command
from tracker.engine.conditions import inflict
from tracker.engine.effects import ENDS, GIVES, HEALS, of_kind
from tracker.engine.errors import Refused
from tracker.engine.events import ConditionEnded
from tracker.engine.ruleset import Action, Ruleset
from tracker.engine.scene import Scene
from tracker.engine.swings import named_like
from tracker.engine.text import as_one_word, listed


def use(ruleset: Ruleset, scene: Scene, command: Command) -> None:
    for id in command.who:
        who, targets = scene[id], command.targets or (id,)
        item = _item_called(as_one_word(command.text), who)
        uses.require_a_use(who, item.name, command.options)
        whom = "" if targets == (id,) else f" on {listed(scene[target].name for target in targets)}"
        scene.title = f"{who.name} uses {item.name}{whom}"
        scene.say(f"{scene.title}.")
        if not who.is_fighting:
            scene.warn(f"{who.name} does that while {who.status}.")
        living = [target for target in targets if not (command.target_groups and scene[target].dead)]
        for healing in of_kind(HEALS, item.effects):
            pools.apply(
                ruleset, scene, living, pools.adjustment_for(healing), key=f"{id} {healing.source}", by=id
            )
        for gift in [effect.gives for effect in of_kind(GIVES, item.effects) if effect.gives]:
            for target in targets:
                scene.say(f"{scene[target].name} is {inflict(scene, target, gift, f'the {item.name}')}.")
        uses.spend(scene, id, item.name)


def _item_called(wanted: str, who: Combatant) -> Weapon:
    found = named_like(wanted, who.usable)
    if len(found) == 1:
        return found[0]
    if found:
        raise Refused(f"Use which? {who.name} has {listed(each.name for each in found)}.")
    if wanted and (weapons := named_like(wanted, who.weapons)):
        raise Refused(
            f"The {weapons[0].name} is an attack. Name a target, and add /{as_one_word(weapons[0].name)}"
        )
    if has := listed(each.name for each in who.usable):
        raise Refused(f"{who.name} has no “{wanted}” to use. There is: {has}.")
    example = "potion (heal d6, 2 uses)" if "potion" in wanted or not wanted else f"{wanted} (1/rest)"
    raise Refused(f"{who.name} has nothing to use. Put it on the sheet first: {who.id} set {example}")


def rest(own: Action | None, scene: Scene, command: Command) -> None:
    """The ruleset's own rest, if it has one, and then the uses."""
    if own:
        own(scene, command)
    for id in command.who:
        if names := uses.refilled_by_rest(scene[id]):
            uses.give_back(scene, id, *names)
            scene.say(f"{scene[id].name} has {listed(names)} again.")
    if not scene.events:
        scene.say("Rest: nothing was spent.")


def test_or_save(test: Action, scene: Scene, command: Command) -> None:
    """With the option `ends`, success ends that condition."""
    names = [effect.subject for effect in of_kind(ENDS, command.effects)]
    if names and len(command.who) > 1:
        raise Refused("Each makes their own save, so name only one.")
    for name in names:
        if not scene[command.who[0]].condition(name):
            raise Refused(f"{scene[command.who[0]].name} is not {name}.")
    test(scene, command)
    if names and scene.succeeded is None:
        raise Refused("A save needs a number to reach, such as: vs 12")
    for name in names:
        if scene.succeeded:
            scene.emit(ConditionEnded(command.who[0], name))
        stays = "is no longer" if scene.succeeded else "is still"
        scene.say(f"{scene[command.who[0]].name} {stays} {name}.", "clock")
