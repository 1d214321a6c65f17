"""The fight screen: its panes, and what each key does there."""

import re
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.events import ScreenResume
from textual.widget import Widget
from textual.widgets import Static

from tracker.engine.commands import Add, Command, Edit, SaveAs, ShowForecast, ShowPhones
from tracker.engine.creature import Creature
from tracker.engine.errors import Refused
from tracker.engine.events import Noted, Warned
from tracker.engine.journal import entries_in
from tracker.engine.text import tidy
from tracker.language.unread_rules import as_a_typed_line
from tracker.play.completing import completions
from tracker.play.fight import Fight
from tracker.play.fight_file import ends_the_fight
from tracker.play.step import Step
from tracker.ui.app_state import AppState
from tracker.ui.gate import BACKGROUND
from tracker.ui.keymap import DEFAULTS, UNBOUND, binding
from tracker.ui.screens.base import Page
from tracker.ui.screens.routes import forecast_for, form_for, phones_for, screen_for
from tracker.ui.widgets.command_line import CommandLine
from tracker.ui.widgets.fight_view import FightView
from tracker.ui.widgets.log_pane import LogPane
from tracker.ui.widgets.order_pane import OrderPane

_OWN_IDS = [id for id in (*DEFAULTS, *UNBOUND) if id not in ("quit", "theme")]  # those two are the app's
_LINES = ("next", "undo", "redo", "hold", "init", "end", "add", "edit")  # keys that stand for typing this
_APP_ACTIONS = {"quit": "quit", "theme": "switch_theme", "saveas": "save_elsewhere"}


class FightScreen(Page):
    """Enters lines into the fight, and opens the other screens."""

    AUTO_FOCUS = "CommandLine"
    BINDINGS: ClassVar[list[BindingType]] = [
        *(binding(id, f"perform('{id}')") for id in _OWN_IDS),
        Binding("question_mark", "perform('help')", priority=True),
        Binding("enter", "submit", priority=True),
        Binding("escape", "escape", priority=True),
        Binding("tab", "complete(1)", priority=True),
        Binding("shift+tab", "complete(-1)", priority=True),
        Binding("down", "point(1)", priority=True),
        Binding("up", "point(-1)", priority=True),
        Binding("pagedown", "turn_page(1)", priority=True),
        Binding("pageup", "turn_page(-1)", priority=True),
    ]

    def __init__(self, app_state: AppState, fight: Fight) -> None:
        super().__init__(app_state)
        self.fight, self.line = fight, CommandLine(app_state.keymap)
        self.view = FightView(app_state, fight, self._redraw)
        self._said_about = ""  # the line, when something was last said
        self._recap_is_due, self._is_new = False, True
        self.said = self._take_notices()

    def compose(self) -> ComposeResult:
        yield self.view.top_bar
        yield self.view
        yield Widget(Static(">", id="prompt"), self.line, id="line")
        yield self.view.key_row

    def on_mount(self) -> None:
        self._redraw()

    def on_resize(self) -> None:
        self._redraw()

    def on_screen_resume(self, resume: ScreenResume) -> None:
        if self._is_new:  # It has only just been styled, and is yet to be drawn.
            self._is_new = resume.refresh_styles = False
        elif self.app_state.fight is self.fight:
            with self.guarded():
                self.fight.follow_the_party()
        self._redraw()

    def on_screen_suspend(self) -> None:
        self.view.pause()

    def on_input_changed(self) -> None:
        if self.line.value != self._said_about:
            self.say([])

    def show_what_was_said(self) -> None:
        self._said_about = self.line.value
        self._redraw()

    def _redraw(self) -> None:
        if self.line.is_attached:
            self.app.after_the_burst(self._draw)

    def _draw(self) -> None:
        if self in self.app.screen_stack:  # the burst may have gone on to open another fight
            self.view.show(self.line.value, self.line.cycle, self.said, self.refused)
            if self.view.shows_a_proposal and self.app_state.user_data.config.phone_answers == "accept":
                self.run_worker(self._accept_unasked(), group=BACKGROUND)

    def show_the_phones(self) -> None:
        self._redraw()

    async def _accept_unasked(self) -> None:
        """Never while the GM is typing, or that line would meet another question than it was meant for."""
        await self.app.keys_handled()
        if self.is_active and not self.line.value:
            with self.guarded():
                self._accept_a_proposal(by_the_gm=False)

    def _accept_a_proposal(self, *, by_the_gm: bool = True) -> bool:
        """Returns whether there was one."""
        phones = self.app_state.phones
        proposal = next(iter(phones.proposals()), None) if phones else None
        if not phones or not proposal or (proposal.seat and not by_the_gm):
            return False
        phones.settle(proposal)
        if proposal.answer:
            self._follow(self.fight.submit_answer(proposal.answer))
        self.say([Noted(f"{proposal.said}{': granted' if proposal.seat else ''}.", "quiet"), *self.said])
        return True

    def action_submit(self) -> None:
        text = self.line.value
        if not text.strip() and self.view.shows_a_proposal and self._accept_a_proposal():
            self.line.clear()
        elif command := self.fight.screen_command(text):
            self.line.clear()
            try:
                self._open(command)
            except Refused:
                self.line.put(text)  # to be corrected
                raise
        else:
            step = self.fight.submit(text)
            self.line.put(step.load)
            self._follow(step)
        if text.strip():
            self.app_state.typed_lines.append(tidy(text))

    def action_enter(self, line: str) -> None:
        """Run a line without touching what is being typed."""
        if command := self.fight.screen_command(line):
            self._open(command)
        else:
            self._follow(self.fight.submit(line))

    def action_perform(self, id: str) -> None:
        """What the key with that id does."""
        if id in _LINES:
            self.action_enter(id)
        else:
            self._show(id)

    def action_escape(self) -> None:
        if self.line.value:
            self.line.clear()
        elif self.fight.waiting.stop:
            self.action_enter("cancel")
        else:
            self.say([])

    def action_complete(self, by: int) -> None:
        text = self.line.value
        self.line.complete(self.line.cycle or completions(self.fight, text, self.fight.refusal_of(text)), by)

    def action_point(self, by: int) -> None:
        id = None if self.line.cycle else self.line.next_target(self.fight.state, by)
        if id:
            self._write_id(id)
        else:
            self.action_complete(by)

    def action_write(self, word: str) -> None:
        self.line.write_word(word)

    def action_turn_page(self, by: int) -> None:
        self._draw()  # what is scrolled depends on what is shown
        self.view.turn_page(by)

    def on_order_pane_picked(self, picked: OrderPane.Picked) -> None:
        self._write_id(picked.id)

    def on_log_pane_picked(self, picked: LogPane.Picked) -> None:
        if re.fullmatch(r"(fix \d+)?", self.line.value):
            self.line.put(f"fix {picked.number}")

    def takes_paste(self, text: str) -> bool:
        if len(text.strip().splitlines()) > 1:
            from tracker.ui.screens.import_progress import import_screen

            self.app.push_screen(import_screen(self.app_state, self.fight.ruleset, text, self._enlist))
            return True
        if not self.line.value and self._is_stat_line(text):
            self.line.insert_text_at_cursor(f"add {as_a_typed_line(tidy(text), self.fight.ruleset)}")
            return True
        return False

    def _is_stat_line(self, text: str) -> bool:
        from tracker.importers.document import read_document

        if tidy(text).lower().startswith(("add ", "fix ")):
            return False
        try:
            self.fight.preview(text)
        except Refused:
            found = read_document(text, self.fight.ruleset)
            return bool(found.creatures or found.remarks)
        return False

    def _enlist(self, creatures: list[Creature]) -> None:
        for creature in creatures:
            self.action_enter(f"add {creature.name}")

    def _write_id(self, id: str) -> None:
        self.line.write_id(id, self.fight.state, at_a_prompt=self.fight.waiting.open.pending is not None)

    def _follow(self, step: Step) -> None:
        """Show what came of a line. An entry speaks in the log, and an unfinished action in the preview."""
        logged = [note for entry in entries_in(step.record) for note in entry.notes]
        notes = [] if step.stop else [note for note in step.notes if note not in logged]
        self.say([*notes, *self._take_notices()])
        self._recap_is_due = self.fight.state.ended and (self._recap_is_due or ends_the_fight(step.record))
        if self._recap_is_due and not self.fight.waiting.stop:  # it would hide an offer
            self._recap_is_due = False
            from tracker.ui.screens.recap import RecapScreen

            self.app.push_screen(RecapScreen(self.app_state, self.fight, self.action_perform))

    def _take_notices(self) -> list[Noted]:
        notices: list[Noted] = [Warned(notice) for notice in self.fight.notices]
        self.fight.notices.clear()
        return notices

    def _open(self, command: Command) -> None:
        self.say([])
        if isinstance(command, SaveAs):
            self.say(self.fight.save_as(command.text).notes)
        elif isinstance(command, Add | Edit):
            self.app.push_screen(form_for(command, self.app_state, self.fight, self.action_enter))
        elif isinstance(command, ShowPhones) and command.text.lower() == "off":
            self.app_state.stop_the_phones()
            self.say([Noted("The phones are off.")])
        elif isinstance(command, ShowPhones):
            self.app.push_screen(phones_for(self.app_state, self.app, renew=command.text.lower() == "renew"))
        elif isinstance(command, ShowForecast):
            self.app.push_screen(forecast_for(command.text, self.app_state, self.fight))
        else:
            self._show(command.verb)

    def _show(self, id: str) -> None:
        if id in _APP_ACTIONS:
            self.app.call_later(self.app.run_action, _APP_ACTIONS[id])
        else:
            self.app.push_screen(screen_for(id, self.app_state, self.fight, self.line, self._enter_guarded))

    def _enter_guarded(self, line: str) -> None:
        with self.guarded():
            self.action_enter(line)
