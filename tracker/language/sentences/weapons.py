"""Which weapon a sentence means: whoever bites does so with a bite, and whoever shoots with a bow."""

import re

from tracker.engine.combatant import Combatant
from tracker.engine.effects import Area
from tracker.engine.errors import Refused
from tracker.engine.ruleset import Ruleset
from tracker.engine.sheet import Weapon
from tracker.engine.swings import named_like
from tracker.engine.text import as_one_word, comparable, listed
from tracker.language.weapons import WEAPON_WORDS, sounds_ranged

_AT_CLOSE_QUARTERS = ("stab", "slash", "swing", "cut", "chop", "hack", "slice", "backstab", "bash", "smash")
_FROM_AFAR = (
    "shoot",
    "shot",
    "fire",
    "snipe",
    "zap",
    "blast",
    "open fire",
    "loose an arrow",
    "put an arrow in",
)
_BARE_HANDED = ("punch", "kick", "punched", "kicked")
_AS_A_NOUN = {"chomp": "bite", "bitten": "bite", "stung": "sting", "clawed": "claw", "gored": "gore"}


def weapon_for(who: Combatant, verb: str, named: str, ruleset: Ruleset) -> str:
    """As it is typed after a slash. It is empty for the one in hand."""
    if named:
        ending_so = [
            it for it in who.attacks if as_one_word(it.name).endswith(named)
        ]  # `sword` is a longsword
        is_the_end = len(ending_so) == 1 and not named_like(named, who.attacks)
        return as_one_word(ending_so[0].name) if is_the_end else named
    found = _suited_to(verb, who.attacks)
    if verb in _BARE_HANDED and ruleset.unarmed and not found:
        return (
            ""
            if any(re.search("fist|hoo[fv]", it.name.lower()) for it in who.weapons)
            else ruleset.unarmed.name
        )
    if not found or len(who.attacks) == 1:
        return ""
    if who.weapon in found and (found[1:] or verb in _AT_CLOSE_QUARTERS):
        return ""
    if found[1:]:
        raise Refused(f"Say with what: {listed((f'with {it.name}' for it in found), 'or')}.")
    return as_one_word(found[0].name)


def _suited_to(verb: str, weapons: tuple[Weapon, ...]) -> list[Weapon]:
    """Nothing, for a verb that suits any weapon."""
    if verb in _FROM_AFAR:
        lasting = [it for it in weapons if _shoots(it) and not it.limit]
        unusual = [it for it in weapons if not re.search(rf"\b{WEAPON_WORDS}$", comparable(it.name))]
        return lasting or list(filter(_shoots, weapons)) or unusual
    noun = _AS_A_NOUN.get(verb, verb)
    named = [it for it in weapons if comparable(it.name).rpartition(" ")[2] in (noun, f"{noun}s")]
    if named or verb not in _AT_CLOSE_QUARTERS:
        return named
    return [it for it in weapons if not (_shoots(it) or it.has(Area) or it.limit)]


def _shoots(weapon: Weapon) -> bool:
    return weapon.has("ranged") or (sounds_ranged(weapon) and not weapon.has("melee"))
