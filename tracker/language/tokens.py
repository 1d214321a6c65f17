"""Cutting a line into its words, numbers, dice and signs."""

import re
from typing import NamedTuple

from tracker.engine.dice import DIE
from tracker.engine.text import comparable, narrow, plain_dashes

# These change nothing, wherever they stand.
FILLERS = ("now", "just", "also", "too", "finally", "quickly", "immediately", "successfully", "please")
# And these change nothing before a noun. Anywhere else, `her` is someone.
DETERMINERS = ("the", "his", "her", "its", "their")
# These hold a sentence together, so they are no part of a spell's name or a new condition.
PREPOSITIONS = ("at", "by", "for", "from", "in", "into", "of", "off", "on", "to", "with", "up", "down", "out")
JOINING_WORDS = ("a", "an", "and", "or", "but", "then", "is", "are", "no", "not", "again", "back", "'s")
_HOW_SHE_IS_LEFT = ("prone", "unconscious", "asleep", "over", "free")

_TERM = rf"[0-9]*{DIE}!?"
_TOKEN = re.compile(
    rf"""
    ["“„][^"“”]+["”“]                                    # in quotes
    | \((?:[^()]|\([^()]*\))*\)                          # in brackets
    | (?<!\w){_TERM}(?:(?:[+-]|\ [+-]\ )(?:{_TERM}|[0-9]+))*(?!\w)
    | [0-9]+
    | [^\W\d]+?(?=n['’]t\b) | n['’]t\b | ['’](?:s|re)\b | (?<=s)['’](?!\w)
    | [^\W\d]+
    | \S
    """,
    re.IGNORECASE | re.VERBOSE,
)
_SAME_AS = {"n't": "not", "'": "'s", "'re": "are", ";": ",", ":": ",", ".": ",", "!": ",", "&": "and"}


class Token(NamedTuple):
    """One word as it is compared, and where it stands in the line."""

    word: str
    start: int
    end: int


def tokens_of(text: str) -> list[Token]:
    """Without the fillers, and without a full stop."""
    found = _TOKEN.finditer(plain_dashes(narrow(text)))
    tokens = [Token(_SAME_AS.get(comparable(it[0]), comparable(it[0])), *it.span()) for it in found]
    while tokens and tokens[-1].word == ",":
        tokens.pop()
    following = [*(token.word for token in tokens[1:]), ""]
    return [
        token for token, after in zip(tokens, following, strict=False) if not _is_filler(token.word, after)
    ]


def words_of(text: str) -> tuple[str, ...]:
    return tuple(token.word for token in tokens_of(text))


def _is_filler(word: str, following: str) -> bool:
    is_before_a_noun = following[:1].isalnum() and following not in (*PREPOSITIONS, *JOINING_WORDS)
    if word == "her":
        return is_before_a_noun and not following.isdigit() and following not in _HOW_SHE_IS_LEFT
    return word in FILLERS or (word in DETERMINERS and is_before_a_noun)
