"""What would be a label that does nothing, after `is`. Such a line is left to the plain phrases."""

import re

from tracker.engine.encounter import Encounter
from tracker.engine.ruleset import Ruleset
from tracker.engine.text import comparable
from tracker.language.plain.vocabulary import ATTACK_WORDS
from tracker.language.stats import labels_of
from tracker.language.typed_sheets import OTHER_GAMES_LABELS

_STRUCK = "hit|shot|bitten|struck|stabbed|slashed|clawed|attacked"
_EACH_TURN = "(?:per|each|every|a) (?:turn|round)"
_SAYINGS = (
    # A condition, with a word that is no part of its name
    "(?:now|also|still|just) .+|.+ (?:now|too|as well|again)",
    "knocked (?:prone|out|down|over|unconscious)(?: by .+)?|out cold",
    # The end of one
    "(?:back )?(?:on (?:his|her|its|their) feet|up)|standing(?: up)?|awake|free|(?:cured|free) of .+",
    # Damage and healing
    "(?:down |back )?(?:at|to|on) [0-9]+ (?:hp|hit points)|(?:down to|at) [0-9]+|down [0-9]+ hp",
    "(?:back )?up (?:with|at) [0-9]+ hp",
    f"(?:{_STRUCK}|healed|hurt|damaged|burned) (?:for|by) [0-9]+(?: hp| hit points| damage)?(?: by .+)?",
    f"(?:{_STRUCK}|healed) by .+|healed [0-9]+(?: hp)?|taking [0-9]+ damage",
    "(?:back |healed )?(?:to|at) full(?: hp| health)?|(?:fully|completely) healed|healed fully",
    r".+ for [0-9]+ damage",
    rf".+ for \S+(?: \w+)? {_EACH_TURN}|[^(]+(?:,| and) (?:takes?|loses?) \S+(?: \w+)? {_EACH_TURN}.*",
    # Leaving the fight
    "(?:killed|slain|destroyed)(?: by .+)?|(?:both|all) dead|defeated",
    "gone|out of (?:the )?(?:fight|combat)|running away|surrendering",
    # Turns and deeds
    "done|(?:up )?next|(?:going|about|trying) to .+|attacking .+",
    ".+(?:,| and) (?:.+ )?(?:takes?|loses?|heals?|gains?) [0-9]+(?: hp| damage)?",
    ".+(?:,| and) (?:.+ )?(?:flees|dies|drowns|surrenders)",
    # The sheet
    "an? (?:pc|player|ally|hireling|retainer|foe|enemy)(?: character)?",
    "on (?:our|the party['’]s|the players['’]) side|with (?:us|the party)",
    r"wearing [0-9]+ armou?r|(?:called|named) \S+",
)
_SAYS_SOMETHING_ELSE = re.compile("|".join(_SAYINGS))


def says_something_else(text: str, ruleset: Ruleset, state: Encounter) -> bool:
    text, known = comparable(text), {*ruleset.conditions, *state.definitions}
    if text in known:
        return False
    stat = re.fullmatch(r"(?:at )?(?:(\D+) [0-9]+|[0-9]+(?:st|nd|rd|th)? (\D+))", text)  # level 2
    if stat and (stat[1] or stat[2]) in {*labels_of(ruleset), *OTHER_GAMES_LABELS} - known:
        return True
    if _goes_on_to_a_deed(text, state):
        return True
    is_wordier = re.fullmatch(r"(?:in|behind|under|taking|being|getting) (\w+)(?: (?:for|until) .+)?", text)
    if is_wordier and is_wordier[1] in known:  # `in cover` would not count as `cover`
        return True
    is_by_someone = re.fullmatch(
        r"(\w+) by [^0-9(]+(?:[0-9]+ (?:round|turn)s?)?", text
    )  # as a label, it would not have its effects
    if is_by_someone and is_by_someone[1] in known & {*state.definitions, "grappled"}:
        return True
    return bool(_SAYS_SOMETHING_ELSE.fullmatch(text.replace(ruleset.main_pool, "hp")))


def _goes_on_to_a_deed(text: str, state: Encounter) -> bool:
    """As `prone and the troll is stunned` does, or `hidden and stabs the orc for 4`."""
    names = "|".join(re.escape(word) for who in state.in_order() for word in comparable(who.name).split())
    someone = f"(?:the )?(?:{names}|s?he|they|him|her|them|it)(?: [0-9]+)?"
    deeds = (
        rf"{someone} (?:are|\w+s)",
        f"(?:{'|'.join(ATTACK_WORDS)})e?s (?:at )?{someone}",
        "(?:runs|runs away|runs off|next|next turn)$",
    )
    return bool(re.search(rf"^[^(]+(?:,| and| so| then| but) (?:{'|'.join(deeds)})(?= |$)", text))
