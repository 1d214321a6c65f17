"""What a sentence comes down to: an outline of names and deeds, its details, and the story around them."""

import re
from collections.abc import Iterator
from itertools import groupby, takewhile

from msgspec import Struct

from tracker.engine.text import COUNTS, near_miss
from tracker.language.plain import deeds
from tracker.language.plain.parts import (
    DEED,
    JOINT,
    NAME,
    PLACE,
    PRONOUN,
    SMALL,
    STORY,
    UNKNOWN,
    Part,
    Sentence,
)
from tracker.language.plain.slots import Slots

THING = "thing"
_MOST_WORDS = 30
_MAY_COME_TWICE = ("number", "dealt", "option")
# No part of a sheet, a name or a setting is story.
_IS_ALL_DATA = re.compile(r"^(?:add|new|create|define|fix|house|wave)\b|\b(?:set|note)\b", re.IGNORECASE)
# These would change what happens, though no pattern knows them.
_MATTERS = re.compile(
    r"[\W0-9]|^(?:half|halv|double|twice|triple|max|never|if$|unless|except|resist|immune|(?:dis)?advantage|cover"
    r"|block|parr|dodg|surviv|dead|death|unconscious|almost|nearly|can$|ca$|wo$|plus|minus|extra|bonus|sneak|times"
    rf"|(?:{'|'.join(COUNTS)})$)"
)


class Gist(Struct, frozen=True):
    """`ana leaps off the cart and stabs the wolf for 5` has the outline `name attack name`."""

    outline: list[Part]
    details: dict[str, str]
    story: list[str]


def gist_of(text: str, slots: Slots) -> Gist | None:
    """None if some word may matter and is not understood."""
    sentence = Sentence(text, slots)
    if len(sentence) > _MOST_WORDS or _IS_ALL_DATA.search(text):
        return None
    parts = _with_lists(sentence.parts(), slots)
    if any(_may_matter(parts, at, slots) for at, part in enumerate(parts) if part.role == UNKNOWN):
        return None
    if any(map(_is_miscounted, parts, parts[1:])) or _may_change_its_subject(parts):
        return None
    gist = Gist([], {}, [])
    for part in _with_story(_with_agents(_with_pronouns(_with_totals(parts), slots))):
        if part.role == STORY:
            gist.story.append(part.words)
        elif part.role in (NAME, DEED, THING):
            if part.role != DEED or part.value not in [it.value for it in gist.outline if it.role == DEED]:
                gist.outline.append(part)
        elif part.role in gist.details and part.role not in _MAY_COME_TWICE:
            return None
        elif part.role not in (SMALL, JOINT, PLACE, PRONOUN):
            gist.details[part.role] = f"{gist.details.get(part.role, '')} {part.value}".strip()
    return gist


def _with_lists(parts: list[Part], slots: Slots) -> list[Part]:
    """Names of one side that follow each other are one WHO, and so are any with `and` between them."""
    joined: list[Part] = []
    for part in parts:
        start = max((at for at, it in enumerate(joined) if it.value not in (",", "and", "the")), default=None)
        if part.role == NAME and start is not None and joined[start].role == NAME:
            who = f"{joined[start].value},{part.value}"
            sides = {slots.state[id].side for id in slots.names.ids_if_any(who)}
            if len(sides) == 1 or any(it.value == "and" for it in joined[start:]):
                joined[start:] = [Part(NAME, who, " ".join(it.words for it in [*joined[start:], part]))]
                continue
        joined.append(part)
    return joined


def _with_totals(parts: list[Part]) -> list[Part]:
    """Each number of `for 5, 2 and 4` is damage."""
    marked: list[Part] = []
    for part in parts:
        before = next((it for it in reversed(marked) if it.value not in (",", "and")), part)
        is_one_more = part.role == "number" and before.role == "dealt"
        marked.append(part._replace(role="dealt") if is_one_more else part)
    return marked


def _with_pronouns(parts: list[Part], slots: Slots) -> list[Part]:
    """The `him` of `bor hits him too` is whoever the last blow was dealt to or by, of the other side."""
    names = [at for at, part in enumerate(parts) if part.role == NAME]
    _, last = slots.history.last_with_a_number()
    if len(names) != 1 or not last or slots.asked:
        return parts
    doers = [slots.state[id] for id in slots.names.ids_if_any(parts[names[0]].value)]
    involved = [slots.state[id] for id in last.who + last.targets if id in slots.state.combatants]
    enemies = [who.id for who in involved if doers and who.is_enemy_of(doers[0]) and who.is_fighting]
    for at in range(names[0] + 2, len(parts)):
        is_aimed_at = parts[at - 1].value in ("attack", "at") and parts[at].value in ("him", "her", "it")
        if is_aimed_at and parts[at].role == PRONOUN and len(enemies) == 1:
            return [*parts[:at], Part(NAME, enemies[0], parts[at].words), *parts[at + 1 :]]
    return parts


def _with_agents(parts: list[Part]) -> list[Part]:
    """A name after `by` or `from` is who did it, and one after `behind` or `near` is only story."""
    marked = list(parts)
    for at, part in enumerate(parts):
        before = next((it for it in reversed(parts[:at]) if it.value not in deeds.ARTICLES), part)
        is_asked = any(it.value == "save" for it in parts[:at]) and NAME not in [it.role for it in parts[:at]]
        if part.role == NAME and before.value in ("by", "from") and not is_asked:
            marked[at] = part._replace(role="agent")
        elif part.role == NAME and before.value in ("behind", "near", "beside", "between", "past", "with"):
            marked[at] = part._replace(role=UNKNOWN)
    return marked


def _may_matter(parts: list[Part], at: int, slots: Slots) -> bool:
    """Whether an unknown word may be a slip, a unit, a condition, or one more name in a list."""
    word = parts[at].value
    before = [part.role for part in parts[:at] if part.value not in deeds.ARTICLES][::-1]
    after = [part.role for part in parts[at + 1 :]]
    meant = [*(it for who in slots.state.in_order() for it in who.name.split()), *slots.conditions]
    meant = [it for it in meant if it.lower() != word or it in slots.conditions]
    is_alone = after[:1] in ([], [JOINT], [DEED], ["dealt"], ["number"]) and not word.endswith(("s", "ing"))
    is_in_a_list = before[:2] == [JOINT, NAME] or (
        not before and after[:2] in ([JOINT, NAME], [JOINT, UNKNOWN])
    )
    return bool(
        _MATTERS.search(word)
        or word.removesuffix("s") in (verb.word for verb in slots.ruleset.verbs)
        or (len(word) > 3 and near_miss(word, meant))
        or (word.endswith("ed") and before[:1] != [NAME])
        or before[:1] in (["number"], ["dealt"])
        or (is_alone and (is_in_a_list or before[:1] == [JOINT]))
    )


def _is_miscounted(count: Part, counted: Part) -> bool:
    """A count that is right is part of the name, so this is `2 wolves` of three, or `2 daggers`."""
    return (count.role == "number" or count.value == "both") and counted.role in (NAME, "weapon")


def _may_change_its_subject(parts: list[Part]) -> bool:
    """As `bor tackles him and he takes 3` does."""
    opening = list(takewhile(lambda part: part.role != DEED, parts))
    first_name = next((at for at, part in enumerate(opening) if part.role == NAME), len(opening))
    pronouns = [at for at, part in enumerate(opening) if part.role == PRONOUN and at > first_name]
    is_told = any(part.role in (UNKNOWN, "condition") for part in opening[first_name:])
    return (
        bool(pronouns)
        and (is_told or pronouns[0] == first_name + 1)
        and "save" not in (it.value for it in parts)
    )


def _with_story(parts: list[Part]) -> list[Part]:
    """Unknown words are story if they stand apart from the deed. Any others are a thing in the outline."""
    told: list[Part] = []
    for is_loose, group in groupby(
        enumerate(parts), lambda it: it[1].role in (UNKNOWN, SMALL, PLACE, PRONOUN)
    ):
        indexes, stretch = zip(*group, strict=True)
        unknown = [part.value for part in stretch if part.role == UNKNOWN]
        if not is_loose or not unknown:
            told += stretch
            continue
        following = parts[indexes[-1] + 1].role if indexes[-1] + 1 < len(parts) else JOINT
        has_a_deed = any(part.role == DEED for part in told)
        is_set_off = not told or told[-1].role == JOINT or stretch[0].role == PLACE or not has_a_deed
        is_story = is_set_off and (following == JOINT or (has_a_deed and following not in (NAME, DEED)))
        last = max(at for at, part in enumerate(stretch) if is_story or part.role == UNKNOWN)
        words = " ".join(part.words for part in stretch[: last + 1]).replace(" '", "'")
        told.append(Part(STORY, "", words) if is_story else Part(THING, " ".join(unknown), words))
    return told


def fillings(gist: Gist, outline: str, details: str) -> Iterator[dict[str, str]]:
    """Each way in which it fits that row of a table, as the words for each slot, deed and detail."""
    choices = [(it.rstrip("?").split("|"), it.endswith("?")) for it in details.split()]
    is_complete = all(is_optional or gist.details.keys() & names for names, is_optional in choices)
    if is_complete and gist.details.keys() <= {name for names, _ in choices for name in names}:
        yield from (gist.details | filled for filled in _fits(gist.outline, outline.split()))


def _fits(parts: list[Part], elements: list[str]) -> Iterator[dict[str, str]]:
    if not elements:
        yield from () if parts else [{}]
        return
    element = elements[0].removesuffix("?")
    if parts and (filled := _filled(parts[0], element)):
        yield from (filled | others for others in _fits(parts[1:], elements[1:]))
    if elements[0].endswith("?"):
        yield from _fits(parts, elements[1:])


def _filled(part: Part, element: str) -> dict[str, str]:
    if part.role == NAME:
        return {element.strip("{}"): part.value} if element[0] == "{" else {}
    if part.role == THING:
        return {THING: part.value, "thing_words": part.words} if THING in element.split("|") else {}
    return {part.value: part.words} if part.value in element.split("|") else {}
