"""Keeping the party and a fight in step: `save`, `end`, and a prepared fight following the party."""

from msgspec.structs import replace

from tracker.actions.merging import merged
from tracker.engine.combatant import Combatant
from tracker.engine.commands import Add, EndFight, FollowParty, HeldEntries, Store
from tracker.engine.creature import Creature, exact_name
from tracker.engine.errors import Refused
from tracker.engine.events import Ended, Left, Renewed, Stored
from tracker.engine.questions import Choice
from tracker.engine.ruleset import Ruleset
from tracker.engine.scene import Scene
from tracker.engine.text import listed
from tracker.language.creatures import creature_of, is_same_sheet, library_name, unhurt_sheet
from tracker.language.membership import by_name, called, is_in_party, with_identity
from tracker.language.sheet_building import sketched

BOTH = "both"


class Entries:
    """What the library held when a command was given, and which entry is whose."""

    def __init__(self, held: HeldEntries, ruleset: Ruleset) -> None:
        self._held, self._ruleset = held, ruleset
        self.party = [each for each in held.creatures if is_in_party(each)]

    def as_last_seen(self, who: Combatant) -> Creature | None:
        return who.status.saved_as or self._held.saved_as.get(who.id)

    def entry_of(self, who: Combatant) -> Creature | None:
        """Its own entry in the party, as that is now."""
        if seen := self.as_last_seen(who):
            return next((each for each in self.party if each.identity == seen.identity), None)
        namesake = self.namesake_of(who)
        return namesake if namesake and is_same_sheet(who, namesake, self._ruleset) else None

    def namesake_of(self, who: Combatant) -> Creature | None:
        return called(library_name(who), by_name(self.party))

    def monster_called(self, name: str) -> Creature | None:
        return called(name, by_name([each for each in self._held.creatures if not is_in_party(each)]))

    def has_moved_on(self, who: Combatant) -> bool:
        """Whether its entry was made or has changed since this fight last saw it."""
        return self.entry_of(who) not in (None, self.as_last_seen(who))


class Party:
    """The actions behind `save` and `end`. They only emit `Stored`, and the fight does the writing."""

    def __init__(self, practice: bool) -> None:
        self._practice = practice

    def save(self, scene: Scene, command: Store) -> None:
        saved = Entries(command.held, scene.ruleset)
        for who in {exact_name(library_name(scene[id])): scene[id] for id in command.who}.values():
            if scene.ruleset.is_marker(who):
                raise Refused(f"{who.name} is a marker, with no sheet to save.")
            if not who.is_of_the_party:
                _save_monster(scene, who, saved)
            elif self._practice:
                scene.say(f"This is an example, so {who.name} is not saved to your party.", "quiet")
            else:
                old = saved.entry_of(who) or saved.namesake_of(who)
                _store(scene, who, old, saved)
                scene.say(f"{who.name} is saved to the party{_replacing(scene, old)}.")

    def end(self, scene: Scene, command: EndFight) -> None:
        saved = Entries(command.held, scene.ruleset)
        if self._practice:
            scene.say("This is an example, so your party is left alone.", "quiet")
        members = [] if self._practice else _to_write_back(scene, saved)
        newer = [who for who in members if saved.has_moved_on(who) and not _is_as_saved(scene, who, saved)]
        names = listed(who.name for who in newer)
        question = (
            f"The saved {names} changed after joining this fight. Overwrite with the state here? "
            f"Or type {BOTH}, for the newer sheet with this fight's losses and conditions."
        )
        if newer and BOTH in command.options:
            members = [_renew(scene, who, saved) if who in newer else who for who in members]
        elif newer and not scene.ask.choose(Choice("overwrite", question)):
            scene.warn(f"The party keeps its newer {names}.")
            members = [who for who in members if who not in newer]
        for who in members:
            _store(scene, who, saved.entry_of(who), saved)
        scene.emit(Ended())
        written = f" Saved to the party: {listed(who.name for who in members)}." if members else ""
        scene.say(f"The fight is over.{written}")


def follow(scene: Scene, command: FollowParty) -> None:
    saved = Entries(command.held, scene.ruleset)
    retired = [scene[id] for id in command.who if not saved.entry_of(scene[id])]
    changed = [_renew(scene, scene[id], saved) for id in command.who if saved.has_moved_on(scene[id])]
    if changed:
        scene.say(f"Brought up to date from the party: {listed(who.name for who in changed)}.")
    for who in retired:
        scene.emit(Left(who.id, never_was=True))
        scene.say(f"{who.name} is no longer in the party, and leaves this fight.")
    if command.newcomers:
        names = listed(each.name for each in command.newcomers)
        scene.say(f"New in the party: {names}.")
        scene.then(Add(command.newcomers, is_party=True, text=names))


def _renew(scene: Scene, who: Combatant, saved: Entries) -> Combatant:
    unhurt = sketched(unhurt_sheet(who, scene.ruleset), scene.ruleset)
    then, now = saved.as_last_seen(who) or creature_of(unhurt, scene.ruleset), saved.entry_of(who)
    renewed = merged(who, then, now, scene.ruleset) if now else who
    if who.id in scene.state.combatants:
        scene.emit(Renewed(renewed))
    return renewed


def _to_write_back(scene: Scene, saved: Entries) -> list[Combatant]:
    """Every PC, and the saved allies, whether they are still here or not. None replaces another unasked."""
    state, members = scene.state, list[Combatant]()
    claimed: list[Creature | str] = []
    for who in [*state.combatants.values(), *reversed(state.departed.values())]:
        entry, seen = saved.entry_of(who), saved.as_last_seen(who)
        known_by = entry or exact_name(who.name)
        if not who.is_of_the_party or scene.ruleset.is_marker(who) or known_by in claimed:
            continue
        namesake = saved.namesake_of(who)
        if entry or (who.pc and not namesake and not seen):
            claimed.append(known_by)
            members.append(who)
        elif who.pc and namesake:
            scene.warn(f"The party has another {namesake.name}, who is kept.")
            _offer_to_save(scene, who, f"Replace the saved {namesake.name} ({namesake.stats}) with this one?")
        elif who.pc:
            scene.warn(f"{who.name} is no longer in the party, and is not put back.")
            _offer_to_save(scene, who, f"Put {who.name} back in the party?")
    return members


def _offer_to_save(scene: Scene, who: Combatant, prompt: str) -> None:
    scene.offer(Store(who=(who.id,)), prompt, title=f"Save {who.name}?")


def _is_as_saved(scene: Scene, who: Combatant, saved: Entries) -> bool:
    entry = saved.entry_of(who)
    return entry is not None and replace(entry, id="") == creature_of(who, scene.ruleset)


def _store(scene: Scene, who: Combatant, old: Creature | None, saved: Entries) -> None:
    creature = with_identity(creature_of(who, scene.ruleset), old, saved.party)
    saved.party += [] if old else [creature]
    scene.emit(Stored(creature, old))
    if who.id in scene.state.combatants:
        scene.change(who.id, origin=creature.fingerprint, saved_as=creature)


def _save_monster(scene: Scene, who: Combatant, saved: Entries) -> None:
    creature = creature_of(who, scene.ruleset)
    if member := saved.namesake_of(who):
        raise Refused(
            f"{member.name} is one of the party. First give this one another name: {who.id} set name …"
        )
    old = saved.monster_called(creature.name)
    scene.emit(Stored(creature, old))
    scene.change(who.id, origin=creature.fingerprint)
    scene.say(f"{creature.name} is saved to the library{_replacing(scene, old)}.")


def _replacing(scene: Scene, old: Creature | None) -> str:
    if not old:
        return ""
    scene.hint(f"This replaces {old.name}, {old.stats}. The library screen can bring that back.", "warning")
    return ", replacing the one there"
