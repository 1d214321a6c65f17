"""Finding the name of a stat line that has none, among the headings and short lines above it."""

import re

from msgspec import Struct

from tracker.engine import limits
from tracker.engine.text import comparable
from tracker.language.prose import without_markdown

WORDS_IN_A_NAME = 6
_SECTION = re.compile(
    r"stats?|statistics|stat ?block|combat|attacks?|actions|weapons|description|appearance|tactics|abilities"
    r"|(?:special|traits|gear|equipment|inventory|notes|behaviou?r|lore|details|attributes)(?: abilities)?"
)
_VARIANT = re.compile(
    r"(?:monster|creature|npc|enemy|encounter|stat ?block|entry|variant|form|phase|stage|level|tier"
    r"|version|option|no\.?|page) ?#?(?:[0-9]+|[a-d]|i{1,3}|iv)"
    r"|(?:when|if|while|once|after|before|during|as an?|in) .+|\w+ form|#?[0-9]+"
)
_DESCRIPTIONS = (
    r"tiny|small|medium|large|huge|gargantuan|scale|undead|humanoid|beast|construct|fey|aberration|animal"
    r"|monstrosity|lawful|chaotic|neutral|evil|good|unique|common|uncommon|rare|elite|solo|npc"
)
_SMALL_WORDS = ("of", "the", "and", "in", "de", "von", "van", "a", "o'")
_ROOM_NUMBER = re.compile(r"(?:(?:room|area) )?[a-z]?[0-9]+[a-z]?(?:[.):]| [-–—]) ", re.IGNORECASE)


class Name(Struct, frozen=True):
    """A name, and what tells this creature from another of that name."""

    text: str
    context: str = ""


def as_name(text: str) -> str:
    name = without_markdown(text[: limits.LINE]).rstrip(": ")
    return name[found.end() :] if (found := _ROOM_NUMBER.match(name)) else name


def is_a_section(text: str) -> bool:
    """Such as `Stats` or `Tactics`, which goes on with the creature above it."""
    return bool(_SECTION.fullmatch(comparable(as_name(text))))


def is_a_variant(text: str) -> bool:
    """Such as `Entry 4` or `When angered`, which leaves the naming to the heading above it."""
    return bool(_VARIANT.fullmatch(comparable(as_name(text))))


def could_be_a_title(text: str) -> bool:
    is_short = 0 < len(text.split()) <= WORDS_IN_A_NAME and len(text) <= limits.NAME
    return is_short and text[-1] not in ".,;!?" and ": " not in text and any(map(str.isalpha, text))


def is_like_a_name(text: str) -> bool:
    """`Brine Hulk` is, and `Small demon` and `Medium Undead` are descriptions."""
    words = [word for word in as_name(text).split() if word not in _SMALL_WORDS]
    is_a_description = all(re.fullmatch(_DESCRIPTIONS, comparable(word)) for word in words)
    return not is_a_description and not any(word[0].islower() for word in words)


class Outline:
    """The headings above the present line."""

    def __init__(self) -> None:
        self._above: list[tuple[int, str]] = []
        self.is_unused = False  # no creature has come since the latest

    def enter(self, level: int, text: str) -> None:
        self._above = [each for each in self._above if each[0] < level] + [(level, text)]
        self.is_unused = True

    @property
    def is_a_room(self) -> bool:
        return bool(self._above and _ROOM_NUMBER.match(self._above[-1][1]))

    @property
    def latest(self) -> str:
        return as_name(self._above[-1][1]) if self._above else ""

    def name(self) -> Name:
        """That of the nearest heading that names something."""
        names = [as_name(text) for _, text in self._above if not is_a_variant(text)]
        if not names:
            return Name(self.latest)
        if names[-1] != self.latest:
            return Name(names[-1], self.latest)
        return Name(names[-1], names[-2] if names[:-1] else "")
