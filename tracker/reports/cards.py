"""One combatant in words, for the panes and for printing."""

from collections.abc import Iterator

from msgspec import Struct

from tracker.engine.combatant import TEMP, Combatant, Condition
from tracker.engine.encounter import Encounter
from tracker.engine.ruleset import Ruleset, Span
from tracker.engine.text import counted


def told_conditions(who: Combatant) -> list[Condition]:
    """Not those in which a ruleset keeps a number: it shows these itself."""
    return [each for each in who.conditions if each.value is None]


def briefly(condition: Condition, bearer: str) -> str:
    """`stunned 2`, or `marked →a` when another's turn ends it."""
    if not condition.anchor:
        return condition.name
    if condition.anchor == bearer and condition.edge == "end":
        return f"{condition.name} {condition.turns}"
    return f"{condition.name} →{condition.anchor}"


def in_full(condition: Condition, bearer: str, state: Encounter) -> str:
    if not condition.anchor:
        return condition.name
    if condition.anchor not in state.combatants:
        return f"{condition.name} until next round"
    if condition.anchor == bearer and condition.edge == "end":
        return f"{condition.name}, {counted(condition.turns, 'turn')} left"
    return f"{condition.name} until {condition.edge} of {state[condition.anchor].name}"


def badges(who: Combatant, ruleset: Ruleset, state: Encounter) -> Iterator[Span]:
    if who.down:
        yield Span(who.status, "bad")
    elif ruleset.is_marker(who):
        yield Span("marker", "quiet")
    else:
        yield from ruleset.badges(who, state)
    if who.left(TEMP):
        yield Span(f"+{who.left(TEMP)} temp", "good")
    if who.hidden:
        yield Span("hidden", "great")
    if who.id in state.begun and who.id != state.turn:
        yield Span("holding", "great")
    yield from (Span(briefly(each, who.id), "warning") for each in told_conditions(who))


class CardText(Struct, frozen=True):
    """What a card says under its gauges, by section."""

    defences: list[Span]
    states: list[Span]
    attacks: list[list[Span]]  # the one in hand first
    read_traits: list[Span]  # those that the rules read
    other_traits: list[Span]
    asides: list[list[Span]]
    notes: list[Span]


def card_text(who: Combatant, ruleset: Ruleset, state: Encounter) -> CardText:
    states = [Span(in_full(each, who.id, state), "warning") for each in told_conditions(who)]
    if who.override and who.override.down:
        states.insert(0, Span(f"{who.status} from {who.override.cause}, until “{who.id} not down”", "bad"))
    elif who.down:
        states.insert(0, Span(who.status, "bad"))
    if ruleset.is_marker(who):
        lines = [[Span(f"A marker: no {ruleset.main_field.label}", "quiet")]]
    else:
        lines = [list(line) for line in ruleset.card(who, state) if line]
    weapons = tuple(weapon.name for weapon in who.weapons)
    # The first line is the defences, unless the ruleset gave nothing but weapons.
    has_defences = len(lines) > len(weapons) or (lines and not lines[0][0].text.startswith(weapons))
    defences, rest = (lines[0], lines[1:]) if has_defences else ([], lines)
    fields = {trait: ruleset.trait_field(trait) for trait in who.traits}
    return CardText(
        defences,
        states,
        attacks=[line for line in rest if line[0].text.startswith(weapons)],
        read_traits=[Span(trait) for field in ruleset.fields for trait in fields if fields[trait] is field],
        other_traits=[Span(trait) for trait in fields if fields[trait] is None],
        asides=[line for line in rest if not line[0].text.startswith(weapons)],
        notes=[Span(note, "quiet") for note in who.notes],
    )


def details(who: Combatant, ruleset: Ruleset, state: Encounter) -> list[list[Span]]:
    """The same as plain lines."""
    text = card_text(who, ruleset, state)
    lines = [text.defences, text.states, *text.attacks, text.read_traits + text.other_traits, *text.asides]
    return [line for line in lines if line] + [[note] for note in text.notes]
