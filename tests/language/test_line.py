import pytest

from tracker.play.completing import completions


@pytest.fixture
def crowd(fight):
    return fight(
        "add Ana, pc, Grit 30, short bow (d6), short sword (d8)",
        "add 3 Goblin, Grit 7, bite d6",
        "add Old Ironside, Grit 30",
        "add Nextor, Grit 9",
        "g3 is down",
        "next",
    )


@pytest.mark.parametrize(
    ("typed", "meaning"),
    [
        ("  G1 ,  g2   -  2 ", "g1,g2 - 2"),
        ("g*-2", "g1,g2 -2"),
        ("GOB* +1", "g1,g2 +1"),
        ("foes -1", "g1,g2,g3,o,ne -1"),
        ("old ironside 3", "a>o /shortbow 3"),
        ("old i 3", "a>o /shortbow i 3"),
        ("ana > o / short sword = 4", "a>o /shortsword =4"),
        ("o /sword 4", "a>o /sword 4"),
        ("nexto -1", "ne -1"),
        ("is prone", "a is prone"),
        ("−1", "a −1"),
    ],
)
def test_what_a_line_means(crowd, typed, meaning):
    assert crowd.fight.preview(typed).record.typed == meaning


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("gob -3", "g* for all"),
        ("nxet", "nxet"),
        ("7", "No roll"),
        ("a", "is the attacker"),
        ("o /short 3", "could be"),
        ("o /axe", "no weapon"),
        ("o r 3", "too many"),
        ("o next", "no name"),
        ("undo 2", "no number"),
        ("o 3 x", "Cannot read"),
        ("o -3 mana", "no one pool"),
        ("o>a", "no weapon"),
        ("o is", "is prone"),
        ("nxetor 3", "mean Nextor"),
        ("add Tom, Grit 9, gun (d6, Relaod 2)", "write Reload"),
    ],
)
def test_a_bad_line_names_its_cause(crowd, line, cause):
    crowd.refuses(line, cause)


@pytest.mark.parametrize(
    ("names", "ids"),
    [
        (["Goblin", "Goblin"], ["g", "g2"]),
        (["Yara", "Nia"], ["ya", "ni"]),
        (["Ivo", "Isa"], ["i", "isa"]),
        (["龍", "虎", "Xan"], ["x", "xa", "xan"]),
        (["Guard 7", "Guard"], ["g7", "g8"]),
        (["Øystein", "O"], ["o", "x"]),
    ],
)
def test_ids(fight, names, ids):
    assert fight(*(f"add {name}, Grit 5" for name in names)).state.order == ids


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("nex", ["Nextor", "next"]),
        ("a>ol", ["a>o"]),
        ("o rem", ["o remove"]),
        ("o /short s", ["o /short sword"]),
        ("o is s", ["o is soaked", "o is stunned"]),
        ("g1 not ", ["g1 not soaked", "g1 not down"]),
        ("add 2 gob", ["add 2 Goblin"]),
        ("house counter f", ["house counter fierce"]),
        ("o before an", ["o before Ana"]),
        ("o -2 t", ["o -2 temp", "o -2 thunder"]),
        ("o any", ["o anyway"]),
    ],
)
def test_completion(crowd, typed, lines):
    crowd.type("g1 is soaked", "g1 save")
    assert [each.line for each in completions(crowd.fight, typed)] == lines


@pytest.mark.parametrize(
    "line",
    [
        "add 501 Rat, Grit 1",
        "add 100d1000 Rat, Grit 1",
        "roll 101d6",
        "roll d1001",
        "o -1000001",
        f"add {'x' * 81}, Grit 1",
        "note " + "x" * 2000,
    ],
)
def test_limits(crowd, line):
    crowd.refuses(line, "limit")
