"""The parts of a short line that are worked out from a plain phrase's slots."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from tracker.engine.combatant import DEAD, DOWN, PARTY, TEMP, Combatant, Weapon
from tracker.engine.commands import ATTACK, Adjustment
from tracker.engine.errors import Refused
from tracker.engine.swings import named_like
from tracker.engine.text import as_one_word, comparable, listed
from tracker.engine.uses import ANYWAY
from tracker.language.line import NotUnderstood
from tracker.language.phrase_table import HOLDS
from tracker.language.slots import NUMBERS, TOTAL, Slots

Filled = Mapping[str, str]
_IN_THE_BODY = "in (?:head|face|eye|neck|throat|chest|back|side|gut|shoulder|arm|leg|knee)"
_DEALING = "(?:and )?(?:for|deals|dealt|dealing|does|doing|did)"


class ShortForms:
    """Writes what a template of the table asks for, in one fight."""

    def __init__(self, slots: Slots) -> None:
        self._slots, self._ruleset, self._state = slots, slots.ruleset, slots.state

    def work_out(self, part: str, filled: Filled) -> str:
        """A part of a short line that is no slot. It raises `Refused` if there can be none."""
        match part:
            case "attack":
                return self._attack(filled)
            case "again":
                return self._again(filled)
            case "left":
                return self._what_is_left(filled)
            case "all_lost":
                everyone = map(self._state.__getitem__, self._slots.ids(filled["who"]))
                pools = filter(None, (who.pools.get(self._ruleset.main_pool) for who in everyone))
                return str(max((pool.max - pool.current for pool in pools), default=0))
            case "start":
                if self._state.round:
                    raise Refused("The fight has started. Space passes the turn.")
                return "next"
            case "new_round":
                if owed := [
                    id for id in self._state.owed() if self._state.round and not self._state.is_skipped(id)
                ]:
                    names = listed(self._state[id].name for id in owed)
                    raise Refused(f"This round still has a turn for {names}. Space passes each turn.")
                return "next"
            case "turn_of":
                return self._turn_of(self._slots.ids(filled["who"]))
            case "turn_over":
                return self._turn_over(filled["who"])
            case "skipped":
                is_up = set(self._slots.ids(filled["who"])) >= set(self._state.up) and self._state.up
                return "next" if is_up else f"{filled['who']} is skipped 1 (no turn)"
            case "each_initiative":
                return self._initiatives(filled.get("results") or filled["results_before_the_start"])
            case "drink":
                return self._drink(filled)
            case "corrected":
                return self._corrected(filled["number"])
            case "retargeted":
                return self._retargeted(self._one(filled["who"]), self._one(filled["target"]))
            case "cast":
                return self._cast(filled)
            case "hiding":  # `hide` would take one of the party off the players' own view
                is_ours = any(self._state[id].side == PARTY for id in self._slots.ids(filled["who"]))
                return f"{filled['who']} {'is hiding' if is_ours else 'hide'}"
            case "held":
                return next(filter(self._one(filled["who"]).condition, HOLDS), HOLDS[0])
            case "bearers":
                ids = [who.id for who in self._state.in_order() if who.condition(filled["ailment"])]
                if not ids:
                    raise Refused(f"Nobody is {filled['ailment']}.")
                return ",".join(ids)
            case "lying":
                who = self._one(filled.get("who", ""))
                if who.killed:
                    return DEAD
                return DOWN if who.down else "prone"
            case "option_for_who":
                takes_names = any(it.usage == filled["option"] and it.names for it in self._ruleset.options)
                is_one_of_several = self._slots.asked is not None and len(self._slots.asked.targets) > 1
                self._require_in_the_attack(filled.get("who"), among_targets=takes_names)
                return (
                    f"{filled['option']} {filled.get('who', '')}"
                    if takes_names and is_one_of_several
                    else filled["option"]
                )
        return ""

    def _require_in_the_attack(self, who: str | None, *, among_targets: bool) -> None:
        involved = (
            (self._slots.asked.targets if among_targets else self._slots.asked.who)
            if self._slots.asked
            else ()
        )
        for id in self._slots.ids(who) if who else ():
            if id not in involved:
                raise Refused(
                    f"{self._state[id].name} is not {'attacked' if among_targets else 'the attacker'}."
                )

    def _one(self, words: str) -> Combatant:
        ids = self._slots.ids(words) if words else tuple(filter(None, [self._state.turn]))
        if len(ids) != 1:
            raise Refused("Name one combatant.")
        return self._state[ids[0]]

    def _what_is_left(self, filled: Filled) -> str:
        who, name = self._one(filled["who"]), filled.get("pool", self._ruleset.main_pool)
        pool, left = who.pools.get(name), int(filled["number"])
        if not pool or name == TEMP:
            return f"{who.id} set {name} {left}"
        label = self._ruleset.label(name)
        if left > pool.max:
            raise Refused(
                f"{who.name} has at most {pool.max}. To raise that: {who.id} set {label} {left}/{left}"
            )
        return f"{who.id} set {label} {left}/{pool.max}"

    def _attack(self, filled: Filled) -> str:
        attacker, how = filled.get("attacker", ""), filled.get("how", "")
        how = re.sub(f"^and hits |^{_IN_THE_BODY}(?: |$)", "", how, flags=re.IGNORECASE)
        if filled.get("attacks") == "crit" and not re.search("[0-9]", how):
            raise Refused(f"The dice decide that. Add the roll, such as: {attacker}>{filled['target']} 8")
        if "total" in filled:
            how = f"for {filled['total']}"
        called = re.search(
            rf"(?:^| )(?:{_DEALING} {TOTAL}|(?P<dealt>{NUMBERS}) (?:damage|dmg))(?= |$)", how.lower()
        )
        total = called and (called["value"] or called["dealt"]).replace(" ", "")
        if called and total and self._ruleset.rolls_to_hit:
            rest = re.sub(r"(?:^| )with \D+", "", how[: called.start()] + how[called.end() :]).strip()
            dealer = f" from {attacker or self._state.turn}" if attacker or self._state.turn else ""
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
        how = re.sub(
            r"\b(?:and )?(?:(?:rolls|rolled|rolling|roll of|gets|got) (?:an? )?|with an? (?=[0-9]+$))",
            "",
            how,
            flags=re.IGNORECASE,
        )
        how = " ".join(self._slots.fill("option", word) or word for word in how.split())
        found = re.search(r"\b(?:with|using) (?:an? )?(\S+)", how, re.IGNORECASE)
        is_an_option = any(option.usage.startswith("with ") for option in self._ruleset.options)
        if found and found[1].lower() in ("advantage", "disadvantage") and not is_an_option:
            options = listed((f"{it.usage} ({it.meaning})" for it in self._ruleset.options[:2]), "or")
            raise Refused(f"These rules have no “{found[1]}”. After the target may come {options}.")
        if found and (not is_an_option or named_like(as_one_word(found[1]), self._weapons_of(attacker))):
            weapon = self._weapon_ending_in(found[1], attacker)
            return f"{how[: found.start()]}/{weapon}{how[found.end(1) :]}"
        return how

    def _weapon_ending_in(self, word: str, attacker: str) -> str:
        """Her `sword` is her longsword, if that is the only one."""
        weapons = self._weapons_of(attacker)
        found = [it for it in weapons if len(word) > 2 and comparable(it.name).endswith(comparable(word))]
        return as_one_word(found[0].name) if len(found) == 1 and not named_like(word, weapons) else word

    def _weapons_of(self, attacker: str) -> tuple[Weapon, ...]:
        ids = self._slots.ids(attacker) if attacker else filter(None, [self._state.turn])
        return next((self._state[id].weapons for id in ids), ())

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
        ids = self._slots.ids(filled["attacker"]) if "attacker" in filled else (self._one("").id,)
        last = self._slots.history.last_attack(ids[0])
        if not last:
            raise Refused(f"{self._state[ids[0]].name} has not attacked yet.")
        chosen = [option.usage for option in self._slots.verbs[ATTACK].options if option.names] + [ANYWAY]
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
        if re.search(rf"\b{_DEALING}\b", how) and self._ruleset.rolls_to_hit:
            return self._attack({"attacker": ids[0], "target": ",".join(targets), **filled})
        return f"{short} {self._attack({'attacker': ids[0], 'target': '', 'how': how}).partition(' ')[2]}"

    def _turn_of(self, ids: tuple[str, ...]) -> str:
        state = self._state
        coming = [id for id in [*state.owed(), *state.order] if not state.is_skipped(id)]
        who = state[next((id for id in [*state.up, *coming] if id in ids), ids[0])]
        if coming[:1] == [who.id] and who.id not in state.up:
            return "next"
        if who.id in state.up or state.is_holding(who.id) or not coming:
            return f"{who.id} act"
        raise Refused(
            f"{state[coming[0]].name} is next. Space passes each turn. "
            f"To move {who.name} here in the order, for good: {who.id} act"
        )

    def _turn_over(self, words: str) -> str:
        ids = self._slots.ids(words)
        if not set(ids) & set(self._state.up):
            raise Refused(f"{self._state[ids[0]].name} is not up. Space passes the turn.")
        return "next"

    def _initiatives(self, text: str) -> str:
        """`init` asks once for each group that was added together, so each gets the number of its name."""
        ids, results = list[str](), dict[str, str]()
        for name, number in self._slots.names_with_numbers(text):
            for id in self._slots.ids(name):
                ids.append(id)
                if results.setdefault(self._state[id].squad or id, number) != number:
                    raise Refused(f"Copies with different initiatives need a line each: {id} init {number}")
        return f"{','.join(ids)} init {' '.join(results.values())}"

    def _drink(self, filled: Filled) -> str:
        """With nothing of that name on the sheet, there is only the healing."""
        who, amount = self._one(filled.get("who", "")), filled["number"]
        items = named_like(as_one_word(filled["thing"].split()[-1]), who.usable)
        return f"{who.id} use {items[0].name} ={amount}" if items else f"{who.id} +{amount}"

    def _cast(self, filled: Filled) -> str:
        """A spell that is not on the sheet is a condition on its target, or else only a note."""
        caster, spell = self._one(filled.get("attacker", "")), filled["thing"]
        target, rest = filled.get("who"), filled.get("rest", "")
        if named_like(as_one_word(spell), caster.usable):
            return f"{caster.id} use {as_one_word(spell)} {f'on {target}' if target else ''} {rest}"
        is_for_an_amount = re.search("[0-9]", f"{spell} {rest}") and not re.search("(?:round|turn)s?$", rest)
        if is_for_an_amount or self._slots.fill("weapon", spell) or re.search(r",| (?:on|at) ", spell):
            raise NotUnderstood("That is no spell's name.")
        if not target or self._slots.fill("hazard", spell) or self._slots.fill("spell", spell):
            return f"note {caster.name} casts {spell} {f'on {target}' if target else ''} {rest}"
        return f"{target} is {self._slots.condition_from(comparable(spell)) or spell} {rest}"

    def _retargeted(self, wrong: Combatant, right: Combatant) -> str:
        """The last attack, damage or healing, with the same numbers, on someone else."""
        number, command = self._slots.history.last_with_a_number()
        if not command or wrong.id not in (command.targets or command.who):
            raise Refused(f"The last attack, damage or healing was not on {wrong.name}.")
        ids = tuple(right.id if id == wrong.id else id for id in command.targets or command.who)
        meant = replace(command, targets=ids) if command.targets else replace(command, who=ids)
        entry = self._slots.history.entries[number - 1]
        return f"fix {number} {meant}{entry.typed.removeprefix(entry.line)}"

    def _corrected(self, number: str) -> str:
        """The last attack, damage or healing, with another number."""
        entry, command = self._slots.history.last_with_a_number()
        if command and command.verb == ATTACK and not self._ruleset.rolls_to_hit:
            return f"fix {entry} ={number}"
        if command and isinstance(command.details, Adjustment) and isinstance(command.details.amount, int):
            return f"fix {entry} {replace(command, text=re.sub('[0-9]+', number, command.text, count=1))}"
        raise Refused(f"Say which number is wrong: “fix {entry}” loads the last entry for editing.")
