"""One combatant in words, for the panes and for printing."""

from collections.abc import Iterable, Iterator, Sequence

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


def details(who: Combatant, ruleset: Ruleset, state: Encounter) -> list[list[Span]]:
    """The card's lines under its gauges, the most pressing first."""
    states = [Span(in_full(each, who.id, state), "warning") for each in told_conditions(who)]
    if who.override and who.override.down:
        states.insert(0, Span(f"{who.status} from {who.override.cause}, until “{who.id} not down”", "bad"))
    elif who.down:
        states.insert(0, Span(who.status, "bad"))
    if ruleset.is_marker(who):
        sheet: Iterable[Sequence[Span]] = [[Span(f"A marker: no {ruleset.main_field.label}", "quiet")]]
    else:
        sheet = ruleset.card(who, state)
    first, *rest = [list(line) for line in sheet] or [[]]
    order = [*ruleset.fields, None]  # those that the rules read come first
    traits = sorted(who.traits, key=lambda trait: order.index(ruleset.trait_field(trait)))
    lines = [first, states, *rest[:1], [Span(trait) for trait in traits], *rest[1:]]
    return [line for line in lines if line] + [[Span(note, "quiet")] for note in who.notes]
