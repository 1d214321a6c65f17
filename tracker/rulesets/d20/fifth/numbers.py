"""The numbers of a fifth edition sheet, and its legendary traits."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.combatant import Combatant
from tracker.engine.effects import AnyEffect, Effect, Label, Limit, Modifier, Spends, of_kind
from tracker.engine.encounter import Encounter
from tracker.engine.figures import Figure
from tracker.engine.saving_throws import modifier_for
from tracker.engine.sheet import INIT_BONUS, Life, Weapon
from tracker.engine.swings import is_ready
from tracker.engine.terms import Field
from tracker.engine.text import comparable, listed
from tracker.rulesets.d20 import sheet

ROUNDS_IN_A_MINUTE = 10
ABILITIES = {
    "str": "strength", "dex": "dexterity", "con": "constitution",
    "int": "intelligence", "wis": "wisdom", "cha": "charisma",
}  # fmt: skip
OWN_SAVE = "own save"
LEGENDARY_ACTIONS, LEGENDARY_RESISTANCE = "Legendary Actions", "Legendary Resistance"
ONLY_SHOWN = ("Speed", "Senses", "Languages", "Gear")  # as notes
ANY_ABILITY = "|".join([*ABILITIES.values(), *ABILITIES])

AC = Field("AC", "number", "13", ("armor class", "armour class"))
_SCORES = tuple(
    Field(key.upper(), "number", "14", (name,), has_modifier=True) for key, name in ABILITIES.items()
)
_SAVE = Field(
    "Own saves",
    "phrase",
    "CON save +3",
    pattern=rf"(?P<name>{ANY_ABILITY}) save:? (?P<amount>[+-][0-9]{{1,3}})",
)
_LEGENDARY = Field(
    "Legendary",
    "phrase",
    "Legendary Actions 3",
    pattern=r"legendary (?P<name>actions?|resistances?):? \(?(?P<amount>[0-9]{1,2})(?:/(?:day|round))?\)?",
)
_CHALLENGE = Field(
    "CR",
    "number",
    "2",
    ("challenge",),
    pattern="1/[248]|[0-9]{1,2}",
    read=lambda value, draft: draft.put("cr", value),
)
FIELDS = (sheet.HP, AC, *_SCORES, _SAVE, _LEGENDARY, _CHALLENGE, sheet.XP)


def ability_called(word: str) -> str:
    """Any other word is a skill."""
    name = comparable(word)
    return name[:3] if name in ABILITIES.values() else name


def modifier(who: Combatant, ability: str) -> Figure:
    return who.figure(f"{ability} modifier", (who.number(ability, 10) - 10) // 2)


def save_bonus(who: Combatant, stat: str) -> Figure:
    if stat not in ABILITIES:
        return modifier_for(who, stat)
    own = [it.amount or 0 for it in of_kind(OWN_SAVE, who.effects) if it.subject == stat]
    return (Figure(own[0]) if own else modifier(who, stat)) + who.figure(f"{stat} save")


def initiative_bonus(who: Combatant) -> int:
    return who.number(INIT_BONUS, modifier(who, "dex").value)


def trait_effects(trait: str) -> Iterator[AnyEffect]:
    text = comparable(trait)
    if found := re.fullmatch(_SAVE.pattern, text):
        yield Effect(OWN_SAVE, ability_called(found["name"]), int(found["amount"]))
    elif (found := re.fullmatch(_LEGENDARY.pattern, text)) and found["name"].startswith("action"):
        yield Limit(int(found["amount"]), "turn", of=LEGENDARY_ACTIONS)
    elif found:
        yield Limit(int(found["amount"]), "day", of=LEGENDARY_RESISTANCE)
    elif found := re.fullmatch(r"([^\W\d_]+(?: [^\W\d_]+){0,2}):? ([+-][0-9]{1,3})", text):
        yield Modifier(found[1], int(found[2]))


def note_effects(note: str) -> Iterator[AnyEffect]:
    if note.partition(":")[0] in ONLY_SHOWN:
        yield Label()


def weapon_effects(weapon: Weapon) -> Iterator[AnyEffect]:
    yield from sheet.weapon_effects(weapon)
    for tag in weapon.tags:
        if found := re.fullmatch("legendary(?: ([1-9]))?", comparable(tag)):
            yield Spends(LEGENDARY_ACTIONS, int(found[1] or 1), source=tag)
        elif found := re.fullmatch("(?i)spends (.+)", tag):
            yield Spends(found[1], 1, source=tag)


def complete(who: Combatant) -> Combatant:
    sheet.require_a_sound_weapon(who)
    return replace(who, life=Life(sheet.HP.key, 0, None if who.pc else 0))


def remarks(who: Combatant) -> Iterator[str]:
    spent = {effect.of for it in who.weapons + who.items for effect in of_kind(Spends, it.effects)}
    for name in sorted(spent.difference(who.uses())):
        example = _LEGENDARY.example if name == LEGENDARY_ACTIONS else f"{name} (recharge 5-6)"
        yield f"It has no {name} to spend. Add: {example}"
    if not who.pc and (lacking := [it.name for it in who.weapons if sheet.own_bonus(it) is None]):
        yield f"With no bonus, the {lacking[0]} hits at +0. Write it like: {lacking[0]} (+4, d6+2)"


def legendary_actions_left(state: Encounter) -> Iterator[str]:
    """In others' turns."""
    for who in state.in_order() if state.up else ():
        uses = who.uses().get(LEGENDARY_ACTIONS) if who.has(Limit) else None
        if uses and who.id not in state.up and who.is_fighting and not who.why_no_turn(state.round):
            ready = [
                it.name for it in who.weapons + who.items if it.tagged("legendary") and is_ready(it, who)
            ]
            choices = f": {listed(ready, 'or')}" if ready else ""
            yield f"{who.name} has {uses.left} of {uses.limit.uses} legendary actions left{choices}."
