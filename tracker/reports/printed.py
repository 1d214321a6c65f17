"""A fight as the commands print it: as JSON, and as a table."""

from collections.abc import Sequence
from typing import Any

from tracker.engine.combatant import Combatant, split_copy_number, the_side
from tracker.engine.effects import ForcesSave, Trigger
from tracker.engine.encounter import BY_SIDES, Encounter
from tracker.engine.questions import Choice, Question, Roll
from tracker.engine.ruleset import Ruleset
from tracker.engine.sheet import Weapon
from tracker.reports import cards

Json = dict[str, Any]


def fight_json(
    ruleset: Ruleset, state: Encounter, question: Question | None, flagged: Sequence[int] = ()
) -> Json:
    return {
        "rules": ruleset.name,
        "round": state.round,
        "turn": state.turn,
        "up": list(state.up),
        "ended": state.ended,
        "asking": _question_json(question) if question else None,
        "flagged": list(flagged),
        "combatants": [combatant_json(who, ruleset) for who in state.in_order()],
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


def combatant_json(who: Combatant, ruleset: Ruleset) -> Json:
    kept = {each.name: each.value for each in who.conditions + who.rule_states if each.value is not None}
    return {
        "id": who.id,
        "name": who.name,
        "pc": who.pc,
        "side": who.side,
        "initiative": who.status.initiative,
        "down": who.down,
        "dead": who.dead,
        "out": who.status.out or None,
        "hidden": who.status.hidden,
        "pools": {name: {"current": pool.current, "max": pool.max} for name, pool in who.pools.items()},
        "conditions": [each.name for each in who.conditions],
        "empty": list(who.status.empty),
        "stats": who.stats | kept,
        "attacks": [weapon.name for weapon in who.attacks],
        "weapons": [_weapon_json(it, who, ruleset) for it in who.weapons + who.items],
        "uses": {name: uses.left for name, uses in who.uses().items()},
        "traits": list(who.traits),
        "notes": list(who.notes),
        "by_hand": [text for it in (*who.weapons, *who.items, None) for text in who.by_hand(it)],
    }


def _weapon_json(weapon: Weapon, who: Combatant, ruleset: Ruleset) -> Json:
    saves = [it.consequence.save for it in weapon.effects if isinstance(it, ForcesSave | Trigger)]
    save = next(filter(None, saves), None)
    return {
        "name": weapon.name,
        "dice": weapon.dice,
        "tags": list(weapon.tags),
        "to_hit": ruleset.to_hit(who, weapon) if weapon in who.weapons else None,
        "save": save and {"stat": save.stat, "dc": save.versus},
    }


def headline(state: Encounter) -> str:
    if state.ended:
        return f"Ended in round {state.round}"
    if not state.turn:
        return f"Round {state.round}" if state.round else "Not started"
    following = state.following()
    if following and state.turn_mode == BY_SIDES:
        then = f", then {the_side(state[following].side)}"
    else:
        then = f", then {state[following].name}" if following else ""
    if len(state.up) == 1:
        return f"Round {state.round} · {state[state.turn].name} is up{then}"
    return (
        f"Round {state.round} · {whose_turn(state)}, now {state[state.turn].name}{then.replace(',', ' ·', 1)}"
    )


def whose_turn(state: Encounter) -> str:
    """While somebody is up."""
    first = state[state.up[0]]
    if len(state.up) == 1:
        return f"{first.name}'s turn"
    if state.turn_mode == BY_SIDES:
        return f"Turn of {the_side(state.side_up)}"
    return f"Turn of {split_copy_number(first.name)[0]} ×{len(state.up)}"


def order_table(ruleset: Ruleset, state: Encounter) -> list[list[str]]:
    return [
        [
            ("> " if who.id in state.up else "  ") + who.id,
            "" if who.status.initiative is None else str(who.status.initiative),
            who.name,
            ", ".join(f"{ruleset.label(name)} {pool.current}/{pool.max}" for name, pool in who.pools.items()),
            ", ".join(badge.text for badge in cards.badges(who, ruleset, state)),
        ]
        for who in state.in_order()
    ]
