"""What the panes show of a prismatic combatant."""

from collections.abc import Iterator

from tracker.engine.combatant import Combatant
from tracker.engine.dice import spell
from tracker.engine.encounter import Encounter
from tracker.engine.figures import because
from tracker.engine.ruleset import Span
from tracker.rulesets.prismatic import sheet


def badges(who: Combatant, state: Encounter) -> Iterator[Span]:
    defense = who.figure("defense")
    yield Span(f"Def {defense.value}", "strong" if defense.causes else "quiet")
    if not sheet.why_no_dodge(who, state):
        yield Span(f"dodge {sheet.dodge_cost(who).replace('1d', 'd')}", "quiet")
    if who.status.empty:
        yield Span("EMPTY", "warning")


def card(who: Combatant, state: Encounter) -> Iterator[list[Span]]:
    facts = [Span(f"Defense {who.figure('defense')}")]
    if not (why := sheet.why_no_dodge(who, state)):
        facts.append(Span(f"dodge costs {sheet.dodge_cost(who)}"))
    elif who.pc and not who.down:
        facts.append(Span(why, "warning"))
    yield facts
    for weapon in sorted(who.weapons, key=lambda each: each != who.weapon):
        bonus = sheet.damage_figure(who, weapon)
        dice = spell(sheet.damage_dice(weapon), bonus.value) + because(bonus.causes)
        line = [Span(f"{weapon.name} {dice}", "strong" if weapon == who.weapon else "")]
        if sheet.reload_at(weapon):
            line.append(
                Span("EMPTY", "warning") if weapon.name in who.status.empty else Span("loaded", "good")
            )
        after_the_dice = [term[0].kind for term in weapon.damage.terms if term[0].kind]
        yield line + [Span(tag, "quiet") for tag in dict.fromkeys([*after_the_dice, *weapon.tags])]
    rest = [f"level {sheet.level_figure(who)}"] if sheet.level(who) else []
    rest += [f"{who.stats['armor']} armor"] if "armor" in who.stats else []
    rest += [
        f"{it.label} {who.number(it.modifier_key):+}{because(who.figure(it.modifier_key).causes)}"
        for it in (sheet.STR, sheet.DEX)
        if it.modifier_key in who.stats or who.number(it.modifier_key)
    ]
    yield [Span(text, "quiet") for text in rest]
