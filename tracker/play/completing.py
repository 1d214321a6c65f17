"""Handing the completer what it needs of an open fight."""

from tracker.language.completion import Completer, Completion
from tracker.language.history import History
from tracker.play.fight import Fight
from tracker.storage.folder import name_of


def completions(fight: Fight, line: str) -> list[Completion]:
    completer = Completer(
        fight.ruleset,
        fight.verbs,
        fight.state,
        library=lambda: [creature.name for creature in fight.library.creatures().values()],
        conditions=History(fight.journal.entries).conditions,
        asking=fight.waiting.command.who if fight.waiting.command else (),
        fights=lambda: [name_of(path) for path in fight.folder.fights() if path != fight.path],
    )
    with fight.guarded(line):
        return completer(line)
