"""The reasons for a flag: ways in which a line, typed into the corrected fight, would have meant otherwise.

Each gives its reason in words, or None. The `state` is the one just before the entry.
"""

from collections import Counter
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from tracker.actions.running import joined_in
from tracker.engine import events
from tracker.engine.answers import Answer, Faces, is_by_app
from tracker.engine.combatant import split_copy_number
from tracker.engine.commands import Add, Attack, Command, MoveAfter, MoveBefore
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.journal import Entry
from tracker.engine.offers import Offer
from tracker.engine.swings import multiattack
from tracker.engine.text import as_one_word, listed
from tracker.language.who import everyone_in, new_names


def changes_in(entry: Entry) -> list[events.Event]:
    return [event for event in entry.events if not isinstance(event, events.Noted | events.Resolved)]


def outcome_of(entry: Entry) -> Sequence[object]:
    """What it wrote to the library, or if nothing, what it changed."""
    written = [replace(event.new, id="") for event in entry.events if isinstance(event, events.Stored)]
    return written or changes_in(entry)


def about_the_turn(old: Entry, new: Entry, after: Encounter) -> str | None:
    if old.events == new.events or _turn_passed(old) == _turn_passed(new):
        return None
    if not after.up:
        return "It stands, but nobody would have been up."
    names = listed(after[id].name for id in after.up)
    return f"It stands, but the turn would have gone to {names}, in round {after.round}."


def _turn_passed(entry: Entry) -> tuple[int | None, set[str]]:
    """The round that the entry began, and whom it left up."""
    round, up = None, set[str]()
    for event in entry.events:
        if isinstance(event, events.RoundStarted):
            round = event.number
        elif isinstance(event, events.TurnStarted):
            up = up | {event.who} if event.joins else {event.who}
        elif isinstance(event, events.TurnEnded | events.TurnLost):
            up.discard(event.who)
    return round, up


def about_who(command: Command, state: Encounter) -> str | None:
    if command.who_assumed and state.turn and command.who != (state.turn,):
        return f"It named nobody, and would now have meant {state[state.turn].name}."
    return None


def about_the_offer(command: Command, offers: Sequence[Offer], state: Encounter) -> str | None:
    if not command.offered or any(offer.is_accepted_by(command) for offer in offers):
        return None
    if not command.who:
        return "It accepts an offer that would no longer have been made."
    return f"It accepts an offer that {state[command.who[0]].name} would no longer have had."


def about_groups(old: Entry, command: Command, state: Encounter) -> str | None:
    if not command.who_groups and not command.target_groups:
        return None
    typed_answers = {answer.key for answer in old.answers if not is_by_app(answer)}
    order_matters = len(typed_answers) > 1 or isinstance(command, MoveBefore | MoveAfter)
    for groups, ids in ((command.who_groups, command.who), (command.target_groups, command.targets)):
        try:
            members = everyone_in(groups, state) if groups else ids
        except Refused as why:
            return f"Would now be refused: {why}"
        if set(members) != set(ids):
            return f"Its group would now be {listed(state[id].name for id in members)}."
        if members != ids and order_matters:
            return f"Its group would now go in the order {listed(state[id].name for id in members)}."
    return None


def about_the_weapon(command: Command, state: Encounter) -> str | None:
    if not isinstance(command, Attack) or not command.weapon_assumed:
        return None
    who = state[command.who[0]]
    if multiattack(who):
        return f"It used one weapon, but {who.name} would have made a Multiattack."
    used = next((each for each in who.weapons if as_one_word(each.name) == command.weapon), None)
    if used and who.weapon and used != who.weapon:
        return f"It used the {used.name}, but {who.name} would have had the {who.weapon.name} in hand."
    return None


def about_the_dice(old: Entry, new: Entry) -> str | None:
    given = old.answers + old.spare
    if given == new.answers:
        return None
    asked = dict.fromkeys(answer.key for answer in new.answers)
    for key in asked:
        before, now = _dice_for(key, given), _dice_for(key, new.answers)
        if before != now:
            shown = " ".join(str(face) for face, _ in before)
            return f"It would now roll other dice than those that showed {shown}."
    # The line would have been refused for these. That is no different from a miss, which changes nothing.
    unused = [answer.given for answer in given if answer.key not in asked and not is_by_app(answer)]
    if unused and (changes_in(new) or (old.answers[-1:] and old.answers[-1].key in asked)):
        return f"Nothing would now ask for its {listed(unused)}."
    return None


def _dice_for(key: str, answers: Sequence[Answer]) -> list[tuple[int, int | None]]:
    """Each face, with its die if the app rolled it. A typed face would have been typed for any die."""
    return [
        (face, sides if answer.rolled else None)
        for answer in answers
        if isinstance(answer, Faces) and answer.key == key
        for face, sides in zip(answer.faces, answer.sides, strict=True)
    ]


def about_names(entry: Entry, state: Encounter, struck_ids: Collection[str]) -> str | None:
    """Ids and names are never taken back, so copies keep their numbers when earlier ones come or go."""
    if not isinstance(entry.command, Add):
        return None
    joins = [event.combatant for event in entry.events if isinstance(event, events.Joined)]
    present = [who.name for who in state.combatants.values()]
    is_own_name = [
        who.status.saved_as or (who.pc and split_copy_number(who.name)[1] is None) for who in joins
    ]
    if all(is_own_name) and not any(who.name in present for who in joins if not who.status.saved_as):
        return None
    names = list(joined_in(entry).values())
    typed = {
        split_copy_number(arrival.sheets[0].name)[0]: arrival.sheets[0].name
        for arrival in entry.command.each
        if arrival.sheets and arrival.source != "fight"
    }
    roster = {id: name for id, name in state.roster.items() if id not in struck_ids}
    fresh = []
    for base, copies in Counter(split_copy_number(name)[0] for name in names).items():
        fresh += [name for _, name in new_names(typed.get(base, base), copies, roster, present, ())]
    return None if fresh == names else f"The names stand, but would have been {listed(fresh)}."


def about_follow_ups(missed: Sequence[Command]) -> str | None:
    """Entries are never put in between others, so the GM must make up for these."""
    return f"It would now be followed by {listed(f'“{each}”' for each in missed)}." if missed else None


def about_warnings(old: Entry, new: Entry) -> str | None:
    """A warning that the GM saw at the time is no reason for a flag."""
    warnings = [event.text for event in new.events if isinstance(event, events.Warned)]
    if not warnings:
        return None
    seen = not old.flag and any(isinstance(event, events.Warned) for event in old.events)
    return None if seen else warnings[0]
