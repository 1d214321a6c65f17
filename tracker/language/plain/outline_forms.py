"""The parts of a short line that are worked out from a sentence's outline and details."""

import re

from tracker.engine.combatant import PARTY
from tracker.engine.errors import Refused
from tracker.engine.questions import Number, Roll
from tracker.engine.swings import named_like
from tracker.language.line import NotUnderstood
from tracker.language.plain import correction_forms
from tracker.language.plain.attack_forms import AttackForms, Filled
from tracker.language.plain.deeds import PLACES, THROWS, base_form
from tracker.language.plain.short_forms import ShortForms
from tracker.language.plain.vocabulary import HOLDS

_AT_THE_START = "Those saves are offered as the fight starts. Space starts it."
_TO_ACT = re.compile(r"\b(?:to (?:act|go first|react)|for initiative|who (?:acts|goes))\b", re.IGNORECASE)


def _numbers(filled: Filled) -> list[str]:
    return f"{filled.get('dealt', '')} {filled.get('number', '')}".replace("=", "").split()


class OutlineForms(ShortForms):
    """Writes what a template of the outlines asks for. `filled` has the words of each deed too."""

    def work_out(self, part: str, filled: Filled) -> str:
        match part:
            case "blow":
                return self._blow(filled)
            case "blow_at_an_enemy":
                self._require_enemies(filled["attacker"], filled["target"])
                return self._blow(filled)
            case "thrown":
                return self._thrown(filled)
            case "harm":
                return self._harm(filled)
            case "harm_from_a_thing":
                self._require_a_thing(filled)
                return f"{filled['who']} -{self._amount(filled)} {self._faces(filled)}"
            case "aside":
                return self._aside(filled)
            case "shoved":
                return self._shoved(filled)
            case "how_much":
                raise Refused(f"Say how much: heal {filled['who']} 3, or heal {filled['who']} d6")
            case "gain":
                return f"+{self._amount(filled)} {self._faces(filled)}"
            case "drunk":
                return self._potion(filled)
            case "saving":
                return self._saving(filled)
            case "told_save":
                verb = None if self._state.round else self._ruleset.save_to_act
                if verb and filled.get("score") in verb.meaning.lower().split():
                    raise Refused(_AT_THE_START)
                return f"note {filled['line']}"
            case "flight":
                is_held = any(
                    it.name.startswith(HOLDS)
                    for id in self._ids(filled["who"])
                    for it in self._state[id].conditions
                )
                return (
                    f"not {super().work_out('held', filled)}"
                    if is_held and "escap" in filled["flee"]
                    else "flees"
                )
            case "resting":
                return filled.get("who", PARTY)
            case "answer":
                return self._answer(filled)
            case "another_number":
                return correction_forms.with_another_number(self._with_one_number(filled), self._slots)
            case "restated":
                return correction_forms.restated(self._with_one_number(filled), self._slots)
            case "struck":
                return correction_forms.struck(filled, self._slots)
        return super().work_out(part, filled)

    def _ids(self, who: str) -> tuple[str, ...]:
        return self._slots.names.ids(who)

    def _require_enemies(self, attacker: str, targets: str) -> None:
        doer = self._state[self._ids(attacker)[0]]
        if not all(self._state[id].is_enemy_of(doer) for id in self._ids(targets)):
            raise NotUnderstood("It may be help.")

    def _require_a_thing(self, filled: Filled) -> None:
        """`a branch hits ana` is one, but `hugo hits ana` and `the ogre stabs ana` may name someone."""
        has_an_article = re.match("(?:the|an?) ", filled["thing_words"])
        is_impersonal = base_form(filled.get("attack", "hit")) in (
            "hit",
            "strike",
            "struck",
            "crush",
            "slam",
            "blast",
        )
        if not (has_an_article and is_impersonal) and not self._slots.fill("hazard", filled["thing"]):
            raise NotUnderstood("That may be a name.")

    def _aside(self, filled: Filled) -> str:
        """A note of where someone goes. For a foe that is never the only reading, since it may be leaving."""
        allies = (id for slot in ("ally", "other_ally") if slot in filled for id in self._ids(filled[slot]))
        is_a_foe = any(self._state[id].side != PARTY for id in allies)
        if is_a_foe or {*PLACES, "for"}.isdisjoint(filled["story"].split()[:-1]):
            raise NotUnderstood("That may be more than story.")
        return f"note {filled['line']}"

    def _shoved(self, filled: Filled) -> str:
        """A shove with no more said puts someone on the ground."""
        who, ending = filled["who"], filled["line"].rstrip(".").split()[-1]
        goes_somewhere = filled["story"] or "thing" in filled or ending in (*PLACES, "back")
        if goes_somewhere or base_form(filled["shove"]) != "shove":
            raise Refused(f"Say what that does: {who} is prone, {who} takes 3, or {who} flees.")
        return f"{who} is prone"

    def _blow(self, filled: Filled) -> str:
        attacker = filled.get("attacker") or filled.get("agent", "")
        if "agent" in filled and not re.search(r"\bby\b", filled["line"]):
            raise NotUnderstood("Who attacks whom?")
        if attacker and " " in filled.get("attack", ""):  # `goes after` and `goes for` may be friendly
            self._require_enemies(attacker, filled["target"])
        if (
            "check" in filled
            and "number" in filled
            and re.search("[0-9],? (?:and )?[0-9]+ to hit", filled["line"])
        ):
            raise NotUnderstood("Both are checks.")
        dice, dealt = filled.get("dice"), filled.get("dealt")
        how = [
            filled.get("option", ""),
            "twice" if "twice" in filled else "",
            f"/{dice}" if dice and "weapon" not in filled else "",
            f"{filled['check']} to hit" if "check" in filled else "",
            self._most(attacker, filled) if "most" in filled else filled.get("number", ""),
            f"for {dealt} {filled.get('kind', '')} damage" if dealt else "",
            "r" if "by_the_app" in filled else "",
        ]
        if dice and "weapon" in filled:
            self._require_its_dice(attacker, filled["weapon"], dice)
        is_shot = re.search(r"\b(?:arrow|bolt|bullet)s?\b", filled["line"])
        verb = "shoot" if is_shot else base_form(filled.get("attack", "").partition(" ")[0])
        said = {"attacker": attacker, "attacks": verb, "how": " ".join(" ".join(how).split())}
        return AttackForms(self._slots).attack({**filled, **said})

    def _require_its_dice(self, attacker: str, name: str, dice: str) -> None:
        weapons = named_like(name, self._slots.names.one(attacker).weapons)
        if [it.dice for it in weapons] != [dice.removeprefix("1")]:
            raise NotUnderstood("Those are not that weapon's dice.")

    def _most(self, attacker: str, filled: Filled) -> str:
        """`max damage` is the highest face, where the rules roll one die and ask for nothing else."""
        who = self._slots.names.one(attacker)
        weapon = (
            next(iter(named_like(filled["weapon"], who.weapons)), None) if "weapon" in filled else who.weapon
        )
        found = re.fullmatch("1?d([0-9]+)", weapon.dice) if weapon else None
        if not found or self._ruleset.rolls_to_hit or filled.keys() & {"option", "dealt", "number"}:
            raise Refused("Give the number that the dice showed.")
        return found[1]

    def _is_thrown(self, filled: Filled) -> bool:
        """Whatever is thrown with dice of its own attacks like any weapon, so armor counts."""
        is_a_throw = base_form(filled.get("cast", "")) in THROWS
        return is_a_throw and not self._ruleset.rolls_to_hit and "thing" in filled

    def _thrown(self, filled: Filled) -> str:
        attacker, target = filled["attacker"], filled["target"]
        self._require_enemies(attacker, target)
        if not self._is_thrown(filled) or ("number" in filled and not filled.keys() & {"dice", "option"}):
            raise NotUnderstood("That is plain damage.")
        if "dice" not in filled:
            raise Refused(f"What die does the {filled['thing']} roll? Type it too: {attacker}>{target} /d4")
        if filled.get("number", "").isdigit() and not re.fullmatch("1?d[0-9]+", filled["dice"]):
            return self._blow({**filled, "number": f"={filled['number']}"})
        return self._blow(filled)

    def _harm(self, filled: Filled) -> str:
        if self._is_thrown(filled) and "dice" in filled and "enemies" in filled:
            return self._thrown({**filled, "target": filled["enemies"]})
        who, dealer = filled.get("who") or filled["enemies"], filled.get("attacker") or filled.get("agent")
        is_bare = not filled.keys() & {"take", "deal", "cast"}
        if is_bare and not re.search(
            r"\b(?:is|was|are|were|gets?|got) (?:hit|[0-9]+ (?:\w+ )?damage)|^\S+ (?:\w+ )?damage to ",
            filled["line"],
        ):
            raise NotUnderstood("That may be damage dealt, and not taken.")
        if "enemies" in filled:
            self._require_enemies(filled["attacker"], who)
        source = f"from {dealer}" if dealer else ""
        return f"{who} -{self._amount(filled)} {source} {self._faces(filled)}"

    def _amount(self, filled: Filled) -> str:
        """With its pool or type."""
        numbers = _numbers(filled)
        kind = filled.get("kind", "") or filled.get("score", "")
        if "score" in filled and not self._slots.fill("pool", filled["score"]):
            raise NotUnderstood("That is no pool.")
        if len(numbers) > 1 and "dice" not in filled:
            raise NotUnderstood("Which number is it?")
        if "dice" not in filled:
            return f"{sum(map(int, numbers[0].split('+')))} {kind}".strip()
        return f"{filled['dice']} {kind}".strip()

    def _faces(self, filled: Filled) -> str:
        """What the amount's dice showed, if it has any."""
        numbers = _numbers(filled) if "dice" in filled else []
        return f"={numbers[0]}" if len(numbers) == 1 else " ".join(numbers)

    def _potion(self, filled: Filled) -> str:
        """With none on the sheet, there is only the healing."""
        who, name = self._slots.names.one(filled["who"]), filled.get("potion") or filled["thing"]
        owner = self._slots.names.one(filled.get("attacker", who.id))
        if owner.is_enemy_of(who) and "heal" not in filled:
            raise NotUnderstood("That potion may do harm.")
        items = named_like(name.split()[-1].removesuffix("s"), owner.usable)
        if items and "dice" not in filled and self._other_pool(filled) in str(items[0]).lower():
            on = f"on {who.id}" if owner.id != who.id else ""
            return f"{owner.id} use {items[0].name} {on} ={self._amount(filled).split()[0]}"
        return f"{who.id} +{self._amount(filled)} {self._faces(filled)}"

    def _saving(self, filled: Filled) -> str:
        score = filled.get("score") or filled.get("thing", "")
        if " " in score and "score" not in filled:
            raise NotUnderstood("Which save is it?")
        if unclear := re.search(r"\b(?:save|check|test) of ([0-9]+)", filled["line"]):
            raise Refused(f"Is {unclear[1]} the roll? For the number to reach, say: dc {unclear[1]}")
        is_to_act = self._state.round < 2 and _TO_ACT.search(filled["line"])
        if is_to_act and (verb := self._ruleset.save_to_act):
            if not self._state.round:
                raise Refused(_AT_THE_START)
            return f"{filled['who']} {verb.word} {filled.get('number', '')}"
        versus = f"vs {filled['versus']}" if "versus" in filled else ""
        return f"{filled['who']} test {score} {filled.get('bonus', '')} {versus} {filled.get('number', '')}"

    def _answer(self, filled: Filled) -> str:
        question, asked = self._slots.question, self._slots.asked
        roll = question.roll if isinstance(question, Number) else question
        named = self._ids(filled["who"]) if "who" in filled else ()
        has_dice = filled.keys() & {"number", "dealt", "check"}
        if named and has_dice and "option" not in filled and isinstance(roll, Roll) and roll.by not in named:
            raise NotUnderstood("Someone else is asked.")
        if ("thing" in filled and "save" not in filled) or (
            asked and not {*named} <= {*asked.who, *asked.targets}
        ):
            raise NotUnderstood("That is about something else.")
        if "target" in filled and not (asked and asked.targets == self._ids(filled["target"])):
            raise NotUnderstood("That is another target.")
        option = self.work_out("option_for_who", filled) if "option" in filled else ""
        check = self._called("check", filled["check"]) if "check" in filled else ""
        dealt = " =".join(filled.get("dealt", "").split())
        is_first = dealt and not check and "number" not in filled
        return " ".join([
            option,
            f"/{filled['weapon']}" if "weapon" in filled else "",
            check,
            filled.get("number", ""),
            self._called("damage", dealt) if is_first else f"={dealt}" if dealt else "",
            "r" if "by_the_app" in filled else "",
        ])  # fmt: skip

    def _with_one_number(self, filled: Filled) -> Filled:
        """As the table's corrections have it: a `face` if it was rolled, or else a `number`."""
        number = self._amount({key: filled[key] for key in ("dealt", "number") if key in filled})
        is_a_face = "dealt" not in filled and re.search(r"\b(?:roll|got|gets)", filled["line"])
        others = {key: value for key, value in filled.items() if key != "number"}
        wrong = {"not_another": filled["wrong"]} if "wrong" in filled else {}
        return {**others, **wrong, "face" if is_a_face else "number": number}
