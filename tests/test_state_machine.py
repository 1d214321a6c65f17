import tempfile
from collections import Counter

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from tests.lines import SHEETS, lines
from tests.table import Table
from tracker.engine import events
from tracker.engine.errors import Refused
from tracker.engine.evolve import evolve
from tracker.engine.journal import Correction, Open
from tracker.play.user_data import UserData
from tracker.rulesets import RULESETS


class AnyFight(RuleBasedStateMachine):
    def __init__(self, rules):
        super().__init__()
        self.rules, self.folder = rules, tempfile.TemporaryDirectory()
        self.table = Table(UserData(self.folder.name, seed=1), "fight", rules)
        self.start = self.fight.state
        first, second, third, fourth, *_, sixth = SHEETS[rules]
        self.table.type(f"add Ana, pc, {first}", f"add 2 Goblin, {second}", f"add Bat, {third}")
        self.table.type(f"add Troll, {fourth}", f"add Hag, {sixth}", "next")

    @property
    def fight(self):
        return self.table.fight

    def snapshot(self):
        return self.fight.state.copy(), list(self.fight.journal.entries), self.fight.waiting.open

    @rule(data=st.data())
    def type_some_lines(self, data):
        for _ in range(4):
            self.type(
                data.draw(lines(self.rules, self.fight.state.order or ["a"], len(self.fight.journal.entries)))
            )

    def type(self, line):
        before, on_disk = self.snapshot(), self.fight.path.read_bytes()
        preview = self.attempt(self.fight.preview, line)
        assert self.snapshot() == before
        self.fight.last_preview = None  # or Enter would agree with the preview by reusing it
        done = self.attempt(self.fight.submit, line)
        if isinstance(done, str):
            assert (self.snapshot(), self.fight.path.read_bytes()) == (before, on_disk)
        if isinstance(preview, str):
            assert done == preview
        elif not (preview.stop and preview.stop.by_app):
            assert (done.record, done.notes, done.open) == (preview.record, preview.notes, preview.open)
            assert preview.after in (None, self.fight.state)

    def attempt(self, action, line):
        try:
            return action(line)
        except Refused as why:
            if why.__cause__:
                raise why.__cause__ from None
            return str(why)

    @rule()
    def undo_then_redo_changes_nothing(self):
        """Also at an offer. At an action's own question, the first undo drops only that action."""
        if self.fight.waiting.open.pending:
            state, entries, was_open = self.snapshot()
            self.table.type("undo")
            assert self.snapshot() == (state, entries, Open(None, was_open.offers))
        if self.fight.journal.undoable:
            before = self.snapshot()
            self.table.type("undo").restart().type("redo")
            assert self.snapshot() == before

    @rule(data=st.data(), then=st.sampled_from(["undo", "redo", "undo and redo"]))
    def undo_or_redo_with_a_question_open(self, data, then):
        ids = st.sampled_from(self.fight.state.order or ["a"])
        self.type(f"{data.draw(ids)}>{data.draw(ids)} {data.draw(st.sampled_from(['', '1', '1 1']))}")
        if then == "undo and redo":
            self.undo_then_redo_changes_nothing()
        else:
            self.type(then)

    @rule(everyone_is_held=st.booleans())
    def a_space_always_ends_and_is_one_undo(self, everyone_is_held):
        if everyone_is_held:
            self.type(f"{','.join(self.fight.state.order)} is held 2 (no turn)")
        state, entries, _ = self.snapshot()
        if not isinstance(self.attempt(self.fight.submit, "next"), str):
            if self.fight.waiting.open.pending:  # for initiative, which a second Space rolls
                self.fight.submit("next")
            assert self.fight.state.round - state.round in (0, 1)
            after = self.snapshot()
            assert self.table.type("undo").fight.journal.entries == entries and self.fight.state == state
            self.table.type("redo")
            assert self.snapshot() == after

    @invariant()
    def only_a_turn_that_starts_afresh_ticks_and_only_once(self):
        state, started = self.start.copy(), Counter()
        for entry in self.fight.journal.entries:
            fresh, ended = Counter(), Counter()
            for event in entry.events:
                if isinstance(event, events.RoundStarted):
                    started.clear()
                elif isinstance(event, events.TurnStarted) and event.who not in state.begun:
                    started[event.who] += 1
                    fresh[event.who] += 1
                elif isinstance(event, events.TurnEnded):
                    ended[event.who] += 1
                evolve(state, event)
            assert max(started.values(), default=1) == 1
            for tick in entry.follow_ups:
                turns = ended if getattr(tick.effect, "at", "start") == "end" else fresh
                assert entry.follow_ups.count(tick) <= turns[tick.who[0]]

    @rule()
    def a_reloaded_save_equals_the_live_fight(self):
        before, records = self.snapshot(), self.fight.journal.records
        self.table.restart()
        assert (self.snapshot(), self.fight.journal.records) == (before, records)

    @invariant()
    def pools_stay_in_bounds(self):
        for who in self.fight.state.combatants.values():
            assert all(
                (-10 if name == "wounds" else 0) <= it.current <= it.max for name, it in who.pools.items()
            )

    @invariant()
    def everyone_has_one_turn_a_round(self):
        # A correction leaves past turns as they fell, so it may strand someone whom it brings back.
        corrected = any(isinstance(each, Correction) for each in self.fight.journal.records)
        state, ended, due = self.start.copy(), Counter(), set()
        for event in (event for entry in self.fight.journal.entries for event in entry.events):
            if isinstance(event, events.RoundStarted):
                here = {who.id for who in state.in_order() if who.status.out != "waiting"}
                assert corrected or due & here <= set(ended)
                ended, due = Counter(), set(state.order)
            elif isinstance(event, events.TurnStarted):
                assert not ended[event.who]
            elif isinstance(event, events.TurnEnded):
                assert corrected or event.who in state.up + state.idle
                ended[event.who] += 1
            was_done = set(state.done)
            evolve(state, event)
            if isinstance(event, events.Joined) and state.up and event.combatant.id not in state.done:
                due.add(event.combatant.id)
            elif not isinstance(event, events.TurnEnded):  # it changed to the side that is up
                due -= state.done - was_done
        assert state == self.fight.state and sorted(state.order) == sorted(state.combatants)

    def teardown(self):
        try:
            while self.fight.journal.undoable:
                self.table.type("undo")
            assert self.fight.state == self.start
        finally:
            self.table.close()
            self.folder.cleanup()


@pytest.mark.parametrize("rules", RULESETS)
def test_whatever_is_typed(rules):
    examples = settings.default.max_examples // 3
    run_state_machine_as_test(
        lambda: AnyFight(rules), settings=settings(max_examples=examples, stateful_step_count=30)
    )
