"""What the palette offers in a fight: every action, the themes, and the lines typed before."""

from collections.abc import Callable
from functools import partial

from tracker.engine.commands import ATTACK
from tracker.language.completion import opening_of
from tracker.language.sentences.lexicon import sayings
from tracker.play.fight import Fight
from tracker.ui.app_state import AppState
from tracker.ui.screens.palette import Choice, Palette
from tracker.ui.themes import THEME_NAMES

# The entries of the lexicon by whose words a verb is also found.
_ENTRIES = {
    ATTACK: ["attack"], "-": ["hurt", "take"], "+": ["heal"], "next": ["end turn", "start", "pass", "done"],
    "init": ["initiative"], "remove": ["remove"], "hold": ["hold"], "use": ["use", "cast"], "flees": ["flee"],
    "surrenders": ["surrender"], "returns": ["return"], "dies": ["die"], "reveal": ["unhide"],
    "quit": ["exit"], "end": ["end fight", "finish"],
}  # fmt: skip


def actions(
    app_state: AppState,
    fight: Fight,
    who: str | None,
    enter: Callable[[str], None],
    put: Callable[[str], None],
) -> list[Choice]:
    """An action is entered if it needs nothing more and a slip would not be regretted, or else started.

    `who` is the id that stands alone on the line, if one does.
    """
    choices = []
    for verb in filter(lambda verb: verb.usage, fight.verbs.values()):
        line = opening_of(verb) if verb.word.isalpha() else verb.word
        if who and verb.stands_for:
            line += who
        elif who and verb.who != "never":
            line = f"{who}{line}" if verb.word == ATTACK else f"{who} {line}"
        is_whole = verb.word == "next" or not (verb.act or verb.text or verb.stands_for)
        key = "↓ Enter" if verb.word == ATTACK else app_state.keymap.label(verb.word)
        choices.append(
            Choice(
                verb.meaning,
                partial(enter if is_whole else put, line),
                verb.usage,
                key,
                verb.word,
                _other_words(verb.word),
            )
        )
    choices.append(
        Choice(
            "Repeat the last attack",
            partial(put, f"{who} again" if who else "again"),
            "[WHO] again",
            word="again",
        )
    )
    for rule in fight.ruleset.all_house_rules:
        lines = [f"house {rule.name} {value}" for value in rule.values]
        choices += [Choice(rule.meaning, partial(put, line), line) for line in lines]
    return choices


def themes(choose: Callable[[str], object]) -> Palette:
    return Palette([Choice(name, partial(choose, name), word=name) for name in THEME_NAMES], "Which theme?")


def history(app_state: AppState, fight: Fight, put: Callable[[str], None]) -> Palette:
    """The latest first: as they were typed since the launch, and then as the log has them."""
    logged = [entry.typed for entry in fight.journal.entries if not entry.automatic]
    lines = list(dict.fromkeys(reversed(logged + app_state.typed_lines)))
    return Palette([Choice(line, partial(put, line)) for line in lines], "Search the lines typed before")


def _other_words(word: str) -> tuple[str, ...]:
    return tuple(
        saying for entry in _ENTRIES.get(word, ()) for saying in dict.fromkeys(sayings(entry).values())
    )
