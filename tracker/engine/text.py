"""Making people's text safe to show, and comparing it as they would."""

import re
import textwrap
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import filterfalse
from typing import Literal

COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")

# Control characters, direction overrides, line separators and lone surrogates.
_LONGEST_IN_FULL = 80
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\u200b\ufeff\ud800-\udfff]")
_ESCAPE_SEQUENCE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")
_MAY_BE_A_HEAP = re.compile(r"([^\w\x00-\x7f]{30})([^\w\x00-\x7f]+)")
_DASH = re.compile("[‐‑‒–—−]")
_WITHOUT_DECOMPOSITION = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "’": "'", "‘": "'"}
)


_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans("\u3000、。", " ,.")


def safe(text: str) -> str:
    """Drop whatever a terminal would obey rather than show."""
    if not _UNSAFE.search(text):
        return text
    text = _ESCAPE_SEQUENCE.sub("", text)
    return _UNSAFE.sub(lambda found: " " if found[0] in "\t\n\r" else "", text)


def tidy(text: str) -> str:
    """Safe text on one line, with single plain spaces."""
    return " ".join(_normalised("NFC", safe(text)).split())


def _normalised(form: Literal["NFC", "NFKD"], text: str) -> str:
    """Putting a heap of accents in order takes quadratic time, so a letter keeps only so many."""
    if not text.isascii():
        text = _MAY_BE_A_HEAP.sub(
            lambda found: found[1] + "".join(filterfalse(unicodedata.combining, found[2])), text
        )
    return unicodedata.normalize(form, text)


def plain_dashes(text: str) -> str:
    return _DASH.sub("-", text)


def narrow(text: str) -> str:
    """Full-width digits, letters and signs as the ordinary ones. The length stays the same."""
    return text if text.isascii() else text.translate(_FULL_WIDTH)


def comparable(text: str) -> str:
    """The form in which names are compared: no case, no accents."""
    return text.lower() if text.isascii() else _without_case_or_accents(text)


@lru_cache(maxsize=32_768)  # room for the names of a large library
def _without_case_or_accents(text: str) -> str:
    letters = _normalised("NFKD", plain_dashes(text).casefold())
    return "".join(c for c in letters if not unicodedata.combining(c)).translate(_WITHOUT_DECOMPOSITION)


def as_one_word(text: str) -> str:
    """A comparable name as one word, as it is typed after a slash."""
    return "".join(filter(str.isalnum, comparable(text)))


def starting_with(start: str, names: Iterable[str]) -> list[str]:
    """The names that equal `start`, or failing that, those that begin with it."""
    wanted = comparable(start)
    begun = [name for name in names if comparable(name).startswith(wanted)]
    return [name for name in begun if comparable(name) == wanted] or begun


def near_miss(word: str, known: Iterable[str]) -> str | None:
    """The known word that is one slip of the fingers away, for words of four letters or more."""
    word = comparable(word)
    if len(word) < 4:
        return None
    return next((each for each in known if _one_edit_apart(word, comparable(each))), None)


def _one_edit_apart(a: str, b: str) -> bool:
    if a == b or abs(len(a) - len(b)) > 1:
        return False
    same = next((i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))
    a, b = a[same:], b[same:]
    swapped = a[:2] == b[:2][::-1] and a[2:] == b[2:]
    return swapped or a[1:] == b[1:] or a[1:] == b or a == b[1:]


def listed(words: Iterable[str], last: str = "and", most: int = 8) -> str:
    """`a, b and c`, cut short when there are many."""
    items = list(words)
    if len(items) > most:
        items[most - 1 :] = [f"{len(items) - most + 1} more"]
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def plus(bonus: int) -> str:
    """A bonus as it follows a number in a sum: ` + 2`, ` - 1` or nothing."""
    return f" {'+' if bonus > 0 else '-'} {abs(bonus)}" if bonus else ""


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """Rows as lines whose columns line up in a terminal, wide characters included."""
    from rich.cells import cell_len  # here, so that `play --json` need not load it

    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in rows
    ]


def quoted(text: str) -> str:
    return '"' + re.sub('["“”„]', "'", text) + '"'


def by_its_title(text: str) -> str:
    """A long ability such as `Change Shape. The dragon…` goes by its first words."""
    titled = re.match(r"(.{2,60}?[a-z)])[.:] ", text)
    if len(text) <= _LONGEST_IN_FULL:
        return text
    return f"{titled[1]}…" if titled else textwrap.shorten(text, _LONGEST_IN_FULL, placeholder="…")


def unlabelled(condition: str) -> str:
    """`poisoned (spider)` is poisoned."""
    return condition.partition(" (")[0]


def with_a_full_stop(text: str) -> str:
    return text if text.endswith((".", "…")) else f"{text}."
