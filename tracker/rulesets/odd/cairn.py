"""Cairn, second edition, by Yochai Gal. It is Into the Odd with these changes."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tracker.engine import turns
from tracker.engine.answers import Reply
from tracker.engine.combatant import Combatant
from tracker.engine.commands import Command
from tracker.engine.damage import Harm, Wounded
from tracker.engine.effects import AnyEffect, Effect, NoHealing, SkipsTurn
from tracker.engine.encounter import BY_SIDES
from tracker.engine.errors import Refused
from tracker.engine.happenings import ActionDone, Happening
from tracker.engine.ruleset import Ruleset, Verb
from tracker.engine.saving_throws import Check
from tracker.engine.scene import Scene
from tracker.engine.sentences import Sentences
from tracker.engine.sheet import Pool
from tracker.engine.terms import Field
from tracker.engine.text import comparable, listed
from tracker.rulesets.odd import actions, cairn_damage, saves, sheet

if TYPE_CHECKING:  # these load with the first sentence, which keeps the launch quick
    from tracker.language.line import Line
    from tracker.language.names import Who
    from tracker.language.sentences.situation import Situation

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
cover, grappled | An attack on someone in cover is Impaired, and so is one by the grappled.
Fatigue | a +1 fatigue counts it, out of 10. “rest long” clears it, unless deprived.
0 DEX, 0 WIL | Paralysed or delirious: no turn. At 0 STR, dead.
# Our rulings, where the rules are silent
Several attacks | A later, higher one deals the difference. Plain damage and ticks count in full.
Critical damage | One d20 for each target in a turn, judged again if its STR falls further.
Morale | One d20 serves the side, against each member's WIL or that of a standing leader.
Triggers | on hit, on critical. A note that starts with Critical Damage is announced when it happens.
"""


FATIGUE = Field("Fatigue", "pool", "0/10", counts_up_to=10)


def complete(who: Combatant) -> Combatant:
    who = sheet.complete(who)
    if fatigue := who.pools.get(FATIGUE.key):  # `Fatigue 2` is 2 of the 10
        most = FATIGUE.counts_up_to
        who = replace(who, pools={**who.pools, FATIGUE.key: Pool(min(fatigue.current, most), most)})
    return replace(who, life=replace(who.life, no_turn_without=("dex", "wil"))) if "hp" in who.pools else who


def condition_effects(name: str) -> Iterator[AnyEffect]:
    yield from sheet.condition_effects(name)
    if comparable(name) == "deprived":
        yield NoHealing()
    if comparable(name) == "panicked":
        yield from (Effect("panicked"), Effect("impaired"), SkipsTurn(only_in_round=1))


def react(scene: Scene, happening: Happening) -> None:
    match happening:
        case Wounded(Harm(pool="hp")):
            cairn_damage.after_a_wound(scene, happening)
        case ActionDone(round_before=0) if scene.state.round:
            _offer_first_saves(scene)


def _offer_first_saves(scene: Scene) -> None:
    state = scene.state
    pcs = [
        who
        for who in state.in_order()
        if who.pc and who.is_fighting and "dex" in who.pools and not state.is_skipped(who.id)
        and who.id not in state.done
    ]  # fmt: skip
    if pcs:
        prompt = f"DEX saves to act in round 1, for {listed((who.name for who in pcs), most=12)}."
        saving = Command(word="react", who=tuple(who.id for who in pcs))
        scene.offer(saving, prompt, default=True, title="DEX saves?", side=pcs[0].own_side)


def save_to_act(scene: Scene, command: Command) -> None:
    state, was_up = scene.state, bool(scene.state.up)
    if state.round != 1:
        raise Refused("Those saves belong to round 1.")
    for who in map(scene.__getitem__, command.who):
        scene.ruleset.require_target(who)
        if who.id in state.done:
            raise Refused(f"{who.name}'s turn in round 1 is over.")
        check = Check(who, "dex", who.id)
        passed, arithmetic = saves.judge_save(scene, check, saves.roll_save(scene, check))
        scene.say(
            f"{arithmetic}." if passed else f"{arithmetic}: no turn this round.", "" if passed else "bad"
        )
        if not passed:
            turns.lose_turn(scene, who.id, "too slow")
    if was_up and not state.up:
        turns.pass_on(scene)


_REACT = Verb("react", "pcs react", "Make round 1's DEX saves", save_to_act, gives_way_to_names=True)


_SENTENCES = Sentences()


@_SENTENCES("{who} <make> [a] dex <save> to act [first] ([<roll>] {faces})*")
def _saves_to_act(now: "Situation", who: "Who", faces: tuple[Reply, ...] = ()) -> "Line":
    if not now.state.round:
        raise Refused("Those saves are offered as the fight starts. Space starts it.")
    return now.line(Command(word=_REACT.word), who, answers=faces)


def descended_from(odd: Ruleset) -> Ruleset:
    return replace(
        odd,
        name="cairn",
        title="Cairn, second edition",
        library=odd.name,
        fields=(*sheet.FIELDS, FATIGUE, Field("leader", "flag")),
        complete=complete,
        attack=cairn_damage.attack,
        outcomes=cairn_damage.OUTCOMES,
        react=react,
        track=cairn_damage.track,
        badges=partial(sheet.badges, most_armor=cairn_damage.MOST_ARMOR),
        card=partial(sheet.card, most_armor=cairn_damage.MOST_ARMOR),
        help=HELP,
        verbs=(*actions.VERBS, _REACT),
        sentences=(*odd.sentences, *_SENTENCES),
        conditions=("deprived", "panicked", "fleeing", "prone", "stunned", "cover", "grappled"),
        condition_effects=condition_effects,
        turns=BY_SIDES,
        morale=(saves.MORALE_BY_WILL,),
        remembers_blows=True,
    )
