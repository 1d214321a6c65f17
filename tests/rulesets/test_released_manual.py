"""A ruleset that follows an earlier release's manual keeps working. Its text here is never edited."""

from pathlib import Path

from tracker.rulesets import RULESETS


def test_fencing_as_the_manual_of_0_1_0_printed_it_still_plays(fight, monkeypatch):
    module = {}
    exec(Path(__file__).with_name("fencing-0.1.0.txt").read_text(encoding="utf-8"), module)
    monkeypatch.setitem(RULESETS, "fencing", module["RULESET"])
    table = fight("add Ana, pc, Poise 3, foil (d6)", "add Rival, Poise 2, Guard 4", "next", rules="fencing")
    assert table.type("r 3").said == "[3] is parried."
    assert table.type("r 4").said == "[4] is a touch: Rival 2 → 1."
    assert table.restart().type("fix 4 6")["r"].down
