"""The `fix` line for a second thought in plain words: `oops, that was a 6`."""

import re

from msgspec.structs import replace

from tracker.engine.commands import ATTACK, Adjustment
from tracker.engine.errors import Refused
from tracker.language.line import NotUnderstood
from tracker.language.plain.attack_forms import Filled
from tracker.language.plain.slots import Slots


def with_another_target(filled: Filled, slots: Slots) -> str:
    """The last attack, damage or healing, with the same numbers, on someone else. Or by someone else."""
    right = slots.names.one(filled["target"])
    by, wrong = (slots.names.one(filled[slot]).id if slot in filled else "" for slot in ("attacker", "who"))
    entry, command = slots.history.last_with_a_number(by=by)
    if not command or (by and right.id in command.targets):
        raise NotUnderstood("There is nothing to put right.")
    victims = command.targets or command.who
    is_aimed = by or re.search(r"\b(?:on|at|target|hits?)\b", filled.get("line", ""))
    has_a_doer = command.verb == ATTACK and not is_aimed and command.who[0] in slots.state.combatants
    if has_a_doer and not wrong and not right.is_enemy_of(slots.state[command.who[0]]):
        wrong = command.who[0] if len(command.who) == 1 else ""
    if has_a_doer and wrong in command.who:
        ids = tuple(right.id if id == wrong else id for id in command.who)
        return f"fix {entry} {replace(command, who=ids, weapon='')}{_answers(entry, slots)}"
    if not wrong and len(victims) > 1:
        raise Refused(f"Say instead of whom: that was {right.name}, not NAME")
    if wrong and wrong not in victims:
        raise Refused(f"The last attack, damage or healing was not on {slots.state[wrong].name}.")
    ids = tuple(right.id if id == wrong or not wrong else id for id in victims)
    meant = replace(command, targets=ids) if command.targets else replace(command, who=ids)
    return f"fix {entry} {meant}{_answers(entry, slots)}"


def with_an_option(filled: Filled, slots: Slots) -> str:
    """The last attack, with the same dice, and that option or weapon."""
    entry, command = slots.history.last_with_a_number()
    if not command or command.verb != ATTACK:
        raise Refused("The last action was no attack.")
    if "attacker" in filled and slots.names.one(filled["attacker"]).id not in command.who + command.targets:
        raise NotUnderstood("That is about another attack.")
    meant = replace(command, weapon=filled.get("weapon", command.weapon))
    return f"fix {entry} {meant} {filled.get('option', '')}{_answers(entry, slots)}"


def struck(filled: Filled, slots: Slots) -> str:
    """For `sorry, that was a miss`."""
    by = slots.names.one(filled["attacker"]).id if "attacker" in filled else ""
    entry, command = slots.history.last_with_a_number(by=by)
    if not command or entry != slots.history.last_with_a_number()[0]:
        raise NotUnderstood("That is a miss of its own.")
    return f"strike {entry}"


def restated(filled: Filled, slots: Slots) -> str:
    """`oops, ana takes 5` corrects the last number if that was damage to Ana, and is otherwise new."""
    entry, last = slots.history.last_with_a_number()
    if not last or re.search(r"\b(?:also|too|well|another|more|again|forgot)\b", filled["line"]):
        raise NotUnderstood("That is a new action.")
    heals = isinstance(last.details, Adjustment) and last.details.heals
    old = _answers(entry, slots).lstrip(" =")
    if "attacker" in filled and last.targets and old == (filled.get("number") or filled["face"]):
        return with_another_target({"attacker": filled["attacker"], "target": filled["who"]}, slots)
    is_the_same = slots.names.ids(filled["who"]) == (last.targets or last.who)
    if not is_the_same or heals != ("heal" in filled):
        raise NotUnderstood("That is a new action.")
    if "attacker" not in filled:
        return with_another_number(filled, slots)
    if slots.history.last_with_a_number(by=slots.names.one(filled["attacker"]).id)[1] is not last:
        raise NotUnderstood("That is a new action.")
    return with_another_number({key: value for key, value in filled.items() if key != "who"}, slots)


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
