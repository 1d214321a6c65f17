"""What may fill each slot of a plain phrase, and the parts of a short line that are worked out from them."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property

from msgspec.structs import replace

from tracker.engine.combatant import DEAD, DOWN, TEMP, Combatant, Weapon
from tracker.engine.commands import ATTACK, Command
from tracker.engine.conditions import FATES
from tracker.engine.dice import DICE
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.prose import split_outside
from tracker.engine.ruleset import Ruleset, Verb
from tracker.engine.swings import named_like
from tracker.engine.text import as_one_word, comparable
from tracker.engine.uses import ANYWAY
from tracker.language.line import Reader
from tracker.language.phrase_table import ATTACK_WORDS, OTHER_WORDS
from tracker.language.stats import INIT, labels_of
from tracker.language.who import UnknownName

Filled = Mapping[str, str]
_NUMBERS = r"[0-9]+(?: ?[+] ?[0-9]+)*"
_ANSWERS = rf"(?:=?{_NUMBERS}|r)(?: (?:=?{_NUMBERS}|r))*"
_NO_KIND = ("damage", "dmg", "points", "point", "of", "hp", "hit", "health", "more")
_PATTERNS = {
    "amount": rf"{DICE}(?: [^\W\d]+ ?[+] ?{DICE})*|[0-9]+",
    "number": r"[0-9]+",
    "total": rf"(?P<value>{_NUMBERS})(?: points of)?(?: damage| dmg)?",
    "dice": _ANSWERS,
    "roll": rf"{DICE}(?: .+)?",
}


def stems(word: str) -> list[str]:
    """The word, and what it might be without an ending: `stabbed` may be `stab`."""
    cut = [word.removesuffix(ending) for ending in ("s", "es", "d", "ed")]
    return list(dict.fromkeys([word, *cut, re.sub(r"(.)\1ed$", r"\1", word)]))


class Slots:
    """Fills slots from one fight. A slot gives nothing if the words do not fit it."""

    def __init__(
        self,
        ruleset: Ruleset,
        verbs: Mapping[str, Verb],
        state: Encounter,
        conditions: Callable[[], Iterable[str]],
        last_attack: Callable[[str], Command | None],
        asked: Command | None = None,
    ) -> None:
        """`conditions` gives those used so far, and `asked` is the action that waits for an answer."""
        self.ruleset, self.verbs, self.state, self.asked = ruleset, verbs, state, asked
        self._used_conditions, self._last_attack = conditions, last_attack

    def fill(self, slot: str, words: str) -> str | None:
        text = comparable(words)
        if slot in _PATTERNS:
            found = re.fullmatch(_PATTERNS[slot], text)
            return found and (found.groupdict().get("value") or text)
        match slot:
            case "who" | "attacker" | "target":
                return words if self.is_a_name(words) else None
            case "attacks":
                return next((stem for stem in stems(text) if stem in ATTACK_WORDS), None)
            case "weapon":
                gear = tuple(weapon for who in self.state.in_order() for weapon in who.weapons)
                name = as_one_word(re.sub("^an? ", "", text))
                return name if name.isalnum() and len(name) > 2 and named_like(name, gear) else None
            case "kind":
                return self._kind(text)
            case "pool":
                return self._pool(text)
            case "label":
                field = labels_of(self.ruleset).get(text)
                return field.label if field and field.kind != "pool" and field is not INIT else None
            case "inflicts":
                done = (f"{stem}{ending}" for stem in stems(text) for ending in ("d", "ed", f"{stem[-1:]}ed"))
                return (
                    next((it for it in done if it in self.conditions), None) if text.endswith("s") else None
                )
            case "condition":
                return text if text in self.conditions else None
            case "verb":
                return next(
                    (self._verb_words[stem] for stem in stems(text) if stem in self._verb_words), None
                )
            case "option":
                return self._option(text)
        return words

    def work_out(self, part: str, filled: Filled) -> str:
        """A part of a short line that is no slot. It raises `Refused` if there can be none."""
        match part:
            case "attack":
                return self._attack(filled)
            case "again":
                return self._again(filled)
            case "left":
                return self._what_is_left(filled)
            case "lying":
                who = self._one(filled.get("who", ""))
                if who.killed:
                    return DEAD
                return DOWN if who.down else "prone"
            case "option_for_who":
                takes_names = any(it.usage == filled["option"] and it.names for it in self.ruleset.options)
                is_one_of_several = self.asked is not None and len(self.asked.targets) > 1
                self._require_in_the_attack(filled.get("who"), among_targets=takes_names)
                return (
                    f"{filled['option']} {filled.get('who', '')}"
                    if takes_names and is_one_of_several
                    else filled["option"]
                )
        return ""

    def ids(self, words: str) -> tuple[str, ...]:
        reader = Reader(words, {}, self.state, loosely=True)
        ids = reader.who()
        if reader.rest:
            raise UnknownName(f"Nobody here is called “{words}”.")
        return ids

    def is_a_name(self, words: str) -> bool:
        """It may still be ambiguous, or that of someone who has left, which the short line then says."""
        try:
            self.ids(words)
        except UnknownName:
            return False
        except Refused:
            return len(split_outside(words, " ")) == 1 or self.is_part_of_a_name(words)
        return True

    def is_part_of_a_name(self, words: str) -> bool:
        everyone = (self.state.combatants | self.state.departed).values()
        return any(comparable(words) in f"{comparable(who.name)} " for who in everyone)

    @cached_property
    def conditions(self) -> set[str]:
        usual = [*self.ruleset.conditions, *self.state.definitions, *FATES, DOWN, *self._used_conditions()]
        return set(map(comparable, usual))

    @cached_property
    def _verb_words(self) -> dict[str, str]:
        words = {other: word for word, others in OTHER_WORDS.items() if word.isalpha() for other in others}
        words = {
            other: word for other, word in words.items() if word in self.verbs and word not in ("next", "end")
        }
        return words | {
            word: word for word, verb in self.verbs.items() if verb.who != "never" and not verb.stands_for
        }

    def _kind(self, text: str) -> str | None:
        """A pool or a type of damage, or an empty word if there are only such words as `points`."""
        words = [word for word in text.split() if word not in _NO_KIND]
        kind = " ".join(words)
        if not words or (pool := self._pool(kind)) is not None:
            return pool if words else " "
        if len(words) > 1 or not kind.isalpha() or len(kind) < 3 or kind in ("for", "times", "half"):
            return None
        if self.ruleset.soften:
            return kind
        return " " if text.endswith(("damage", "dmg")) else None  # in these rules, a type changes nothing

    def _pool(self, text: str) -> str | None:
        field = labels_of(self.ruleset).get("hp" if text == "health" else text)
        if field:
            return field.key if field.kind == "pool" else None
        pools = {TEMP, *(name for who in self.state.combatants.values() for name in who.pools)}
        name = TEMP if text == "temporary" else text
        return name if name in pools else None

    def _option(self, text: str) -> str | None:
        meanings = {option.meaning.lower(): option.usage for option in self.ruleset.options}
        return next((meanings[stem] for stem in stems(text) if stem in meanings), None)

    def _require_in_the_attack(self, who: str | None, *, among_targets: bool) -> None:
        involved = (self.asked.targets if among_targets else self.asked.who) if self.asked else ()
        for id in self.ids(who) if who else ():
            if id not in involved:
                raise Refused(
                    f"{self.state[id].name} is not {'attacked' if among_targets else 'the attacker'}."
                )

    def _one(self, words: str) -> Combatant:
        ids = self.ids(words) if words else tuple(filter(None, [self.state.turn]))
        if len(ids) != 1:
            raise Refused("Name one combatant.")
        return self.state[ids[0]]

    def _what_is_left(self, filled: Filled) -> str:
        who, name = self._one(filled["who"]), filled["pool"]
        pool, left = who.pools.get(name), int(filled["number"])
        if not pool or name == TEMP:
            return f"{who.id} set {name} {left}"
        label = self.ruleset.label(name)
        if left > pool.max:
            raise Refused(
                f"{who.name} has at most {pool.max}. To raise that: {who.id} set {label} {left}/{left}"
            )
        return f"{who.id} set {label} {left}/{pool.max}"

    def _attack(self, filled: Filled) -> str:
        attacker, how = filled.get("attacker", ""), filled.get("how", "")
        if "total" in filled:
            how = f"for {filled['total']}"
        called = re.search(
            rf"(?:^| )(?:for {_PATTERNS['total']}|(?P<dealt>{_NUMBERS}) (?:damage|dmg))(?= |$)", how.lower()
        )
        total = called and (called["value"] or called["dealt"]).replace(" ", "")
        if called and total and self.ruleset.rolls_to_hit:
            rest = re.sub(r"(?:^| )with \D+", "", how[: called.start()] + how[called.end() :]).strip()
            dealer = f" from {attacker or self.state.turn}" if attacker or self.state.turn else ""
            return f"{filled['target']} -{sum(map(int, total.split('+')))} {rest}{dealer}"
        if called and total:
            how = f"{how[: called.start()]} {total if '+' in total else f'={total}'}{how[called.end() :]}"
        how = self._in_short(how, attacker)
        weapon = (
            ""
            if "/" in how
            else filled.get("weapon") or self._weapon_for(filled.get("attacks", ""), attacker)
        )
        return f"{attacker}>{filled['target']} {f'/{weapon} ' if weapon else ''}{how}"

    def _in_short(self, how: str, attacker: str) -> str:
        """`with knife` is `/knife`, and `enhanced` is `e`. The grammar judges the rest."""
        how = re.sub(r"\b(?:and )?(?:rolls|rolled|rolling) (?:an? )?", "", how, flags=re.IGNORECASE)
        how = " ".join(self._option(comparable(word)) or word for word in how.split())
        found = re.search(r"\b(?:with|using) (?:an? )?(\S+)", how, re.IGNORECASE)
        is_an_option = any(option.usage.startswith("with ") for option in self.ruleset.options)
        if found and (not is_an_option or named_like(as_one_word(found[1]), self._weapons_of(attacker))):
            return f"{how[: found.start()]}/{how[found.start(1) :]}"
        return how

    def _weapons_of(self, attacker: str) -> tuple[Weapon, ...]:
        ids = self.ids(attacker) if attacker else filter(None, [self.state.turn])
        return next((self.state[id].weapons for id in ids), ())

    def _weapon_for(self, verb: str, attacker: str) -> str:
        """Whoever bites does so with a bite, and whoever shoots with the one thing that can."""
        weapons = self._weapons_of(attacker)
        if verb in ("shoot", "shot", "fire"):
            found = [weapon for weapon in weapons if weapon.has("ranged") and not weapon.limit]
        else:
            names = (f"{'bite' if verb == 'bit' else verb}{ending}" for ending in ("", "s"))
            found = [weapon for name in names for weapon in weapons if comparable(weapon.name) == name]
        return as_one_word(found[0].name) if len(found) == 1 and len(weapons) > 1 else ""

    def _again(self, filled: Filled) -> str:
        """What the target chose then, and `anyway`, are to be decided anew."""
        ids = self.ids(filled["attacker"]) if "attacker" in filled else (self._one("").id,)
        last = self._last_attack(ids[0])
        if not last:
            raise Refused(f"{self.state[ids[0]].name} has not attacked yet.")
        chosen = [option.usage for option in self.verbs[ATTACK].options if option.names] + [ANYWAY]
        options = tuple(option for option in last.options if option.split()[0] not in chosen)
        targets = dict.fromkeys(target for who, target in last.pairs() if who in ids)
        short = str(
            replace(
                last,
                who=ids,
                targets=(filled["target"],) if "target" in filled else tuple(targets),
                options=options,
            )
        )
        how = filled.get("how", "")
        if re.search(r"\bfor\b", how) and self.ruleset.rolls_to_hit:
            return self._attack({"attacker": ids[0], "target": ",".join(targets), **filled})
        return f"{short} {self._attack({'attacker': ids[0], 'target': '', 'how': how}).partition(' ')[2]}"
