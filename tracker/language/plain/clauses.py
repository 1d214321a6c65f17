"""A sentence that says two things: `ana hits the wolf for 7 and knocks it prone`."""

import re
from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from tracker.engine.commands import (
    Adjustment,
    Attack,
    Command,
    Damage,
    Dies,
    Flees,
    Heal,
    Note,
    SetConditions,
    SetParts,
    Surrenders,
    Use,
)
from tracker.engine.errors import Refused
from tracker.engine.text import comparable, narrow
from tracker.language.line import Line
from tracker.language.plain.phrases import understand
from tracker.language.plain.slots import Slots

_JOINT = re.compile(r"[,;]? (?:and then|and|then) |[,;] ", re.IGNORECASE)
_MOST_JOINTS = 4
_KEEPS_ITS_OWN_TEXT = re.compile(r"(?:add|fix|define|roll)\b|.*\b(?:note|set)\b", re.IGNORECASE)
_OBJECT = re.compile(r"\b(?:him|them|it)\b|\bher(?= prone| down| out| over| off| for| with|$)", re.IGNORECASE)
_SUBJECT = re.compile(r"^(?:he|she|it|they)(['’]s|['’]re)? ", re.IGNORECASE)
_POSSESSIVE = re.compile("^(?:his|her|its|their) ", re.IGNORECASE)
_RESULTS = (Adjustment, SetConditions, Dies, Flees, Surrenders, SetParts)  # what a story may lead up to
_VERBS = (*_RESULTS, Attack, Use, Note)


def halves(text: str) -> Iterator[tuple[str, str, bool]]:
    """Each way to cut it in two, and whether the cut is at a comma."""
    text = narrow(text)
    joints = [] if _KEEPS_ITS_OWN_TEXT.match(text) else list(_JOINT.finditer(text))
    for joint in joints[:_MOST_JOINTS]:
        yield text[: joint.start()], text[joint.end() :], joint[0][0] in ",;"


def as_a_deed(clause: str, slots: Slots) -> Line | None:
    """Its one reading. A name and a number are no attack here, since `ana takes 3, bor 4` means none."""
    try:
        reading = understand(clause, slots)
    except Refused:
        return None
    if not reading or reading.is_an_answer or not isinstance(reading.line.command, _VERBS):
        return None
    words = comparable(clause).split()
    says_so = ">" in clause or any(slots.fill("attacks", word) for word in words)
    return reading.line if not isinstance(reading.line.command, Attack) or says_so else None


def after_a_deed(clause: str, opening: str, deed: Command, slots: Slots) -> Line | None:
    """The second half. Its unsaid doer is the first half's subject, and its `him` is the first's target."""
    clause = _with_names(clause, deed.targets or deed.who)
    if re.fullmatch(r"[0-9]+(?: [a-z]+)?", clause):  # the deed's own number, and no wound to its doer
        return None
    if _only_lengthens_a_list(clause, slots) and isinstance(
        deed, Attack
    ):  # wolf bites ana for 5 and bor for 3
        return as_a_deed(f"{','.join(deed.who)} attacks {clause}", slots)
    if _only_lengthens_a_list(clause, slots) and isinstance(deed, Adjustment):
        return as_a_deed(f"{'heal' if isinstance(deed, Heal) else 'hurt'} {clause}", slots)
    if any(slots.names.is_a_name(" ".join(clause.removeprefix("the ").split()[:count])) for count in (1, 2)):
        return as_a_deed(clause, slots)
    doer = ",".join(_subject_of(opening, deed, slots))
    with_the_doer = as_a_deed(f"{doer} {clause}", slots) if doer else None
    return with_the_doer or (as_a_deed(clause, slots) if _has_a_subject(clause, slots) else None)


def _subject_of(clause: str, deed: Command, slots: Slots) -> tuple[str, ...]:
    """That of `the wolf deals 3 to ana` is the wolf, though the command is Ana's."""
    words = comparable(clause).removeprefix("the ").split()
    for end in range(len(words) - 1, 0, -1):
        if ids := slots.names.ids_if_any(slots.names.as_a_list(" ".join(words[:end]))):
            return deed.who if set(deed.who) & set(ids) else ids
    return deed.who


def with_half_for_some(clause: str, deed: Line, slots: Slots) -> tuple[Line, Line] | None:
    """`the orcs take 8`, then `orc 2 saves for half`: the full damage, and the half."""
    command = deed.command
    found = re.fullmatch(
        r"(?:the )?(.+?) (?:saves? for|(?:only )?takes?) half(?: damage)?", comparable(clause)
    )
    if not found or not isinstance(command, Damage) or not isinstance(command.points, int):
        return None
    spared = slots.names.ids_if_any(slots.names.as_a_list(found[1]))
    others = tuple(id for id in command.who if id not in spared)
    if not spared or not others:
        return None
    half = command.points // 2
    halved = replace(
        command,
        who=spared,
        who_groups=(),
        text=re.sub("[0-9]+", str(half), command.text, count=1),
        points=half,
    )
    return Line(replace(command, who=others, who_groups=())), Line(halved)


def after_a_story(clause: str, story: str, slots: Slots, *, at_a_comma: bool) -> Line | None:
    """The second half of `bor throws a bomb, the wolves take 5`, if the first can do as a note."""
    words = comparable(story).split()
    named = list(named_in(words, slots))
    has_a_verb = any(word.endswith("s") and not slots.names.is_a_name(word) for word in words[1:])
    has_a_number = any(
        re.search("[0-9]", word)
        and not slots.names.is_a_name(word)
        and not slots.names.is_part_of_a_name(f"{last} {word} ")
        for last, word in pairwise(["", *words])
    )
    if "," in story or _OBJECT.search(story) or has_a_number or not has_a_verb or not (named or at_a_comma):
        return None
    if not at_a_comma and _only_lengthens_a_list(clause, slots):
        return None
    owner = slots.names.ids_if_any(re.sub("['’]s$", "", words[0]))
    if owner and _POSSESSIVE.match(clause) and at_a_comma:  # ana's shield breaks, her armor is now 1
        line = as_a_deed(_POSSESSIVE.sub(f"{','.join(owner)} ", clause), slots)
    elif _has_a_subject(clause, slots):
        line = as_a_deed(_with_names(clause, named[-1] if named else ()), slots)
    elif len(named) == (2 if _OBJECT.search(clause) else 1) and not at_a_comma:
        line = as_a_deed(f"{','.join(named[0])} {_with_names(clause, named[-1])}", slots)
    else:
        return None
    is_part_of_an_attack = any(slots.fill("option", word) for word in comparable(clause).split())
    return line if line and isinstance(line.command, _RESULTS) and not is_part_of_an_attack else None


def _only_lengthens_a_list(clause: str, slots: Slots) -> bool:
    """As `the ogre for 12` does, after `finn scorches the wolves and`."""
    name = re.match(r"(?:the )?(.+?) (?:for|with|by) ", clause, re.IGNORECASE)
    return bool(name and slots.names.is_a_name(name[1]))


def _has_a_subject(clause: str, slots: Slots) -> bool:
    words = comparable(clause).split()
    return bool(_SUBJECT.match(clause)) or "everyone" in words or any(named_in(words, slots))


def named_in(words: list[str], slots: Slots) -> Iterator[tuple[str, ...]]:
    """Each time that someone is named, by three letters or more."""
    at = 0
    while at < len(words):
        for end in range(min(at + 3, len(words)), at, -1):
            name = " ".join(words[at:end])
            if (
                len(name) > 2
                and name != "the"
                and (ids := slots.names.ids_if_any(slots.fill("who", name) or ""))
            ):
                yield ids
                at = end - 1
                break
        at += 1


def _with_names(clause: str, ids: tuple[str, ...]) -> str:
    if not ids:
        return clause
    who = ",".join(ids)
    clause = _SUBJECT.sub(lambda found: f"{who} is " if found[1] else f"{who} ", clause)
    return _OBJECT.sub(who, clause)
