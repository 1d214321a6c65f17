"""A PC at 0 HP: death saves, and what damage and healing do to the count."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.combatant import Combatant
from tracker.engine.commands import Command
from tracker.engine.damage import Wounded
from tracker.engine.effects import SAVES
from tracker.engine.errors import Refused
from tracker.engine.events import (
    ConditionEnded,
    ConditionSet,
    PoolChanged,
    PoolSet,
    RuleStateEnded,
    RuleStateSet,
)
from tracker.engine.happenings import Happening, TurnBegan
from tracker.engine.ruleset import Span, Verb
from tracker.engine.scene import Scene
from tracker.engine.sheet import TEMP
from tracker.engine.status import Condition
from tracker.rulesets.d20 import attack, sheet

_PASSED, _FAILED, _STABLE = "death saves passed", "death saves failed", "stable"
_WORDS_FOR_STABLE = (_STABLE, "stabilized", "stabilised")
_TO_PASS, _ENOUGH = 10, 3
_HP = sheet.HP.key


def is_at_zero(who: Combatant) -> bool:
    return who.pc and _HP in who.pools and not who.left(_HP) and who.down and not who.dead


def is_dying(who: Combatant) -> bool:
    return is_at_zero(who) and not any(map(who.condition, _WORDS_FOR_STABLE))


def badges(who: Combatant) -> Iterator[Span]:
    if is_dying(who):
        yield Span(f"dying {who.rule_state(_PASSED)}✓ {who.rule_state(_FAILED)}✗", "bad")


def on_the_card(who: Combatant) -> Iterator[Span]:
    if is_dying(who):
        yield Span(f"DYING: {who.rule_state(_PASSED)} passed, {who.rule_state(_FAILED)} failed", "bad")


def react(scene: Scene, happening: Happening) -> None:
    match happening:
        case Wounded(harm, before=before) if harm.pool == _HP and is_at_zero(scene[before.id]):
            _after_a_wound(scene, happening)
        case TurnBegan(id) if is_dying(scene[id]) and not scene[id].status.out:
            who = scene[id]
            counts = f"{who.rule_state(_PASSED)} passed and {who.rule_state(_FAILED)} failed"
            prompt = f"{who.name}'s death save, with {counts}."
            scene.offer(
                Command(word=DEATH_SAVE.word, who=(id,)),
                prompt,
                default=True,
                title="Death save?",
                to_its_player="Make your death save?",
            )
        case PoolChanged(id, by=by) if by > 0 and scene[id].pc and scene[id].left(_HP):
            _clear(scene, id, *_WORDS_FOR_STABLE)
        case PoolSet(id) if scene[id].pc and scene[id].left(_HP):
            _clear(scene, id, *_WORDS_FOR_STABLE)
        case ConditionSet(id, condition) if condition.name in _WORDS_FOR_STABLE:
            _clear(scene, id)


def _after_a_wound(scene: Scene, wounded: Wounded) -> None:
    who = wounded.before
    left_over = wounded.amount - who.left(TEMP) - who.left(_HP)
    follows_a_hit = scene.due_swings and not wounded.harm.weapon  # a bite and its poison are one wound
    if left_over >= who.pools[_HP].max:
        _die(scene, who, f"{left_over} damage past 0 HP kills {who.name} outright.")
    elif who.left(_HP):
        scene.say(f"{who.name} is DYING.", "bad")
    elif left_over > 0 and not follows_a_hit:
        _end(scene, who.id, *_WORDS_FOR_STABLE)
        _fail(scene, scene[who.id], 2 if wounded.harm.outcome == attack.CRITICAL else 1)


def _save(scene: Scene, command: Command) -> None:
    for who in map(scene.__getitem__, command.who):
        if not is_dying(who):
            raise Refused(f"{who.name} is not dying.")
        purpose, more = f"{who.name}'s death save", sheet.extra_dice(who, sheet.SAVE_DIE)
        roll = sheet.d20_roll(who.id, purpose, who, more, who.number(SAVES), _TO_PASS)
        # With nothing to add, a total of 20 is a natural 20.
        rolled = scene.ask.roll(replace(roll, takes_any_total=bool(more or roll.bonus)))
        scene.lead_in = f"{purpose}: {rolled}. "
        if rolled.kept == 20:
            scene.emit(PoolChanged(who.id, _HP, 1))
            scene.say(f"{who.name} is up, with 1 HP.", "great")
        elif rolled.kept == 1 or rolled.total < _TO_PASS:
            _fail(scene, who, 2 if rolled.kept == 1 else 1)
        elif (passed := who.rule_state(_PASSED) + 1) < _ENOUGH:
            scene.emit(RuleStateSet(who.id, Condition(_PASSED, value=passed)))
            scene.say(f"That is {passed} of {_ENOUGH} passed.", "good")
        else:
            _stabilize(scene, Command(who=(who.id,)))


def _stabilize(scene: Scene, command: Command) -> None:
    for who in map(scene.__getitem__, command.who):
        if not is_dying(who):
            raise Refused(f"{who.name} is not dying.")
        scene.emit(ConditionSet(who.id, Condition(_STABLE)))
        scene.say(f"{who.name} is stable.", "good")


def _fail(scene: Scene, who: Combatant, count: int) -> None:
    failed = who.rule_state(_FAILED) + count
    if failed >= _ENOUGH:
        _die(scene, who, f"{who.name} has failed {_ENOUGH} death saves, and is DEAD.")
        return
    scene.emit(RuleStateSet(who.id, Condition(_FAILED, value=failed)))
    scene.say(f"{who.name} has failed {failed} of {_ENOUGH} death saves.", "bad")


def _die(scene: Scene, who: Combatant, words: str) -> None:
    scene.change(who.id, killed=True)
    _clear(scene, who.id, *_WORDS_FOR_STABLE)
    scene.say(words, "bad")


def _clear(scene: Scene, id: str, *conditions: str) -> None:
    for name in filter(scene[id].rule_state, (_PASSED, _FAILED)):
        scene.emit(RuleStateEnded(id, name))
    _end(scene, id, *conditions)


def _end(scene: Scene, id: str, *conditions: str) -> None:
    for name in filter(scene[id].condition, conditions):
        scene.emit(ConditionEnded(id, name))


DEATH_SAVE = Verb("deathsave", "WHO deathsave", "Make a death save", _save)
STABILIZE = Verb("stabilize", "WHO stabilize", "Stop dying", _stabilize)
