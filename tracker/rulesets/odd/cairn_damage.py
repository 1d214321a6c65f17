"""Damage in Cairn, where a side's attacks on one target count once in a turn."""

from tracker.engine.combatant import FLED, TEMP, Combatant, downed_by
from tracker.engine.commands import Command
from tracker.engine.dice import D20
from tracker.engine.events import Changed, Remembered
from tracker.engine.outcomes import Outcome
from tracker.engine.questions import Roll, Rolled
from tracker.engine.scene import Scene
from tracker.rulesets.odd import actions
from tracker.rulesets.odd.blows import highest_blows

MOST_ARMOR = 3
OUTCOMES = (*actions.OUTCOMES, Outcome("lower", "not the highest", "quiet", rare=True))


class _Turn:
    """What the side that is up has done to one target so far. Outside its turn, nothing is kept."""

    def __init__(self, scene: Scene, target: str, *, counts: bool) -> None:
        self._scene, self._target, self._counts = scene, target, counts

    def get(self, what: str) -> int | None:
        return self._scene.state.remembered.get(f"{self._target} {what}") if self._counts else None

    def keep(self, what: str, value: int) -> None:
        if self._counts:
            self._scene.emit(Remembered(f"{self._target} {what}", value))


def attack(scene: Scene, command: Command) -> None:
    state = scene.state
    for blow in highest_blows(scene, command, MOST_ARMOR):
        target, is_its_turn = (
            scene[blow.target],
            bool(state.up) and scene[blow.swing.attacker].side == state.side_up,
        )
        turn = _Turn(scene, target.id, counts=is_its_turn)
        highest, arithmetic = turn.get("highest"), blow.arithmetic
        if highest is not None and blow.damage <= highest:
            scene.emit(blow.resolved("lower", 0))
            scene.say(f"{arithmetic}. This turn's highest is still {highest}, so it does nothing.")
            continue
        damage = blow.damage - (highest or 0)
        if highest:
            arithmetic += f". That is {damage} more than this turn's {highest}"
        turn.keep("highest", blow.damage)
        scene.emit(blow.resolved("hit", damage, actions.how_deep(damage, _buffer(target))))
        scene.so_far = f"HIT for {damage}"
        if _wound(scene, target, damage, arithmetic, turn):
            actions.set_off_critical(scene, blow)


def hurt(scene: Scene, id: str, amount: int, pool: str) -> None:
    if pool == "hp":
        _wound(scene, scene[id], amount, f"{amount} damage", _Turn(scene, id, counts=False))
    else:
        actions.hurt(scene, id, amount, pool)


def _buffer(who: Combatant) -> int:
    return who.left(TEMP) if who.under("panicked") else actions.buffer(who)


def _wound(scene: Scene, target: Combatant, damage: int, arithmetic: str, turn: _Turn) -> bool:
    """Returns whether it was critical."""
    if target.under("panicked"):
        scene.say(
            f"{arithmetic}. Panicked, so straight to STR: {scene.drain(target.id, damage, TEMP, 'str')}."
        )
    else:
        scene.say(f"{arithmetic}. {scene.drain(target.id, damage, 'hp', 'str')}.")
    if damage <= _buffer(target):
        _scar(scene, target, turn)
        return False
    if scar := turn.get("scar"):
        _withdraw_scar(scene, scene[target.id], scar, turn)
    return target.is_fighting and not scene[target.id].down and _fails_its_save(scene, scene[target.id], turn)


def _scar(scene: Scene, before: Combatant, turn: _Turn) -> None:
    """Its number is all the HP that this turn's highest result has taken. The card keeps it as a note."""
    who = scene[before.id]
    if not who.pc or who.left("hp") == before.left("hp"):
        return
    lost = (turn.get("lost") or 0) + before.left("hp") - who.left("hp")
    turn.keep("lost", lost)
    if not who.left("hp"):
        turn.keep("scar", lost)
        scene.emit(Changed(who.id, notes=(*who.notes, f"scar {lost}")))
        scene.say(f"{who.name} is at exactly 0 HP: scar {lost}.", "strong")


def _withdraw_scar(scene: Scene, who: Combatant, scar: int, turn: _Turn) -> None:
    notes = list(who.notes)
    if f"scar {scar}" in notes:
        notes.remove(f"scar {scar}")
    turn.keep("scar", 0)
    scene.emit(Changed(who.id, notes=tuple(notes)))
    scene.say(f"That goes past 0 HP, so {who.name}'s scar is withdrawn.", "strong")


def _fails_its_save(scene: Scene, who: Combatant, turn: _Turn) -> bool:
    if face := turn.get("save"):
        rolled, again = Rolled(Roll("", "", (D20,)), face, (face,)), ", by this turn's die"
    else:
        rolled, again = actions.roll_save(scene, who, "str"), ""
        turn.keep("save", rolled.total)
    passed, arithmetic = actions.judge_save(scene, who, "str", rolled)
    if passed:
        scene.say(f"{arithmetic}{again}.")
    else:
        scene.say(f"{arithmetic}{again}. CRITICAL DAMAGE: {_fall(scene, who)}.", "bad")
    return not passed


def _fall(scene: Scene, who: Combatant) -> str:
    if who.pc:
        scene.emit(Changed(who.id, override=downed_by("critical damage")))
        return "down"
    if who.has("detachment"):
        scene.emit(Changed(who.id, out=FLED))
        return "routed"
    scene.emit(Changed(who.id, killed=True))
    return "dead"
