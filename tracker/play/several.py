"""One line that makes several entries, which undo as one."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.engine.commands import Attack, NextTurn
from tracker.engine.errors import Refused
from tracker.engine.events import Noted, Resolved
from tracker.engine.journal import Batch, entries_in
from tracker.engine.offers import Offer
from tracker.language.line import Line
from tracker.language.refusals import SeveralReadings
from tracker.play.following import starts_the_fight
from tracker.play.referee import Referee
from tracker.play.step import Step


def one_after_another(referee: Referee, lines: Sequence[Line]) -> Step:
    """None may ask for dice, and no offer may be lost."""
    steps: list[Step] = []
    for line in lines:
        step = _after(steps, referee).entering(line)
        if not step.record or not step.after:
            raise SeveralReadings(f"“{line}” asks for more, so it needs a line of its own.", [str(lines[0])])
        if steps and _hangs_on_a_miss(steps[-1], line):
            raise SeveralReadings(
                "That attack does no damage, so the rest needs a line of its own.", [str(lines[0])]
            )
        lost = [it for it in steps[-1].open.offers if not _is_outdated(it, step)] if steps else []
        if lost:
            raise SeveralReadings(f"This would come between the two. {lost[0].prompt}", [str(lines[0])])
        steps.append(step)
    starting = [it for it in steps if it.after and starts_the_fight(it.command, it.after)]
    return replace(
        _together(steps),
        command=(starting or steps[-1:])[0].command,
        title=steps[0].title or steps[-1].title,
        hints=[hint for step in steps for hint in step.hints],
    )


def passing_turns(referee: Referee, until: str) -> Step:
    """Until that combatant's, or the next round. It stops early at an offer, which the GM must see."""
    state, steps = referee.journal.state, list[Step]()
    for count in range(1, len(state.order) + 2):
        step = _after(steps, referee).entering(Line(NextTurn()))
        if steps and step.open.pending and step.stop and not step.stop.by_app:  # such as for initiative
            return replace(_together(steps), open=step.open, stop=step.stop)
        if not step.record or not step.after:  # a preview cannot roll for a tick
            return step
        steps.append(step)
        if step.open.offers or (until in step.after.up if until else step.after.round > state.round):
            return replace(_together(steps), hints=[Noted(f"In short: Space ×{count}", "key")])
    raise Refused("That turn does not come in this round. Space passes each turn.")


def _after(steps: list[Step], referee: Referee) -> Referee:
    record = _together(steps).record if steps else None
    return replace(referee, journal=referee.journal.with_record(record)) if record else referee


def _together(steps: list[Step]) -> Step:
    entries = tuple(entry for step in steps for entry in entries_in(step.record))
    notes = [note for step in steps for note in step.notes]
    return replace(steps[-1], record=Batch(entries) if entries[1:] else entries[0], notes=notes)


def _hangs_on_a_miss(attack: Step, line: Line) -> bool:
    """As `and knocks it prone` does."""
    if not isinstance(attack.command, Attack) or isinstance(line.command, Attack):
        return False
    events = [event for entry in entries_in(attack.record) for event in entry.events]
    hurt = {it.target for it in events if isinstance(it, Resolved) and it.damage}
    return any(id in attack.command.targets and id not in hurt for id in line.command.who)


def _is_outdated(offer: Offer, later: Step) -> bool:
    """A side's morale check is, by a newer one, or once nobody is left to make it."""
    left = (who for who in later.after.in_order() if who.is_fighting) if later.after else ()
    is_renewed = any(it.side == offer.side for it in later.open.offers)
    return bool(offer.side) and (is_renewed or all(who.own_side != offer.side for who in left))
