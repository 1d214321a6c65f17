"""A document as headings, lines, tables and blocks of data. Plain text is read as Markdown too."""

import re
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.token import Token
from msgspec import Struct

from tracker.engine import limits
from tracker.engine.text import tidy
from tracker.importers.unwrapping import SourceLine
from tracker.language.prose import without_bullet

_MARKUP = re.compile(r"[\\`*_\[<&~]")
_BREAK = re.compile(r"<br ?/?>|</(?:p|li|div|h[1-6]|tr)>", re.IGNORECASE)
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]{1,200}\|)?([^\[\]|]{1,200})\]\]")
_ATTRIBUTES = re.compile(r" ?\{[:#.][^{}]{1,200}\}$|\\$|^\[![\w-]+\][+-]? ?")
_USUAL_FRONT_MATTER = 100  # lines
_LIKE_YAML = re.compile(r"[\w-]+:|[ \t#-]")
STATBLOCK, FRONT_MATTER = "statblock", "front matter"
DATA_LANGUAGES = (STATBLOCK, "yaml", "yml")


class Heading(Struct, frozen=True):
    """`## Ogre`"""

    number: int  # of its line in the source, as for each of these
    text: str
    level: int


class Line(Struct, frozen=True):
    """One line of a paragraph or a list. Of its markup, only `**bold**` is kept."""

    number: int
    text: str
    depth: int = 0  # in lists
    is_item: bool = False
    adjoins: bool = False  # it is not the first of its paragraph
    is_italic: bool = False  # as a whole


class Table(Struct, frozen=True):
    """Its rows, with the header first. Each has its line's number."""

    number: int
    rows: list[tuple[int, list[str]]]


class Data(Struct, frozen=True):
    """Front matter, or a fenced block that names its language."""

    number: int
    text: str
    kind: str  # `FRONT_MATTER`, or one of `DATA_LANGUAGES`


Piece = Heading | Line | Table | Data


def front_matter(lines: list[SourceLine]) -> tuple[Data | None, list[SourceLine]]:
    """It, and the rest. Between rules that are far apart, every line must look like YAML."""
    if len(lines) < 3 or lines[0].text.strip() != "---" or not re.match(r"[\w-]+:", lines[1].text):
        return None, lines
    end = next((at for at in range(1, len(lines)) if lines[at].text.strip() == "---"), 0)
    inside = [line.text for line in lines[1:end]]
    if not end or (end > _USUAL_FRONT_MATTER and not all(map(_LIKE_YAML.match, inside))):
        return None, lines
    return Data(lines[0].number, "\n".join(inside), FRONT_MATTER), lines[end + 1 :]


def cells_of(row: str) -> list[str]:
    """Of a table's row. The bar of `[[a|b]]` divides none."""
    return re.split(r"(?<!\\)\|", _WIKI_LINK.sub(r"\1", row).strip().removeprefix("|").removesuffix("|"))


class InlineReader:
    """Reads the markup within a line."""

    def __init__(self) -> None:
        self._inline = MarkdownIt("commonmark")
        self.links: dict[str, object] = {}

    def shown(self, text: str) -> tuple[str, bool]:
        """As a reader would see it, and whether it is all in italics."""
        text = _ATTRIBUTES.sub("", _WIKI_LINK.sub(r"\1", text.strip()))
        if not _MARKUP.search(text) or len(text) > limits.LINE:
            return tidy(text), False
        tokens = self._inline.parseInline(text, self.links)[0].children or []
        shown = [
            "**" if token.tag == "strong" else token.content
            for token in tokens
            if token.type not in ("html_inline", "image")
        ]
        is_italic = bool(tokens) and tokens[0].type == "em_open" and tokens[-1].type == "em_close"
        return tidy("".join(shown)), is_italic


class Tokeniser:
    """Gives the pieces of one document. A line's own markup is read only as its turn comes."""

    def __init__(self, lines: Sequence[SourceLine]) -> None:
        self._blocks = MarkdownIt("commonmark").enable("table").disable(["code", "inline"])
        self._inline = InlineReader()
        self._texts: list[str] = []
        self._numbers: list[int] = []
        for line in lines:
            text = _WIKI_LINK.sub(r"\1", line.text) if "[[" in line.text else line.text
            text = "" if text.startswith(":::") else text  # which only opens or closes a box
            texts = ["", text] if line.follows_a_blank else [text]
            self._texts += texts
            self._numbers += [line.number] * len(texts)

    def pieces(self) -> Iterator[Piece]:
        tokens = iter(self._blocks.parse("\n".join(self._texts), self._inline.links))
        depth, is_item = 0, False
        for token in tokens:
            start = token.map[0] if token.map else 0
            match token.type:
                case "list_item_open":
                    depth, is_item = depth + 1, True
                case "list_item_close":
                    depth -= 1
                case "heading_open":
                    yield from self._heading(token, next(tokens).content, start)
                case "table_open":
                    yield Table(self._numbers[start], self._rows(tokens))
                case "fence" if token.info.strip().lower() in DATA_LANGUAGES:
                    yield Data(self._numbers[start], token.content, token.info.strip().lower())
                case "fence":
                    yield from self._lines(token.content, start + 1)
                case "inline" | "html_block" if not token.content.lstrip().startswith("<!--"):
                    yield from self._lines(token.content, start, depth, is_item)
                    is_item = False
                case "html_block":
                    hidden, _, rest = token.content.partition("-->")
                    yield from self._lines(rest, start + hidden.count("\n"), depth)

    def _heading(self, token: Token, text: str, start: int) -> Iterator[Piece]:
        """A rule straight under a stat block makes it a heading, by accident."""
        if token.markup in "-=" and ("\n" in text or "," in text):
            yield from self._lines(text, start)
        else:
            yield Heading(self._numbers[start], self._inline.shown(text)[0], int(token.tag[1]))

    def _rows(self, tokens: Iterator[Token]) -> list[tuple[int, list[str]]]:
        rows: list[tuple[int, list[str]]] = []
        source = ""
        for token in tokens:
            if token.type == "table_close":
                break
            if token.type == "tr_open" and token.map:
                source = self._texts[token.map[0]].lstrip("> ")
                rows.append((self._numbers[token.map[0]], []))
            elif token.type == "tr_close":  # Markdown drops the cells beyond the header
                rows[-1][1].extend(it.strip() for it in cells_of(source)[len(rows[0][1]) :] if it.strip())
            elif token.type == "inline":
                rows[-1][1].append(
                    "\n".join(self._inline.shown(part)[0] for part in _BREAK.split(token.content))
                )
        return rows

    def _lines(self, content: str, start: int, depth: int = 0, is_item: bool = False) -> Iterator[Line]:
        adjoins = False
        for at, whole in enumerate(content.rstrip().split("\n"), start):
            for text, is_italic in map(self._inline.shown, _BREAK.split(whole)):
                bare = re.sub("^[•‣◦●▪] ?", "", without_bullet(text))
                if re.search(r"\w", bare):
                    has_bullet = bare != text  # of a kind that Markdown does not know
                    is_first = has_bullet or (is_item and not adjoins)
                    yield Line(self._numbers[at], bare, depth + has_bullet, is_first, adjoins, is_italic)
                    adjoins = True
