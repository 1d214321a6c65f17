"""The GM's fights and libraries as a whole: listing, opening, tidying and recovering."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.ruleset import Ruleset
from tracker.engine.text import comparable, counted, listed, tidy
from tracker.language.details import read_definition
from tracker.play.fight import Fight
from tracker.play.fight_file import FightFile, summary_of
from tracker.rulesets import DEFAULT, RULESETS, find_ruleset
from tracker.storage import files, library_writes, saves
from tracker.storage.campaigns import Campaigns
from tracker.storage.config import Config, read_config
from tracker.storage.folder import Folder, backup_of, data_folder, example_paths, is_taken, name_of
from tracker.storage.format import FORMAT, Damaged, Header, Save, Summary, quick_summary
from tracker.storage.library import Library
from tracker.storage.migrations.checkout import copy_saves_of_a_checkout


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


class UserData:
    """The way in for a program: it opens the fights and libraries of one campaign, at first the first."""

    def __init__(
        self, saves_folder: str | Path | None = None, seed: int | None = None, *, create: bool = True
    ) -> None:
        """With `create`, the saves folder is made if need be. It is never made again later."""
        chosen = saves_folder or os.environ.get("TRACKER_SAVES")
        root = Path(files.with_home(chosen)).absolute() if chosen else data_folder()
        self._moved = [] if chosen else copy_saves_of_a_checkout(root)
        if create:
            with suppress(OSError):  # the first write will say why
                root.mkdir(parents=True, exist_ok=True)
        self.folder, self._seed = Folder(root), seed
        self.campaigns = Campaigns(root)
        self._read_config()

    @property
    def notices(self) -> list[str]:
        """What to tell the GM at launch."""
        advice = "is a second copy, and is not read. Take what you need from it, and delete it."
        strays = [f"{path} {advice}" for path in self.folder.strays(RULESETS)]
        return [*self._moved, *self._unreadable, *self._wrong_settings, *strays]

    @property
    def campaign(self) -> str:
        return self.campaigns.name_of(self.folder.path)

    def go_to(self, campaign: Path) -> None:
        """By its folder, as `campaigns` gives it."""
        self.folder = Folder(self.folder.root, campaign)
        self._read_config()

    def go_to_named(self, name: str, *, creating: bool = False) -> None:
        campaign = self.campaigns.find(name) or (self.make_campaign(name) if creating else None)
        if not campaign:
            known = listed(map(self.campaigns.name_of, self.campaigns.all()))
            raise Refused(f"There is no campaign “{name}”. There is: {known}.")
        self.go_to(campaign)

    def make_campaign(self, name: str) -> Path:
        self.require_its_config()  # which holds the first campaign's name
        return self.campaigns.make(name)

    def require_its_config(self) -> None:
        """Before creating or importing, which would otherwise go ahead under the wrong rules."""
        if self._unreadable:
            self._read_config()  # it may have been mended since
        if self._unreadable:
            raise Refused(
                f"Nothing can be created or imported until the config is mended. {self._unreadable[0]}"
            )

    def _read_config(self) -> None:
        """The rules, house rules and definitions are the campaign's own. The rest is the saves folder's."""
        self._unreadable: list[str] = []
        self._wrong_settings: list[str] = []
        self.config = self._config_in(self.folder.config, "")
        if self.folder.campaign_config != self.folder.config:
            own = self._config_in(self.folder.campaign_config, f"{self.campaign}'s ")
            self.config = replace(self.config, rules=own.rules, house=own.house, define=own.define)

    def _config_in(self, path: Path, whose: str) -> Config:
        try:
            config, problems = read_config(path, RULESETS)
        except Refused as why:
            self._unreadable.append(str(why))
            return Config()
        self._wrong_settings += [whose + problem for problem in problems]
        return config

    def ruleset(self, name: str | None = None) -> Ruleset:
        return find_ruleset(name or self.config.rules or DEFAULT)

    def library(self, ruleset: Ruleset) -> Library:
        library_writes.settle(self.folder)
        library = library_writes.library_of(self.folder, ruleset.library_name)
        library.look_for_losses()
        return library

    def open(self, path: Path, rules: str | None = None) -> Fight:
        """For writing, creating the fight if need be. An example opens as a copy."""
        if path.resolve() in example_paths():
            self.read(path, rules)
            path = self.copy(path, name_of(path))
        if not is_taken(path):
            self.require_its_config()
            self.folder.make_room_for(path)
        ruleset, problems = self.ruleset(rules), list[str]()
        # Locked before it is read, so that no other writer's last action can slip in between.
        writer = saves.Writer(path)
        try:
            library_writes.settle(self.folder)
            is_new = not files.signature(path) and not backup_of(path).exists()
            loaded = (
                saves.replayed(Save(self._header(ruleset, problems))) if is_new else self._load(path, rules)
            )
            fight = Fight(self._folder_of(path), path, loaded, writer, self._seed)
            fight.notices += problems
            fight.follow_the_party()
        except BaseException:
            writer.close()
            raise
        if is_new:
            fight.save()
        return fight

    def _header(self, ruleset: Ruleset, problems: list[str]) -> Header:
        """A new fight's, with the campaign's house rules and definitions."""
        definitions = {}
        for word, effects in library_writes.definitions_of(self.folder, ruleset.name).items():
            try:
                definitions[comparable(word)] = read_definition(
                    ruleset, f"{word} ({effects})", Encounter()
                ).meaning
            except Refused as why:
                problems.append(f"config.toml: the definition of {word} is not used. {why}")
        house = ruleset.usual_house | self.config.house.get(ruleset.name, {})
        return Header(
            FORMAT,
            ruleset.name,
            house=house,
            definitions={word: it for word, it in definitions.items() if it},
        )

    def _folder_of(self, path: Path) -> Folder:
        """A fight that is named by its path still belongs to its own campaign."""
        own = None if path.parent == self.folder.path else self.campaigns.holding(path)
        return Folder(self.folder.root, own) if own else self.folder

    def read(self, path: Path, rules: str | None = None) -> Fight:
        """For looking at. It takes no lock and writes nothing."""
        if not files.signature(path) and not backup_of(path).exists():
            raise Refused(f"There is no fight at {path}. “tracker list” shows them all.")
        return Fight(self._folder_of(path), path, self._load(path, rules), seed=self._seed)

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
        played = datetime.fromtimestamp(
            (files.signature(path) or files.signature(backup_of(path)) or (0,))[0] / 1e9
        )
        try:
            summary = quick_summary(saves.read_text(path)) if path.exists() else None
            if not summary:
                fight = self.read(path)
                summary = summary_of(fight.ruleset, fight.state)
        except Refused as why:
            return Listing(path, played, problem=str(why).replace(str(path), "It"))
        return Listing(path, played, summary)

    def to_resume(self) -> Path | None:
        """The last unfinished fight. A damaged one counts, so that it is not passed over in silence."""
        for path in map(saves.where_it_went_on, self.folder.fights()):
            summary = self.listing(path).summary
            if path.exists() and not (summary and summary.ended):
                return path
        return None

    def vacancy(self, name: str) -> Path:
        path = self.folder.named(name)
        if is_taken(path):
            raise Refused(f"There is already a fight called {name_of(path)}.")
        return path

    def copy(self, path: Path, name: str) -> Path:
        copy = self.folder.free(name)
        with _holding(copy):
            files.write_atomically(copy, files.read_bytes(path, limits.OWN_SAVE_BYTES))
        with suppress(Refused), closing(saves.Writer(copy)) as writer:
            loaded = saves.load(copy)
            if not loaded.header.practice:
                FightFile(self.folder, copy, loaded, writer).disown(loaded.journal, loaded.open)
        return copy

    def rename(self, path: Path, name: str) -> Path:
        only_case = self.folder.named(name) == path
        return self._move(path, self.folder.spelt(tidy(name)) if only_case else self.vacancy(name))

    def delete(self, path: Path) -> Path:
        return self._move(path, files.unused(self.folder.trash / path.name))

    def restore(self, path: Path) -> Path:
        return self._move(path, self.folder.free(name_of(path)))

    def _move(self, path: Path, to: Path) -> Path:
        library_writes.settle(self.folder)
        with _holding(path):
            to.parent.mkdir(exist_ok=True)
            if path.is_symlink():  # a relative link would point elsewhere from another folder
                to.symlink_to(files.real(path))
                path.unlink()
            elif path.exists() or not backup_of(path).exists():
                path.rename(to)
            with suppress(OSError):
                backup_of(path).replace(backup_of(to))
        return to

    def recoveries(self, path: Path) -> dict[str, str]:
        """The ways to recover a damaged save, each with what it would give. The fuller comes first."""
        found = sorted(saves.recoveries(path).items(), key=lambda it: -len(it[1].journal.records))
        return {
            way: f"{counted(len(each.journal.entries), 'entry', 'entries')}, round {each.journal.state.round}"
            for way, each in found
        }

    def recover(self, path: Path, way: str) -> Path:
        """Returns where the damaged original is kept, or if that was missing, where the backup is."""
        with suppress(Damaged):
            self.read(path)
            raise Refused(f"{name_of(path)} is not damaged.")
        loaded = saves.recoveries(path).get(way)
        if not loaded:
            raise Refused(f"{name_of(path)} has no {way} to recover from.")
        writer = saves.Writer(path)
        try:
            with files.writing(path):
                kept = saves.keep_copy(path, "damaged") if path.exists() else backup_of(path)
                if backup_of(path).exists() and way != "backup":  # the next write replaces it
                    saves.keep_copy(backup_of(path), "earlier")
            fight = Fight(self._folder_of(path), path, replace(loaded, body=None), writer)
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
