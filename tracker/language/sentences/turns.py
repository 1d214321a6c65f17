"""Sentences about turns, their order, and the fight as a whole."""

import re
from collections.abc import Sequence

from tracker.engine.answers import Reply
from tracker.engine.commands import (
    FreeRoll,
    MoveAfter,
    MoveBefore,
    NextTurn,
    Note,
    Selector,
    SetInitiative,
    bare_command,
)
from tracker.engine.dice import Dice
from tracker.engine.effects import SkipsTurn
from tracker.engine.errors import Refused
from tracker.engine.sentences import Sentences, When
from tracker.engine.status import DOWN
from tracker.engine.text import comparable, listed
from tracker.language.line import Line
from tracker.language.names import Who
from tracker.language.sentences.attack_details import Details
from tracker.language.sentences.attacks import attack
from tracker.language.sentences.conditions import applying, lifting
from tracker.language.sentences.damage import FACES
from tracker.language.sentences.meanings import Meaning, PassingTurns, one_or_several
from tracker.language.sentences.situation import Situation

sentence = Sentences()


def _means(word: str, *patterns: str) -> None:
    """Sentences that all mean one command, which names nobody."""
    sentence(*patterns, when=When.ALONE)(lambda now: Line(bare_command(word)))


_means(
    "next",
    "end|next|pass|finish|skip [of] turn",
    "[on to] next [up|one|side|person|player]",
    "pass|done|skip",
)
_means(
    "end",
    "<end> [of] <fight>",
    "(finish|stop | that 's end of) <fight>",
    "[that 's] <fight> [<is>] (over|done|ends|ended)",
)
_means("new", "new <fight>")
_means("quit", "exit")
_means("undo", "undo (that | it | last [one|action|move])", "go back", "scratch that", "take that back")
_means("undo", "never mind", "nevermind")
_means("redo", "redo (that | it)")
_means("forecast", "how hard|tough|dangerous|deadly|difficult is ([this] <fight> | this | it) [?]")


@sentence("start|begin [<fight>]", "go", when=When.ALONE)
def starts(now: Situation) -> Line:
    if now.state.round:
        raise Refused("The fight has started. Space passes the turn.")
    return Line(NextTurn())


@sentence(
    "(next|new | end [of] | top of [next]) round",
    "[skip|go|jump|on to | start | top of] round {number}",
    "round <is> over",
    when=When.ALONE,
)
def next_round(now: Situation, number: int | None = None) -> Meaning:
    if number not in (None, now.state.round + 1):
        raise Refused(f"The next round is round {now.state.round + 1}.")
    return PassingTurns()


@sentence(
    "[it <is>] {who} ['s] turn",
    "{who} ([<is>] <up:up> [next] | <is> next | <go> [next] | acts | takes|take [held] turn|action)",
    "skip|go|jump|on|over [ahead] to {who} ['s turn]",
    when=When.ALONE,
)
def is_up(now: Situation, who: Who, up: str = "") -> Meaning:
    state, ids = now.state, now.ids(who)
    coming = [id for id in [*state.owed(), *state.order] if not state.is_skipped(id)]
    meant = state[next((id for id in [*state.up, *coming] if id in ids), ids[0])]
    if up and meant.down:
        return lifting(now, who, DOWN)
    if coming[:1] == [meant.id] and meant.id not in state.up:
        return Line(NextTurn())
    if meant.id in state.up or state.is_holding(meant.id) or not coming:
        return now.line(bare_command("act"), Who.of(meant.id))
    if not state.round:
        raise Refused(
            f"The fight has not started. For {meant.name} to go first: {meant.id} before {state.order[0]}"
        )
    if meant.id not in coming:
        raise Refused(f"{meant.name} has no turn coming.")
    if meant.id not in state.owed() and meant.id != next(id for id in state.order if id in coming):
        raise Refused(f"{meant.name} has had this round's turn. Undo goes back, and Space goes on.")
    return PassingTurns(meant.id)


@sentence("[it <is>] enemy|monster ['s] turn", when=When.ALONE)
def foes_are_up(now: Situation) -> Meaning:
    return is_up(now, Who((Selector("foes"),)))


@sentence(
    "{who} (<end> turn | <is> done|finished | <do> nothing | 's turn [<is>] over|done|ends)",
    "end {who} 's turn",
    "done with {who}",
    "that 's it|all for {who}",
)
@sentence("{who} passes", when=When.ALONE)  # in `passes and takes 5`, it is a save
def ends_the_turn(now: Situation, who: Who) -> Line:
    ids, up = now.ids(who), now.state.up
    if set(ids).isdisjoint(up):
        raise Refused(f"{now.state[ids[0]].name} is not up. Space passes the turn.")
    if not set(ids) >= set(up):  # Space would end the others' turn too
        return Line(Note(text=f"{listed(now.state[id].name for id in ids)}: done for this turn"))
    return Line(NextTurn())


@sentence("{who} (<lose> | <miss> | <skip>) [<later:next> | first|this|a] turn|round", "skip {who} ['s turn]")
def loses_a_turn(now: Situation, who: Who, later: str = "") -> Line:
    """It is this one, if that is still to be taken."""
    to_act = set(now.state.up) - set(now.state.acted) or set(now.state.up)
    if not later and not to_act.isdisjoint(now.ids(who)):
        return ends_the_turn(now, who)
    return applying(now, who, "skipped", "1", effect=SkipsTurn(source="no turn"))


@sentence("{who} <hold> [a|an] [action|turn|attack] [until [after] {other:who} ['s turn]]")
def holds(now: Situation, who: Who, other: Who | None = None) -> Line:
    """Moved while it is up, it would lose the turn."""
    if other and set(now.ids(who)).isdisjoint(now.state.up):
        return _moved(now, who, now.ids(other), after=True)
    return now.line(bare_command("hold"), who)


@sentence("{who} (<go> | <act>) (first | <last:last>)")
def goes_first(now: Situation, who: Who, last: str = "") -> Line:
    if not last and now.state.round and now.state.up:
        return now.line(bare_command("act"), who)
    others = tuple(id for id in now.state.order if id not in now.ids(who))
    if not others:
        raise Refused("Nobody else is in the fight.")
    return _moved(now, who, others, after=bool(last))


@sentence("{who} (<goes:go> | <act>) (before | <after:after>) {other:who}")
def goes_after(now: Situation, who: Who, other: Who, goes: str = "", after: str = "") -> Meaning | None:
    if goes and after and now.state.round and now.are_enemies(who, other):
        return attack(now, who, other, Details())
    return _moved(now, who, now.ids(other), after=bool(after))


def _moved(now: Situation, who: Who, others: tuple[str, ...], *, after: bool) -> Line:
    first, *_, last = sorted(others * 2, key=now.state.order.index)
    return now.line(MoveAfter(last, text=last) if after else MoveBefore(first, text=first), who)


@sentence(
    f"[{{who}}] <roll> [for] <initiative> {FACES}",
    "[roll] <initiative> for {who}",
    "initiative",
)
def rolls_initiative(now: Situation, who: Who | None = None, faces: Sequence[Reply] = ()) -> Line:
    return now.line(SetInitiative(), None if who and who.is_everyone else who, answers=faces)


@sentence(
    "{who} (<roll> | <get> | <have>) {number} [for|on] <initiative>",
    "[set|change] {who} ['s | <have> | <get>] <initiative> [is|to|of] {number}",
    "{who} (<go> | <act>) on|at [<initiative>] {number}",
)
def has_initiative(now: Situation, who: Who, number: int) -> Line:
    return now.line(SetInitiative(number=number, text=str(number)), who)


@sentence("<initiative> {results} ({results})*", "<initiative> , {results} ({results})*", when=When.ALONE)
def initiatives(now: Situation, results: tuple[tuple[Who, int], ...]) -> Meaning:
    return one_or_several([has_initiative(now, who, number) for who, number in results])


@sentence("{line} {results} ({results})*", when=When.LAST_AND_ALONE)
def rolled_before_the_start(
    now: Situation, line: str, results: tuple[tuple[Who, int], ...]
) -> Meaning | None:
    says_so = len(results) > 1 or re.search(r"\b(?:roll|got|gets)", comparable(line))
    is_initiative = not now.state.round or re.search(r"\binit", comparable(line))
    return initiatives(now, results) if says_so and is_initiative else None


@sentence("[roll] {dice}", "{dice} {label:word}", when=When.ALONE)
def rolls(now: Situation, dice: Dice, label: str = "") -> Line:
    return Line(FreeRoll(dice, label, text=f"{dice} {label}".strip()))
