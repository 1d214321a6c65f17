"""Sentences that answer the open question or offer."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from tracker.engine.answers import Called, Reply
from tracker.engine.combatant import PARTY
from tracker.engine.commands import Attack, Command
from tracker.engine.effects import Effect
from tracker.engine.errors import Refused
from tracker.engine.questions import Number, Question, Roll, is_one_d20
from tracker.engine.sentences import Sentences, When
from tracker.engine.text import comparable
from tracker.language.line import Line
from tracker.language.names import Who
from tracker.language.sentences.attack_details import DETAILS, Details, answers_to, of_type
from tracker.language.sentences.meanings import Answering, Declining
from tracker.language.sentences.situation import Situation
from tracker.language.sentences.weapons import weapon_for

sentence = Sentences()

_WHO = "[{who} | <they>]"
_SAVE = "[[a] [{stat} | morale] <save> | {stat}]"
_VERDICT = f"(<passes:pass> | <fails:fail>) {_SAVE}"
_HITS_BACK = "(<attack> back | <retaliate> | <riposte>)"


@sentence(
    f"[<agrees:yes> [,]] {_WHO} [<attack> [{{target:who}}] | <get> | [that] <is> | that|it was] {DETAILS} "
    "[for|on [{stat}] <save>]",
    f"[<yes> [,]] {_WHO} <agrees:attack> back [[at] {{target:who}}] {DETAILS}",
    f"[<yes> [,]] {_WHO} <agrees:retaliate> {DETAILS}",
    f"{_WHO} (<pass> | <fail>) {_SAVE} <agrees:with> {{faces}}",
    "{who} (<go> on|at | <initiative>) {faces}",
    "<agrees:yes> [,] (go ahead | do it | please)",
    when=When.ASKED,
)
def answers(
    now: Situation,
    who: Who | None = None,
    target: Who | None = None,
    agrees: str = "",
    stat: str = "",
    **said: Any,
) -> Answering | None:
    asked, details = now.asked, Details(**said)
    if (
        not asked
        or not (said or (agrees and now.is_offered))
        or details.twice
        or details.dice
        or details.reacting
    ):
        return None
    if target and now.ids(target) != asked.targets:
        return None
    named = now.ids(who) if who else ()
    if asked.who and not {*named} <= {*asked.who, *asked.targets} and not details.options:
        return None
    command = with_options(now, asked, details, named)
    if details.kind not in ("", now.ruleset.main_pool, *command.options, *command.text.split()):
        if details.kind not in now.types or not isinstance(command, Attack):
            return None
        command = of_type(command, details.kind)
    question = now.question_after(Answering(Line(command)))
    if question and stat[:3] not in comparable(question.prompt):
        return None
    if (details.before_the_damage or details.totals) and not _is_theirs(now, question, named, details):
        return None
    if now.is_offered and not (agrees or named or details.faces or details.by_the_app):
        return None
    _require_the_right_roll(now, question, details)
    replies = answers_to(now, Answering(Line(command)), details)
    is_a_total = isinstance(question, Roll) and len(question.dice) > 1 and question.is_plain_sum
    if is_a_total and len(replies) == 1 and isinstance(replies[0], int):
        replies = (Called(replies[0]),)
    return Answering(Line(command, replies))


def with_options(now: Situation, asked: Command, details: Details, named: tuple[str, ...]) -> Command:
    if (details.options or details.weapon) and not isinstance(asked, Attack):
        raise Refused("That is for an attack.")
    command = asked
    for chosen in details.options:
        option = chosen.option
        if outsiders := [id for id in named if id not in (asked.targets if option.names else asked.who)]:
            role = "attacked" if option.names else "the attacker"
            raise Refused(f"{now.state[outsiders[0]].name} is not {role}.")
        if option.names and named and len(asked.targets) > 1:
            effects = tuple(Effect(str(option.effect), id) for id in named)
            written = f"{option.usage} {','.join(named)}"
            command = replace(command, options=(*command.options, written), effects=command.effects + effects)
        else:
            command = Details(options=(chosen,)).added_to(command)
    if details.weapon and isinstance(command, Attack):
        weapon = weapon_for(now.state[asked.who[0]], "", details.weapon, now.ruleset)
        command = replace(command, weapon=weapon, weapon_assumed=False)
    return command


def _roll_in(question: Question | None) -> Roll | None:
    roll = question.roll if isinstance(question, Number) else question
    return roll if isinstance(roll, Roll) else None


def _is_theirs(now: Situation, question: Question | None, named: tuple[str, ...], details: Details) -> bool:
    """One combatant's number must not answer for another. Copies share an initiative."""
    roll = _roll_in(question)
    if not named or not roll or roll.by in named or (details.options and not details.totals):
        return True
    if details.totals and not {*named}.isdisjoint(re.split("[>, ]", roll.key)):
        return True
    if isinstance(question, Number):
        squad = now.state[roll.by].status.squad if roll.by else ""
        return bool(squad) and any(now.state[id].status.squad == squad for id in named)
    if not roll.by:
        side = [who.id for who in now.state.in_order() if who.own_side == roll.key and who.is_fighting]
        if side and {*side} <= {*named}:
            return True
        raise Refused(f"One roll serves them all. {roll.prompt}")
    raise Refused(f"This comes first. {roll.prompt}")


def _require_the_right_roll(now: Situation, question: Question | None, details: Details) -> None:
    """Damage is no answer to a d20, nor is a check to the damage dice."""
    is_damage = details.totals and not details.before_the_damage
    is_wrong = is_one_d20(question) if is_damage else details.check is not None and not is_one_d20(question)
    if question and is_wrong:
        raise Refused(f"That is not what is asked. {question.prompt}")


@sentence("{results} {results} ({results})*", "{results} (, | and) {results} ({results})*", when=When.ASKED)
def rolled_by_name(now: Situation, results: tuple[tuple[Who, int], ...]) -> Answering | None:
    """The faces go in the order that they are asked for."""
    called = {now.ids(who): number for who, number in results}
    replies: list[Reply] = []
    while called:
        question = _asked_after(now, replies)
        roll = _roll_in(question)
        if roll and not roll.by:
            raise Refused(f"One roll serves them all. {roll.prompt}")
        ids = next((ids for ids in called if roll and roll.by in ids), None)
        if not roll or (not ids and isinstance(question, Number)):
            return None  # initiative, which a sentence can set in any order
        if not ids:
            raise Refused(f"This comes first. {roll.prompt}")
        replies.append(called.pop(ids))
    return now.answering(replies)


@sentence(
    f"[only] {_WHO} {_VERDICT}",
    f"{{who}} {_VERDICT} [,] [and|but] ({{others:who}} | {{everyone_else:yes}} (rest | everyone else)) "
    f"(<others_pass:pass> | <fail>) [<save>]",
    f"{_WHO} <hit>",
    when=When.ASKED,
)
def passes_or_fails(
    now: Situation, who: Who | None = None, others: Who | None = None, **said: Any
) -> Answering | None:
    """Each verdict stands for the surest face. If only failures are named, any others pass."""
    first, passes = _roll_in(_asked_after(now, [])), "fails" not in said
    if not first or said.get("stat", "")[:3] not in comparable(first.prompt):
        return None
    if (reply := _surely(now, first, passes=passes)) is None:
        if not now.is_offered and (not who or first.by in now.ids(who)):
            raise Refused("The die decides that. Type what it showed, or press Enter to have it rolled.")
        return None
    if not who:
        return now.answering([reply])
    named = dict.fromkeys(() if who.is_everyone else now.ids(who), passes)
    unnamed = passes if who.is_everyone else (True if not passes and not others else None)
    if others:
        named |= dict.fromkeys(now.ids(others), "others_pass" in said)
    elif "everyone_else" in said:
        unnamed = "others_pass" in said
    replies = _replies_for(now, named, unnamed)
    return now.answering(replies) if replies else None


def _replies_for(now: Situation, named: dict[str, bool], others: bool | None) -> list[Reply]:
    """Nothing, unless all who are named are asked."""
    replies: list[Reply] = []
    left = set(named)
    while isinstance(roll := _asked_after(now, replies), Roll):
        passes = named.get(roll.by, others)
        if isinstance(now.asked, Attack) and roll.by not in left and (named or roll.by in now.asked.who):
            break  # an attack's other rolls are no part of it
        are_foes = not any(now.state[id].side == PARTY for id in named)
        if not roll.by and are_foes and len(set(named.values())) == 1:  # one roll for a whole side
            passes, left = next(iter(named.values())), set()
        reply = None if passes is None else _surely(now, roll, passes=passes)
        if reply is None:
            break
        replies.append(reply)
        left.discard(roll.by)
    return [] if left else replies


def _surely(now: Situation, roll: Roll, *, passes: bool) -> Reply | None:
    """Only a d20 has a verdict, and how well an attack hits may decide its damage."""
    if roll.verdicts:
        return Called(roll.verdicts[not passes])
    faces = now.ruleset.saves.sure_faces
    is_the_attackers = isinstance(now.asked, Attack) and roll.by in now.asked.who
    if not faces or not is_one_d20(roll) or (is_the_attackers and (passes or not now.ruleset.rolls_to_hit)):
        return None
    return faces[not passes]


@sentence(
    f"<no> [,] [{_WHO} (<do> not | <stay> | <hold> | <pass> | <is> fearless|mindless|fine) | thanks]",
    f"{{who}} <do> not {_HITS_BACK}",
    "they (<stay> | <hold> | <stand> firm | <keep> fighting)",
    when=When.ASKED,
)
def declines(now: Situation, who: Who | None = None) -> Declining | None:
    return now.declining()


def _asked_after(now: Situation, replies: Sequence[Reply]) -> Question | None:
    answering = now.answering(replies)
    return now.question_after(answering) if answering else None
