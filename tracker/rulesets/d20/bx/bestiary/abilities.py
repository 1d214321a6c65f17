"""A stat block's attacks, with what its notes plainly say that they do."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from tracker.engine.bestiary import Printed
from tracker.engine.damage import TYPES
from tracker.engine.dice import DICE
from tracker.engine.draft import Draft
from tracker.engine.sheet import Weapon
from tracker.engine.text import COUNTS
from tracker.language.printed_rules import as_a_defence, as_regeneration
from tracker.rulesets.d20.bx import routines
from tracker.rulesets.d20.printed import excerpt

_SAVE = re.compile(
    r"save (?:vs\.?|versus|against) (death|poison|wands?|paralysis|petrif\w+|breath|spells?)(?P<more>[^).]*)",
    re.IGNORECASE,
)
_OUTCOMES = {
    r"turn(?:ed|s)? to stone|petrified": "petrified",
    r"causes? (?:instant )?death(?! (?:in|after|within))|\bor die(?=\.|$)": "dies",
    r"paralys(?:ed|es)|(?:causes? |^)paralysis": "paralysed",
    r"^unconscious": "unconscious",
}
_NEEDS_NO_ROLL = ("gaze", "breath", "song", "magic")
_LONGEST_ANNOUNCEMENT = 200
_STEM = 6  # letters, which make `petrifying` the note for `petrification`


def read_abilities(attacks: str, own: Sequence[str], main: Sequence[str], printed: Printed) -> None:
    """Every note is kept. One that says “See main entry” gives way to that."""
    notes = [*(it for it in own if not (main and re.search(r": See main entry\.?$", it))), *main]
    draft, acting = Draft(), set[str]()
    if attacks and attacks.lower() != "none":
        routines.read_choices(re.sub(r"\b\w+: ", "", attacks), draft)
    if re.search(rf"{DICE} ?[x×] ?[0-9]", attacks):
        printed.doubts.append(f"In “{attacks}”, the multiplying is by hand.")
    weapons = [_with_its_save(weapon, notes, acting) for weapon in draft.weapons]
    if "breath" in draft.traits and (
        breath := _breath([it for it in notes if it.lower().startswith("breath")], acting)
    ):
        draft.traits.remove("breath")
        weapons.append(breath)
    traits = {note: trait for note in notes if (trait := _as_a_trait(note))}
    printed.parts += [*map(str, weapons), *draft.traits, *dict.fromkeys(traits.values())]
    printed.notes += [note for note in notes if note not in traits]
    printed.acting += len(weapons) + len(traits)
    printed.by_hand += sum(": " in note and note not in acting and note not in traits for note in notes)


def _as_a_trait(note: str) -> str:
    words = note.partition(": ")[2]
    return as_a_defence(words) or as_regeneration(words)


def _with_its_save(weapon: Weapon, notes: Sequence[str], acting: set[str]) -> Weapon:
    """`bite (1d6 + poison)` and the note on poison. A save with a modifier is left by hand."""
    for tag in [it for it in weapon.tags if it.startswith(routines.BY_HAND)]:
        stem = tag.removeprefix(routines.BY_HAND)[:_STEM].lower()
        about_it = [it for it in notes if stem in it.partition(": ")[0].lower() and _SAVE.search(it)]
        about_it.sort(key=lambda note: weapon.name not in note.partition(": ")[0].lower())
        save = _SAVE.search(about_it[0]) if about_it else None
        if not save or re.search(r"[+-] ?[0-9]|for half", about_it[0].partition(". ")[0] + save["more"]):
            continue
        acting.add(about_it[0])
        against = "petrification" if save[1].lower().startswith("petrif") else save[1].lower()
        written = f"save vs {against} or {_outcome(about_it[0])}"
        others = tuple(it for it in weapon.tags if it != tag)
        if weapon.dice == "0" and weapon.name in _NEEDS_NO_ROLL:
            return Weapon(weapon.name, "", (written, *others))
        return replace(weapon, tags=(*others, f"on hit: {written}"))
    return weapon


def _outcome(note: str) -> str:
    sentence = (
        re.sub(r" ?\([^()]*save [^()]*\)", "", note, flags=re.IGNORECASE).partition(". ")[0].rstrip(".")
    )
    label, _, words = sentence.partition(": ")
    for pattern, outcome in _OUTCOMES.items():
        if re.search(pattern, words.lower()) or (
            words.startswith("For ") and re.search(pattern, label.lower())
        ):
            rounds = re.search(rf"(?i)for ({DICE}|[0-9]+) rounds", words)
            return f"{outcome} {rounds[1]} rounds" if rounds and outcome != "dies" else outcome
    return excerpt(words, _LONGEST_ANNOUNCEMENT)


def _breath(notes: Sequence[str], acting: set[str]) -> Weapon | None:
    """Its own note comes before that of the main entry."""
    text, types = (
        " ".join(notes).lower(),
        re.findall(rf"\b(?:{'|'.join(TYPES)})\b", " ".join(notes[:1]).lower()),
    )
    if notes and re.search(r"save (?:vs\.?|versus) breath or die", notes[0], re.IGNORECASE):
        tags = ["save vs breath or dies"]
    elif re.search(
        r"damage equal to [\w' ]+ current hit points \(save (?:vs\.?|versus) breath for half", text
    ):
        is_one_kind = len(types) == 1 and " or " not in notes[0].partition(". ")[0]
        tags = [f"save vs breath or current HP{f' {types[0]}' if is_one_kind else ''}, half"]
    else:
        return None
    if uses := re.search(rf"({'|'.join(COUNTS)}) times (?:per|a) day", text):
        tags.append(f"{COUNTS.index(uses[1]) + 1}/day")
    acting.update(notes)
    return Weapon("breath", "", (*tags, "area"))
