"""A stat line as a GM types or says it: `a player called Pip with 18 hp and an axe d8`.

None of this applies to the library, whose entries must always open.
"""

import re
from collections.abc import Callable
from itertools import pairwise

from msgspec import Struct

from tracker.engine import limits
from tracker.engine.combatant import PARTY
from tracker.engine.dice import ARITHMETIC, DICE, Dice, read_dice
from tracker.engine.draft import Draft
from tracker.engine.errors import Refused
from tracker.engine.ruleset import Ruleset
from tracker.engine.text import COUNTS, quoted
from tracker.language import stats
from tracker.language.prose import split_outside, unquoted
from tracker.language.statline import parts_of, read_parts, refuse_a_lost_pool, split_name
from tracker.language.typed_parts import HELPER, Piece, pieces_of, role_at, written
from tracker.language.unread_weapons import refuse_unread_weapons

_DOZENS = {
    "a pair of": 2,
    "a couple of": 2,
    "half a dozen": 6,
    "a dozen": 12,
    "eleven": 11,
    "twelve": 12,
    "twenty": 20,
}
_BEFORE_A_NAME = ("a", "an", "another", "one", "more", "new")
_ROLES_BEFORE_A_NAME = {"hidden": "hidden", "monster": "foe", "enemy": "foe"}


class TypedSheet(Struct, frozen=True):
    """What follows `add`."""

    draft: Draft
    copies: int | Dice = 1
    called: str = ""  # from `name Shadow`
    is_quoted: bool = False  # so its name is not to be looked up
    is_told: bool = False  # as in `a ghoul appears`, which is never a marker


def read_typed_sheet(
    text: str, ruleset: Ruleset, is_known: Callable[[str], object] = lambda name: False
) -> TypedSheet:
    """A name that `is_known` keeps all its words, whatever else they might mean."""
    copies, rest = split_count(text)
    first, *others = parts_of(rest) or [""]
    is_quoted = unquoted(first) is not None
    name, pieces = _name_and_pieces(split_outside(first, " "), ruleset, is_known)
    if is_quoted or (name == first and not pieces) or re.match(r"\W", rest):
        name, others = split_name(rest, ruleset)
        pieces = []
    if not name:
        raise Refused(f"The name comes first, as in: {ruleset.example}")
    pieces += [piece for part in others for piece in _between_commas(part, ruleset)]
    counts = [int(it.text) for it in pieces if it.kind == "copies"]
    if counts[1:] or (counts and copies != 1):
        raise Refused(f"That gives two counts, {counts[0] if counts[1:] else copies} and x{counts[-1]}.")
    parts = written(pieces, ruleset)
    renamed = [part.partition(" ")[2] for part in parts if _is_a_new_name(part)]
    draft = read_parts([part for part in parts if not _is_a_new_name(part)], ruleset, name)
    if not is_quoted and not draft.pools:
        refuse_a_lost_pool(name, ruleset)
    if not draft.side and draft.pc is None and any(it.kind == HELPER for it in pieces):
        draft.pc, draft.side = False, PARTY
    refuse_unread_weapons(draft, ", ".join([quoted(name), *parts]), ruleset)
    called = unquoted(renamed[-1]) or renamed[-1] if renamed else ""
    limits.check(len(called), limits.NAME, "characters in a name")
    is_told = any(it.kind == "arrives" for it in pieces)
    return TypedSheet(draft, counts[0] if counts else copies, called, is_quoted, is_told)


def with_commas(parts: list[str], ruleset: Ruleset) -> list[str]:
    """The parts after `set`, where one of them runs on past a number of the sheet."""
    if len(parts) == 1 and all(stats.leading_stats(parts[0], ruleset)):
        return written(pieces_of(split_outside(parts[0], " "), ruleset), ruleset)
    return parts


def split_count(text: str) -> tuple[int | Dice, str]:
    """`4 Goblin` is a count and the rest."""
    text = re.sub(rf"^an? [a-z]+ of (?=(?:[0-9]+|{'|'.join(COUNTS[1:])}) )", "", text)  # a pack of three
    if vague := re.match(r"(?:some|several|a few) (?=[a-z]+s\b)", text):
        raise Refused(f"Say how many: add 3 {text[vague.end() :]}")
    for words, count in ({word: count for count, word in enumerate(COUNTS[1:], 2)} | _DOZENS).items():
        rest = text[len(words) + 1 :]
        is_a_plural = re.match(r"[^,0-9]*(?:s|men|[lm]ice|folk|dead)\b", rest)  # not `two face`
        is_counted = (text[0].islower() and rest[:1].isupper()) or (rest[:1].islower() and is_a_plural)
        if text.lower().startswith(f"{words} ") and is_counted:  # not `Three Toes`
            return count, rest
    found = re.match(rf"(?i)({DICE}|[0-9]+) ?[x×]? (?=\S)", text)
    if not found:
        return 1, text
    if not found[1].isdigit() and ARITHMETIC.match(text[found.end() - 2 :]):
        raise Refused(f"Cannot work out “{text}”. A count is a number, or dice such as d4+2.")
    return limits.number(found[1]) if found[1].isdigit() else read_dice(found[1]), text[found.end() :]


def _name_and_pieces(
    words: list[str], ruleset: Ruleset, is_known: Callable[[str], object]
) -> tuple[str, list[Piece]]:
    """Of what stands before the first comma."""
    before: list[Piece] = []
    while words[1:] and not is_known(" ".join(words)):
        if _is_all_sheet(words[1:], ruleset) and not (words[0] in _BEFORE_A_NAME and role_at(words[1:])):
            break
        word = words[0].lower() if words[1].islower() and words[0].lower() in _BEFORE_A_NAME else words[0]
        role = role_at(words[:1])
        if role or word in _ROLES_BEFORE_A_NAME:
            before.append(role[0] if role else Piece("part", _ROLES_BEFORE_A_NAME[word]))
        elif word not in (*_BEFORE_A_NAME, "called", "named"):
            break
        words = words[1:]
    if called := next(
        (at for at in (1, 2) if words[at : at + 1] in (["called"], ["named"]) and words[at + 1 :]), 0
    ):
        before, words = [*before, Piece("part", " ".join(words[:called]))], words[called + 1 :]
    if role := role_at(words[:1]):  # it may also be all the name that it has
        before += [role[0]] if role[0].kind == HELPER else []
    if is_known(" ".join(words)):
        return " ".join(words), before
    end = next(
        (at for at in range(1, min(len(words), limits.NAME // 4)) if _is_all_sheet(words[at:], ruleset)),
        len(words),
    )
    return " ".join(words[:end]).rstrip(" :-–—"), [*before, *pieces_of(words[end:], ruleset)]


def _is_all_sheet(words: list[str], ruleset: Ruleset) -> bool:
    """Whether a name ends before these: they lead to the main pool, or say only who and how many arrive."""
    said: list[str] = []
    for piece in pieces_of(words, ruleset):
        is_after_a_role = said[-1:] == ["role"] and piece.text.isalpha()  # pc wizard
        if piece.kind == "unknown" and not is_after_a_role:
            return False
        if piece.kind == "weapon" and not re.match(r"[^\W\dA-Z]+ [^ ]*[0-9]", piece.text):
            return False
        if piece.kind == "pool":
            return True
        said.append("role" if is_after_a_role and piece.kind == "unknown" else piece.kind)
    return {*said} <= {"joint", "role", HELPER, "copies", "arrives", "round"} and {*said} != {"joint"}


def _between_commas(part: str, ruleset: Ruleset) -> list[Piece]:
    """It is cut up only if it starts like a sheet and is all understood, unlike `revives with 5 hp`."""
    pieces = [] if unquoted(part) is not None else list(pieces_of(split_outside(part, " "), ruleset))
    kinds = [piece.kind for piece in pieces if piece.kind != "joint"]
    starts_so = kinds and (kinds[0] in ("pool", "number", "role", HELPER) or pieces[0].kind == "joint")
    for before, piece in pairwise([Piece("", ""), *pieces]):
        is_a_kind = before.kind in ("role", HELPER) and " " not in piece.text  # a friendly dog
        if piece.kind in ("copies", "foreign") or (piece.kind == "unknown" and not is_a_kind):
            return [Piece("part", part)]
    is_one_thing = len(pieces) == 1 and kinds not in (["role"], [HELPER])
    return pieces if starts_so and not is_one_thing else [Piece("part", part)]


def _is_a_new_name(part: str) -> bool:
    return bool(re.fullmatch("name:? .+", part, re.IGNORECASE))
