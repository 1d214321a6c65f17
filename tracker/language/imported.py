"""What an import read, and what it has to say about it."""

from collections.abc import Iterable, Iterator
from itertools import count

from msgspec import Struct, field
from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.creature import Creature
from tracker.engine.text import comparable
from tracker.language.membership import is_in_party


class Remark(Struct, frozen=True):
    """Something that an import has to say about a line of its source."""

    line: int
    text: str
    skipped: bool = True
    about: str = ""  # the key of a creature that was read
    source: str = ""  # otherwise, the text that it is about
    typed: str = ""  # and what could be made of that, as a stat line to correct
    sheet: str = ""


class Import(Struct):
    """What one document gave."""

    creatures: dict[str, Creature] = field(default_factory=dict)  # by comparable name
    remarks: list[Remark] = field(default_factory=list)
    lines: dict[str, int] = field(default_factory=dict)  # where each creature starts
    sources: dict[str, str] = field(default_factory=dict)  # the text of each
    encoding: str = ""  # unless it was UTF-8
    sheet: str = ""  # that is being read, in a workbook of several
    acting: int = 0  # of a bestiary's abilities
    by_hand: int = 0
    _copies: dict[str, int] = field(default_factory=dict)  # the last number that each name was given

    def spare(self, party: Iterable[Creature]) -> None:
        """Skip any monster that would take the place of one of the party."""
        for member in party:
            key = comparable(member.name)
            if key in self.creatures and not is_in_party(self.creatures[key]):
                monster = self.creatures.pop(key)
                self.remarks = [each for each in self.remarks if each.about != key]
                why = f"{member.name} is one of the party. Give the monster another name."
                self.skip(self.lines[key], why, "", self.sources[key], f"{monster.name}, {monster.stats}")

    def make_way_for(self, earlier: dict[str, Creature], context: str) -> None:
        """Rename those that would replace another creature from the same command's earlier files."""
        for key in [key for key, it in self.creatures.items() if earlier.get(key, it).stats != it.stats]:
            creature = self.creatures.pop(key)
            name = next(
                it for it in self._other_names(creature.name, context) if comparable(it) not in earlier
            )
            new = comparable(name)
            self.creatures[new] = replace(creature, name=name)
            self.lines[new], self.sources[new] = self.lines[key], self.sources[key]
            self.remarks = [replace(it, about=new) if it.about == key else it for it in self.remarks]
            self.remarks.append(Remark(self.lines[new], _renamed(creature.name, name), False, new))

    def add(
        self,
        creature: Creature,
        line: int,
        context: str = "",
        source: str = "",
        doubts: Iterable[tuple[int, str]] = (),
    ) -> None:
        """A second, different one of a name gets its `context` in brackets. The same one adds its notes."""
        told = [(at, f"{creature.name}: {doubt}") for at, doubt in doubts]
        key = comparable(creature.name)
        for namesake in (
            self.creatures.get(key),
            self.creatures.get(comparable(f"{creature.name} ({context})")),
        ):
            if namesake and comparable(namesake.stats) == comparable(creature.stats):
                key = comparable(namesake.name)
                self.creatures[key] = replace(
                    namesake, notes=tuple(dict.fromkeys(namesake.notes + creature.notes))
                )
                break
        else:
            if key in self.creatures:
                name = next(self._other_names(creature.name, context))
                told.append((line, _renamed(creature.name, name)))
                creature, key = replace(creature, name=name), comparable(name)
            self.creatures[key], self.lines[key], self.sources[key] = creature, line, source
        self.remarks += [Remark(at, text, False, key, sheet=self.sheet) for at, text in told]

    def skip(self, line: int, why: object, name: str = "", source: str = "", typed: str = "") -> None:
        text = str(why) if name in str(why) else f"{name[: limits.NAME]}: {why}"
        self.remarks.append(Remark(line, text, source=source, typed=typed, sheet=self.sheet))

    def _other_names(self, name: str, context: str) -> Iterator[str]:
        """Those that are free."""
        with_context = f"{name} ({context})"
        fits = context and comparable(context) != comparable(name) and len(with_context) <= limits.NAME
        if fits and comparable(with_context) not in self.creatures:
            yield with_context
        for number in count(self._copies.get(name, 1) + 1):
            self._copies[name] = number
            numbered = f"{name[: limits.NAME - len(str(number)) - 3]} ({number})"
            if comparable(numbered) not in self.creatures:
                yield numbered


def _renamed(name: str, new: str) -> str:
    return f"There is another {name}, so this one is {new}."
