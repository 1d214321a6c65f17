"""Another fight's foes, as they were prepared."""

from functools import lru_cache
from itertools import groupby, takewhile
from pathlib import Path

from tracker.engine.combatant import Combatant, split_copy_number
from tracker.engine.commands import Arrival
from tracker.engine.errors import Refused
from tracker.engine.events import Joined, RoundStarted
from tracker.engine.ruleset import Ruleset
from tracker.engine.text import comparable, listed, starting_with
from tracker.language.details import read_wave
from tracker.language.prose import unquoted
from tracker.rulesets import find_ruleset
from tracker.storage import files, saves
from tracker.storage.folder import Folder, name_of


def arrivals_of_a_wave(text: str, folder: Folder, ruleset: Ruleset) -> tuple[Arrival, ...]:
    """A fight's name may be followed by `in round 3`, or by parts such as `, init 12`."""
    is_a_name = any(comparable(name_of(path)) == comparable(text) for path in folder.fights())
    name, sheets = (text, ()) if is_a_name else read_wave(text, ruleset)
    path = _fight_called(unquoted(name) or name, folder)
    rules, everyone = _as_prepared(path, files.signature(path))
    if find_ruleset(rules).library_name != ruleset.library_name:
        raise Refused(f"{name_of(path)} uses the {rules} rules, not {ruleset.name}.")
    if not everyone:
        raise Refused(f"{name_of(path)} has nobody but the party.")
    arrivals = []
    for (_, base), copies in groupby(
        everyone, lambda who: (who.status.squad or who.id, split_copy_number(who.name)[0])
    ):
        prepared = tuple(copies)
        arrivals.append(
            Arrival(base if len(prepared) > 1 else prepared[0].name, sheets=sheets, prepared=prepared)
        )
    return tuple(arrivals)


def _fight_called(name: str, folder: Folder) -> Path:
    if name.lower().endswith(".toml"):
        return folder.locate(name)
    paths = {name_of(path): path for path in folder.fights()}
    found = starting_with(name, paths)
    if len(found) > 1:
        raise Refused(f"“{name}” could be {listed(found, 'or')}.")
    if not found:
        raise Refused(f"There is no fight called “{name}” in this campaign.")
    return paths[found[0]]


@lru_cache(maxsize=8)  # by the file's signature, since the preview asks on every key
def _as_prepared(path: Path, signature: object) -> tuple[str, tuple[Combatant, ...]]:
    """As they stood before its first `next`. If they all came later than that, as they joined."""
    loaded = saves.load(path)
    journal = loaded.journal
    prepared = takewhile(
        lambda entry: not any(isinstance(it, RoundStarted) for it in entry.events), journal.entries
    )
    before = journal.state_after(len(list(prepared))).combatants.values()
    joins = [
        it
        for entry in journal.entries
        if entry.mark != "struck"
        for it in entry.events
        if isinstance(it, Joined)
    ]
    others = [who for who in before if not who.is_of_the_party]
    return loaded.header.rules, tuple(
        others or [it.combatant for it in joins if not it.combatant.is_of_the_party]
    )
