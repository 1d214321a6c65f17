"""Works out what entering a line would do, and changes nothing. The preview and Enter both ask here."""

from collections.abc import Mapping, Sequence
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from tracker.actions import corrections
from tracker.engine import limits
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.events import Joined, Noted
from tracker.engine.journal import Entry, Journal, Open, Pending, Record, Redo, Undo
from tracker.engine.questions import Choice, Number, Offer, Question, Unanswered
from tracker.engine.ruleset import ATTACK, Command, Ruleset, Verb
from tracker.engine.scene import Scene
from tracker.engine.script import ENTER, ROLL, Script
from tracker.engine.text import fold, squash, tidy
from tracker.language.line import Line, NotUnderstood, Reader

_AFTER_THE_END = ("undo", "redo", "note", "roll", "save")


class Step(Struct, frozen=True):
    open: Open  # what is left to answer afterwards
    record: Record | None = None
    notes: Sequence[Noted] = ()
    stop: Unanswered | None = None
    command: Command | None = None
    title: str = ""
    hints: Sequence[Noted] = ()
    after: Encounter | None = None
    request: str = ""  # a command word that asks for something other than an entry, such as a screen
    load: str = ""  # text to put on the line

    @property
    def question(self) -> Question | None:
        return self.stop.question if self.stop else None


class Referee(Struct, frozen=True):
    ruleset: Ruleset
    verbs: Mapping[str, Verb]
    journal: Journal
    open: Open
    random: Random | None = None  # none in a preview

    def step(self, line: str) -> Step:
        limits.check(len(line), limits.LINE, "characters in a line")
        text = tidy(line)
        if self.open.pending:
            return self._at_a_question(text, self.open.pending)
        if self.open.offers and (step := self._at_an_offer(text, self.open.offers[0])):
            return step
        return self._fresh(text) if text else Step(self.open)

    def waiting(self) -> Step:
        """The open action, as far as it has got."""
        if pending := self.open.pending:
            return self._run(
                Line(self._command_of(pending)), replace(pending, rolling=False), self.open.offers
            )
        if not self.open.offers:
            return Step(self.open)
        offer = self.open.offers[0]
        stop = Unanswered(Choice("offer", offer.prompt, offer.default))
        command, state = self._attack_of(offer), self.journal.state
        title = f"{state[offer.who].name} → {state[offer.target].name}?"
        return Step(self.open, stop=stop, command=command, title=title)

    def _at_a_question(self, text: str, pending: Pending) -> Step:
        if fold(text) in ("cancel", "undo"):
            return Step(Open(None, self.open.offers), notes=[Noted(f"Cancelled: {pending.line}", "quiet")])
        command = self._command_of(pending)
        try:
            if text.startswith("-") and not isinstance(self.waiting().question, Number):
                raise NotUnderstood("Damage is no answer.")
            line = self._reader(text, pending.fixing).more(command) if text else Line(command, (ENTER,))
            if any(word.startswith("-") for word in line.answers) and line.command != command:
                raise NotUnderstood("Nor is damage to someone whose id is also an option.")
        except NotUnderstood:
            if text[0] in "0123456789=/":
                raise
            step = self._fresh(text)
            if pending.answers and not step.request:
                raise Refused(
                    "This action already has dice. Finish it, or drop it with Esc or “cancel”."
                ) from None
            return step
        if line.command != command and pending.answers:
            raise Refused("Options must come before the first die. Drop the action with Esc or “cancel”.")
        return self._run(line, pending, self.open.offers)

    def _at_an_offer(self, text: str, offer: Offer) -> Step | None:
        word, _, rest = text.partition(" ")
        if fold(text) in ("n", "no", "cancel") or (not text and not offer.default):
            return Step(Open(None, self.open.offers[1:]))
        if fold(word) in ("y", "yes", ""):
            return self._run(
                self._reader(rest).more(self._attack_of(offer)), Pending(""), self.open.offers[1:]
            )
        if word.lstrip("=").isdigit():
            raise Refused(f"{offer.prompt} To accept with that roll, type: y {text}")
        return None

    def _fresh(self, text: str) -> Step:
        line = self._reader(text).line()
        command = line.command
        by_form = command.verb == "add" and not command.text
        if self.verbs[command.verb].act is None and line.answers:
            raise Refused(f"“{command.verb}” takes no number. Write: {self.verbs[command.verb].usage}")
        makes_entry = self.verbs[command.verb].act or command.verb in ("fix", "strike", "edit")
        if self.journal.state.ended and makes_entry and command.verb not in _AFTER_THE_END:
            raise Refused("The fight has ended. Undo reopens it, and “home” starts another.")
        match command.verb:
            case "undo" | "redo":
                return self._undo_or_redo(command.verb)
            case "cancel":
                raise Refused("There is nothing to cancel.")
            case "fix" | "strike":
                return self._correct(command)
            case "edit" if len(command.who) > 1:
                raise Refused("The form edits one at a time. For several, use set.")
            case word if by_form or self.verbs[word].act is None:
                return Step(self.open, command=command, request=word, hints=[Noted(self.verbs[word].meaning)])
        return self._run(line, Pending(""), ())

    def _undo_or_redo(self, word: str) -> Step:
        action = self.journal.undoable if word == "undo" else self.journal.redoable
        if not action:
            raise Refused(f"There is nothing to {word}.")
        what = action.line
        if isinstance(action, Entry):
            number = len(self.journal.entries) + (word == "redo")
            what = f"{number}: {' '.join(note.text for note in action.notes) or action.typed}"
        return Step(Open(), Undo() if word == "undo" else Redo(), [Noted(f"{word.title()} {what}", "quiet")])

    def _correct(self, command: Command) -> Step:
        digits, _, text = command.text.partition(" ")
        number, entries = limits.number(digits), self.journal.entries
        if not 1 <= number <= len(entries):
            raise Refused(f"There is no entry {number}. The log has {len(entries)}.")
        old = entries[number - 1]
        corrections.check_correctable(old)
        if command.verb == "strike":
            if old.mark == "struck":
                raise Refused(f"Entry {number} is already struck.")
            return self._corrected(number, corrections.struck(old), str(command))
        if not text:
            hints = [*old.notes, Noted("Enter loads it for editing.", "quiet")]
            return Step(Open(), hints=hints, title=f"Entry {number}", load=f"fix {number} {old.typed}")
        line = self._reader(text, number).line()
        if not self.verbs[line.command.verb].act or line.command == Command("add"):
            raise Refused(f"“{line.command.verb}” makes no entry, so it cannot replace one.")
        kept = tuple(answer for answer in old.answers if answer.unasked)
        return self._run(line, Pending("", kept, fixing=number), ())

    def _corrected(self, number: int, entry: Entry, line: str) -> Step:
        correction, after = corrections.correct(self.ruleset, self.verbs, self.journal, number, entry, line)
        notes = list(corrections.describe(self.ruleset, correction, self.journal, after))
        return Step(Open(), correction, notes, title=line, after=after)

    def _run(self, line: Line, pending: Pending, offers: tuple[Offer, ...]) -> Step:
        script = Script(pending.answers, (*line.answers, *[ROLL] * pending.rolling), self.random)
        scene = Scene(self.ruleset, self._state_before(pending.fixing), script)
        command = _naming_the_weapon(line.command, scene.state)
        if pending.fixing:
            replaced = self.journal.entries[pending.fixing - 1].events
            scene.spare_ids = {
                it.combatant.id: it.combatant.name for it in replaced if isinstance(it, Joined)
            }
            scene.later_ids = self.journal.state.roster
        act = self.verbs[command.verb].act
        if act is None:
            raise Refused(f"“{command.verb}” asks no questions.")
        try:
            act(scene, command)
        except Unanswered as stop:
            paused = Pending(str(command), tuple(script.used), ROLL in script.typed, pending.fixing)
            notes = [event for event in scene.events if isinstance(event, Noted)]
            return Step(Open(paused, offers), None, notes, stop, command, scene.title, scene.hints)
        if script.spare:
            raise Refused(f"That is an answer too many: nothing asks for {' '.join(script.spare)}.")
        entry = Entry(str(command), tuple(script.used), tuple(scene.events))
        if pending.fixing:
            return self._corrected(
                pending.fixing, replace(entry, mark="fixed"), f"fix {pending.fixing} {entry.typed}"
            )
        standing = tuple(offer for offer in (*offers, *scene.offers) if not scene[offer.who].down)
        return Step(
            Open(None, standing), entry, entry.notes, None, command, scene.title, scene.hints, scene.state
        )

    def _attack_of(self, offer: Offer) -> Command:
        state = self.journal.state
        return Command(ATTACK, (state[offer.who].id,), (state[offer.target].id,))

    def _command_of(self, pending: Pending) -> Command:
        return self._reader(pending.line, pending.fixing, ids_only=True).line().command

    def _state_before(self, fixing: int) -> Encounter:
        if not 0 <= fixing <= len(self.journal.entries):
            raise Refused(f"There is no entry {fixing}.")
        return self.journal.state_after(fixing - 1) if fixing else self.journal.state

    def _reader(self, text: str, fixing: int = 0, *, ids_only: bool = False) -> Reader:
        return Reader(text, self.verbs, self._state_before(fixing), ids_only=ids_only)


def _naming_the_weapon(command: Command, state: Encounter) -> Command:
    """So that the entry still means this weapon after an earlier change of hands is corrected."""
    if command.verb != ATTACK or command.weapon or len(command.who) != 1:
        return command
    who = state[command.who[0]]
    return (
        replace(command, weapon=squash(who.weapon.name)) if who.weapon and len(who.weapons) > 1 else command
    )
