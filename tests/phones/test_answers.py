"""From a phone's answer to the fight."""

import pytest

from tests.phones.phone import Phone
from tracker.phones.addresses import Address
from tracker.phones.table import Phones
from tracker.play.user_data import UserData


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
    (proposal,) = gm.app_state.phones.proposals()
    assert " ".join(map(str, proposal.answer.line.answers)) == entered
    assert not gm.press("<escape>").wait_for("Ana's phone").press("<enter>").app_state.fight.waiting.question


@pytest.mark.parametrize("name", ["Eli", "Ida", "Dov", "Rex"])
def test_a_pc_whose_id_is_an_option_dodges_alone(host, name):
    pcs = [f"add {each}, pc, Grit 9, DEX 9" for each in ("Ana", name)]
    gm = host(*pcs, "add Wolf, Grit 9, bite d6", "w>pcs").press("<escape>")
    assert (phone_of(gm, "Ana").answer("no"), phone_of(gm, name).answer("yes")) == (204, 204)
    gm.wait_for(f"{name}'s phone").press("<enter><enter>4<enter>")
    assert [(it.left("grit"), it.left("dex")) for it in gm.state.in_order()][:2] == [(5, 9), (9, 8)]
    before = gm.state.combatants
    gm.app_state.fight.submit(gm.app_state.fight.submit("fix 4").load)
    assert gm.state.combatants == before


def test_the_whole_cost_is_shown(host):
    pcs = "add Ana, pc, Grit 9, DEX 9", "add Bor, pc, Grit 9, DEX 9, heavy armor"
    gm = host(*pcs, "add Wolf, Grit 9, 3 claws (d6)", "w>a,b")
    assert [phone_of(gm, name).asked["cost"] for name in ("Ana", "Bor")] == ["2 DEX", "1d6 DEX"]


@pytest.mark.parametrize("by_phone", [True, False])
def test_a_dodge_stays_open_until_a_die_falls_against_that_pc(host, by_phone):
    pcs = "add Bor, pc, Grit 9, DEX 9, medium armor", "add Cyr, pc, Grit 9, DEX 9"
    gm = host(*pcs, "add Wolf, Grit 9, bite d6", "w>b,c d b 2").press("<escape>")
    if by_phone:
        phone_of(gm, "Cyr").answer("yes")
        gm.wait_for("Cyr's phone")
    gm.press("<enter>" if by_phone else "d c<enter>")
    assert [gm.state[id].left("dex") for id in "bc"] == [7, 8]
    assert "before the first die" in gm.press("w>c,b 3<enter>d c<enter>").screen


def test_freeing_one_pc_keeps_the_others_answers(hunt):
    ana, bor = phone_of(hunt, "Ana"), phone_of(hunt, "Bor")
    hunt.press("w>a,b<enter>")
    ana.answer("yes"), bor.answer("yes")
    phones = hunt.app_state.phones
    phones.free(phones.seats()[0])
    assert [it.said[:11] for it in phones.proposals()] == ["Bor's phone"]


def test_a_player_sends_totals_saves_and_death_saves(host):
    gm = host(
        "add Ana, pc, AC 15, HP 9", "add Imp, AC 12, HP 20, gaze (DC 13 WIS save or 9)", "a>i", rules="5e"
    )
    ana = phone_of(gm.press("<escape>"), "Ana")

    def send(answer):
        assert ana.answer(answer) == 204
        return gm.wait_for("Enter accepts, and").press("<enter>")

    send(17)
    assert ana.asked["kind"] == "number" and send(6).left("i") == 14
    gm.press("i>a<enter>")
    assert ana.asked["prompt"] == "Ana's WIS save" and send(12).left("a") == 0
    gm.press(" ")
    assert ana.asked["prompt"] == "Make your death save?"
    send("yes")
    assert send([20]).left("a") == 1


def test_a_counterattack_is_the_players_to_decline(hunt):
    bor = phone_of(hunt, "Bor")
    hunt.press("w>b 1<enter>")
    assert bor.asked["prompt"] == "Counterattack Wirewolf?" and bor.answer("no") == 204
    assert not hunt.wait_for("Bor's phone").press("<enter>").app_state.fight.waiting.question


@pytest.mark.parametrize("line", ["g flees", "g init 1", "b init 30", "g remove"])
def test_a_hidden_turn_never_gives_a_pc_another(host, line):
    lines = [
        f"add {it}, Grit 9, init {20 - at}"
        for at, it in enumerate(["Ana, pc", "Gob", "Spy, hidden", "Bor, pc"])
    ]
    gm = host(*lines, "next", "next", "next", line)
    assert not any(who["up"] for who in phone_of(gm, "Ana").view["order"] if who["pc"])


def test_the_charmed_and_the_hidden_keep_their_secrets(host):
    foes = "add Ogre, Grit 37", "add Lurker, Grit 9, hidden"
    gm = host("add Ana, pc, Grit 9", *foes, "o is charmed (side party)", 'a is "held by lurker" (Defense -1)')
    sent = phone_of(gm, "Ana").ask("state")[1]
    assert "held by someone" in sent and "37" not in sent and "lurker" not in sent.lower()


def test_a_hidden_pc_keeps_its_card_and_a_renamed_one_its_phone(hunt):
    ana, other = phone_of(hunt, "Ana"), Phone(hunt.app_state.phones.server.url)
    hunt.press("a set name Anna<enter>a save<enter>a hide<enter>")
    assert ana.view["you"]["seen"]["name"] == "Anna" and "Anna" not in other.ask("state")[1]


def test_a_pc_whose_phone_is_gone_needs_the_gms_enter(hunt):
    old, new = phone_of(hunt, "Ana"), Phone(hunt.app_state.phones.server.url)
    hunt.app_state.user_data.config.phone_answers = "accept"
    assert new.view["away"] == ["Ana"] and new.pick("Ana").view["you"] is None
    hunt.wait_for("A new phone asks to play Ana").press("<enter>")
    assert new.view["you"] and not old.view["you"]


def test_only_an_address_that_the_gm_chose_is_remembered(folder, monkeypatch):
    monkeypatch.setattr("tracker.phones.server.addresses", lambda: [Address("127.0.0.1", "lo")])
    monkeypatch.setattr("tracker.phones.server.USUAL_PORT", 0)
    phones = Phones(UserData(folder).folder, "", None, lambda: None)
    phones.stop()
    assert phones.link.address == ("", 0)


def test_anothers_cookie_does_no_harm_and_an_old_link_says_what_to_do(hunt):
    ana = phone_of(hunt, "Ana")
    ana.cookie += "; other=" + "x" * 4000
    assert ana.view["you"] and ana.ask("/old/") == (404, "This link does not work. Scan the code again.")
