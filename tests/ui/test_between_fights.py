"""The party, earlier entries and campaigns, on the screen."""

import pytest

from tracker.play.user_data import UserData
from tracker.storage import files

ANA = "add Ana, pc, level 2, Grit 5/14, DEX 3/9, sword"


@pytest.fixture
def party(gm):
    return gm(ANA, "add Bor, pc, Grit 4/10", "pcs save").press("<ctrl+o>p")


def stats(table):
    return {
        each.name: each.stats
        for each in table.app_state.user_data.library(table.app_state.user_data.ruleset()).party()
    }


@pytest.mark.parametrize(
    ("keys", "ana", "bor"),
    [
        ("r", "Grit 14, level 2, DEX 9", "Grit 4/10"),
        ("a", "Grit 14, level 2, DEX 9", "Grit 10"),
        ("h3<enter>", "Grit 8/14", "Grit 4/10"),
        ("<down>h<enter>", "Grit 5/14", "Grit 10"),
        ("l<backspace>9<enter>", "Grit 10/19, level 3", "Grit 4/10"),
        ("t-2 dex<enter>", "DEX 1/9", "Grit 4/10"),
        ("a<ctrl+z>", "Grit 5/14", "Grit 4/10"),
    ],
)
def test_changes(party, keys, ana, bor):
    found = stats(party.press(keys))
    assert ana in found["Ana"] and bor in found["Bor"]


def test_adding_renaming_and_retiring_reach_the_prepared_fight(party):
    party.press("nCyr<tab>9<ctrl+s>e<ctrl+u>Anabel<ctrl+s><down>d")
    assert list(stats(party)) == ["Anabel", "Cyr"] and "retired" in party.screen
    assert list(stats(party.press("bbor<enter>"))) == ["Anabel", "Cyr", "Bor"]
    assert party.press("<escape><escape>").state["a"].name == "Anabel"


def test_the_library_brings_back_what_an_earlier_launch_deleted(gm):
    gm("add Imp, Grit 3", "i save").press("<ctrl+l><ctrl+d>").app_state.close()
    table = gm().press("<ctrl+l><ctrl+b>")
    assert "deleted" in table.screen and "1 in prismatic" in table.press("<enter>").screen


def test_the_recap_waits_for_the_offer_to_replace(gm):
    table = gm(ANA, "a save", "a remove").press("add Ana, pc, Grit 3<enter>undo<enter><ctrl+o>n<enter>")
    assert "Replace the saved Ana" in table.press("add Ana, pc, Grit 3<enter>end<enter>").screen
    assert "Recap" in table.press("<enter>").screen and "14" in stats(table)["Ana"]


def test_campaigns_are_made_set_up_renamed_and_remembered(gm, folder):
    table = gm(ANA, "a save").press("<ctrl+o>gnTuesdays<enter><down><enter>s<enter><down><down><enter>")
    assert (
        "Fights · Mondays" in table.press("r<ctrl+u>Mondays<enter><enter>").screen
        and "Hunt" not in table.screen
    )
    assert "no party" in table.press("n<enter>add party<enter>").screen
    assert table.app_state.fight.ruleset.name == "odd" and UserData(folder).campaigns.last().name == "Mondays"
    assert table.press("<ctrl+o>g<up><enter><enter>").app_state.fight.name == "Hunt"


def test_a_failed_write_is_tried_again_with_no_key(gm, monkeypatch):
    monkeypatch.setattr("tracker.ui.app._SECONDS_BETWEEN_TRIES", 0.05)
    table = gm(ANA)

    def held(temporary, path):
        raise PermissionError(13, "The file is being used by another process")

    with monkeypatch.context() as patch:
        patch.setattr(files, "_replace", held)
        assert "NOT SAVED" in table.press("a -1<enter>").screen
    assert not table.wait_for("Saved again").app_state.fight.unsaved


def test_a_letter_picks_a_campaigns_rules(gm):
    table = gm(ANA).press("<ctrl+o>gnTuesdays<enter>c<enter><enter>n<enter>")
    assert table.app_state.fight.ruleset.name == "cairn"
