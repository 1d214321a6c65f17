import re
from pathlib import Path

import tracker

RULE_WORDS = (
    r"grit|whiff|whack|dodge|fierce|vitality|brawn|mook|detachment|enhance|impair|counterattack|defense"
)


def test_no_rule_word_is_used_outside_the_rulesets():
    package = Path(tracker.__file__).parent
    found = {}
    for path in package.rglob("*.py"):
        # Docstrings and comments may use a ruleset as their example.
        code = re.sub(r'""".*?"""|#[^\n]*', "", path.read_text(encoding="utf-8"), flags=re.DOTALL)
        if "rulesets" not in path.relative_to(package).parts and (
            words := re.findall(RULE_WORDS, code, re.IGNORECASE)
        ):
            found[path.name] = words
    assert found == {}
