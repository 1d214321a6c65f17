"""The one door to a fight, for the screen and the commands. It saves as it goes."""

import copy
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random

from msgspec.structs import replace

from tracker.actions.verbs import SCREEN_WORDS, verbs_for
from tracker.engine import limits
from tracker.engine.commands import Add, Command, SaveAs
from tracker.engine.encounter import Encounter, refuse_if_ended
from tracker.engine.errors import Refused
from tracker.engine.events import Noted
from tracker.engine.journal import Correction, Journal, Open, Record
from tracker.engine.text import narrow, tidy
from tracker.language.line import Line, Reader
from tracker.language.sentences.meanings import Answering, Declining
from tracker.play.fight_file import FightFile
from tracker.play.following import follows_the_party, starts_the_fight, update_due
from tracker.play.interpreter import Interpreter
from tracker.play.library_view import LibraryView
from tracker.play.referee import refuse_answers
from tracker.play.step import Step
from tracker.play.suggesting import suggestions
from tracker.rulesets import find_ruleset
from tracker.storage.folder import Folder, name_of
from tracker.storage.saves import Loaded, Writer

_MAY_BE_FOR_THE_SCREEN = re.compile("|".join([*SCREEN_WORDS, "add", "how", "exit"]), re.IGNORECASE)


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
        self.folder, self.header, self.journal = folder, loaded.header, loaded.journal
        self.ruleset = find_ruleset(loaded.header.rules)
        self.verbs = verbs_for(self.ruleset, practice=loaded.header.practice)
        self._file = FightFile(folder, path, loaded, writer)
        self.library, self.notices = self._file.library, self._file.notices
        self._seed, self._open = seed, loaded.open
        self.last_preview: tuple[str, Step] | None = None
        self.on_change: Callable[[], None] = lambda: None  # also when it only asks a question
        self.give_way: Callable[[], None] = lambda: None  # called often during a long correction
        self.waiting = self._ask_again()

    @property
    def path(self) -> Path:
        return self._file.path

    @property
    def unsaved(self) -> str:
        """Why the last write failed, if it did."""
        return self._file.unsaved

    @property
    def name(self) -> str:
        return name_of(self.path)

    @property
    def state(self) -> Encounter:
        return self.journal.state

    def preview(self, line: str) -> Step:
        """What Enter would do. It raises what Enter would, and rolls nothing."""
        with self.guarded(line):
            self.last_preview = line, self._step(line)[0]
        return self.last_preview[1]

    def submit(self, line: str) -> Step:
        """Do it and save. A refused line changes nothing."""
        with self.guarded(line):
            step, update = self._step(line, self.random())
            if step.command and isinstance(step.command, SaveAs):
                return self.save_as(step.command.text)
        return self._commit(line, step, update)

    def preview_answer(self, answer: Answering | Declining, random: Random | None = None) -> Step:
        """As `preview`, for an answer that was never a line."""
        with self.guarded(str(answer)):
            referee = self.referee(random)
            return referee.answering(answer.line) if isinstance(answer, Answering) else referee.declining()

    def submit_answer(self, answer: Answering | Declining) -> Step:
        return self._commit(str(answer), self.preview_answer(answer, self.random()), None)

    def _commit(self, line: str, step: Step, update: Record | None) -> Step:
        if not step.record and step.open == self._open:
            return step
        with self.guarded(line):
            if update:
                self.library.look_for_losses()
                self.journal.append(update)
            if step.record:
                warnings = self._file.admit(step.record, self.journal, step.open)
                self.journal.append(step.record)
                step = replace(step, notes=[*step.notes, *warnings])
            self._open, self.last_preview = step.open, None
            self.waiting = self._ask_again()
        self.save()
        self.on_change()
        return step

    def refusal_of(self, line: str) -> Refused | None:
        try:
            self.preview(line)
        except Refused as why:
            return why
        return None

    def suggestions(self, line: str, why: Refused) -> list[str]:
        """Lines that would work, for one that was refused so."""
        with self.guarded(line):
            return suggestions(self.referee(), line, why)

    def follow_the_party(self) -> None:
        """Bring a fight that has not started up to date. It is also done just before its first action."""
        self.library.look_for_losses()
        with self.guarded("following the party"):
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
            if (pending := self.waiting.open.pending) and pending.answers:  # before the form is filled in
                raise self.referee().has_dice()
        if len(read.command.who) > 1:
            raise Refused("The form edits one at a time. For several, use set.")
        return read.command

    def _line_for_the_screen(self, text: str) -> Line | None:
        if not _MAY_BE_FOR_THE_SCREEN.search(narrow(text)):
            return None
        try:
            line = self.referee().short_line(text)
        except Refused:
            try:
                meaning = self.referee().reading_of(text).meaning()
            except Refused:
                return None
            if not isinstance(meaning, Line):
                return None
            line = meaning
        command = line.command
        return (
            line if command.verb in SCREEN_WORDS or (isinstance(command, Add) and not command.text) else None
        )

    def save(self) -> None:
        self._file.save(self.journal, self._open)

    def save_as(self, where: str) -> Step:
        self._file.save_as(where, self.journal, self._open)
        return Step(self._open, notes=[Noted(f"Saved as {self.path}. The fight goes on there.", "good")])

    def close(self) -> None:
        self._file.close()

    def named_in(self, line: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """Who the line starts by naming, and an attack's targets, even if the rest of it is refused."""
        text = tidy(line[: limits.LINE])
        try:
            _, who, targets = Reader(text.rstrip(">, "), self.verbs, self.state).head()
        except Refused:
            return (), ()
        return (who or targets, ()) if text.endswith(">") else (who, targets)

    def as_it_will_start(self) -> Journal:
        update = self._update_from_the_party()
        return self.journal.with_record(update.record) if update and update.record else self.journal

    def copy(self) -> "Fight":
        """For another thread to preview lines on, while this one goes on."""
        other = copy.copy(self)
        other.journal = self.journal.copy()
        return other

    @contextmanager
    def guarded(self, line: str) -> Iterator[None]:
        try:
            yield
        except Refused:
            raise
        except Exception as error:
            raise Refused(self.folder.log_crash(error, f"{self.path}: {line!r}")) from error

    def _ask_again(self) -> Step:
        """The open action, up to its question. A hand edit or a newer rule may have left it with none."""
        try:
            step = self.referee().waiting()
            if self._open.pending and not step.stop:
                raise Refused("It asks for nothing more.")
        except Refused as why:
            self.notices.append(f"The unfinished action no longer fits, and was dropped. {why}")
            self._open = Open()
            return Step(self._open)
        return step

    def referee(self, random: Random | None = None, journal: Journal | None = None) -> Interpreter:
        journal = journal or self.journal
        library = LibraryView(self.library, self.ruleset, self.folder, journal, self.header.practice)
        return Interpreter(self.ruleset, self.verbs, journal, self._open, library, random, self.give_way)

    def _step(self, line: str, random: Random | None = None) -> tuple[Step, Record | None]:
        """The step, and any update from the party that must be recorded before it."""
        if command := self.screen_command(line):
            return Step(self._open, command=command, hints=[Noted(self.verbs[command.verb].meaning)]), None
        update = self._update_from_the_party()
        if not update or not update.record or not self._starts(line, update.record):
            return self._previewed_correction(line) or self.referee(random).step(line), None
        step = self.referee(random, self.journal.with_record(update.record)).step(line)
        return replace(step, notes=[*update.notes, *step.notes]), update.record

    def _starts(self, line: str, update: Record) -> bool:
        with suppress(Refused):
            journal = self.journal.with_record(update)
            return starts_the_fight(self.referee(None, journal).step(line).command, journal.state)
        return False

    def _update_from_the_party(self) -> Step | None:
        """A party that cannot be read must not stop the fight."""
        if (
            not follows_the_party(self.journal)
            or self.header.practice
            or not self.library.party_path.exists()
        ):
            return None
        referee = self.referee(self.random())
        with suppress(Refused):
            command = update_due(self.journal, referee.library.party(self.state), self.ruleset)
            return referee.by_itself(command) if command else None
        return None

    def random(self) -> Random:
        """Under a seed, the dice depend on the place in the journal, so a restart changes none."""
        answered = self._open.pending.answers if self._open.pending else ()
        return Random(None if self._seed is None else f"{self._seed} {len(self.journal.records)} {answered}")

    def _previewed_correction(self, line: str) -> Step | None:
        """Judging a long fight again is slow enough not to do twice."""
        previewed, step = self.last_preview or ("", None)
        return step if step and previewed == line and isinstance(step.record, Correction) else None
