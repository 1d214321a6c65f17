"""The one door to a fight, for the screen and the commands. It saves as it goes."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random

from msgspec.structs import replace

from tracker.actions.party import apply_stored
from tracker.actions.referee import Referee, Step
from tracker.actions.verbs import verbs_for
from tracker.engine import limits
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.events import ConditionSet, Noted, Resolved, Stored
from tracker.engine.journal import Correction, Entry, Open, Record, Redo, Undo
from tracker.engine.ruleset import Ruleset
from tracker.engine.text import listed, tidy
from tracker.language.completion import Completer, Completion
from tracker.language.line import Reader
from tracker.reports.forecast import Forecast
from tracker.rulesets import find_ruleset
from tracker.storage.files import cause
from tracker.storage.folder import Folder, name_of
from tracker.storage.format import Lesson, Summary
from tracker.storage.library import Library
from tracker.storage.saves import Busy, Loaded, Writer

# An action is refused this far short of the limit, so that undo and `end` can still be saved.
_ROOM_TO_FINISH = 1_000_000


class Fight:
    def __init__(
        self,
        folder: Folder,
        path: Path,
        loaded: Loaded,
        writer: Writer | None = None,
        seed: int | None = None,
    ) -> None:
        """With no writer, the fight can only be looked at."""
        self.path, self.header, self.journal = path, loaded.header, loaded.journal
        self.ruleset = find_ruleset(loaded.header.rules)
        self.library = Library(folder.library(self.ruleset.name), self.ruleset.name)
        self.verbs = verbs_for(self.ruleset, self.library, loaded.header.practice)
        self.unsaved = ""  # why the last write failed
        self.notices: list[str] = []  # for the GM, who takes them off
        self._folder, self._writer, self._seed, self._open = folder, writer, seed, loaded.open
        self._last_preview: tuple[str, Step] | None = None
        if writer:
            writer.adopt(loaded)
        self.waiting = self._ask_again()

    @property
    def name(self) -> str:
        return name_of(self.path)

    @property
    def state(self) -> Encounter:
        return self.journal.state

    def preview(self, line: str) -> Step:
        """What Enter would do. It raises what Enter would, and rolls nothing."""
        with self._guarded(line):
            self._last_preview = line, self._previewed_correction(line) or self._referee().step(line)
        return self._last_preview[1]

    def submit(self, line: str) -> Step:
        """Do it and save. A refused line changes nothing."""
        with self._guarded(line):
            step = self._previewed_correction(line) or self._referee(self._random()).step(line)
            if step.request == "saveas" and step.command:
                return self._save_as(step.command.text)
            if not step.record and step.open == self._open:
                return step
            if step.record:
                step = replace(step, notes=[*step.notes, *self._record(step.record)])
            self._open, self._last_preview = step.open, None
            self.waiting = self._ask_again()
        self.save()
        return step

    def save(self) -> None:
        """A failure is kept in `unsaved`, and the fight goes on in memory."""
        if not self._writer:
            self.unsaved = "it is open for reading only"
            return
        try:
            self._writer.write(self.journal, self._open, summary_of(self.ruleset, self.state))
            self.unsaved = ""
        except OSError as error:
            self.unsaved = cause(error)
        except Busy as why:
            self.unsaved = str(why)
        except Exception as error:
            self.unsaved = self._folder.log_crash(error, "saving")
        self.notices += filter(None, [self._writer.notice])
        self._writer.notice = ""

    def close(self) -> None:
        if self._writer:
            self._writer.close()

    def completions(self, line: str) -> list[Completion]:
        asking = self.waiting.command.who if self.waiting.command else ()
        with self._guarded(line):
            return Completer(
                self.ruleset, self.verbs, self.state, self._library_names, self._used_conditions, asking
            )(line)

    def named_in(self, line: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """Who the line starts by naming, and an attack's targets, even if the rest of it is refused."""
        try:
            return Reader(tidy(line[: limits.LINE]), self.verbs, self.state).head()[1:]
        except Refused:
            return (), ()

    def forecast(self) -> Forecast:
        return Forecast(self.ruleset, self.state, self._random())

    def lesson(self) -> Lesson | None:
        """The first of an example's prompts that has not been followed, even in an undone entry."""
        done: set[str] = set()
        for record in self.journal.records if self.header.lessons else ():
            if isinstance(record, Entry):
                done.update(
                    record.line.split(), (it.outcome for it in record.events if isinstance(it, Resolved))
                )
            elif isinstance(record, Undo):
                done.add("undo")
        return next((each for each in self.header.lessons if done.isdisjoint(each.until.split())), None)

    @contextmanager
    def _guarded(self, line: str) -> Iterator[None]:
        try:
            yield
        except Refused:
            raise
        except Exception as error:
            raise Refused(self._folder.log_crash(error, f"{self.path}: {line!r}")) from error

    def _ask_again(self) -> Step:
        """The open action, up to its question. A hand edit or a newer rule may have left it with none."""
        try:
            step = self._referee().waiting()
            if self._open.pending and not step.stop:
                raise Refused("It asks for nothing more.")
        except Refused as why:
            self.notices.append(f"The unfinished action no longer fits, and was dropped. {why}")
            self._open = Open()
            return Step(self._open)
        return step

    def _referee(self, random: Random | None = None) -> Referee:
        return Referee(self.ruleset, self.verbs, self.journal, self._open, random)

    def _random(self) -> Random:
        """Under a seed, the dice depend on the place in the journal, so a restart changes none."""
        answered = self._open.pending.answers if self._open.pending else ()
        return Random(None if self._seed is None else f"{self._seed} {len(self.journal.records)} {answered}")

    def _previewed_correction(self, line: str) -> Step | None:
        """Judging a long fight again is slow enough not to do twice."""
        previewed, step = self._last_preview or ("", None)
        return step if step and previewed == line and isinstance(step.record, Correction) else None

    def _record(self, record: Record) -> list[Noted]:
        room = _ROOM_TO_FINISH // 2 if isinstance(record, Entry) and record.line == "end" else _ROOM_TO_FINISH
        if self._writer and not isinstance(record, Undo) and self._writer.size > limits.SAVE_BYTES - room:
            raise Refused(f"This fight has reached the limit of {limits.SAVE_BYTES // 10**6} MB for a save.")
        action = {Undo: self.journal.undoable, Redo: self.journal.redoable}.get(type(record), record)
        writes = [it for it in action.events if isinstance(it, Stored)] if isinstance(action, Entry) else []
        # The library first: if that fails, the line is refused and nothing has changed.
        newer = apply_stored(self.library, writes, backwards=isinstance(record, Undo)) if writes else []
        self.journal.append(record)
        return [Noted(f"The library keeps its newer {listed(newer)}.", "warning")] if newer else []

    def _save_as(self, where: str) -> Step:
        path = self._folder.locate(where)
        if path.exists():
            raise Refused(f"{path} already exists. Choose another name.")
        writer = Writer(path)
        writer.adopt(Loaded(self.header, self.journal))
        try:
            writer.write(self.journal, self._open, summary_of(self.ruleset, self.state))
        except OSError as error:
            writer.close()
            raise Refused(f"Cannot write {path}: {cause(error)}.") from None
        self.close()
        self.path, self._writer, self.unsaved = path, writer, ""
        return Step(self._open, notes=[Noted(f"Saved as {path}. The fight goes on there.", "good")])

    def _library_names(self) -> list[str]:
        return [creature.name for creature in self.library.creatures().values()]

    def _used_conditions(self) -> list[str]:
        events = (event for entry in reversed(self.journal.entries) for event in entry.events)
        return [
            it.condition.name for it in events if isinstance(it, ConditionSet) and it.condition.value is None
        ]


def summary_of(ruleset: Ruleset, state: Encounter) -> Summary:
    standing = [who for who in state.combatants.values() if not who.down and not ruleset.is_marker(who)]
    sides = [listed((who.name for who in standing if who.pc == pc), most=4) for pc in (True, False)]
    return Summary(ruleset.name, state.round, " against ".join(filter(None, sides)), state.ended)
