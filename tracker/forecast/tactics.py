"""What each combatant of a simulated fight chooses to do. What comes of it is up to the real actions."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.combatant import PARTY, Combatant
from tracker.engine.commands import Attack, Command, Use
from tracker.engine.damage import is_immune_to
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
from tracker.engine.ruleset import Ruleset
from tracker.engine.scene import Scene
from tracker.engine.sheet import Weapon
from tracker.engine.status import DEAD, DOWN, FLED
from tracker.engine.swings import always_covers, is_ready, multiattack
from tracker.engine.text import as_one_word
from tracker.forecast.dice import Work
from tracker.forecast.estimates import Estimates, health

_LOW = 1 / 3

# What one combatant chooses to do, from its id, its target's and all its enemies'.
Plan = Callable[[str, str, Sequence[str], Scene], "Move"]


class Move(Struct, frozen=True):
    """What one combatant does now, and the `further` attacks of its turn, which may find another target."""

    commands: Sequence[Command] = ()
    further: Sequence[Plan] = ()


def looks_further(who: Combatant) -> bool:
    """Whether what it chooses depends on all its enemies, and not only on its target."""
    return who.has(Area) or any(it.has(Area) and is_ready(it, who) for it in who.attacks)


def deals_what_it_has_left(who: Combatant) -> bool:
    """As a dragon's breath may, which makes an attack depend on its attacker's wounds."""
    return any(it.forced_save.is_what_is_left for it in who.attacks if it.forced_save)


def between_turns(who: Combatant) -> list[Weapon]:
    """Its attacks that spend what it has each round, as legendary actions do."""
    if not who.has(Limit):
        return []
    each_round = {it.of for it in of_kind(Limit, who.effects) if it.refill == "turn"}
    return [it for it in who.attacks if any(cost.of in each_round for cost in of_kind(Spends, it.effects))]


class Tactics:
    """The party plays carelessly or carefully. Everyone else always plays in one way."""

    def __init__(self, ruleset: Ruleset, estimates: Estimates, work: Work, *, careful: bool) -> None:
        self._ruleset, self._careful, self.careful_side = ruleset, careful, PARTY if careful else None
        self._mean_damage, self._harm = partial(estimates.mean_damage, work), partial(estimates.harm, work)
        self._once_with = cache(lambda weapon: partial(self._attack_once, weapon))  # a plan is a cache's key

    def turn(self, id: str, target: str, enemies: Sequence[str], scene: Scene) -> Move:
        who = scene[id]
        if who.side == self.careful_side and (potion := self._potion_if_low(who)):
            return Move([Use(who=(id,), text=potion.name)])
        if not who.attacks:
            return Move()
        usual = _usual_weapons(who)
        special = self._best_other_attack(who, usual, target, enemies, scene.state)
        if not special and (first := self._ruleset.instead_of_attack(who)):
            return Move([first])
        if not special and (who.weapon or who.attacks[0]) in between_turns(who):
            return Move()
        weapons = [special] * special.count if special else usual
        if len(weapons) > 1 and self._ruleset.rolls_to_hit and not any(it.is_limited for it in weapons):
            now, *further = map(self._once_with, weapons)
            return Move(now(id, target, enemies, scene).commands, further)
        attack = _attack(who, special, target, enemies, scene.state)
        if attack.targets == (target,) and (scene[target].dead or scene[target].status.out):
            return Move()  # it was picked before others struck
        return self._with_any_care(scene, attack, special or who.weapon)

    def _attack_once(
        self, weapon: Weapon, id: str, target: str, enemies: Sequence[str], scene: Scene
    ) -> Move:
        attack = _attack(scene[id], weapon, target, enemies, scene.state)
        return self._with_any_care(scene, replace(attack, effects=(AttackCount(1),)), weapon)

    def _with_any_care(self, scene: Scene, attack: Attack, weapon: Weapon | None) -> Move:
        if self._careful and weapon and not weapon.forced_save:
            return Move(self._ruleset.with_care(scene, attack, self._harm))
        return Move([attack])

    def between_turns(self, id: str, target: str, enemies: Sequence[str], scene: Scene) -> Move:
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

        return Move([_attack(who, max(ready, key=worth), target, enemies, scene.state)] if ready else [])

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
        self, who: Combatant, usual: list[Weapon], target: str, enemies: Sequence[str], state: Encounter
    ) -> Weapon | None:
        """One that does more than what is in hand, or than its Multiattack. The careless spend no uses."""
        may_spend = self._careful or who.side != PARTY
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
            worth += self._mean_damage(who, weapon, victim)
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
