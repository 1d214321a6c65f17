"""The overloaded damage die, by W. F. Smith."""

from tracker.engine.effects import Effect
from tracker.engine.ruleset import Ruleset
from tracker.rulesets.prismatic import actions, attack, card, dodging, sheet
from tracker.rulesets.prismatic.sentences import sentence

HELP = """\
# The author's rules (W. F. Smith, Prismatic Wasteland)
Damage | One roll, no to-hit. PCs add STR, or DEX if ranged or finesse. Above Defense, all of it lands.
Whiff | Any 1: no damage, and the defender may counterattack. A Fierce one does.
Whack | All highest faces: ignores Defense and adds level.
Specialist | Whacks on any highest face with no 1. Whiffs on a 1 with no highest face.
Reload X | Any die at X or lower empties the weapon.
Enhance | For an advantage, add e to the attack. Its smallest die is one size larger: a d6 becomes a d8.
Impair | For a disadvantage, add i. The largest die is one size smaller. An Impaired d4 deals 1.
Dodge | A PC spends DEX to avoid an attack: 1, or 1d4 in medium armor, or 1d6 in heavy.
Stat test | A d20. Advantage and disadvantage cancel and stack to three; more is automatic.
# Our rulings, where the article is silent
Steps | They cancel first. The conditions grappled and cover each Impair once.
No dice | The whole pool counts 1; modifiers and Defense apply; nothing empties.
Dodge | It comes off the score, needs 1 point and always works. A Reload weapon still rolls.
Counterattack | Offered to any standing, armed defender. The turn does not move.
Exploding | Highest faces roll again and add. Only first faces Whiff, Whack or empty.
Stat test | One more d20 per step. Reaching vs succeeds. A kept 20 or 1 is critical.
Crowds | Each pair rolls separately; d dodges every attack and pays for each. d a,b names who dodges.
close | A ranged weapon at point blank is Impaired.
area | One roll against each target's Defense, and no counterattack.
Triggers | on hit, on Whack, on Whiff, on miss. A Whack is a hit too, and a Whiff falls on the attacker.
Down | At 0 Grit. Wounds, spent DEX and empty weapons last until rest.
"""

RULESET: Ruleset = Ruleset(
    name="prismatic",
    title="The overloaded damage die",
    fields=sheet.FIELDS,
    main=sheet.GRIT,
    example="Wirewolf, Grit 24, Defense 3, Fierce, bite (d8)",
    attack=attack.attack,
    outcomes=attack.OUTCOMES,
    complete=sheet.complete,
    weapon_effects=sheet.weapon_effects,
    trait_effects=sheet.trait_effects,
    effect_words=sheet.EFFECT_WORDS,
    saves=actions.TESTS,
    helpless=(Effect("exposed", source="exposed"),),
    rule_words=("dodge", "counterattack", "reload", "enhance", "impair", "advantage", "disadvantage"),
    level_field=sheet.LEVEL,
    badges=card.badges,
    card=card.card,
    help=HELP,
    options=attack.OPTIONS,
    verbs=actions.VERBS,
    sentences=sentence,
    house_rules=(sheet.COUNTER, sheet.DODGE, sheet.DODGED_SHOT),
    conditions=("grappled", "cover", "prone", "stunned", "blinded", "poisoned"),
    weapon_names=tuple(sheet.READY_MADE),
    remarks=sheet.remarks,
    gamble=dodging.dodge_gamble,
    instead_of_attack=actions.reload_if_empty,
    reaction=lambda target, state, attack, answers: dodging.as_a_reaction(
        target, state, attack, answers, RULESET
    ),
    with_care=dodging.dodge_if_it_pays,
    depends_only_on_sheets=True,
    tactics="Reloading takes a turn, and only the Fierce counterattack. The careful dodge when it pays.",
)
