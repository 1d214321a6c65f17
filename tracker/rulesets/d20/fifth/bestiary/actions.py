"""A stat block's traits and actions, as weapons, items and traits that act."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from tracker.engine.dice import DICE
from tracker.engine.text import COUNTS, as_one_word
from tracker.rulesets.d20.fifth.bestiary import outcomes
from tracker.rulesets.d20.fifth.bestiary.statblock import ACTIONS, LEGENDARY, TRAITS, Entry
from tracker.rulesets.d20.printed import excerpt

_ATTACK = re.compile(
    r"(?P<how>Melee or Ranged|Melee|Ranged)(?: Weapon| (?P<spell>Spell))? Attack(?: Roll)?[:.]? ?"
    r"(?P<bonus>[+-] ?[0-9]+)"
    r"(?: to hit)?(?P<aim>.*?)\bHit[:.] ?(?P<hit>.*)",
    re.IGNORECASE,
)
_USUAL_AIM = re.compile(
    r"(?:reach|range[d]?) [0-9/ ]+(?:ft|feet)\.?|one (?:target|creature)|\b(?:or|and)\b|[,. ]"
)
_SHAPE = re.compile(
    r"[0-9]+- ?foot(?:-long, [0-9]+-foot-wide|[- ]radius)? (?:cone|line|cube|sphere|emanation)"
    r"|within [0-9]+ (?:feet|ft)",
    re.IGNORECASE,
)
_ONLY_SOME = re.compile(
    r"\b(?:if|unless|provided|that (?:is(?! [0-9]| within)|isn't|can|starts|touches)|grappled|when|while"
    r"|trigger)\b",
    re.IGNORECASE,
)
_COUNT = "|".join(COUNTS)
_USUAL_LEGENDARY_ACTIONS = 3


class Ability(Struct):
    """One part of the stat line. A trait has no tags."""

    name: str
    tags: list[str] = field(default_factory=list)
    is_an_attack: bool = False
    is_ranged: bool = False

    def __str__(self) -> str:
        return f"{self.name} ({', '.join(self.tags)})" if self.tags else self.name


class Actions:
    """Reads the entries of one stat block. What is by hand stands in it up to `longest` characters."""

    def __init__(self, entries: Sequence[Entry], longest: int) -> None:
        self.abilities: list[Ability] = []
        self.notes: list[str] = []
        self.doubts: list[str] = []
        self.acting = self.by_hand = 0
        self._entries, self._longest = entries, longest
        self._are_magic = any(re.search(r"weapon attacks are magical", it.text) for it in entries)
        # Attacks come first, to be in hand, and to be known to those that name them.
        for entry in sorted(entries, key=lambda it: (it.section != ACTIONS, it.name == "Multiattack")):
            before = len(self.abilities)
            is_whole = self._read(entry)
            self.acting += len(self.abilities) > before
            self.by_hand += not is_whole
        if any(it.section == LEGENDARY for it in entries):
            introduction = " ".join(it.text for it in entries if it.section == LEGENDARY and not it.title)
            count = re.search(r"\b[0-9]\b", introduction)
            self.abilities.append(
                Ability(f"Legendary Actions {count[0] if count else _USUAL_LEGENDARY_ACTIONS}")
            )

    def _read(self, entry: Entry) -> bool:
        """Whether all of it acts."""
        if not entry.title:
            return entry.section == LEGENDARY or self._keep(entry)
        if entry.name == "Multiattack":
            return self._read_multiattack(entry)
        if entry.name == "Legendary Resistance" and (uses := re.search(r"([0-9])/Day", entry.title)):
            self.abilities.append(Ability(f"Legendary Resistance {uses[1]}/day"))
            return "," not in entry.title or self._keep(entry)
        if found := _ATTACK.search(entry.text):
            return self._read_attack(entry, found)
        if re.search(r"Attack(?: Roll)?:|[0-9] to hit, r", entry.text):
            self.doubts.append(f"The attack “{entry.name}” could not be read, and is by hand.")
        if "pellcasting" not in entry.name and (save := outcomes.find_save(entry.text, self._longest)):
            return self._read_save(entry, save)
        if entry.section == LEGENDARY and (
            found := re.search(
                r"makes (?:one|an?) (?:(.+?) attack|attack with its ([\w ]+)|(unarmed strike))", entry.text
            )
        ):
            return self._read_another_attack(entry, found)
        self.abilities += [*self._with_uses(entry), *_regeneration(entry), *_spells_with_uses(entry.text)]
        return self._keep(entry)

    def _keep(self, entry: Entry) -> bool:
        self.notes.append(str(entry))
        return False

    def _add(self, entry: Entry, ability: Ability, rest: str) -> bool:
        """What is left over goes with the weapon, to remind the GM. If it is long, it is a note too."""
        rest = re.sub(r"^[,. ]+(?:and )?", "", rest).strip()
        rest = " ".join(filter(None, [*re.findall(r"(?<=\()[^()]*\bOnly(?=\))", entry.title), rest]))
        ability.tags += [*self._costs(entry), *([excerpt(rest, self._longest)] if rest else [])]
        self.abilities.append(ability)
        if len(rest) > self._longest or entry.section not in (ACTIONS, LEGENDARY):
            return self._keep(entry)
        return not rest

    def _costs(self, entry: Entry) -> list[str]:
        costs = _limits(entry.title)
        if entry.section == LEGENDARY:
            count = re.search(r"Costs ([1-9]) Actions", entry.title, re.IGNORECASE)
            costs.append(f"legendary {count[1]}" if count else "legendary")
        choices = (it for it in self._entries if "one of the following" in it.text and _limits(it.title))
        shared = [it for it in choices if it is not entry and set(it.name.split()) & set(entry.name.split())]
        return costs or [f"spends {it.name}" for it in shared[:1]]

    def _read_attack(self, entry: Entry, found: re.Match[str]) -> bool:
        amounts, rest = outcomes.take_damage(found["hit"])
        tags, follows = [found["bonus"].replace(" ", "")], []
        if any(it.isdecimal() or (at and re.search("[+-]", it)) for at, (it, _) in enumerate(amounts)):
            # One roll has one modifier, which is of its first type.
            amounts, follows = amounts[:1], [outcomes.as_one_roll(amounts[1:])] if amounts[1:] else []
        if amounts and amounts[0][0].isdecimal():
            tags += [f"{amounts[0][0]} damage", amounts[0][1]]
        else:
            tags.append(outcomes.as_one_roll(amounts) or "0 damage")
        if not amounts and re.match(r"[0-9]", found["hit"]):
            self.doubts.append(f"The damage of “{entry.name}” could not be read, and is by hand.")
        is_ranged = found["how"].lower() == "ranged"
        tags += ["ranged" if is_ranged else "melee"] if is_ranged or "bow" in entry.name.lower() else []
        tags += ["magic"] if found["spell"] or self._are_magic else []
        tags += [it for it in re.findall(r"(?:reach|range) [0-9/]+ ft", found["aim"]) if it != "reach 5 ft"]
        if save := outcomes.find_save(rest, self._longest):
            is_plain = re.fullmatch(
                r"(?i)\W*(?:and )?(?:if the target is a creature, )?(?:the target|it) (?:must \w+"
                r"(?: on)? an?|is subjected to the following effect\.) \W*",
                save.before,
            )
            follows, rest = [*follows, save.written], save.rest if is_plain else rest
        elif (outcome := outcomes.read_outcome(rest)).parts:
            follows, rest = [*follows, " and ".join(outcome.parts)], outcome.rest
        tags += [f"on hit: {each}" for each in follows]
        aim = found["aim"].strip(", ") if _USUAL_AIM.sub("", found["aim"]) else ""
        rest = " ".join(filter(None, [entry.text[: found.start()].strip(), aim, rest.lstrip(",. ")]))
        return self._add(entry, Ability(entry.name, tags, True, is_ranged), rest)

    def _read_save(self, entry: Entry, save: outcomes.Save) -> bool:
        if entry.section == TRAITS and re.search(
            r"\b(?:when (?:the [\w ]+|it) dies)", save.before, re.IGNORECASE
        ):
            self.abilities.append(Ability(f"on death: {save.written}"))
            return self._keep(entry)
        tags, shape = [save.written], _SHAPE.search(save.before)
        tags += (
            ["area"]
            if re.search(r"\b(?:each|any) (?:\w+ ){0,2}creatures?\b", save.before, re.IGNORECASE)
            else []
        )
        tags += [shape[0].lower().replace(", ", " ").replace("- ", "-")] if shape else []
        is_whole = self._add(entry, Ability(entry.name, tags), save.rest)
        if (_ONLY_SOME.search(save.before) or not shape) and str(entry) not in self.notes:
            return self._keep(entry)
        return is_whole

    def _read_another_attack(self, entry: Entry, found: re.Match[str]) -> bool:
        """A legendary action that makes one of its attacks."""
        attack = self._attack_called(found[1] or found[2] or found[3])
        name = f"Legendary {entry.name}" if attack and attack.name == entry.name else entry.name
        is_whole = attack and re.fullmatch(rf"The [\w' -]+ {re.escape(found[0])}\.", entry.text)
        ability = (
            replace(attack, name=name, tags=list(attack.tags), is_an_attack=False)
            if attack
            else Ability(name)
        )
        return self._add(entry, ability, "" if is_whole else entry.text)

    def _with_uses(self, entry: Entry) -> Iterator[Ability]:
        heals = re.search(
            rf"target (?:magically )?regains [0-9]+ \(({DICE})\) hit points", entry.text, re.IGNORECASE
        )
        if costs := self._costs(entry):
            yield Ability(entry.name, [*([f"heal {heals[1].replace(' ', '')}"] if heals else []), *costs])

    def _attack_called(self, words: str) -> Ability | None:
        """`claws` finds a Claw, and `melee` its first such attack."""
        attacks, wanted = [it for it in self.abilities if it.is_an_attack], as_one_word(words).rstrip("s")
        if wanted in ("", "melee", "ranged", "weapon", "meleeweapon"):
            return next((it for it in attacks if it.is_ranged == (wanted == "ranged")), None)
        return next((it for it in attacks if as_one_word(it.name).rstrip("s") == wanted), None)

    def _read_multiattack(self, entry: Entry) -> bool:
        """Where it has a choice, the first is what it does unless told otherwise."""
        sentence = re.search(r"makes? (?:either )?([^.]+)", entry.text)
        first_choice = re.split(r",? or (?:it |one |two |three |four )", sentence[1])[0] if sentence else ""
        total, _, each = first_choice.partition(": ")
        if each:
            named = re.findall(
                rf"({_COUNT}) (?:with (?:its|his|her|their)|to) ([\w' -]+?)(?=,| and | or |$)", each
            )
        else:
            pattern = (
                rf"({_COUNT}) (?:([\w' -]+?)(?: or [\w' -]+?)? )??attacks?(?:,? (?:either )?(?:with (?:its"
                rf"|his|her)|using) ([\w' -]+?)(?=,| and | or | in |$))?"
            )
            named = [(count, after or name) for count, name, after in re.findall(pattern, total)]
        attacks = [(COUNTS.index(count) + 1, self._attack_called(name)) for count, name in named]
        parts = [f"{count} {attack.name}" for count, attack in attacks if attack]
        if not parts or len(parts) < len(attacks):
            return self._keep(entry)
        self.abilities.append(Ability("Multiattack", parts))
        is_all = re.fullmatch(r"The [\w' -]+ makes [^.]+\.", entry.text) and not re.search(
            r"\b(?:or|uses?|melee|any|can)\b", entry.text
        )
        return bool(is_all) or self._keep(entry)


def _limits(title: str) -> list[str]:
    if found := re.search(r"Recharge ([1-6])", title, re.IGNORECASE):
        return ["recharge 6" if found[1] == "6" else f"recharge {found[1]}-6"]
    if found := re.search(r"([0-9]+) ?/ ?Day", title, re.IGNORECASE):
        return [f"{found[1]}/day"]
    if re.search(r"Recharges after", title, re.IGNORECASE):
        return ["1/rest" if "short" in title.lower() else "1/day"]
    return []


def _regeneration(entry: Entry) -> Iterator[Ability]:
    found = re.search(
        r"regains ([0-9]+) hit points at the start of (?:each of )?its turn", entry.text, re.IGNORECASE
    )
    stopped_by = re.search(r"takes (\w+(?: or \w+)?) damage", entry.text)
    if found and entry.name == "Regeneration":
        yield Ability(f"Regenerates {found[1]}", [f"unless {stopped_by[1].lower()}"] if stopped_by else [])


def _spells_with_uses(text: str) -> Iterator[Ability]:
    pieces = re.split(r"([0-9])/day(?: each)?: ", re.sub(r" ?\([^()]*\)", "", text), flags=re.IGNORECASE)
    for uses, spells in zip(pieces[1::2], pieces[2::2], strict=True):
        for spell in re.split(r"\. |(?i:at will:)", spells)[0].split(","):
            if re.fullmatch(r"[^\W\d][\w'/ -]{1,40}", spell := spell.strip(" .")):
                yield Ability(spell, [f"{uses}/day"])
