import os
import re
import sys

import pytest

from tests.table import tracker
from tracker.engine.errors import Refused
from tracker.storage import format as fmt
from tracker.storage import saves
from tracker.storage.saves import Follower


@pytest.fixture
def saved(fight):
    table = fight("add Ana, pc, Grit 200, sword", "add Wölf, Grit 200", "next", "w -125", "a -1", "w")
    table.close()
    return table


def edit(table, old, new):
    text = table.fight.path.read_text(encoding="utf-8")
    assert old in text
    table.fight.path.write_text(text.replace(old, new, 1), encoding="utf-8")


def test_a_save_cut_short_anywhere_is_never_misread(saved, user_data):
    path, states = saved.fight.path, [saved.fight.journal.state_after(count) for count in range(6)]
    whole = path.read_bytes().rstrip()
    for length in range(len(whole)):
        path.write_bytes(whole[:length])
        with pytest.raises(fmt.Damaged):
            user_data.read(path)
        if length % 9 == 0 and (found := saves.recoveries(path).get("entries")):
            assert found.journal.state in states


@pytest.mark.parametrize(
    ("old", "new", "cause", "good"),
    [
        ("by = -125", "by = oops", r"line \d+", 3),
        ("by = -125", 'by = "lots"', r"record 4, at line \d+.*by", 3),
        ("by = -125", "bye = -125", "record 4.*bye", 3),
        ('who = "w", pool', 'who = "zz", pool', "record 4.*zz", 3),
        ("n = 5", "n = 6", "record 5.*missing", 4),
        ("records = 5", "records = 4", "holds 5 records", 5),
        ("current = 200", "current = 201", "record 1.*outside", 0),
        ('dice = "d8"', 'dice = "d"', "record 1.*dice", 0),
    ],
)
def test_a_wrong_edit_is_located_left_alone_and_recoverable(saved, user_data, old, new, cause, good):
    path = saved.fight.path
    edit(saved, old, new)
    damaged = path.read_bytes()
    with pytest.raises(fmt.Damaged, match=cause):
        user_data.open(path)
    assert path.read_bytes() == damaged
    assert user_data.recover(path, "entries").read_bytes() == damaged
    assert len(user_data.read(path).journal.entries) == good


def test_the_backup_holds_the_fight_as_it_was_closed(saved, user_data):
    saved.fight.path.write_bytes(b"\0" * 100)
    assert list(user_data.recoveries(saved.fight.path)) == ["backup"]
    user_data.recover(saved.fight.path, "backup")
    assert (saved.restart().left("w"), saved.dice) == (75, [8])


def test_a_sound_edit_opens_and_shows_in_the_list(saved, user_data):
    edit(saved, "by = -125", "by = -200")
    assert user_data.listing(saved.fight.path).summary.standing == "Ana"
    assert saved.restart().type("a -1").restart().left("w") == 0


def test_a_save_that_passed_through_a_windows_editor_opens(saved):
    path, before = saved.fight.path, saved.state
    path.write_bytes(path.read_text(encoding="utf-8").replace("\n", "\r\n").encode("utf-8-sig"))
    assert (saved.restart().state, saved.fight.notices) == (before, [])
    assert saved.type("5").restart().left("w") == 70


def test_a_save_in_another_encoding_is_refused_with_the_cause(saved):
    saved.close()
    saved.fight.path.write_text(saved.fight.path.read_text(encoding="utf-8"), encoding="utf-16")
    with pytest.raises(fmt.Damaged, match="not UTF-8"):
        saved.restart()


def test_an_edited_save_says_so(saved):
    edit(saved, "by = -125", "by = -1")
    assert "was edited" in tracker("show", "fight").stderr
    assert "was edited" in saved.restart().fight.notices[0]


def test_one_large_entry_cannot_take_a_save_past_the_limit(fight, monkeypatch):
    table = fight("add Ana, pc, Grit 9")
    monkeypatch.setattr("tracker.engine.limits.SAVE_BYTES", 1_050_000)
    table.refuses("add 400 Imp, Grit 3, claw (d6)", "limit")
    assert table.type("a -1", "end").restart().state.ended


def test_our_own_save_that_is_already_past_the_limit_opens(fight, monkeypatch):
    table = fight("add 400 Imp, Grit 3, claw (d6)")
    monkeypatch.setattr("tracker.engine.limits.SAVE_BYTES", 10_000)
    assert len(table.restart().state.order) == 400
    edit(table, "Imp 7", "Elf 7")
    with pytest.raises(Refused, match="too large"):
        table.restart()


def test_a_newer_format_is_refused_untouched(saved, user_data):
    saved.fight.path.write_text("format = 99\nnothing that we could parse")
    for attempt in (user_data.open, lambda path: user_data.recover(path, "backup")):
        with pytest.raises(fmt.TooNew, match="newer"):
            attempt(saved.fight.path)
    assert saved.fight.path.read_text() == "format = 99\nnothing that we could parse"


def test_migrations_run_step_by_step(saved, monkeypatch):
    ran, steps = [], [fmt.FORMAT, fmt.FORMAT + 1]
    monkeypatch.setattr(fmt, "FORMAT", fmt.FORMAT + 2)
    monkeypatch.setattr(fmt, "onward", lambda save: ran.append(save["format"]) or save, raising=False)
    monkeypatch.setattr(fmt, "MIGRATIONS", dict.fromkeys(steps, f"{fmt.__name__}:onward"))
    assert saved.restart().type("5").restart().fight.header.format == fmt.FORMAT
    assert ran == steps


def test_an_edit_made_while_the_fight_is_open_is_kept(saved):
    edit(saved.restart(), "by = -125", "by = -1")
    saved.type("5")
    assert "fight.edited" in saved.fight.notices[0]
    assert "by = -1 " in saved.fight.path.with_suffix(".edited.toml").read_text(encoding="utf-8")


def test_control_characters_in_a_save_are_dropped(saved):
    edit(saved, 'name = "Ana"', r'name = "A\u001b[2Jn\u0007\u009ba"')
    assert saved.restart()["a"].name == "Ana"


def test_an_open_question_that_no_longer_fits_is_dropped_with_a_notice(saved):
    edit(saved, 'targets = [\n    "w"', 'targets = [\n    "zz"')
    assert saved.restart().asking is None and "dropped" in saved.fight.notices[0]


def test_a_fault_in_an_action_changes_nothing_and_is_logged(saved, folder, monkeypatch):
    before = saved.restart().state
    monkeypatch.setattr("tracker.engine.scene.Scene.hurt", lambda *_: 1 / 0)
    with pytest.raises(Refused, match=re.escape(str(folder / "errors.log"))):
        saved.type("5")
    assert saved.state == before and saved.dice == [8]
    assert "ZeroDivisionError" in (folder / "errors.log").read_text(encoding="utf-8")


@pytest.mark.skipif(sys.platform != "linux", reason="Windows cannot sync a folder, and a Mac has its own way")
def test_the_file_and_then_its_folder_are_synced(saved, folder, monkeypatch):
    synced = []
    saved.restart().type("5")
    monkeypatch.setattr("os.fsync", lambda descriptor: synced.append(os.fstat(descriptor).st_ino))
    saved.type("next")
    assert synced == [saved.fight.path.stat().st_ino, folder.stat().st_ino]


def test_a_write_waits_for_a_reader_that_blocks_it(saved, monkeypatch):
    refusals, replace = [PermissionError()] * 2, os.replace

    def busy_at_first(*paths):
        if refusals:
            raise refusals.pop()
        replace(*paths)

    monkeypatch.setattr("os.replace", busy_at_first)
    assert (saved.restart().type("5").fight.unsaved, refusals) == ("", [])


def test_a_follower_keeps_up_through_undo_and_corrections(saved):
    follower = Follower(saved.restart().fight.path)
    for line in ("5", "undo", "fix 4 w -1", "next"):
        saved.type(line)
        assert follower.catch_up() and follower.journal.state == saved.state
    assert not follower.catch_up()


@pytest.mark.parametrize("text", ['it\'s "so"', "''' and \"\"\"", "C:\\new\\", "[[record]] [end] # 龍"])
def test_a_correction_keeps_any_text_through_a_restart(fight, text):
    table = fight("add Ana, pc, Grit 9", "note first", f"fix 2 note {text}")
    entries = table.fight.journal.entries
    assert text in entries[1].notes[0].text
    assert table.restart().fight.journal.entries == entries


def test_a_fight_stops_growing_before_it_is_too_large_to_open(saved, monkeypatch):
    monkeypatch.setattr("tracker.engine.limits.SAVE_BYTES", 1_000_000)
    saved.restart().refuses("a -1", "limit")
    assert saved.type("end").state.ended
    monkeypatch.setattr("tracker.engine.limits.SAVE_BYTES", 500_000)
    saved.type("undo").refuses("end", "limit")
