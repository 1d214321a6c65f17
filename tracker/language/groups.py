"""Several combatants, as they are said: `both wolves and the ogre`, `goblins 1 to 3`."""

import re

from tracker.engine.text import COUNTS
from tracker.language.slots import Slots

_COUNTED = re.compile(rf"(?:all )?(both|{'|'.join(COUNTS[1:])}|(?<=all )[0-9]+) (?:of )?(.+)")


def as_a_list(words: str, slots: Slots) -> str:
    """Their names between commas, as the grammar reads them."""
    if re.search(" and [0-9]+,[0-9]", words):  # in `goblins 2 and 3, 4`, the list ended at 3
        return words
    if slots.fill("who", words) and words.lower().startswith("other "):
        return words
    words = re.sub("(?<=.) (?:both|all|each)$", "", words, flags=re.IGNORECASE)
    items = [_uncounted(each, slots) for each in _uncounted(words, slots).split(" and ")]
    words = ",".join(slots.fill("who", each) or each for each in items) if items[1:] else items[0]
    words = re.sub(r"^(?:all of|rest of|other|all|an|a) (?=\S{3})", "", words, flags=re.IGNORECASE)
    if span := re.fullmatch(r"(\D+) ([0-9]{1,2})(?:-| to | through )([0-9]{1,2})", words):
        low, high = sorted([int(span[2]), int(span[3])])
        words = f"{span[1]} {','.join(map(str, range(low, high + 1)))}"
    if several := re.fullmatch(r"(\D+) ([0-9]+(?:,[0-9]+)+)", words):
        kind = slots.kind_of_copy(several[1])
        return ",".join(f"{kind} {number}" for number in several[2].split(","))
    return words


def _uncounted(words: str, slots: Slots) -> str:
    """`both wolves` and `all three orcs` are just those, if the count is right."""
    found = _COUNTED.fullmatch(words.lower())
    if not found:
        return words
    count = int(found[1]) if found[1].isdigit() else COUNTS.index(found[1].replace("both", "two")) + 1
    return found[2] if slots.are_so_many(found[2], count) else words
