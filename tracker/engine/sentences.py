"""Rows for the table of sentences, which the shared verbs and each ruleset fill."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple, TypeVar

Build = TypeVar("Build", bound=Callable[..., object])


class When(Enum):
    """When a row is tried."""

    ALWAYS = auto()
    ASKED = auto()  # while a question or an offer is open, and then before any other
    AFTER_OOPS = auto()
    ALONE = auto()  # not as one of two sentences
    LAST = auto()  # only if nothing else fits
    LAST_AND_ALONE = auto()


class Sentence(NamedTuple):
    """A pattern, and what builds its meaning. That may return None if the row does not apply after all.

    word  a|b   one of these words
    <take>      any form of that verb, or of its entry in the lexicon. `<verb:take>` also passes on which
    {who}       a slot of language/sentences/slots.py, passed on by that name. `{target:who}` renames it
    [a b]       may be left out
    (a b | c)   either
    (a | b)*    any of these in any order, with or without a comma or `and` before each
    """

    pattern: str
    build: Callable[..., object]
    when: When


class Sentences(list[Sentence]):
    """Call it to decorate a function with its patterns. That is given a `Situation`, and then the slots."""

    def __call__(self, *patterns: str, when: When = When.ALWAYS) -> Callable[[Build], Build]:
        def add(build: Build) -> Build:
            self.extend(Sentence(pattern, build, when) for pattern in patterns)
            return build

        return add
