"""Searching a library as the GM types."""

from tracker.engine.creature import Creature
from tracker.engine.text import comparable
from tracker.language.membership import Creatures


class SearchIndex:
    """Keeps the entries' text ready for comparing, for as long as it is handed the same entries."""

    def __init__(self) -> None:
        self._creatures: Creatures | None = None
        self._entries: list[tuple[str, str, Creature]] = []  # after its name, and all its text

    def search(self, creatures: Creatures, typed: str) -> list[Creature]:
        """Those that have every word. Names that match come before stats and notes that do."""
        if creatures is not self._creatures:
            self._creatures = creatures
            self._entries = [
                (key, comparable(" ".join([it.name, it.stats, *it.notes])), it)
                for key, it in sorted(creatures.items())
            ]
        found = by_name = self._entries
        for word in comparable(typed).split():
            found = [entry for entry in found if word in entry[1]]
            by_name = [entry for entry in by_name if word in entry[0]]
        named = {key for key, _, _ in by_name}
        return [it for _, _, it in by_name] + [it for key, _, it in found if key not in named]
