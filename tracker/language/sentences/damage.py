"""Sentences for plain damage, healing, and what someone has left."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.engine.answers import Called, Reply
from tracker.engine.combatant import Combatant
from tracker.engine.commands import DEALER, Damage, Heal, SetParts
from tracker.engine.damage import TYPES, defences_met
from tracker.engine.dice import Dice
from tracker.engine.draft import Amount, Draft
from tracker.engine.effects import Defence, Effect
from tracker.engine.errors import Refused
from tracker.engine.sentences import Sentences, When
from tracker.engine.sheet import TEMP
from tracker.language.line import Line
from tracker.language.names import Who
from tracker.language.sentences.meanings import Several
from tracker.language.sentences.situation import Situation

sentence = Sentences()

AMOUNT = "{amount} [more|extra] [points|point of] [{kind} | falling] [<damage>]"
# What the dice of an amount showed.
FACES = "([<roll> | rolling] {faces})*"
_HALVED = "(<halved:halved> | [and|but] (saves|saved) for <halved:half>)"
_TO_A_POOL = "[(to|off|from) {kind:pool}] [each]"
_SOURCE = "from ({dealer:who} ['s {source:weapon}] | {source:word} | [{adjective:word}] {source:hazard})"


def harm(
    now: Situation, who: Who, amount: int | Dice, kind: str = "", by: str = "", faces: Sequence[Reply] = ()
) -> Line:
    kind = "" if kind == now.ruleset.main_pool else kind
    damage = Damage(amount, kind, text=f"-{amount} {kind}".strip())
    if by:
        damage = replace(damage, options=(f"from {by}",), effects=(Effect(DEALER, by),))
    return now.line(damage, who, answers=_as_called(amount, faces))


def healing(
    now: Situation, who: Who | None, amount: int | Dice, pool: str = "", faces: Sequence[Reply] = ()
) -> Line:
    pool = "" if pool == now.ruleset.main_pool else pool
    return now.line(
        Heal(amount, pool, text=f"+{amount} {pool}".strip()), who, answers=_as_called(amount, faces)
    )


def _as_called(amount: int | Dice, faces: Sequence[Reply]) -> Sequence[Reply]:
    """One number for several dice is their total."""
    is_a_total = isinstance(amount, Dice) and len(amount.each) > 1 and len(faces) == 1
    return [Called(faces[0])] if is_a_total and isinstance(faces[0], int) else faces


@sentence(
    f"{{who}} <verb:take> [another] {AMOUNT} {_TO_A_POOL} [{_SOURCE}] [[,] {_HALVED}] {FACES}",
    f"{{who}} (<be> <struck> | <burn> | <bleed>) for {AMOUNT} [by {{source:hazard}}] {FACES}",
    "{who} <get> {amount} [{kind}] damage|dmg",
    f"{{who}} <is> taking {AMOUNT}",
    "{who} <spend> {amount} {kind:pool}",
    "{who} ['s] {kind:pool} (<drop> | <fall> | <go> down) by {amount}",
    f"[{{dealer:who}}] <verb:hurt> {{who}} [for|by] {AMOUNT} [each] {FACES}",
    f"[{{dealer:who}}] <deal> {AMOUNT} to|on {{who}} {FACES}",
    f"{{dealer:who}} <drain> {AMOUNT} from {{who}}",
    f"{{source:hazard}} (<hit> | <strike> | <catch> | <hurt> | on) {{who}} for {AMOUNT} [each] {FACES}",
    f"{{source:hazard}} <deal> {AMOUNT} to {{who}} {FACES}",
    f"take|subtract {AMOUNT} off|from {{who}}",
    "add {amount} damage to {who}",
)
@sentence(
    f"{{who}} [-] {{amount}} [{{kind}}] damage|dmg [from {{dealer:who}}] {FACES}",
    f"{{who}} - {AMOUNT} from {{dealer:who}}",
    f"{{who}} damage|dmg {{amount}} [{{kind}}] {FACES}",
    "{who} {kind:pool} - {amount}",
    f"{AMOUNT} to {{who}} {FACES}",
    when=When.ALONE,
)
def takes(
    now: Situation,
    who: Who,
    amount: int | Dice,
    kind: str = "",
    dealer: Who | None = None,
    faces: Sequence[Reply] = (),
    halved: str = "",
    verb: str = "",
    **source: str,
) -> Line | None:
    if (faces and not isinstance(amount, Dice)) or (halved and isinstance(amount, Dice)):
        return None
    if kind in now.ruleset.burdens:  # to take it is to have more of it
        return healing(now, who, amount, kind, faces) if verb == "take" else harm(now, who, amount, kind)
    if halved and isinstance(amount, int):
        amount //= 2
    kind = kind or type_in(" ".join([verb, *source.values()]))
    return harm(now, who, amount, kind, now.one(dealer).id if dealer else "", faces)


@sentence("{who} (<gain> | <get> | <take>) [a|an] {pool}")
def gains_a_burden(now: Situation, who: Who, pool: str) -> Line | None:
    return healing(now, who, 1, pool) if pool in now.ruleset.burdens else None


@sentence(
    "{who} <take> {amount} {kind} [<damage>] [,] and|plus {more:amount} {other_kind:kind} [<damage>]",
)
def takes_two_kinds(
    now: Situation, who: Who, amount: int | Dice, kind: str, more: int | Dice, other_kind: str
) -> Line | Several:
    """It is one wound if it can be, since a second might count as a failed death save."""
    if isinstance(amount, int) and isinstance(more, int) and fare_alike(now, who, kind, other_kind):
        return harm(now, who, amount + more, " ".join(dict.fromkeys([kind, other_kind])))
    left = [it.left(now.ruleset.main_pool) for it in now.each(who) if it.pc and kind in now.types]
    if isinstance(amount, int) and any(amount >= it for it in left):
        raise Refused("The second would count as a wound to someone down. Give one total, after defences.")
    return Several((harm(now, who, amount, kind), harm(now, who, more, other_kind)))


def fare_alike(now: Situation, who: Who, kind: str, other: str) -> bool:
    """Whether damage of these two types can be added up first. Halving would round each down apart."""
    if kind == other:
        return True
    if not {kind, other} <= {*now.types}:
        return False
    for target in now.each(who):
        first, second = ({*defences_met(target, frozenset({it}))} for it in (kind, other))
        if first != second or "resists" in first:
            return False
    return True


def goes_by_magic(now: Situation, who: Who) -> bool:
    """Whether a defence does. Only then is it worth saying that a spell is magic."""
    return any("magic" in (*it.types, *it.unless) for each in now.each(who) for it in each.under(Defence))


def type_in(name: str) -> str:
    """That which a spell or a hazard has in its name, as `fireball` and `cone of cold` do."""
    found = [it for it in TYPES for word in name.split() if word.startswith(it)]
    return found[0] if len(found) == 1 else ""


@sentence(
    "{who} <take> {amount:number} [{kind}] [<damage>] [each] (, [and|but] | and | but) {spared:who} "
    "(<save> for | [only] <take>) half [damage]"
)
def some_take_half(now: Situation, who: Who, amount: int, spared: Who, kind: str = "") -> Several:
    others = replace(who, excepted=who.excepted + now.selectors(spared))
    return Several((harm(now, others, amount, kind), harm(now, spared, amount // 2, kind)))


@sentence(
    f"[{{who}}] <verb:regain> [for|by] {AMOUNT} [back] [each] {FACES}",
    "{who} <get> {amount} ({kind:pool} [back] | back)",
    f"{{who}} <be> healed [by {{healer:who}}] [for|by] {AMOUNT} [by {{healer:who}}] {FACES}",
    f"[{{healer:who}}] <verb:heal> {{who}} [for|by|+] {AMOUNT} [each] {FACES}",
    f"{{healer:who}} <heal> {{who}} with {{spell:thing}} for {AMOUNT} {FACES}",
    f"{{healer:who}} <patch> {{who}} up for {AMOUNT}",
    f"[{{healer:who}}] <give> {{who}} {{amount}} {{kind:pool}} [back] {FACES}",
    "[{healer:who}] (add | <restore> | <give>) {amount} {kind:pool} to {who}",
)
@sentence("{who} {kind:pool} + {amount}", when=When.ALONE)
def heals(
    now: Situation,
    amount: int | Dice,
    who: Who | None = None,
    kind: str = "",
    faces: Sequence[Reply] = (),
    verb: str = "",
    **healer: object,
) -> Line | None:
    if faces and not isinstance(amount, Dice):
        return None
    if kind in now.ruleset.burdens and verb not in ("", "gain"):  # to recover from it is to have less of it
        return harm(now, who or Who.of(now.one(who).id), amount, kind, faces=faces)
    return healing(now, who, amount, kind, faces)


@sentence(
    "[{healer:who}] <heal> {who} [back] [up] [to] <full> [{pool}]",
    "[{healer:who}] fully <heal> {who}",
    "{who} (<regain> | <be> healed) ([back] [up] to <full> [{pool}] | fully)",
    "{who} <be> (fully healed | [back] [up] at|to <full> [{pool}])",
)
def heals_fully(now: Situation, who: Who, pool: str = "", **healer: object) -> Line:
    pools = filter(None, (each.pools.get(pool or now.ruleset.main_pool) for each in now.each(who)))
    return healing(now, who, max((it.max - it.current for it in pools), default=0), pool)


@sentence(
    "[{healer:who}] <heal> {who} [back] [up] to {number} [{pool}]",
    "{who} (<regain> | <be> healed) [back] [up] to {number} [{pool}]",
)
def heals_to(now: Situation, who: Who, number: int, pool: str = "", **healer: object) -> Line:
    healed = now.one(who)
    if number < (left := healed.left(pool or now.ruleset.main_pool)):
        raise Refused(f"{healed.name} already has {left}.")
    return has_left(now, who, number, pool)


@sentence(
    "{who} [actually] (<have> | <is> | <is> at|on | at) {number} {pool} [left]",
    "{who} (<have> {number} left | <is> at|on {number} | <have> [a] {pool} of {number})",
    "{who} [<is> | <drop> | <fall> | <go>] (down | back | back up) to|at {number} [{pool}]",
    "{who} (<drop> | <fall>) to {number} [{pool}]",
    "{who} <be> [back] up with|at {number} {pool}",
    "[set|change] {who} ['s] {pool} (<is> [at] | to|at|= | (<drop> | <fall> | <go> [down|up]) to) {number}",
    "set|change {who} to {number} {pool}",
    "{who} set {pool} to {number}",
)
@sentence("{who} {pool} {number}", when=When.ALONE)
def has_left(now: Situation, who: Who, number: int, pool: str = "") -> Line:
    sheet, name = now.one(who), pool or now.ruleset.main_pool
    held, label = sheet.pools.get(name), now.ruleset.label(name)
    is_being_set_up = held and not now.state.round and held.current == held.max
    if not held or name == TEMP or (number > held.max and is_being_set_up):
        return set_pool(now, sheet, name, Amount(number, number))
    if number > held.max:
        raise Refused(
            f"{sheet.name} has at most {held.max}. To raise that: {sheet.id} set {label} {number}/{number}"
        )
    return set_pool(now, sheet, name, Amount(held.max, number))


def set_pool(now: Situation, who: Combatant, name: str, amount: Amount) -> Line:
    written = amount.max if amount.current is None or name == TEMP else f"{amount.current}/{amount.max}"
    change = SetParts(Draft(pools={name: amount}), text=f"{now.ruleset.label(name)} {written}")
    return now.line(change, Who.of(who.id))
