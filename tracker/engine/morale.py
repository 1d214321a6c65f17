"""Morale: who could flee, and when a check is offered."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from tracker.engine.combatant import Combatant, the_side
from tracker.engine.commands import CheckMorale
from tracker.engine.effects import Fearless
from tracker.engine.events import MoraleShaken
from tracker.engine.happenings import ActionDone
from tracker.engine.ruleset import Ruleset
from tracker.engine.scene import Scene
from tracker.engine.sheet_rules import MORALE_CHECKS, MoraleRules, house_rule
from tracker.engine.status import GONE, WAITING
from tracker.engine.terms import makes_helpless

# The moments that call for a check, in the words of its offer.
_FIRST_LOSS, _HALF, _ALONE = "the first has fallen", "half are gone", "alone and badly hurt"


def offer_checks(scene: Scene, done: ActionDone) -> None:
    """After any action, offer a check to each side that it has brought to a new moment."""
    everyone = scene.state.combatants
    changed = {id: who for id, who in done.before.items() if who is not everyone.get(id, who)}
    if changed:
        offer_checks_after(scene, changed, offering=not isinstance(done.command, CheckMorale))


def offer_checks_after(scene: Scene, before: Mapping[str, Combatant], *, offering: bool = True) -> None:
    """`before` holds those who have changed, as they were. Coming or going is no loss."""
    state = scene.state
    hit = dict.fromkeys(
        state[id].own_side
        for id, who in before.items()
        if _counts(who) and _counts(state[id]) and _mark(scene, who) != _mark(scene, state[id])
    )
    for side in hit if house_rule(state, MORALE_CHECKS) == "on" else ():
        members = _members(scene, side)
        new = [it for it in _moments(scene, members) if (side, it) not in state.morale_checked]
        if new:
            earlier = _moments(scene, list(filter(_counts, (before.get(who.id, who) for who in members))))
            new = [it for it in new if it not in earlier]
        if not new or (offering and not any(_waverers(scene, members))):
            continue
        scene.emit(MoraleShaken(side, tuple(new)))
        if offering:
            prompt = f"Morale check for {_called(side, members)}: {new[-1]}."
            scene.offer(CheckMorale(text=side), prompt, default=True, title="Morale?", side=side)


def could_shake(scene: Scene) -> Callable[[Combatant, Combatant], bool]:
    """Tells whether a change to one combatant, from here on, could ever lead to the offer of a check."""
    everyone = scene.state.combatants.values()
    sides = {who.own_side for who in everyone}
    sizes = {side: len(_members(scene, side)) for side in sides if waverers(scene, side)}
    unsettled = {
        who.own_side
        for who in everyone
        if not who.is_fighting or who.status.turns_left or not (who.pc or _could_flee(who))
    }

    def matters(before: Combatant, after: Combatant) -> bool:
        if sizes.get(before.own_side) == 1 or before.own_side in unsettled:
            return _mark(scene, before) != _mark(scene, after)
        return before.own_side in sizes and before.is_fighting != after.is_fighting

    return matters


def all_that_counts(who: Combatant, ruleset: Ruleset) -> object:
    """For morale, in one member. Of its wounds, that is only whether they are bad."""
    if not who.is_fighting:
        return who.own_side, _counts(who), ruleset.is_marker(who)
    wounded = ruleset.track(who, ruleset.main_pool)
    pools = {name: None if name in wounded else pool for name, pool in who.pools.items()}
    return replace(who, pools={}), pools, _is_badly_hurt(ruleset, who)


def _members(scene: Scene, side: str) -> list[Combatant]:
    """All who have fought for it. The charmed count for their own."""
    state, is_marker = scene.state, scene.ruleset.is_marker
    return [
        who
        for who in (state.combatants | state.departed).values()
        if who.own_side == side and who.id not in state.left_early and _counts(who) and not is_marker(who)
    ]


def _counts(who: Combatant) -> bool:
    return who.status.out not in (WAITING, GONE)


def waverers(scene: Scene, side: str, *, on_request: bool = False) -> dict[str, tuple[MoraleRules, int]]:
    """Those of the side who could flee, each with its kind of check and what that is against."""
    return dict(_waverers(scene, _members(scene, side), on_request=on_request))


def _waverers(
    scene: Scene, members: Sequence[Combatant], *, on_request: bool = False
) -> Iterator[tuple[str, tuple[MoraleRules, int]]]:
    standing = [who for who in members if who.is_fighting and who.id in scene.state.combatants]
    for who in standing:
        for rules in scene.ruleset.morale if _could_flee(who) else ():
            if (on_request or rules.is_offered) and (nerve := rules.nerve(who, standing)) is not None:
                yield who.id, (rules, nerve)
                break


def _could_flee(who: Combatant) -> bool:
    is_helpless = any(makes_helpless(it.name) for it in who.conditions)
    return not (who.pc or is_helpless or who.under(Fearless))


def _mark(scene: Scene, who: Combatant) -> tuple[bool, bool]:
    """All that the moments depend on in one member."""
    return who.is_fighting, _is_badly_hurt(scene.ruleset, who)


def _is_badly_hurt(ruleset: Ruleset, who: Combatant) -> bool:
    pool = who.pools.get(ruleset.main_pool)
    return pool is not None and pool.current <= pool.max * ruleset.morale[0].alone_at


def _moments(scene: Scene, members: Sequence[Combatant]) -> list[str]:
    if len(members) == 1:
        return [_ALONE] if _is_badly_hurt(scene.ruleset, members[0]) else []
    lost = sum(not who.is_fighting for who in members)
    if not lost:
        return []
    return [_FIRST_LOSS, _HALF] if lost * 2 >= len(members) else [_FIRST_LOSS]


def side_in_a_check(scene: Scene, side: str) -> str:
    return _called(side, _members(scene, side))


def _called(side: str, members: Sequence[Combatant]) -> str:
    return members[0].name if len(members) == 1 else the_side(side)
