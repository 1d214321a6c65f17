"""Sentences for saves, items, spells, rests and a ruleset's own verbs."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from tracker.engine.answers import Called, Reply
from tracker.engine.combatant import Combatant
from tracker.engine.commands import BONUS, LONG, Attack, CheckMorale, MakeTest, Note, Rest, Use, bare_command
from tracker.engine.damage import defences_met, types_of_dice
from tracker.engine.dice import Dice, as_dice
from tracker.engine.effects import AnyEffect, Consequence, Effect, ForcesSave, Heals, Versus, of_kind
from tracker.engine.errors import Refused
from tracker.engine.ruleset import Verb
from tracker.engine.sentences import Sentences
from tracker.engine.sheet import Weapon
from tracker.engine.swings import named_like
from tracker.engine.text import as_one_word, comparable, listed
from tracker.language.consequences import read_outcome
from tracker.language.line import Line
from tracker.language.names import Who
from tracker.language.sentences import lexicon
from tracker.language.sentences.conditions import applying, condition_from, require_plain_names
from tracker.language.sentences.damage import AMOUNT, FACES, goes_by_magic, harm, healing, type_in
from tracker.language.sentences.situation import Situation
from tracker.language.sentences.weapons import weapon_for

sentence = Sentences()

_VERSUS = "<versus> {versus:number}"
_HOW = (
    f"({_VERSUS} | {{bonus}} | [with|at] {{save_options}} | [[<they>] (<roll> | <get>) | rolling] {{faces}})*"
)
_STAKES = "[[,] or [<they>] {outcome:text}]"
_REGAINS = f"(for | healing | (<regain> | <get>) [for]) {AMOUNT} [back]"
_HEALS = f"[[,] [and] [<they>] ({_REGAINS} | <roll> {{faces}})]"
_CASTS_AT = "{line} {who} <cast> {spell:thing} on|at {target:who} [,]"
_CURES = ("heal", "healing", "cure")
_POTION = "[a|an] [healing|health] <potion> [of healing]"


@sentence(
    f"{{who}} [<must>] <make> [a|an] [{_VERSUS}] [{{stat}} | {{stat:word}}] <save> {_HOW} {_STAKES}",
    f"{{who}} [{_VERSUS}] {{stat}} <save> {_HOW} {_STAKES}",
    f"{{who}} (saves | <must> save | tests) [[vs|against] {{stat}}] {_HOW} {_STAKES}",
    f"{{who}} [<must>] [<make> a] <save> vs|versus|against {{stat}} {_HOW} {_STAKES}",
    f"{{who}} <roll> {{stat}} {_HOW}",
    f"{{who}} <roll> {{faces}} on [a|an] {{stat}} <save> {_HOW}",
    "{who} <need> {versus:number} on {stat} <save>",
    f"[{_VERSUS}] {{stat}} <save> [for|from] {{who}} {_HOW} {_STAKES}",
    f"{{who}} <take> {AMOUNT} [,] [{_VERSUS}] {{stat}} <save> [{_VERSUS}] for half",
    f"{{by:who}} <cast> {{spell:thing}} on|at {{who}} [,] [{_VERSUS}] {{stat}} <save> {_HOW} {_STAKES}",
    f"{{by:who}} <cast> {{spell:thing}} on|at {{who}} [,] {_VERSUS} {{stat}} [<save>] [,] [for] {AMOUNT} "
    "[,] [for] half",
    f"{{by:who}} <cast> {{spell:thing}} on|at {{who}} [,] {_VERSUS} {{stat}} [<save>] for half [,] {AMOUNT}",
    f"{{who}} <take> {AMOUNT} [,] half on|with [a] [{_VERSUS}] {{stat}} <save> [{_VERSUS}]",
)
def saves(
    now: Situation,
    who: Who,
    stat: str = "",
    versus: int | None = None,
    bonus: int | None = None,
    save_options: tuple[str, ...] = (),
    faces: Sequence[Reply] = (),
    outcome: str = "",
    amount: int | Dice | None = None,
    kind: str = "",
    spell: str = "",
    **cause: object,
) -> Line:
    options: list[tuple[str, AnyEffect | None]] = [(word, None) for word in save_options]
    if bonus is not None:
        options.append((f"{bonus:+}", Effect(BONUS, amount=bonus)))
    if versus is not None:
        options.append((f"vs {versus}", Versus(versus)))
    if outcome or amount is not None:
        consequence = (
            read_outcome(outcome, now.ruleset) if outcome else Consequence(None, amount, kind, half=True)
        )
        require_plain_names(now, consequence.conditions, outcome)
        typed = _with_the_spells_type(now, who, consequence, spell)
        words = outcome if outcome and typed == consequence else _in_words(typed)
        options.append((f"or {words}", ForcesSave(typed, source=words)))
    test = MakeTest(
        text=stat,
        options=tuple(written for written, _ in options),
        effects=tuple(effect for _, effect in options if effect),
    )
    return now.line(test, who, answers=faces)


def _with_the_spells_type(now: Situation, who: Who, consequence: Consequence, spell: str) -> Consequence:
    type, damage = type_in(spell), consequence.damage
    if not type or damage is None or consequence.type_or_pool or types_of_dice(as_dice(damage)):
        return consequence
    as_magic = frozenset({type, "magic"})
    magic_matters = any(
        defences_met(it, frozenset({type})) != defences_met(it, as_magic) for it in now.each(who)
    )
    if magic_matters or consequence.conditions or consequence.announces:
        raise Refused(
            f"Say the type of the damage too, such as {damage} {'magic' if magic_matters else type}."
        )
    return replace(consequence, type_or_pool=type)


def _in_words(damage: Consequence) -> str:
    return " ".join(filter(None, [str(damage.damage), damage.type_or_pool, "half" if damage.half else ""]))


@sentence(
    f"[{{who}}] [<must>] [<make> | <check>] [a] morale [<save> | roll] {FACES}",
    f"[<make> | <check>] [a] morale [<save> | roll] [for] {{who}} {FACES}",
)
def checks_morale(now: Situation, who: Who | None = None, faces: Sequence[Reply] = ()) -> Line:
    return now.line(CheckMorale(), who, answers=faces)


@sentence(
    f"[{{who}}] (<use> | <cast>) {{item}} [on {{target:who}}] {_HEALS}",
    f"{{who}} <give> ({{target:who}} {{item}} | {{item}} to {{target:who}}) {_HEALS}",
    f"[{{who}}] <use> {_POTION} [on {{target:who}}] {_HEALS}",
    f"{{who}} <give> ({{target:who}} {_POTION} | {_POTION} to {{target:who}}) {_HEALS}",
)
def uses(
    now: Situation,
    who: Who | None = None,
    item: str = "potion",
    target: Who | None = None,
    amount: int | Dice | None = None,
    kind: str = "",
    faces: Sequence[Reply] = (),
) -> Line:
    """With no such thing on the sheet, there is only the healing."""
    found = named_like(as_one_word(item), now.one(who).usable)
    pools = [it.pool or now.ruleset.main_pool for each in found for it in of_kind(Heals, each.effects)]
    is_its_own = isinstance(amount, int) and pools and (not kind or kind in map(comparable, pools))
    if amount is not None and not is_its_own:
        if (found and not pools) or (target and now.are_enemies(who, target)):
            raise Refused(f"Say what the {item} does: who takes {amount}, or who heals.")
        return healing(now, target or who, amount, kind)
    answers = [Called(amount)] if isinstance(amount, int) else faces
    use = Use(text=found[0].name if len(found) == 1 else item)
    if target:
        use = replace(use, options=(f"on {','.join(now.ids(target))}",))
    return now.line(use, who, target, answers)


@sentence(
    "{line} [{who}] <cast> {spell:thing} [on|at {target:who}] [[,] {duration}]",
    f"{_CASTS_AT} [and] (for | <deal> | dealing | <verb:heal> | healing) "
    f"{{amount}} [more|extra] [points|point of] [{{kind}}] [<damage:damage>] [each] {FACES}",
    f"{_CASTS_AT} {{amount}} ({{kind}} [<damage>] | <damage:damage>) [each] {FACES}",
)
def casts(
    now: Situation,
    line: str,
    spell: str,
    who: Who | None = None,
    target: Who | None = None,
    duration: str = "",
    amount: int | Dice | None = None,
    kind: str = "",
    verb: str = "",
    damage: str = "",
    faces: Sequence[Reply] = (),
) -> Line | None:
    """A spell that is not on the sheet is damage, healing or a condition on its target, or else a note."""
    caster, first_word = now.one(who), spell.split()[0]
    if named_like(as_one_word(spell), caster.attacks + caster.usable) or duration[-1:].isdigit():
        return None
    is_healing = verb or first_word in _CURES
    if target and amount is not None and is_healing:
        return healing(now, target, amount, kind, faces)
    if target and amount is not None:
        if not now.are_enemies(who, target):
            raise Refused(f"Say what it does: who takes {amount}, or who heals.")
        if _gives_a_condition(now, spell) and not (kind or damage):
            raise Refused(f"Is {amount} damage, or how long it lasts? Say damage or rounds.")
        kind = kind or type_in(spell)
        if kind in now.types and kind != "magic" and goes_by_magic(now, target):
            kind = f"magic {kind}"
        return harm(now, target, amount, kind, caster.id, faces)
    if not target or is_healing or spell.split()[-1] in lexicon.HAZARDS:
        return Line(Note(text=line))
    return applying(now, target, condition_from(now, spell), duration)


def _gives_a_condition(now: Situation, spell: str) -> bool:
    return condition_from(now, spell) in now.conditions or spell.endswith((" person", " monster"))


@sentence(f"{_CASTS_AT} {{amount}}")
def casts_a_cure(now: Situation, spell: str, **said: Any) -> Line | None:
    """After any other spell, a bare number may be how long it lasts."""
    return casts(now, spell=spell, **said) if spell.split()[0] in _CURES else None


@sentence("{who} <breathe> [{kind}] on|at {target:who}")
def uses_its_breath(now: Situation, who: Who, target: Who, kind: str = "") -> Line:
    breather = now.one(who)
    found = _breaths(breather, kind)
    if not found:
        raise Refused(f"{breather.name} has no such breath on its sheet. Add the damage to the line: for 4d6")
    if found[1:]:
        raise Refused(f"Say which: {listed((it.name for it in found), 'or')}.")
    return now.line(Attack(weapon=as_one_word(found[0].name)), who, target)


@sentence(f"{{who}} <breathe> [{{kind}}] on|at {{target:who}} for {AMOUNT} [each] {FACES}")
def breathes(
    now: Situation, who: Who, target: Who, amount: int | Dice, kind: str = "", faces: Sequence[Reply] = ()
) -> Line:
    breather = now.one(who)
    if found := _breaths(breather, kind):
        raise Refused(f"Its {found[0].name} is on the sheet. Leave the number out, and you are asked for it.")
    return harm(now, target, amount, kind, breather.id, faces)


def _breaths(who: Combatant, kind: str) -> list[Weapon]:
    return [it for it in who.attacks if "breath" in it.name.lower() and kind in str(it).lower()]


@sentence(
    "{who} (<take> | <have>) [a] [short|quick | <long:long>] rest|breather",
    "{who} ([short | <long:long>] <rest> | <catch> breath)",
)
def rests(now: Situation, who: Who, long: str = "") -> Line:
    return now.line(Rest(options=(LONG,) if long else ()), who)


@sentence("{who} {verb:own_verb} [{weapon}] [[for] {number}]")
def does_what_the_rules_name(
    now: Situation, who: Who, verb: Verb, weapon: str = "", number: int | None = None
) -> Line | None:
    if (weapon and not verb.takes_weapon) or (verb.text and (number is None or not verb.takes_number)):
        return None
    if weapon:
        weapon = weapon_for(now.each(who)[0], "", weapon, now.ruleset)
    command = replace(bare_command(verb.word), weapon=weapon)
    if verb.takes_number:
        return now.line(replace(command, text=str(number), number=number), who)
    return now.line(command, who, answers=[] if number is None else [number])
