"""How much an attack is likely to do, by its exact odds. Both ways of playing a fight share these."""

from msgspec import msgpack
from msgspec.structs import replace

from tracker.engine.combatant import Combatant
from tracker.engine.commands import Attack
from tracker.engine.dice import as_dice
from tracker.engine.effects import (
    AttackCount,
)
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.odds import attack_odds
from tracker.engine.ruleset import Ruleset
from tracker.engine.sheet import TEMP, Weapon
from tracker.engine.text import as_one_word
from tracker.forecast.dice import Work
from tracker.reports.chances import budget

_SHARE_AFTER_A_SAVE = 0.75  # for half, at even odds
_WORK_FOR_ONE_ATTACKS_ODDS = 100_000  # past it, the attack is made without a thought


def unwounded(who: Combatant) -> bytes:
    """All of a sheet but whose it is and what its pools hold."""
    return msgpack.encode((replace(who, id="", name="", pools={}), list(who.pools)))


def health(who: Combatant, ruleset: Ruleset) -> int:
    """What makes one enemy weaker than another."""
    return sum(map(who.left, {TEMP, ruleset.main_pool, who.life.pool}))


class Estimates:
    """Each is worked out once, at the cost of the `work` of whoever first asks."""

    def __init__(self, ruleset: Ruleset, start: Encounter) -> None:
        self._ruleset, self._start = ruleset, start
        self._as_it_began = {
            id: msgpack.encode(replace(it, id="", name="")) for id, it in start.combatants.items()
        }
        self._means: dict[object, float] = {}
        self._odds: dict[object, tuple[dict[int, float], float]] = {}

    def mean_damage(self, work: Work, who: Combatant, weapon: Weapon, victim: Combatant) -> float:
        """Of one attack, with both as they began but for their conditions, so that it is seldom new."""
        if weapon.forced_save and weapon.forced_save.is_what_is_left:
            return who.left(self._ruleset.main_pool) * _SHARE_AFTER_A_SAVE
        key = (
            weapon.name,
            *((self._as_it_began[it.id], *(c.name for c in it.conditions)) for it in (who, victim)),
        )
        if key not in self._means:
            start = self._start.copy()
            for each in (who, victim):
                start.combatants[each.id] = start[each.id].with_status(
                    conditions=each.conditions, out="", empty=(), spent={}
                )
            once = Attack(
                who=(who.id,),
                targets=(victim.id,),
                weapon=as_one_word(weapon.name),
                effects=(AttackCount(1),),
            )
            damage, drop = self._work_out(work, start, once)
            mean = (
                sum(amount * chance for amount, chance in damage.items())
                if damage
                else _mean_of_its_dice(weapon)
            )
            self._means[key] = mean if self._ruleset.main_pool in victim.pools else drop
        return self._means[key]

    def harm(self, work: Work, state: Encounter, attack: Attack) -> float:
        """The share of what its one target has left that the whole attack would take."""
        who, target = state[attack.who[0]], state[attack.targets[0]]
        key = unwounded(who), unwounded(target), attack.weapon
        if key not in self._odds:
            self._odds[key] = self._work_out(work, state, attack)
        damage, drop = self._odds[key]
        if self._ruleset.main_pool not in target.pools:
            return drop
        left = max(1, health(target, self._ruleset))
        return sum(min(amount, left) * chance for amount, chance in damage.items()) / left

    def _work_out(self, work: Work, state: Encounter, attack: Attack) -> tuple[dict[int, float], float]:
        """The chance of each amount of damage, and that of dropping the target."""
        within_reason = budget(_WORK_FOR_ONE_ATTACKS_ODDS)

        def spend(amount: int) -> None:
            within_reason(amount)
            work.spend(amount)

        try:
            odds = attack_odds(self._ruleset, state, attack, spend=spend)
        except Refused:
            return {}, 0
        return {amount: float(chance) for amount, chance in odds.damage.items()}, float(odds.drop)


def _mean_of_its_dice(weapon: Weapon) -> float:
    dice = as_dice(weapon.forced_save.damage or 0) if weapon.forced_save else weapon.damage
    return sum(die.sides + 1 for die in dice.each) / 2 + dice.bonus
