"""Into the Odd, by Chris McDowall. Cairn, which descends from it, is in cairn.py."""

from msgspec.structs import replace

from tracker.engine.effects import Effect
from tracker.engine.ruleset import Ruleset
from tracker.engine.sheet import Weapon
from tracker.engine.sheet_rules import MoraleRules
from tracker.rulesets.odd import actions, cairn, saves, sheet
from tracker.rulesets.odd.sentences import sentence

HELP = """\
# The authors' rules (Chris McDowall, Into the Odd; those marked are from Yochai Gal's Cairn)
Damage | Attacks always hit, for the roll minus Armor. Unarmed is d4.
d8+d8 | Roll both and keep the higher (Cairn). 2d8 is a sum.
Impaired, Enhanced | Roll d4, or d12, whatever the weapon.
Critical damage | Damage beyond HP comes off STR; then a STR save, or down. Dead at 0 STR.
Scars | A PC brought to exactly 0 HP gets one.
Save | A d20 at or under the score. 1 always passes, 20 always fails.
Ganging up | All roll, and only the highest counts (Cairn).
Detachment | Attacks on one are Impaired without blast; its own on an individual are Enhanced (Cairn).
# Our rulings, where the rules are silent
Impaired, Enhanced | They do not stack, and they cancel.
Critical damage | Only “not down” ends it. Rest refills HP alone; lost scores carry to the next fight.
Several attacks | By one combatant on one target, they too keep only the highest.
cover, grappled | An attack on someone in cover is Impaired, and so is one by the grappled.
Morale | “morale” is a WIL save for any foe with no Morale score. It is never offered.
Deprived | Rest gives no HP.
Triggers | on hit, on critical. A note that starts with Critical Damage is announced when it happens.
"""

RULESET = Ruleset(
    name="odd",
    title="Into the Odd",
    fields=sheet.FIELDS,
    main=sheet.HP,
    example="Bandit, 4 HP, 1 Armor, 12 STR, shortsword (d6)",
    attack=actions.attack,
    outcomes=actions.OUTCOMES,
    complete=sheet.complete,
    weapon_effects=sheet.weapon_effects,
    trait_effects=sheet.trait_effects,
    note_effects=sheet.note_effects,
    fixed_damage=True,
    pools_swings=True,
    other_moments=(sheet.CRITICAL,),
    effect_words=sheet.EFFECT_WORDS,
    condition_effects=sheet.condition_effects,
    badges=sheet.badges,
    card=sheet.card,
    help=HELP,
    options=actions.OPTIONS,
    verbs=actions.VERBS,
    sentences=sentence,
    conditions=("deprived", "fleeing", "prone", "stunned", "paralyzed", "cover", "grappled"),
    unarmed=Weapon("unarmed", "d4"),
    react=actions.react,
    track=sheet.track,
    saves=saves.SAVE_RULES,
    helpless=(Effect("exposed", source="exposed"),),
    morale=(MoraleRules(), replace(saves.MORALE_BY_WILL, is_offered=False)),
    rule_words=("blast", "scar", "fatigue"),
    keep=sheet.keep,
    depends_only_on_sheets=True,
    tactics="Those who are up together gang up on a target that they share, so the careful spread out.",
)


CAIRN = cairn.descended_from(RULESET)
