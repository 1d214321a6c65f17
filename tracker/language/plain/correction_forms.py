"""The `fix` line for a second thought in plain words: `oops, that was a 6`."""

import re

from msgspec.structs import replace

from tracker.engine.commands import ATTACK, Adjustment
from tracker.engine.errors import Refused
from tracker.language.plain.attack_forms import Filled
from tracker.language.plain.slots import Slots


def with_another_target(filled: Filled, slots: Slots) -> str:
    """The last attack, damage or healing, with the same numbers, on someone else."""
    wrong, right = slots.names.one(filled["who"]), slots.names.one(filled["target"])
    entry, command = slots.history.last_with_a_number()
    if not command or wrong.id not in (command.targets or command.who):
        raise Refused(f"The last attack, damage or healing was not on {wrong.name}.")
    ids = tuple(right.id if id == wrong.id else id for id in command.targets or command.who)
    meant = replace(command, targets=ids) if command.targets else replace(command, who=ids)
    return f"fix {entry} {meant}{_answers(entry, slots)}"


def with_an_option(option: str, slots: Slots) -> str:
    """The last attack, with the same dice."""
    entry, command = slots.history.last_with_a_number()
    if not command or command.verb != ATTACK:
        raise Refused("The last action was no attack.")
    return f"fix {entry} {command} {option}{_answers(entry, slots)}"


def with_another_number(filled: Filled, slots: Slots) -> str:
    """For the last attack, damage or healing. The phrase may say by whom, or on whom."""
    by, on = (slots.names.one(filled[slot]).id if slot in filled else "" for slot in ("attacker", "who"))
    entry, command = slots.history.last_with_a_number(by=by, on=on)
    if not command and (by or on):
        raise Refused(f"The log has no such roll {'by' if by else 'on'} {slots.state[by or on].name}.")
    number = filled.get("number") or filled["face"]
    if command and len(command.pairs()) > 1 and "not_another" in filled:
        given, wrong = _answers(entry, slots).split(), filled["not_another"].split()[-1]
        if given.count(wrong) == 1:
            given[given.index(wrong)] = number
            return f"fix {entry} {' '.join(given)}"
    is_one_roll = command and command.verb == ATTACK and not on and len(command.who) == 1
    if is_one_roll and "face" in filled:
        return f"fix {entry} {number}"
    if is_one_roll and not slots.ruleset.rolls_to_hit:
        return f"fix {entry} ={number}"
    if command and isinstance(command.details, Adjustment) and isinstance(command.details.amount, int):
        return f"fix {entry} {replace(command, text=re.sub('[0-9]+', number, command.text, count=1))}"
    raise Refused(f"Say which number is wrong: “fix {entry}” loads that entry for editing.")


def _answers(number: int, slots: Slots) -> str:
    """As they would be typed after that entry's line."""
    entry = slots.history.entries[number - 1]
    return entry.typed.removeprefix(entry.line)
