"""Judging entries again after a correction. Each gives what it would have given, or is flagged."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from tracker.actions.running import entry_of, joined_in, perform, would_make_an_entry
from tracker.engine import events
from tracker.engine.answers import Answer, Faces
from tracker.engine.commands import Add, Attack, Command
from tracker.engine.encounter import Absent, Encounter
from tracker.engine.errors import Refused
from tracker.engine.journal import Entry
from tracker.engine.offers import Offer, offers_after
from tracker.engine.questions import Unanswered
from tracker.engine.ruleset import Ruleset, Verb
from tracker.engine.scene import EarlierIds, Scene
from tracker.engine.script import Script
from tracker.engine.text import as_one_word
from tracker.play.corrections import doubts


class Judge:
    """Goes through the entries after a corrected one, in order, keeping the state that they lead to."""

    def __init__(
        self, ruleset: Ruleset, verbs: Mapping[str, Verb], state: Encounter, roster: Mapping[str, str]
    ) -> None:
        """`roster` holds every id that the fight had given before the correction."""
        self._ruleset, self._verbs, self._roster = ruleset, verbs, roster
        self.state = state
        self.offers: tuple[Offer, ...] = ()  # those that the next entry could accept
        self.names_may_differ = False  # the correction changed who joined
        self._struck_ids: set[str] = set()
        self._due: list[Command] = []  # follow-ups that are yet to come

    def take_note(self, entry: Entry) -> None:
        """Keep track of what an entry leaves for later ones, besides the state."""
        if not entry.automatic:
            self._due = []
        elif (place := self._place_among_due(entry)) is not None:
            self._due = self._due[place + 1 :]
        if entry.mark != "struck":
            self._due[:0] = entry.follow_ups
        if entry.mark == "struck":
            self._struck_ids.update(joined_in(entry))
        elif entry.command and entry.command.offered:
            self.offers = offers_after(entry.command, self.offers) + entry.offers
        elif entry.automatic:
            self.offers += entry.offers
        else:
            self.offers = entry.offers

    def again(self, old: Entry) -> Entry:
        """The entry as it is now. This raises `Absent` if it uses someone who would not be there."""
        new, self.state = self._judged(old)
        self.take_note(new)
        return new

    def with_missed(self, entry: Entry, following: Entry | None) -> Entry:
        """The entry just noted, flagged if a follow-up that the log lacks would now come after it."""
        passed = self._due
        if not passed:
            return entry
        if following and following.automatic:
            passed = passed[: self._place_among_due(following) or 0]
        missed = [
            each for each in passed if would_make_an_entry(each, self.state, self._ruleset, self._verbs)
        ]
        doubt = doubts.about_follow_ups(missed)
        return replace(entry, flag=doubt) if doubt and not entry.flag else entry

    def _place_among_due(self, entry: Entry) -> int | None:
        """A follow-up is still the same one when its amount has been corrected."""
        command = entry.stands_for or entry.command
        if command in self._due:
            return self._due.index(command)
        return next((place for place, due in enumerate(self._due) if str(due) == str(command)), None)

    def _judged(self, old: Entry) -> tuple[Entry, Encounter]:
        command = old.command
        if old.mark == "struck":
            return self._standing(old, "")
        if old.automatic:
            place = self._place_among_due(old)
            if place is None:
                return replace(old, events=_nothing_from(old), offers=(), follow_ups=(), flag=""), self.state
            if not old.stands_for:
                command = self._due[place]
                old = replace(old, command=command)
        if command is None:
            return self._standing(old, "Its line can no longer be read, so it was not judged again.")
        if isinstance(command, Add) and command.settled:
            return self._standing(old, self._about_names(old, old) or "")
        try:
            new, after = self._run(old, command)
        except Absent:
            raise
        except Refused as why:
            return self._standing(old, f"Would now be refused: {why}")
        except Unanswered as stop:
            return self._standing(old, f"Lacks an answer now. {stop.question.prompt}")
        if doubt := doubts.about_the_turn(old, new, after):
            return self._standing(old, doubt)
        if not self._verbs[command.verb].judged:
            differs = doubts.outcome_of(new) != doubts.outcome_of(old)
            return self._standing(
                old, "It stands as it was made, from numbers that have since changed." if differs else ""
            )
        flag = self._first_doubt(old, new, command)
        answers, spare = _sorted_answers(old, new)
        kept = replace(old, answers=answers, spare=spare, flag=flag, events=new.events or _nothing_from(old))
        return replace(kept, offers=new.offers, follow_ups=new.follow_ups), after

    def _run(self, old: Entry, command: Command) -> tuple[Entry, Encounter]:
        if isinstance(command, Attack) and command.weapon_assumed:
            weapons = self.state[command.who[0]].weapons
            if command.weapon not in [as_one_word(weapon.name) for weapon in weapons]:
                command = replace(command, weapon="")
        script = Script(old.answers + old.spare)
        scene = Scene(self._ruleset, self.state, script)
        if isinstance(command, Add):
            scene.earlier_ids = EarlierIds(joined_in(old), self._roster, keep_names=True)
        perform(command, self._verbs, scene)
        return entry_of(command, scene, script), scene.state

    def _first_doubt(self, old: Entry, new: Entry, command: Command) -> str:
        return (
            doubts.about_the_offer(command, self.offers, self.state)
            or doubts.about_who(command, self.state)
            or doubts.about_groups(old, command, self.state)
            or doubts.about_the_weapon(command, self.state)
            or doubts.about_the_dice(old, new)
            or self._about_names(old, new)
            or doubts.about_warnings(old, new)
            or ""
        )

    def _about_names(self, old: Entry, new: Entry) -> str | None:
        # Otherwise a name that was numbered past a struck one, as the GM saw at the time, would be flagged.
        if self.names_may_differ or old.flag:
            return doubts.about_names(new, self.state, self._struck_ids)
        return None

    def _standing(self, old: Entry, flag: str) -> tuple[Entry, Encounter]:
        """Keep the entry's changes. The clocks run afresh, since a condition may have been corrected."""
        scene = Scene(self._ruleset, self.state, Script())
        for event in old.events:
            try:
                is_over = isinstance(event, events.TurnEnded) and event.who in scene.state.done
                if not is_over and not isinstance(event, events.Expired | events.Reminded):
                    scene.emit(event)
            except Absent:
                raise
            except Refused as why:
                flag = flag or str(why)
        return replace(old, events=tuple(scene.events), flag=flag), scene.state


def _nothing_from(entry: Entry) -> tuple[events.Event, ...]:
    """A follow-up that would no longer be made keeps its number."""
    return (events.Noted(f"No longer happens: {entry.line}", "quiet"),) if entry.automatic else ()


def _sorted_answers(old: Entry, new: Entry) -> tuple[tuple[Answer, ...], tuple[Answer, ...]]:
    """Those that are still asked for, and the rest. Faces stay as they were given, so that none is lost."""
    given: Sequence[Answer] = old.answers + old.spare
    if given == new.answers:
        return new.answers, ()
    asked = {answer.key: answer for answer in new.answers}
    answers: list[Answer] = []
    for key, used in asked.items():
        answers += [each for each in given if each.key == key] if isinstance(used, Faces) else [used]
    return tuple(answers), tuple(each for each in given if each.key not in asked)
