"""A stat block in the game's own words, whichever form it came in."""

import re

from msgspec import Struct, field

TRAITS, ACTIONS, LEGENDARY = "traits", "actions", "legendary actions"
SECTIONS = (TRAITS, ACTIONS, "bonus actions", "reactions", LEGENDARY, "lair actions", "mythic actions")
# The labels above the traits, each with its other names.
FACTS = {
    "Armor Class": ("AC", "Armour Class"), "Initiative": (), "Hit Points": ("HP",), "Speed": (),
    "Saving Throws": (), "Skills": (), "Vulnerabilities": ("Damage Vulnerabilities",),
    "Resistances": ("Damage Resistances", "Damage Resistance"), "Immunities": ("Damage Immunities",),
    "Condition Immunities": (), "Gear": (), "Senses": (), "Languages": (), "Challenge": ("CR",),
}  # fmt: skip


class Entry(Struct):
    """A trait or an action."""

    section: str
    title: str  # `Fire Breath (Recharge 5-6)`. The words that introduce a section have none
    text: str

    @property
    def name(self) -> str:
        return re.sub(r" ?\(.*|[,;:]", "", self.title)

    def __str__(self) -> str:
        kind = "" if self.section in (TRAITS, ACTIONS) else f" ({self.section.removesuffix('s')})"
        return f"{self.title}{kind}. {self.text}" if self.title else self.text


class StatBlock(Struct):
    """`facts` has the keys of `FACTS`, and `scores` and `saves` are by an ability's short name."""

    name: str
    kind: str = ""  # `Huge dragon, chaotic evil`
    facts: dict[str, str] = field(default_factory=dict)
    scores: dict[str, int] = field(default_factory=dict)
    saves: dict[str, int] = field(default_factory=dict)
    entries: list[Entry] = field(default_factory=list)
