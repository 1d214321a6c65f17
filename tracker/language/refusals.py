"""Refusals that are about the words of a line, and not about what it asks for."""

from collections.abc import Sequence

from tracker.engine.errors import Refused


class NotUnderstood(Refused):
    """The words make no sense here."""


class UnknownWord(NotUnderstood):
    """Nothing more is known than that one word has no place."""


class NeedsQuotes(NotUnderstood):
    """Those words would be a new condition, and may have been meant otherwise."""


class UnknownName(Refused):
    """The word names nobody, as opposed to someone who cannot be meant."""


class AmbiguousName(Refused):
    """The word fits all of these."""

    def __init__(self, message: str, ids: Sequence[str]) -> None:
        super().__init__(message)
        self.ids = ids


class SeveralReadings(Refused):
    """The line could mean any of these short lines."""

    def __init__(self, message: str, lines: Sequence[str]) -> None:
        super().__init__(message)
        self.lines = lines


class OtherWords(Refused):
    """One of those may have been meant, in place of what was `typed`."""

    def __init__(self, message: str, typed: str, meant: Sequence[str]) -> None:
        super().__init__(message)
        self.typed, self.meant = typed, meant


WORDING = (NotUnderstood, UnknownName, AmbiguousName)
