"""What to do next, for someone who has read nothing: the tips in an idle preview, and the row of keys."""

from tracker.engine.errors import Refused
from tracker.engine.questions import Choice, Roll
from tracker.engine.ruleset import ATTACK
from tracker.fight import Fight
from tracker.referee.step import Step
from tracker.ui.keymap import Keymap
from tracker.ui.view import Keys


def tips(fight: Fight, keymap: Keymap) -> Keys:
    state, ruleset, label = fight.state, fight.ruleset, keymap.label
    if state.ended:
        return [(label("home"), "starts or resumes another fight"), (label("undo"), "reopens this one")]
    if not state.order:
        return [
            ("add", "opens a form"),
            ("add party", "brings the saved PCs"),
            (label("library"), "is the library"),
        ]
    if not state.turn:
        return [(label("next"), "starts the fight"), ("init", "asks for initiative"), ("add", "brings more")]
    up = state[state.turn]
    enemies = (
        it.id for it in state.in_order() if it.is_enemy_of(up) and not (it.down or ruleset.is_marker(it))
    )
    if not (target := next(enemies, "")):
        return [("end", "finishes the fight: only one side stands")]
    instead = ruleset.instead_of_attack(up)
    return [
        *([(instead.verb, f"readies {up.name}")] if instead else []),
        (f"↓ or {target}", "picks a target"),
        (f"{target} 4", "attacks with a rolled 4"),
        (f"{target} -3", "deals damage"),
        (f"{target} is prone 2", "sets a condition"),
        ("fix 7", "corrects entry 7 of the log"),
    ]


def keys_now(fight: Fight, keymap: Keymap, text: str, step: Step | Refused) -> Keys:
    """The most useful first, since a narrow screen drops the later ones."""

    def key(action: str, meaning: str = "") -> tuple[str, str]:
        return keymap.label(action, short=True), meaning or action

    if isinstance(step, Refused):
        return [("Tab", "complete"), ("↑↓", "target"), ("Esc", "clear"), key("help")]
    if text.strip():
        enter = ("Enter", "go on" if step.stop and not step.stop.by_app else "apply")
        rolls = [("r", "roll")] * isinstance(step.question, Roll)
        return [enter, *rolls, *_options(fight, step), ("Esc", "clear"), key("help")]
    if isinstance(step.question, Choice):
        answers = (
            [("Enter", "yes"), ("n", "no")] if step.question.default else [("Enter", "no"), ("y", "yes")]
        )
        return [*answers, ("Esc", "cancel"), ("?", "help")]
    if step.question:
        return [("Enter", "app rolls"), *_options(fight, step), ("Esc", "cancel"), ("?", "help")]
    return [
        *[key("saveas", "save elsewhere")] * bool(fight.unsaved),
        key("next", "next turn" if fight.state.round else "start"),
        ("↑↓", "target"),
        key("undo"),
        key("palette", "actions"),
        key("home"),
        key("quit"),
        key("players"),
        ("?", "help"),
    ]


def _options(fight: Fight, step: Step) -> Keys:
    """An attack's, until its first die. One of several words is its own example."""
    pending = step.open.pending
    if not (step.command and step.command.verb == ATTACK and pending and not pending.answers):
        return []
    return [
        *((it.usage, "" if " " in it.usage else it.meaning) for it in fight.ruleset.options[:3]),
        ("/", "weapon"),
    ]
