"""All that the server is ever handed. It is made from the players' view, and from each PC's own sheet."""

from typing import Literal

from msgspec import Struct, field

from tracker.engine.combatant import Combatant
from tracker.engine.creature import exact_name
from tracker.engine.encounter import Encounter
from tracker.engine.ruleset import Ruleset, Span
from tracker.engine.status import Condition
from tracker.reports.cards import card_text, in_full
from tracker.reports.players import PlayersView, Seen, as_seen, players_view, without_secrets


class Asked(Struct, frozen=True):
    """A question, as a phone gets it."""

    id: str
    kind: Literal["reaction", "offer", "roll", "number"]
    prompt: str
    reaction: str = ""  # what the button says
    cost: str = ""
    dice: tuple[int, ...] = ()
    takes_a_total: bool = False
    is_to_hit: bool = False  # so a natural 1 or 20 settles it, whatever the total


class Own(Struct, frozen=True):
    """What a player sees of their own PC."""

    seen: Seen
    defences: list[Span]
    gear: list[list[Span]]
    conditions: list[str]
    asked: Asked | None = None
    is_hidden: bool = False  # so no other phone may hear of it


class Board(Struct, frozen=True):
    """One moment of a fight."""

    view: PlayersView = PlayersView("No fight is open", [])
    pcs: dict[str, Own] = field(default_factory=dict)  # by seat
    warning: str = ""  # why it may be out of date


def seat_of(who: Combatant, state: Encounter) -> str:
    """The same in every fight that the PC is in, and after a change of name."""
    return who.status.saved_as.identity if who.status.saved_as else exact_name(state.roster[who.id])


def board_of(ruleset: Ruleset, state: Encounter, asked: dict[str, Asked] | None = None) -> Board:
    """`asked` is by id."""
    view, pcs = players_view(ruleset, state), dict[str, Own]()
    in_sight = dict(zip((it.id for it in state.in_order() if not it.is_unseen), view.order, strict=True))
    for who in [it for it in state.in_order() if it.pc]:
        seen = in_sight.get(who.id) or as_seen(who, ruleset, state, who.id in state.up, False)
        card = card_text(who, ruleset, state)
        conditions = [
            it.name if _hangs_on_a_secret(it, state) else in_full(it, who.id, state) for it in who.conditions
        ]
        own = Own(
            seen,
            _without_secrets(card.defences, state),
            [_without_secrets(spans, state) for spans in (*card.attacks, *([it] for it in card.by_hand))],
            [without_secrets(each, state) for each in conditions],
            (asked or {}).get(who.id),
            who.is_unseen,
        )
        pcs.setdefault(seat_of(who, state), own)
    return Board(view, pcs)


def _without_secrets(spans: list[Span], state: Encounter) -> list[Span]:
    """An effect shows its cause, which is a condition's name."""
    return [Span(without_secrets(span.text, state), span.tone) for span in spans]


def _hangs_on_a_secret(condition: Condition, state: Encounter) -> bool:
    ids = [condition.anchor, condition.upkeep.who if condition.upkeep else ""]
    return any(state[id].is_unseen for id in ids if id in state.combatants)
