"""Writing back to the library: `save` and `end`."""

from tracker.engine.combatant import Combatant
from tracker.engine.errors import Refused
from tracker.engine.events import Changed, Ended, Stored
from tracker.engine.questions import Choice
from tracker.engine.ruleset import Command
from tracker.engine.scene import Scene
from tracker.engine.text import fold, listed
from tracker.language.creatures import creature_of, library_name
from tracker.storage.library import Creatures, Library


class Party:
    def __init__(self, library: Library, practice: bool) -> None:
        self._library, self._practice = library, practice

    def save(self, scene: Scene, command: Command) -> None:
        for who in {fold(library_name(scene[id])): scene[id] for id in command.who}.values():
            if scene.ruleset.is_marker(who):
                raise Refused(f"{who.name} is a marker, with no sheet to save.")
            replaces = (
                ", replacing the one there" if fold(library_name(who)) in self._library.creatures() else ""
            )
            self._store(scene, who)
            scene.say(f"{library_name(who)} is saved to the {'party' if who.pc else 'library'}{replaces}.")

    def end(self, scene: Scene, command: Command) -> None:
        pcs = [who for who in scene.state.combatants.values() if who.pc and not scene.ruleset.is_marker(who)]
        if self._practice:
            scene.say("This is an example, so your party is left alone.", "quiet")
            pcs = []
        newer = [who for who in pcs if self._has_moved_on(scene, who)]
        names = listed(who.name for who in newer)
        question = f"The saved {names} changed after joining this fight. Overwrite with the state here?"
        if newer and not scene.ask.choose(Choice("overwrite", question)):
            scene.say(f"The party keeps its newer {names}.", "warning")
            pcs = [who for who in pcs if who not in newer]
        for who in pcs:
            self._store(scene, who)
        scene.emit(Ended())
        scene.say(
            "The fight is over." + (f" Saved to the party: {listed(who.name for who in pcs)}." if pcs else "")
        )

    def _has_moved_on(self, scene: Scene, who: Combatant) -> bool:
        stored = self._library.creatures().get(fold(who.name))
        return (
            stored is not None
            and stored.fingerprint != who.origin
            and stored != creature_of(who, scene.ruleset)
        )

    def _store(self, scene: Scene, who: Combatant) -> None:
        creature = creature_of(who, scene.ruleset)
        scene.emit(Stored(creature, self._library.creatures().get(fold(creature.name))))
        scene.emit(Changed(who.id, origin=creature.fingerprint))


def apply_stored(library: Library, writes: list[Stored], *, backwards: bool) -> list[str]:
    """Make or take back the writes. Return the names left alone because something else has changed them."""
    passed_over = []

    def change(held: Creatures) -> None:
        for write in writes:
            key = fold(write.new.name)
            expected, wanted = (write.new, write.old) if backwards else (write.old, write.new)
            if held.get(key) not in (expected, wanted):
                passed_over.append(write.new.name)
            elif wanted:
                held[key] = wanted
            else:
                held.pop(key, None)

    library.update(change)
    return passed_over
