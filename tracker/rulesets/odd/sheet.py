"""What an Into the Odd or Cairn combatant is made of, and what the panes show of it."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.combatant import Combatant, Life, Pool, Weapon
from tracker.engine.dice import Dice
from tracker.engine.effects import AREA, FLAT_DAMAGE, TRIGGER, Effect, Figure, SavingThrow, because, of_kind
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.prose import without_markdown
from tracker.engine.questions import Keep
from tracker.engine.ruleset import Span
from tracker.engine.terms import MORE_DAMAGE, EffectWord, Field, ignoring
from tracker.engine.text import comparable

SCORES = (
    Field("STR", "pool", "10", ("strength",), is_score=True),
    Field("DEX", "pool", "10", ("dexterity",), is_score=True),
    Field("WIL", "pool", "10", ("will", "willpower", "cha", "charisma"), is_score=True),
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
CRITICAL = "critical"
_USUAL_SCORE = Pool(10, 10)


def complete(who: Combatant) -> Combatant:
    for weapon in who.weapons:
        keep(weapon.damage)
    if "hp" not in who.pools:
        return who
    core = {"hp": who.pools["hp"]} | {score.key: _USUAL_SCORE for score in SCORES}
    return replace(who, pools=core | who.pools, life=Life("str", 0, 0))


def weapon_effects(weapon: Weapon) -> Iterator[Effect]:
    for kinds, pattern in ((("blast", AREA), "blast"), (("ignores armor",), "ignores? armou?r")):
        if weapon.tagged(pattern):
            tag = next((tag for tag in weapon.tags if Weapon("", tags=(tag,)).tagged(pattern)), "")
            yield from (Effect(kind, source=tag) for kind in kinds)


def note_effects(note: str) -> Iterator[Effect]:
    """This serves traits too, since a stat line may hold such a note."""
    plain = without_markdown(note)
    if comparable(plain).startswith("critical damage"):
        yield Effect(TRIGGER, CRITICAL, announces=plain)


def condition_effects(name: str) -> Iterator[Effect]:
    if comparable(name) == "deprived":
        yield Effect("deprived")


def score_called(name: str) -> str:
    for score in SCORES:
        if comparable(name) in (score.key, *score.aliases):
            return score.key
    raise Refused(f"A save is against str, dex or wil, not “{name}”.")


def check_save(save: SavingThrow) -> None:
    if save.versus is not None or not save.stat:
        raise Refused("A save here is against one's own score, with no number: until save str")
    score_called(save.stat)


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
    if strength and strength.current < strength.max:
        yield Span(f"STR {strength.current}", "bad")


def card(who: Combatant, state: Encounter, most_armor: int | None = None) -> Iterator[list[Span]]:
    worn = armor(who, most_armor)
    facts = [Span(f"Armor {worn}{', the most that counts' if worn.value < who.number('armor') else ''}")]
    scores = {score.label: who.figure(score.key, who.left(score.key)) for score in SCORES}
    yield facts + [Span(f"{label} saves at {score}") for label, score in scores.items() if score.causes]
    for weapon in sorted(who.weapons, key=lambda each: each != who.weapon):
        more = of_kind(FLAT_DAMAGE, who.effects_in_force(weapon))
        dice = replace(weapon.damage, bonus=weapon.damage.bonus + sum(effect.amount or 0 for effect in more))
        summary = Span(f"{weapon.name} {dice}{because(more)}", "strong" if weapon == who.weapon else "")
        yield [summary, *(Span(tag, "quiet") for tag in weapon.tags)]
