"""From a phone's answer to the fight."""

import pytest

from tests.phones.phone import Phone


def phone_of(gm, name):
    return Phone(gm.app_state.phones.server.url).pick(name)


def test_a_roll_is_proposed_and_enter_accepts_it(hunt):
    ana = phone_of(hunt, "Ana")
    hunt.press("w<enter>")
    assert ana.asked["dice"] == [12] and ana.asked["prompt"] == "Ana attacks Wirewolf"
    assert [ana.answer(it) for it in ([13], [0], [3, 4], "yes")] == [400] * 4
    assert ana.answer([7]) == 204
    assert "HIT · 8 damage" in hunt.wait_for("Ana's phone: 7").screen and hunt.left("w") == 24
    assert hunt.press("<enter>").left("w") == 16 and ana.asked is None


def test_what_is_typed_is_left_alone_and_overrules(hunt):
    ana = phone_of(hunt, "Ana")
    hunt.press("w<enter>1")
    ana.answer([7])
    assert hunt.wait_for("Ana's phone: 7").line == "1"
    assert hunt.press("0<enter>").left("w") == 13 and "Ana's phone" not in hunt.screen


def test_a_late_or_repeated_answer_does_nothing(hunt):
    ana = phone_of(hunt, "Ana")
    hunt.press("w<enter>")
    first = ana.asked["id"]
    hunt.press("<escape>w<enter>")
    assert ana.answer([7], first) == 409
    assert (ana.answer([5]), ana.answer([12])) == (204, 409)
    assert hunt.wait_for("Ana's phone: 5").press("<enter>").left("w") == 18


def test_a_phone_answers_only_for_its_own_pc(hunt):
    ana, bor, stranger = phone_of(hunt, "Ana"), phone_of(hunt, "Bor"), Phone(hunt.app_state.phones.server.url)
    hunt.press("w<enter>")
    question = ana.asked["id"]
    assert (bor.answer([7], question), stranger.answer([7], question), bor.asked) == (409, 403, None)
    assert ana.ask("answer", {"question": question, "choice": "app", "line": "w dies"})[0] == 400
    assert hunt.app_state.phones.proposals() == []


def test_each_of_two_targets_decides_and_heavy_armor_rolls_its_cost(hunt):
    ana, bor = phone_of(hunt, "Ana"), phone_of(hunt, "Bor")
    hunt.press("w>a,b<enter>")
    assert (ana.asked["cost"], bor.asked["cost"]) == ("1 DEX", "1d6 DEX")
    ana.answer("yes"), bor.answer("yes")
    hunt.wait_for("Bor's phone: Dodge").press("<enter><enter>")
    assert bor.asked["dice"] == [6]
    bor.answer([4])
    hunt.wait_for("Bor's phone: 4").press("<enter>")
    assert [hunt.state[id].left("dex") for id in "ab"] == [11, 5] and hunt.left("a") == 14


def test_taking_it_leaves_the_roll_to_the_gm(hunt):
    ana = phone_of(hunt, "Ana")
    hunt.press("w>a<enter>")
    ana.answer("no")
    assert hunt.wait_for("Ana's phone: Take it").press("<enter>").app_state.fight.waiting.question
    assert hunt.press("5<enter>").left("a") == 9


def test_the_app_rolls_only_what_the_player_was_asked(hunt):
    ana = phone_of(hunt, "Ana")
    hunt.press("a,b>w<enter>")
    ana.answer("app")
    hunt.wait_for("Ana's phone").press("<enter>")
    assert "Bor attacks" in hunt.app_state.fight.waiting.question.prompt


def test_the_setting_accepts_at_once_but_never_under_the_gms_hands(hunt):
    ana = phone_of(hunt, "Ana")
    assert "count at once" in hunt.press("phones<enter>a").screen
    assert 'phone_answers = "accept"' in hunt.app_state.user_data.folder.config.read_text()
    hunt.press("<escape>w<enter>no")
    ana.answer([7])
    assert hunt.wait_for("Ana's phone: 7").left("w") == 24
    assert hunt.press("<ctrl+u>").wait_for("16/24").left("w") == 16


@pytest.mark.parametrize(
    ("rules", "sheet", "line", "dice", "faces", "entered"),
    [
        ("prismatic", "Grit 9, init +2", "a init", [20], [11], "13"),
        ("prismatic", "Grit 9, potion (heal 2d4, 1 use)", "a use potion", [4, 4], [1, 3], "1 3"),
        ("prismatic", "Grit 9, x (d6!)", "a>i 6", [6], [2], "2"),
        ("rethought", "Vitality 9, x (+9, 2d8)", "a>i 15", [8, 8], [1, 8], "1 8"),
        ("odd", "1 HP", "i>a 4", [20], [3], "3"),
        ("cairn", "1 HP", "a test wil", [20], [3], "3"),
    ],
)
def test_every_kind_of_own_roll(host, rules, sheet, line, dice, faces, entered):
    gm = host(f"add Ana, pc, {sheet}", "add Imp, HP 9", line, rules=rules)
    ana = phone_of(gm, "Ana")
    assert ana.asked["dice"] == dice and ana.answer(faces) == 204
    assert [proposal.line for proposal in gm.app_state.phones.proposals()] == [entered]
    assert not gm.press("<escape>").wait_for("Ana's phone").press("<enter>").app_state.fight.waiting.question
