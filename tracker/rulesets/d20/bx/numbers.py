"""The numbers of a B/X sheet: either kind of AC, and all that follows from Hit Dice."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.combatant import Combatant
from tracker.engine.dice import Dice, Die
from tracker.engine.draft import Amount, Draft
from tracker.engine.errors import Refused
from tracker.engine.sheet import Life
from tracker.engine.terms import Field
from tracker.language.stats import put_pool
from tracker.rulesets.d20 import sheet

SAVE_NAMES = ("death", "wands", "paralysis", "breath", "spells")
_BOTH_ACS = 19  # ascending and descending add up to this
_HIGHEST_DESCENDING = 9
_HIT_DICE = r"(?P<count>½|1/2|[0-9]{1,2})\**(?: ?(?P<modifier>[+-] ?[0-9]{1,3}))?\**"
# From so many Hit Dice up.
_SAVES = {
    22: (2, 2, 2, 2, 2), 19: (2, 2, 2, 2, 4), 16: (2, 3, 4, 3, 6), 13: (4, 5, 6, 5, 8), 10: (6, 7, 8, 8, 10),
    7: (8, 9, 10, 10, 12), 4: (10, 11, 12, 13, 14), 1: (12, 13, 14, 15, 16), 0: (14, 15, 16, 17, 18),
}  # fmt: skip


def _read_ac(value: str, draft: Draft) -> None:
    plain, bracketed = (re.search(it, value) for it in (r"^-?[0-9]+", r"(?<=\[)[0-9]+"))
    number = limits.number(plain[0]) if plain else 0
    ascending = _BOTH_ACS - number if bracketed or number <= _HIGHEST_DESCENDING else number
    if bracketed and plain and int(bracketed[0]) != ascending:
        raise Refused(f"AC {number} is [{ascending}], and not [{bracketed[0]}]. Give one of them.")
    draft.put(AC.key, limits.number(bracketed[0]) if bracketed else ascending)


def in_words(ascending: int) -> str:
    return f"{_BOTH_ACS - ascending} [{ascending}]"


def _write_ac(draft: Draft) -> str:
    ascending = draft.stats.get(AC.key)
    return in_words(ascending) if isinstance(ascending, int) else ""


def _read_hit_dice(value: str, draft: Draft) -> None:
    dice, _, points = value.partition("(")
    draft.put(HD.key, dice.replace(" ", "").replace("1/2", "½"))
    if points:
        put_pool(draft, sheet.HP.label, re.sub("[^0-9]", "", points))


def _read_thac0(value: str, draft: Draft) -> None:
    draft.put(AB.key, _BOTH_ACS - limits.number(value.partition("[")[0].strip()))


def _read_saves(value: str, draft: Draft) -> None:
    numbers, _, remark = value.partition("(")
    written = " ".join(map("{}{}".format, "DWPBS", re.findall("[0-9]+", numbers)))
    draft.put(SV.key, f"{written} ({remark}" if remark else written)


AC = Field(
    "AC", "number", "6 [13]", ("armor class", "armour class"),
    pattern=r"-?[0-9]{1,2}(?: ?\[[0-9]{1,2}\])?|\[[0-9]{1,2}\]", read=_read_ac, write=_write_ac,
)  # fmt: skip
HD = Field(
    "HD", "number", "2+1", ("hit dice",),
    pattern=re.sub(r"\?P<\w+>", "?:", _HIT_DICE) + r"(?: ?\([0-9]{1,6} ?hp\))?", read=_read_hit_dice,
)  # fmt: skip
AB = Field("AB", "modifier", "+1", ("attack bonus",))
THAC0 = Field("THAC0", "number", "19", pattern=r"[0-9]{1,2}(?: ?\[[+-]?[0-9]{1,2}\])?", read=_read_thac0)
SV = Field(
    "SV", "number", "D12 W13 P14 B15 S16", ("saving throws",),
    pattern=" ".join(f"{letter} ?[0-9]{{1,2}}" for letter in "DWPBS") + r"(?: \([^()]+\))?", read=_read_saves,
)  # fmt: skip


def _hit_dice(stats: Mapping[str, int | str]) -> tuple[int, int] | None:
    """Their count, which is 0 for a half, and their modifier."""
    found = re.fullmatch(_HIT_DICE, str(stats.get(HD.key, "")))
    return found and (int(found["count"]) if found["count"].isdecimal() else 0, int(found["modifier"] or 0))


def usual_pools(draft: Draft) -> dict[str, Amount]:
    if not (hit_dice := _hit_dice(draft.stats)):
        return {}
    count, modifier = hit_dice
    return {sheet.HP.key: Amount(Dice(((Die(8),) * count or (Die(4),),), modifier))}


def attack_bonus(who: Combatant) -> int:
    count, modifier = _hit_dice(who.stats) or (0, 0)
    count += modifier > 0
    by_hit_dice = max(0, count - 1) if count <= 7 else min(14, 7 + (count - 8) // 2)
    return who.number(AB.key, by_hit_dice)


def saves_of(who: Combatant) -> tuple[int, ...]:
    """In the order of `SAVE_NAMES`. A PC's are its own or unknown."""
    if SV.key in who.stats:
        return tuple(map(int, re.findall("[0-9]+", str(who.stats[SV.key]))[: len(SAVE_NAMES)]))
    hit_dice = None if who.pc else _hit_dice(who.stats)
    return next(saves for least, saves in _SAVES.items() if hit_dice[0] >= least) if hit_dice else ()


def complete(who: Combatant) -> Combatant:
    sheet.require_a_sound_weapon(who)
    return replace(who, life=Life(sheet.HP.key, 0, 0))
