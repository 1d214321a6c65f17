"""Damage in Cairn, where a side's attacks on one target count once in a turn."""

from msgspec.structs import replace

from tracker.engine.combatant import Combatant
from tracker.engine.commands import Attack
from tracker.engine.damage import Harm, Wounded
from tracker.engine.dice import D20
from tracker.engine.events import Remembered, SheetChanged
from tracker.engine.outcomes import Outcome
from tracker.engine.questions import Roll, Rolled
from tracker.engine.saving_throws import Check
from tracker.engine.scene import Scene
from tracker.engine.sheet import TEMP
from tracker.engine.status import FLED, downed_by
from tracker.rulesets.odd import actions, saves, sheet
from tracker.rulesets.odd.blows import Blow, highest_blows

MOST_ARMOR = 3
OUTCOMES = (*actions.OUTCOMES, Outcome("lower", "not the highest", "quiet", rare=True))


class _Turn:
    """What the side that is up has done to one target so far. Outside its turn, nothing is kept."""

    def __init__(self, scene: Scene, harm: Harm) -> None:
        state = scene.state
        self._scene, self._target = scene, harm.target
        self.counts = bool(harm.weapon and state.up) and scene[harm.by].side == state.side_up

    def get(self, what: str) -> int | None:
        return self._scene.state.remembered.get(f"{self._target} {what}") if self.counts else None

    def keep(self, what: str, value: int) -> None:
        if self.counts:
            self._scene.emit(Remembered(f"{self._target} {what}", value))


def attack(scene: Scene, command: Attack) -> None:
    for blow in highest_blows(scene, command, MOST_ARMOR):
        turn, damage = _Turn(scene, blow.harm), blow.counts_for(scene)
        key = "highest" if blow.harm.pool == "hp" else f"highest to {blow.harm.pool}"
        highest = turn.get(key)
        if highest is not None and damage <= highest and (damage or not blow.harm.amount):
            scene.emit(blow.resolved("lower", 0))
            scene.say(f"{blow.arithmetic}. This turn's highest is still {highest}, so it does nothing.")
            continue
        if highest and damage:
            more = f"That is {damage - highest} more than this turn's {highest}"
            blow = Blow(blow.swing, replace(blow.harm, already_taken=highest), f"{blow.arithmetic}. {more}")
        turn.keep(key, max(damage, highest or 0))
        actions.land(scene, blow, _buffer)


def track(who: Combatant, pool: str) -> list[str]:
    return ["str"] if pool == "hp" and who.under("panicked") else sheet.track(who, pool)


def _buffer(who: Combatant) -> int:
    return who.left(TEMP) if who.under("panicked") else actions.buffer(who)


def after_a_wound(scene: Scene, wounded: Wounded) -> None:
    """One who has fled in this turn is still judged by it."""
    before, turn = wounded.before, _Turn(scene, wounded.harm)
    if wounded.amount <= _buffer(before):
        _scar(scene, before, turn)
        return
    if before.under("panicked"):
        scene.say("Panicked, so that went straight to STR.", "quiet")
    if scar := turn.get("scar"):
        _withdraw_scar(scene, scene[before.id], scar, turn)
    is_judged = not before.down and not scene[before.id].down and (turn.counts or not before.status.out)
    if is_judged and _fails_its_save(scene, scene[before.id], turn):
        actions.set_off_critical(scene, wounded.harm)


def _scar(scene: Scene, before: Combatant, turn: _Turn) -> None:
    """Its number is all the HP that this turn's highest result has taken. The card keeps it as a note."""
    who = scene[before.id]
    if not who.pc or who.left("hp") == before.left("hp"):
        return
    lost = (turn.get("lost") or 0) + before.left("hp") - who.left("hp")
    turn.keep("lost", lost)
    if not who.left("hp"):
        turn.keep("scar", lost)
        scene.emit(SheetChanged.of(who.id, notes=(*who.notes, f"scar {lost}")))
        scene.say(f"{who.name} is at exactly 0 HP: scar {lost}.", "strong")


def _withdraw_scar(scene: Scene, who: Combatant, scar: int, turn: _Turn) -> None:
    notes = list(who.notes)
    if f"scar {scar}" in notes:
        notes.remove(f"scar {scar}")
    turn.keep("scar", 0)
    scene.emit(SheetChanged.of(who.id, notes=tuple(notes)))
    scene.say(f"That goes past 0 HP, so {who.name}'s scar is withdrawn.", "strong")


def _fails_its_save(scene: Scene, who: Combatant, turn: _Turn) -> bool:
    check = Check(who, "str", who.id)
    if face := turn.get("save"):
        rolled, again = Rolled(Roll("", "", (D20,)), face, (face,)), ", by this turn's die"
    else:
        rolled, again = saves.roll_save(scene, check, is_kept=True), ""
        turn.keep("save", rolled.total)
    passed, arithmetic = saves.judge_save(scene, check, rolled)
    if passed:
        scene.say(f"{arithmetic}{again}.")
    else:
        scene.say(f"{arithmetic}{again}. CRITICAL DAMAGE: {_fall(scene, who)}.", "bad")
    return not passed


def _fall(scene: Scene, who: Combatant) -> str:
    if who.pc:
        scene.change(who.id, override=downed_by("critical damage"))
        return "down"
    if who.has("detachment"):
        scene.change(who.id, out=FLED)
        return "routed"
    scene.change(who.id, killed=True)
    return "dead"
