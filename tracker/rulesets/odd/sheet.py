"""What an Into the Odd or Cairn combatant is made of, and what the panes show of it."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.combatant import Combatant
from tracker.engine.dice import Dice
from tracker.engine.effects import (
    DAMAGE,
    SAVES,
    AnyEffect,
    Area,
    Consequence,
    Effect,
    Trigger,
)
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.figures import Figure, because
from tracker.engine.questions import Keep
from tracker.engine.ruleset import Span
from tracker.engine.sheet import Life, Pool, Weapon
from tracker.engine.terms import MORE_DAMAGE, EffectWord, Field, ignoring
from tracker.engine.text import comparable
from tracker.language.prose import without_markdown

SCORES = (
    Field("STR", "pool", "10", ("strength",), is_score=True),
    Field("DEX", "pool", "10", ("dexterity",), is_score=True),
    Field("WIL", "pool", "10", ("will", "willpower", "cha", "charisma", "ctrl"), is_score=True),
)
HP = Field("HP", "pool", "4", ("hit protection",))
ARMOR = Field("Armor", "number", "1", ("armour",))
FIELDS = (
    HP,
    ARMOR,
    *SCORES,
    Field("detachment", "flag"),
)
EFFECT_WORDS = (
    MORE_DAMAGE,
    EffectWord("enhanced", "The bearer's attacks are Enhanced", "enhanced"),
    EffectWord("impaired", "The bearer's attacks are Impaired", "impaired"),
    EffectWord("exposed", "Attacks on the bearer are Enhanced", "exposed"),
    ignoring(ARMOR),
)
CRITICAL, TO_A_SCORE = "critical", "to a score"
_SCORE_DAMAGE = r"(?:^|(?<=, ))(?P<score>str|dex|wil)(?: damage| dmg| loss)?(?=,|$)"
_USUAL_SCORE = Pool(10, 10)


def complete(who: Combatant) -> Combatant:
    for weapon in who.weapons:
        keep(weapon.damage)
    if "hp" not in who.pools:
        return who
    core = {"hp": who.pools["hp"]} | {each.key: _USUAL_SCORE for each in SCORES}
    return replace(who, pools=core | who.pools, life=Life("str", 0, 0))


def weapon_effects(weapon: Weapon) -> Iterator[AnyEffect]:
    for kind, pattern in (
        ("blast", "blast"),
        ("ignores armor", "ignores? armou?r"),
        (TO_A_SCORE, _SCORE_DAMAGE),
    ):
        if found := weapon.tagged(pattern):
            tag = next((tag for tag in weapon.tags if Weapon("", tags=(tag,)).tagged(pattern)), "")
            yield Effect(kind, score_called(found["score"]) if kind == TO_A_SCORE else "", source=tag)
            if kind == "blast":
                yield Area(source=tag)


def trait_effects(trait: str) -> Iterator[AnyEffect]:
    """A stat line may hold a note too."""
    yield from note_effects(trait)
    if comparable(trait) == "detachment":
        yield Area(except_against="detachment")


def note_effects(note: str) -> Iterator[AnyEffect]:
    plain = without_markdown(note)
    if comparable(plain).startswith("critical damage"):
        yield Trigger(CRITICAL, Consequence(announces=plain))


def condition_effects(name: str) -> Iterator[AnyEffect]:
    if comparable(name) == "deprived":
        yield Effect("deprived")


def score_called(name: str) -> str:
    for each in SCORES:
        if comparable(name) in (each.key, *each.aliases):
            return each.key
    raise Refused(f"A save is against str, dex or wil, not “{name}”.")


def armor(who: Combatant, most: int | None = None) -> Figure:
    worn = who.figure("armor")
    counted = worn.value if most is None else min(most, worn.value)
    return Figure(max(0, counted) if worn.causes else counted, worn.causes)


def keep(dice: Dice) -> Keep:
    """`d8+d8` keeps the higher, and `2d8` is a sum."""
    if len(dice.terms) <= 1:
        return "sum"
    if any(len(term) > 1 or term[0].explodes for term in dice.terms):
        raise Refused(f"{dice} is ambiguous here: d8+d8 keeps the higher die, and 2d8 adds them.")
    return "highest"


def badges(who: Combatant, state: Encounter, most_armor: int | None = None) -> Iterator[Span]:
    worn = armor(who, most_armor)
    if worn.value or worn.causes:
        yield Span(f"Armor {worn.value}", "strong" if worn.causes else "quiet")
    strength = who.pools.get("str")
    if strength and (strength.current < strength.max or not who.left("hp")):
        yield Span(f"STR {strength.current}", "bad" if strength.current < strength.max else "")
    if who.left("fatigue"):
        yield Span(f"Fatigue {who.left('fatigue')}", "warning")


def card(who: Combatant, state: Encounter, most_armor: int | None = None) -> Iterator[list[Span]]:
    worn = armor(who, most_armor)
    facts = [Span(f"Armor {worn}{', the most that counts' if worn.value < who.number('armor') else ''}")]
    scores = {each.label: score(who, each.key) for each in SCORES}
    yield facts + [Span(f"{label} saves at {it}") for label, it in scores.items() if it.causes]
    for weapon in sorted(who.weapons, key=lambda each: each != who.weapon):
        more = who.figure(DAMAGE, weapon.damage.bonus, weapon)
        dice = replace(weapon.damage, bonus=more.value)
        summary = Span(
            f"{weapon.name} {dice}{because(more.causes)}", "strong" if weapon == who.weapon else ""
        )
        yield [summary, *(Span(tag, "quiet") for tag in weapon.tags)]


def score(who: Combatant, name: str) -> Figure:
    """What a save must not exceed."""
    return who.figure(name, who.left(name)) + who.figure(SAVES)


def track(who: Combatant, pool: str) -> list[str]:
    return ["hp", "str"] if pool == "hp" else [pool]
