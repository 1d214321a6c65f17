"""The `fix` line for a second thought in plain words: `oops, that was a 6`."""

import re

from msgspec.structs import replace

from tracker.engine.answers import Answer, Decision, is_by_app, is_unasked
from tracker.engine.commands import Adjustment, Attack, Command, Damage, Heal, Use
from tracker.engine.errors import Refused
from tracker.engine.journal import Entry
from tracker.language.history import doers
from tracker.language.line import NotUnderstood
from tracker.language.plain.attack_forms import Filled
from tracker.language.plain.slots import Slots

_NUMBER = re.compile(r"\b[0-9]+\b")
_OF_DAMAGE = re.compile(r"\b(?:damage|dmg|dealt|did)\b", re.IGNORECASE)


def with_another_target(filled: Filled, slots: Slots) -> str:
    """The last deed, with the same numbers, on someone else. Or by someone else."""
    right = slots.names.one(filled["target"])
    by, wrong = (slots.names.one(filled[slot]).id if slot in filled else "" for slot in ("attacker", "who"))
    entry, command = _last_deed(slots, by)
    if by and (right.id in command.targets or not isinstance(command, Attack | Adjustment)):
        raise NotUnderstood("There is nothing to put right.")
    victims = command.targets or command.who
    is_aimed = by or re.search(r"\b(?:on|at|target|hits?)\b", filled["line"])
    has_a_doer = isinstance(command, Attack) and not is_aimed and command.who[0] in slots.state.combatants
    if has_a_doer and not wrong and not right.is_enemy_of(slots.state[command.who[0]]):
        wrong = command.who[0] if len(command.who) == 1 else ""
    if has_a_doer and wrong in command.who:
        ids = tuple(right.id if id == wrong else id for id in command.who)
        return f"fix {entry} {replace(command, who=ids, weapon='')}{_answers(entry, slots)}"
    if not wrong and len(victims) > 1:
        raise Refused(f"Say instead of whom: that was {right.name}, not NAME")
    if wrong and wrong not in victims:
        raise Refused(f"The last action was not on {slots.state[wrong].name}.")
    ids = tuple(right.id if id == wrong or not wrong else id for id in victims)
    meant = replace(command, targets=ids) if command.targets else replace(command, who=ids)
    return f"fix {entry} {meant}{_answers(entry, slots)}"


def with_an_option(filled: Filled, slots: Slots) -> str:
    """The last attack, with the same dice, and that option or weapon."""
    entry, command = _last_deed(slots)
    if not isinstance(command, Attack):
        raise Refused("The last action was no attack.")
    if "attacker" in filled and slots.names.one(filled["attacker"]).id not in command.who + command.targets:
        raise NotUnderstood("That is about another attack.")
    meant = replace(command, weapon=filled.get("weapon", command.weapon))
    return f"fix {entry} {meant} {filled.get('option', '')}{_answers(entry, slots)}"


def struck(filled: Filled, slots: Slots) -> str:
    """For `sorry, that was a miss`."""
    by = slots.names.one(filled["attacker"]).id if "attacker" in filled else ""
    entry, command = _last_deed(slots)
    is_a_blow = isinstance(command, Attack | Damage)
    if not is_a_blow or (by and by not in doers(command)):
        raise NotUnderstood("That is a miss of its own.")
    return f"strike {entry}"


def restated(filled: Filled, slots: Slots) -> str:
    """`oops, ana takes 5` corrects the last number if that was damage to Ana, and is otherwise new."""
    entry, last = slots.history.last_with_a_number()
    if not last or re.search(r"\b(?:also|too|well|another|more|again|forgot)\b", filled["line"]):
        raise NotUnderstood("That is a new action.")
    heals = isinstance(last, Heal)
    old = _answers(entry, slots).lstrip(" =")
    if "attacker" in filled and last.targets and old == (filled.get("number") or filled["face"]):
        meant = {"attacker": filled["attacker"], "target": filled["who"], "line": filled["line"]}
        return with_another_target(meant, slots)
    is_the_same = slots.names.ids(filled["who"]) == (last.targets or last.who)
    if not is_the_same or heals != ("heal" in filled):
        raise NotUnderstood("That is a new action.")
    if "attacker" not in filled:
        return with_another_number(filled, slots)
    if slots.history.last_with_a_number(by=slots.names.one(filled["attacker"]).id)[1] is not last:
        raise NotUnderstood("That is a new action.")
    return with_another_number({key: value for key, value in filled.items() if key != "who"}, slots)


def with_another_number(filled: Filled, slots: Slots) -> str:
    """For the last entry that has one. The phrase may say by whom, on whom, and which number was wrong."""
    number, wrong = filled.get("number") or filled["face"], filled.get("not_another", "").rpartition(" ")[2]
    at, entry, command = _entry_meant(filled, slots)
    logged = " ".join([entry.typed, *(note.text for note in entry.notes)])
    if wrong and wrong not in _NUMBER.findall(logged):
        raise Refused(f"Entry {at} has no {wrong}. “fix” and an entry's number loads it for editing.")
    rolls: list[Answer] = [it for it in entry.answers if not is_unasked(it) and not isinstance(it, Decision)]
    if not rolls and len(_NUMBER.findall(entry.line)) == 1:
        return f"fix {at} {_NUMBER.sub(number, entry.line)}"
    is_of_dice = "face" in filled or not isinstance(command, Attack | Adjustment | Use)
    is_the_check = isinstance(command, Attack) and slots.ruleset.rolls_to_hit
    given = number if is_of_dice else f"={number}"
    meant = _rolls_meant(rolls, wrong, filled, slots)
    if (
        len(meant) == 1
        and meant[0] is rolls[0]
        and len(command.who) == 1
        and (is_of_dice or not is_the_check)
    ):
        return f"fix {at} {given}"
    if len(meant) == 1 and (wrong or meant[0] is not rolls[0] or len(rolls) == 1):
        answers = [it for it in entry.answers if not is_unasked(it)]
        if isinstance(command, Attack) and len(command.pairs()) > 1:
            # A roll between two blows may come or go, and the later dice would then answer the wrong ones.
            answers = answers[: answers.index(meant[0]) + 1]
        instead = _NUMBER.sub(number, meant[0].given) if wrong or len(rolls) == 1 else given
        return f"fix {at} {' '.join(instead if it is meant[0] else it.given for it in answers)}"
    if len(rolls) > 1:
        raise Refused(
            f"Say which number is wrong, as in “that was {number}, not {rolls[-1].given.strip('=')}”."
        )
    raise Refused(f"Say which number is wrong: “fix {at}” loads that entry for editing.")


def _entry_meant(filled: Filled, slots: Slots) -> tuple[int, Entry, Command]:
    by, on = (slots.names.one(filled[slot]).id if slot in filled else "" for slot in ("attacker", "who"))
    is_of_a_blow = on or _OF_DAMAGE.search(filled["line"])
    for at, entry, command in slots.history.deeds():
        rollers = [it.key.partition(" ")[0] for it in entry.answers if "face" in filled]
        is_theirs = not by or by in (*doers(command), *rollers)
        is_on_them = not on or on in (command.targets or command.who)
        is_of_its_kind = isinstance(command, Attack | Adjustment | Use) or not is_of_a_blow
        if is_theirs and is_on_them and is_of_its_kind and _NUMBER.search(entry.typed):
            return at, entry, command
    whose = f" {'by' if by else 'on'} {slots.state[by or on].name}" if by or on else ""
    raise Refused(f"The log has no such roll{whose}.")


def _rolls_meant(rolls: list[Answer], wrong: str, filled: Filled, slots: Slots) -> list[Answer]:
    """One entry may hold a check, its damage, and a save or a dodge by the target."""
    if len(rolls) > 1 and wrong:
        return [it for it in rolls if it.given.strip("=") == wrong]
    by = slots.names.one(filled["attacker"]).id if "attacker" in filled else ""
    if own := [it for it in rolls if it.key.startswith(f"{by} ") and "face" in filled]:
        return own
    of_the_blow = [it for it in rolls if re.fullmatch(r"\S+>\S+", it.key)] or rolls
    if _OF_DAMAGE.search(filled["line"]):
        return of_the_blow
    if by and "face" in filled and slots.ruleset.rolls_to_hit:
        return rolls[:1]
    return of_the_blow if by else [it for it in rolls if not is_by_app(it)] or rolls


def _last_deed(slots: Slots, by: str = "") -> tuple[int, Command]:
    """`that` is the very last thing that was done to or by someone."""
    for at, _, command in slots.history.deeds():
        if command.who and not command.offered and (not by or by in doers(command)):
            return at, command
    raise NotUnderstood("There is nothing to put right.")


def _answers(number: int, slots: Slots) -> str:
    """As they would be typed after that entry's line."""
    entry = slots.history.entries[number - 1]
    return entry.typed.removeprefix(entry.line)
