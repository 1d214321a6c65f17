"""Matching the words of a sentence against a row's pattern. engine/sentences.py gives the notation."""

import re
from collections.abc import Iterator, Mapping
from functools import cache

from msgspec import Struct

from tracker.language.sentences import lexicon
from tracker.language.sentences.words import Words

Found = Mapping[str, object]
_Step = tuple[int, Found]
_ANY_WORD = "*any*"
_FREE_TEXT = ("text", "thing", "word")
_PIECE = re.compile(r"<[a-z][a-z :_-]*>|\{[a-z_:]+\}|[\[\](]|\)\*?|[^\s\[\]()]+")


class _Saying(Struct, frozen=True):
    """Any one of some fixed words."""

    ways: Mapping[tuple[str, ...], str]
    first_words: frozenset[str]
    longest: int
    name: str = ""

    def match(self, words: Words, at: int, found: Found) -> Iterator[_Step]:
        if words[at] in self.first_words:
            for end in range(at + 1, min(at + self.longest, len(words)) + 1):
                if said := self.ways.get(words.words[at:end]):
                    yield end, {**found, self.name: said} if self.name else found


class _Slot(Struct, frozen=True):
    name: str
    kind: str

    def match(self, words: Words, at: int, found: Found) -> Iterator[_Step]:
        earlier = found.get(self.name)
        for value, end in words.fill(self.kind, at):
            if earlier is None:
                yield end, {**found, self.name: value}
            elif isinstance(earlier, tuple) and isinstance(value, tuple):
                yield end, {**found, self.name: earlier + value}


class _Choice(Struct, frozen=True):
    ways: tuple["Pattern", ...]
    repeats: bool = False

    def match(self, words: Words, at: int, found: Found) -> Iterator[_Step]:
        if not self.repeats:
            for way in self.ways:
                yield from _follow(way, words, at, found)
            return
        yield at, found
        start = at + (words[at] == ",")
        start += words[start] == "and"
        for way in self.ways if start < len(words) else ():
            for end, more in _follow(way, words, start, found):
                yield from self.match(words, end, more)


Pattern = tuple[_Saying | _Slot | _Choice, ...]


def matches(pattern: str, words: Words) -> Iterator[Found]:
    """What its slots hold, for each way in which it accounts for every word."""
    opening = _opening_words(pattern)
    if opening and opening.isdisjoint(words.words):  # as for most rows, on every key
        return iter(())
    return (found for end, found in _follow(_compiled(pattern), words, 0, {}) if end == len(words))


def _follow(pattern: Pattern, words: Words, at: int, found: Found) -> Iterator[_Step]:
    if not pattern:
        yield at, found
        return
    for end, more in pattern[0].match(words, at, found):
        if isinstance(pattern[0], _Saying) or (
            isinstance(pattern[0], _Slot) and pattern[0].kind not in _FREE_TEXT
        ):
            words.reached = max(words.reached, end)
        yield from _follow(pattern[1:], words, end, more)


@cache
def _opening_words(pattern: str) -> frozenset[str]:
    """One of these must come first, names apart. There are none if other words may."""
    found = frozenset(_first_words(_compiled(pattern), past_names=True))
    return frozenset() if _ANY_WORD in found else found


@cache
def fixed_words(pattern: str) -> frozenset[str]:
    """Every word that it spells out."""
    sayings = (_saying(piece) for piece in _PIECE.findall(pattern) if piece[0] not in "[](){|")
    return frozenset(word for saying in sayings for way in saying.ways for word in way)


def words_after(word: str, pattern: str) -> set[str]:
    """The fixed words that it allows straight after that one."""
    return set(_after(word, _compiled(pattern), ())) - {_ANY_WORD}


def _after(word: str, pattern: Pattern, following: Pattern) -> Iterator[str]:
    for at, node in enumerate(pattern):
        rest = (*pattern[at + 1 :], *following)
        if isinstance(node, _Saying) and (word,) in node.ways:
            yield from _first_words(rest)
        elif isinstance(node, _Choice):
            for way in node.ways:
                yield from _after(word, way, rest)


def _first_words(pattern: Pattern, *, past_names: bool = False) -> Iterator[str]:
    first, rest = pattern[0] if pattern else None, pattern[1:]
    if isinstance(first, _Saying):
        yield from first.first_words
    elif isinstance(first, _Choice):
        for way in first.ways:
            yield from _first_words((*way, *rest), past_names=past_names)
        yield from [_ANY_WORD] if first.repeats else []
    elif first and past_names and first.kind in ("who", "line"):
        yield from _first_words(rest, past_names=True)
    else:
        yield _ANY_WORD


@cache
def _compiled(pattern: str) -> Pattern:
    ways, _ = _ways(iter(_PIECE.findall(pattern)))
    return ways[0] if len(ways) == 1 else (_Choice(ways),)


def _ways(pieces: Iterator[str]) -> tuple[tuple[Pattern, ...], str]:
    """The alternatives up to the closing bracket, and that bracket."""
    ways: list[Pattern] = [()]
    for piece in pieces:
        if piece[0] in ")]":
            return tuple(ways), piece
        if piece == "|":
            ways.append(())
        elif piece in "([":
            inner, closing = _ways(pieces)
            ways[-1] += (_Choice((*inner, ()) if piece == "[" else inner, repeats=closing == ")*"),)
        elif piece[0] == "{":
            name, _, kind = piece[1:-1].partition(":")
            ways[-1] += (_Slot(name, kind or name),)
        else:
            ways[-1] += (_saying(piece),)
    return tuple(ways), ""


@cache
def _saying(piece: str) -> _Saying:
    name, _, entry = piece.strip("<>").rpartition(":")
    is_an_entry = piece[0] == "<"
    words: dict[tuple[str, ...], str] = {(word,): word for word in piece.split("|")}
    ways = lexicon.sayings(entry) if is_an_entry else words
    return _Saying(ways, frozenset(way[0] for way in ways), max(map(len, ways)), name)
