"""Each sentence of the corpus does what it means, or nothing."""

import re
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.language.in_memory import CORPUS, entered, facts, fight_after, refusal_of
from tracker.engine.errors import Refused
from tracker.language.sentences.patterns import fixed_words
from tracker.language.sentences.reading import SHARED_ROWS
from tracker.play.completing import completions
from tracker.rulesets import RULESETS

_HAS_FREE_TEXT = re.compile(
    r"^(?:add|note|create|new|rename)\b|\b(?:casts?|throws?|set|note|called)\b|\bhp\b.* d[0-9]", re.I
)


def is_changed_by(line, before):
    try:
        return facts(entered(before, line)) != facts(before)
    except Refused:
        return False


@pytest.mark.parametrize("case", CORPUS, ids=lambda case: case["said"])
def test_it_does_what_it_means_or_nothing(case):
    before = fight_after(case["rules"], *case["setup"])
    refusal = refusal_of(before, case["said"])
    if refusal:
        message, suggestions = refusal
        assert not (case.get("must") and case["means"]), message
        assert case.get("refusal", "") in message and len(suggestions) <= 3
        assert case.get("suggests") in (None, *suggestions)
        assert not any(refusal_of(before, line) for line in suggestions)
    else:
        assert "refusal" not in case
        meant = fight_after(case["rules"], *case["setup"], *(case["means"] or []))
        assert facts(entered(before, case["said"])) == facts(meant)


@pytest.mark.parametrize("rules", RULESETS)
def test_a_sentence_that_is_not_simply_said_changes_nothing(rules):
    random, misread = Random(1), []
    for case in (it for it in CORPUS if it["rules"] == rules and it["means"]):
        before, said = fight_after(rules, *case["setup"]), case["said"]
        if not is_changed_by(said, before):
            continue
        words = said.split()
        places = [] if _HAS_FREE_TEXT.search(said) else random.sample(range(len(words) + 1), 2)
        with_a_stranger = [" ".join([*words[:at], "zorbly", *words[at:]]) for at in places]
        for line in (f"if {said}", f"{said.rstrip('.')}?", *with_a_stranger):
            if is_changed_by(line, before) and "zorbly" not in before.step(line).short + _as_new_words(
                before, line
            ):
                misread.append(line)
    assert misread == []


def _as_new_words(before, line):
    """A new condition, a stat and a source of damage are free text."""
    is_a_source = re.search(r"\b(?:from|by|behind|with) (?:the |an? )?(?:\w+ )?zorbly", line)
    return "zorbly" if is_a_source else str(before.step(line).command)


_WORDS = sorted({word for row in SHARED_ROWS for word in fixed_words(row.pattern)})
_FILLINGS = ["ana", "the wolf", "goblins", "3", "19", "d6", "sword", "prone", "hp", "dex", "and", ",", "'s"]


@pytest.mark.parametrize("before", [(), ("a>w",), ("a>w 3",), ("w>a 1",)])
@given(case=st.sampled_from(CORPUS), data=st.data())
def test_no_sentence_is_a_fault_whatever_is_swapped_into_it(before, case, data):
    cast = ("add Ana, pc, hp 20, DEX 9, sword d8", "add Wolf, hp 30, bite d6", "add 3 Goblin, hp 7", "next")
    referee, words = fight_after("prismatic", *cast, *before), case["said"].split()
    for at in data.draw(st.sets(st.integers(0, len(words) - 1), max_size=3)):
        words[at] = data.draw(st.sampled_from(_FILLINGS) | st.sampled_from(_WORDS))
    state = referee.journal.state.copy()
    refusal_of(referee, " ".join(words))
    assert referee.journal.state == state


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("thug blind 2", "t is blind 2"),
        ("will poisend 3 rnds", "w is poisoned 3 rounds"),
        ("ogre inti 9", "ogre init 9"),
        ("rat 2 ded", "r2 dies"),
        ("will hits ogr for 3 and cheers", "w>o =3"),
        ("will is marked for death 2", 'will is "marked for death" 2'),
        ("fix 4 thug blind 2", None),
    ],
)
def test_a_slip_is_one_tab_from_the_right_line(fight, line, meant):
    table = fight("add Will, pc, hp 9, axe d8", "add Thug, hp 9", "add Ogre, hp 9", "add 2 Rat, hp 3")
    offered = [it.line for it in completions(table.fight, line, table.fight.refusal_of(line))]
    assert (offered[0], offered[-1]) == (meant or "fix 4 t is blind 2", f"note {line}")
    assert table.type(offered[0]).said
