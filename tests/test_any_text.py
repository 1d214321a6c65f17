"""Whatever the text, the answer is a result or our own error."""

import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.lines import SHEETS, lines
from tests.table import Table
from tests.ui.gm import GM
from tracker.engine.dice import read_dice
from tracker.engine.errors import Refused
from tracker.importers.reading import read_text
from tracker.language.creatures import sketch_of
from tracker.language.sheet_building import sketched
from tracker.language.statline import parts_of, read_parts, read_stat_line, write_parts
from tracker.play.user_data import UserData
from tracker.reports.recap import as_markdown
from tracker.rulesets import RULESETS
from tracker.ui.app_state import AppState

HERE = Path(__file__).parent
PIECES = [
    *' ,;:.()"“”*_/+-−=>!#|\\\n\t0179dD',
    ", ",
    " or ",
    "**",
    "d6",
    "2d8",
    "d0",
    "9" * 30,
    "²",
    "٣",
    "İ",
    "ß",
    "ſ",
    "龍",
    "\u0301",
    "\x1b[",
    "\0",
    "HP",
    "Grit 5",
    "STR",
    "DEX",
    "Vitality",
    "Armor",
    "init",
    "Wounds",
    "Total",
    "Resistance",
    "passive",
    "die",
    "Reload",
    "pc",
    "mook",
    "rifle",
    "Name",
    "without ",
    "name ",
    "add ",
    "a set ",
    "fix 1 ",
    "until ",
    "end of ",
    " is ",
    "g1",
    "a",
    "with ",
    "effect ",
    " vs ",
    "test ",
    "roll ",
]
SOUP = st.lists(
    st.one_of(st.sampled_from(PIECES), st.sampled_from(PIECES), st.text(max_size=2)), max_size=14
).map("".join)
each_ruleset = pytest.mark.parametrize("rules", RULESETS)


@st.composite
def mangled(draw, originals):
    text = draw(originals)
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.randoms(use_true_random=False)).randint(0, len(text))
        text = (
            text[:start]
            + draw(st.one_of(st.sampled_from(["", *PIECES]), SOUP))
            + text[start + draw(st.integers(0, 6)) :]
        )
    return text


@contextmanager
def only_our_own_errors():
    try:
        yield
    except Refused as why:
        if why.__cause__:  # a fault that was caught and logged
            raise why.__cause__ from None
        assert str(why)


@given(st.one_of(SOUP, mangled(st.just("2d6 fire + d8! - 1"))))
def test_dice(text):
    with only_our_own_errors():
        dice = read_dice(text)
        assert read_dice(str(dice)) == dice


@each_ruleset
@given(data=st.data())
def test_stat_lines(rules, data):
    ruleset, text = RULESETS[rules], data.draw(st.one_of(SOUP, mangled(st.sampled_from(SHEETS[rules]))))
    with only_our_own_errors():
        draft = read_stat_line(f"Imp, {text}", ruleset)
        sketched(draft, ruleset)
        written = write_parts(draft, ruleset)
        try:
            again = read_parts(parts_of(written), ruleset)
        except Refused as why:
            pytest.fail(f"{written} could not be read back: {why}")
        assert (again.stats, len(again.pools), len(again.weapons)) == (
            draft.stats,
            len(draft.pools),
            len(draft.weapons),
        )


@each_ruleset
@settings(max_examples=max(1, settings().max_examples // 12))
@given(data=st.data())
def test_lines_on_the_screen(rules, data):
    with tempfile.TemporaryDirectory() as folder, closing(AppState(UserData(folder, seed=1))) as app_state:
        app_state.start(app_state.user_data.folder.named("fight"), rules)
        fight = app_state.fight
        for line in (f"add Ana, pc, {SHEETS[rules][0]}", f"add 2 Goblin, {SHEETS[rules][1]}", "next"):
            fight.submit(line)
        typed = st.one_of(SOUP, lines(rules), mangled(lines(rules)))
        with closing(GM(app_state)) as table:
            for line in data.draw(st.lists(typed, min_size=20, max_size=30)):
                table.paste(line).press("<tab><ctrl+e><ctrl+u>").paste(line).press("<enter>")
                while len(table.app.screen_stack) > 2:
                    table.press("<escape>")
                table.press("<ctrl+e><ctrl+u>")
        log = Path(folder, "errors.log")
        assert not log.exists(), log.read_text(encoding="utf-8")
        assert app_state.user_data.read(fight.path).state == fight.state


@pytest.mark.parametrize(
    ("sample", "rules"),
    [
        ("samples/stat-blocks.md", "odd"),
        ("samples/party.csv", "prismatic"),
        ("released_saves/format-1/library/rethought.toml", "rethought"),
    ],
)
@given(data=st.data())
def test_imports(sample, rules, data):
    text = data.draw(st.one_of(SOUP, mangled(st.just((HERE / sample).read_text(encoding="utf-8")))))
    creatures = []
    with only_our_own_errors():
        creatures = read_text(text, RULESETS[rules], Path(sample).suffix).creatures.values()
    assert all(sketch_of(each, RULESETS[rules]).name for each in creatures)


@pytest.mark.parametrize("rules", ["prismatic", "rethought", "odd"])
@given(data=st.data())
def test_saves(rules, data):
    original = (HERE / f"released_saves/format-1/{rules}.toml").read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as folder:
        user_data, path = UserData(folder), Path(folder, "fight.toml")
        path.write_bytes(data.draw(st.one_of(st.binary(), mangled(st.just(original)).map(str.encode))))
        assert user_data.listing(path).columns and isinstance(user_data.recoveries(path), dict)
        with only_our_own_errors(), closing(Table(user_data, "fight", None)) as table:
            as_markdown("fight", table.fight.ruleset, table.fight.journal)
            table.type("undo", "undo", "redo", "next")
