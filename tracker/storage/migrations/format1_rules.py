"""What a format 1 save left unsaid about the rulesets of its day. These facts never change."""

from collections.abc import Iterable

from tracker.engine.effects import AnyEffect, Defence, Effect, GivesOnReaching, Modifier

# Conditions with these names and a value were the ruleset's own state.
RULE_STATES = {"rethought": ("focused", "defending")}
# After these outcomes, the target was offered an attack in return.
OFFERING_OUTCOMES = {"prismatic": ("whiff",)}


# Effects of any other kind come from text that was only a label then.
_KINDS = {
    "ranged", "melee", "finesse", "exploding", "reload", "fierce", "weapons specialist", "mental",
    "attack bonus", "mook", "passive", "die", "blast", "ignores armor", "detachment",
}  # fmt: skip


def as_in_format_1(rules: str, effects: Iterable[AnyEffect]) -> tuple[AnyEffect, ...]:
    """What a tag or trait did then, given what it does now."""
    return tuple(effect for effect in effects if _was_read(rules, effect))


def _was_read(rules: str, effect: AnyEffect) -> bool:
    if isinstance(effect, GivesOnReaching):
        return not effect.condition.is_timed and not effect.condition.effects
    if isinstance(effect, Effect):
        return effect.kind in _KINDS and not effect.cause
    if isinstance(effect, Defence):
        return rules == "rethought" and not effect.source.lower().startswith(("immune", "resist", "vulnerab"))
    return isinstance(effect, Modifier) and rules == "prismatic"
