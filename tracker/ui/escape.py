"""Repairs to Textual's key parser. They wrap two private methods, whose signatures hold through 8.x."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from textual._xterm_parser import XTermParser
from textual.events import Key
from textual.message import Message

# An Esc with another key right behind it. Most terminals send Alt with that key in just the same way.
ESCAPE_OR_ALT = "alt+escape"

_ESC = "\x1b"
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_ESCAPE_IN_PASTE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~])?")
# A read may stop in the middle of a sequence, such as the one that ends a paste.
_CUT_IN_A_PASTE = re.compile(r"\x1b(?:\[[0-9;]*)?$")
_CUT_ELSEWHERE = re.compile(r"\x1b\[[0-9][0-9;:]*$")
# What a Mac sends for Option with an arrow or Backspace. It comes in one read, unlike Esc and then a key.
_OPTION_KEYS = {
    "\x1bb": "ctrl+left",
    "\x1bf": "ctrl+right",
    "\x1b\x7f": "ctrl+w",
    "\x1b\x1b[D": "ctrl+left",
    "\x1b\x1b[C": "ctrl+right",
    "\x1b[1;3D": "ctrl+left",
    "\x1b[1;3C": "ctrl+right",
    "\x1b[1;9D": "ctrl+left",
    "\x1b[1;9C": "ctrl+right",
}
_COMPOSED_TEXT = r"\x1b\[[0-9:]*;[0-9:]*;[0-9]{1,7}(?::[0-9]{1,7})+u"  # Textual gives up after 32 characters
_OURS = re.compile(f"({'|'.join(map(re.escape, _OPTION_KEYS))}|{_COMPOSED_TEXT}|\x1b(?=\x1b))")
_original_keys, _original_feed = XTermParser._sequence_to_key_events, XTermParser.feed


def _keys(parser: XTermParser, sequence: str, alt: bool = False) -> Iterable[Key]:
    """Esc and a quick next key are two keys. Textual drops the Esc, so Esc, Enter would apply the line."""
    could_be_special = sequence.startswith(f"{_ESC}[") or sequence == f"{_ESC}O"
    is_function_key = sequence.startswith(f"{_ESC}O") and sequence[2:].isupper()
    glued = len(sequence) > 1 and sequence[0] == _ESC and not could_be_special
    known = list(_original_keys(parser, sequence))
    if glued and not (is_function_key and known):
        typed = [key for each in sequence[1:] for key in _original_keys(parser, each)]
        return [Key(ESCAPE_OR_ALT, None), *typed]
    return [Key(ESCAPE_OR_ALT, None), *known] if alt else known


def _feed(parser: Any, data: str) -> Iterator[Message]:
    if not data:  # the end of the input
        yield from _original_feed(parser, data)
        return
    pieces = re.split(
        f"({re.escape(_PASTE_START)}|{re.escape(_PASTE_END)})", getattr(parser, "held", "") + data
    )
    parser.held = ""
    for index, piece in enumerate(pieces):
        pasting = getattr(parser, "pasting", False)
        cut = (_CUT_IN_A_PASTE if pasting else _CUT_ELSEWHERE).search(piece)
        if cut and index == len(pieces) - 1:
            piece, parser.held = piece[: cut.start()], cut[0]
        if piece in (_PASTE_START, _PASTE_END):
            parser.pasting = piece == _PASTE_START
            yield from _original_feed(parser, piece)
        elif not pasting:
            yield from _feed_typed(parser, piece)
        # An escape sequence in a paste would make Textual type the text after it as keys, Enter included.
        elif cleaned := _ESCAPE_IN_PASTE.sub("", piece):
            yield from _original_feed(parser, cleaned)


def _feed_typed(parser: XTermParser, text: str) -> Iterator[Message]:
    for index, piece in enumerate(_OURS.split(text)):
        is_ours = index % 2 == 1
        if is_ours:
            yield from _our_keys(parser, piece)
        elif piece:
            yield from _original_feed(parser, piece)


def _our_keys(parser: XTermParser, sequence: str) -> Iterator[Key]:
    if sequence == _ESC:
        yield Key(ESCAPE_OR_ALT, None)
    elif sequence in _OPTION_KEYS:
        yield Key(_OPTION_KEYS[sequence], None)
    else:
        codes = map(int, sequence.removesuffix("u").rpartition(";")[2].split(":"))
        for character in [chr(code) for code in codes if code <= 0x10FFFF]:
            if character.isprintable() or character.isspace():
                yield from _original_keys(parser, character if character.isprintable() else " ")


def repair_key_parser() -> None:
    XTermParser._sequence_to_key_events = _keys  # type: ignore[method-assign, assignment]
    XTermParser.feed = _feed  # type: ignore[method-assign, assignment]
