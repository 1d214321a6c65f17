"""Textual's command palette, over a list of our own."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from textual.command import CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.content import Content
from textual.fuzzy import FuzzySearch
from textual.widgets import Input

from tracker.engine.ruleset import Span
from tracker.engine.text import comparable
from tracker.language.sentences.lexicon import forms_of
from tracker.storage.folder import bundled
from tracker.ui.content.rows import fit, spread
from tracker.ui.widgets.styled import content_of

_WIDEST = 100
_LONGEST_FUZZY = 50  # the search grows steeply with the length of a text, and a long one matches anything


class Choice(Struct, frozen=True):
    """One row of the palette. Its `name` and its `usage` are searched."""

    name: str
    run: Callable[[], object]
    usage: str = ""
    key: str = ""
    word: str = ""  # typed whole, this puts it first
    other_words: Sequence[str] = ()


class Palette(CommandPalette):
    """Finds one of the choices by a few of its letters, and runs it."""

    CSS_PATH = bundled("styles/pages.tcss")

    def __init__(self, choices: Sequence[Choice], placeholder: str) -> None:
        class Choices(_ChoiceProvider):
            """The palette makes its providers itself, so they get their data through their class."""

            offered = choices

        super().__init__([Choices], placeholder=placeholder)

    def on_mount(self) -> None:
        self.query_one(Input).cursor_blink = False


class _ChoiceProvider(Provider):
    """Whole words count for most, then scattered letters. Among equals the order is kept."""

    offered: Sequence[Choice] = ()

    async def discover(self) -> Hits:
        for choice in self.offered:
            yield DiscoveryHit(self._row(choice), choice.run, choice.name)

    async def search(self, query: str) -> Hits:
        wanted, fuzzy = comparable(query), FuzzySearch()
        for choice in self.offered:
            if score := _score(wanted, choice, fuzzy):
                yield Hit(score, self._row(choice), choice.run, choice.name)

    def _row(self, choice: Choice) -> Content:
        width = min(self.app.size.width, _WIDEST) - 6
        name = fit(choice.name, width * 2 // 5 + 2) + " " if choice.usage else choice.name
        return content_of(spread([Span(name), Span(choice.usage, "quiet")], [Span(choice.key, "key")], width))


def _score(wanted: str, choice: Choice, fuzzy: FuzzySearch) -> float:
    texts = [comparable(choice.name), comparable(choice.usage)]
    if choice.word == wanted:
        return 4
    if choice.word.startswith(wanted):
        return 3
    if any(word.startswith(wanted) or wanted in forms_of(word) for word in choice.other_words):
        return 2.5
    if all(word in " ".join(texts) for word in wanted.split()):
        return 2
    letters = wanted.replace(" ", "")
    scattered = max(
        (fuzzy.match(letters, text)[0] for text in texts if len(text) <= _LONGEST_FUZZY), default=0
    )
    return scattered / (scattered + 1)  # always under 1
