"""What a format 1 save left unsaid about the rulesets of its day. These facts never change."""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker.engine.effects import MODIFIER, Effect

# Conditions with these names and a value were the ruleset's own state.
RULE_STATES = {"rethought": ("focused", "defending")}
# After these outcomes, the target was offered an attack in return.
OFFERING_OUTCOMES = {"prismatic": ("whiff",)}


# Effects of any other kind come from text that was only a label then.
_KINDS = {
    "ranged", "melee", "finesse", "exploding", "reload", "fierce", "weapons specialist", "mental", "type",
    "attack bonus", "secondary", "mook", "resistance", "vulnerability", "immunity", "passive", "die", "blast",
    "ignores armor", "detachment",
}  # fmt: skip


def as_in_format_1(rules: str, effects: Iterable[Effect]) -> tuple[Effect, ...]:
    """What a tag or trait did then, given what it does now."""
    kinds = _KINDS | {MODIFIER} if rules == "prismatic" else _KINDS
    return tuple(
        replace(effect, gives=None)
        for effect in effects
        if effect.kind in kinds and not effect.cause and not _is_timed_by_a_number(effect)
    )


def _is_timed_by_a_number(effect: Effect) -> bool:
    return effect.kind == "secondary" and any(map(str.isdigit, effect.subject))
