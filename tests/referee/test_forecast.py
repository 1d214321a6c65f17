import pytest

from tracker.engine.errors import Refused


def run(table):
    forecast = table.fight.forecast()
    list(forecast.run())
    return forecast


def test_a_duel_whose_answer_is_known(fight):
    # Each needs one Whack, 1 in 4. A round ends it 7 times in 16, and 4 of those go to whoever is first.
    table = fight("add Ana, pc, Grit 1, Defense 9, dagger", "add Imp, Grit 1, Defense 9, dagger")
    before = table.state.copy(), table.fight.path.read_bytes()
    forecast = run(table)
    assert forecast.margin <= 0.02
    assert forecast.wins / forecast.fights == pytest.approx(4 / 7, abs=forecast.margin)
    assert forecast.rounds[1] / forecast.fights == pytest.approx(7 / 16, abs=0.03)
    assert forecast.downs["a"] == forecast.fights - forecast.wins
    assert (table.state, table.fight.path.read_bytes()) == before
    assert run(table).lines() == forecast.lines()


def test_reloading_costs_a_turn_and_the_fierce_counterattack(fight):
    slow = run(fight("add Ana, pc, Grit 1, gun (d2+8, Reload 2)", "add Imp, Grit 1", name="slow"))
    assert set(slow.rounds) >= {1, 3, 5} and 2 not in slow.rounds
    fierce = run(fight("add Ana, pc, Grit 1, x d2", "add Imp, Grit 1, Fierce, x d2", name="fierce"))
    # With no counterattacks she would win 2 times in 3.
    assert fierce.wins / fierce.fights < 2 / 3 - fierce.margin


def test_a_stalemate_ends(fight, monkeypatch):
    monkeypatch.setattr("tracker.referee.forecast._MOST_TURNS", 2000)
    forecast = run(fight("add Ash, pc, 5 HP, 9 Armor", "add Golem, 5 HP, 9 Armor", rules="odd"))
    assert forecast.stalemates == forecast.fights == 10
    assert "Stalemate" in forecast.lines()[2]


def test_mooks_can_be_forecast(fight):
    assert run(
        fight("add Kel, pc, Vitality 9, x (+30, 9d12)", "add 2 Rat, mook", rules="rethought")
    ).rounds == {2: 2500}


def test_a_forecast_needs_two_sides(fight):
    with pytest.raises(Refused, match="one PC and one foe"):
        fight("add Ana, pc, Grit 1", "add Fuse").fight.forecast()
