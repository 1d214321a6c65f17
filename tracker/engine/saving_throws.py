"""Saves: what a ruleset says of them, and when they are offered."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from msgspec import Struct

from tracker.engine.combatant import Combatant
from tracker.engine.commands import MakeTest
from tracker.engine.dice import D20
from tracker.engine.effects import SAVES, AnyEffect, Ends, Modifier, SavingThrow, Versus, of_kind
from tracker.engine.errors import Refused
from tracker.engine.figures import Figure, because
from tracker.engine.happenings import TurnEnding
from tracker.engine.questions import Number, Roll
from tracker.engine.text import comparable, quoted

if TYPE_CHECKING:
    from tracker.engine.scene import Scene

USUAL_NUMBER = 12


class Check(Struct, frozen=True):
    """One combatant's save or test, before its die."""

    who: Combatant
    stat: str
    key: str  # for its roll
    versus: int | None = None
    bonus: int | None = None  # from the line
    options: tuple[str, ...] = ()


def modifier_for(who: Combatant, stat: str) -> Figure:
    """From a trait such as `WIS +2`."""
    written = [it.by for it in of_kind(Modifier, who.effects) if it.stat == comparable(stat)]
    return who.figure(f"{comparable(stat)} modifier", written[0] if written else 0)


def _roll_a_d20(scene: "Scene", check: Check) -> bool | None:
    who, subject = check.who, f"{check.who.name} tests {check.stat}".strip()
    bonus = scene.ruleset.saves.figure(who, check.stat) + who.figure(SAVES, check.bonus or 0)
    rolled = scene.ask.roll(Roll(check.key, subject, (D20,), bonus.value, by=who.id))
    passed = None if check.versus is None else rolled.total >= check.versus
    verdict = "" if passed is None else f" against {check.versus}, {'success' if passed else 'failure'}"
    scene.say(f"{subject}: {rolled}{because(bonus.causes)}{verdict}.")
    return passed


class SaveRules(Struct, frozen=True, kw_only=True):
    """How a save or a test is made. As it is, this is a d20 and a modifier, against a number."""

    roll: "Callable[[Scene, Check], bool | None]" = _roll_a_d20
    """Ask for the die, log the result, and say whether it passed. None if there was nothing to reach."""
    figure: Callable[[Combatant, str], Figure] = modifier_for
    """What this one brings to a save of that stat. Higher is better."""
    stat_called: Callable[[str], str] = str.lower
    """The stat that a word means. It refuses one that these rules cannot save against."""
    needs_a_number: bool = True
    """If not, none may be given."""
    usage: str = "WHO test dex [vs 12]"
    words_in_a_stat: int = 1
    options: tuple[str, ...] = ()
    """Its own words for the line, which arrive in `Check.options`."""
    said: Mapping[str, str] = {}
    """Other words for those in a sentence."""

    stats: tuple[str, ...] = ()
    """What a sentence may name before `save`, besides the modifiers on a sheet."""

    sure_faces: tuple[int, int] | None = None
    """The faces that surely pass and fail, for when the GM says only `he fails`."""

    def check(self, save: SavingThrow) -> None:
        """Refuse a save that these rules could not settle."""
        if save.versus is not None and not self.needs_a_number:
            raise Refused("A save here is against one's own score, with no number after it.")
        self.stat_called(save.stat)
        if save.other_stat:
            self.stat_called(save.other_stat)

    def best_stat(self, who: Combatant, save: SavingThrow) -> str:
        stats = [save.stat, save.other_stat] if save.other_stat else [save.stat]
        return max(stats, key=lambda stat: self.figure(who, self.stat_called(stat)).value)


def number_to_reach(scene: "Scene", save: SavingThrow) -> int | None:
    """It is asked for, if the rules need one and the save has none."""
    if save.versus is not None or not scene.ruleset.saves.needs_a_number:
        return save.versus
    prompt = " ".join(["What number must the", *str(save).upper().split(), "save reach?"])
    return scene.ask.number(Number(scene.unused_key("number to reach"), prompt, usual=USUAL_NUMBER))


def offer_to_end_conditions(scene: "Scene", turn: TurnEnding) -> None:
    who = scene[turn.who]
    if who.dead or who.status.out or (who.down and not who.pc):
        return
    for condition in who.conditions:
        if not (condition.save and condition.counting):
            continue
        save = condition.save
        options: dict[str, AnyEffect] = (
            {} if save.versus is None else {f"vs {save.versus}": Versus(save.versus)}
        )
        options[f"ends {quoted(condition.name)}"] = Ends(condition.name)
        stat = scene.ruleset.saves.best_stat(who, save)
        test = MakeTest(who=(who.id,), text=stat, options=tuple(options), effects=tuple(options.values()))
        prompt = f"{who.name} may save ({save}) to stop being {condition.name}."
        scene.offer(
            test,
            prompt,
            default=True,
            title=f"{who.name} saves?",
            to_its_player=f"Save to stop being {condition.name}?",
        )
