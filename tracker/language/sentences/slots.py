"""What may fill each slot of a pattern. Each reader gives its values, with the place where each ends."""

import re
from collections.abc import Iterator
from typing import TypeVar

from msgspec import Struct

from tracker.engine import limits
from tracker.engine.answers import Added, Called, Reply, Word
from tracker.engine.commands import ATTACK
from tracker.engine.damage import CONDITIONS_FROM, TYPES, type_called
from tracker.engine.dice import DICE, read_dice
from tracker.engine.effects import Bundle, Modifier, of_kind
from tracker.engine.ruleset import Option
from tracker.engine.sheet import TEMP
from tracker.engine.text import COUNTS, as_one_word, near_miss
from tracker.language import wording
from tracker.language.plurals import singular
from tracker.language.sentences import lexicon
from tracker.language.sentences.words import Filling, SlotReader, Words
from tracker.language.stats import INIT, labels_of
from tracker.language.tokens import JOINING_WORDS, PREPOSITIONS, words_of

Fillings = Iterator[Filling]
Reader = TypeVar("Reader", bound=SlotReader)
SLOTS: dict[str, SlotReader] = {}

_MAIN_POOL = ("health", "hit point", "hitpoints", "life")
_SAME_AS_TEMP = ("temp", "temporary")


class Chosen(Struct, frozen=True):
    """One option of an attack."""

    option: Option
    written: str


def slot(read: Reader) -> Reader:
    SLOTS[read.__name__.strip("_")] = read
    return read


# Names


@slot
def who(words: Words, at: int) -> Fillings:
    if at == 0 and words.subject:
        yield words.subject, 0
    else:
        yield from words.names.lists_at(at)


@slot
def kind_of_foe(words: Words, at: int) -> Fillings:
    """What copies in this fight are called, however many there are."""
    if end := words.names.end_of_a_kind(at):
        yield words.typed(at, end), end


@slot
def results(words: Words, at: int) -> Fillings:
    """A name with its number: `Ana rolled a 17`."""
    for named, end in words.names.lists_at(at):
        end += words[end] == ","
        end += words[end] in ("rolls", "rolled", "roll", "gets", "got", "has")
        for value, last in words.fill("number", end):
            last += 2 if words[last] in ("for", "on") and words[last + 1] in ("init", "initiative") else 0
            yield ((named, value),), last


# Numbers


@slot
def number(words: Words, at: int) -> Fillings:
    at += words[at] in ("a", "an")
    if words[at].isdecimal():
        yield limits.number(words[at]), at + 1
    elif words[at] in COUNTS:
        yield COUNTS.index(words[at]) + 1, at + 1


@slot
def bonus(words: Words, at: int) -> Fillings:
    if words[at] in ("+", "-") and words[at + 1].isdecimal():
        yield limits.number(words[at] + words[at + 1]), at + 2


@slot
def dice(words: Words, at: int) -> Fillings:
    at += words[at] in ("a", "an")
    if re.fullmatch(DICE, words[at]) and words[at] not in words.now.state.combatants:
        yield read_dice(words[at]), at + 1


@slot
def amount(words: Words, at: int) -> Fillings:
    """A number, a sum, dice or `half of 9`."""
    if words[at] == "half":
        for parts, end in _sum(words, at + 2 if words[at + 1] == "of" else at + 1):
            yield sum(parts) // 2, end
    yield from ((sum(parts), end) for parts, end in _sum(words, at))
    yield from words.fill("dice", at)


@slot
def faces(words: Words, at: int) -> Fillings:
    """One answer, as it would be typed in a short line."""
    if words[at] == "r":
        yield (Word.ROLL,), at + 1
    elif words[at] == "=":
        yield from (((Called(sum(parts)),), end) for parts, end in _sum(words, at + 1))
    elif words[at] not in COUNTS:
        yield from (((Added(parts) if parts[1:] else parts[0],), end) for parts, end in _sum(words, at))


@slot
def totals(words: Words, at: int) -> Fillings:
    """`7`, `3+4`, or for several blows `5, 2 and 4`."""
    found: list[Reply] = []
    first, end = None, at
    while summed := next(_sum(words, end), None):
        parts, end = summed
        found.append(Added(parts) if parts[1:] else Called(parts[0]))
        first = first or ((found[0],), end)
        if words[end] == "and" and (last := next(_sum(words, end + 1), None)):
            yield (*found, Called(sum(last[0]))), last[1]
            return
        if words[end] != ",":
            break
        end += 1
    if first:
        yield first


def _sum(words: Words, at: int) -> Iterator[tuple[tuple[int, ...], int]]:
    for first, end in number(words, at):
        parts = [int(str(first))]
        while words[end] in ("+", "plus") and words[end + 1].isdecimal():
            if words[end] == "plus" and words[end + 2] in TYPES:  # in `8 plus 4 fire`, only the 4 is fire
                break
            parts.append(limits.number(words[end + 1]))
            end += 2
        yield tuple(parts), end


# What is on a sheet


@slot
def pool(words: Words, at: int) -> Fillings:
    ruleset = words.now.ruleset
    held = {name for each in words.now.state.combatants.values() for name in each.pools}
    for phrase, end in words.phrases(at, 3):
        field = labels_of(ruleset).get("hp" if phrase in _MAIN_POOL else phrase)
        if phrase in _SAME_AS_TEMP:
            yield TEMP, end
            yield from ((TEMP, last) for it, last in words.fill("pool", end) if it == ruleset.main_pool)
        elif field and field.kind == "pool":
            yield field.key, end
        elif phrase in held or f"{phrase}s" in held:
            yield (phrase if phrase in held else f"{phrase}s"), end


@slot
def kind(words: Words, at: int) -> Fillings:
    """A pool, or a type of damage."""
    if pools := words.fill("pool", at):
        yield from pools
    elif words[at].isalpha() and type_called(words[at]) in words.now.types:
        yield type_called(words[at]), at + 1


@slot
def field(words: Words, at: int) -> Fillings:
    """A number of the sheet that is no pool."""
    for phrase, end in words.phrases(at, 2):
        found = labels_of(words.now.ruleset).get(phrase)
        if found and found.kind in ("number", "modifier") and found is not INIT:
            yield found, end


@slot
def stat(words: Words, at: int) -> Fillings:
    """What a save is known to be made with."""
    now = words.now
    skills = {it.stat for each in now.state.combatants.values() for it in of_kind(Modifier, each.effects)}
    for phrase, end in words.phrases(at, 3):
        if phrase in skills or phrase in now.ruleset.saves.stats:
            yield phrase, end


@slot
def weapon(words: Words, at: int) -> Fillings:
    """Anyone's, as one word. It may be the start or the end of its name."""
    at += words[at] in ("a", "an")
    names = {it.name for each in words.now.state.combatants.values() for it in each.attacks}
    spelt = [words_of(name) for name in names]
    for phrase, end in words.phrases(at, 4):
        wanted = singular(phrase).replace(" ", "")
        is_a_part = len(wanted) > 2 and words[end - 1] not in words.now.keywords
        for name in spelt:
            whole = "".join(name)
            is_its_word = wanted in (singular(whole), *map(singular, name[-1:]))
            if is_its_word or (is_a_part and (whole.startswith(wanted) or whole.endswith(wanted))):
                yield as_one_word(phrase if phrase.replace(" ", "") in whole else wanted), end
                return


@slot
def weapon_as_a_verb(words: Words, at: int) -> Fillings:
    """`firebolts`"""
    if (words[at],) not in lexicon.sayings("attack"):
        for each in words.now.state.combatants.values():
            names = (as_one_word(it.name) for it in each.attacks)
            if name := next((it for it in names if it and words[at] in lexicon.forms_of(it) - {it}), None):
                yield name, at + 1
                return


@slot
def item(words: Words, at: int) -> Fillings:
    at += words[at] in ("a", "an")
    items = tuple(it for each in words.now.state.combatants.values() for it in each.usable)
    for phrase, end in words.phrases(at, 4):
        if any(f" {phrase} " in f" {' '.join(words_of(it.name))} " for it in items):
            yield from [] if phrase in (*PREPOSITIONS, *JOINING_WORDS) else [(phrase, end)]


@slot
def options(words: Words, at: int) -> Fillings:
    for option in words.now.verbs[ATTACK].options:
        if option.takes_a_bundle:
            start = at + (words[at] == "with")
            yield from _bundle(option, words, start + (words[start] in ("a", "an")))
        elif option.pattern and option.pattern != option.usage:
            for end in range(at + 1, min(at + 6, len(words)) + 1):
                written = words.without_the_first_filler(at, end).lower()
                if option.fits(written) and "," not in written and words[end - 1] not in PREPOSITIONS:
                    yield (Chosen(option, written),), end
        else:
            said = {option.usage, *lexicon.forms_of(option.meaning.lower()), *option.said}
            found = (end for phrase, end in words.phrases(at, 4) if phrase in said)
            yield from (((Chosen(option, option.usage),), end) for end in found)


@slot
def bundle(words: Words, at: int) -> Fillings:
    """As a verb: `backstabs`."""
    for option in words.now.verbs[ATTACK].options:
        yield from _bundle(option, words, at) if option.takes_a_bundle else ()


def _bundle(option: Option, words: Words, at: int) -> Fillings:
    everyone = words.now.state.combatants.values()
    for name in {" ".join(words_of(it.name)) for each in everyone for it in of_kind(Bundle, each.effects)}:
        for phrase, end in words.phrases(at, 4):
            if name and phrase in lexicon.forms_of(name):
                yield (Chosen(option, f"{option.usage.split()[0]} {name}"),), end


@slot
def save_options(words: Words, at: int) -> Fillings:
    rules = words.now.ruleset.saves
    for phrase, end in words.phrases(at, 2):
        if (option := rules.said.get(phrase, phrase)) in rules.options:
            yield (option,), end


# Conditions


@slot
def condition(words: Words, at: int) -> Fillings:
    by_its_words = words.now.conditions_by_their_words
    yield from ((by_its_words[phrase], end) for phrase, end in words.phrases(at, 4) if phrase in by_its_words)


@slot
def ailment(words: Words, at: int) -> Fillings:
    """A condition, by its own name or by what gives it: `poison`, `stuns`."""
    yield from words.fill("condition", at) or words.fill("inflicts", at)
    if words[at] in CONDITIONS_FROM and not words.fill("inflicts", at):
        yield CONDITIONS_FROM[words[at]], at + 1
    elif words[at] in ("fire", "flames"):
        yield "burning", at + 1


@slot
def inflicts(words: Words, at: int) -> Fillings:
    word = words[at]
    for name in words.now.conditions:
        if name.endswith("ed") and name.startswith(word[:3]) and name != word:
            verbs = [it for it in (name[:-1], name[:-2], name[:-3]) if it and name in lexicon.forms_of(it)]
            if any(word in lexicon.forms_of(verb) for verb in verbs):
                yield name, at + 1
    for verb, name in lexicon.CONDITION_WORDS.items():
        if word in lexicon.forms_of(verb):
            yield name, at + 1


@slot
def duration(words: Words, at: int) -> Fillings:
    for end in range(at + 1, len(words) + 1):
        typed = words.without_the_first_filler(at, end)
        if "," not in typed and "?" not in typed and wording.is_duration(typed, words.now.ruleset):
            yield typed, end


@slot
def brackets(words: Words, at: int) -> Fillings:
    if words[at].startswith("(") and len(words[at]) > 1:
        yield words.without_the_first_filler(at, at + 1), at + 1


# Free text


@slot
def thing(words: Words, at: int) -> Fillings:
    """A spell or a thrown chair: one or two words, `ray of frost` or a `cure` of three.

    None is a name, or nearly one.
    """
    at += words[at] in ("a", "an")
    for length in (1, 2, 3):
        places = [at, at + 2] if length == 3 else range(at, at + length)
        is_one_name = length < 3 or words[at + 1] == "of" or words[at] == "cure"
        if is_one_name and all(_is_free(words, place) for place in places):
            yield " ".join(words.words[at : at + length]), at + length


@slot
def word(words: Words, at: int) -> Fillings:
    """One that means nothing to the table."""
    at += words[at] in ("a", "an")
    if _is_free(words, at) and words[at] not in words.now.keywords:
        yield words[at], at + 1


@slot
def hazard(words: Words, at: int) -> Fillings:
    at += words[at] in ("a", "an")
    at += words[at] in ("falling", "rolling")
    if singular(words[at]) in lexicon.HAZARDS and _is_free(words, at):
        yield words[at], at + 1


def _is_free(words: Words, at: int) -> bool:
    if not words[at].isalpha() or words[at] in (*PREPOSITIONS, *JOINING_WORDS):
        return False
    names = {part for each in words.now.state.combatants.values() for part in each.name.split()}
    is_a_slip = words[at] not in words.now.keywords and near_miss(words[at], names)
    return not (words.names.item_at(at) or at in words.names.problems or is_a_slip)


@slot
def text(words: Words, at: int) -> Fillings:
    """All that is left, as it was typed."""
    if at < len(words) and words[len(words) - 1] != "?":
        yield words.typed(at, len(words)), len(words)


@slot
def line(words: Words, at: int) -> Fillings:
    """It takes no word, and gives the whole sentence as it was typed."""
    if words.tokens and not words.subject:
        yield words.typed(0, len(words)), at


@slot
def yes(words: Words, at: int) -> Fillings:
    """It takes no word, and tells the row that this way through its pattern was taken."""
    yield (True,), at


@slot
def verb(words: Words, at: int) -> Fillings:
    """One of the short grammar that a name may stand before."""
    found = words.now.verbs.get(words[at])
    if found and found.who != "never" and words[at].isalpha() and words[at] not in JOINING_WORDS:
        yield found, at + 1


@slot
def own_verb(words: Words, at: int) -> Fillings:
    """One of the ruleset's, in any tense."""
    for each in words.now.ruleset.verbs:
        if words[at] in lexicon.forms_of(each.word):
            yield words.now.verbs[each.word], at + 1
