"""Second thoughts: `oops, that was a 6`."""

import re

from msgspec.structs import replace

from tracker.engine.answers import Answer, Called, Decision, Reply, is_by_app, is_unasked, read_reply
from tracker.engine.commands import Adjustment, Attack, Command, Damage, Heal, SetConditions, Strike, Use
from tracker.engine.effects import NewCondition
from tracker.engine.errors import Refused
from tracker.engine.events import Resolved
from tracker.engine.journal import Entry
from tracker.engine.sentences import Sentences, When
from tracker.language.history import doers
from tracker.language.line import Line
from tracker.language.names import Who
from tracker.language.sentences.answers import with_options
from tracker.language.sentences.attack_details import Details
from tracker.language.sentences.meanings import Correcting, Meaning
from tracker.language.sentences.situation import Situation
from tracker.language.sentences.slots import Chosen

sentence = Sentences()

_BLOWS = (Attack, Damage)
_WAS = "(was | should be | should have been)"
_THAT_WAS = f"(that|it {_WAS} | make that|it | i meant | should be | should have been)"
_INSTEAD = "[,] (not | instead of)"
_NOT = f"{_INSTEAD} {{wrong:number}}"
_NUMBER = f"{{number}} [<damage:damage> | to <to_hit:hit>] [on|for|to {{target:who}}] [{_NOT}]"
_ROLLED = "(<rolled:roll> | <rolled:get>) {number}"


@sentence(
    f"{_THAT_WAS} {_NUMBER}",
    f"that {{wrong:number}} {_WAS} {{number}}",
    f"{{by:who}} (only|actually {_ROLLED} [{_NOT}] | {_ROLLED} {_NOT})",
    f"{{by:who}} 's (<damage:damage> | attack|hit | <rolled:roll>) {_WAS} {_NUMBER}",
    f"{{target:who}} (only|actually <damage:took> | should have <damage:taken>) {{number}} "
    f"[<damage>] [{_NOT}]",
    f"{{target:who}} <damage:took> {{number}} [<damage>] {_NOT}",
    when=When.ALONE,
)
@sentence(_NUMBER, f"({{by:who}} | <they>) {_ROLLED}", when=When.AFTER_OOPS)
def another_number(
    now: Situation,
    number: int,
    by: Who | None = None,
    target: Who | None = None,
    wrong: int | None = None,
    damage: str = "",
    rolled: str = "",
    to_hit: str = "",
) -> Correcting:
    """For the last entry that has one. The sentence may say by whom, on whom, and which number was wrong."""
    doer, victim = (now.one(it).id if it else "" for it in (by, target))
    kinds = _BLOWS if damage or to_hit else (*_BLOWS, Heal, Use) if victim else (Command,)
    at, entry, command = _entry_with_a_number(now, doer, victim, kinds, rolled)
    logged = " ".join([entry.typed, *(note.text for note in entry.notes)])
    if wrong is not None and not re.search(rf"\b{wrong}\b", logged):
        raise Refused(f"Entry {at} has no {wrong}. “fix {at}” loads it for editing.")
    rolls: list[Answer] = [it for it in entry.answers if not is_unasked(it) and not isinstance(it, Decision)]
    if damage or to_hit:
        rolls = _rolls_of_that_kind(now, at, entry, rolls, to_hit=bool(to_hit))
    if not rolls and (changed := _with_the_number(command, number)):
        return Correcting(at, Line(changed))
    meant = _rolls_meant(
        now, rolls, wrong, doer if rolled else "", is_of_the_blow=bool(damage or doer) and not to_hit
    )
    if len(meant) != 1:
        example = f"“that was {number}, not {rolls[-1].given.split()[-1].strip('=')}”" if rolls else ""
        raise Refused(f"Say which number is wrong, as in {example or f'“fix {at}”'}.")
    is_a_face = bool(rolled) or not isinstance(command, Attack | Adjustment | Use)
    replies = _replies(meant[0])
    if wrong is not None and wrong in replies:
        replies[replies.index(wrong)] = number
    else:
        replies = [number if is_a_face else Called(number)]
    others = [it for it in entry.answers if it is not meant[0]]
    if len(command.pairs()) > 1:  # a save between two blows may come or go
        others = list(entry.answers[: entry.answers.index(meant[0])])
    return Correcting(at, Line(command, tuple(replies)), tuple(others))


def _entry_with_a_number(
    now: Situation, by: str, on: str, kinds: tuple[type[Command], ...], rolled: str
) -> tuple[int, Entry, Command]:
    for at, entry, command in now.history.deeds():
        rollers = [it.key.partition(" ")[0] for it in entry.answers if rolled]
        is_theirs = not by or by in (*doers(command), *rollers)
        is_on_them = not on or on in (command.targets or command.who)
        if is_theirs and is_on_them and isinstance(command, kinds) and re.search(r"\b[0-9]+\b", entry.typed):
            return at, entry, command
    whose = f" {'by' if by else 'on'} {now.state[by or on].name}" if by or on else ""
    raise Refused(f"The log has no such roll{whose}.")


def _rolls_of_that_kind(
    now: Situation, at: int, entry: Entry, rolls: list[Answer], *, to_hit: bool
) -> list[Answer]:
    """A roll to hit is never taken for the damage, nor that for a roll to hit."""
    outcomes = [it.outcome for it in entry.events if isinstance(it, Resolved) and it.outcome]
    has_a_roll_to_hit = now.ruleset.rolls_to_hit and isinstance(entry.command, Attack) and rolls
    if to_hit and not has_a_roll_to_hit:
        raise Refused(f"Entry {at} has no roll to hit. “fix {at}” loads it for editing.")
    if not to_hit and has_a_roll_to_hit and not any(map(_is_of_the_blow, rolls)):
        raise Refused(f"Entry {at} has no roll for damage. “fix {at}” loads it for editing.")
    return rolls[:1] if to_hit and len(outcomes) == 1 else rolls


def _rolls_meant(
    now: Situation, rolls: list[Answer], wrong: int | None, roller: str, *, is_of_the_blow: bool
) -> list[Answer]:
    """One entry may hold a check, its damage, and rolls by the target."""
    if len(rolls) > 1 and wrong is not None:
        return [it for it in rolls if str(wrong) in it.given.strip("=").split()]
    if own := [it for it in rolls if roller and it.key.startswith(f"{roller} ")]:
        return own
    if roller and now.ruleset.rolls_to_hit:
        return rolls[:1]
    if is_of_the_blow:
        return list(filter(_is_of_the_blow, rolls)) or rolls
    return [it for it in rolls if not is_by_app(it)] or rolls


def _is_of_the_blow(roll: Answer) -> bool:
    """By its key, such as `a>w`, or `a>w #2` for a second attack."""
    return bool(re.fullmatch(r"\S+>\S+(?: #[0-9]+)?", roll.key))


def _with_the_number(command: Command, number: int) -> Command | None:
    """For a line whose one number is no roll."""
    text, count = re.subn(r"\b[0-9]+\b", str(number), command.text)
    match command:
        case Adjustment(points=int()):
            return replace(command, points=number, text=text)
        case SetConditions(each=(NewCondition(turns=int()) as new,)) if count == 1 and number:
            return replace(command, each=(replace(new, turns=number),), text=text)
        case Command(number=int()):
            return replace(command, number=number, text=text)
    return None


def _replies(answer: Answer) -> list[Reply]:
    return [read_reply(word) for word in answer.given.split()]


@sentence(
    f"{_THAT_WAS} [<aimed:on> | <aimed:at>] {{right:who}} [{_INSTEAD} {{wrong:who}}]",
    f"(<they> | {{by:who}}) <aimed:attack> {{right:who}} {_INSTEAD} {{wrong:who}}",
    when=When.ALONE,
)
@sentence(f"{{right:who}} [{_INSTEAD} {{wrong:who}}]", when=When.AFTER_OOPS)
def someone_else(
    now: Situation, right: Who, wrong: Who | None = None, by: Who | None = None, aimed: str = ""
) -> Correcting | None:
    """The last deed, with the same numbers, on someone else. Or by someone else."""
    meant, instead_of = now.one(right), now.one(wrong).id if wrong else ""
    last = _last_deed(now, now.one(by).id if by else "")
    if not last:
        return None
    at, entry, command = last
    answers = tuple(reply for it in entry.answers if not is_unasked(it) for reply in _replies(it))
    doer = now.state.combatants.get(command.who[0])
    if isinstance(command, Attack) and doer and not aimed:
        if not instead_of and len(command.who) == 1 and not meant.is_enemy_of(doer):
            instead_of = doer.id
        if instead_of in command.who:
            ids = tuple(meant.id if id == instead_of else id for id in command.who)
            return Correcting(at, Line(replace(command, who=ids, who_groups=(), weapon=""), answers))
    victims = command.targets or command.who
    if not instead_of and len(victims) > 1:
        raise Refused(f"Say instead of whom: that was {meant.name}, not NAME")
    if instead_of and instead_of not in victims:
        raise Refused(f"The last action was not on {now.state[instead_of].name}.")
    ids = tuple(meant.id if id == instead_of or not instead_of else id for id in victims)
    if not command.targets:
        return Correcting(at, Line(replace(command, who=ids, who_groups=()), answers))
    options = tuple(f"on {','.join(ids)}" if it.startswith("on ") else it for it in command.options)
    return Correcting(at, Line(replace(command, targets=ids, target_groups=(), options=options), answers))


@sentence(
    f"({_THAT_WAS} | (that | {{who}} 's) attack {_WAS}) ([with|at] [a|an] {{options}} | with {{weapon}})",
    when=When.ALONE,
)
@sentence("{who} [was] {options}", when=When.AFTER_OOPS)
def with_an_option(
    now: Situation, who: Who | None = None, options: tuple[Chosen, ...] = (), weapon: str = ""
) -> Correcting | None:
    """The last attack. It keeps whichever of its dice are still rolled."""
    last = _last_deed(now)
    if not last or not isinstance(last[2], Attack):
        raise Refused("The last action was no attack.")
    at, entry, attack = last
    named = now.ids(who) if who else ()
    is_by_a_target = any(it.option.names for it in options)
    if not {*named} <= {*(attack.targets if is_by_a_target else attack.who)}:
        return None
    command = with_options(now, attack, Details(options=options, weapon=weapon), named)
    return Correcting(at, Line(command), entry.answers)


@sentence("that|it was a miss", "that missed", when=When.ALONE)
@sentence("({who} | <they>) missed", when=When.AFTER_OOPS)
def missed_after_all(now: Situation, who: Who | None = None) -> Line:
    last = _last_deed(now)
    if (
        not last
        or not isinstance(last[2], Attack | Damage)
        or (who and now.one(who).id not in doers(last[2]))
    ):
        raise Refused("The last action was no such blow. To take it back, type undo.")
    return Line(Strike(text=str(last[0])))


def restated(now: Situation, line: Line) -> list[Meaning]:
    """After `oops`, a blow that is said again replaces the last one. With other names, it may be either."""
    last = _last_deed(now)
    if (
        not last
        or not isinstance(line.command, Attack | Adjustment)
        or type(line.command) is not type(last[2])
    ):
        return [line]
    correction = Correcting(last[0], line)
    return [correction] if line.command.who == last[2].who else [correction, line]


def _last_deed(now: Situation, by: str = "") -> tuple[int, Entry, Command] | None:
    """`that` is the very last thing that was done to or by someone."""
    for at, entry, command in now.history.deeds():
        if (
            command.who
            and (not command.offered or isinstance(command, Attack))
            and (not by or by in doers(command))
        ):
            return at, entry, command
    return None
