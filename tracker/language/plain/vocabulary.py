"""The words that plain phrases know, by kind."""

import re

ATTACK_WORDS = (
    "attack", "hit", "shoot", "shot", "strike", "struck", "slash", "bite", "bit", "claw", "stab", "punch",
    "kick", "smash", "bash", "swing", "fire", "blast", "zap", "gore", "sting", "slam", "cut", "chop", "lunge",
    "charge", "club", "hack", "cleave", "swipe", "smite", "pummel", "skewer", "slice", "maul",
    "spear", "jab", "stomp", "crush", "wallop", "scratch", "impale", "crit",
    "gash", "slug", "thump", "bludgeon", "target", "smack", "thrust", "backstab", "clobber", "swarm",
    "drain", "scorch", "rake", "pounce", "trample", "whip", "lash", "snipe", "chomp", "bonk", "snap",
)  # fmt: skip

# What deals damage without being a combatant.
HAZARDS = (
    "trap", "fire", "fireball", "firebomb", "bomb", "explosion", "blast", "bolt", "missile", "ray",
    "lightning", "flame", "acid", "poison", "lava", "rock", "boulder", "rubble", "ceiling",
    "spike", "fall", "spell", "flask", "grenade", "oil", "torch", "bottle", "dynamite", "cannon", "debris",
)  # fmt: skip
# Verbs that the rules take no notice of.
SCENERY = (
    "move", "walk", "step", "jump", "climb", "draw", "shout", "yell", "pick", "call", "open", "roar", "howl",
    "advance", "dash", "disengage",
)  # fmt: skip
# Conditions that a phrase may give or lift by their verb, though no rule knows them: `wren blesses ana`.
USUAL_CONDITIONS = (
    "blessed", "blinded", "charmed", "cursed", "dazed", "disarmed", "entangled", "fatigued", "frightened",
    "hasted", "paralyzed", "pinned", "poisoned", "restrained", "slowed", "stabilized", "stunned", "webbed",
    "asleep", "bleeding", "burning", "invisible", "paralysed", "raging", "stable",
)  # fmt: skip
PAST_ARMOR = "(?:ignor(?:ing|es)|no|through|after) armou?r"
LYING = ("prone", "asleep", "sleep", "sleeping", "unconscious")
STOPS = ("paralyzed", "paralysed", "stunned", "frozen", "petrified")
HOLDS = ("grappled", "grabbed", "restrained", "entangled", "held", "pinned", "webbed")

# Other words for a verb. The palette finds it by these too. An s, d or ed at the end of any word is allowed.
OTHER_WORDS = {
    ">": ATTACK_WORDS,
    "+/-": ("damage", "dmg", "hurt", "takes", "heal", "hp"),
    "next": ("end turn", "start", "pass", "done"),
    "init": ("initiative",),
    "remove": ("delete",),
    "hold": ("wait", "delay"),
    "use": ("drink", "quaff", "eat", "cast"),
    "flees": ("flee", "fled", "run", "escape", "retreat", "scatter", "leave"),
    "surrenders": ("surrender", "yield"),
    "returns": ("return",),
    "dies": ("died",),
    "reveal": ("unhide",),
    "quit": ("exit",),
    "end": ("end fight", "finish"),
}

GROUP_WORDS = {
    "enemies": "foes", "monsters": "foes", "heroes": "pcs", "players": "pcs", "everyone in party": "party",
    "everyone on party": "party", "whole party": "party",
}  # fmt: skip
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
LEAD_INS = (
    "ok", "okay", "so", "and", "now", "then", "please", "let['’]?s", "oops", "sorry", "actually", "no wait",
    "oh", "alright", "i forgot(?: that)?",
)  # fmt: skip


def stems(word: str) -> list[str]:
    """The word, and what it might be without an ending: `stabbed` may be `stab`."""
    cut = [word.removesuffix(ending) for ending in ("s", "es", "d", "ed")]
    return list(dict.fromkeys([word, *cut, re.sub(r"(.)\1ed$", r"\1", word)]))
