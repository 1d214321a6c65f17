"""Sentences that put a condition on someone, end one, or take someone out of the fight."""

from collections.abc import Iterable
from itertools import chain, count
from typing import Any

from msgspec.structs import replace

from tracker.engine.combatant import PARTY, Combatant
from tracker.engine.commands import (
    Dies,
    Flees,
    LiftConditions,
    LiftedCondition,
    SetConditions,
    Surrenders,
    bare_command,
)
from tracker.engine.conditions import SURPRISED
from tracker.engine.damage import CONDITIONS_FROM
from tracker.engine.dice import Dice
from tracker.engine.effects import AnyEffect, DamageEachTurn, NewCondition, NumberChange, as_written
from tracker.engine.errors import Refused
from tracker.engine.sentences import Sentences, When
from tracker.engine.status import DEAD, DOWN
from tracker.engine.terms import Field
from tracker.engine.text import comparable, quoted
from tracker.language import details
from tracker.language.condition_names import require_a_plain_name, unknown_among
from tracker.language.line import Line
from tracker.language.names import Who
from tracker.language.sentences import lexicon
from tracker.language.sentences.damage import AMOUNT
from tracker.language.sentences.situation import Situation
from tracker.language.tokens import DETERMINERS, FILLERS, JOINING_WORDS, PREPOSITIONS

sentence = Sentences()

_LASTS = "[[,] {duration} | for rest of <fight> | until [end of] <fight> [ends]]"
_BY = "[by ({by:who} | {by:word} | {by:hazard})]"
_BONUS = "{bonus} [to] {field}"
_COVER = "cover [behind|under|in {behind:thing}]"
_PRONOUNS = ("he", "she", "it", "they", "this", "that", "there", "anyone")
_SLEEPING = ("asleep", "sleep", "sleeping", "unconscious")
_HOLDS = ("grappled", "grabbed", "restrained", "entangled", "held", "pinned", "webbed")
_STOPS = ("paralyzed", "paralysed", "stunned", "frozen", "petrified", *_HOLDS)


def applying(
    now: Situation,
    who: Who,
    name: str,
    duration: str = "",
    brackets: str = "",
    effect: AnyEffect | None = None,
) -> Line:
    new = details.condition_called(name, f"{duration} {brackets}", now.ruleset, now.state)
    if effect and isinstance(new, NewCondition):
        new, brackets = (
            replace(new, effects=(replace(effect, cause=name), *new.effects)),
            f"({effect.source})",
        )
    written = name if name in now.conditions or " " not in name else quoted(name)
    return now.line(SetConditions((new,), text=" ".join(filter(None, [written, duration, brackets]))), who)


def condition_from(now: Situation, spell: str) -> str:
    """`bless` gives blessed. A spell that gives none that is known lends its own name."""
    return CONDITIONS_FROM.get(spell) or min(lexicon.forms_of(spell) & now.conditions, default=spell)


def lifting(now: Situation, who: Who | None, *names: str) -> Line:
    return now.line(LiftConditions(tuple(map(LiftedCondition, names)), text=", ".join(names)), who)


@sentence(
    f"{{who}} <become> [<knocked:knocked> | being|in|behind|under|taking] {{condition}} {_BY} {_LASTS} "
    "[{brackets}]",
    f"{{who}} was|were <knocked:knocked> {{condition}} {_BY}",
    f"make|mark {{who}} [as] {{condition}} {_LASTS}",
    f"{{by:who}} <knocked:push> {{who}} {{condition}} {_LASTS}",
    f"{{who}} 's attack|attacks <is> {{condition}} {_LASTS}",
)
@sentence(f"{{who}} {{condition}} {_LASTS} [{{brackets}}]", when=When.ALONE)
def becomes(
    now: Situation, who: Who, condition: str, duration: str = "", brackets: str = "", **by: object
) -> Line | None:
    has_its_own_row = condition == SURPRISED or ("knocked" in by and condition in (DOWN, "unconscious"))
    return None if has_its_own_row else applying(now, who, condition, duration, brackets)


@sentence(f"[{{by:who}}] {{inflicts}} {{who}} {_LASTS}")
def inflicts(now: Situation, inflicts: str, who: Who, duration: str = "", by: Who | None = None) -> Line:
    if duration[-1:].isdigit():
        raise Refused(f"Is “{duration}” damage, or how long it lasts? Say damage or rounds.")
    return applying(now, who, inflicts, duration)


@sentence("{who} is|are {text}", when=When.LAST)
def is_something_new(now: Situation, who: Who, text: str) -> Line:
    command = replace(details.read_conditions(now.ruleset, text, now.state), text=text)
    require_plain_names(now, command.each, text)
    return now.line(command, who)


def require_plain_names(now: Situation, conditions: Iterable[object], text: str) -> None:
    names = {comparable(who.name) for who in now.state.in_order()} | {*now.state.roster} - {"a"}
    taken = {
        *FILLERS,
        *DETERMINERS,
        *JOINING_WORDS,
        *_PRONOUNS,
        *names,
        *(now.words_after_is - {*PREPOSITIONS}),
    }
    for name in unknown_among(conditions, text, now.ruleset, now.state):
        require_a_plain_name(
            name, text, taken | {*PREPOSITIONS} if " " not in name else taken, now.conditions
        )


def _gives(name: str, *patterns: str) -> None:
    """Sentences that all mean one condition."""

    @sentence(*(f"{pattern} {_LASTS}" for pattern in patterns))
    def gives(now: Situation, who: Who, duration: str = "", **others: object) -> Line | None:
        return None if duration[-1:].isdigit() else applying(now, who, name, duration)


_gives(
    "prone",
    f"{{who}} (<be> knocked down|over {_BY} | <fall> over|down | <trip>)",
    "{by:who} <push> {who} (down|over | to ground|floor)",
)
_gives(
    "down",
    f"{{who}} (<drop> | <be> knocked out|unconscious {_BY} | <is> (defeated | out cold))",
    "{by:who} <knock> ({who} out|unconscious | out {who})",
)
_gives("asleep", "{by:who} <put> {who} to sleep")
_gives("burning", "{by:who} <set> {who} (on fire | ablaze|alight)", "{who} <catch> fire")
_gives("stabilized", "{by:who} <bandage> {who}")
_gives("raging", "{who} <rage>")


@sentence(
    f"{{who}} (<take> | <find> | <have> | (<get> | <duck> | <dive> | <run> | <move>) into|in|behind|for) "
    f"{_COVER} [[,|for|with] {_BONUS}] {_LASTS}",
    "{who} <is> in|behind cover behind|under {behind:thing}",
)
def takes_cover(now: Situation, who: Who, duration: str = "", behind: str = "", **bonus: Any) -> Line:
    name = "cover" if "cover" in now.conditions else "in cover"
    return applying(now, who, name, duration, effect=_change(now, **bonus) if bonus else None)


@sentence(f"{{who}} (<take> | <find> | <have>) {{condition}} {_LASTS}")
def has_a_kind_of_cover(now: Situation, who: Who, condition: str, duration: str = "") -> Line | None:
    return applying(now, who, condition, duration) if condition.endswith(" cover") else None


@sentence(
    f"{{who}} (<have> | <get> | <gain> | <take>) [a] {_BONUS} [from {{condition:thing}}] {_LASTS}",
    f"{{who}} <is> {{condition}} (,|for|with) {_BONUS} {_LASTS}",
)
def has_a_bonus(
    now: Situation, who: Who, bonus: int, field: Field, condition: str = "", duration: str = ""
) -> Line:
    change = _change(now, bonus, field)
    return applying(now, who, condition or _free_name(now, who, "affected", change), duration, effect=change)


def _free_name(now: Situation, who: Who, name: str, effect: AnyEffect) -> str:
    """For an effect that was given no name, and must not take the place of another such."""
    held = [it for each in now.each(who) for it in each.conditions]
    taken = {it.name for it in held if as_written(it.effects) not in ("", effect.source)}
    return next(it for it in chain([name], (f"{name} {n}" for n in count(2))) if it not in taken)


def _change(now: Situation, bonus: int, field: Field) -> NumberChange:
    stat = field.modifier_key if field.has_modifier else field.key
    return NumberChange(stat, bonus, source=f"{field.label} {bonus:+}")


@sentence(
    f"{{who}} <take> {AMOUNT} <each turn> {_LASTS}",
    f"{{who}} [<is>] {{condition}} ([for] | [,|and] (<take> | taking)) {AMOUNT} <each turn> {_LASTS}",
)
def is_hurt_each_turn(
    now: Situation, who: Who, amount: int | Dice, kind: str = "", condition: str = "", duration: str = ""
) -> Line:
    kind = "" if kind == now.ruleset.main_pool else kind
    tick = DamageEachTurn(amount, kind, source=" ".join(filter(None, [str(amount), kind, "each turn"])))
    name = {"fire": "burning", "poison": "poisoned"}.get(kind) or _free_name(now, who, "hurting", tick)
    return applying(now, who, condition or name, duration, effect=tick)


@sentence("{who} (<hide> | <is> hidden) [behind|in|under {place:thing}]")
def hides(now: Situation, who: Who, place: str = "") -> Line:
    """`hide` would take one of the party off the players' own view."""
    if any(each.side == PARTY for each in now.each(who)):
        return applying(now, who, "hiding")
    return now.line(bare_command("hide"), who)


@sentence("{who} <is> (revealed | (not | no longer) hidden [anymore])")
def is_revealed(now: Situation, who: Who) -> Line:
    if any(each.status.hidden for each in now.each(who)):
        return now.line(bare_command("reveal"), who)
    return lifting(now, who, "hidden")


@sentence("{who} <be> surprised|ambushed", "[{by:who}] (<ambush> | <surprise>) {who}")
def is_surprised(now: Situation, who: Who, by: Who | None = None) -> Line | None:
    surprise = now.verbs["surprise"].stands_for
    return now.line(surprise, who) if surprise else None


@sentence(
    "{who} [<is>] (not | no longer | cured of | free of) [in] {ailment} [anymore | any more]",
    "{who} (<shake off> | <leave> | (<step> | <come> | <move>) out of) {ailment}",
    "{who} 's {ailment} <wear off>",
    "{ailment} <wear off> [on|for {who}]",
    "[{by:who}] <lift> ({ailment} from|on {who} | {who} ('s | of) {ailment})",
    "nobody is {ailment} anymore",
)
def ends(now: Situation, ailment: str, who: Who | None = None, by: Who | None = None) -> Line:
    names = ("burning", "on fire") if ailment in ("burning", "on fire") else (ailment,)
    everyone = now.each(who) if who else now.state.in_order()
    name = next((name for name in names if any(each.condition(name) for each in everyone)), ailment)
    bearers = [each.id for each in everyone if each.condition(name)]
    if not who and not bearers:
        raise Refused(f"Nobody is {ailment}.")
    return lifting(now, who or Who.of(*bearers), name)


@sentence(
    "[{who}] <verb:stand>",
    "{who} <is> (back up | up again | <verb:awake> | standing [up] | [back] on feet)",
    "[{by:who}] <verb:raise> {who}",
    "{by:who} (<help> | <pull> | <verb:wake>) {who} [back] up",
)
def stands_up(now: Situation, who: Who | None = None, by: Who | None = None, verb: str = "") -> Line:
    lying = now.each(who)[0] if who else now.one(who)
    if lying.down:
        return lifting(now, who, DEAD if lying.status.killed else DOWN)
    wakes = "wake" in verb or verb == "come to"
    names = (*_SLEEPING, "prone") if wakes else ("prone", *_SLEEPING)
    return lifting(now, who, next(filter(lying.condition, names), names[0]))


@sentence("{who} (<free> | <is> free)", "{by:who} (<let> go of | <release> | frees|freed) {who}")
def breaks_free(now: Situation, who: Who, by: Who | None = None) -> Line:
    return lifting(now, who, *_any_of(_HOLDS, now.one(who)))


@sentence("{who} can move|act again")
def can_move(now: Situation, who: Who) -> Line:
    return lifting(now, who, *_any_of(_STOPS, now.one(who)))


def _any_of(kinds: tuple[str, ...], who: Combatant) -> list[str]:
    return [it.name for it in who.conditions if it.name.startswith(kinds)] or [kinds[0]]


@sentence(
    f"{{who}} (<die> | [<be>] <killed> {_BY})", "[{by:who}] <kill> {who}", "{by:who} <finish> {who} off"
)
def dies(now: Situation, who: Who, by: object = None) -> Line:
    return now.line(Dies(), who)


@sentence(
    "{who} <verb:flee> [[from] <fight> | from {enemy:who}]",
    "{who} <is> (gone | running away)",
    "{who} <fail> morale [<save>] [and <flee>]",
)
def flees(now: Situation, who: Who, verb: str = "", enemy: Who | None = None) -> Line:
    is_held = any(it.name.startswith(_HOLDS) for each in now.each(who) for it in each.conditions)
    return breaks_free(now, who) if is_held and verb == "escape" else now.line(Flees(), who)


@sentence("{who} <surrender> [to {enemy:who}]")
def surrenders(now: Situation, who: Who, enemy: Who | None = None) -> Line:
    return now.line(Surrenders(), who)


@sentence("{who} <return> [[to] <fight>]")
def returns(now: Situation, who: Who) -> Line:
    return now.line(bare_command("returns"), who)
