"""Writing back to the library: `save` and `end`."""

from tracker.engine.combatant import Combatant
from tracker.engine.commands import Command, Namesakes
from tracker.engine.errors import Refused
from tracker.engine.events import Changed, Ended, Stored
from tracker.engine.questions import Choice
from tracker.engine.scene import Scene
from tracker.engine.text import comparable, listed
from tracker.language.creatures import creature_of, library_name
from tracker.storage.library import Creatures, Library


class Party:
    """The actions behind `save` and `end`. They only emit `Stored`; `apply_stored` does the writing."""

    def __init__(self, practice: bool) -> None:
        self._practice = practice

    def save(self, scene: Scene, command: Command) -> None:
        held = _namesakes(command)
        by_name = {comparable(library_name(scene[id])): scene[id] for id in command.who}
        for key, who in by_name.items():
            if scene.ruleset.is_marker(who):
                raise Refused(f"{who.name} is a marker, with no sheet to save.")
            _store(scene, who, held)
            replaces = ", replacing the one there" if key in held else ""
            scene.say(f"{library_name(who)} is saved to the {'party' if who.pc else 'library'}{replaces}.")

    def end(self, scene: Scene, command: Command) -> None:
        held = _namesakes(command)
        pcs = [who for who in scene.state.combatants.values() if who.pc and not scene.ruleset.is_marker(who)]
        if self._practice:
            scene.say("This is an example, so your party is left alone.", "quiet")
            pcs = []
        newer = [who for who in pcs if _has_moved_on(scene, who, held)]
        names = listed(who.name for who in newer)
        question = f"The saved {names} changed after joining this fight. Overwrite with the state here?"
        if newer and not scene.ask.choose(Choice("overwrite", question)):
            scene.warn(f"The party keeps its newer {names}.")
            pcs = [who for who in pcs if who not in newer]
        for who in pcs:
            _store(scene, who, held)
        scene.emit(Ended())
        saved = f" Saved to the party: {listed(who.name for who in pcs)}." if pcs else ""
        scene.say(f"The fight is over.{saved}")


def _namesakes(command: Command) -> Creatures:
    return {comparable(each.name): each for each in command.details_as(Namesakes).creatures}


def _has_moved_on(scene: Scene, who: Combatant, held: Creatures) -> bool:
    stored = held.get(comparable(who.name))
    if stored is None or stored.fingerprint == who.origin:
        return False
    return stored != creature_of(who, scene.ruleset)


def _store(scene: Scene, who: Combatant, held: Creatures) -> None:
    creature = creature_of(who, scene.ruleset)
    scene.emit(Stored(creature, held.get(comparable(creature.name))))
    scene.emit(Changed(who.id, origin=creature.fingerprint))


def apply_stored(library: Library, writes: list[Stored], *, backwards: bool) -> list[str]:
    """Make or take back the writes. Return the names left alone because something else has changed them."""
    passed_over = []

    def change(held: Creatures) -> None:
        for write in writes:
            key = comparable(write.new.name)
            expected, wanted = (write.new, write.old) if backwards else (write.old, write.new)
            if held.get(key) not in (expected, wanted):
                passed_over.append(write.new.name)
            elif wanted:
                held[key] = wanted
            else:
                held.pop(key, None)

    library.update(change)
    return passed_over
