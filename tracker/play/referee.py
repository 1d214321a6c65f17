"""Works out what entering a line would do, and changes nothing. The preview and Enter both ask here."""

from collections.abc import Callable, Mapping, Sequence
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from tracker.actions.conditions import definitions
from tracker.actions.running import entry_of, joined_in, perform, run_follow_ups
from tracker.engine.answers import Answer, Word
from tracker.engine.commands import (
    Attack,
    Cancel,
    Command,
    Define,
    Fix,
    FreeRoll,
    NextTurn,
    Note,
    RedoLast,
    SetConditions,
    Store,
    Strike,
    UndoLast,
)
from tracker.engine.effects import OfType, of_kind
from tracker.engine.encounter import Encounter, refuse_if_ended
from tracker.engine.errors import Refused
from tracker.engine.events import Noted, Resolved
from tracker.engine.journal import Batch, Entry, Journal, Open, Pending
from tracker.engine.offers import Offer, still_possible
from tracker.engine.questions import Choice, Number, Unanswered
from tracker.engine.ruleset import Ruleset, Verb
from tracker.engine.scene import EarlierIds, Scene
from tracker.engine.script import Script
from tracker.engine.swings import multiattack
from tracker.engine.text import as_one_word, comparable, narrow, with_a_full_stop
from tracker.language.condition_names import unknown_among
from tracker.language.line import Line, Reader, require_a_statement
from tracker.language.refusals import NotUnderstood, UnknownWord
from tracker.play.fixing import corrected_to, fix_or_strike
from tracker.play.library_view import LibraryView
from tracker.play.step import Step
from tracker.play.undoing import redoing, undoing

_AFTER_THE_END = UndoLast | RedoLast | Cancel | Note | FreeRoll | Store


def refuse_answers(line: Line, verb: Verb) -> None:
    """For a verb that asks nothing."""
    if line.answers:
        raise Refused(f"“{verb.word}” takes no number. Write: {verb.usage}")


class Referee(Struct, frozen=True):
    """Decides whether a line answers the open question or starts something new, and gives the `Step`."""

    ruleset: Ruleset
    verbs: Mapping[str, Verb]
    journal: Journal
    open: Open
    library: LibraryView
    random: Random | None = None  # none in a preview
    give_way: Callable[[], None] = lambda: None  # called for each entry that a correction judges

    def as_typed(self, text: str) -> Step:
        if self.open.pending:
            return self._at_a_question(text, self.open.pending)
        if self.open.offers and (step := self._at_an_offer(text, self.open.offers[0])):
            return step
        return self._fresh(text) if text else Step(self.open)

    def answering(self, line: Line) -> Step:
        """The open action, or else the first offer, with that line's options and answers."""
        pending = self.open.pending
        if not pending:
            return self._start(line, self.open.offers[1:])
        is_changed = _without_types(line.command) != _without_types(_command_of(pending))
        if pending.answers and is_changed and not self._declares_a_reaction(line.command, pending):
            raise Refused("Options must come before the first die. Drop the action with Esc or “cancel”.")
        return self.run(line, pending, self.open.offers)

    def _declares_a_reaction(self, new: Command, pending: Pending) -> bool:
        """Whether that is all that it adds, for targets who still may."""
        old, state = pending.command, self.state_before(pending.fixing)
        if not isinstance(old, Attack) or not isinstance(new, Attack):
            return False

        def undeclared(attack: Attack, answers: Sequence[Answer] = ()) -> set[str]:
            return {id for id in attack.targets if self.ruleset.reaction(state[id], state, attack, answers)}

        declaring = undeclared(old) - undeclared(new)
        is_all = (
            len(new.options) == len(old.options) + 1
            and replace(new, options=old.options, effects=old.effects) == old
        )
        return is_all and bool(declaring) and declaring <= undeclared(old, pending.answers)

    def has_dice(self) -> Refused:
        question = self.waiting().question
        waits_for = f" {with_a_full_stop(question.prompt)}" if question else ""
        return Refused(
            f"This action already has dice.{waits_for} Finish it, or drop it with Esc or “cancel”."
        )

    def declining(self) -> Step:
        return Step(Open(None, self.open.offers[1:]))

    def waiting(self) -> Step:
        """The open action, as far as it has got."""
        if pending := self.open.pending:
            return self.run(Line(_command_of(pending)), replace(pending, rolling=False), self.open.offers)
        if not self.open.offers:
            return Step(self.open)
        offer, state = self.open.offers[0], self.journal.state
        stop = Unanswered(Choice("offer", offer.prompt, offer.default))
        title = (
            offer.title
            or " → ".join(state[id].name for id in offer.command.who + offer.command.targets) + "?"
        )
        return Step(self.open, stop=stop, command=offer.accepted, title=title)

    def by_itself(self, command: Command) -> Step:
        """A command that no line gave. It must ask nothing, and leaves what is open alone."""
        return replace(self._start(Line(command), ()), open=self.open)

    def _at_a_question(self, text: str, pending: Pending) -> Step:
        if comparable(text) in ("cancel", "undo"):
            return Step(Open(None, self.open.offers), notes=[Noted(f"Cancelled: {pending.line}", "quiet")])
        try:
            line = self._as_an_answer(text, pending)
        except NotUnderstood:
            if narrow(text[0]) in "0123456789=/":
                raise
            step = self._fresh(text)
            if pending.answers:
                raise self.has_dice() from None
            return step
        return self.answering(line)

    def _as_an_answer(self, text: str, pending: Pending) -> Line:
        command = _command_of(pending)
        if not text:
            return Line(command, (Word.ENTER,))
        if comparable(text) == NextTurn().verb and isinstance(command, NextTurn):  # Space, at a round's start
            return Line(command, (Word.ROLL,))
        is_an_option = isinstance(command, Attack) and any(it.fits(text) for it in self.ruleset.options)
        if narrow(text).startswith("-") and not (is_an_option or isinstance(self.waiting().question, Number)):
            raise NotUnderstood("Damage is no answer.")
        line = self.reader(text, pending.fixing).more(command, at_a_prompt=True)
        negative = any(isinstance(reply, int) and reply < 0 for reply in line.answers)
        if negative and line.command != command:
            raise NotUnderstood("Nor is damage to someone whose id is also an option.")
        return line

    def _at_an_offer(self, text: str, offer: Offer) -> Step | None:
        word, _, rest = text.partition(" ")
        declines = comparable(text) in ("n", "no", "cancel") if text else not offer.default
        if declines:
            return self.declining()
        if not text or comparable(word) in ("y", "yes"):
            return self.answering(self.reader(rest).more(offer.accepted))
        if word.lstrip("=").isdigit():
            raise Refused(f"{offer.prompt} To accept with that roll, type: y {text}")
        return None

    def short_line(self, text: str, fixing: int | None = None) -> Line:
        line, state = self.reader(text, fixing).line(), self.state_before(fixing)
        require_a_statement(line.command, text)
        conditions = line.command.each if isinstance(line.command, SetConditions) else ()
        if conditions and (new := unknown_among(conditions, text, self.ruleset, state)):
            raise UnknownWord(f"Cannot read “{new[0]}”.")  # it may be a sentence, or a new condition
        return line

    def _fresh(self, text: str) -> Step:
        return self.entering(self.short_line(text))

    def entering(self, line: Line) -> Step:
        command = line.command
        if self.verbs[command.verb].act is None:
            refuse_answers(line, self.verbs[command.verb])
        if isinstance(command, Define) and not command.name:
            return Step(self.open, notes=definitions(self.journal.state))
        if not isinstance(command, _AFTER_THE_END):
            refuse_if_ended(self.journal.state)
        match command:
            case UndoLast():
                return undoing(self.journal, self.open)
            case RedoLast():
                return redoing(self.journal)
            case Cancel():
                raise Refused("There is nothing to cancel.")
            case Fix() | Strike():
                return fix_or_strike(self, command)
        return self._start(line, ())

    def _start(self, line: Line, offers: tuple[Offer, ...]) -> Step:
        return self.run(line, Pending(str(line.command)), offers)

    def run(self, line: Line, so_far: Pending, offers: tuple[Offer, ...]) -> Step:
        """Run the action from the top, with the answers so far and then those on the line."""
        replies = (*line.answers, Word.ROLL) if so_far.rolling else line.answers
        script = Script(so_far.answers, replies, self.random)
        scene = Scene(self.ruleset, self.state_before(so_far.fixing), script)
        library = self.library
        if so_far.fixing:
            library = library.at_entry(so_far.fixing)
            replaced = self.journal.entries[so_far.fixing - 1]
            scene.earlier_ids = EarlierIds(joined_in(replaced), self.journal.state.roster)
        command = library.handed_to(_naming_the_weapon(line.command, scene.state), scene.state)
        try:
            perform(command, self.verbs, scene)
        except Unanswered as stop:
            rolling = Word.ROLL in script.typed
            paused = Pending(str(command), tuple(script.used), rolling, so_far.fixing, command)
            notes = [event for event in scene.events if isinstance(event, Noted)]
            title, hints = scene.title, scene.hints
            step = Step(Open(paused, offers), None, notes, stop, command, title, hints, so_far=scene.so_far)
        else:
            if script.spare:
                raise Refused(f"That is an answer too many: nothing asks for {' '.join(script.spare)}.")
            entry = entry_of(command, scene, script)
            step = (
                corrected_to(self, so_far.fixing, entry)
                if so_far.fixing
                else self._finished(entry, scene, offers)
            )
        return replace(
            step, outcomes=[it.outcome for it in scene.events if isinstance(it, Resolved) and it.outcome]
        )

    def _finished(self, entry: Entry, scene: Scene, offers: tuple[Offer, ...]) -> Step:
        try:
            follow_ups, after = run_follow_ups(entry, scene.state, self.ruleset, self.verbs, self.random)
        except Unanswered as stop:  # only in a preview, which cannot roll for them
            return Step(self.open, None, entry.notes, stop, entry.command, scene.title, scene.hints)
        entries = (entry, *follow_ups)
        offers += tuple(offer for each in entries for offer in each.offers)
        return Step(
            Open(None, still_possible(offers, after)),
            record=Batch(entries) if follow_ups else entry,
            notes=[note for each in entries for note in each.notes],
            command=entry.command,
            title=scene.title,
            hints=scene.hints,
            after=after,
        )

    def state_before(self, fixing: int | None) -> Encounter:
        if fixing is None:
            return self.journal.state
        if not 1 <= fixing <= len(self.journal.entries):
            raise Refused(f"There is no entry {fixing}.")
        return self.journal.state_after(fixing - 1)

    def reader(self, text: str, fixing: int | None = None) -> Reader:
        return Reader(text, self.verbs, self.state_before(fixing))


def _command_of(pending: Pending) -> Command:
    if pending.command is None:
        raise Refused(f"Cannot read “{pending.line}”.")
    return pending.command


def _without_types(command: Command) -> Command:
    """The type of an attack's damage may be said with that damage."""
    types = {effect.type for effect in of_kind(OfType, command.effects)}
    effects = tuple(effect for effect in command.effects if not isinstance(effect, OfType))
    return replace(command, options=tuple(it for it in command.options if it not in types), effects=effects)


def _naming_the_weapon(command: Command, state: Encounter) -> Command:
    """So that the entry still means this weapon after an earlier change of hands is corrected."""
    if not isinstance(command, Attack) or command.weapon or len(command.who) != 1:
        return command
    who = state[command.who[0]]
    if who.weapon and len(who.weapons) > 1 and not multiattack(who):
        return replace(command, weapon=as_one_word(who.weapon.name), weapon_assumed=True)
    return command
