"""What the sheets of these games have in common."""

import re
from collections.abc import Callable, Iterator

from tracker.engine import limits
from tracker.engine.combatant import Combatant
from tracker.engine.dice import D20, Die
from tracker.engine.draft import Draft
from tracker.engine.effects import AnyEffect, Area, Effect, Label, NumberChange, effect_from, of_kind
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.questions import Keep, Roll, Rolled
from tracker.engine.sheet import Weapon
from tracker.engine.status import FLED, SURRENDERED
from tracker.engine.terms import MORE_DAMAGE, EffectWord, Field
from tracker.engine.text import comparable
from tracker.language.weapons import sounds_ranged

ATTACKS, ATTACK_DIE, SAVE_DIE, RANGED, TO_HIT = "attacks", "attack die", "save die", "ranged", "to hit"
USUAL_AC = 10
# A player need not say what the weapon is. Its damage is then asked for as a number.
NO_WEAPON = Weapon("attack")

_BONUS = r"(?P<amount>[+-][0-9]{1,6})"
_DIE = r"(?P<sign>[+-]) ?1?d(?P<sides>[2-9]|[1-9][0-9]{1,2})"
_ATTACKS = "(?:attacks?|attack rolls|to hit)"
_ONLY_SHOWN = r"(?:reach|range|within) .+|[0-9]+-foot.+|melee|thrown|finesse|light|heavy|two-handed|spell"


def _die(kind: str) -> Callable[[re.Match[str]], Effect]:
    """Its amount is its size, and negative if it is taken off."""
    return lambda found: Effect(kind, amount=int(found["sign"] + found["sides"]))


EFFECT_WORDS = (
    EffectWord(
        "attacks +1",
        "On the bearer's attack rolls",
        lambda found: NumberChange(ATTACKS, int(found["amount"])),
        rf"(?=.*(?:attack|hit))(?:{_ATTACKS} ?)?{_BONUS}(?: (?:to )?{_ATTACKS})?",
    ),
    EffectWord(
        "attacks +d4", "A die, which is asked for with the d20", _die(ATTACK_DIE), rf"{_ATTACKS} ?{_DIE}"
    ),
    EffectWord("saves -d4", "Likewise", _die(SAVE_DIE), rf"saves? ?{_DIE}"),
    MORE_DAMAGE,
)


def _read_xp(value: str, draft: Draft) -> None:
    draft.put(XP.key, limits.number(value.replace(",", "")))


HP = Field("HP", "pool", "8")
XP = Field("XP", "number", "25", pattern="[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+", read=_read_xp)


def weapon_effects(weapon: Weapon) -> Iterator[AnyEffect]:
    for tag in weapon.tags:
        if found := re.fullmatch(f"{_BONUS}(?: to hit)?", comparable(tag)):
            yield effect_from(TO_HIT, found, tag)
        elif comparable(tag) in (RANGED, "missile"):
            yield Effect(RANGED, source=tag)
        elif comparable(tag) == "area":
            yield Area(source=tag)
        elif re.fullmatch(_ONLY_SHOWN, comparable(tag)):
            yield Label(source=tag)
    if sounds_ranged(weapon) and not weapon.tagged("melee|ranged"):
        yield Effect(RANGED)


def require_a_sound_weapon(who: Combatant) -> None:
    for weapon in who.weapons:
        if any(die.explodes for die in weapon.damage.each):
            raise Refused(f"No dice explode in these rules, so leave the ! off the {weapon.name}.")


def own_bonus(weapon: Weapon) -> int | None:
    written = of_kind(TO_HIT, weapon.effects)
    return written[0].amount if written else None


def extra_dice(who: Combatant, kind: str, weapon: Weapon | None = None) -> tuple[Die, ...]:
    """Those that effects add to a d20, or take from it."""
    sizes = [effect.amount or 0 for effect in of_kind(kind, who.effects_in_force(weapon))]
    return tuple(Die(abs(size), kind="+" if size > 0 else "-") for size in sizes)


def experience(state: Encounter) -> Iterator[str]:
    everyone = (state.combatants | state.departed).values()
    beaten = [
        who
        for who in everyone
        if not who.is_of_the_party and (who.down or who.status.out in (FLED, SURRENDERED))
    ]
    if total := sum(who.number(XP.key) for who in beaten):
        pcs = sum(who.pc for who in state.combatants.values())
        each = f", or {total // pcs:,} for each of {pcs} PCs" if pcs > 1 else ""
        yield f"XP of the fallen and the fled: {total:,}{each}."


def d20_roll(
    key: str,
    purpose: str,
    who: Combatant,
    more: tuple[Die, ...],
    bonus: int,
    needs: int | None,
    keep: Keep = "sum",
) -> Roll:
    """A d20, or two to `keep` one of, plus `more` dice and a bonus, against the total that it `needs`."""
    dice = (D20,) * (1 if keep == "sum" else 2) + more
    if needs is None:
        return Roll(key, purpose, dice, bonus, keep, by=who.id, takes_any_total=True)

    def gist(rolled: Rolled) -> tuple[bool, ...]:
        return rolled.total >= needs, rolled.kept == 1, rolled.kept == 20

    verdicts = needs, needs - 1
    return Roll(
        key, purpose, dice, bonus, keep, by=who.id, takes_any_total=True, verdicts=verdicts, gist=gist
    )
