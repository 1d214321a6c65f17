import csv
from pathlib import Path

import pytest

from tracker.engine.errors import Refused
from tracker.importers.reading import read_file, read_text
from tracker.language.creatures import sketch_of
from tracker.rulesets import RULESETS

SAMPLES = Path(__file__).parents[1] / "samples"
ODD, PRISMATIC = RULESETS["odd"], RULESETS["prismatic"]
PARTY = (SAMPLES / "party.csv").read_text(encoding="utf-8")
BLOCKS = (SAMPLES / "stat-blocks.md").read_text(encoding="utf-8")


def lines(found):
    return [f"{each.name}, {each.stats}" for each in found.creatures.values()]


def test_stat_blocks_as_adventures_print_them():
    found = read_file(SAMPLES / "stat-blocks.md", ODD)
    rows = [
        [
            who.name,
            who.left("hp"),
            who.number("armor"),
            *map(who.left, ("str", "dex", "wil")),
            len(who.weapons),
        ]
        for who in (sketch_of(each, ODD) for each in found.creatures.values())
    ]
    expected = list(
        csv.reader((SAMPLES / "stat-blocks.expected.csv").read_text(encoding="utf-8").splitlines())
    )
    assert [list(map(str, row)) for row in rows] == expected[1:]
    assert found.remarks == []
    assert found.creatures["marsh lurker"].notes[1] == "Critical Damage: drags its victim under."


def test_a_party_spreadsheet():
    found = read_file(SAMPLES / "party.csv", PRISMATIC)
    assert lines(found) == [
        "Ana, pc, Grit 14, Defense 2, level 2, light armor, STR +0, DEX 12 (+1), rifle, knife (d4, finesse)",
        "Bor, pc, Grit 18, Defense 6, level 2, heavy armor, STR +2, DEX 9 (+0), "
        "laser sword, Weapons Specialist",
        "Cyr, pc, Grit 10, Defense 4, level 1, medium armor, STR -1, DEX 13 (+2), shotgun, dagger",
        "Wirewolf, Grit 24, Defense 3, bite (d8), Fierce",
    ]
    assert found.creatures["ana"].notes == ("Owes the guild money",)


def rewritten(delimiter=",", row=lambda cells: cells):
    quote = '"{}"'.format
    return "\n".join(delimiter.join(map(quote, row(cells))) for cells in csv.reader(PARTY.splitlines()))


@pytest.mark.parametrize(
    "text",
    [
        rewritten(";"),
        rewritten("\t"),
        rewritten(row=lambda cells: ["", *cells, ""]),
        f"Our party,,\n\n{PARTY}\n,,,\n",
        rewritten(row=lambda cells: [*cells[:8][::-1], *cells[8:]]),
        PARTY.replace("Name,PC,Level,Grit", "NAME, pc ,level,HP"),
        PARTY.replace(",14,", ",14.0,"),
        PARTY.replace(",+2,", ",2,").replace(",+0,", ",0,"),
        PARTY.replace(",+2,", ",'+2,"),
        PARTY.replace("-1", "−1"),
        PARTY.replace(" ", "\xa0"),
        PARTY.replace("yes", "TRUE").replace(",no,", ",FALSE,"),
    ],
)
def test_a_spreadsheet_as_people_save_it(text):
    found = read_text(text, PRISMATIC, ".csv")
    assert (found.creatures, found.remarks) == (read_text(PARTY, PRISMATIC, ".csv").creatures, [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_encodings_and_line_ends(tmp_path, encoding, newline):
    path = tmp_path / "notes.md"
    path.write_bytes(BLOCKS.replace("\n", newline).encode(encoding))
    assert read_file(path, ODD) == read_text(BLOCKS, ODD)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Bor,9,2", "score or a modifier"),
        ("Bor,14-Sep,", "under Grit"),
        ("Bor,1.000,", "under Grit"),
        ("Bor,,", "no Grit"),
        (",9,", "no name"),
        ("Bor,9,12,extra", "more cells"),
        ('Bor,"9,12', "stray quote"),
    ],
)
def test_a_bad_row_is_reported_with_its_line_and_the_rest_are_read(row, cause):
    found = read_text(f"Name,Grit,DEX\nAna,9,12\n\n{row}\n", PRISMATIC, ".csv")
    assert list(found.creatures) == ["ana"]
    assert [(each.line, cause in each.text) for each in found.remarks] == [(4, True)]


@pytest.mark.parametrize(
    "text",
    [
        "Imp\nSmall demon\n4 HP, 8 STR, bite (d6)",
        "## Imp\n4hp STR 8 bite (d6)",
        "## Imp\nHP 4 - STR 8 - bite (d6)",
        "## [Imp](imp.md) {#imp}\n### Stats\n4 HP / 8 STR / bite (d6)",
        "## Imp\nbite (d6), 4 HP, 8 STR",
        "## Imp\n**Stats:** 4 HP, 8 STR\n\nIt giggles.\nMelee: bite (d6)",
        "<!--\nOld, 9 HP\n-->\nImp. 4 HP, 8 STR, bite (d6)",
        "## Imp\n- **HP:** 4\n- **STR:** 8\n- **Attacks:** bite (d6)",
        "**Imp**\n\n*4 HP, 8 STR, bite (d6)*",
        "The cellar holds three **Imp** (4 HP, 8 STR, bite (d6)).",
        "---\ntitle: 9 HP, 9 STR\n---\n> Imp: 4hp, STR 8, d6 bite",
        "## Imp\nSmall demon\n4 HP, 8 STR, bite (d6)\n\nIt regains 2 HP.\n- It heals 4 HP, then flees.",
        "## Imp\n4 HP, 8 STR\nbite (d6)\n- Its leader has mail (2 Armor) and a sword (d10) or bow (d8).",
    ],
)
def test_other_layouts(text):
    found = read_text(text, ODD)
    assert (lines(found), found.remarks) == (["Imp, HP 4, STR 8, bite (d6)"], [])


@pytest.mark.parametrize(
    "bad",
    [
        "Imp, x HP, 8 STR, 9 DEX",
        "Imp, 4 HP, bite (d1)",
        "Imp, 4.5 HP, 8 STR",
        "Imp, 4 HP, Armr 1",
        "| Name | HP |",
        "Imp, 1,200 HP, 8 STR",
        "4 HP, 8 STR",
    ],
)
def test_no_creature_is_dropped_in_silence(bad):
    found = read_text(f"Rat, 2 HP\n\n{bad}\n\nBat, 1 HP", ODD)
    assert list(found.creatures) == ["rat", "bat"]
    assert [(each.line, each.skipped) for each in found.remarks] == [(3, True)]


@pytest.mark.parametrize(
    "prose",
    [
        "- Critical Damage: target loses 2 STR, 1 HP.",
        "Healing potion: restores 4 HP, 2 STR.",
        "The captain has 20 HP, 2 Armor, and a bad temper.",
        "If the party rests, they regain 4 HP, 2 STR, and 1 WIL.",
    ],
)
def test_prose_with_several_stats_is_no_creature_but_is_pointed_out(prose):
    found = read_text(f"Rat, 2 HP\n\n{prose}", ODD)
    assert (list(found.creatures), [(it.line, it.skipped) for it in found.remarks]) == (["rat"], [(3, False)])


@pytest.mark.parametrize(
    ("rules", "text", "expected"),
    [
        ("odd", "Rat (2 HP, bite d4) and Bat (1 HP)", ["Rat, HP 2, bite (d4)", "Bat, HP 1"]),
        (
            "odd",
            "Name,HP,Max HP,Weapon 1,Damage,Weapon 2\nOx,3,6,gore,d8,kick d4",
            ["Ox, HP 3/6, gore (d8), kick (d4)"],
        ),
        (
            "prismatic",
            "## Wolf\nFierce, Grit 9\n## Ana\npc, Grit 5",
            ["Wolf, Grit 9, Fierce", "Ana, pc, Grit 5"],
        ),
        ("rethought", "## Thug\nmook, save +2\n\n**Oaf**: mook", ["Thug, save +2, mook", "Oaf, mook"]),
        (
            "rethought",
            "Orc\nMedium humanoid\nArmor Class 13\nHit Points 15",
            ["Orc, Vitality 15, Defense 13"],
        ),
    ],
)
def test_parts_in_any_order_and_place(rules, text, expected):
    found = read_text(text, RULESETS[rules])
    assert (lines(found), found.remarks) == (expected, [])


def test_a_row_of_totals_is_no_creature():
    found = read_text("Name,Grit\nAna,9\nTotal,9", PRISMATIC, ".csv")
    assert (list(found.creatures), [each.line for each in found.remarks]) == (["ana"], [3])


def test_a_wrapped_note_is_one_note_and_a_repeated_name_replaces():
    found = read_text("Rat, 1 HP\n\n## Rat\n2 HP\n- Hunts in\npacks.\n- Squeaks.", ODD)
    assert (lines(found), found.creatures["rat"].notes) == (["Rat, HP 2"], ("Hunts in packs.", "Squeaks."))
    assert [each.skipped for each in found.remarks] == [False]


def test_our_own_library_imports_whole_but_not_into_other_rules(shelf):
    library = shelf.library(PRISMATIC)
    library.put(read_text(PARTY, PRISMATIC).creatures.values())
    assert read_file(library.path, PRISMATIC).creatures == library.creatures()
    with pytest.raises(Refused, match="for prismatic"):
        read_file(library.path, ODD)


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"x" * 10_000_001, "10 MB"), (b"PK\3\4\0\0\0\1\xff", "not a text"), (b"Hello.", "No stat block")],
    ids=["large", "binary", "prose"],
)
def test_a_file_that_holds_no_creatures(tmp_path, data, cause):
    (tmp_path / "file").write_bytes(data)
    with pytest.raises(Refused, match=cause):
        read_file(tmp_path / "file", ODD)
