"""Concentration. What hangs on it ends with it, as with any `while`."""

from collections.abc import Sequence

from tracker.engine.combatant import Combatant
from tracker.engine.commands import Command
from tracker.engine.conditions import SURPRISED
from tracker.engine.effects import SkipsTurn, Upkeep
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.events import ConditionEnded, ConditionSet, Event, Resolved
from tracker.engine.happenings import ActionDone
from tracker.engine.ruleset import Option, Verb
from tracker.engine.saving_throws import Check
from tracker.engine.scene import Scene
from tracker.engine.status import Condition
from tracker.rulesets.d20.fifth.saves import roll_a_save

CONCENTRATING = "concentrating"
_LOWEST_DC, _HIGHEST_DC = 10, 30


def after_an_action(scene: Scene, done: ActionDone) -> None:
    state = scene.state
    for who in [it for it in state.combatants.values() if it.conditions and _concentration(it)]:
        if who.down or _is_incapacitated(who, state):
            _lose(scene, who)
            continue
        _drop_the_earlier(scene, who, done)
        for damage in _wounds(scene.events[done.first_event :], who.id):
            dc = min(_HIGHEST_DC, max(_LOWEST_DC, damage // 2))
            scene.offer(
                Command(word=SAVE.word, who=(who.id,), text=str(dc), number=dc),
                f"{who.name}'s CON save to keep concentrating, DC {dc}.",
                default=True,
                title="Concentration?",
                needs=CONCENTRATING,
                to_its_player="Save to keep concentrating?",
            )


def _wounds(events: Sequence[Event], id: str) -> list[int]:
    """The damage of each. A result with no outcome, such as a bite's poison, is part of the one before."""
    wounds: list[int] = []
    for result in (it for it in events if isinstance(it, Resolved) and it.target == id):
        if result.outcome or not wounds:
            wounds.append(0)
        wounds[-1] += result.damage
    return [damage for damage in wounds if damage]


def _concentration(who: Combatant) -> Condition | None:
    return who.condition(CONCENTRATING, any_label=True)


def _is_incapacitated(who: Combatant, state: Encounter) -> bool:
    """Surprise costs a turn only by our ruling, so it does not count."""
    return any(it.cause != SURPRISED for it in who.under(SkipsTurn))


def _drop_the_earlier(scene: Scene, keeper: Combatant, done: ActionDone) -> None:
    """A line that hangs another condition on it is a new spell."""
    upkeep = Upkeep(keeper.id, CONCENTRATING)
    begun = [it.condition for it in scene.events[done.first_event :] if isinstance(it, ConditionSet)]
    names = {condition.name for condition in begun if condition.upkeep == upkeep}
    for who in list(scene.state.combatants.values()) if names else ():
        for condition in who.conditions:
            if condition.upkeep == upkeep and condition.name not in names:
                scene.emit(ConditionEnded(who.id, condition.name))
                scene.say(f"{who.name} is no longer {condition.name}.", "clock")


def _save(scene: Scene, command: Command) -> None:
    for who in map(scene.__getitem__, command.who):
        if not _concentration(who):
            raise Refused(f"{who.name} is not concentrating.")
        if not roll_a_save(scene, Check(who, "con", who.id, command.number, options=command.options)):
            _lose(scene, who)


def _lose(scene: Scene, who: Combatant) -> None:
    while condition := _concentration(scene[who.id]):
        scene.emit(ConditionEnded(who.id, condition.name))
    scene.say(f"{who.name} loses concentration.", "bad")


SAVE = Verb(
    "concentration",
    "WHO concentration 10",
    "Save against that DC to keep concentrating",
    _save,
    text="[0-9]+",
    takes_number=True,
    options=(Option("adv", "advantage"), Option("dis", "disadvantage")),
)
