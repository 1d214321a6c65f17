"""Damage of several types, in rules where each type meets the defences apart."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.combatant import Combatant
from tracker.engine.damage import TYPES, Harm, Wounded, after_defences, defences_met, type_called
from tracker.engine.dice import Dice, Die, largest_first
from tracker.engine.questions import Roll, Rolled
from tracker.engine.scene import Scene

_QUALITIES = ("silver", "magic")  # these are true of all of a weapon's damage


class Portion(Struct, frozen=True):
    """What one type of the damage rolled."""

    rolled: Rolled
    types: frozenset[str]
    kind: str = ""


def roll_portions(
    scene: Scene,
    roll: Roll,
    dice: Dice,
    types: frozenset[str],
    targets: Sequence[Combatant],
    *,
    is_halved: bool = False,
) -> list[Portion]:
    """`roll` gives the key, purpose and roller. There is one question, unless the types could fare apart."""
    by_kind: dict[str, list[Die]] = {}
    for die in dice.each:
        by_kind.setdefault(type_called(die.kind), []).append(die)
    qualities = frozenset(it for it in types if it in _QUALITIES or it not in TYPES)
    types_of = {
        kind: qualities | {kind} if kind and kind not in _QUALITIES else types | {kind} - {""}
        for kind in by_kind
    }
    met = [[{*defences_met(who, it)} for who in targets] for it in types_of.values()]
    are_alike = all(each == met[0] for each in met)
    whole = frozenset().union(*types_of.values()) if by_kind else types
    if len(by_kind) < 2 or (are_alike and not is_halved and not any("resists" in it for it in met[0])):
        asked = replace(roll, dice=largest_first(dice.each), bonus=dice.bonus)
        rolled = scene.ask.roll(asked) if dice.terms else Rolled(asked, dice.bonus)
        return [Portion(rolled, next(iter(types_of.values()), whole))]
    portions: list[Portion] = []
    for kind, own in by_kind.items():
        may_be_all = are_alike and not portions
        asked = replace(
            roll,
            key=f"{roll.key} {kind}" if portions else roll.key,
            purpose=f"{roll.purpose}, the {kind or 'rest'}{' (or = the whole total)' if may_be_all else ''}",
            dice=largest_first(own),
            bonus=0 if portions else dice.bonus,
            takes_any_total=roll.takes_any_total or may_be_all,
        )
        portions.append(Portion(scene.ask.roll(asked), types_of[kind], kind))
        if may_be_all and not portions[0].rolled.faces:
            return [replace(portions[0], kind="")]
    return portions


def in_words(portions: Sequence[Portion]) -> str:
    return " and ".join(f"{it.rolled} {it.kind}".strip() for it in portions)


def wound(
    scene: Scene, harm: Harm, portions: Sequence[Portion], *, is_halved: bool = False, least: int = 0
) -> Wounded:
    """Each is halved and meets the defences, and then they land as one."""
    target, total, reasons, types = scene[harm.target], 0, list[str](), frozenset[str]()
    for portion in portions:
        points = max(least, portion.rolled.total) // (2 if is_halved else 1)
        left, reason = after_defences(target, replace(harm, amount=points, types=portion.types))
        total, types = total + left, types | (portion.types if left else frozenset())
        reasons += filter(None, [reason])
    wounded = scene.hurt(replace(harm, amount=total, types=types, meets_defences=False))
    if not reasons:
        return wounded
    return replace(wounded, words=f"{'; '.join(reasons)}: {wounded.words}" if total else "; ".join(reasons))
