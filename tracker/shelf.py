"""The GM's fights and libraries as a whole: listing, opening, tidying and recovering."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.errors import Refused
from tracker.engine.ruleset import Ruleset
from tracker.engine.text import counted, tidy
from tracker.fight import Fight, summary_of
from tracker.rulesets import DEFAULT, RULESETS, find_ruleset
from tracker.storage import files, saves
from tracker.storage.config import read_config
from tracker.storage.folder import Folder, example_paths, name_of
from tracker.storage.format import FORMAT, Damaged, Header, Save, Summary, quick_summary
from tracker.storage.library import Library


class Listing(Struct, frozen=True):
    """One row of a list of fights: its summary, or why it has none."""

    path: Path
    played: datetime
    summary: Summary | None = None
    problem: str = ""

    @property
    def name(self) -> str:
        return name_of(self.path)

    @property
    def columns(self) -> list[str]:
        when = f"{self.played:%Y-%m-%d %H:%M}"
        if not self.summary:
            return [self.name, "", "unreadable", when, self.problem]
        stage = f"round {self.summary.round}" if self.summary.round else "not started"
        stage = "ended" if self.summary.ended else stage
        return [self.name, self.summary.rules, stage, when, self.summary.standing]


class Shelf:
    """The way in for a program: it opens the fights and libraries of one saves folder."""

    def __init__(self, saves_folder: str | Path | None = None, seed: int | None = None) -> None:
        self.folder, self._seed = Folder(saves_folder), seed
        self.config = read_config(self.folder.config, RULESETS)

    def ruleset(self, name: str | None = None) -> Ruleset:
        return find_ruleset(name or self.config.rules or DEFAULT)

    def library(self, ruleset: Ruleset) -> Library:
        return Library(self.folder.library(ruleset.library_name), ruleset.library_name)

    def open(self, path: Path, rules: str | None = None) -> Fight:
        """For writing, creating the fight if need be. An example opens as a copy."""
        if path.resolve() in example_paths():
            self.read(path, rules)
            path = self.copy(path, name_of(path))
        ruleset = self.ruleset(rules)
        # Locked before it is read, so that no other writer's last action can slip in between.
        writer = saves.Writer(path)
        try:
            is_new = not files.signature(path)
            header = Header(
                FORMAT, ruleset.name, house=ruleset.usual_house | self.config.house.get(ruleset.name, {})
            )
            loaded = saves.replayed(Save(header)) if is_new else self._load(path, rules)
            fight = Fight(self.folder, path, loaded, writer, self._seed)
        except BaseException:
            writer.close()
            raise
        if is_new:
            fight.save()
        return fight

    def read(self, path: Path, rules: str | None = None) -> Fight:
        """For looking at. It takes no lock and writes nothing."""
        if not files.signature(path):
            raise Refused(f"There is no fight at {path}. “tracker list” shows them all.")
        return Fight(self.folder, path, self._load(path, rules))

    def _load(self, path: Path, rules: str | None) -> saves.Loaded:
        loaded = saves.load(path)
        if rules and rules.lower() != loaded.header.rules:
            raise Refused(f"{name_of(path)} uses the {loaded.header.rules} rules, not {rules}.")
        return loaded

    def listings(self, trashed: bool = False) -> Iterator[Listing]:
        return map(self.listing, self.folder.fights(trashed))

    def examples(self) -> list[Listing]:
        """In the order of the rulesets, with the default one first."""
        places = {name: place for place, name in enumerate(dict.fromkeys([self.ruleset().name, *RULESETS]))}
        found = map(self.listing, example_paths())
        return sorted(found, key=lambda each: places[each.summary.rules] if each.summary else len(places))

    def listing(self, path: Path) -> Listing:
        played = datetime.fromtimestamp((files.signature(path) or (0,))[0] / 1e9)
        try:
            summary = quick_summary(saves.read_text(path))
            if not summary:
                fight = self.read(path)
                summary = summary_of(fight.ruleset, fight.state)
        except Refused as why:
            return Listing(path, played, problem=str(why).replace(str(path), "It"))
        return Listing(path, played, summary)

    def to_resume(self) -> Path | None:
        """The last unfinished fight. A damaged one counts, so that it is not passed over in silence."""
        return next(
            (each.path for each in self.listings() if not (each.summary and each.summary.ended)), None
        )

    def vacancy(self, name: str) -> Path:
        path = self.folder.named(name)
        if path.exists():
            raise Refused(f"There is already a fight called {name_of(path)}.")
        return path

    def copy(self, path: Path, name: str) -> Path:
        copy = self.folder.free(name)
        with _holding(copy):
            files.write_atomically(copy, files.read_bytes(path, limits.SAVE_BYTES))
        return copy

    def rename(self, path: Path, name: str) -> Path:
        only_case = self.folder.named(name) == path
        return _move(path, self.folder.spelt(tidy(name)) if only_case else self.vacancy(name))

    def delete(self, path: Path) -> Path:
        return _move(path, files.unused(self.folder.trash / path.name))

    def restore(self, path: Path) -> Path:
        return _move(path, self.folder.free(name_of(path)))

    def recoveries(self, path: Path) -> dict[str, str]:
        """The ways to recover a damaged save, each with what it would give. The fuller comes first."""
        found = sorted(saves.recoveries(path).items(), key=lambda it: -len(it[1].journal.records))
        return {
            way: f"{counted(len(each.journal.entries), 'entry', 'entries')}, round {each.journal.state.round}"
            for way, each in found
        }

    def recover(self, path: Path, way: str) -> Path:
        """Returns where the damaged original is kept."""
        with suppress(Damaged):
            self.read(path)
            raise Refused(f"{name_of(path)} is not damaged.")
        loaded = saves.recoveries(path).get(way)
        if not loaded:
            raise Refused(f"{name_of(path)} has no {way} to recover from.")
        writer = saves.Writer(path)
        try:
            with files.writing(path):
                kept = saves.keep_copy(path, "damaged")
                if saves.backup_of(path).exists() and way != "backup":  # the next write replaces it
                    saves.keep_copy(saves.backup_of(path), "earlier")
            fight = Fight(self.folder, path, replace(loaded, body=None), writer)
            fight.save()
        finally:
            writer.close()
        if fight.unsaved:
            raise Refused(f"Cannot write {path}: {fight.unsaved}.")
        return kept


@contextmanager
def _holding(path: Path) -> Iterator[None]:
    with files.writing(path):
        held = saves.lock(path)
        try:
            yield
        finally:
            held.release()


def _move(path: Path, to: Path) -> Path:
    with _holding(path):
        to.parent.mkdir(exist_ok=True)
        path.rename(to)
        with suppress(OSError):
            saves.backup_of(path).replace(saves.backup_of(to))
    return to
