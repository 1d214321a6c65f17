"""The `bx` ruleset, put together."""

import re
from collections.abc import Iterator

from tracker.engine.bestiary import BestiaryReader
from tracker.engine.combatant import Combatant
from tracker.engine.commands import Attack, Rest
from tracker.engine.dice import Dice, Die
from tracker.engine.effects import AnyEffect, Effect, Label
from tracker.engine.encounter import BY_SIDES, Encounter
from tracker.engine.events import PoolChanged
from tracker.engine.ruleset import Ruleset, Span, Verb
from tracker.engine.scene import Scene
from tracker.engine.sheet import Weapon
from tracker.engine.sheet_rules import EACH_ROUND, InitiativeRules
from tracker.engine.terms import Field
from tracker.engine.text import comparable
from tracker.rulesets.d20 import attack, card, sheet
from tracker.rulesets.d20.attack import Edge, Game
from tracker.rulesets.d20.bx import numbers, routines, saves

HELP = """\
# The game's rules (B/X, from Gavin Norman's Old-School Essentials SRD)
Attack | A d20 plus the attack bonus must reach the ascending AC. A 20 always hits, and a 1 always misses.
AC | Up to 9 it is descending. From 10, or in square brackets, it is ascending. Both are shown.
Hit Dice | They give the HP, the attack bonus and the saves, unless the sheet does.
Damage | At least 1, with no critical hits. At 0 HP anyone is dead.
Saves | death or poison, wands, paralysis, breath, spells: a d20 at or above the number.
Turns | Each side rolls a d6 as a round starts, and the highest goes first.
Morale | ML 8 is checked on 2d6.
The helpless | A melee attack on someone asleep or paralysed hits with no d20.
# Our rulings, where the rules are silent
A PC | It needs only AC and HP. Type what the player calls: o =17 =5.
Ties | Sides that tie roll again.
Rest | rest heals nothing, and rest long d3.
By hand | Whatever no rule reads, such as the poison in “1d6 + poison”. It shows when that attack hits.
"""
_HELPLESS = "helpless"
_ONLY_SHOWN = Field(
    "Only shown", "phrase", "MV 120' (40'), AL Chaotic", pattern=r"(?P<name>mv|al|na|tt)\b:? .+"
)


def _edge(attacker: Combatant, target: Combatant, weapon: Weapon, is_ranged: bool, command: Attack) -> Edge:
    causes = [] if is_ranged or not target.conditions else target.under(_HELPLESS)
    return Edge(why=f"it is {causes[0].cause}", is_sure=True) if causes else Edge()


GAME = Game(
    armor_class=lambda who: who.figure(numbers.AC.key, sheet.USUAL_AC),
    ac_in_words=numbers.in_words,
    usual_bonus=numbers.attack_bonus,
    edge=_edge,
    least_damage=1,
)


def _trait_effects(trait: str) -> Iterator[AnyEffect]:
    if re.fullmatch(_ONLY_SHOWN.pattern, comparable(trait)):
        yield Label()


def _card(who: Combatant, state: Encounter) -> Iterator[list[Span]]:
    facts = [card.armor_class_in_full(GAME, who)]
    if numbers.HD.key in who.stats:
        facts.append(Span(f"HD {who.stats[numbers.HD.key]}"))
    yield facts
    yield from card.weapons(GAME, who)
    if own := numbers.saves_of(who):
        yield [Span(f"saves {' '.join(map('{}{}'.format, 'DWPBS', own))}", "quiet")]


def _rest(scene: Scene, command: Rest) -> None:
    for who in map(scene.__getitem__, command.who) if command.is_long else ():
        if sheet.HP.key not in who.pools or who.left(sheet.HP.key) == who.pools[sheet.HP.key].max:
            continue
        rolled = scene.throw(who.id, f"{who.name}'s day of rest", Dice(((Die(3),),)), by=who.id)
        scene.emit(PoolChanged(who.id, sheet.HP.key, rolled.total))
        scene.say(f"Rest, {rolled}: {scene.change_since(who, sheet.HP.key)}.", "good")
    if not command.is_long:
        scene.hint("A short rest heals nothing. For a day's rest: rest long")


def _bestiary() -> BestiaryReader:
    from tracker.rulesets.d20.bx.bestiary import READER  # only an import needs it

    return READER


RULESET = Ruleset(
    name="bx",
    title="B/X, Old-School Essentials",
    fields=(sheet.HP, numbers.AC, numbers.HD, numbers.AB, numbers.THAC0, numbers.SV, sheet.XP, _ONLY_SHOWN),
    example="Orc, AC 6, HD 1, ML 6, axe (d6)",
    complete=numbers.complete,
    bestiary=_bestiary,
    read_own_parts=routines.read_own_parts,
    usual_pools=numbers.usual_pools,
    weapon_effects=sheet.weapon_effects,
    trait_effects=_trait_effects,
    effect_words=sheet.EFFECT_WORDS,
    helpless=(Effect(_HELPLESS, source="hit in melee"),),
    rounds_in_a_minute=6,
    fixed_damage=True,
    unread_is_by_hand=True,
    splits_types=True,
    unarmed=sheet.NO_WEAPON,
    turns=BY_SIDES,
    initiative=InitiativeRules(Die(6), is_shared_by_copies=False, is_usual=True, when=EACH_ROUND),
    saves=saves.SAVE_RULES,
    attack=GAME.attack,
    outcomes=attack.OUTCOMES,
    options=attack.OPTIONS,
    rolls_to_hit=True,
    sure_hit=attack.HIT,
    to_hit=lambda who, weapon: GAME.bonus(who, weapon).value,
    verbs=(Verb("rest", "WHO rest", "A long one heals d3", _rest),),
    conditions=("paralysed", "asleep", "poisoned", "blinded", "charmed", "prone"),
    badges=lambda who, state: [card.armor_class(GAME, who)],
    card=_card,
    summing_up=sheet.experience,
    help=HELP,
    rule_words=("attack", "hit", "spell"),
    depends_only_on_sheets=True,
    tactics="A save that is not on a sheet needs 14.",
)
