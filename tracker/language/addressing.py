"""Giving a command its doers and its targets, from the names on the line."""

from msgspec.structs import replace

from tracker.engine.commands import (
    Attack,
    Command,
    LiftedCondition,
    Selector,
    SetConditions,
)
from tracker.engine.conditions import FATES
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.ruleset import Verb
from tracker.language.who import everyone_in

Named = tuple[Selector, ...]


def addressed(command: Command, verb: Verb, named: Named, aimed_at: Named, state: Encounter) -> Command:
    """By those who are named, or by whoever is up, and at those targets."""
    named = tuple(_for(verb, command, selector) for selector in named)
    who, targets = everyone_in(named, state), everyone_in(aimed_at, state)
    if not who and verb.who == "up":
        if not state.turn:
            someone = next((id for id in state.order if id not in targets), "a")
            example = replace(command, who=(someone,), targets=targets)
            other_way = "" if verb.word == "hold" else f", or say who: {example}"
            raise Refused(f"Nobody is up yet. Start with Space or “next”{other_way}")
        who, command = (state.turn,), replace(command, who_assumed=len(state.up) > 1)
    command = replace(
        command,
        who=who,
        targets=targets,
        who_groups=groups_among(named),
        target_groups=groups_among(aimed_at),
    )
    if isinstance(command, Attack) and not command.pairs():
        raise Refused(f"{state[who[0]].name} is the attacker. Name a target, or add a command: {who[0]} -3")
    return command


def _for(verb: Verb, command: Command, selector: Selector) -> Selector:
    """A group, with or without the dead and those who are out, as this command needs."""
    if selector.kind == "id":
        return selector
    changes = command.each if isinstance(command, SetConditions) else ()
    brings_back = any(isinstance(it, LiftedCondition) and it.name.lower() in FATES for it in changes)
    return replace(selector, with_out=verb.includes_out or brings_back, without_dead=verb.heals)


def groups_among(selectors: Named) -> Named:
    """Worth recording only if what it stands for could change."""
    return selectors if any(selector.kind != "id" for selector in selectors) else ()
