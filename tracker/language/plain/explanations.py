"""Why a line is no plain phrase either, and what might have been meant."""

import re

from tracker.engine.errors import Refused
from tracker.engine.text import COUNTS, comparable, near_miss
from tracker.language.plain.matching import Phrase, keywords
from tracker.language.plain.phrases import understand
from tracker.language.plain.slots import Slots
from tracker.language.plain.vocabulary import ATTACK_WORDS
from tracker.language.who import AmbiguousName

_MOST_WORDS_TRIED = 12


def explain(text: str, slots: Slots) -> str | None:
    """Which word was not understood, with a line that would work if one is likely to be meant."""
    if (
        re.match(r"(?:no|wait|oops|sorry)\b.* ", text, re.IGNORECASE)
        and slots.history.entries
        and not slots.asked
    ):
        last, _ = slots.history.last_with_a_number()
        return f"To take the last action back, type undo. To change a number: fix {last}"
    words = re.findall(r"\w+", comparable(text))
    reaction = next((word for word in words[2:] if len(word) > 2 and slots.fill("reaction", word)), None)
    if reaction and not slots.asked and any(slots.fill("attacks", word) for word in words):
        return f"Type the attack with no number. Then answer with “{reaction}”, which takes the die's place."
    if not slots.asked and (advice := _one_thing_at_a_time(text, slots)):
        return advice
    if (pronoun := re.match("(s?he|they) (?:is|are) ", text, re.IGNORECASE)) and not slots.asked:
        return f"Say who “{pronoun[1]}” is: start with the name."
    phrase = Phrase(text, slots)
    at = next((at for at, word in enumerate(phrase.words) if not phrase.knows(word)), None)
    if at is None:
        return _what_is_missing(phrase, slots) or _out_of_place(phrase, slots)
    return _unknown_word(phrase, at, slots)


def _one_thing_at_a_time(text: str, slots: Slots) -> str | None:
    first, *others = re.split(r",? (?:and then|and|then) |, ", text, maxsplit=1)
    if not others or slots.names.is_a_name(first):
        return None
    if not re.search("[0-9]", first) and not slots.fill("attacks", others[0].partition(" ")[0]):
        return None
    changes_the_first = re.search(r"^[0-9]|\b(?:half|halved|doubled?|saves?|miss(?:es)?)\b", others[0])
    if changes_the_first or not (short := _short_if_it_works(first, slots)) or short.startswith("note "):
        return None
    return f"Cannot read “{others[0]}” with it. Type {short} first, and then the rest."


def _unknown_word(phrase: Phrase, at: int, slots: Slots) -> str:
    before, word, after = phrase.words[:at], phrase.words[at], phrase.words[at + 1 :]
    if (
        word.lower() in COUNTS
        and after
        and len(slots.names.ids_if_any(slots.fill("who", after[0]) or "")) > 1
    ):
        return f"Say which {word}, by their numbers: {after[0]} 1 and 2"
    guesses = [[meant] for meant in [near_miss(word, _vocabulary(slots))] if meant and not after[3:]]
    if before and word.endswith("s") and after[1:] and after[-1].isdigit():
        guesses.append([ATTACK_WORDS[0]])
    if before and not after and word.endswith(("ed", "ing")):
        guesses.append(["is", word])
    for guess in guesses:
        short = _short_if_it_works(" ".join([*before, *guess, *after]), slots)
        if short and not short.startswith("note "):
            return f"Cannot read “{word}”. Did you mean {short}?"
    if _stands_where_a_name_would(phrase, at, slots):
        return f"Nobody here is called “{word}”."
    is_a_verb = before and word.endswith("s") and slots.names.is_a_name(" ".join(before))
    is_story = is_a_verb and not re.search("[0-9]", " ".join(after))
    return f"Cannot read “{word}”.{' If it is only story, start with: note' if is_story else ''}"


def _vocabulary(slots: Slots) -> list[str]:
    names = [word for who in slots.state.in_order() for word in who.name.split()]
    verbs = [f"{word}s" for word in ATTACK_WORDS]
    return [*names, *slots.verbs, *sorted(keywords()), *verbs, *sorted(slots.conditions)]


def _stands_where_a_name_would(phrase: Phrase, at: int, slots: Slots) -> bool:
    if at:
        last = phrase.words[at - 1]
        return last == ">" or bool(slots.fill("attacks", last) or (at == 1 and slots.fill("verb", last)))
    if len(phrase.words) == 1 or phrase.words[1].isdigit():
        return True
    word = phrase.words[1]
    is_a_verb = word.endswith("s") or comparable(word) in slots.verbs or not word[0].isalpha()
    return phrase.knows(word) and (is_a_verb or bool(slots.fill("condition", word)))


def _what_is_missing(phrase: Phrase, slots: Slots) -> str | None:
    last = comparable(phrase.words[-1]) if phrase.words else ""
    if slots.fill("attacks", last) and "to" not in phrase.words[-2:]:
        return f"After “{last}” comes the target."
    if last in ("for", "with", "to", "takes", "on", "at"):
        return f"Something is missing after “{last}”."
    for at, word in enumerate(phrase.words):
        try:
            slots.names.ids(phrase.name(word, at + 1) or "")
        except AmbiguousName as why:
            return str(why)
        except Refused:
            continue
    return None


def _out_of_place(phrase: Phrase, slots: Slots) -> str | None:
    """For a phrase whose words are all known: those from where it stops making sense."""
    words = phrase.words
    if slots.asked:
        return f"Cannot read “{phrase.text}” as an answer. Type the dice, or press Enter to have them rolled."
    if len(words) < 2:
        return None
    for end in range(min(len(words) - 1, _MOST_WORDS_TRIED), 0, -1):
        opening = " ".join(words[:end])
        if phrase.name(opening, end) or _short_if_it_works(opening, slots):
            return f"Cannot read “{' '.join(words[end:])}” after “{opening}”."
    return f"Cannot read “{words[0]}” there. Start with whoever acts: NAME hits NAME for 7"


def _short_if_it_works(text: str, slots: Slots) -> str | None:
    try:
        reading = understand(text, slots)
    except Refused:
        return None
    return reading.in_short() if reading else None
