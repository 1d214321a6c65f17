"""The `5e` ruleset, put together."""

from collections.abc import Iterator

from tracker.engine.bestiary import BestiaryReader
from tracker.engine.combatant import Combatant
from tracker.engine.commands import Rest
from tracker.engine.encounter import Encounter
from tracker.engine.happenings import ActionDone, Happening
from tracker.engine.outcomes import Outcome
from tracker.engine.ruleset import Option, Ruleset, Span, Verb
from tracker.engine.scene import Scene
from tracker.engine.sheet import TEMP
from tracker.engine.sheet_rules import InitiativeRules
from tracker.engine.text import comparable
from tracker.rulesets.d20 import attack, card, sheet
from tracker.rulesets.d20.attack import Game
from tracker.rulesets.d20.fifth import concentration, conditions, dying, numbers, saves
from tracker.rulesets.d20.fifth.sentences import sentence

HELP = """\
# The game's rules (System Reference Document 5.2.1, by Wizards of the Coast)
Attack | A d20 plus the weapon's bonus must reach the AC. A 1 misses. A 20 is critical, and doubles the dice.
adv, dis | Two d20s. Conditions give them by themselves, and any of each cancels all.
Damage | For each type apart: half for a save, then resistance, then vulnerability.
At 0 HP | A PC is dying, or dead if the damage left over reaches its maximum. Anyone else is dead.
Death saves | 10 passes, a 1 is two failures, a 20 gives 1 HP. Damage is a failure. Three of either settle it.
Concentration | o is restrained while a concentrates. Damage to Ana then offers her CON save.
Legendary Actions 3 | A weapon tagged legendary, or legendary 2, spends them. They refill on its turn.
Legendary Resistance 3/day | When it fails a save, you are asked whether it passes instead.
Rest | rest refills what is per rest. rest long refills HP and everything else.
# Our rulings, where the rules are silent
A PC | It needs only AC and HP. Type what the player calls: o =17 =9, and crit for a natural 20.
adv, dis, flat | On the line, each overrules what the conditions give.
Distance | An attack is from 5 feet away, unless it is ranged.
Surprise | surprise costs a turn.
By hand | grappled, charmed, deafened, exhaustion, and whatever no rule reads, such as Pack Tactics.
"""
GAME = Game(
    armor_class=lambda who: who.figure(numbers.AC.key, sheet.USUAL_AC) + conditions.cover(who),
    edge=conditions.edge_of_an_attack,
    has_critical_hits=True,
)
_OPTIONS = (
    Option(conditions.ADVANTAGE, "advantage"),
    Option(conditions.DISADVANTAGE, "disadvantage"),
    Option(conditions.FLAT, "one d20, whatever the conditions"),
    Option(
        attack.CRITICAL,
        "a critical hit, with a called total",
        said=("critical", "critical hit"),
        implied_by=("crit",),
    ),
    *attack.OPTIONS,
)


def _react(scene: Scene, happening: Happening) -> None:
    if isinstance(happening, ActionDone):
        concentration.after_an_action(scene, happening)
    else:
        dying.react(scene, happening)


def _badges(who: Combatant, state: Encounter) -> Iterator[Span]:
    yield card.armor_class(GAME, who)
    if uses := who.uses().get(numbers.LEGENDARY_ACTIONS):
        yield Span(f"legendary {uses.left}", "great" if uses.left else "quiet")


def _card(who: Combatant, state: Encounter) -> Iterator[list[Span]]:
    yield [*dying.on_the_card(who), card.armor_class_in_full(GAME, who)]
    yield from card.weapons(GAME, who)
    known = [it for it in numbers.ABILITIES if it in who.stats or numbers.save_bonus(who, it).value]
    if bonuses := " ".join(f"{it.upper()} {numbers.save_bonus(who, it).value:+}" for it in known):
        yield [Span(f"saves {bonuses}", "quiet")]


def _rest(scene: Scene, command: Rest) -> None:
    for id in command.who if command.is_long else ():
        scene.say(f"Rest: {scene.refill(id, *(name for name in scene[id].pools if name != TEMP))}.")
    if not command.is_long:
        scene.hint("Hit Point Dice are by hand: heal what each player rolls. For a night's rest: rest long")


def _bestiary() -> BestiaryReader:
    from tracker.rulesets.d20.fifth.bestiary import READER  # only an import needs it

    return READER


RULESET = Ruleset(
    name="5e",
    title="The fifth edition, SRD 5.2.1",
    fields=numbers.FIELDS,
    example="Ogre, AC 11, HP 68, STR 19, club (+6, 2d8+4 bludgeoning)",
    complete=numbers.complete,
    bestiary=_bestiary,
    weapon_effects=numbers.weapon_effects,
    trait_effects=numbers.trait_effects,
    effect_words=conditions.EFFECT_WORDS,
    condition_effects=lambda name: conditions.EFFECTS.get(comparable(name), ()),
    kept_up_by={"concentrates": concentration.CONCENTRATING},
    note_effects=numbers.note_effects,
    remarks=numbers.remarks,
    fixed_damage=True,
    unread_is_by_hand=True,
    splits_types=True,
    unarmed=sheet.NO_WEAPON,
    initiative=InitiativeRules(bonus=numbers.initiative_bonus, is_usual=True),
    saves=saves.SAVE_RULES,
    attack=GAME.attack,
    outcomes=(*attack.OUTCOMES, Outcome(attack.CRITICAL, "critical", "great", "Crits", counts_as=attack.HIT)),
    options=_OPTIONS,
    rolls_to_hit=True,
    rounds_in_a_minute=numbers.ROUNDS_IN_A_MINUTE,
    sure_hit=attack.HIT,
    to_hit=lambda who, weapon: GAME.bonus(who, weapon).value,
    verbs=(
        dying.DEATH_SAVE,
        dying.STABILIZE,
        concentration.SAVE,
        Verb("rest", "WHO rest", "A long one refills HP", _rest),
    ),
    sentences=sentence,
    conditions=(
        *(name for name in conditions.EFFECTS if name != "paralysed"),
        *("grappled", "charmed", "deafened", "exhaustion", "stable", concentration.CONCENTRATING),
    ),
    react=_react,
    badges=_badges,
    fallen_badges=dying.badges,
    card=_card,
    reminders=numbers.legendary_actions_left,
    summing_up=sheet.experience,
    help=HELP,
    rule_words=("attack", "hit", "spell", "advantage", "disadvantage", "action"),
    depends_only_on_sheets=True,
    tactics="Legendary Resistance is always used, and nobody tends the dying.",
)
