"""From a plain phrase to the short line that it stands for. Only a line that was refused comes here."""

import re
from contextlib import suppress
from itertools import product

from msgspec.structs import replace

from tracker.engine.combatant import PARTY
from tracker.engine.commands import (
    Add,
    Attack,
    Command,
    Damage,
    Fix,
    LiftConditions,
    Note,
    SetConditions,
    SetInitiative,
)
from tracker.engine.errors import Refused
from tracker.engine.text import comparable, listed, narrow
from tracker.language.line import NotUnderstood
from tracker.language.plain.gist import THING, fillings, gist_of
from tracker.language.plain.matching import IGNORED, Phrase, Reading, effect_of, read_short
from tracker.language.plain.outline_forms import OutlineForms
from tracker.language.plain.outlines import ANSWERS, CORRECTIONS, OUTLINES, Outlines
from tracker.language.plain.rewordings import REWORDINGS
from tracker.language.plain.slots import Slots
from tracker.language.plain.table import AT_A_PROMPT, PHRASES
from tracker.language.plain.vocabulary import PAST_ARMOR
from tracker.language.who import UnknownName

_EVERYONE = re.compile(r"\bevery(?:one|body)(?! (?:in|of|on|else)\b)", re.IGNORECASE)
_AMOUNT_OF = re.compile(r"[0-9]+ (?:points? of )?(?P<what>[a-z]+)\b(?! (?:save|saving|check|test))")
_STAKES = re.compile(r"^(?!add ).*\b(?:saves?|saving throw|check|test)\b[^(]* (or .+)", re.IGNORECASE)
_OWNS_UP = re.compile(r"(?:no|wait|oops|whoops|sorry|actually)\b", re.IGNORECASE)


class SeveralReadings(Refused):
    """The GM must choose between them."""


def understand(text: str, slots: Slots, *, amid_story: bool = False) -> Reading | None:
    """None if no pattern fits. It raises `Refused` if several do, or if the one that does cannot be done."""
    if stakes := _STAKES.search(text):
        raise Refused(f"Say the roll alone, without “{stakes[1]}”. Then say what came of it.")
    reading = _in_either_way(text, slots, amid_story=amid_story)
    if reading and _EVERYONE.search(text) and not _befalls_all_alike(reading.line.command):
        reading = _in_either_way(_EVERYONE.sub(PARTY, text), slots, amid_story=amid_story)
    if reading and not isinstance(reading.line.command, Add | Note):
        _require_its_pools(text, reading, slots)
    if (
        reading
        and isinstance(reading.line.command, Attack)
        and re.search(rf"\b{PAST_ARMOR}", comparable(text))
    ):
        raise Refused("An attack goes by its weapon's tags. For damage that nothing lessens: NAME takes 4")
    return reading


def _require_its_pools(text: str, reading: Reading, slots: Slots) -> None:
    """`3 str` must never come off the usual pool."""
    short = comparable(reading.in_short())
    for found in _AMOUNT_OF.finditer(comparable(text)):
        pool = slots.fill("pool", found["what"])
        if pool and pool != slots.ruleset.main_pool and pool not in short:
            raise Refused(f"That would leave out “{found['what']}”. Say: NAME loses or heals {found[0]}")


def _befalls_all_alike(command: Command) -> bool:
    """`everyone` takes the damage, but it is the party that saves, rests, is healed or attacks."""
    is_harm = isinstance(command, Damage)
    return (
        is_harm
        or isinstance(command, SetConditions | LiftConditions | SetInitiative | Note | Fix)
        or not command.who
    )


def _in_either_way(text: str, slots: Slots, *, amid_story: bool) -> Reading | None:
    if _OWNS_UP.match(text):  # the first table would take `oops, ana takes 5` for more damage
        with suppress(Refused):
            if reading := by_its_gist(text, slots, (CORRECTIONS,), amid_story=False):
                return reading
    tables = (*([ANSWERS] if slots.asked else []), CORRECTIONS, OUTLINES)
    try:
        reading = _by_its_words(text, slots)
    except SeveralReadings:
        raise
    except Refused:
        with suppress(Refused):
            if reading := by_its_gist(text, slots, tables, amid_story=amid_story):
                return reading
        raise
    return reading or by_its_gist(text, slots, tables, amid_story=amid_story)


def by_its_gist(text: str, slots: Slots, tables: tuple[Outlines, ...], *, amid_story: bool) -> Reading | None:
    gist = gist_of(text, slots)
    if not gist or (gist.story and not amid_story):
        return None
    for table in tables:
        readings: dict[object, Reading] = {}
        refusals: list[Refused] = []
        for outline, details, template in table:
            for filled in fillings(gist, outline, details):
                filled |= {"line": text, "story": " ".join(gist.story)}
                try:
                    short = OutlineForms(slots).written(template, filled, filled)
                    reading = read_short(short, slots, table is ANSWERS)
                except (NotUnderstood, UnknownName):
                    continue
                except Refused as why:
                    refusals.append(why)
                    continue
                unused = [it.words for it in gist.outline if it.role == THING and it.value not in short]
                left_out = () if isinstance(reading.line.command, Note) else (*unused, *gist.story)
                readings.setdefault(effect_of(reading.line), replace(reading, left_out=left_out))
        if readings:
            return _only(list(readings.values()))
        if refusals:
            raise refusals[0]
    return None


def _only(readings: list[Reading]) -> Reading:
    if len(readings) > 1:
        raise SeveralReadings(
            f"That could mean {listed((f'“{it.in_short()}”' for it in readings), 'or', 4)}."
        )
    return readings[0]


def _by_its_words(text: str, slots: Slots) -> Reading | None:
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
    if subject := _unnamed_subject(plain, slots):
        reworded = re.sub("^s?he ", f"{subject} ", reworded, flags=re.IGNORECASE)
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


def _unnamed_subject(text: str, slots: Slots) -> str:
    """`he` attacks if he is up, and is otherwise the only one whom the last entry names."""
    if slots.asked:
        return ""
    if any(slots.fill("attacks", word) for word in text.split()[1:2]):
        return slots.state.up[0] if len(slots.state.up) == 1 else ""
    entries = slots.history.entries
    last = entries[-1].command if entries and not entries[-1].automatic else None
    return last.who[0] if last and len(last.who) == 1 and not (last.targets or last.options) else ""


def _understand(text: str, slots: Slots) -> Reading | None:
    phrases = [Phrase(text, slots, lists=True), *([Phrase(text, slots)] if "," in text else [])]
    refused: list[Refused] = []
    for table, phrase in product((AT_A_PROMPT, PHRASES) if slots.asked else (PHRASES,), phrases):
        readings, refusals = phrase.readings(table)
        if readings:
            return _only(readings)
        refused += refusals
        if refused and phrase is phrases[-1]:
            raise refused[0]
    return None
