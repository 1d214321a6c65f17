"""What an attack's outcome sets off: `on hit: poisoned 2`."""

from collections.abc import Collection

from tracker.engine.combatant import Weapon
from tracker.engine.conditions import inflict
from tracker.engine.effects import TRIGGER, of_kind
from tracker.engine.scene import Scene


def set_off(scene: Scene, attacker: str, weapon: Weapon, moments: Collection[str], victim: str) -> None:
    """Those of the weapon, and those on the attacker's sheet, that wait for one of these moments."""
    for trigger in of_kind(TRIGGER, weapon.effects + scene[attacker].effects):
        if trigger.subject not in moments:
            continue
        if trigger.gives:
            what = inflict(scene, victim, trigger.gives, f"the {weapon.name}")
            scene.say(f"On {trigger.cause}: {scene[victim].name} is {what}.", "strong")
        else:
            scene.say(trigger.announces, "great")
