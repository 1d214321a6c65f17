"""From a plain phrase to the short line that it stands for. Only a line that was refused comes here."""

import re
from itertools import product

from tracker.engine.errors import Refused
from tracker.engine.text import listed, narrow
from tracker.language.plain.matching import IGNORED, Phrase, Reading
from tracker.language.plain.rewordings import REWORDINGS
from tracker.language.plain.slots import Slots
from tracker.language.plain.table import AT_A_PROMPT, PHRASES


def understand(text: str, slots: Slots) -> Reading | None:
    """None if no pattern fits. It raises `Refused` if several do, or if the one that does cannot be done."""
    try:
        reading = _understand(text, slots)
    except Refused:
        if reading := _reworded(text, slots):
            return reading
        raise
    return reading or _reworded(text, slots, is_the_last_try=True)


def _reworded(text: str, slots: Slots, *, is_the_last_try: bool = False) -> Reading | None:
    """Its reading in the table's own words."""
    plain = reworded = IGNORED.sub("", narrow(text))
    attacks = any(slots.fill("attacks", word) for word in plain.split()[1:2])
    # Any other `he` may be the last one named.
    if attacks and len(slots.state.up) == 1 and not slots.asked:
        name = slots.names.one("").name
        reworded = re.sub("^s?he ", lambda _: f"{name} ", reworded, flags=re.IGNORECASE)
    for pattern, instead in REWORDINGS:
        reworded = re.sub(rf"\b(?:{pattern})(?!\w)", instead, reworded, flags=re.IGNORECASE)
    reworded = " ".join(reworded.split())
    if reworded == plain or slots.names.is_a_name(reworded):  # a name alone would be an attack
        return None
    try:
        return _understand(reworded, slots)
    except Refused:
        if is_the_last_try:
            raise
        return None


def _understand(text: str, slots: Slots) -> Reading | None:
    phrases = [Phrase(text, slots, lists=True), *([Phrase(text, slots)] if "," in text else [])]
    refused: list[Refused] = []
    for table, phrase in product((AT_A_PROMPT, PHRASES) if slots.asked else (PHRASES,), phrases):
        readings, refusals = phrase.readings(table)
        if len(readings) > 1:
            raise Refused(f"That could mean {listed((f'“{it.in_short()}”' for it in readings), 'or', 4)}.")
        if readings:
            return readings[0]
        refused += refusals
        if refused and phrase is phrases[-1]:
            raise refused[0]
    return None
