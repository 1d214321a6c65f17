"""From a command to its entry, and from an entry to its follow-ups."""

from collections.abc import Mapping
from random import Random

from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.answers import Word
from tracker.engine.commands import Command
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.events import Joined
from tracker.engine.happenings import ActionDone
from tracker.engine.journal import Entry
from tracker.engine.questions import Unanswered
from tracker.engine.reactions import react
from tracker.engine.ruleset import Action, Ruleset, Verb
from tracker.engine.scene import Scene
from tracker.engine.script import Script
from tracker.engine.turns import mark_as_acted


def action_of(command: Command, verbs: Mapping[str, Verb]) -> Action:
    verb = verbs.get(command.verb)
    if not verb or not verb.act:
        raise Refused(f"“{command.verb}” is no action of these rules.")
    return verb.act


def perform(command: Command, verbs: Mapping[str, Verb], scene: Scene) -> None:
    """Run the command's action, and let the rules react."""
    done = ActionDone(command, scene.state.combatants.copy(), scene.state.round, len(scene.events))
    action_of(command, verbs)(scene, command)
    if verbs[command.verb].is_action and not command.offered:
        mark_as_acted(scene, command.who)
    react(scene)
    react(scene, done)


def would_make_an_entry(
    command: Command, state: Encounter, ruleset: Ruleset, verbs: Mapping[str, Verb]
) -> bool:
    """Of a follow-up."""
    scene = Scene(ruleset, state, Script())
    try:
        perform(command, verbs, scene)
    except (Unanswered, Refused):
        return True
    return bool(scene.events)


def entry_of(command: Command, scene: Scene, script: Script) -> Entry:
    """The record of an action that has run to its end."""
    return Entry(
        str(command),
        tuple(script.used),
        tuple(scene.events),
        command=command,
        offers=tuple(scene.offers),
        follow_ups=tuple(scene.follow_ups),
    )


def joined_in(entry: Entry) -> dict[str, str]:
    """The names of those whom the entry added, by id."""
    return {
        event.combatant.id: event.combatant.name
        for event in entry.events
        if isinstance(event, Joined) and not event.returns
    }


def run_follow_ups(
    entry: Entry, state: Encounter, ruleset: Ruleset, verbs: Mapping[str, Verb], random: Random | None
) -> tuple[list[Entry], Encounter]:
    """The entries that this one leads to, and the state after them. With no `random`, a roll stops them."""
    entries: list[Entry] = []
    due, tried = list(entry.follow_ups), 0
    while due:
        tried += 1
        limits.check(tried, limits.FOLLOW_UPS, "entries from one line")
        command = due.pop(0)
        script = Script(typed=[Word.ROLL], random=random)
        scene = Scene(ruleset, state, script)
        try:
            perform(command, verbs, scene)
        except Unanswered as stop:
            if stop.by_app:
                raise
            raise Refused(
                f"“{command}” follows by itself, so it cannot ask: {stop.question.prompt}"
            ) from None
        if scene.events:
            entries.append(replace(entry_of(command, scene, script), automatic=True))
        due = scene.follow_ups + due
        state = scene.state
    return entries, state
