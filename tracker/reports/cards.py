"""One combatant in words, for the panes and for printing."""

from collections.abc import Iterator

from msgspec import Struct

from tracker.engine.combatant import FOES, NEUTRAL, PARTY, Combatant
from tracker.engine.effects import (
    MORALE,
    AttackCount,
    ByHand,
    Defence,
    ForcesSave,
    Label,
    Modifier,
    Morale,
    as_written,
    of_kind,
)
from tracker.engine.encounter import Encounter
from tracker.engine.ruleset import Ruleset, Span
from tracker.engine.sheet import TEMP, Weapon
from tracker.engine.status import WAITING, Condition
from tracker.engine.text import counted
from tracker.engine.uses import in_words
from tracker.language.abilities import trait_field
from tracker.language.by_hand import trait_acts


def briefly(condition: Condition, bearer: str) -> str:
    """`stunned 2`, or `marked →a` when another's turn ends it."""
    if not condition.anchor:
        return condition.name
    if condition.save:
        return f"{condition.name} →save"
    if condition.anchor == bearer and condition.edge == "end":
        return f"{condition.name} {condition.turns}"
    return f"{condition.name} →{condition.anchor}"


def in_full(condition: Condition, bearer: str, state: Encounter) -> str:
    """`burning (d6 each turn), 2 turns left`"""
    effects = state[bearer].effects_of(condition) if bearer in state.combatants else condition.effects
    name = f"{condition.name} ({as_written(effects)})" if as_written(effects) else condition.name
    if condition.upkeep and (keeper := state.combatants.get(condition.upkeep.who)):
        name += f" while {keeper.name} is {condition.upkeep.condition}"
    if not condition.anchor:
        return name
    if condition.save:
        return f"{name} until save {condition.save}"
    if condition.anchor not in state.combatants:
        return f"{name} until next round"
    if condition.anchor == bearer and condition.edge == "end":
        return f"{name}, {counted(condition.turns, 'turn')} left"
    return f"{name} until {condition.edge} of {state[condition.anchor].name}"


def side_in_words(who: Combatant) -> str:
    """Nothing for a PC of the party or a plain foe."""
    side = who.side
    if side == (PARTY if who.pc else FOES):
        return ""
    return {PARTY: "ally", NEUTRAL: NEUTRAL}.get(side, f"side {side}")


def badges(who: Combatant, ruleset: Ruleset, state: Encounter) -> Iterator[Span]:
    if who.why_not_fighting == WAITING:
        yield Span(f"in round {who.status.arrives}", "clock")
    elif not who.is_fighting:
        plainly = Span(who.why_not_fighting, "bad" if who.down else "clock")
        yield from list(ruleset.fallen_badges(who)) or [plainly]
    elif ruleset.is_marker(who):
        yield Span("marker", "quiet")
    else:
        yield from ruleset.badges(who, state)
    if side := side_in_words(who):
        yield Span(side, "pc" if who.side == PARTY else "")
    if who.left(TEMP):
        yield Span(f"+{who.left(TEMP)} temp", "good")
    if who.status.turns_left and who.is_fighting:
        yield Span(f"stays {who.status.turns_left}", "clock")
    if who.status.hidden:
        yield Span("hidden", "great")
    if state.is_holding(who.id):
        yield Span("holding", "great")
    if who.is_fighting and who.why_no_turn(state.round or 1):
        yield Span("no turn", "bad")
    yield from (Span(briefly(each, who.id), "warning") for each in who.conditions)


class CardText(Struct, frozen=True):
    """What a card says under its gauges, by section."""

    defences: list[Span]
    states: list[Span]
    attacks: list[list[Span]]  # the one in hand first, then any that forces a save, and the items last
    read_traits: list[Span]  # those that the rules read
    by_hand: list[Span]
    other_traits: list[Span]
    asides: list[list[Span]]
    notes: list[Span]


def card_text(who: Combatant, ruleset: Ruleset, state: Encounter) -> CardText:
    states = [Span(in_full(each, who.id, state), "warning") for each in who.conditions]
    if side := side_in_words(who):
        states.insert(0, Span(side, "pc" if who.side == PARTY else ""))
    if who.status.turns_left:
        states.insert(0, Span(f"stays for {counted(who.status.turns_left, 'more turn')}", "clock"))
    if who.status.healing_stopped_by:
        states.append(Span(f"will not regenerate, after the {who.status.healing_stopped_by}", "good"))
    if who.status.out == WAITING:
        states.insert(0, Span(f"arrives in round {who.status.arrives}, or with “{who.id} returns”", "clock"))
    elif who.status.out:
        states.insert(0, Span(f"{who.status.out}, until “{who.id} returns”", "clock"))
    if who.status.killed:
        states.insert(0, Span(f"dead, until “{who.id} not dead”", "bad"))
    elif who.status.override and who.status.override.down:
        states.insert(
            0,
            Span(
                f"{who.why_not_fighting} from {who.status.override.cause}, until “{who.id} not down”", "bad"
            ),
        )
    elif who.down:
        states.insert(0, Span(who.why_not_fighting, "bad"))
    if ruleset.is_marker(who):
        lines = [[Span(f"A marker: no {ruleset.main_field.label}", "quiet")]]
    else:
        lines = [list(line) for line in ruleset.card(who, state) if line]
    weapons = tuple(weapon.name for weapon in who.weapons)
    # The first line is the defences, unless the ruleset gave nothing but weapons.
    has_defences = len(lines) > len(weapons) or (lines and not lines[0][0].text.startswith(weapons))
    defences, rest = (lines[0], lines[1:]) if has_defences else ([], lines)
    fields = {trait: trait_field(trait, ruleset) for trait in who.traits}
    read = [trait for field in ruleset.fields for trait in fields if fields[trait] is field]
    read += [trait for trait in fields if fields[trait] is None and trait_acts(trait, who)]
    only_shown = {it.source for it in of_kind(Label, who.effects) + of_kind(Modifier, who.effects)}
    read = [trait for trait in read if trait not in only_shown]
    defending = {it.source for it in of_kind(Defence, who.effects)}
    read.sort(key=lambda trait: trait not in defending)  # a card that is cut keeps these
    attacks = [_with_abilities(line, who) for line in rest if line[0].text.startswith(weapons)]
    breaths = [_item_line(it, who) for it in who.items if it.has(ForcesSave)]
    items = [_item_line(it, who) for it in who.items if not it.has(ForcesSave)]
    by_hand = [it.source for it in of_kind(ByHand, who.effects)]
    return CardText(
        defences,
        states,
        attacks=attacks[:1] + breaths + attacks[1:] + items,
        read_traits=[Span(_trait_in_full(trait, who)) for trait in read],
        by_hand=[Span(text, "great") for text in who.all_by_hand],
        other_traits=[Span(trait) for trait in fields if trait not in read + by_hand],
        asides=[line for line in rest if not line[0].text.startswith(weapons)],
        notes=[Span(note, "quiet") for note in who.notes if note not in by_hand],
    )


def _item_line(item: Weapon, who: Combatant) -> list[Span]:
    return _with_abilities([Span(item.name), *(Span(tag, "quiet") for tag in item.tags)], who)


def _with_abilities(line: list[Span], who: Combatant) -> list[Span]:
    """A weapon's or an item's line, with its uses as they stand and its count of attacks always kept."""
    named = [each for each in who.weapons + who.items if line[0].text.startswith(each.name)]
    weapon = max(named, key=lambda each: len(each.name))
    times = {effect.source: effect.count for effect in of_kind(AttackCount, weapon.effects)}
    needed = [
        it.source for it in weapon.effects if isinstance(it, ForcesSave)
    ]  # with no dice, it is all there is
    spans = line[:1]
    for span in line[1:]:
        if span.text in times:
            spans[0] = Span(f"{spans[0].text} ×{times[span.text]}", spans[0].tone)
        elif ByHand(source=span.text) in weapon.effects and not who.defined(span.text):
            continue  # it has a section of its own
        elif span.text in needed:
            spans.append(Span(span.text))
        elif meaning := as_written(who.defined(span.text)):
            spans.append(Span(f"{span.text} ({meaning})", span.tone))
        elif not weapon.limit or weapon.limit.refill != "never" or span.text != weapon.limit.source:
            spans.append(span)
    if weapon.limit:
        uses = who.uses()[weapon.name]
        spans.append(Span(in_words(uses), "good" if uses.left else "warning"))
    return spans


def _trait_in_full(trait: str, who: Combatant) -> str:
    if meaning := as_written(who.defined(trait)):
        return f"{trait} ({meaning})"
    if scores := [it.score for it in of_kind(Morale, who.effects) if it.source == trait]:
        return f"Morale {who.figure(MORALE, scores[0])}"
    left = [in_words(uses) for uses in who.uses().values() if uses.limit.of and uses.limit.source == trait]
    return f"{trait}: {left[0]}" if left else trait


def details(who: Combatant, ruleset: Ruleset, state: Encounter) -> list[list[Span]]:
    """The same as plain lines."""
    text = card_text(who, ruleset, state)
    lines = [
        text.defences,
        text.states,
        *text.attacks,
        text.read_traits,
        text.by_hand,
        text.other_traits,
        *text.asides,
    ]
    return [line for line in lines if line] + [[note] for note in text.notes]
