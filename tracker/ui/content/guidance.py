"""What to do next, for someone who has read nothing: the tips under the turn, and the row of keys."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.engine.commands import Adjustment, Attack, EndFight
from tracker.engine.encounter import BY_SIDES
from tracker.engine.errors import Refused
from tracker.engine.events import Noted
from tracker.engine.questions import Choice, Roll
from tracker.engine.swings import swings_of
from tracker.language.history import History
from tracker.play.fight import Fight
from tracker.play.step import Step
from tracker.ui.keymap import Keymap

_FIRST_TURNS = 4


class Tip(NamedTuple):
    """Something to type or press, and what comes of it."""

    key: str
    meaning: str
    action: str = ""  # of the fight screen, for a click


TO_A_PROPOSAL = [
    Tip("Enter", "accept", "submit"),
    Tip("r", "app rolls instead", "enter('r')"),
    Tip("Esc", "cancel the action", "escape"),
]


def proposed(answers: Sequence[str], *, is_typing: bool) -> list[Noted]:
    """What the phones have sent. Enter takes the first."""
    if is_typing or not answers:
        return [Noted(answer, "quiet") for answer in answers]
    first = Noted(f"{answers[0]} · Enter accepts, and typing overrules", "great")
    return [first, *(Noted(answer, "quiet") for answer in answers[1:])]


def between_turns(fight: Fight, keymap: Keymap) -> list[Tip]:
    """While nobody is up."""
    if fight.state.ended:
        return [
            Tip(keymap.label("home"), "starts or resumes another fight"),
            Tip(keymap.label("undo"), "reopens this one"),
        ]
    if not fight.state.order:
        return [
            Tip("add", "opens a form"),
            Tip("add party", "brings the saved PCs"),
            Tip(keymap.label("library"), "is the library"),
        ]
    if fight.state.round:
        return [Tip(keymap.label("next"), "starts the next round")]
    start = Tip(keymap.label("next"), "starts the fight")
    if fight.state.turn_mode == BY_SIDES:
        return [start, Tip("surprise foes", "costs them a turn"), Tip("add", "brings more")]
    return [start, Tip("init", "asks for initiative"), Tip("add", "brings more")]


def general_hints(fight: Fight) -> list[Tip]:
    """For the first few turns."""
    state = fight.state
    if not state.turn or state.round > 1 or len(state.done) >= _FIRST_TURNS:
        return []
    up = state[state.turn]
    enemies = [it for it in state.in_order() if it.is_enemy_of(up) and not fight.ruleset.is_marker(it)]
    target = next((who.id for who in enemies if who.is_fighting), None)
    if not target:
        return []
    blows = (
        at for at, _, it in History(fight.journal.entries).deeds() if isinstance(it, Attack | Adjustment)
    )
    last = next(blows, 1)
    return [
        Tip(f"↓ or {target}", "picks a target"),
        Tip(f"{target} 4", "attacks with a rolled 4"),
        Tip(f"{target} -3", "deals damage"),
        Tip(f"{target} is prone 2", "sets a condition"),
        Tip(f"fix {last}", f"corrects entry {last} of the log"),
    ]


def keys_now(fight: Fight, keymap: Keymap, text: str, step: Step | Refused) -> list[Tip]:
    """The most useful first, since a narrow screen drops the later ones."""

    def bound(id: str, meaning: str = "") -> Tip:
        return Tip(keymap.label(id, short=True), meaning or id, f"perform('{id}')")

    point, clear = Tip("↑↓", "target", "point(1)"), Tip("Esc", "clear", "escape")
    if isinstance(step, Refused):
        return [Tip("Tab", "complete", "complete(1)"), point, clear, bound("help")]
    if text.strip():
        keys = [Tip("Enter", "go on" if step.stop and not step.stop.by_app else "apply", "submit")]
        if isinstance(step.question, Roll):
            keys.append(Tip("r", "roll", "write('r')"))
        return [*keys, *_options(fight, step), clear, bound("help")]
    ask_for_help = Tip("?", "help", "perform('help')")
    if step.question:
        return [*_answers(fight, step), Tip("Esc", "cancel", "escape"), ask_for_help]
    keys = [bound("saveas", "save elsewhere")] if fight.unsaved else []
    keys += [bound("next", "next turn" if fight.state.round else "start"), point, bound("undo")]
    return [*keys, bound("palette", "actions"), bound("home"), bound("quit"), bound("players"), ask_for_help]


def _answers(fight: Fight, step: Step) -> list[Tip]:
    if not isinstance(step.question, Choice):
        return [Tip("Enter", "app rolls", "submit"), *_options(fight, step)]
    if step.question.default:
        return [Tip("Enter", "yes", "submit"), Tip("n", "no", "enter('n')")]
    options = (
        fight.verbs[step.command.verb].options if step.command and isinstance(step.command, EndFight) else ()
    )
    others = [Tip(option.usage, "", f"enter({option.usage!r})") for option in options]
    return [Tip("Enter", "no", "submit"), Tip("y", "yes", "enter('y')"), *others]


def _options(fight: Fight, step: Step) -> list[Tip]:
    """An attack's, until its first die. One of several words is its own example."""
    pending = step.open.pending
    if not (step.command and isinstance(step.command, Attack) and pending and not pending.answers):
        return []
    if not pending.fixing and all(
        it.weapon.forced_save for it in swings_of(step.command, fight.state, fight.ruleset)
    ):
        return []
    options = [
        Tip(option.usage, "" if " " in option.usage else option.meaning, f"write({option.usage!r})")
        for option in fight.ruleset.options[:3]
    ]
    return [*options, Tip("/", "weapon", "write('/')")]
