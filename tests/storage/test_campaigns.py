import json

import pytest

from tests.table import tracker
from tracker.engine.errors import Refused
from tracker.play.user_data import UserData


def play(*lines, save="fight", campaign="Tuesdays"):
    done = tracker("play", save, "--json", "--campaign", campaign, typed="".join(f"{it}\n" for it in lines))
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])


def library(*arguments):
    return [each["name"] for each in json.loads(tracker("library", "--json", *arguments).stdout)]


def test_only_open_play_and_import_make_one(tmp_path):
    assert "no campaign" in tracker("list", "--campaign", "Tuesdays").stderr
    (tmp_path / "all.txt").write_text("Zed, pc, Grit 6, axe (d6)\n\nImp, Grit 3, claw (d4)\n")
    assert tracker("import", tmp_path / "all.txt", "--campaign", "Tuesdays").returncode == 0
    assert (library("--campaign", "tuesdays"), library()) == (["Imp", "Zed"], ["Imp"])


def test_a_command_that_draws_nothing_uses_the_first_but_a_path_knows_its_own(user_data):
    play("add Zed, pc, Grit 6")
    user_data.campaigns.remember(user_data.campaigns.find("Tuesdays"))
    assert "No fights" in tracker("list").stdout
    tracker("play", user_data.campaigns.last() / "fight.toml", typed="end\n")
    assert (library("--campaign", "Tuesdays"), library()) == (["Zed"], [])


def test_each_has_its_own_rules_and_a_house_line_is_only_its_fights(fight, folder):
    fight("house turns sides")
    folder.joinpath("config.toml").write_text('theme = "light"\nrules = "odd"\n')
    assert play("add Imp")["rules"] == "prismatic"
    (folder / "campaigns" / "Tuesdays" / "config.toml").write_text(
        'rules = "odd"\nhouse.odd.turns = "sides"\n'
    )
    assert play("add Imp", "add Rat", "next", save="second")["up"] == ["i", "r"]
    assert fight(name="another").state.house == {}


def test_define_is_written_copied_and_taken_back(fight, folder):
    old = fight(name="old")
    folder.joinpath("config.toml").write_text("# Mine\n")
    table = fight("add Ana, Grit 9, WIS +1", "define Wise (WIS +2)", "define slow (no turn)")
    assert fight("add Bo, Grit 9, Wise, WIS +1", "b test wis 5", name="new").said.endswith("= 8 (Wise +2).")
    names = iter("abcd")

    def slow():
        return [it.source for it in fight(name=next(names)).state.definitions.get("slow", ())]

    old.type("define SLOW (Defense -1)")
    assert (slow(), old.type("undo") and slow()) == (["Defense -1"], ["no turn"])
    assert (table.type("strike 3") and slow(), table.type("undo") and slow()) == ([], ["no turn"])
    assert folder.joinpath("config.toml").read_text().startswith("# Mine")


def test_renaming_keeps_everything_and_the_first_stays_where_it_is(user_data, folder):
    play("add Zed, pc, Grit 6", "end")
    campaigns = user_data.campaigns
    campaigns.remember(campaigns.find("Tuesdays"))
    campaigns.rename(campaigns.last(), "A/B?")
    assert campaigns.rename(folder, "Fridays") == folder
    again = UserData(folder).campaigns
    assert ([again.name_of(each) for each in again.all()], again.name_of(again.last())) == (
        ["Fridays", "A/B?"],
        "A/B?",
    )
    assert not play("undo", campaign="a/b?")["ended"] and library("--campaign", "A/B?") == []
    with pytest.raises(Refused, match="already"):
        again.make("fridays")
