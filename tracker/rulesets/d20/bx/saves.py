"""The save: a d20 at or above one of five numbers."""

from tracker.engine.combatant import Combatant
from tracker.engine.effects import SAVES
from tracker.engine.errors import Refused
from tracker.engine.figures import Figure, because
from tracker.engine.questions import Number
from tracker.engine.saving_throws import Check, SaveRules
from tracker.engine.scene import Scene
from tracker.engine.text import comparable, listed
from tracker.rulesets.d20 import sheet
from tracker.rulesets.d20.bx.numbers import SAVE_NAMES, saves_of

_OTHER_NAMES = {
    "poison": "death", "wand": "wands", "petrification": "paralysis", "petrify": "paralysis",
    "spell": "spells", "magic": "spells",
}  # fmt: skip
_USUAL = 14  # what a forecast takes an unknown number to be


def save_called(word: str) -> str:
    name = _OTHER_NAMES.get(comparable(word), comparable(word))
    if name not in SAVE_NAMES:
        unknown = f"There is no save against “{word}”. " if word else ""
        raise Refused(f"{unknown}Say which: death, poison, {listed(SAVE_NAMES[1:], 'or')}.")
    return name


def _number(who: Combatant, name: str) -> int | None:
    saves = saves_of(who)
    return saves[SAVE_NAMES.index(name)] if saves else None


def _roll(scene: Scene, check: Check) -> bool:
    who = check.who
    number = _number(who, check.stat)
    if number is None:
        prompt = f"What does {who.name} need to save against {check.stat}?"
        number = scene.ask.number(Number(f"{check.key} needs", prompt, usual=_USUAL, by=who.id))
    bonus, purpose = who.figure(SAVES, check.bonus or 0), f"{who.name} saves against {check.stat} {number}"
    more = sheet.extra_dice(who, sheet.SAVE_DIE)
    rolled = scene.ask.roll(sheet.d20_roll(check.key, purpose, who, more, bonus.value, number))
    passed = rolled.total >= number
    if scene.narrating:
        scene.say(f"{purpose}: {rolled}{because(bonus.causes)}, {'success' if passed else 'failure'}.")
    return passed


SAVE_RULES = SaveRules(
    roll=_roll,
    figure=lambda who, name: Figure(-(_number(who, name) or _USUAL)),
    stat_called=save_called,
    needs_a_number=False,
    usage="WHO test poison [+2]",
    stats=(*SAVE_NAMES, *_OTHER_NAMES),
)
