import re
from pathlib import Path

import pytest

from tracker.rulesets import RULESETS

PAGE = Path(__file__).parents[2] / "docs" / "adding-a-ruleset.md"


@pytest.fixture
def fencing(monkeypatch):
    module = {}
    exec(re.search(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)[1], module)
    monkeypatch.setitem(RULESETS, "fencing", module["RULESET"])


def test_the_manuals_tiny_ruleset_plays_on_the_real_screen(gm, fencing):
    table = gm()
    keys = "n" + "<down>" * (len(RULESETS) - 1) + "<enter>add Ana, pc, Poise 3, foil d6<enter>"
    keys += "add<enter>Rival<tab>3<tab>foil d6<tab><tab>5<ctrl+s> r 6<enter>r"
    screen = table.press(keys).screen
    assert "[6] is a touch: Rival 3 → 2" in screen and "Guard 5" in screen
    assert "1–4 parry 67% · 5–6 touch 33%" in screen
    assert table.press("<escape>forecast<enter>").wait_for("done").wait_for("The party wins")
    assert re.search(r"Touches.*\n. Ana +1 +0 +1", table.press("<escape>end<enter>").screen)


def test_it_gets_sides_ticks_effects_and_uses_with_no_work(fight, fencing):
    table = fight(
        "add Ana, pc, Poise 3, foil (d6, x2, on touch: nicked 1 (1 each turn))",
        "a set dart (d6, 1/rest), wine (heal 1, 1 use)",
        "add Second, ally, Poise 3",
        "add Rival, Poise 9, Guard 4, Morale 7, foil (d6)",
        "house turns sides",
        "r is wary (Guard +1)",
        "next",
        "r 4 5",
        rules="fencing",
    )
    assert "[4] is parried" in table.said and (table.left("r"), table.state.turn) == (8, "s")
    assert str(table["r"].figure("guard")) == "5 (wary +1)"
    assert table.type("next").left("r") == 7
    table.type("a -1", "a use wine", "a>r /dart 6").refuses("a>r /dart", "used up")
    assert (table.left("a"), table.type("a rest")["a"].uses()["dart"].left) == (3, 1)
    assert table.type("r -2", "y 6 6")["r"].status.out == "fled"
