"""Two repairs to Textual's key parser. They reach into it, which is why its version is bound tightly."""

import re
from collections.abc import Iterable
from typing import Any

from textual._xterm_parser import XTermParser
from textual.events import Key
from textual.message import Message

_ESC = "\x1b"
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_ESCAPE_IN_PASTE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~])?")
_original_keys, _original_feed = XTermParser._sequence_to_key_events, XTermParser.feed


def _keys(parser: XTermParser, sequence: str, alt: bool = False) -> Iterable[Key]:
    """Esc and a quick next key are two keys. Textual drops the Esc, so Esc, Enter would apply the line."""
    could_be_special = sequence.startswith(f"{_ESC}[") or sequence == f"{_ESC}O"
    is_function_key = sequence.startswith(f"{_ESC}O") and sequence[2:].isupper()
    glued = len(sequence) > 1 and sequence[0] == _ESC and not could_be_special
    known = list(_original_keys(parser, sequence))
    if glued and not (is_function_key and known):
        return [Key("escape", _ESC), *(key for each in sequence[1:] for key in _original_keys(parser, each))]
    return [Key("escape", _ESC), *known] if alt else known


def _feed(parser: Any, data: str) -> Iterable[Message]:
    """An escape sequence inside a paste would make Textual type the text after it as keys, Enter included."""
    held, parser.held = getattr(parser, "held", ""), ""
    pieces = re.split(f"({re.escape(_PASTE_START)}|{re.escape(_PASTE_END)})", held + data)
    for index, piece in enumerate(pieces):
        if piece in (_PASTE_START, _PASTE_END):
            parser.pasting = piece == _PASTE_START
        elif getattr(parser, "pasting", False):
            # A read may stop in the middle of a sequence, such as the one that ends the paste.
            if index == len(pieces) - 1 and (partial := re.search(r"\x1b(?:\[[0-9;]*)?$", piece)):
                piece, parser.held = piece[: partial.start()], partial[0]
            pieces[index] = _ESCAPE_IN_PASTE.sub("", piece)
    cleaned = "".join(pieces)
    return _original_feed(parser, cleaned) if cleaned or not data else ()


def repair_key_parser() -> None:
    XTermParser._sequence_to_key_events = _keys  # type: ignore[method-assign, assignment]
    XTermParser.feed = _feed  # type: ignore[method-assign, assignment]
