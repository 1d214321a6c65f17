"""Dice as people write them."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from tracker.engine import limits
from tracker.engine.errors import Refused
from tracker.engine.saved import Saved
from tracker.engine.text import narrow, plain_dashes

# Other languages write W6, k6 or к6. Only the usual sizes count there, since K9 may be a name.
DIE = r"(?:d[0-9]+|[wkкдКД](?:100|1[02]|20|[23468])(?![0-9]))"
_SIGN = r"[+-](?: ?[+-])?"
_ONE_TERM = rf"(?:[0-9]+ ?)?{DIE}!?"
# Dice without words between the terms, for finding them inside a longer line.
DICE = rf"{_ONE_TERM}(?: ?{_SIGN} ?(?:{_ONE_TERM}|[0-9]+))*"
# What would go on calculating with a roll, if it were not taken for a label.
ARITHMETIC = re.compile(
    r"(?:[-+*×/÷^]|(?<![^\W\d])(?:x|times|plus|minus)) ?\(?(?:[0-9]|d[0-9])", re.IGNORECASE
)

_TERM = re.compile(
    rf" ?(?P<sign>{_SIGN})? ?(?:(?:(?P<count>[0-9]+) ?)?(?P<size>{DIE})(?P<explodes>!)?|(?P<flat>[0-9]+))"
    r"(?P<kind>(?: [^\W\d_]+(?:[-'’][^\W\d_]+)*)*)(?= ?[+-]|$)",
    re.IGNORECASE,
)


class Die(Saved, frozen=True):
    """One die. Its `kind` is any word written after it, such as `fire`."""

    sides: int
    explodes: bool = False
    kind: str = ""


class Dice(Saved, frozen=True):
    """Terms such as `2d8 fire`, in written order, and a flat bonus."""

    terms: tuple[tuple[Die, ...], ...]
    bonus: int = 0

    @property
    def each(self) -> tuple[Die, ...]:
        return tuple(die for term in self.terms for die in term)

    def __str__(self) -> str:
        joint = " + " if any(term[0].kind for term in self.terms) else "+"
        if not self.terms:
            return str(self.bonus)
        # With types, the bonus is of the first one's.
        bonuses = {0 if joint == " + " else len(self.terms) - 1: self.bonus}
        terms = (f"{spell(it, bonuses.get(at, 0))} {it[0].kind}".strip() for at, it in enumerate(self.terms))
        return joint.join(terms)


D20 = Die(20)


@lru_cache(maxsize=1024)
def read_dice(text: str) -> Dice:
    written = " ".join(plain_dashes(narrow(text)).split())
    terms: list[tuple[Die, ...]] = []
    bonus = position = 0
    while position < len(written):
        term = _TERM.match(written, position)
        sign = "-" if term and (term["sign"] or "").count("-") == 1 else ""
        if not term or (sign and term["size"]):
            break
        position = term.end()
        kind = term["kind"].strip()
        if term["flat"]:
            bonus += limits.number(sign + term["flat"])
            if kind and terms:
                terms[-1] = tuple(Die(die.sides, die.explodes, kind) for die in terms[-1])
            continue
        count, sides = limits.number(term["count"] or "1"), limits.number(term["size"][1:])
        check_dice(count, sides, text)
        limits.check(sum(map(len, terms)) + count, limits.DICE, "dice in a roll")
        terms.append((Die(sides, bool(term["explodes"]), kind),) * count)
    if position < len(written) or not terms:
        raise Refused(f"Cannot read “{text}” as dice. Write them like d8, 2d6+1 or d12!.")
    return Dice(tuple(terms), limits.number(str(bonus)))


def check_dice(count: int, sides: int, written: str) -> None:
    if not count:
        raise Refused(f"“{written}” rolls no dice.")
    if not 2 <= sides <= limits.SIDES:
        raise Refused(f"“{written}”: the limit for a die is 2 to {limits.SIDES:,} sides.")


def largest_first(dice: Iterable[Die]) -> tuple[Die, ...]:
    return tuple(sorted(dice, key=lambda die: -die.sides))


@lru_cache(maxsize=1024)
def spell(dice: tuple[Die, ...], bonus: int = 0) -> str:
    """`2d8+d6+1`"""
    terms = []
    for (sides, explodes), same in groupby(dice, lambda die: (die.sides, die.explodes)):
        count = len(list(same))
        terms.append(f"{count if count > 1 else ''}d{sides}{'!' if explodes else ''}")
    return "+".join(terms) + (f"{bonus:+}" if bonus else "")


def as_dice(amount: int | Dice) -> Dice:
    return amount if isinstance(amount, Dice) else Dice((), amount)
