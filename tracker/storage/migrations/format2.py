"""From save format 2 to 3, on the parsed document."""

import re
from contextlib import suppress

from tracker.engine.prose import split_outside
from tracker.storage.migrations.tables import MALFORMED, Table, entries_of


def to_format_3(document: Table) -> Table:
    for entry in entries_of(document):
        with suppress(*MALFORMED):
            _note_who_was_left_out(entry["command"])
    return document


def _note_who_was_left_out(command: Table) -> None:
    """Format 2 kept only the words of `add party without bor`, so these are the starts of names."""
    words = r"(?:the |my |our )?party(?:,? (?:without|except) (.+))?"
    if command["verb"] == "add" and (found := re.fullmatch(words, command["text"], re.IGNORECASE)):
        command["details"]["left_out"] = split_outside(found[1] or "", ",| and ")
