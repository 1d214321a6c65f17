"""What the preview and the log say of those who join."""

from msgspec.structs import replace

from tracker.engine.combatant import FOES, NEUTRAL, PARTY, Combatant
from tracker.engine.draft import Draft
from tracker.engine.encounter import BY_SIDES
from tracker.engine.scene import Scene
from tracker.engine.status import WAITING
from tracker.engine.text import COUNTS, by_its_title, counted, listed, with_a_full_stop
from tracker.language.by_hand import missing_from_multiattack, sort_out
from tracker.language.sheet_building import sketched
from tracker.language.statline import write_parts


def announce(scene: Scene, joined: list[Combatant]) -> None:
    state, first = scene.state, joined[0]
    join, act = ("joins", "acts") if len(joined) == 1 else ("join", "act")
    if scene.ruleset.is_marker(first):
        join += " as a marker"
    elif first.status.hidden:
        join += ", hidden"
    if first.given_side:
        join += {PARTY: " on the party's side", NEUTRAL: " as neutral"}.get(
            first.side, f" on the side {first.side}"
        )
    rolled = any(who.status.initiative is not None for who in state.combatants.values())
    if state.round and rolled and first.status.initiative is None and state.turn_mode != BY_SIDES:
        scene.hint("With no initiative it goes last. Add “, init 12”, or type “init” afterwards.")
    later = f", and {act} next round" if first.id in state.done else ""
    if first.status.out == WAITING:
        join, later = f"will {join.replace('joins', 'join', 1)}", f" in round {first.status.arrives}"
    if first.status.turns_left:
        later += f", for {counted(first.status.turns_left, 'round')}"
    scene.say(f"{listed(f'{who.name} ({who.id})' for who in joined)} {join}{later}.")
    if by_hand := first.all_by_hand:
        scene.say(with_a_full_stop(f"By hand: {' · '.join(map(by_its_title, by_hand))}"), "great")


def show_reading(scene: Scene, draft: Draft) -> None:
    """Let the GM see how each part was understood, before Enter."""
    ruleset, sketch = scene.ruleset, sketched(draft, scene.ruleset)
    scene.title = scene.title or f"Add {draft.name}"
    parts = [write_parts(replace(draft, weapons=[], items=[], traits=[]), ruleset)]
    if sketch.side == FOES and not draft.side and not ruleset.is_marker(sketch):
        parts.insert(0, "a foe")
    if draft.weapons:
        shown = (replace(each, tags=tuple(filter(_is_a_bonus, each.tags))) for each in sketch.weapons)
        parts.append(f"attacks: {', '.join(map(str, shown))}")
    if draft.items:
        kind = "items" if sketch.attacks == sketch.weapons else "abilities"
        parts.append(f"{kind}: {', '.join(each.name for each in sketch.items)}")
    if any(parts):
        scene.hint(" · ".join(filter(None, parts)), "")
    words = sort_out(replace(sketch, definitions=scene.state.definitions))
    if acting := [word for word in words.acting if not _is_a_bonus(word)]:
        scene.hint(f"These act: {' · '.join(acting)}", "good")
    if words.labels:
        scene.hint(f"Only labels: {' · '.join(words.labels)}")
    count, _, kind = draft.name.partition(" ")
    if kind and count in COUNTS[1:]:
        scene.hint(
            f"“{count}” is part of its name. For copies: add {COUNTS.index(count) + 1} {kind}", "warning"
        )
    if " and " in draft.name:
        scene.hint(f"“{draft.name}” is one combatant. For several, each must be in the library.", "warning")
    if missing := missing_from_multiattack(sketch) if draft.weapons else []:
        scene.hint(f"Its Multiattack names {listed(missing)}, which is not among its weapons.", "warning")
    for remark in ruleset.remarks(sketch):
        scene.hint(remark, "warning")


def _is_a_bonus(tag: str) -> bool:
    return tag[0] in "+-" and tag[1:].isdigit()
