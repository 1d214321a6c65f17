"""The save: a d20 at or under a score."""

from collections.abc import Sequence

from tracker.engine.combatant import PARTY, Combatant
from tracker.engine.dice import D20
from tracker.engine.effects import SAVES, NumberChange
from tracker.engine.figures import Figure
from tracker.engine.questions import Roll, Rolled
from tracker.engine.saving_throws import Check, SaveRules
from tracker.engine.scene import Scene
from tracker.engine.sheet_rules import MoraleRules
from tracker.rulesets.odd import sheet


def passes(face: int, score: int) -> bool:
    return face == 1 or (face <= score and face != 20)


def roll_save(scene: Scene, check: Check, *, is_kept: bool = False) -> Rolled:
    """A die that `is_kept` may be judged again against a lower score, so the face of a pass matters."""
    score = _score(check).value

    def gist(rolled: Rolled) -> int:
        passed = passes(rolled.total, score)
        return rolled.total if passed and is_kept else passed

    key = scene.unused_key(f"{check.key} save")
    return scene.ask.roll(Roll(key, _purpose(check), (D20,), by=check.who.id, gist=gist))


def judge_save(scene: Scene, check: Check, rolled: Rolled) -> tuple[bool, str]:
    passed = passes(rolled.total, _score(check).value)
    verdict = "success" if passed else "failure"
    return passed, f"{_purpose(check)}: {rolled}, {verdict}" if scene.narrating else ""


def _score(check: Check) -> Figure:
    score = sheet.score(check.who, check.stat)
    return (
        score + Figure(check.bonus, (NumberChange(SAVES, check.bonus, cause="bonus"),))
        if check.bonus
        else score
    )


def _purpose(check: Check) -> str:
    return f"{check.who.name} saves against {check.stat.upper()} {_score(check)}"


def _make_save(scene: Scene, check: Check) -> bool:
    scene.ruleset.require_target(check.who)
    passed, arithmetic = judge_save(scene, check, roll_save(scene, check))
    scene.say(f"{arithmetic}.")
    return passed


def _will(who: Combatant, standing: Sequence[Combatant]) -> int | None:
    """A leader's serves all who stand with it."""
    if who.own_side == PARTY:
        return None
    leaders = [each for each in standing if each.has("leader")]
    return max(sheet.score(each, "wil").value for each in leaders or [who])


SAVE_RULES = SaveRules(
    roll=_make_save,
    figure=sheet.score,
    stat_called=sheet.score_called,
    needs_a_number=False,
    usage="WHO test wil",
    stats=tuple(name for it in sheet.FIELDS if it.is_score for name in (it.key, *it.aliases)),
    sure_faces=(1, 20),
)
MORALE_BY_WILL = MoraleRules((D20,), "WIL", _will, passes, alone_at=0)
