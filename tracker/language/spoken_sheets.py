"""From a sheet that is said as a sentence to the words of a stat line."""

import re

from tracker.engine.dice import DICE
from tracker.engine.errors import Refused
from tracker.engine.ruleset import Ruleset
from tracker.engine.text import COUNTS
from tracker.language import stats
from tracker.language.statline import parts_of

# In lower case before a name, as in `add player Ana`.
ROLES = {"pc": "pc", "player": "pc", "ally": "ally", "npc": "npc", "monster": "foe", "enemy": "foe"}
_ARRIVES = (
    r"(?:(?:join|enter|appear|arrive|emerge)(?:s|e?d)?\b"
    r"|(?:show|turn|burst|come|climb|crawl|rise|rush|charge|step|drop|jump|leap|run|walk|pour)(?:e?s)?"
    r" (?:up|in|into|out|from|through|down|over)\b)(?: (?!with|as|on|hp|pc|ally)[a-z]+)*"
)
_ON_OUR_SIDE = (
    r",? (?:on (?:our|the (?:party|players?|pcs?)['’]?s?) side"
    r"|(?:who )?fights (?:for|with|alongside) (?:us|the party)|an? npc ally)"
)
_HELPS = r"\b(?:hireling|retainer|companion)s?\b|(?:^|\ban? )(?:allied|friendly) "
_WORDY = (
    (r",? (?:is |as )?an? (level [0-9]+) (pc|player|ally)(?: character)?\b", r", \1, a \2"),
    (r"(?<=[a-z]) (?:as an? |is an? |as |an? |(?=player))(pc|player|ally)(?= hp | [0-9])", r" as a \1"),
    (r"^([^,0-9]+) (level [0-9]+) (pc|player|ally) ", r"\1, \2, \3, "),
    ("^(?:a )?new (?=pc |player )|^one (?=[a-z]+ .*[0-9])| to the (?:fight|party)\\b", ""),
    ("(?<=s) (?:each|at|of)(?= hp [0-9]| [0-9]+ ?hp)", ""),
    (rf"\b(?:armed|attacks) with (?:an? )?|(?<=s) for(?= {DICE})", ""),
    (rf"\b(hp [0-9]+|[0-9]+ hp) each (?=[a-z]+ {DICE})", r"\1 "),
    (rf"(?<=[0-9,] )two (?=[a-z]+s {DICE})", "2 "),
    (rf"(?<= )({DICE}) twice$", r"(\1, x2)"),
    (rf",? (healing [a-z]+|cure [a-z]+) ({DICE})(?=,|$)", r", \1 (heal \2)"),
    (r"\b(hp [0-9]+) (d[0-9]+)$", r"\1, attack \2"),
)
_COUNTED = (
    ("an? (?:pair|couple|brace) of ", "2 "),
    ("half a dozen ", "6 "),
    ("(?:a dozen|twelve) ", "12 "),
    ("eleven ", "11 "),
    ("twenty ", "20 "),
    (rf"an? [a-z]+ of (?=(?:[0-9]+|{'|'.join(COUNTS[1:])}) )", ""),
)


def with_its_count_first(text: str) -> str:
    """`a pair of wolves` is `2 wolves`."""
    if vague := re.match("(?:some|several|a few) (?=[a-z]+s\\b)", text):
        raise Refused(f"Say how many: add 3 {text[vague.end() :]}")
    for pattern, count in _COUNTED:
        text = re.sub(f"^{pattern}", count, text)
    return text


def as_a_stat_line(text: str, ruleset: Ruleset) -> str:
    """It may still lack its commas."""
    if re.fullmatch("(?:[0-9]+ )?(?:more |extra |bonus )?(?:damage|dmg)", text):
        raise Refused("“add” brings in a combatant. For more damage: NAME takes 2")
    text = _with_its_name_first(text)
    return _with_helpers_as_allies(_without_chatter(text, ruleset), ruleset)


def role_apart(part: str) -> list[str]:
    """`pc wizard` is a PC, and a wizard."""
    if part in ("player", "player character", "friendly npc"):
        return ["ally" if part == "friendly npc" else "pc"]
    return part.split(" ") if re.fullmatch("pc [a-z]+", part) else [part]


def _with_its_name_first(text: str) -> str:
    """`a goblin named Snik hp 4` is `Snik hp 4, goblin`, and `2 more orcs` are orcs."""
    text = re.sub("^(?:another|more) (?=.*[0-9])", "", text)
    found = re.fullmatch(r"(?:an? )?([a-z]+(?: [a-z]+)?),? (?:called|named) (.+[0-9].*)", text)
    return f"{found[2]}, {ROLES.get(found[1], found[1])}" if found else text


def _without_chatter(text: str, ruleset: Ruleset) -> str:
    """`Pip is a PC with 10 hp and a d4 dagger` is `Pip, pc, 10 hp, d4 dagger`."""
    if '"' in text or "“" in text:
        return text
    labels = stats.any_label(ruleset.fields)
    text = re.sub(
        r" \((pc|player|ally)\),?", lambda found: f", {found[1].lower()},", text, flags=re.IGNORECASE
    )
    if " to the party" in text and not re.search(r"\b(?:pc|player|ally|hireling)\b", text):
        raise Refused("Say “pc” or “ally” in place of “to the party”.")
    for pattern, plain in _WORDY:
        text = re.sub(pattern, plain, text)
    text = re.sub(r"(?<= )([+-][0-9]+) to hit(?= [0-9]*d[0-9])", r"\1", text)
    text = re.sub(
        " join(?:s|ed)? (?:the party|us)(?=,| with )(?!.*\\b(?:pc|player)\\b)", " on our side", text
    )
    text = re.sub(rf"^([^,0-9]*[0-9]*[^,0-9]+?) {_ARRIVES}(?=,| with | as | [0-9]| hp | pc )", r"\1", text)
    text = _with_labelled_scores(text, ruleset)
    text = re.sub(rf" and an? ({DICE}) ([^\W\d]+(?: [^\W\d]+)?)$", r", \2 \1", text)
    text = re.sub(r"^an? (?=[^\W\d]{3}.*[0-9])", "", text)
    stat = rf"(?:[0-9]+ ?(?:{labels})|(?:{labels}) ?[0-9]+)"
    roles = "|".join(ROLES)
    text = re.sub(
        rf"(?:, |,? (?:is|as) )an? ({roles})(?: character)?(?:,? (?:with|who has) |, |$| (?={stat}))",
        lambda found: f", {ROLES[found[1].lower()]}, ",
        text,
        flags=re.IGNORECASE,
    ).removesuffix(", ")
    text = re.sub(rf", an? ({roles}) ([a-z]+),? (?:with|who has) ", r", \1, \2, ", text)
    text = re.sub(rf" and an? (?=[a-z]+ \(?{DICE})", ", ", text)
    found = [stat for part in parts_of(text) for stat in stats.find_stats(part, ruleset)]
    if any(stats.field_of(stat, ruleset) is ruleset.main_field for stat in found):
        return text  # so `revives with 5 hp` is a trait
    for pattern, plain in (
        (r"\bhealth(?= [0-9])|(?<=[0-9] )health\b", "hp"),
        (rf"\b({stat}) each(?=,|$| and | with )", r"\1"),
        (rf",? (?:each )?(?:with|has|have) ({stat})\b", r", \1"),
        (rf"\b({stat}),? (?:and|with) ", r"\1, "),
        (rf", (?:and |with )?an? (?=(?:[^\W\d]+ ){{0,2}}\(?{DICE})", ", "),
    ):
        text = re.sub(pattern, plain, text, flags=re.IGNORECASE)
    return text


def _with_labelled_scores(text: str, ruleset: Ruleset) -> str:
    """`9/13/7` is the three scores, in rules that have three."""
    found = re.search(r"(?<= )([0-9]+)/([0-9]+)/([0-9]+)(?=[ ,]|$)", text)
    pools = (it.label for it in ruleset.fields if it.kind == "pool" and it is not ruleset.main_field)
    scores = [label for label in pools if label.isupper()]
    if not found:
        return text
    if len(scores) != len(found.groups()):
        raise Refused(f"Cannot read “{found[0]}”. Give each number its label: {ruleset.example}")
    return text.replace(found[0], " ".join(map("{} {}".format, scores, found.groups())), 1)


def _with_helpers_as_allies(text: str, ruleset: Ruleset) -> str:
    """`Gruff hireling hp 3` is Gruff, an ally. A stat line that gives a side keeps it."""
    bare = re.sub(_ON_OUR_SIDE, "", text)
    has_a_side = re.search(r"\b(?:pc|player|ally|(?<!^)(?<!\ba )friendly|foe|enemy|neutral|side \w+)\b", bare)
    if '"' in text or "“" in text or has_a_side:
        return text
    helper = re.search(r"(?<=\w)(?: the|,? an?)? (?:hireling|retainer)\b", bare)
    has_a_pool = re.search(rf"(?:hp|{ruleset.main_pool})\b", bare, re.IGNORECASE)  # or it names an entry
    is_a_helper = has_a_pool and re.search(_HELPS, bare)
    if bare == text and not is_a_helper:
        return text
    bare = re.sub("^(?:(?:hireling|retainer) (?=[A-Z][a-z])|(?:friendly|allied) )", "", bare)
    return f"{bare.replace(helper[0], '', 1) if helper and bare[0].isupper() else bare}, ally"
