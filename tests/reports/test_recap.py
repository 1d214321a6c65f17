import csv

import pytest
from markdown_it import MarkdownIt

from tracker.reports.recap import as_csv, as_markdown, tallies


def test_the_tallies_follow_corrections(fight):
    table = fight(
        "add Wolf, Grit 12, bite d8",
        "add Ana, pc, Grit 14, DEX 9, sword",
        "add Fuse",
        "next",
        "w 1",
        "y d",
        "w 5",
        "a -3",
        "next",
        "a 4",
        "strike 8",
        "fix 7 w 8",
        "next",
        "next",
        "w 6",
        "w remove",
    )
    ruleset, journal = table.fight.ruleset, table.fight.journal
    assert tallies(ruleset, journal) == [
        ["Name", "Side", "Dealt", "Took", "Whiffs", "Whacks", "Dodges", "Downs", "At the end"],
        ["Ana", "PC", "15", "4", "1", "1", "1", "0", "standing"],
        ["Wolf", "foe", "4", "15", "0", "0", "0", "1", "down"],
    ]
    text = as_markdown("Hunt", ruleset, journal)
    assert text.index("## Round 1") < text.index("WHACK") < text.index("## Round 2")
    assert "[5]" not in text and "3 damage" not in text


@pytest.mark.parametrize("name", ["=1+1", "+Bob", "-Bob", "@Bob"])
def test_a_name_stays_text_in_csv(fight, name):
    table = fight(f"add {name}, Grit 3")
    assert list(csv.reader(as_csv(table.fight.ruleset, table.fight.journal).splitlines()))[1][0] == f"'{name}"


@pytest.mark.parametrize("name", ["a|b", "<b>x", "[x](y)", "#1 *", "1. x"])
def test_a_name_stays_text_in_markdown(fight, name):
    table = fight(f'add "{name}", Grit 3', "next", "is prone")
    html = MarkdownIt().enable("table").render(as_markdown("Hunt", table.fight.ruleset, table.fight.journal))
    shown = name.replace("<", "&lt;").replace(">", "&gt;")
    assert f"<td>{shown}</td>" in html and f"<li>{shown} is prone" in html and "joins" not in html
