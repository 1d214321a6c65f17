"""d20 Rethought, from the blog dagda-mor.blogspot.com."""

from tracker.engine.ruleset import Ruleset
from tracker.rulesets.rethought import attack, card, checks, damage, focusing, sheet
from tracker.rulesets.rethought.sentences import sentence

HELP = """\
# The author's rules (d20 Rethought, dagda-mor.blogspot.com)
Damage | Dice only. Brawn adds weapon dice in melee; tricks add dice by source.
Dice cap | A hit inflicts check minus Defense dice, at least 1. A tie hits.
Resistance N | N dice of that type count 1. With Vulnerability, their highest. Immunity ignores them.
Focus | X Vitality and X Resolve buy +X on the next check, after the result cap.
Defense check | A move action: d20 + Defense - 10, used when higher.
Secondary effect | The check plus the dice inflicted, against a passive score.
Mooks | They save against 10 + dice + half the largest die, and take no damage.
Tracks | Vitality, then Wounds: helpless below 0, dead at -10. Mental attacks: Will, Resolve, then Trauma.
# Our rulings, where the articles are silent
Pool | Brawn grows the first term. Extras carry the weapon's tags. Immune dice leave first; the largest stay.
Check | A natural 1 or 20 is nothing special. Several targets share one check.
Tricks | trick Backstab (2d sneak) on the sheet, and with backstab on the line or among a weapon's tags.
Caliber | weapon die d10 sizes each weapon's first term. Weapon Focus raises it one size, up to d12.
Skills | test athletics uses Athletics +7 from the sheet, unless the line gives a bonus.
Plain damage | -3d6 fire meets Resistance, Vulnerability and Immunity. A flat amount meets only Immunity.
Types | They match on their first word. A die both resisted and vulnerable is rolled.
Focus | It adds up, serves any d20 but initiative, and cannot down its user. No cap without Cap N.
Defense check | It holds against everyone until that combatant's next turn starts.
Effects, saves | Reaching the number is enough. A failed save, or plain damage, downs a mook.
Down | With no Wounds on the sheet, at 0 Vitality. Losing all Resolve downs no one.
"""

RULESET = Ruleset(
    name="rethought",
    title="d20 Rethought",
    fields=sheet.FIELDS,
    main=sheet.VITALITY,
    example="Ogre, Vitality 40, Defense 15, Brawn 2, club (+6, 2d8)",
    attack=attack.attack,
    outcomes=attack.OUTCOMES,
    complete=sheet.complete,
    weapon_effects=sheet.weapon_effects,
    trait_effects=sheet.trait_effects,
    effect_words=sheet.EFFECT_WORDS,
    rolls_to_hit=True,
    to_hit=lambda who, weapon: sheet.attack_figure(who, weapon).value,
    saves=checks.TESTS,
    defend_dice=damage.defend_dice,
    badges=card.badges,
    card=card.card,
    help=HELP,
    options=attack.OPTIONS,
    verbs=checks.VERBS,
    sentences=sentence,
    conditions=("prone", "stunned", "pinned", "grappled", "blinded", "shaken"),
    track=sheet.track,
    react=attack.react,
    rule_words=("focus", "check"),
    needs_no_pool=sheet.is_mook,
    remarks=sheet.remarks,
    recover=sheet.recover,
    gamble=focusing.focus_gamble,
    with_care=focusing.focus_if_it_pays,
    depends_only_on_sheets=True,
    tactics="Nobody defends or adds extra dice. The careful focus when it pays.",
)
