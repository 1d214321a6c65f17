"""Damage on its way to a combatant: its types, and the defences that it meets."""

from functools import lru_cache
from itertools import pairwise

from msgspec import Struct

from tracker.engine.combatant import Combatant
from tracker.engine.dice import Dice
from tracker.engine.effects import (
    DamageEachTurn,
    Defence,
    ForcesSave,
    HealingEachTurn,
    OfType,
    Trigger,
    of_kind,
)
from tracker.engine.encounter import Encounter
from tracker.engine.sheet import Weapon
from tracker.engine.status import spellings_of
from tracker.engine.text import comparable, listed, unlabelled

TYPES = (
    "acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic", "piercing", "poison", "psychic",
    "radiant", "slashing", "thunder", "silver", "magic",
)  # fmt: skip
_OTHER_WORDS = {"magical": "magic", "silvered": "silver", "poisonous": "poison"}
# What an immunity to each of these also keeps off. Any other keeps off the condition of its own name.
CONDITIONS_FROM = {
    "poison": "poisoned", "paralysis": "paralysed", "petrification": "petrified", "sleep": "asleep",
    "fear": "frightened", "charm": "charmed", "charms": "charmed", "stun": "stunned", "disease": "diseased",
}  # fmt: skip


class Harm(Struct, frozen=True):
    """Damage that is about to meet a target's defences."""

    target: str
    amount: int
    pool: str = ""  # left out, the main pool
    types: frozenset[str] = frozenset()
    by: str = ""
    weapon: Weapon | None = None  # if it is an attack's
    meets_defences: bool = True
    outcome: str = ""  # of that attack, for rules that react to it
    already_taken: int = 0  # in rules where only the highest of several attacks counts


class Wounded(Struct, frozen=True):
    """Damage has landed. Rules react to this."""

    harm: Harm
    amount: int  # once it had met the defences
    before: Combatant
    words: str  # for the log: `Wolf resists cold, so 2: Wolf 7 → 5`


def type_called(words: str) -> str:
    """`Magical` is magic, and `fire damage` is fire."""
    name = comparable(words).removesuffix(" damage")
    return _OTHER_WORDS.get(name, name)


def types_of_dice(dice: Dice) -> frozenset[str]:
    return frozenset(type_called(term[0].kind) for term in dice.terms if term[0].kind)


@lru_cache(maxsize=1024)
def types_of_weapon(weapon: Weapon) -> frozenset[str]:
    """All that a defence could know it by, besides its dice: its tags, and the words of its name."""
    words = [type_called(word) for word in weapon.name.replace("-", " ").split()]
    pairs = [f"{first} {second}" for first, second in pairwise(words)]  # as in `cold iron mace`
    given = [effect.type for effect in of_kind(OfType, weapon.effects)]
    return frozenset([*words, *pairs, *given, *map(type_called, weapon.tags)])


def types_in(state: Encounter) -> list[str]:
    """Those that a line may name: the usual ones, and any that a sheet in the fight mentions."""
    types = list(TYPES)
    everyone = state.combatants.values()
    for in_force, attacks in dict.fromkeys((who.effects_in_force(), who.attacks) for who in everyone):
        effects = [*in_force, *(it for weapon in attacks for it in weapon.effects)]
        for defence in of_kind(Defence, effects):
            types += [*defence.types, *defence.unless]
        types += [type for healing in of_kind(HealingEachTurn, effects) for type in healing.unless]
        types += [tick.type_or_pool for tick in of_kind(DamageEachTurn, effects)]
        types += [it.consequence.type_or_pool for it in effects if isinstance(it, ForcesSave | Trigger)]
        for weapon in attacks:
            read = {effect.source for effect in weapon.effects}
            types += sorted(types_of_dice(weapon.damage))
            types += [type_called(tag) for tag in weapon.tags if tag.isalpha() and tag not in read]
    pools = {name for who in everyone for name in who.pools}
    return [type for type in dict.fromkeys(types) if type and type not in pools]


def after_defences(target: Combatant, harm: Harm) -> tuple[int, str]:
    """What is left of it, and why. Immunity comes first, then resistance, then vulnerability, each once."""
    met = defences_met(target, harm.types) if harm.meets_defences else {}
    if "immune" in met:
        return 0, f"{target.name} {_in_words(met['immune'], harm.types)}"
    amount = harm.amount // 2 if "resists" in met else harm.amount
    amount = amount * 2 if "vulnerable" in met else amount
    reasons = [_in_words(met[level], harm.types) for level in ("resists", "vulnerable") if level in met]
    return amount, f"{target.name} {' and '.join(reasons)}, so {amount}" if reasons else ""


def defences_met(target: Combatant, types: frozenset[str]) -> dict[str, Defence]:
    """One of each level that damage of these types meets."""
    return {defence.level: defence for defence in target.under(Defence) if defence.meets(types)}


def _in_words(defence: Defence, types: frozenset[str]) -> str:
    verb = {"immune": "is immune to", "resists": "resists", "vulnerable": "is vulnerable to"}[defence.level]
    if met := [type for type in defence.types if type in types]:
        return f"{verb} {listed(met)}"
    return f"{verb} all but {listed(defence.unless, 'or')}" if defence.unless else f"{verb} all damage"


def is_immune_to(condition: str, who: Combatant) -> bool:
    immunities = [type for it in who.under(Defence) if it.level == "immune" for type in it.types]
    return any(CONDITIONS_FROM.get(type, type) in spellings_of(unlabelled(condition)) for type in immunities)
