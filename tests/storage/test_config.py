"""A config that cannot be read stops whatever would be made under the wrong rules, and nothing else."""

import pytest

from tests.table import Table, tracker
from tracker.engine.errors import Refused
from tracker.play.user_data import UserData

BROKEN = 'theme = "light"\nrules\u00a0= "odd"\n'


@pytest.mark.parametrize("campaign", ["", "Tuesdays"])
def test_nothing_is_created_or_imported(folder, tmp_path, campaign):
    user_data = UserData(folder)
    user_data.go_to_named(campaign, creating=True)
    Table(user_data, "old", None).type("add Ana, pc, Grit 9").close()
    user_data.folder.campaign_config.write_text(BROKEN, encoding="utf-8")
    (tmp_path / "imp.md").write_text("Imp, 3 HP, claw (d6)")
    before = set(folder.rglob("*.toml"))
    for command in (("play", "new"), ("import", tmp_path / "imp.md")):
        done = tracker(*command, "--campaign", campaign)
        assert done.returncode == 2 and "rules<NO-BREAK SPACE>= " in done.stderr and "line 2" in done.stderr
    assert set(folder.rglob("*.toml")) == before
    assert "9 → 8" in tracker("play", "old", "--campaign", campaign, typed="a -1").stdout


def test_it_can_be_mended_with_the_app_open(user_data, folder):
    (folder / "config.toml").write_text(BROKEN, encoding="utf-8")
    user_data = UserData(folder)
    with pytest.raises(Refused, match="mended"):
        user_data.make_campaign("Tuesdays")
    (folder / "config.toml").write_text('rules = "odd"')
    table = Table(user_data, "new", None)
    table.close()
    assert (table.fight.ruleset.name, user_data.notices) == ("odd", [])


def defined(fight, name):
    return {word: it[0].source for word, it in fight(name=name).state.definitions.items()}


def test_correcting_defines_and_undoing_that(fight):
    fight("define slow (3 each turn)", name="earlier")
    table = fight("define slow (no turn)", "define slow (1 each turn)")
    steps = [
        ("fix 1 define slow (2 each turn)", {"slow": "1 each turn"}),
        ("fix 2 define hot (4 each turn)", {"slow": "2 each turn", "hot": "4 each turn"}),
        ("strike 1", {"slow": "3 each turn", "hot": "4 each turn"}),
        ("undo", {"slow": "2 each turn", "hot": "4 each turn"}),
        ("undo", {"slow": "1 each turn"}),
        ("redo", {"slow": "2 each turn", "hot": "4 each turn"}),
    ]
    for number, (line, meant) in enumerate(steps):
        assert "keeps" not in table.type(line).said
        assert defined(fight, f"after {number}") == meant, line


def test_a_correction_leaves_another_fights_later_define(fight):
    table = fight("define slow (no turn)")
    fight("define slow (3 each turn)", name="later")
    assert "keeps its newer slow" in table.type("strike 1").said
    assert defined(fight, "third") == {"slow": "3 each turn"}
