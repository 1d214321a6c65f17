"""A fight as the commands print it: as JSON, and as a table."""

from collections.abc import Sequence
from typing import Any

from tracker.engine.combatant import Combatant
from tracker.engine.encounter import Encounter
from tracker.engine.questions import Choice, Question, Roll
from tracker.engine.ruleset import Ruleset
from tracker.reports import cards

Json = dict[str, Any]


def fight_json(
    ruleset: Ruleset, state: Encounter, question: Question | None, flagged: Sequence[int] = ()
) -> Json:
    return {
        "rules": ruleset.name,
        "round": state.round,
        "turn": state.turn,
        "ended": state.ended,
        "asking": _question_json(question) if question else None,
        "flagged": list(flagged),
        "combatants": [combatant_json(who) for who in state.in_order()],
    }


def _question_json(question: Question) -> Json:
    if isinstance(question, Roll):
        return {"kind": "roll", "prompt": question.prompt, "dice": [die.sides for die in question.dice]}
    if isinstance(question, Choice):
        return {"kind": "choice", "prompt": prompt_of(question), "default": question.default}
    return {"kind": "number", "prompt": question.prompt}


def prompt_of(question: Question) -> str:
    if isinstance(question, Choice):
        keys = "Enter accepts, n declines" if question.default else "Enter declines, y accepts"
        return f"{question.prompt} {keys}."
    return question.prompt


def combatant_json(who: Combatant) -> Json:
    kept = {each.name: each.value for each in who.conditions + who.rule_states if each.value is not None}
    return {
        "id": who.id,
        "name": who.name,
        "pc": who.pc,
        "initiative": who.initiative,
        "down": who.down,
        "dead": who.dead,
        "hidden": who.hidden,
        "pools": {name: {"current": pool.current, "max": pool.max} for name, pool in who.pools.items()},
        "conditions": [each.name for each in cards.told_conditions(who)],
        "empty": list(who.empty),
        "stats": who.stats | kept,
        "attacks": [weapon.name for weapon in who.weapons],
        "traits": list(who.traits),
        "notes": list(who.notes),
    }


def headline(state: Encounter) -> str:
    if state.ended:
        return f"Ended in round {state.round}"
    if not state.turn:
        return f"Round {state.round}" if state.round else "Not started"
    following = next((f", then {state[id].name}" for id in state.upcoming() if id != state.turn), "")
    return f"Round {state.round} · {state[state.turn].name} is up{following}"


def order_table(ruleset: Ruleset, state: Encounter) -> list[list[str]]:
    return [
        [
            ("> " if who.id == state.turn else "  ") + who.id,
            "" if who.initiative is None else str(who.initiative),
            who.name,
            ", ".join(f"{ruleset.label(name)} {pool.current}/{pool.max}" for name, pool in who.pools.items()),
            ", ".join(badge.text for badge in cards.badges(who, ruleset, state)),
        ]
        for who in state.in_order()
    ]
