"""Handing the completer what it needs of an open fight."""

from tracker.engine.errors import Refused
from tracker.language.completion import Completer, Completion
from tracker.play.fight import Fight
from tracker.storage.folder import name_of


def completions(fight: Fight, line: str, why: Refused | None = None) -> list[Completion]:
    """Of its last word. If it has none and was refused for that reason, whole lines that would work."""
    completer = Completer(
        fight.ruleset,
        fight.verbs,
        fight.state,
        library=fight.library.creatures,
        asking=fight.waiting.command.who if fight.waiting.command else (),
        fights=lambda: [name_of(path) for path in fight.folder.fights() if path != fight.path],
    )
    with fight.guarded(line):
        words = completer(line)
    guesses = fight.suggestions(line, why) if why and not words else []
    return words or [Completion("note …" if it.startswith("note ") else it, it, True) for it in guesses]
