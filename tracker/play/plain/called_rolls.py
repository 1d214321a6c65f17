"""Rolls as the table calls them: by name, in any order, or only as passed or failed."""

import re
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from tracker.engine.answers import Called, Reply, Word, read_reply
from tracker.engine.combatant import PARTY
from tracker.engine.commands import Attack
from tracker.engine.errors import Refused
from tracker.engine.offers import Offer
from tracker.engine.questions import Number, Question, Roll, is_one_d20
from tracker.engine.text import comparable
from tracker.language.line import Line
from tracker.language.plain.clauses import named_in
from tracker.language.plain.slots import Slots

AskedAfter = Callable[[Sequence[Reply]], Question | None]  # what would be asked after those replies

_YES = re.compile("(?:yes|yeah|yep|sure|ok),? (.+)")
_STRIKES_BACK = re.compile(
    r"(?:the )?(?P<who>.*?) ?\b(?P<declines>(?:does not|doesn.t|won.t) )?"
    r"(?:counter-?(?:attack)?s?|retaliates?|(?:hit|strike|swing|shoot|bite|attack)s? back)"
    r"\b,? ?(?P<details>.*)"
)
_LEAVES_IT_TO_THE_APP = re.compile("(?:you roll|roll)(?: for)?(?: it| them| him| her)?(?: all| for me)?")
_THEIR_ROLL = re.compile("(?:(?:s?he|they|it|i) )?(?:rolls?|rolled|got) (?:an? )?([0-9]{1,3})")
_FAILS = "fail(?:s|ed)?|miss(?:es|ed)?"
_PASSES = "pass(?:es|ed)?|succeed(?:s|ed)?|saved|ma[kd]es? it|stands? firm|keeps? fighting"
_VERDICT = re.compile(
    rf"(?:only )?(?:(?P<who>.+?) )??(?:(?P<fails>{_FAILS})|{_PASSES})"
    r"(?: (?:his |her |its |their |the )?(?:\w+ )?(?:save|check))?(?:,? (?:and |but )?|$)"
)
_STAYS = re.compile(r"\b(?:are|stands?|holds?|keeps?|stays?|do(?:es)?n.t)\b")
_WHOEVER_IS_ASKED = ("", "he", "she", "it")
_EVERYONE = ("they", "everyone", "all", "both", "they all", "they both", "rest", "others", "everyone else")


def replies_in(text: str, slots: Slots, asked_after: AskedAfter) -> list[Reply]:
    """For the open action, or the first offer. There are none if the line is no such call."""
    text = comparable(text).rstrip(".!")
    if not slots.asked and (after_a_yes := _YES.fullmatch(text)):
        text = f"rolled {after_a_yes[1]}" if after_a_yes[1].isdigit() else after_a_yes[1]
    if not slots.asked and _LEAVES_IT_TO_THE_APP.fullmatch(text):
        return [Word.ROLL]
    if not slots.asked and (theirs := _THEIR_ROLL.fullmatch(text)):
        roll = asked_after([])
        return [read_reply(f"={theirs[1]}" if isinstance(roll, Roll) and len(roll.dice) > 1 else theirs[1])]
    return _by_name(text, slots, asked_after) or _by_verdict(text, slots, asked_after)


def for_each_blow(line: Line, text: str, asked_after: AskedAfter, *, at_a_prompt: bool) -> Line:
    """`for 3 each`, or `for 3 and 5`, is damage. None of it may be taken for a save that comes between."""
    command, answers = line.command, line.answers
    if not isinstance(command, Attack):
        return line
    blows = len(command.pairs())
    totals = [it.total for it in answers if isinstance(it, Called)]
    if not blows or not totals or len(totals) < len(answers):
        return line
    if blows == 1 and isinstance(roll := asked_after([]), Roll) and len(roll.dice) == len(totals) > 1:
        return replace(line, answers=tuple(totals))
    says_each = re.search(r"\b(?:each|both)\b", text)
    is_for_all = len(answers) == 1 and (says_each or (len(command.who) == 1 and not at_a_prompt))
    swings = max(blows, 1 + len(command.more_weapons)) if says_each else blows
    wanted = answers * swings if is_for_all else answers
    for count in range(1, len(wanted)):
        question = asked_after(wanted[:count])
        if isinstance(question, Roll) and question.by in command.who:
            continue
        if is_for_all and not (question and says_each):  # an area has one roll
            return replace(line, answers=wanted[:count])
        if question:
            advice = "one number at a time." if at_a_prompt else f"each blow a line, or type {command}"
            raise Refused(f"Another roll comes between them. Give {advice}")
    return replace(line, answers=wanted)


def at_an_offer(text: str, offer: Offer, slots: Slots) -> tuple[str, str]:
    """`y` or `n` and what follows it, for `yes, with the axe` or `she hits back for 4`. Or nothing."""
    agreed = _YES.fullmatch(comparable(text))
    text = agreed[1] if agreed else comparable(text)
    back = _STRIKES_BACK.fullmatch(text) if isinstance(offer.command, Attack) else None
    if back and (
        back["who"] in _WHOEVER_IS_ASKED or slots.names.ids_if_any(back["who"]) == offer.command.who
    ):
        return ("n", "") if back["declines"] else ("y", back["details"])
    return ("y", text) if agreed else ("", "")


def yes_or_no(text: str, slots: Slots) -> str:
    """To an offer, for `yes, go ahead` or `no, they are mindless`. It is empty for any other line."""
    text = comparable(text)
    names_a_doer = any(named_in(text.split(), slots)) and not _STAYS.search(text)
    if names_a_doer or re.search("[0-9]|wait", text):
        return ""
    if re.match(r"(?:yes|yeah|yep|sure)\b", text):
        return "y"
    return "n" if re.match(r"(?:no|nope|nah)\b|they (?:stand firm|hold|pass|keep fighting)", text) else ""


def _by_name(text: str, slots: Slots, asked_after: AskedAfter) -> list[Reply]:
    """The faces of `ana rolled 8, bor 15`, in the order that they are asked for."""
    pairs = slots.names.with_numbers(text)
    says_so = len(pairs) > 1 or re.search(r"\b(?:roll|rolls|rolled|gets|got)\b", text)
    if not says_so and not slots.asked:  # a name and a number are an attack
        return []
    called = {slots.names.ids(name): int(number) for name, number in pairs}
    replies: list[Reply] = []
    while called:
        question = asked_after(replies)
        roll = question.roll if isinstance(question, Number) else question
        if not question or not isinstance(roll, Roll):
            return []
        if not roll.by:
            if len(pairs) > 1 or _leaves_out_some(roll.key, next(iter(called)), slots):
                raise Refused(f"One roll serves them all. {question.prompt}")
            return [*called.values()] if len(roll.dice) == 1 and says_so else []
        ids = next((ids for ids in called if roll.by in ids), None)
        if not ids and (isinstance(question, Number) or not says_so):
            return []  # initiative, which a phrase can set in any order
        if not ids:
            raise Refused(f"This comes first. {question.prompt}")
        replies.append(called.pop(ids))
    return replies


def _leaves_out_some(side: str, ids: tuple[str, ...], slots: Slots) -> bool:
    """Whether a roll for that side would also decide for some who were not named."""
    return any(
        who.own_side == side and who.is_fighting and who.id not in ids for who in slots.state.in_order()
    )


def _by_verdict(text: str, slots: Slots, asked_after: AskedAfter) -> list[Reply]:
    """`he fails`, or `ana and bor failed`, which says that any others passed."""
    found = list(_VERDICT.finditer(text))
    if not slots.ruleset.saves.sure_faces or "".join(it[0] for it in found) != text:
        return []
    passing, failing = slots.ruleset.saves.sure_faces
    named: dict[str, int] = {}
    others = passing if all(it["fails"] for it in found) else None
    for verdict in found:
        who, face = re.sub(r"\bthe ", "", verdict["who"] or ""), failing if verdict["fails"] else passing
        if who in _WHOEVER_IS_ASKED:
            return [face] if len(found) == 1 and _may_stand_for(face, asked_after([]), slots) else []
        if who in _EVERYONE:
            others = face
        elif ids := slots.names.ids_if_any(slots.names.as_a_list(who)):
            named |= dict.fromkeys(ids, face)
        else:
            return []
    return _faces_for(named, others, slots, asked_after)


def _faces_for(
    named: dict[str, int], others: int | None, slots: Slots, asked_after: AskedAfter
) -> list[Reply]:
    """Nothing, unless all who are named are asked."""
    replies: list[Reply] = []
    left = set(named)
    while isinstance(roll := asked_after(replies), Roll):
        is_an_attack = slots.asked is not None and isinstance(slots.asked, Attack)
        face = named.get(roll.by, None if is_an_attack and named else others)
        are_foes = not any(slots.state[id].side == PARTY for id in named)
        if not roll.by and are_foes and len(set(named.values())) == 1:  # one roll for a whole side
            face, left = next(iter(named.values())), set()
        if face is None or not _may_stand_for(face, roll, slots):
            break
        replies.append(face)
        left.discard(roll.by)
    return [] if left else replies


def _may_stand_for(face: int, question: Question | None, slots: Slots) -> bool:
    """Only a d20 has a verdict, and how well an attack hits decides its damage."""
    if not isinstance(question, Roll) or not is_one_d20(question):
        return False
    is_the_attackers = (
        slots.asked is not None and isinstance(slots.asked, Attack) and question.by in slots.asked.who
    )
    return not is_the_attackers or (slots.ruleset.rolls_to_hit and face == 1)
