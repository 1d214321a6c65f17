"""What the panes show of a d20 Rethought combatant."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.combatant import Combatant
from tracker.engine.dice import Dice, read_dice
from tracker.engine.encounter import Encounter
from tracker.engine.figures import because
from tracker.engine.ruleset import Span
from tracker.engine.sheet import Weapon
from tracker.rulesets.rethought import sheet


def badges(who: Combatant, state: Encounter) -> Iterator[Span]:
    yield Span(f"Def {sheet.defense(who)}", "good" if sheet.pending(who, sheet.DEFENDING) else "quiet")
    if sheet.is_mook(who):
        yield Span("mook", "quiet")
    if focus := sheet.pending(who, sheet.FOCUSED):
        yield Span(f"focus +{focus}", "great")
    if "wounds" in who.pools and who.left("wounds") < who.pools["wounds"].max:
        yield Span(f"wounds {who.left('wounds')}", "bad")


def card(who: Combatant, state: Encounter) -> Iterator[list[Span]]:
    facts = [Span(f"Defense {who.figure('defense', 10)}")]
    if standing := sheet.pending(who, sheet.DEFENDING):
        facts.append(Span(f"defending at {standing}", "good"))
    if focus := sheet.pending(who, sheet.FOCUSED):
        facts.append(Span(f"focus +{focus}", "great"))
    facts += [
        Span(f"{stat.title()} {who.figure(stat)}")
        for stat in ("will", "brawn", "cap")
        if stat in who.stats or (stat == "brawn" and who.number(stat))
    ]
    if sheet.is_mook(who):
        facts.append(Span(f"save {who.number('save'):+}{because(who.figure('save').causes)}"))
    yield facts
    for weapon in sorted(who.weapons, key=lambda each: each != who.weapon):
        bonus = sheet.attack_figure(who, weapon)
        summary = f"{weapon.name} {bonus.value:+}{because(bonus.causes)}, {_dice(who, weapon)}"
        tags = [Span(tag, "quiet") for tag in weapon.tags if tag[0] not in "+-"]
        yield [Span(summary, "strong" if weapon == who.weapon else ""), *tags]


def _dice(who: Combatant, weapon: Weapon) -> str:
    sides, causes = sheet.caliber(who, weapon)
    if not causes:
        return weapon.dice
    first, *others = read_dice(weapon.dice).terms
    return f"{Dice((tuple(replace(die, sides=sides) for die in first), *others))} ({', '.join(causes)})"
