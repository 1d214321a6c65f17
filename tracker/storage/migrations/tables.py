"""Finding things in a parsed save, whose shape has not been checked yet."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec

from tracker.engine.errors import Refused

Table = dict[str, Any]
# A part that is malformed is left as it is, for today's reader to report with its place.
MALFORMED = (AttributeError, LookupError, TypeError, ValueError, msgspec.ValidationError, Refused)


def entries_of(document: Table) -> Iterator[Table]:
    """Every version of every entry."""
    with suppress(*MALFORMED):
        for record in document.get("record", []):
            if record["is"] == "entry":
                yield record
            yield from record.get("entries", [])
            for revision in record.get("revisions", []):
                yield revision["entry"]
