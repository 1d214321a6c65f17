"""Each example can be followed by typing what its lessons say."""

from contextlib import closing

import pytest

from tracker.play.lessons import next_lesson
from tracker.play.user_data import UserData

# For each lesson, the sentence that it teaches and then whatever finishes it.
FOLLOWED = {
    "prismatic": [
        ["ana shoots the wolf and rolls 9"],
        ["next", "the wolf bites ana and she dodges"],
        ["ana shoots the wolf and rolls 1", "", "2"],
        ["ana reloads"],
        ["hob hits goblin 1 for 8", "", ""],
    ],
    "rethought": [
        ["kel attacks the drake, 18 to hit, 14 damage"],
        ["kel focuses 2"],
        ["lia shoots the cultists", "20 1 r"],
        ["lia attacks the drake with backstab", "=21 r"],
        ["kel defends 16"],
    ],
    "odd": [
        ["ash attacks the captain and rolls 7"],
        ["the brigands attack wren", "r"],
        ["the captain makes a wil save", ""],
    ],
    "cairn": [
        ["next", "ash rolled 4, wren 9"],
        ["ash attacks robber 1 and rolls 3"],
        ["wren attacks robber 1 and rolls 2"],
        ["the hound bites robber 1", "6 19", "", "1"],
        ["the wight is burning d4", "next", "next"],
    ],
    "bx": [
        ["next 5 2"],
        ["brann hits lurker 1, 16 to hit, 6 damage"],
        ["l2>b", "1 1"],
        ["mira saves against spells", "9"],
        ["lurker 3 takes 9", "", ""],
    ],
    "5e": [
        ["ana hits the wyrm, 17 to hit, 9 slashing"],
        ["the wyrm is restrained while bel concentrates"],
        ["w>b /tail =20 4", "", "15"],
        ["w>pcs /torrent", "1 1 1 1 1 1"],
        ["cai takes 20", "next", "next", "", "12"],
    ],
}


@pytest.mark.parametrize("rules", FOLLOWED)
def test_an_example_can_be_followed(folder, rules):
    user_data = UserData(folder, seed=1)
    example = next(it for it in user_data.examples() if it.summary.rules == rules)
    with closing(user_data.open(example.path)) as fight:
        for lines in FOLLOWED[rules]:
            lesson = next_lesson(fight.header, fight.journal)
            assert any(f"“{line}”" in lesson.text for line in lines)
            for line in lines:
                fight.submit(line)
        fight.submit("undo")
        assert next_lesson(fight.header, fight.journal) is None
