"""Sentences for an attack, with its details in any order."""

import re
from typing import Any

from msgspec.structs import replace

from tracker.engine.answers import Added, Called
from tracker.engine.combatant import Combatant
from tracker.engine.commands import ATTACK, Attack, Note
from tracker.engine.effects import Bundle, OfType, Trigger, of_kind
from tracker.engine.errors import Refused
from tracker.engine.questions import Number, Roll, is_one_d20
from tracker.engine.sentences import Sentences, When
from tracker.engine.sheet import Weapon
from tracker.engine.swings import ANYWAY, find_weapon, multiattack, named_like
from tracker.engine.text import as_one_word, comparable
from tracker.language.line import Line
from tracker.language.names import Who
from tracker.language.sentences.attack_details import (
    DETAILS,
    Details,
    answers_to,
    of_type,
    total_called,
)
from tracker.language.sentences.damage import fare_alike, goes_by_magic, harm, type_in
from tracker.language.sentences.meanings import Meaning, one_or_several
from tracker.language.sentences.situation import Situation
from tracker.language.sentences.slots import Chosen
from tracker.language.sentences.weapons import weapon_for
from tracker.language.weapons import WEAPON_WORDS, sounds_ranged

sentence = Sentences()

_AT = "[at|on|into|against]"
_BLOW = "attack|swing|shot|stab"


@sentence(
    f"[{{attacker:who}}] <verb:attack> {_AT} {{target:who}} {DETAILS}",
    f"[{{attacker:who}}] (<verb:attack> | <throw> | <use> | <cast>) {{weapon}} at|on|into {{target:who}} "
    f"{DETAILS}",
    f"{{attacker:who}} <verb:attack> a|an|another <missile> at|into {{target:who}} {DETAILS}",
    f"{{attacker:who}} (<make> | <take> | <get>) a|an|another [opportunity|free|melee|ranged|second] "
    f"[{{options}}] {_BLOW} [of opportunity] at|on|against {{target:who}} {DETAILS}",
    f"{{attacker:who}} ({{weapon:weapon_as_a_verb}} | {{options:bundle}}) {{target:who}} {DETAILS}",
    f"{{attacker:who}} 's (attack | {{weapon}}) <attack> {{target:who}} {DETAILS}",
    f"{{attacker:who}} (<is> attacking | <attack> back [at] | <land> a hit|blow on) {{target:who}} {DETAILS}",
    f"{{attacker:who}} (<roll> | <score>) {{totals}} [points of] <damage> on|against|to {{target:who}} "
    f"{DETAILS}",
    "{attacker:who} (<finish> off | <kill>) {target:who} (with {is_a_die:yes} {faces} | for {totals})",
    f"with {{weapon}} [,] {{attacker:who}} <verb:attack> {_AT} {{target:who}} {DETAILS}",
    f"{{target:who}} <be> <verb:struck> {DETAILS} by {{attacker:who}} {DETAILS}",
    "{attacker:who} <deal> {totals} [<damage>] to {target:who} with {weapon}",
    f"{{attacker:who}} <roll> [[a] nat|natural] {{faces}} against|vs|on|at {{target:who}} {DETAILS}",
    f"[{{attacker:who}} (<roll> | <get>)] {{check:number}} to hit [against|vs|on] {{target:who}} {DETAILS}",
    f"{{attacker:who}} <attack> {{target:who}} with {{improvised:word}} for {{dice}} {DETAILS}",
)
def attacks(now: Situation, target: Who, attacker: Who | None = None, **said: Any) -> Meaning | None:
    said.pop("improvised", None)
    details = Details(**said)
    is_a_trick = details.verb and any(details.verb == name for name in _tricks(now, attacker))
    return None if is_a_trick else attack(now, attacker, target, details)


@sentence(
    f"[{{attacker:who}}] <verb:attack> {_AT} {{target:who}} {DETAILS} [,] and|plus|+ {{more:number}} "
    "({other_kind:kind} | sneak attack | extra) [<damage>]"
)
def attacks_for_more(
    now: Situation, target: Who, more: int, attacker: Who | None = None, other_kind: str = "", **said: Any
) -> Meaning | None:
    """`5 slashing and 6 radiant`, in rules that have an option for the second."""
    details, written = Details(**said), f"plus {more} {other_kind}"
    if len(details.totals) != 1 or not (details.kind or other_kind) or len(now.ids(target)) != 1:
        return None
    who = now.one(attacker)
    is_in_its_dice = other_kind in {term[0].kind for it in who.weapons for term in it.damage.terms[1:]} - {""}
    if is_in_its_dice and not fare_alike(now, target, details.kind, other_kind):
        raise Refused(f"Each type is asked for apart. Start with: {who.id}>{now.one(target).id}")
    if is_in_its_dice or other_kind in ("", details.kind):
        total = Called(total_called(details.totals[0]) + more)
        return attack(now, attacker, target, replace(details, totals=(total,)))
    option = next((it for it in now.ruleset.options if it.fits(written)), None)
    if not option:
        return None
    if other_kind in _types_that_follow_a_hit(who):
        raise Refused(f"The {other_kind} is on the sheet, and comes by itself. Leave it out of the line.")
    is_one_attack = [Chosen(it, it.usage) for it in now.ruleset.options if it.usage == "once"]
    chosen = (
        *details.options,
        *(is_one_attack if details.before_the_damage else ()),
        Chosen(option, written),
    )
    return attack(now, attacker, target, replace(details, options=chosen))


def _types_that_follow_a_hit(who: Combatant) -> set[str]:
    effects = [*who.effects, *(it for weapon in who.weapons for it in weapon.effects)]
    return {it.consequence.type_or_pool for it in of_kind(Trigger, effects)}


@sentence(
    f"{{attacker:who}} <verb:attack> {_AT} {{target:who}} with {{weapon:thing}} {DETAILS}",
    f"{{attacker:who}} <spell:cast> {{weapon:thing}} at|on {{target:who}} {DETAILS}",
    when=When.LAST,
)
def attacks_with_its_own(
    now: Situation, attacker: Who, target: Who, spell: str = "", **said: Any
) -> Meaning | None:
    """With a weapon or a spell that no sheet here has."""
    details, who = Details(**said), now.each(attacker)[0]
    is_an_attack = details.check is not None if spell else re.search(f"{WEAPON_WORDS}$", details.weapon)
    if not is_an_attack or details.dice or not now.ruleset.sure_hit:
        return None
    if not _keeps_its_own_sheet(now, who):
        raise Refused(
            f"{who.name} has no {details.weapon}. Add it first: {who.id} set {details.weapon} (+5, d8)"
        )
    magic = of_type(Attack(), "magic") if spell and goes_by_magic(now, target) else None
    return attack(now, attacker, target, replace(details, verb="shoot") if spell else details, magic)


def _keeps_its_own_sheet(now: Situation, who: Combatant) -> bool:
    """As a PC with only AC and HP does, whose player calls the totals."""
    return who.pc and not who.attacks and bool(now.ruleset.sure_hit)


@sentence(f"{{attacker:who}} [>|vs] {{target:who}} {DETAILS}", when=When.ALONE)
def with_no_verb(now: Situation, attacker: Who, target: Who, **said: Any) -> Meaning | None:
    return attack(now, attacker, target, Details(**said))


@sentence("{target:who} for {totals} [<damage>]", when=When.ALONE)
def by_whoever_is_up(now: Situation, target: Who, totals: tuple[Called | Added, ...]) -> Meaning | None:
    return attack(now, None, target, Details(totals=totals))


@sentence(
    "{attacker:who} <verb:attack> {target:who} for {first:totals} [<damage>] [,] and {other:who} "
    "for {second:totals} [<damage>]"
)
def attacks_two(
    now: Situation, attacker: Who, verb: str, target: Who, other: Who, **totals: Any
) -> Meaning | None:
    lines = [
        attack(now, attacker, whom, Details(verb=verb, totals=totals[which]))
        for whom, which in ((target, "first"), (other, "second"))
    ]
    return (
        one_or_several([it for it in lines if isinstance(it, Line)])
        if all(isinstance(it, Line) for it in lines)
        else None
    )


@sentence(f"{{attacker:who}} <throw> {{thing}} at|on|into {{target:who}} {DETAILS}")
def throws(now: Situation, attacker: Who, thing: str, target: Who, **said: Any) -> Meaning | None:
    """With dice of its own it attacks like any weapon, so armor counts."""
    details, thrower = Details(**said), now.one(attacker)
    if named_like(as_one_word(thing), thrower.attacks + thrower.usable) or details.weapon:
        return None
    if details.dice:
        return attack(now, attacker, target, details)
    if not details.totals:
        raise Refused(f"What die does the {thing} roll? Add it to the line: for d4")
    return _as_plain_damage(now, attacker, target, details)


@sentence(
    f"{{line}} {{attacker:who}} <miss> [{{target:who}}] {DETAILS}",
    f"{{line}} {{attacker:who}} <verb:attack> [{{weapon}}] {_AT} {{target:who}} {DETAILS} "
    f"[,] [and|but] <miss> {DETAILS}",
)
def misses(
    now: Situation, line: str, attacker: Who, target: Who | None = None, **said: Any
) -> Meaning | None:
    """Its die may empty a gun or invite an answering blow, and a roll by the app might hit."""
    details, ruleset = Details(**said), now.ruleset
    if details.totals:
        return None
    if not target or not (ruleset.rolls_to_hit or any(it.backfires for it in ruleset.outcomes)):
        return None if details.before_the_damage else Line(Note(text=line))
    meaning = attack(now, attacker, target, details)
    if details.before_the_damage or not isinstance(meaning, Line):
        return meaning
    question = now.question_after(meaning)
    if not isinstance(question, Roll) or not question.verdicts:
        raise Refused("What did the die show? Add the number at the end of the line.")
    return replace(meaning, answers=(Called(question.verdicts[1]),))


@sentence(
    f"[{{attacker:who}}] again [{_AT} {{target:who}}] {DETAILS}",
    f"[{{attacker:who}}] <attack> [{_AT} {{target:who}}] again {DETAILS}",
)
def again(
    now: Situation, attacker: Who | None = None, target: Who | None = None, **said: Any
) -> Meaning | None:
    """What the target chose then, and `anyway`, are to be decided anew."""
    ids = now.ids(attacker) or (now.one(attacker).id,)
    last, details = now.history.last_attack(ids[0]), Details(**said)
    if not last and target:
        return attack(now, attacker, target, details)
    if not last:
        raise Refused(f"{now.state[ids[0]].name} has not attacked yet.")
    own = [it for it in now.verbs[ATTACK].options if not it.names and it.usage != ANYWAY]
    kept = [Chosen(option, written) for written in last.options for option in own if option.fits(written)]
    types = [it for it in last.effects if isinstance(it, OfType)]
    command = Attack(
        weapon=last.weapon,
        more_weapons=last.more_weapons,
        options=tuple(it.type for it in types),
        effects=tuple(types),
    )
    whom = target or Who.of(*(whom for doer, whom in last.pairs() if doer in ids))
    return attack(now, Who.of(*ids), whom, replace(details, options=(*kept, *details.options)), command)


def attack(
    now: Situation, attacker: Who | None, target: Who, details: Details, so_far: Attack | None = None
) -> Meaning | None:
    ruleset, rolls = now.ruleset, details.before_the_damage
    if details.total is not None and details.totals and not ruleset.rolls_to_hit:
        return None
    if details.reacting and now.ids(details.reacting) != now.ids(target):
        return None
    if details.got and ruleset.rolls_to_hit:
        raise Refused(f"Is {rolls[0]} the die or the total? Say “rolls {rolls[0]}”, or “{rolls[0]} to hit”.")
    is_off_a_score = details.kind != ruleset.main_pool and any(
        details.kind in who.pools for who in now.each(target)
    )
    is_said_to_hit = bool(details.totals) and ruleset.rolls_to_hit and not rolls
    if details.totals and (is_off_a_score or (is_said_to_hit and not ruleset.sure_hit)):
        return _as_plain_damage(now, attacker, target, details)
    if sounds_ranged(Weapon(details.weapon)) and any(
        _keeps_its_own_sheet(now, it) for it in now.each(attacker)
    ):
        details = replace(details, verb="shoot")
    implied = [
        Chosen(it, it.usage)
        for it in ruleset.options
        if details.verb in it.implied_by or (is_said_to_hit and it.usage == ruleset.sure_hit)
    ]
    details = replace(
        details, options=(*details.options, *(it for it in implied if it not in details.options))
    )
    if is_off_a_score:
        return None
    if details.verb == "crit" and not (rolls or details.totals):
        raise Refused("The dice decide that. Add the roll to the line.")
    if details.verb == "hit" and ruleset.rolls_to_hit and _is_one_bare_number(details):
        raise Refused(f"Is {rolls[0]} the d20 or the damage? Say “attacks” for the one, “for” for the other.")
    command = details.added_to(_armed(now, attacker, details, so_far or Attack()))
    line = now.line(command, attacker, target)
    return replace(line, answers=answers_to(now, line, _without_a_needless_roll(now, line, details)))


def _without_a_needless_roll(now: Situation, line: Line, details: Details) -> Details:
    """Where no roll to hit is asked for, as against the helpless, it must not be taken for the damage."""
    is_to_hit = details.check is not None or (details.before_the_damage and details.totals)
    first = now.question_after(line) if is_to_hit and now.ruleset.rolls_to_hit else None
    if not isinstance(first, Roll | Number) or (is_one_d20(first) and first.by in line.command.who):
        return details
    if first.by not in line.command.who:
        raise Refused(f"That has no roll to hit. {first.prompt}")
    return replace(details, check=None, total=None, faces=())


def _is_one_bare_number(details: Details) -> bool:
    is_one = len(details.faces) == 1 and isinstance(details.faces[0], int)
    return is_one and not (details.totals or details.is_a_die)


def _tricks(now: Situation, attacker: Who | None) -> list[str]:
    return [comparable(it.name) for who in now.each(attacker) for it in of_kind(Bundle, who.effects)]


def _armed(now: Situation, attacker: Who | None, details: Details, command: Attack) -> Attack:
    if details.kind not in ("", now.ruleset.main_pool):
        command = of_type(command, details.kind)
    who = next(iter(now.each(attacker)), None)
    if not who:
        return command
    if details.weapon and not details.dice and _keeps_its_own_sheet(now, who):
        type = type_in(details.weapon)
        command = of_type(command, type) if type and type not in command.options else command
        details = replace(details, weapon="")
    weapon = weapon_for(who, details.verb, details.weapon, now.ruleset) or command.weapon
    if details.dice and not details.weapon:
        weapon = str(details.dice)
    elif details.dice and find_weapon(who, weapon, now.ruleset).damage != details.dice:
        raise Refused(f"That weapon does not roll {details.dice}. Name the weapon, or the dice.")
    if not details.twice or (not weapon and len(multiattack(who)) == 2):
        return replace(command, weapon=weapon)
    used = find_weapon(who, weapon, now.ruleset)
    if used.count > 2:
        raise Refused("Name the weapon of each attack, such as: /claw /bite")
    name = as_one_word(used.name)
    return replace(command, weapon=name, more_weapons=(name,) if used.count == 1 else ())


def _as_plain_damage(now: Situation, attacker: Who | None, target: Who, details: Details) -> Meaning | None:
    """Called with no roll that the rules could judge."""
    if details.options or details.dice or details.before_the_damage or details.twice:
        return None
    dealers, targets = now.ids(attacker) or ("",), now.ids(target)
    amounts = [total_called(it) for it in details.totals]
    if len(dealers) == len(amounts) == 1:
        return harm(now, target, amounts[0], details.kind, dealers[0])
    pairs = [(dealer, whom) for dealer in dealers for whom in targets]
    amounts *= len(pairs) if details.each and len(amounts) == 1 else 1
    if len(amounts) != len(pairs):
        raise Refused(f"That is {len(pairs)} blows. Give a number for each, or say “each”.")
    blows = zip(pairs, amounts, strict=True)
    return one_or_several([harm(now, Who.of(whom), it, details.kind, by) for (by, whom), it in blows])
