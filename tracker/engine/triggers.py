"""What a moment sets off: `on hit: poisoned 2`, `at half: enraged`, `on death: d6`."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from tracker.engine.combatant import Combatant
from tracker.engine.commands import SetOff, Tick
from tracker.engine.consequences import Source, impose
from tracker.engine.effects import Consequence, Trigger, as_written, of_kind
from tracker.engine.errors import Refused
from tracker.engine.events import Resolved
from tracker.engine.happenings import ActionDone
from tracker.engine.scene import Scene
from tracker.engine.swings import Swing

DEATH, HALF = "death", "half"


def set_off(scene: Scene, swing: Swing, moments: Collection[str], victim: str) -> None:
    """Those of the weapon, and those on the attacker's sheet, that wait for one of these moments."""
    for trigger in of_kind(Trigger, swing.weapon.effects + scene[swing.attacker].effects):
        if trigger.moment in moments:
            source = replace(source_of(swing), follows_an_attack=True)
            if trigger.consequence.type_or_pool:  # a bite's poison is no bite
                source = replace(source, types=frozenset())
            _happen(scene, trigger, [victim], source)


def source_of(swing: Swing) -> Source:
    return Source(swing.attacker, f"the {swing.weapon.name}", swing.types, swing.overrules_defences)


def on_an_outcome(scene: Scene, result: Resolved) -> None:
    outcome = next((it for it in scene.ruleset.outcomes if it.key == result.outcome), None)
    swings = [
        it for it in scene.due_swings if it.attacker == result.by and result.weapon in ("", it.weapon.name)
    ]
    if not outcome or not swings:
        return
    moments = outcome.key, outcome.counts_as
    set_off(scene, swings[0], moments, result.by if outcome.backfires else result.target)
    if scene.narrating and (result.damage or "hit" in moments):
        remind_of(scene, swings[0])


def remind_of(scene: Scene, swing: Swing) -> None:
    """What hangs on the weapon, and is the GM's to do."""
    weapon = swing.weapon
    if by_hand := scene[swing.attacker].by_hand(weapon):
        scene.say(f"The {weapon.name}, by hand: {' · '.join(by_hand)}.", "great")


def at_half_and_on_death(scene: Scene, done: ActionDone) -> None:
    for who in list(scene.state.combatants.values()):
        before = done.before.get(who.id)
        if who is before or not who.has(Trigger):
            continue
        if who.down and before and not before.down:
            _on_death(scene, who, done)
        pool = who.pools.get(scene.ruleset.main_pool)
        is_at_half = pool and pool.current * 2 <= pool.max and who.is_fighting
        if is_at_half and not who.status.was_at_half and (triggers := waiting_for(HALF, who)):
            scene.change(who.id, was_at_half=True)
            for trigger in triggers:
                _happen(scene, trigger, [who.id], Source(who.id, "its wounds", overrules_defences=True))


def waiting_for(moment: str, who: Combatant) -> list[Trigger]:
    return [trigger for trigger in of_kind(Trigger, who.effects) if trigger.moment == moment]


def set_off_by_death(scene: Scene, command: SetOff) -> None:
    for who in map(scene.__getitem__, command.who):
        triggers = [it for it in waiting_for(DEATH, who) if not _only_announces(it)]
        if not triggers:
            raise Refused(f"{who.name} has nothing that happens on its death.")
        if not command.targets:
            raise Refused(f"Say whom it falls on: {'y' if command.offered else f'{who.id} triggers'} a,b")
        scene.title = f"{who.name}: {as_written(triggers)}"
        for id in command.targets:
            scene.ruleset.require_target(scene[id])
        for trigger in triggers:
            _happen(scene, trigger, command.targets, Source(who.id, who.name))


def _on_death(scene: Scene, who: Combatant, done: ActionDone) -> None:
    triggers = waiting_for(DEATH, who)
    for trigger in filter(_only_announces, triggers):
        _happen(scene, trigger, [who.id], Source(who.id))
    if others := [trigger for trigger in triggers if not _only_announces(trigger)]:
        feller = _who_felled(scene, who, done)
        whom = f"Against {scene[feller].name}? For others" if feller else "Against whom? Name them"
        prompt = f"{who.name}, {as_written(others)}. {whom}: y a,b."
        set_off = SetOff(who=(who.id,), targets=(feller,) if feller else ())
        scene.offer(set_off, prompt, default=bool(feller), title=f"{who.name} falls")


def _who_felled(scene: Scene, who: Combatant, done: ActionDone) -> str:
    """Where the line names no dealer, that is an enemy who is up."""
    results = [event for event in scene.events[done.first_event :] if isinstance(event, Resolved)]
    dealers = [it.by for it in results if it.target == who.id and it.by]
    if dealers:
        return dealers[-1]
    up = scene.state.turn
    return up if up and scene[up].is_enemy_of(who) and not isinstance(done.command, Tick) else ""


def _only_announces(trigger: Trigger) -> bool:
    return trigger.consequence == Consequence(announces=trigger.consequence.announces)


def _happen(scene: Scene, trigger: Trigger, victims: Sequence[str], source: Source) -> None:
    if trigger.cause and not (_only_announces(trigger) and source.follows_an_attack):
        whose = "" if source.follows_an_attack else f"{scene[source.by].name}, "
        moment = f"at {HALF}" if trigger.moment == HALF else f"on {trigger.cause}"
        opening = f"{whose}{moment}: "
        scene.lead_in = opening[0].upper() + opening[1:]
    impose(scene, victims, trigger.consequence, source)
    scene.lead_in = ""
