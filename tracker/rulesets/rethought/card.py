"""What the panes show of a d20 Rethought combatant."""

from collections.abc import Iterator

from tracker.engine.combatant import Combatant
from tracker.engine.encounter import Encounter
from tracker.engine.ruleset import Span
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
    facts = [Span(f"Defense {who.number('defense', 10)}")]
    if standing := sheet.pending(who, sheet.DEFENDING):
        facts.append(Span(f"defending at {standing}", "good"))
    if focus := sheet.pending(who, sheet.FOCUSED):
        facts.append(Span(f"focus +{focus}", "great"))
    facts += [
        Span(f"{stat.title()} {who.number(stat)}") for stat in ("will", "brawn", "cap") if stat in who.stats
    ]
    if sheet.is_mook(who):
        facts.append(Span(f"save {who.number('save'):+}"))
    yield facts
    for weapon in sorted(who.weapons, key=lambda each: each != who.weapon):
        summary = f"{weapon.name} {sheet.attack_bonus(weapon):+}, {weapon.dice}"
        tags = [Span(tag, "quiet") for tag in weapon.tags if tag[0] not in "+-"]
        yield [Span(summary, "strong" if weapon == who.weapon else ""), *tags]
