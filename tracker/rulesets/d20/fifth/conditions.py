"""What each condition does, and the advantage that comes of them."""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker.engine.combatant import Combatant
from tracker.engine.commands import Attack
from tracker.engine.effects import AnyEffect, Defence, Effect, NumberChange, SkipsTurn, of_kind
from tracker.engine.figures import Figure
from tracker.engine.sheet import Weapon
from tracker.engine.terms import EffectWord
from tracker.engine.text import listed
from tracker.rulesets.d20 import sheet
from tracker.rulesets.d20.attack import Edge
from tracker.rulesets.d20.fifth import numbers

ADVANTAGE, DISADVANTAGE, FLAT = "adv", "dis", "flat"
# The subject of each of these three is `ADVANTAGE` or `DISADVANTAGE`.
ITS_ATTACKS, ATTACKS_ON_IT, ITS_SAVES = "its attacks", "attacks on it", "its saves"
DEX_SAVES = "its DEX saves"  # likewise
PRONE, DEFENCELESS, FAILS_TO_MOVE, COVER = "prone", "defenceless", "fails to move", "cover"

_HAMPERED, _EXPOSED = Effect(ITS_ATTACKS, DISADVANTAGE), Effect(ATTACKS_ON_IT, ADVANTAGE)
_STUNNED = (_EXPOSED, SkipsTurn(), Effect(FAILS_TO_MOVE))
_PARALYZED = (*_STUNNED, Effect(DEFENCELESS))
_UNCONSCIOUS = (*_PARALYZED, _HAMPERED, Effect(PRONE))
EFFECTS: dict[str, tuple[AnyEffect, ...]] = {
    "blinded": (_HAMPERED, _EXPOSED),
    "restrained": (_HAMPERED, _EXPOSED, Effect(DEX_SAVES, DISADVANTAGE)),
    "invisible": (Effect(ITS_ATTACKS, ADVANTAGE), Effect(ATTACKS_ON_IT, DISADVANTAGE)),
    "poisoned": (_HAMPERED,),
    "frightened": (_HAMPERED,),
    "prone": (_HAMPERED, Effect(PRONE)),
    "incapacitated": (SkipsTurn(),),
    "stunned": _STUNNED,
    "petrified": (*_STUNNED, Defence("resists"), Defence("immune", ("poisoned",))),
    "paralyzed": _PARALYZED,
    "paralysed": _PARALYZED,
    "unconscious": _UNCONSCIOUS,
    "asleep": _UNCONSCIOUS,
    "dodging": (Effect(ATTACKS_ON_IT, DISADVANTAGE), Effect(DEX_SAVES, ADVANTAGE)),
    "cover": (Effect(COVER, amount=2),),
    "half cover": (Effect(COVER, amount=2),),
    "three-quarters cover": (Effect(COVER, amount=5),),
}
_DYING = tuple(Effect(it.kind, it.subject, cause="dying") for it in _UNCONSCIOUS if isinstance(it, Effect))
_EITHER = "(?P<subject>adv|dis)(?:advantage|antage)?"
EFFECT_WORDS = (
    *sheet.EFFECT_WORDS,
    EffectWord(
        "attacks adv", "Or dis: on the bearer's attacks", ITS_ATTACKS, rf"(?:attacks (?:with )?)?{_EITHER}"
    ),
    EffectWord(
        "attacked with dis", "Or adv: on attacks against it", ATTACKS_ON_IT, f"attacked (?:with|at) {_EITHER}"
    ),
    EffectWord("saves adv", "Or dis: on its saves", ITS_SAVES, f"saves (?:with )?{_EITHER}"),
    EffectWord(
        "DEX save +2",
        "On saves of one ability",
        lambda found: NumberChange(f"{found[1][:3]} save", int(found[2])),
        rf"({numbers.ANY_ABILITY}) saves? ([+-][0-9]{{1,3}})",
    ),
)


def in_force(who: Combatant) -> tuple[AnyEffect, ...]:
    """The dying are as the unconscious are, but for their turn."""
    return who.effects_in_force() + (_DYING if who.down and not who.dead else ())


def cover(who: Combatant) -> Figure:
    """Only the best counts."""
    best = max(who.under(COVER) if who.conditions else (), key=lambda it: it.amount or 0, default=None)
    return (
        Figure(best.amount or 0, (NumberChange(COVER, best.amount or 0, cause=best.cause),))
        if best
        else Figure(0)
    )


def weighed(causes: Iterable[tuple[str, str]], options: tuple[str, ...]) -> Edge:
    """Each cause is for advantage or disadvantage, with its reason. The GM's word overrules them all."""
    causes = list(dict.fromkeys(causes))
    if called := [it for it in options if it in (ADVANTAGE, DISADVANTAGE, FLAT)]:
        overruled = f", over {listed(why for _, why in causes)}" if causes else ""
        if set(called) in ({ADVANTAGE}, {DISADVANTAGE}):
            return _edge(called[0], f"your call{overruled}")
        return Edge(why=f"one d20 (your call{overruled})")
    reasons = {side: listed(why for its, why in causes if its == side) for side in (ADVANTAGE, DISADVANTAGE)}
    if all(reasons.values()):
        return Edge(
            why=f"advantage ({reasons[ADVANTAGE]}) cancelled by disadvantage ({reasons[DISADVANTAGE]})"
        )
    return next((_edge(side, why) for side, why in reasons.items() if why), Edge())


def _edge(side: str, why: str) -> Edge:
    return (
        Edge("highest", f"advantage ({why})")
        if side == ADVANTAGE
        else Edge("lowest", f"disadvantage ({why})")
    )


def edge_of_an_attack(
    attacker: Combatant, target: Combatant, weapon: Weapon, is_ranged: bool, command: Attack
) -> Edge:
    on_it = in_force(target)
    causes = [
        (it.subject, f"{attacker.name} is {it.cause}")
        for it in of_kind(ITS_ATTACKS, attacker.effects_in_force(weapon))
    ]
    causes += [(it.subject, f"{target.name} is {it.cause}") for it in of_kind(ATTACKS_ON_IT, on_it)]
    causes += [
        (DISADVANTAGE if is_ranged else ADVANTAGE, f"{target.name} is {it.cause}")
        for it in of_kind(PRONE, on_it)
    ]
    edge = weighed(causes, command.options) if causes or command.options else Edge()
    return replace(edge, is_critical=True) if not is_ranged and of_kind(DEFENCELESS, on_it) else edge
