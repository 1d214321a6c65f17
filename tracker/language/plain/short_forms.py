"""The parts of a short line that are worked out from a plain phrase's slots."""

import re
from string import Formatter

from msgspec.structs import replace

from tracker.engine.combatant import PARTY, Combatant
from tracker.engine.commands import SetInitiative
from tracker.engine.errors import Refused
from tracker.engine.questions import Number, Roll, is_one_d20
from tracker.engine.sheet import TEMP
from tracker.engine.status import DEAD, DOWN
from tracker.engine.swings import named_like
from tracker.engine.text import as_one_word, comparable
from tracker.language.line import NotUnderstood
from tracker.language.plain import correction_forms
from tracker.language.plain.attack_forms import AttackForms, Filled
from tracker.language.plain.slots import Slots
from tracker.language.plain.turn_forms import TurnForms
from tracker.language.plain.vocabulary import HOLDS, LYING, STOPS
from tracker.language.stats import labels_of


class ShortForms:
    """Writes what a template of the table asks for, in one fight."""

    def __init__(self, slots: Slots) -> None:
        self._slots, self._ruleset, self._state = slots, slots.ruleset, slots.state

    def written(self, template: str, filled: Filled, values: Filled) -> str:
        """The short line. Whatever of the template is not among the `values` is worked out."""
        parts = (part for _, part, _, _ in Formatter().parse(template) if part and part not in values)
        worked_out = {part: self.work_out(part, {"line": values["line"], **filled}) for part in parts}
        return " ".join(template.format(**values, **worked_out).split())

    def work_out(self, part: str, filled: Filled) -> str:
        """A part of a short line that is no slot. It raises `Refused` if there can be none."""
        match part:
            case "attack":
                return AttackForms(self._slots).attack(filled)
            case "again":
                return AttackForms(self._slots).again(filled)
            case "missed":
                return AttackForms(self._slots).missed(filled)
            case "left":
                return self._what_is_left(filled)
            case "all_lost":
                everyone = map(self._state.__getitem__, self._slots.names.ids(filled["who"]))
                name = filled.get("pool") or filled.get("score") or self._ruleset.main_pool
                pools = filter(None, (who.pools.get(name) for who in everyone))
                most = max((pool.max - pool.current for pool in pools), default=0)
                return f"{most} {name.removeprefix(self._ruleset.main_pool)}"
            case "drink":
                return self._drink(filled)
            case "corrected":
                return correction_forms.with_another_number(filled, self._slots)
            case "retargeted":
                return correction_forms.with_another_target(filled, self._slots)
            case "no_such_action":
                raise Refused(
                    f"Name the weapon in the next attack, and it stays in hand: /{filled['weapon']}"
                )
            case "their_dice" | "their_initiative":
                self._require_to_be_asked(filled.get("who"), for_initiative=part == "their_initiative")
                return filled["dice"]
            case "changed_by":
                return self._changed_by(filled)
            case "too_late":
                raise Refused(
                    "Say that while the attack asks for its die, since it takes the die's place. "
                    "If the die is in, undo first."
                )
            case "disarmed":
                raise Refused(
                    f"If it is gone for good: {filled['who']} set without {filled['weapon']}. "
                    "If not, start the line with “note”."
                )
            case "enemies":
                caster = self._slots.names.one(filled["attacker"])
                if not all(
                    self._state[id].is_enemy_of(caster) for id in self._slots.names.ids(filled["who"])
                ):
                    raise Refused(f"Say what it does: {filled['who']} takes or heals {filled['amount']}.")
                return filled["who"]
            case "no_death_saves":
                raise Refused("These rules have no death saves. Healing, or “not down”, stands someone up.")
            case "who_saved":
                full = filled["number"]
                raise Refused(f"Say who takes what: “WHO take {full}”, then “WHO take half of {full}”.")
            case "tagged":
                return self._tagged(self._slots.names.one(filled["who"]), filled["weapon"], filled["tag"])
            case "in_cover":
                return "cover" if "cover" in self._slots.conditions else "in cover"
            case "with_an_option":
                return correction_forms.with_an_option(filled, self._slots)
            case "other_side":
                return "foe" if self._state[self._slots.names.ids(filled["who"])[0]].side == PARTY else "ally"
            case "each_turn":
                return f"({filled['amount']} {self._other_pool(filled)} each turn)"
            case "lasting_harm":
                kind = "" if self._other_pool(filled) else filled.get("kind", "").strip()
                kind = "burning" if kind == "fire" else kind
                return filled.get("thing") or self._slots.condition_from(kind) or kind or "hurting"
            case "left_to_the_die":
                raise Refused("The die decides that. Type what it showed, or press Enter to have it rolled.")
            case "check" | "damage":
                self._require_in_this_blow(filled.get("who"))
                return self._called(part, filled["number" if part == "check" else "total"])
            case "cast":
                return self._cast(filled)
            case "hiding":  # `hide` would take one of the party off the players' own view
                is_ours = any(self._state[id].side == PARTY for id in self._slots.names.ids(filled["who"]))
                return f"{filled['who']} {'is hiding' if is_ours else 'hide'}"
            case "held" | "stopped":
                kinds = HOLDS if part == "held" else (*STOPS, *HOLDS)
                names = (it.name for it in self._slots.names.one(filled["who"]).conditions)
                return ", ".join(name for name in names if name.startswith(kinds)) or kinds[0]
            case "bearers":
                bearers = [who.id for who in self._state.in_order() if who.condition(filled["ailment"])]
                if not bearers:
                    raise Refused(f"Nobody is {filled['ailment']}.")
                return ",".join(bearers)
            case "lying":
                who = self._slots.names.one(filled.get("who", ""))
                if who.status.killed:
                    return DEAD
                return DOWN if who.down else next(filter(who.condition, LYING), LYING[0])
            case "option_for_who":
                takes_names = any(it.usage == filled["option"] and it.names for it in self._ruleset.options)
                is_one_of_several = self._slots.asked is not None and len(self._slots.asked.targets) > 1
                self._require_in_the_attack(filled.get("who"), among_targets=takes_names)
                return (
                    f"{filled['option']} {filled.get('who', '')}"
                    if takes_names and is_one_of_several
                    else filled["option"]
                )
        return TurnForms(self._slots).work_out(part, filled)

    def _called(self, what: str, total: str) -> str:
        """Damage is no answer to a d20, nor is a check to the damage dice."""
        question = self._slots.question
        is_a_d20 = is_one_d20(question)
        is_wrong = is_a_d20 if what == "damage" else self._ruleset.rolls_to_hit and not is_a_d20
        if question and is_wrong:
            raise Refused(f"That is not what is asked. {question.prompt}")
        return f"={total}"

    def _require_to_be_asked(self, who: str | None, *, for_initiative: bool) -> None:
        """One combatant's number must not answer for another. Copies share an initiative."""
        question = self._slots.question
        roll = question.roll if isinstance(question, Number) else question
        if for_initiative and not (self._slots.asked and isinstance(self._slots.asked, SetInitiative)):
            raise NotUnderstood("No initiative is asked for.")
        if who and isinstance(roll, Roll) and roll.by:
            named = [self._state[id] for id in self._slots.names.ids(who)]
            squad = self._state[roll.by].status.squad if isinstance(question, Number) else ""
            if not any(it.id == roll.by or (squad and it.status.squad == squad) for it in named):
                raise NotUnderstood("Someone else is asked.")

    def _require_in_this_blow(self, who: str | None) -> None:
        """Of an attack with several, the number is for the pair that is asked about."""
        asked, question = self._slots.asked, self._slots.question
        if not who or not asked or not question:
            return
        named = {*self._slots.names.ids(who)}
        if not named <= {*asked.who, *asked.targets}:
            raise NotUnderstood("That is about someone else.")
        if len(asked.pairs()) > 1 and named.isdisjoint(re.split("[>, ]", question.key)):
            raise Refused(f"This comes first. {question.prompt}")

    def _changed_by(self, filled: Filled) -> str:
        """A number of the sheet, or a pool's maximum, that goes up or down for good."""
        who = self._slots.names.one(filled["who"])
        rises = re.search(r"\b(?:gains?|rises|up)\b", filled["line"])
        change = int(filled["number"]) * (1 if rises else -1)
        if "goes" in filled["line"].split() and not re.search(r"\b(?:up|down)\b", filled["line"]):
            raise NotUnderstood("Up or down?")
        if pool := who.pools.get(filled.get("pool", "")):
            most = pool.max + change
            return f"{who.id} set {self._ruleset.label(filled['pool'])} {min(pool.current, most)}/{most}"
        label = filled.get("label") or filled["pool"]
        field = labels_of(self._ruleset).get(label.lower())
        now = who.stats.get(field.key) if field else None
        if not isinstance(now, int):
            raise Refused(
                f"{who.name} has no {label} to change. Give the whole number: {who.id} set {label} 1"
            )
        return f"{who.id} set {label} {now + change}"

    def _require_in_the_attack(self, who: str | None, *, among_targets: bool) -> None:
        involved = (
            (self._slots.asked.targets if among_targets else self._slots.asked.who)
            if self._slots.asked
            else ()
        )
        for id in self._slots.names.ids(who) if who else ():
            if id not in involved:
                raise Refused(
                    f"{self._state[id].name} is not {'attacked' if among_targets else 'the attacker'}."
                )

    def _what_is_left(self, filled: Filled) -> str:
        who, name = (
            self._slots.names.one(filled["who"]),
            filled.get("pool") or filled.get("kind") or self._ruleset.main_pool,
        )
        pool, left = who.pools.get(name), int(filled["number"])
        if not pool or name == TEMP:
            return f"{who.id} set {name} {left}"
        label = self._ruleset.label(name)
        if left > pool.max and not self._state.round and pool.current == pool.max:  # still being set up
            return f"{who.id} set {label} {left}/{left}"
        if left > pool.max:
            raise Refused(
                f"{who.name} has at most {pool.max}. To raise that: {who.id} set {label} {left}/{left}"
            )
        return f"{who.id} set {label} {left}/{pool.max}"

    def _tagged(self, who: Combatant, name: str, tag: str) -> str:
        weapons = named_like(name, who.weapons)
        if len(weapons) != 1:
            raise Refused(f"{who.name} has no one weapon “{name}”.")
        return f"{who.id} set {replace(weapons[0], tags=(*weapons[0].tags, tag))}"

    def _drink(self, filled: Filled) -> str:
        """With nothing of that name on the sheet, there is only the healing."""
        who, amount = self._slots.names.one(filled.get("who", "")), filled["number"]
        items = named_like(as_one_word(filled["thing"].split()[-1]), who.usable)
        score = self._other_pool(filled)
        if items and score in str(items[0]).lower():
            return f"{who.id} use {items[0].name} ={amount}"
        return f"{who.id} +{amount} {score}"

    def _other_pool(self, filled: Filled) -> str:
        """The pool that the phrase names. It is empty for the usual one."""
        pool = self._slots.fill("pool", filled.get("kind", "").strip() or filled.get("score") or "hp")
        return pool if pool and pool != self._ruleset.main_pool else ""

    def _cast(self, filled: Filled) -> str:
        """A spell that is not on the sheet is a condition on its target, or else only a note."""
        caster, spell = self._slots.names.one(filled.get("attacker", "")), filled["thing"]
        target, rest = filled.get("who"), filled.get("rest", "")
        if named_like(as_one_word(spell), caster.usable):
            return f"{caster.id} use {as_one_word(spell)} {f'on {target}' if target else ''} {rest}"
        is_for_an_amount = re.search("[0-9]", f"{spell} {rest}") and not re.search("(?:round|turn)s?$", rest)
        if is_for_an_amount or self._slots.fill("weapon", spell) or re.search(r",| (?:on|at) ", spell):
            raise NotUnderstood("That is no spell's name.")
        if not target or self._slots.fill("hazard", spell) or self._slots.fill("spell", spell):
            return f"note {caster.name} casts {spell} {f'on {target}' if target else ''} {rest}"
        if rest and not self._slots.fill("duration", rest):
            raise NotUnderstood("Only a duration may follow.")
        condition = (
            "asleep" if comparable(spell) == "sleep" else self._slots.condition_from(comparable(spell))
        )
        return f"{target} is {condition or spell} {rest}"
