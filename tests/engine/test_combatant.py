from tracker.engine.combatant import Combatant
from tracker.engine.effects import NumberChange
from tracker.engine.encounter import Encounter
from tracker.engine.events import Joined
from tracker.engine.evolve import evolve
from tracker.engine.figures import Figure
from tracker.engine.sheet import Weapon
from tracker.engine.status import Condition, Status
from tracker.language.who import resolve


def guard(amount, source):
    return NumberChange("guard", amount, source=source)


def test_a_figure_adds_up_its_causes_and_counts_only_the_weapon_in_hand():
    who = Combatant(
        "Ana",
        stats={"guard": 2},
        effects=(guard(1, "Wary"), NumberChange("speed", 9)),
        status=Status(conditions=(Condition("dazed", effects=(guard(-2, "dazed"),)),)),
        weapons=(Weapon("foil", "d6", effects=(guard(4, "Parrying"),)), Weapon("club", "d6")),
    )
    assert who.figure("guard") == Figure(5, (guard(1, "Wary"), guard(-2, "dazed"), guard(4, "Parrying")))
    assert who.with_status(in_hand="club").number("guard") == 1
    assert who.figure("reach", 3) == Figure(3)


def test_a_side_is_apart_from_being_a_pc():
    state = Encounter()
    people = {"a": (True, None), "c": (True, "foes"), "h": (False, "party"), "k": (False, "neutral")}
    for id, (pc, side) in (people | {"w": (False, None)}).items():
        evolve(state, Joined(Combatant(id, pc, side, id=id)))
    assert (resolve("pcs", state), resolve("foes", state)) == (["a", "c"], ["c", "w"])
    assert [who.id for who in state.in_order() if who.is_enemy_of(state["a"])] == ["c", "w"]
