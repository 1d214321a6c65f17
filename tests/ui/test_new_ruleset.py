import re
from pathlib import Path

from tracker.rulesets import RULESETS

PAGE = Path(__file__).parents[2] / "docs" / "adding-a-ruleset.md"


def test_the_manuals_tiny_ruleset_plays_on_the_real_screen(gm, monkeypatch):
    module = {}
    exec(re.search(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)[1], module)
    monkeypatch.setitem(RULESETS, "fencing", module["RULESET"])
    table = gm()
    keys = "n<down><down><down><enter>add Ana, pc, Poise 3, foil d6<enter>"
    keys += "add<enter>Rival<tab>3<tab>foil d6<tab><tab>5<ctrl+s> r 6<enter>r"
    screen = table.press(keys).screen
    assert "[6] is a touch: Rival 3 → 2" in screen and "Guard 5" in screen
    assert "1–4 parry 67% · 5–6 touch 33%" in screen
    assert table.press("<escape>forecast<enter>").wait_for("done").wait_for("The party wins")
    assert re.search(r"Touches.*\n. Ana +1 +0 +1", table.press("<escape>end<enter>").screen)
