"""Whom the fight screen points at, given what is typed."""

from contextlib import suppress

from msgspec import Struct

from tracker.engine.combatant import Combatant
from tracker.engine.commands import Add, Command, SetParts
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.swings import find_weapon
from tracker.play.fight import Fight
from tracker.play.step import Step
from tracker.ui.content.card import Role, Subject


class Attention(Struct, frozen=True):
    """The ids to mark in the order, and the one or two cards to show."""

    named: list[str]
    cards: list[Subject]


def attention(fight: Fight, text: str, step: Step | Refused) -> Attention:
    state = fight.state
    command = step.command if isinstance(step, Step) else None
    if isinstance(step, Step) and step.after and command and isinstance(command, Add | SetParts):
        changed = [who for who in step.after.in_order() if who != state.combatants.get(who.id)]
        if changed:
            return Attention(list(command.who), [Subject(changed[0], step.after, Role.AFTER_ENTER)])
    who, targets = (command.who, command.targets) if command else fight.named_in(text)
    if isinstance(step, Step) and step.question and step.question.key in state.combatants:
        who = (step.question.key,)  # it is about that one alone
    named = [id for id in (*targets, *who) if id in state.combatants and (id != state.turn or id in targets)]
    actor = who[0] if who and targets and who[0] in state.combatants else state.turn
    cards = []
    if actor:
        role = Role.UP if actor == state.turn else Role.ATTACKER
        cards.append(Subject(_armed(state[actor], command, fight), state, role))
    if named and named[0] != actor:
        cards.append(Subject(state[named[0]], state, Role.TARGET if targets else Role.NAMED))
    elif actor and (following := _after(actor, state)):
        cards.append(Subject(state[following], state, Role.NEXT))
    if not cards and state.combatants:
        cards.append(Subject(next(reversed(state.combatants.values())), state))
    return Attention(named, cards)


def _after(actor: str, state: Encounter) -> str | None:
    to_act = [id for id in state.up if id != actor and id not in state.acted and state[id].is_fighting]
    following = to_act[0] if to_act else state.following()
    return following if following != actor else None


def _armed(who: Combatant, command: Command | None, fight: Fight) -> Combatant:
    """With the weapon that the line names in hand, so that its card puts that one first."""
    if command and command.targets and command.weapon:
        with suppress(Refused):
            weapon = find_weapon(who, command.weapon, fight.ruleset)
            if weapon in who.weapons:
                return who.with_status(in_hand=weapon.name)
    return who
