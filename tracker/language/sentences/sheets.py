"""Sentences that change a sheet or bring someone in, and the short grammar's verbs with any kind of name."""

from tracker.engine import limits
from tracker.engine.combatant import FOES, PARTY
from tracker.engine.commands import Add, SetConditions, SetParts, bare_command
from tracker.engine.dice import Dice
from tracker.engine.draft import Amount, Draft
from tracker.engine.errors import Refused
from tracker.engine.ruleset import Verb
from tracker.engine.sentences import Sentences, When
from tracker.engine.sheet import Weapon
from tracker.engine.terms import Field
from tracker.language.line import Line, Reader
from tracker.language.names import Who
from tracker.language.prose import unquoted
from tracker.language.sentences.conditions import require_plain_names
from tracker.language.sentences.damage import set_pool
from tracker.language.sentences.situation import Situation
from tracker.language.typed_sheets import read_typed_sheet

sentence = Sentences()

_RISES = "(<up:gain> | <lose>)"
_GOES = "(<drop> | <fall> | <go> down | <be> reduced|lowered | <up:rise> | <go> <up:up> | <be> <up:raised>)"


@sentence(
    "[set|change] {who} ['s] {field} (<is> | to | = | (<drop> | <rise> | <go> [up|down]) to) {number}",
    "{who} (<have> | <is> [at|wearing] | <wear> | should have) "
    "({number} {field} | [a|an] {field} [of] {number})",
    "{who} set {field} to {number}",
)
@sentence("{who} {field} {number}", when=When.ALONE)
def has_a_number(now: Situation, who: Who, field: Field, number: int) -> Line:
    return now.line(SetParts(Draft(stats={field.key: number}), text=f"{field.label} {number}"), who)


@sentence(f"{{who}} {_RISES} {{number}} {{field}}", f"{{who}} 's {{field}} {_GOES} by {{number}}")
def number_changes(now: Situation, who: Who, field: Field, number: int, up: str = "") -> Line:
    sheet = now.one(who)
    old = sheet.stats.get(field.key)
    if not isinstance(old, int):
        raise Refused(f"{sheet.name} has no {field.label} to change. Give it: {sheet.id} set {field.label} 1")
    return has_a_number(now, who, field, old + number if up else old - number)


@sentence("{who} ['s] max|maximum {pool} [is|to] {number}", "{who} should have {number} {pool}")
def has_a_maximum(now: Situation, who: Who, pool: str, number: int) -> Line:
    return set_pool(now, now.one(who), pool, Amount(number))


@sentence(
    f"{{who}} {_RISES} {{number}} max|maximum {{pool}}",
    f"{{who}} 's max|maximum {{pool}} {_GOES} by {{number}}",
)
def maximum_changes(now: Situation, who: Who, pool: str, number: int, up: str = "") -> Line | None:
    sheet = now.one(who)
    if pool not in sheet.pools:
        return None
    most = max(0, sheet.pools[pool].max + (number if up else -number))
    return set_pool(now, sheet, pool, Amount(most, min(sheet.left(pool), most)))


@sentence("{who} <regenerate> {amount} [{pool}] <each turn>")
def regenerates(now: Situation, who: Who, amount: int | Dice, pool: str = "") -> Line | None:
    trait = f"Regenerates {amount}"
    is_the_main_pool = pool in ("", now.ruleset.main_pool)
    return now.line(SetParts(Draft(traits=[trait]), text=trait), who) if is_the_main_pool else None


@sentence("{who} <is> a (pc | player [character])")
def is_a_pc(now: Situation, who: Who) -> Line:
    return now.line(SetParts(Draft(pc=True), text="pc"), who)


@sentence("{who} (<is> (a|an ally|hireling|retainer | on (our | party|players ['s]) side) | <join> party|us)")
def is_an_ally(now: Situation, who: Who) -> Line:
    return now.line(SetParts(Draft(pc=False, side=PARTY), text="ally"), who)


@sentence("{who} <is> a|an foe|enemy")
def is_a_foe(now: Situation, who: Who) -> Line:
    return now.line(SetParts(Draft(pc=False, side=FOES), text="foe"), who)


@sentence("{who} (<switch> | <change>) sides")
def changes_sides(now: Situation, who: Who) -> Line:
    return is_a_foe(now, who) if now.each(who)[0].side == PARTY else is_an_ally(now, who)


@sentence("{who} <is> called|named {text}", "rename {who} [to] {text}", when=When.ALONE)
def is_called(now: Situation, who: Who, text: str) -> Line | None:
    name = unquoted(text) or text
    limits.check(len(name), limits.NAME, "characters in a name")
    return None if name.startswith("to ") else now.line(SetParts(Draft(name), text=f"name {text}"), who)


@sentence(
    "({who} (<have> | <wield> | <pick> up | <draw> | <find>) | give {who}) ({thing} {dice} | {dice} {thing})"
)
def has_a_weapon(now: Situation, who: Who, thing: str, dice: Dice) -> Line:
    weapon = Weapon(thing, str(dice))
    return now.line(SetParts(Draft(weapons=[weapon]), text=str(weapon)), who)


@sentence("<remove> {who} [from <fight>]", "{who} <is> not here|playing [tonight|today]")
def is_removed(now: Situation, who: Who) -> Line:
    return now.line(bare_command("remove"), who)


@sentence(
    "{line} (a|an|another | {count:number} [more]) {kind:thing} <arrive> [{text}]",
    "{line} (another | {count:number} more) {kind:kind_of_foe} [<arrive> [<fight>]]",
    "{line} (a|an | {count:number}) {kind:kind_of_foe} <arrive> [<fight>]",
    when=When.ALONE,
)
def arrives(now: Situation, line: str, **said: object) -> Line:
    return Line(Add(text=line))


@sentence(
    "{line} {count:number} {kind:thing} , {text}",
    "{line} {name:word} is a|an pc|player|ally|hireling {text}",
    "{line} new pc|player|ally|monster {text}",
    "there <is> {line:text}",
    when=When.LAST_AND_ALONE,
)
def is_a_stat_line(now: Situation, line: str, **said: object) -> Line | None:
    sheet = read_typed_sheet(line, now.ruleset)
    return Line(Add(text=line)) if now.ruleset.main_pool in sheet.draft.pools else None


@sentence("{verb} {who} [{text}]", when=When.LAST_AND_ALONE)
def verb_first(now: Situation, verb: Verb, who: Who, text: str = "") -> Line:
    return Reader(text, now.verbs, now.state).after_the_verb(verb, now.selectors(who))


@sentence("{text}", when=When.LAST_AND_ALONE)
def with_a_new_condition(now: Situation, text: str) -> Line | None:
    """A short line, now that it is known to be no sentence."""
    line = Reader(text, now.verbs, now.state).line()
    if not isinstance(line.command, SetConditions):
        return None
    require_plain_names(now, line.command.each, text)
    return line


@sentence("{line} {who} [{text}]", when=When.LAST_AND_ALONE)
def short_line(now: Situation, line: str, who: Who, text: str = "") -> Line | None:
    """`wolf -5`, where the short grammar knows only the start of a name."""
    is_a_fragment = not text and (len(who.named) != 1 or who.named[0].kind != "id")
    if is_a_fragment or (who.is_everyone and text[:1].isdigit()) or text.lower().startswith("is "):
        return None
    return Reader(text, now.verbs, now.state).after_the_names(now.selectors(who))
