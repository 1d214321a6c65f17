"""What would be a label that does nothing, after `is`. Such a line is left to the plain phrases."""

import re

from tracker.engine.encounter import Encounter
from tracker.engine.ruleset import Ruleset
from tracker.engine.text import comparable
from tracker.language.stats import labels_of
from tracker.language.typed_sheets import OTHER_GAMES_LABELS

_STRUCK = "hit|shot|bitten|struck|stabbed|slashed|clawed|attacked"
_EACH_TURN = "(?:per|each|every|a) (?:turn|round)"
_SAYINGS = (
    # A condition, with a word that is no part of its name
    "(?:now|also|still) .+|.+ (?:now|too|as well|again)",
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
    rf".+ for \S+(?: damage)? {_EACH_TURN}|[^(]+(?:,| and) (?:takes?|loses?) \S+(?: \w+)? {_EACH_TURN}.*",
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
    is_by_someone = re.fullmatch(r"(\w+) by \D+", text)  # as a label, it would not have its effects
    if is_by_someone and is_by_someone[1] in state.definitions:
        return True
    return bool(_SAYS_SOMETHING_ELSE.fullmatch(text.replace(ruleset.main_pool, "hp")))
