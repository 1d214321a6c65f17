"""Cairn, second edition, by Yochai Gal. It is Into the Odd with these changes."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from tracker.engine import turns
from tracker.engine.combatant import PARTY, Combatant
from tracker.engine.commands import Command
from tracker.engine.dice import D20
from tracker.engine.effects import NO_TURN, Effect
from tracker.engine.encounter import BY_SIDES, Encounter
from tracker.engine.errors import Refused
from tracker.engine.questions import Offer
from tracker.engine.ruleset import Ruleset, Verb
from tracker.engine.scene import Scene
from tracker.engine.sheets import MoraleRules
from tracker.engine.terms import Field
from tracker.engine.text import comparable, listed
from tracker.rulesets.odd import actions, cairn_damage, sheet

HELP = """\
# The author's rules (Yochai Gal, Cairn, second edition)
Turns | Each side acts as a whole, with no initiative. In round 1, a PC who fails a DEX save has no turn.
Damage | Attacks always hit, for the roll minus Armor, which counts for at most 3. Unarmed is d4.
Several attacks | Of a side's attacks on one target in its turn, only the highest counts. So with d8+d8.
Impaired, Enhanced | Roll d4, or d12, whatever the weapon.
Critical damage | Past HP, it comes off STR. A failed STR save kills a foe, routs a detachment, downs a PC.
Scars | A PC brought to exactly 0 HP gets the scar whose number is the HP lost.
Save | A d20 at or under the score. 1 always passes, 20 always fails.
Morale | A WIL save at a side's first loss and at half. A lone foe saves at 0 HP.
Detachment | Attacks on one are Impaired without blast; its own on an individual are Enhanced.
deprived | No healing.
panicked | Attacks are Impaired, damage goes straight to STR, and there is no turn in round 1.
0 DEX, 0 WIL | Paralysed or delirious: no turn. At 0 STR, dead.
# Our rulings, where the rules are silent
Several attacks | A later, higher one deals the difference. Plain damage and ticks count in full.
Critical damage | One d20 for each target in a turn, judged again if its STR falls further.
Morale | One d20 serves the side, against each member's WIL or that of a standing leader.
Triggers | on hit, on critical. A note that starts with Critical Damage is announced when it happens.
"""


def complete(who: Combatant) -> Combatant:
    who = sheet.complete(who)
    return replace(who, life=replace(who.life, no_turn_without=("dex", "wil"))) if "hp" in who.pools else who


def condition_effects(name: str) -> Iterator[Effect]:
    yield from sheet.condition_effects(name)
    if comparable(name) == "panicked":
        yield from (Effect("panicked"), Effect("impaired"), Effect(NO_TURN, amount=1))


def nerve(who: Combatant, standing: Sequence[Combatant]) -> int | None:
    if who.own_side == PARTY:
        return None
    leaders = [each for each in standing if each.has("leader")]
    return max(each.number("wil", each.left("wil")) for each in leaders or [who])


def offer_first_saves(state: Encounter) -> Offer | None:
    pcs = [
        who
        for who in state.in_order()
        if who.pc and who.is_fighting and "dex" in who.pools and not state.is_skipped(who.id)
        and who.id not in state.done
    ]  # fmt: skip
    if not pcs:
        return None
    prompt = f"DEX saves to act in round 1, for {listed((who.name for who in pcs), most=12)}."
    first, *others = (who.id for who in pcs)
    return Offer(first, "", prompt, True, "react", "DEX saves?", tuple(others), side=pcs[0].own_side)


def react(scene: Scene, command: Command) -> None:
    state, was_up = scene.state, bool(scene.state.up)
    if state.round != 1:
        raise Refused("Those saves belong to round 1.")
    for who in map(scene.__getitem__, command.who):
        scene.ruleset.require_target(who)
        if who.id in state.done:
            raise Refused(f"{who.name}'s turn in round 1 is over.")
        passed, arithmetic = actions.judge_save(scene, who, "dex", actions.roll_save(scene, who, "dex"))
        scene.say(
            f"{arithmetic}." if passed else f"{arithmetic}: no turn this round.", "" if passed else "bad"
        )
        if not passed:
            turns.lose_turn(scene, who.id, "too slow")
    if was_up and not state.up:
        turns.pass_on(scene)


def descended_from(odd: Ruleset) -> Ruleset:
    return replace(
        odd,
        name="cairn",
        title="Cairn, second edition",
        library=odd.name,
        fields=(*sheet.FIELDS, Field("leader", "flag")),
        complete=complete,
        attack=cairn_damage.attack,
        outcomes=cairn_damage.OUTCOMES,
        hurt=cairn_damage.hurt,
        badges=partial(sheet.badges, most_armor=cairn_damage.MOST_ARMOR),
        card=partial(sheet.card, most_armor=cairn_damage.MOST_ARMOR),
        help=HELP,
        verbs=(
            *actions.VERBS,
            Verb("react", "pcs react", "Make round 1's DEX saves", react, gives_way_to_names=True),
        ),
        conditions=("deprived", "panicked", "fleeing", "prone", "stunned"),
        condition_effects=condition_effects,
        why_no_healing=lambda who: "deprived" if who.under("deprived") else "",
        turns=BY_SIDES,
        morale=MoraleRules((D20,), "WIL", nerve, actions.passes, alone_at=0),
        opening_offer=offer_first_saves,
        depends_only_on_sheets=False,  # a turn's highest blow is kept in the fight, and on no sheet
    )
