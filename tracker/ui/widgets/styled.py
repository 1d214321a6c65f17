"""Our rows of toned text, as Textual takes them. Unlike a string, a `Content` is never read as markup."""

import re
from collections.abc import Iterable, Mapping
from functools import cache

from textual.content import Content
from textual.markup import parse_style
from textual.style import Style

from tracker.engine.events import Noted
from tracker.engine.ruleset import Span
from tracker.engine.text import safe
from tracker.ui.themes import TONES


def plain(text: str) -> Content:
    return Content(safe(text))


def content_of(row: Iterable[Span | Noted]) -> Content:
    return Content.assemble(*((safe(span.text), TONES[span.tone]) for span in row))


def lines_of(notes: Iterable[Noted]) -> Content:
    return Content("\n").join(content_of([note]) for note in notes)


def style_of(written: str, variables: Mapping[str, str]) -> Style:
    """Textual reads every variable that it is given, and a theme has hundreds."""
    return _parsed(re.sub(r"\$([a-z-]+)", lambda found: variables[found[1]], written))


@cache
def _parsed(written: str) -> Style:
    return parse_style(written, {})
