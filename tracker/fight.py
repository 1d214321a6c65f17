"""The one door to a fight, for the screen and the commands. It saves as it goes."""

import copy
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tracker.actions.verbs import SCREEN_WORDS, verbs_for
from tracker.engine import limits
from tracker.engine.combatant import NEUTRAL, PARTY
from tracker.engine.commands import ATTACK, Command
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.events import Ended, Noted, Resolved, Warned
from tracker.engine.journal import Correction, Entry, Journal, Open, Record, Undo, entries_in
from tracker.engine.ruleset import Ruleset
from tracker.engine.text import listed, narrow, tidy
from tracker.language.completion import Completer, Completion
from tracker.language.history import History
from tracker.language.line import Line, Reader
from tracker.language.plain.vocabulary import OTHER_WORDS
from tracker.referee.following import follows_the_party, starts_the_fight, update_due
from tracker.referee.interpreter import Interpreter
from tracker.referee.library_view import LibraryView
from tracker.referee.referee import refuse_answers, refuse_if_ended
from tracker.referee.step import Step
from tracker.referee.writes import writes_of
from tracker.rulesets import find_ruleset
from tracker.storage.files import cause
from tracker.storage.folder import Folder, is_taken, name_of
from tracker.storage.format import Lesson, Lineage, Summary
from tracker.storage.outside import Writes, in_step, library_of, relative
from tracker.storage.saves import Busy, Loaded, Writer

if TYPE_CHECKING:  # imported when first needed, which keeps the launch quick
    from tracker.referee.forecast import Forecast
    from tracker.referee.forecast.sweep import Sweep

# An action is refused this far short of the limit, so that undo and `end` can still be saved.
_ROOM_TO_FINISH = 1_000_000


_MAY_BE_FOR_THE_SCREEN = re.compile(
    "|".join([*SCREEN_WORDS, "add", "how", *OTHER_WORDS["quit"]]), re.IGNORECASE
)


class Fight:
    """One open fight. Lines go in through `preview` and `submit`, and `state` is what they have led to."""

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
        self.library = library_of(folder, self.ruleset.library_name)
        self.verbs = verbs_for(self.ruleset, practice=loaded.header.practice)
        self.unsaved = ""  # why the last write failed
        self.notices = self.library.notices  # for the GM, who takes them off
        if loaded.edited:
            self.notices.append(
                f"{self.name} was edited outside the tracker, so its numbers may no longer match its log."
            )
        self._folder, self._writer, self._seed, self._open = folder, writer, seed, loaded.open
        self.last_preview: tuple[str, Step] | None = None
        self.on_change: Callable[[], None] = lambda: (
            None
        )  # called after each, even if it only asks a question
        self.give_way: Callable[[], None] = lambda: None  # called often during a long correction
        self._lineage = self._traced(loaded.lineage)
        if loaded.migrated_from == 1:
            from tracker.referee import format1

            self.journal = format1.with_commands(self.journal, self.ruleset, self.verbs)
            self._open = format1.with_command(self._open, self.journal, self.verbs)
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
            self.last_preview = line, self._step(line)[0]
        return self.last_preview[1]

    def submit(self, line: str) -> Step:
        """Do it and save. A refused line changes nothing."""
        with self._guarded(line):
            step, update = self._step(line, self._random())
            if step.command and step.command.verb == "saveas":
                return self.save_as(step.command.text)
            if not step.record and step.open == self._open:
                return step
            if update:
                self.library.look_for_losses()
                self.journal.append(update)
            if step.record:
                step = replace(step, notes=[*step.notes, *self._record(step.record, step.open)])
            self._open, self.last_preview = step.open, None
            self.waiting = self._ask_again()
        self.save()
        self.on_change()
        return step

    def follow_the_party(self) -> None:
        """Bring a fight that has not started up to date. It is also done just before its first action."""
        self.library.look_for_losses()
        with self._guarded("following the party"):
            update = self._update_from_the_party()
        if update and update.record:
            self.journal.append(update.record)
            self.waiting = self._ask_again()
            self.save()
            self.on_change()

    def screen_command(self, line: str) -> Command | None:
        """The command, if the line asks for a screen or a form and not for a change to the fight."""
        limits.check(len(line), limits.LINE, "characters in a line")
        text = tidy(line)
        read = self._line_for_the_screen(text)
        if not read:
            return None
        verb = self.verbs[read.command.verb]
        refuse_answers(read, verb)
        if verb.word in ("add", "edit"):
            refuse_if_ended(self.state)
        if len(read.command.who) > 1:
            raise Refused("The form edits one at a time. For several, use set.")
        return read.command

    def _line_for_the_screen(self, text: str) -> Line | None:
        if not _MAY_BE_FOR_THE_SCREEN.search(narrow(text)):
            return None
        try:
            line = Reader(text, self.verbs, self.state).line()
        except Refused:
            try:
                reading = self._referee().reading_of(text)
            except Refused:
                return None
            if not reading:
                return None
            line = reading.line
        command = line.command
        return line if command.verb in SCREEN_WORDS or (command.verb == "add" and not command.text) else None

    def save(self) -> None:
        """A failure is kept in `unsaved`, and the fight goes on in memory."""
        if not self._writer:
            self.unsaved = "it is open for reading only"
            return
        try:
            self._write(self._writer, self.journal, self._open)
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
                self.ruleset,
                self.verbs,
                self.state,
                self._library_names,
                self._used_conditions,
                asking,
                self._other_fights,
            )(line)

    def named_in(self, line: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """Who the line starts by naming, and an attack's targets, even if the rest of it is refused."""
        try:
            return Reader(tidy(line[: limits.LINE]), self.verbs, self.state).head()[1:]
        except Refused:
            return (), ()

    def forecast(self) -> "Forecast":
        from tracker.referee.forecast import Forecast

        return Forecast(self.ruleset, self._as_it_will_start().state, self._random())

    def sweep(self, joining: str) -> "Sweep":
        """Forecasts with more and more of a creature, such as `1-8 goblin`."""
        from tracker.referee.forecast.asking import sweep_for

        journal = self._as_it_will_start()
        referee = replace(self._referee(self._random(), journal), open=Open())

        def after(line: str) -> Encounter:
            return referee.step(line).after or journal.state

        return sweep_for(tidy(joining), self.ruleset, journal.state, after, self._random())

    def _as_it_will_start(self) -> Journal:
        update = self._update_from_the_party()
        return self.journal.with_record(update.record) if update and update.record else self.journal

    def copy(self) -> "Fight":
        """For another thread to preview lines on, while this one goes on."""
        other = copy.copy(self)
        other.journal, other._writer = self.journal.copy(), None
        return other

    def lesson(self) -> Lesson | None:
        """The first of an example's prompts that has not been followed, even in an undone entry."""
        done: set[str] = set()
        for record in self.journal.records if self.header.lessons else ():
            for entry in entries_in(record):
                done.update(_lesson_words(entry))
            if isinstance(record, Undo):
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

    def _referee(self, random: Random | None = None, journal: Journal | None = None) -> Interpreter:
        journal = journal or self.journal
        library = LibraryView(self.library, self.ruleset, self._folder, journal, self.header.practice)
        return Interpreter(self.ruleset, self.verbs, journal, self._open, library, random, self.give_way)

    def _step(self, line: str, random: Random | None = None) -> tuple[Step, Record | None]:
        """The step, and any update from the party that must be recorded before it."""
        if command := self.screen_command(line):
            return Step(self._open, command=command, hints=[Noted(self.verbs[command.verb].meaning)]), None
        update = self._update_from_the_party()
        if not update or not update.record or not self._starts(line, update.record):
            return self._previewed_correction(line) or self._referee(random).step(line), None
        step = self._referee(random, self.journal.with_record(update.record)).step(line)
        return replace(step, notes=[*update.notes, *step.notes]), update.record

    def _starts(self, line: str, update: Record) -> bool:
        with suppress(Refused):
            journal = self.journal.with_record(update)
            return starts_the_fight(self._referee(None, journal).step(line).command, journal.state)
        return False

    def _update_from_the_party(self) -> Step | None:
        """A party that cannot be read must not stop the fight."""
        if (
            not follows_the_party(self.journal)
            or self.header.practice
            or not self.library.party_path.exists()
        ):
            return None
        referee = self._referee(self._random())
        with suppress(Refused):
            command = update_due(self.journal, referee.library.party(self.state), self.ruleset)
            return referee.by_itself(command) if command else None
        return None

    def _random(self) -> Random:
        """Under a seed, the dice depend on the place in the journal, so a restart changes none."""
        answered = self._open.pending.answers if self._open.pending else ()
        return Random(None if self._seed is None else f"{self._seed} {len(self.journal.records)} {answered}")

    def _previewed_correction(self, line: str) -> Step | None:
        """Judging a long fight again is slow enough not to do twice."""
        previewed, step = self.last_preview or ("", None)
        return step if step and previewed == line and isinstance(step.record, Correction) else None

    def _record(self, record: Record, open: Open) -> list[Noted]:
        room = _ROOM_TO_FINISH // 2 if ends_the_fight(record) else _ROOM_TO_FINISH
        size = self._writer.size_with([*self.journal.records, record]) if self._writer else 0
        if size > limits.SAVE_BYTES - room and not isinstance(record, Undo):
            raise Refused(f"That would pass the limit of {limits.SAVE_BYTES // 10**6} MB for a save.")
        writes, notes = writes_of(record, self.journal, self.ruleset), list[Noted]()
        if writes or ends_the_fight(record):
            with self._saving_first() as writer:
                writer.require_its_folder()  # without which the party would seem to be empty
        if writes and isinstance(record, Undo) and self._is_inherited(self.journal.undoable):
            notes.append(Warned("This fight is a copy, so the library and the party are left as they are."))
        elif writes and (newer := self._write_together(writes, self.journal.with_record(record), open)):
            notes.append(Warned(f"The library keeps its newer {listed(newer)}."))
        self.journal.append(record)
        return notes

    def _write_together(self, writes: Writes, journal: Journal, open: Open) -> list[str]:
        """Both the library and the save, or neither. Returns the names that the library kept as they were."""
        count = len(journal.records)
        with (
            in_step(writes, self._folder, self.ruleset.name, self.library, self.path, count) as newer,
            self._saving_first() as writer,
        ):
            self._write(writer, journal, open)
        return newer

    @contextmanager
    def _saving_first(self) -> Iterator[Writer]:
        if not self._writer:
            raise Refused("The fight is open for reading only, so the library must not change.")
        try:
            yield self._writer
        except OSError as error:
            raise Refused(
                f"The fight cannot be saved ({cause(error)}), so the library must not change either. "
                "Save it elsewhere first."
            ) from None

    def _write(self, writer: Writer, journal: Journal, open: Open) -> None:
        lineage = replace(self._lineage, file=relative(writer.path, self._folder.path))
        writer.write(journal, open, summary_of(self.ruleset, journal.state), lineage)

    def _traced(self, lineage: Lineage) -> Lineage:
        """If the file that it was written as is another, and is still there, this is a copy."""
        original = self._folder.path / lineage.file
        with suppress(OSError):
            if lineage.file and original.exists() and not original.samefile(self.path):
                return Lineage(inherited=len(self.journal.records))
        return replace(lineage, moved_to="")

    def _is_inherited(self, record: Record | None) -> bool:
        return any(each is record for each in self.journal.records[: self._lineage.inherited])

    def disown(self, moved_to: str = "") -> None:
        """Make it a copy, which can no longer take back what it has written to the library."""
        self._lineage = Lineage(inherited=len(self.journal.records), moved_to=moved_to)
        self.save()

    def save_as(self, where: str) -> Step:
        """Write the fight under another name, or at a path, and go on there."""
        path = self._folder.elsewhere(where, self.name)
        if is_taken(path):
            raise Refused(f"{path} already exists. Choose another name.")
        self._folder.make_room_for(path)
        writer, lineage = Writer(path), self._lineage
        writer.adopt(Loaded(self.header, self.journal))
        try:
            self._write(writer, self.journal, self._open)
        except OSError as error:
            writer.close()
            raise Refused(f"Cannot write {path}: {cause(error)}.") from None
        if not self.unsaved:
            self.disown(moved_to=str(path))
        self.close()
        self.path, self._writer, self._lineage, self.unsaved = path, writer, lineage, ""
        return Step(self._open, notes=[Noted(f"Saved as {path}. The fight goes on there.", "good")])

    def _library_names(self) -> list[str]:
        return [creature.name for creature in self.library.creatures().values()]

    def _other_fights(self) -> list[str]:
        return [name_of(path) for path in self._folder.fights() if path != self.path]

    def _used_conditions(self) -> list[str]:
        return History(self.journal.entries).conditions()


def ends_the_fight(record: Record | None) -> bool:
    return any(isinstance(event, Ended) for entry in entries_in(record) for event in entry.events)


def _lesson_words(entry: Entry) -> list[str]:
    """Its outcomes, and its verb, or for an attack its pairing, such as `b1,b2>w`."""
    words = [event.outcome for event in entry.events if isinstance(event, Resolved)]
    if command := entry.command:
        pairing = f"{','.join(command.who)}>{','.join(command.targets)}"
        words += [pairing] if command.verb == ATTACK else command.verb.split()
    return words


def summary_of(ruleset: Ruleset, state: Encounter) -> Summary:
    standing = [who for who in state.combatants.values() if who.is_fighting and not ruleset.is_marker(who)]
    party = [who.name for who in standing if who.side == PARTY]
    foes = [who.name for who in standing if who.side not in (PARTY, NEUTRAL)]
    sides = [listed(party, most=4), listed(foes, most=4)]
    return Summary(ruleset.name, state.round, " against ".join(filter(None, sides)), state.ended)
