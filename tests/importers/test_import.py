import csv
from pathlib import Path

import pytest
from msgspec.structs import replace

from tracker.engine.errors import Refused
from tracker.importers.reading import read_file, read_text
from tracker.language.abilities import read_trait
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
        PARTY.replace("yes", "WAHR").replace(",no,", ",FALSCH,"),
        PARTY.replace("yes", "VRAI").replace(",no,", ",FAUX,"),
        PARTY.replace("yes", "TRUE").replace(",no,", ",FALSE,"),
    ],
)
def test_a_spreadsheet_as_people_save_it(text):
    found = read_text(text, PRISMATIC, ".csv")
    assert found.creatures == read_text(PARTY, PRISMATIC, ".csv").creatures
    assert [each.text[:26] for each in found.remarks] == ["Wirewolf has nothing under"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_encodings_and_line_ends(tmp_path, encoding, newline):
    path, mark = tmp_path / "notes.md", b"\xfe\xff" if encoding == "utf-16-be" else b""
    path.write_bytes(mark + BLOCKS.replace("\n", newline).encode(encoding))
    found = read_file(path, ODD)
    assert replace(found, encoding="") == read_text(BLOCKS, ODD)
    assert found.encoding == {"utf-8-sig": "", "cp1252": "Windows-1252"}.get(encoding, "UTF-16")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Bor,9,2", "score or a modifier"),
        ("Bor,14-Sep,", "is a date"),
        ("Bor,14. Sep,", "is a date"),
        ("Bor,9/14/2026,", "is a date"),
        ("Bor,46279,", "is a date"),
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
        "## Imp\n4 HP, 8 STR\nbite (d6)\n- Healing draught (4 HP)\n- d6 rats\n- Coins (2d6 gp)",
        "## Imp\n| HP | STR |\n|--|--|\n| 4 | 8 |\n\nBite: d6".replace("Bite", "bite"),
        "## Imp\n| | |\n|--|--|\n| **HP** | 4 |\n| STR | 8 |\n| Attack | bite (d6) |",
        "| d6 | What |\n|--|--|\n| 1 | Rain |\n| 2 | 2d4 **Imp** (4 HP, 8 STR, bite (d6)) |",
        "| d6 | Beast | HP | STR | Attack |\n|--|--|--|--|--|\n| 1 | Imp | 4 | 8 | bite (d6) |",
        "Imp\nHP STR\n4 8\nbite (d6)",
        "## 3. Larder\n**Imp**\n4 HP, 8 STR, bite (d6). Flees at 1 HP.",
        "## Imp\n*Small Undead*\n\n**HP** 4. **STR** 8\n\n### Attacks\n- bite (d6): it stings.",
        "- **Imp**, a nervous thing\n  - 4 HP, 8 STR\n  - Carries a bite (d6)\n- A trapdoor (d8)",
        "Behind the door waits an Imp (4 HP, 8 STR, bite (d6)).",
        "---\nname: Imp\nhp: 4\nstr: 8\nattacks:\n  - name: bite\n    desc: d6\n---\nIt giggles.",
        "<div>\n<b>Imp</b><br>4 HP, 8 STR, bite (d6)\n</div>",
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


def test_two_creatures_of_one_name_both_survive_and_a_repeat_is_one():
    found = read_text("Rat, 1 HP\n\n## Rat\n2 HP\n- Hunts in\npacks.\n\nRat, 1 HP\n- Squeaks.", ODD)
    assert lines(found) == ["Rat, HP 1", "Rat (2), HP 2"]
    assert [each.notes for each in found.creatures.values()] == [("Squeaks.",), ("Hunts in packs.",)]
    assert [(each.line, each.skipped) for each in found.remarks] == [(4, False)]


@pytest.mark.parametrize(
    ("text", "line", "doubt"),
    [
        ("Imp, 4 HP\n- Its leader has a sword (d10).", 2, "“sword (d10)” is only in a note"),
        ("Imp, 4 HP\n- Its hide counts as Armor 2.", 2, "Armor would be the default"),
        ("Imp, 4 HP, 16 STR when angry", 1, "STR would be the default"),
        ("Imp, 4 HP, – STR", 1, "“– STR” is only a label"),
        ("Imp, 4 HP, dagger", 1, "“dagger” is only a label"),
        ("Imp, 4 HP, AC 12", 1, "“AC 12” is only a label"),
        ("Imp, 4 HP, mail (1 Armor), plate (3 Armor)", 1, "Armor would be the default"),
        ("The cook has 3 HP.\n\nImp, 4 HP", 1, "read as prose"),
    ],
)
def test_what_was_not_read_is_reported_with_its_line(text, line, doubt):
    found = read_text(text, ODD)
    assert list(found.creatures) == ["imp"]
    assert (found.remarks[0].line, found.remarks[0].skipped) == (line, False) and doubt in found.remarks[
        0
    ].text


@pytest.mark.parametrize(
    ("note", "trait"),
    [
        ("**Regeneration**: The imp regains 2 HP each round.", "Regenerates 2"),
        ("Morale: 9", "Morale 9"),
        ("Attacks twice per round.", "Multiattack (2 bite)"),
        ("On a hit, the target is poisoned for 2 rounds.", "on hit: poisoned 2 rounds"),
        ("Fights as a detachment.", "detachment"),
        ("Regains 2 HP each round unless it was burnt.", None),
        ("Groups of four are a detachment.", None),
    ],
)
def test_an_ability_acts_only_where_its_wording_is_plain(note, trait):
    (imp,) = read_text(f"## Imp\n4 HP, bite (d6)\n\n- It giggles.\n- {note}", ODD).creatures.values()
    assert imp.stats == ", ".join(filter(None, ["HP 4, bite (d6)", trait]))
    assert trait is None or read_trait(trait, ODD)
    assert trait or note in imp.notes


def test_our_own_library_imports_whole_but_not_into_other_rules(user_data):
    library = user_data.library(PRISMATIC)
    library.put(read_text(PARTY, PRISMATIC).creatures.values())
    assert read_file(library.path, PRISMATIC).creatures == library.creatures()
    with pytest.raises(Refused, match="for prismatic"):
        read_file(library.path, ODD)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"x" * 10_000_001, "10 MB"),
        (b"\x89PNG\0\0\0\1\x81", "not text"),
        (b"Hello.", "No stat block"),
        (b"\n" * 10_000_000, "No stat block"),
        (b"%PDF-1.7 Imp, 4 HP", "Copy the stat blocks"),
        (rb"{\rtf1 Imp, 4 HP}", "plain text"),
        (b"PK\3\4 word/document.xml", "Word"),
        (b'[{"name": "Imp", "hp": 4}]', "JSON"),
    ],
    ids=["large", "binary", "prose", "empty lines", "pdf", "rtf", "word", "json"],
)
def test_a_file_that_holds_no_creatures(tmp_path, data, cause):
    (tmp_path / "file").write_bytes(data)
    with pytest.raises(Refused, match=cause):
        read_file(tmp_path / "file", ODD)


def test_empty_rows_are_passed_over_and_counted():
    found = read_text("Name,HP\n" + ",\n" * 1_000_000 + "Rat,2\nBat,many\n", ODD)
    assert lines(found) == ["Rat, HP 2"]
    assert [remark.line for remark in found.remarks] == [1_000_003]


def test_a_heap_of_accents_is_cut_short():
    (rat,) = read_text("Ra" + "\u0301\u0316" * 40_000 + "t, 2 HP", ODD).creatures.values()
    assert rat.stats == "HP 2" and len(rat.name) < 40
