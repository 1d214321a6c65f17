"""What each combatant of a simulated fight chooses to do. What comes of it is up to the real actions."""

from collections.abc import Sequence
from functools import partial

from msgspec import msgpack
from msgspec.structs import replace

from tracker.engine.combatant import PARTY, Combatant
from tracker.engine.commands import Attack, Command, Use
from tracker.engine.damage import is_immune_to
from tracker.engine.dice import as_dice
from tracker.engine.effects import (
    Area,
    AttackCount,
    Heals,
    Limit,
    NewCondition,
    NoHealing,
    SkipsTurn,
    Spends,
    of_kind,
)
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.odds import attack_odds
from tracker.engine.ruleset import Ruleset
from tracker.engine.scene import Scene
from tracker.engine.sheet import TEMP, Weapon
from tracker.engine.status import DEAD, DOWN, FLED
from tracker.engine.swings import always_covers, is_ready, multiattack
from tracker.engine.text import as_one_word
from tracker.forecast.dice import Work
from tracker.reports.chances import budget

_LOW = 1 / 3
_SHARE_AFTER_A_SAVE = 0.75  # for half, at even odds
_WORK_FOR_ONE_ATTACKS_ODDS = 100_000  # past it, the attack is made without a thought


def unwounded(who: Combatant) -> bytes:
    """All of a sheet but whose it is and what its pools hold."""
    return msgpack.encode((replace(who, id="", name="", pools={}), list(who.pools)))


def health(who: Combatant, ruleset: Ruleset) -> int:
    """What makes one enemy weaker than another."""
    return sum(map(who.left, {TEMP, ruleset.main_pool, who.life.pool}))


def looks_further(who: Combatant) -> bool:
    """Whether what it does depends on more than its target: on all its enemies, or on its own wounds."""
    breaths = [it.forced_save for it in who.attacks if it.forced_save]
    return (
        any(it.has(Area) for it in who.attacks) or who.has(Area) or any(it.is_what_is_left for it in breaths)
    )


def between_turns(who: Combatant) -> list[Weapon]:
    """Its attacks that spend what it has each round, as legendary actions do."""
    if not who.has(Limit):
        return []
    each_round = {it.of for it in of_kind(Limit, who.effects) if it.refill == "turn"}
    return [it for it in who.attacks if any(cost.of in each_round for cost in of_kind(Spends, it.effects))]


class Tactics:
    """The party plays carelessly or carefully. Everyone else always plays in one way."""

    def __init__(self, ruleset: Ruleset, start: Encounter, work: Work, *, careful: bool) -> None:
        self._start, self.careful_side = start, PARTY if careful else None
        self._as_it_began = {
            id: msgpack.encode(replace(it, id="", name="")) for id, it in start.combatants.items()
        }
        self._means: dict[object, float] = {}
        self._ruleset, self._work, self._careful = ruleset, work, careful
        self._odds: dict[tuple[bytes, bytes, str], tuple[list[tuple[int, float]], float]] = {}

    def turn(self, id: str, target: str, enemies: Sequence[str], scene: Scene) -> Sequence[Command]:
        who = scene[id]
        if who.side == self.careful_side and (potion := self._potion_if_low(who)):
            return [Use(who=(id,), text=potion.name)]
        if not who.attacks:
            return []
        special = self._best_other_attack(who, target, enemies, scene.state)
        if not special and (first := self._ruleset.instead_of_attack(who)):
            return [first]
        if not special and (who.weapon or who.attacks[0]) in between_turns(who):
            return []
        attack = _attack(who, special, target, enemies, scene.state)
        if attack.targets == (target,) and (scene[target].dead or scene[target].status.out):
            return []  # it was picked before others struck
        is_rolled = who.weapon and not (special and special.forced_save)
        return self._ruleset.with_care(scene, attack, self._harm) if self._careful and is_rolled else [attack]

    def between_turns(self, id: str, target: str, enemies: Sequence[str], scene: Scene) -> Sequence[Command]:
        """The one that does most for what it costs."""
        who = scene[id]
        ready = (
            []
            if who.why_no_turn(scene.state.round)
            else [it for it in between_turns(who) if is_ready(it, who)]
        )

        def worth(weapon: Weapon) -> float:
            cost = of_kind(Spends, weapon.effects)[0].count
            return self._worth(who, weapon, target, enemies, scene.state) / cost

        return [_attack(who, max(ready, key=worth), target, enemies, scene.state)] if ready else []

    def _potion_if_low(self, who: Combatant) -> Weapon | None:
        main = self._ruleset.main_pool
        pool = who.pools.get(main)
        if not pool or pool.current > pool.max * _LOW or who.under(NoHealing):
            return None
        for item in who.usable:
            healed = [it.pool or main for it in of_kind(Heals, item.effects)]
            if main in healed and item.limit and who.uses()[item.name].left:
                return item
        return None

    def _best_other_attack(
        self, who: Combatant, target: str, enemies: Sequence[str], state: Encounter
    ) -> Weapon | None:
        """One that does more than what is in hand, or than its Multiattack. The careless spend no uses."""
        usual, may_spend = _usual_weapons(who), self._careful or who.side != PARTY
        not_now = between_turns(who)
        others = [
            it
            for it in who.attacks
            if usual != [it] * it.count and is_ready(it, who) and it not in not_now
            if may_spend or not it.limit or it.limit.recharges
        ]
        if not others:
            return None
        worth = partial(self._worth, who, target=target, enemies=enemies, state=state)
        best = max(others, key=lambda it: worth(it) * it.count)
        return best if worth(best) * best.count > sum(map(worth, usual)) else None

    def _worth(
        self, who: Combatant, weapon: Weapon, target: str, enemies: Sequence[str], state: Encounter
    ) -> float:
        """The mean damage of one attack, to all whom it reaches. Stopping one is worth half its health."""
        reached = enemies if weapon.has(Area) or always_covers(who, enemies, state) else [target]
        worth = 0.0
        for victim in map(state.__getitem__, reached):
            worth += self._mean_damage(who, weapon, victim, state)
            if weapon.forced_save and any(
                self._would_stop(it, victim) for it in weapon.forced_save.conditions
            ):
                worth += max(1, health(victim, self._ruleset)) / 2
        return worth

    def _would_stop(self, new: NewCondition, victim: Combatant) -> bool:
        stops = new.name in (DEAD, DOWN, FLED) or of_kind(
            SkipsTurn, new.effects or self._ruleset.usual_effects(new.name)
        )
        return bool(stops) and not victim.condition(new.name) and not is_immune_to(new.name, victim)

    def _mean_damage(self, who: Combatant, weapon: Weapon, victim: Combatant, state: Encounter) -> float:
        """Worked out as both were at the start, but for their conditions, so that it seldom has to be."""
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
            damage, drop = self._work_out(start, once)
            mean = sum(amount * chance for amount, chance in damage) if damage else _mean_of_its_dice(weapon)
            self._means[key] = mean if self._ruleset.main_pool in victim.pools else drop
        return self._means[key]

    def _harm(self, state: Encounter, attack: Attack) -> float:
        who, target = state[attack.who[0]], state[attack.targets[0]]
        key = unwounded(who), unwounded(target), attack.weapon
        if key not in self._odds:
            self._odds[key] = self._work_out(state, attack)
        damage, drop = self._odds[key]
        if self._ruleset.main_pool not in target.pools:
            return drop
        left = max(1, health(target, self._ruleset))
        return sum(min(amount, left) * chance for amount, chance in damage) / left

    def _work_out(self, state: Encounter, attack: Attack) -> tuple[list[tuple[int, float]], float]:
        within_reason = budget(_WORK_FOR_ONE_ATTACKS_ODDS)

        def spend(work: int) -> None:
            within_reason(work)
            self._work.spend(work)

        try:
            odds = attack_odds(self._ruleset, state, attack, spend=spend)
        except Refused:
            return [], 0
        return [(amount, float(chance)) for amount, chance in odds.damage.items()], float(odds.drop)


def _attack(
    who: Combatant, weapon: Weapon | None, target: str, enemies: Sequence[str], state: Encounter
) -> Attack:
    weapons = [weapon] if weapon else _usual_weapons(who)
    reaches_all = any(it.has(Area) for it in weapons) or always_covers(who, enemies, state)
    targets = (target, *(id for id in enemies if reaches_all and id != target))
    return Attack(who=(who.id,), targets=targets, weapon=as_one_word(weapon.name) if weapon else "")


def _usual_weapons(who: Combatant) -> list[Weapon]:
    """One for each attack."""
    in_hand = who.weapon
    is_for_its_turn = in_hand not in between_turns(who)
    return multiattack(who) or ([in_hand] * in_hand.count if in_hand and is_for_its_turn else [])


def _mean_of_its_dice(weapon: Weapon) -> float:
    dice = as_dice(weapon.forced_save.damage or 0) if weapon.forced_save else weapon.damage
    return sum(die.sides + 1 for die in dice.each) / 2 + dice.bonus
