"""Each way that adventures lay a creature out, as it is and wrapped."""

import csv
import textwrap
from pathlib import Path

import pytest

from tracker.importers.reading import read_file, read_text
from tracker.language.creatures import sketch_of
from tracker.rulesets import RULESETS

SAMPLES, ODD = Path(__file__).parents[1] / "samples", RULESETS["odd"]
EXPECTED = list(csv.reader((SAMPLES / "layouts.expected.csv").read_text(encoding="utf-8").splitlines()))[1:]
LAYOUTS = sorted((SAMPLES / "layouts").iterdir())
BESTIARY = """\
# Things in the marsh

## Lantern-Eyed Heron of the Weir

12 HP, 1 Armor, 13 STR, 12 DEX, 15 WIL, two-handed Reed Spear (d10, _bulky_) or beak (d6+d6), _detachment_

- Stands quite still for days. Anglers (who take it for a post) tie up to it. It regains 2 HP if it eats.
- **Critical Damage**: The victim is carried off. Roll 1d6. 1: Nest, 2-6: Weir. It drops to 0. Nobody returns.

## Mudlark

3 HP, 7 STR, 14 DEX, 9 WIL, sharpened spoon (d4), thrown eel (d6, blast)

- Sells whatever the tide leaves. Knows the Heron by name, and will not say it for less than a crown
"""


def row_of(creature):
    who = sketch_of(creature, ODD)
    numbers = [who.left("hp"), who.number("armor"), *map(who.left, ("str", "dex", "wil"))]
    attacks = "; ".join(f"{weapon.name} ({weapon.dice})" for weapon in who.weapons)
    return [who.name, *map(str, numbers), attacks, "yes" if who.has("detachment") else ""]


def wrapped(text, width):
    return "\n".join(textwrap.fill(line, width) for line in text.splitlines())


@pytest.mark.parametrize("path", LAYOUTS, ids=lambda path: path.stem)
def test_a_layout(path):
    found = read_file(path, ODD)
    assert list(map(row_of, found.creatures.values())) == [row[1:] for row in EXPECTED if row[0] == path.name]
    assert not any(remark.skipped for remark in found.remarks)


def as_copied_from_a_page(text):
    plain = text.replace("*", "").replace("_", "").replace("# ", "").replace("#", "")
    return plain.replace("\n- ", "\n• ").replace("\n\n", "\n").partition("\n")[2]


@pytest.mark.parametrize("text", [BESTIARY, as_copied_from_a_page(BESTIARY)], ids=["markdown", "page"])
def test_wrapped_text_reads_as_unwrapped(text):
    unwrapped = read_text(text, ODD).creatures
    assert [len(each.notes) for each in unwrapped.values()] == [2, 1]
    for width in range(30, 100):
        assert read_text(wrapped(text, width), ODD).creatures == unwrapped, width


@pytest.mark.parametrize(
    "path",
    [
        SAMPLES / "stat-blocks.md",
        *(each for each in LAYOUTS if each.stem not in ("pdf-hard-wrap", "front-matter")),
    ],
    ids=lambda path: path.stem,
)
def test_every_sample_gives_the_same_sheets_at_any_width(path):
    text = path.read_text(encoding="utf-8")
    unwrapped = list(map(row_of, read_text(text, ODD).creatures.values()))
    for width in range(30, 80, 3):
        assert list(map(row_of, read_text(wrapped(text, width), ODD).creatures.values())) == unwrapped, width


@pytest.mark.parametrize(
    ("note", "part"),
    [
        ("Unharmed by mundane attacks.", "immune to mundane"),
        ("Takes double damage from fire.", "vulnerable to fire"),
        ("WIL save or be paralysed for 2d4 rounds.", "special (WIL save or be paralysed for 2d4 rounds)"),
        ("Gaze: the target must make a WIL save or flee.", "Gaze (WIL save or flee)"),
        ("Critical Damage: STR save or be blinded.", "on critical: STR save or be blinded"),
        ("Bite: STR save or poisoned.", "bite (d6, on hit: STR save or poisoned)"),
    ],
)
def test_a_note_that_plainly_says_an_ability_becomes_it(note, part):
    found = read_text(f"## Wight\n5 HP, bite (d6)\n- {note}", ODD)
    wight = found.creatures["wight"]
    assert (part in wight.stats, sketch_of(wight, ODD).all_by_hand, found.remarks) == (True, [], [])


def test_a_note_that_only_sounds_like_a_rule_is_by_hand():
    note = "Immune to fire while it stands in the pool."
    wight = read_text(f"## Wight\n5 HP, bite (d6)\n- {note}", ODD).creatures["wight"]
    assert sketch_of(wight, ODD).all_by_hand == [note]


def test_dice_in_another_language_are_reported():
    found = read_text("## Wicht\n5 HP, 12 STR\n\nGreift mit der Axt für W8 Schaden an.", ODD)
    assert "was not read as an attack" in found.remarks[0].text


def test_sentences_and_links_in_columns_are_notes():
    found = read_text(
        "Name,HP,Lore 1,Link\nImp,3,It hums when it lies.,https://example.org/imp/12", ODD, ".csv"
    )
    imp = found.creatures["imp"]
    assert (imp.stats, len(imp.notes), sketch_of(imp, ODD).all_by_hand, found.remarks) == ("HP 3", 2, [], [])


def test_a_markdown_table_with_a_link_and_a_cell_too_many():
    found = read_text("| Name | HP |\n|---|---|\n| [[imps|Imp]] | 3 |\n| Rat | 1 | 12 |", ODD, ".md")
    assert (list(found.creatures), [(it.line, "more cells" in it.text) for it in found.remarks]) == (
        ["imp"],
        [(4, True)],
    )


@pytest.mark.parametrize(
    ("body", "line", "cause"),
    [
        ("name: Imp\nhp: 3\nattacks: [bite: d4\nstr: 4", 6, "not valid YAML"),
        ("hp: " + "[" * 9000 + "]" * 9000, 2, "limit"),
    ],
)
def test_a_statblock_that_is_no_yaml_is_reported_as_that(body, line, cause):
    found = read_text(f"# Imp\n```statblock\n{body}\n```", ODD)
    assert [(it.line, it.skipped, cause in it.text) for it in found.remarks] == [(line, True, True)]
