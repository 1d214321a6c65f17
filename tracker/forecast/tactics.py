"""What each combatant of a simulated fight chooses to do. What comes of it is up to the real actions."""

from collections.abc import Sequence

from msgspec import msgpack
from msgspec.structs import replace

from tracker.engine.combatant import PARTY, Combatant
from tracker.engine.commands import Attack, Command, Use
from tracker.engine.damage import is_immune_to
from tracker.engine.dice import as_dice
from tracker.engine.effects import Area, Heals, NoHealing, of_kind
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.odds import attack_odds
from tracker.engine.ruleset import Ruleset
from tracker.engine.scene import Scene
from tracker.engine.sheet import TEMP, Weapon
from tracker.engine.swings import always_covers, is_ready, multiattack
from tracker.engine.text import as_one_word
from tracker.forecast.dice import Work
from tracker.reports.chances import budget

_LOW = 1 / 3
_WORK_FOR_ONE_ATTACKS_ODDS = 100_000  # past it, the attack is made without a thought


def unwounded(who: Combatant) -> bytes:
    """All of a sheet but whose it is and what its pools hold."""
    return msgpack.encode((replace(who, id="", name="", pools={}), list(who.pools)))


def has_an_area(who: Combatant) -> bool:
    """If so, what it does depends on all its enemies and not only on its target."""
    return any(weapon.has(Area) for weapon in who.attacks) or who.has(Area)


class Tactics:
    """The party plays carelessly or carefully. Everyone else always plays in one way."""

    def __init__(self, ruleset: Ruleset, work: Work, *, careful: bool) -> None:
        self._ruleset, self._work, self._careful = ruleset, work, careful
        self._odds: dict[tuple[bytes, bytes, str], tuple[list[tuple[int, float]], float]] = {}

    def takes_care(self, who: Combatant) -> bool:
        return self._careful and who.side == PARTY

    def health(self, who: Combatant) -> int:
        """What makes one enemy weaker than another."""
        return sum(map(who.left, {TEMP, self._ruleset.main_pool, who.life.pool}))

    def turn(self, scene: Scene, who: Combatant, target: str, enemies: Sequence[str]) -> Sequence[Command]:
        if self.takes_care(who) and (potion := self._potion_if_low(who)):
            return [Use(who=(who.id,), text=potion.name)]
        special = self._special_attack(who, scene[target], len(enemies))
        if not special and (first := self._ruleset.instead_of_attack(who)):
            return [first]
        targets: tuple[str, ...] = (target,)
        if has_an_area(who):
            weapons = [special] if special else _usual_weapons(who)
            if any(weapon.has(Area) for weapon in weapons) or always_covers(who, enemies, scene.state):
                targets += tuple(id for id in enemies if id != target)
        attack = Attack(who=(who.id,), targets=targets, weapon=as_one_word(special.name) if special else "")
        is_rolled = who.weapon and not (special and special.forced_save)
        return self._ruleset.with_care(scene, attack, self._harm) if self._careful and is_rolled else [attack]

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

    def _special_attack(self, who: Combatant, target: Combatant, enemies: int) -> Weapon | None:
        """One that has recharged, is stronger, or gives something new. The careless spend no uses."""
        may_spend = self._careful or who.side != PARTY
        for weapon in who.attacks:
            if not (weapon.limit or weapon.forced_save) or not is_ready(weapon, who):
                continue
            if weapon.limit and weapon.limit.recharges:
                return weapon
            is_stronger = _strength(weapon, enemies) > sum(
                _strength(each, enemies) for each in _usual_weapons(who)
            )
            given = weapon.forced_save.conditions if weapon.forced_save else ()
            is_new = any(not target.condition(it.name) and not is_immune_to(it.name, target) for it in given)
            if (may_spend or not weapon.limit) and (is_stronger or is_new):
                return weapon
        return None

    def _harm(self, state: Encounter, attack: Attack) -> float:
        who, target = state[attack.who[0]], state[attack.targets[0]]
        key = unwounded(who), unwounded(target), attack.weapon
        if key not in self._odds:
            self._odds[key] = self._work_out(state, attack)
        damage, drop = self._odds[key]
        if self._ruleset.main_pool not in target.pools:
            return drop
        left = max(1, self.health(target))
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


def _usual_weapons(who: Combatant) -> list[Weapon]:
    return multiattack(who) or ([who.weapon] if who.weapon else [])


def _strength(weapon: Weapon, enemies: int) -> float:
    """The mean of its dice, for each attack that it makes and each enemy that it reaches."""
    dice = as_dice(weapon.forced_save.damage or 0) if weapon.forced_save else weapon.damage
    mean = sum(die.sides + 1 for die in dice.each) / 2 + dice.bonus
    return mean * weapon.count * (enemies if weapon.has(Area) else 1)
