"""The short line for an attack that was said in plain words."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from tracker.engine.combatant import Combatant
from tracker.engine.commands import ATTACK
from tracker.engine.effects import Area
from tracker.engine.errors import Refused
from tracker.engine.sheet import Weapon
from tracker.engine.swings import ANYWAY, multiattack, named_like
from tracker.engine.text import as_one_word, comparable, listed
from tracker.language.line import NotUnderstood
from tracker.language.plain.deeds import base_form
from tracker.language.plain.slots import NUMBERS, Slots
from tracker.language.plain.vocabulary import ATTACK_WORDS
from tracker.language.typed_sheets import WEAPON_WORDS
from tracker.language.weapons import sounds_ranged

Filled = Mapping[str, str]
_DEALING = "(?:for|deals?|dealt|dealing|does|do|doing|did)"
_CRIT = re.compile(r"\bcrit(?:s|ted|ical|ically)?\b", re.IGNORECASE)
_TO_HIT = re.compile(r"\b([0-9]+) to hit\b")
_DIE_OR_TOTAL = re.compile(r"\b(?:gets|got) (?:an? )?([0-9]+)\b(?! to hit| damage)")
_CUTS = "(?:slashing|piercing|bludgeoning|fire|cold|poison|acid|lightning)"
_KIND = "(?: points?)?(?: of)?(?: [a-z]+)? (?:damage|dmg)"
_DEALT = (
    re.compile(rf"\b{_DEALING} (?P<totals>{NUMBERS}(?: [0-9]+)*)(?P<kind>{_KIND}| {_CUTS}| points?|)(?= |$)"),
    re.compile(rf"(?<!\S)(?P<totals>{NUMBERS})(?P<kind>{_KIND}| {_CUTS})\b"),
)
# After the target, none of these changes the attack.
_CHATTER = re.compile(
    r"\b(?:in (?:head|face|eye|neck|throat|chest|back|side|gut|shoulder|arm|leg|knee)|from behind"
    r"|into (?:wall|ground|floor)|with an? (?:arrow|bolt)|each|point.blank|tries to|(?<=with )both"
    r"|(?:with an? )?nat(?:ural)?(?= [0-9])"
    r"|(?<!to )hit(?:s|ting)?|(?:rolls?|rolled|rolling|gets|got)(?: of)?(?: an?\b)?|with an?(?= [0-9]+\b)"
    r"|and|but|so|s?he|they|it|who)\b"
)
_AT_CLOSE_QUARTERS = ("stab", "slash", "swing", "cut", "chop", "hack", "slice", "backstab", "bash", "smash")
_FROM_AFAR = ("shoot", "shot", "fire", "snipe", "zap", "blast")
_BARE_HANDED = ("punch", "kick")


def _is_for_close_quarters(weapon: Weapon) -> bool:
    return not (_shoots(weapon) or weapon.has(Area) or weapon.limit)


def _shoots(weapon: Weapon) -> bool:
    return weapon.has("ranged") or (sounds_ranged(weapon) and not weapon.has("melee"))


def _suited_to(verb: str, weapons: tuple[Weapon, ...]) -> list[Weapon]:
    """Nothing, for a verb that suits any weapon."""
    if verb in _FROM_AFAR:
        lasting = [it for it in weapons if _shoots(it) and not it.limit]
        unusual = [it for it in weapons if not re.search(rf"\b{WEAPON_WORDS}$", comparable(it.name))]
        return lasting or list(filter(_shoots, weapons)) or unusual
    names = [f"{'bite' if verb in ('bit', 'chomp') else verb}{ending}" for ending in ("", "s")]
    named = [it for it in weapons if comparable(it.name).rpartition(" ")[2] in names]
    return named or (list(filter(_is_for_close_quarters, weapons)) if verb in _AT_CLOSE_QUARTERS else [])


class AttackForms:
    """Writes attacks, in one fight."""

    def __init__(self, slots: Slots) -> None:
        self._slots, self._ruleset, self._state = slots, slots.ruleset, slots.state

    def attack(self, filled: Filled) -> str:
        attacker, target, verb = filled.get("attacker", ""), filled["target"], filled.get("attacks", "")
        how = f"for {filled['total']}" if "total" in filled else filled.get("how", "")
        if target[-1:].isdigit() and re.match("and [0-9]+(?: |$)", how):
            raise NotUnderstood("That is one more target.")
        if self._ruleset.rolls_to_hit and re.search(r"[0-9] (?:and [0-9]+$|(?:and )?[0-9]+ to hit)", how):
            raise Refused(f"Damage comes between the checks. Type {attacker}>{target}, and it asks for each.")
        if self._ruleset.rolls_to_hit and (got := _DIE_OR_TOTAL.search(filled.get("line", ""))):
            raise Refused(f"Is {got[1]} the die or the total? Say “rolls {got[1]}”, or “{got[1]} to hit”.")
        how = re.sub(
            rf"^(?:and )?(?:{'|'.join(ATTACK_WORDS)})(?:e?s|ing) (?=[a-z]{{3}})(?!with|for)", "with ", how
        )
        how = re.sub(
            r"\b(?:you )?roll (?:for )?(?:it|them|him|her)(?: all)?$", "r", how.replace(" plus ", "+")
        )
        how = re.sub("(?<=[0-9]) (?:and |but |a )?miss(?:es)?$", "", how)
        how = " ".join(_CHATTER.sub(" ", how.lower()).split())
        if _CRIT.search(filled.get("line", "")) and not re.search("[0-9]", how):
            raise Refused(
                f"The dice decide that. Add the roll, or type {attacker}>{target} to be asked for it."
            )
        how = _TO_HIT.sub(r"=\1", how)
        if dealt := _DEALT[0].search(how) or _DEALT[1].search(how):
            before, after = how[: dealt.start()], how[dealt.end() :]
            totals, kind = re.sub(" ?[+] ?", "+", dealt["totals"]).split(), self._kind(dealt["kind"])
            self._refuse_a_late_reaction(f"{attacker}>{target}", after)
            has_a_check = re.search(r"(?<!\S)=?[0-9]+(?!\S)", before + after)
            is_off_a_score = kind != self._ruleset.main_pool and self._slots.fill("pool", kind)
            if (self._ruleset.rolls_to_hit and not has_a_check) or is_off_a_score:
                return self._plain_damage(attacker, target, totals, f"{kind} {before} {after}")
            called = " ".join(total if "+" in total else f"={total}" for total in totals)
            how = f"{before} {after} {called}" if self._ruleset.rolls_to_hit else f"{before} {called} {after}"
        how = self._in_short(how, attacker)
        weapon = "" if "/" in how else filled.get("weapon") or self._weapon_for(verb, attacker)
        if "twice" in how.split():
            return f"{attacker}>{target} {self._twice(attacker, weapon)} {how.replace('twice', '')}"
        return f"{attacker}>{target} {f'/{weapon} ' if weapon else ''}{how}"

    def missed(self, filled: Filled) -> str:
        """Its die may empty a gun or invite a counterattack, and a roll by the app might hit."""
        can_fail = self._ruleset.rolls_to_hit or any(it.backfires for it in self._ruleset.outcomes)
        if can_fail and "target" in filled:
            if "number" not in filled:
                raise Refused("What did the die show? Add the number at the end of the line.")
            verb = base_form(filled.get("attack", ""))
            return self.attack({**filled, "attacks": verb, "how": filled["number"]})
        if "number" in filled:
            raise NotUnderstood("A die is no note.")
        return f"note {filled['line']}"

    def _refuse_a_late_reaction(self, attack: str, after_the_die: str) -> None:
        said = [self._slots.fill("option", word) for word in after_the_die.split()]
        for option in self._ruleset.options:
            if option.names and option.usage in said:
                raise Refused(
                    f"A {option.meaning.lower()} is called before the die, and takes its place. "
                    f"Leave the number out: {attack} {option.usage}"
                )

    def _plain_damage(self, attacker: str, target: str, totals: list[str], rest: str) -> str:
        """Damage that is called with no check, in rules that have one."""
        kind = self._kind(re.sub(r"\bwith \D+", "", rest))
        dealer = f"from {attacker or self._state.turn}" if attacker or self._state.turn else ""
        amounts = " ".join(str(sum(map(int, total.split("+")))) for total in totals)
        return f"{target} -{amounts} {kind} {dealer}"

    def _kind(self, words: str) -> str:
        kind = self._slots.fill("kind", f"{words} damage")
        if kind is None or any(self._slots.fill("option", word) for word in words.split()):
            raise NotUnderstood(f"“{words}” is no kind of damage.")
        return kind.strip()

    def _in_short(self, how: str, attacker: str) -> str:
        """`with knife` is `/knife`, and `enhanced` is `e`. The grammar judges the rest."""
        how = re.sub(r"\b(?:with|as) (?:an? )?(\w+) (?:attack|blow|shot)\b", r"\1", how)
        if self._ruleset.unarmed:
            how = re.sub(r"\b(?:unarmed|with (?:bare )?(?:hands|fists?))\b", "/unarmed", how)
        how = " ".join(self._slots.fill("option", word) or word for word in how.split())
        if "cover" in how.split():
            raise Refused(f"Say what the cover does. Options include {self._options()}.")
        found = re.search(r"\b(?:with|using|at) (?:an? )?(\S+)", how)
        if found and found[1] in ("advantage", "disadvantage") and not self._has_trick(found[1], attacker):
            raise Refused(f"These rules have no “{found[1]}”. Options include {self._options()}.")
        if not found or found[0].startswith("at "):
            return how
        is_an_option = any(option.usage.startswith("with ") for option in self._ruleset.options)
        weapon = self._weapon_ending_in(found[1], attacker)
        if not is_an_option or named_like(as_one_word(weapon), self._weapons_of(attacker)):
            return f"{how[: found.start()]}/{weapon}{how[found.end(1) :]}"
        return how

    def _options(self) -> str:
        return listed(f"“{it.usage}” for {it.meaning}" for it in self._ruleset.options[:2])

    def _has_trick(self, name: str, attacker: str) -> bool:
        return any(name in comparable(trait) for who in self._attackers(attacker) for trait in who.traits)

    def _twice(self, attacker: str, name: str) -> str:
        """The weapons for two attacks. The sheet may already say that there are two."""
        who = self._slots.names.one(attacker)
        if not name and len(multiattack(who)) == 2:
            return ""
        weapon = next(iter(named_like(name, who.weapons)), None) if name else who.weapon
        each = weapon and (weapon.count)
        if not weapon or each not in (1, 2):
            raise Refused("Name the weapon of each attack, such as: /claw /bite")
        return f"/{as_one_word(weapon.name)} " * (2 if each == 1 else 1)

    def _attackers(self, words: str) -> list[Combatant]:
        ids = self._slots.names.ids(words) if words else filter(None, [self._state.turn])
        return [self._state[id] for id in ids]

    def _weapon_ending_in(self, word: str, attacker: str) -> str:
        """Her `sword` is her longsword, if that is the only one."""
        weapons = self._weapons_of(attacker)
        found = [it for it in weapons if len(word) > 2 and comparable(it.name).endswith(comparable(word))]
        return as_one_word(found[0].name) if len(found) == 1 and not named_like(word, weapons) else word

    def _weapons_of(self, attacker: str) -> tuple[Weapon, ...]:
        return next((who.weapons for who in self._attackers(attacker)), ())

    def _weapon_for(self, verb: str, attacker: str) -> str:
        """Whoever bites does so with a bite, and whoever shoots with the one thing that can."""
        weapons = self._weapons_of(attacker)
        found = _suited_to(verb, weapons)
        if verb in _BARE_HANDED and self._ruleset.unarmed and not found:
            return "" if any(re.search("fist|hoo[fv]", it.name.lower()) for it in weapons) else "unarmed"
        in_hand = next((who.weapon for who in self._attackers(attacker)), None)
        if not found or len(weapons) == 1 or (in_hand in found and (found[1:] or verb in _AT_CLOSE_QUARTERS)):
            return ""
        if found[1:]:
            raise Refused(f"Say with what: {listed((f'with {it.name}' for it in found), 'or')}.")
        return as_one_word(found[0].name)

    def again(self, filled: Filled) -> str:
        """What the target chose then, and `anyway`, are to be decided anew."""
        ids = (
            self._slots.names.ids(filled["attacker"])
            if "attacker" in filled
            else (self._slots.names.one("").id,)
        )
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
            return self.attack({"attacker": ids[0], "target": ",".join(targets), **filled})
        return f"{short} {self.attack({'attacker': ids[0], 'target': '', 'how': how}).partition(' ')[2]}"
