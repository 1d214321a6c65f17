"""The fight page: what each key does, and how the panes share the screen."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from tracker.engine.combatant import Creature
from tracker.engine.commands import Command
from tracker.engine.errors import Refused
from tracker.engine.events import Expired, Noted, Reminded
from tracker.engine.journal import entries_in
from tracker.engine.text import tidy
from tracker.fight import Fight, ends_the_fight
from tracker.importers.document import read_document
from tracker.language.completion import Completion
from tracker.referee.step import Step
from tracker.ui.fight.layout import FightLayout
from tracker.ui.forecast import ForecastPage
from tracker.ui.form import AddForm, EditForm
from tracker.ui.help import show_help
from tracker.ui.home import HomePage
from tracker.ui.importing import offer_paste
from tracker.ui.library import LibraryPage
from tracker.ui.page import Page
from tracker.ui.palette import Action, PalettePage
from tracker.ui.players import PlayersPage
from tracker.ui.recap import show_recap
from tracker.ui.view import View

if TYPE_CHECKING:
    from tracker.ui.desk import Desk


class FightPage(Page):
    def __init__(self, desk: Desk, fight: Fight) -> None:
        super().__init__(desk)
        self.fight, self.layout = fight, FightLayout(desk, fight)
        self._cycle: list[Completion] = []  # while Tab is going round them
        self._take_notices()

    def view(self, width: int, height: int) -> View:
        return self.layout.view(self.line, self.messages, self._cycle, width, height)

    def leave(self) -> None:
        self.layout.odds.stop()

    def press(self, key: str) -> None:
        text, cycle, self._cycle = self.line.text, self._cycle, []
        if key in ("pageup", "pagedown"):
            self.layout.turn_page(1 if key == "pagedown" else -1)
            return
        self.layout.rewind_preview()
        if action := self.desk.keymap.action(key, line_is_empty=not text):
            self._perform(action)
        elif key == "enter":
            self._enter_typed(text)
        elif key == "escape":
            if text:
                self.line.set("")
            elif self.fight.waiting.stop:
                self.enter("cancel")
        elif key in ("tab", "shift+tab"):
            self._complete(cycle, 1 if key == "tab" else -1)
        elif key in ("up", "down"):
            self._point(cycle, 1 if key == "down" else -1)
        else:
            self.line.press(key)

    def _enter_typed(self, text: str) -> None:
        command = self.fight.screen_command(text)
        if command:
            self._open(command)
            self.line.set("")
            return
        step = self.fight.submit(text)
        self.line.set(step.load)
        self._follow(step)

    def enter(self, line: str) -> None:
        """Run a line without touching what is being typed."""
        if command := self.fight.screen_command(line):
            self._open(command)
        else:
            self._follow(self.fight.submit(line))

    def _perform(self, action: str) -> None:
        if action == "palette":
            self.desk.show(PalettePage(self.desk, self.fight, self._picked))
        elif action == "saveas":
            self.desk.save_elsewhere()
        else:
            self.enter(action)

    def _follow(self, step: Step) -> None:
        """Show what came of a line."""
        self.layout.follow()
        # An entry speaks in the log, and an unfinished action in the preview.
        notes = [] if step.stop else step.notes
        logged = [note for entry in entries_in(step.record) for note in entry.notes]
        self.messages = [note for note in notes if note not in logged or isinstance(note, Expired | Reminded)]
        self._take_notices()
        if ends_the_fight(step.record):
            show_recap(self.desk, self.fight, lambda: self.enter("home"), lambda: self.enter("undo"))

    def _take_notices(self) -> None:
        self.messages = [*self.messages, *(Noted(notice, "warning") for notice in self.fight.notices)]
        self.fight.notices.clear()

    def _open(self, command: Command) -> None:
        desk, fight, ruleset = self.desk, self.fight, self.fight.ruleset
        match command.verb:
            case "add":
                desk.show(AddForm(desk, ruleset, self.enter))
            case "edit":
                desk.show(EditForm(desk, ruleset, fight.state[command.who[0]], self.enter))
            case "forecast":
                desk.show(ForecastPage(desk, fight.forecast()))
            case "saveas":
                self.messages = fight.save_as(command.text).notes
            case "players":
                desk.show(PlayersPage(desk, fight))
            case "library":
                desk.show(LibraryPage(desk, ruleset, lambda creature: self.line.set(f"add {creature.name}")))
            case "home":
                desk.show(HomePage(desk))
            case "help":
                show_help(desk, ruleset)
            case "theme":
                desk.switch_theme()
            case "quit":
                desk.quit()

    def _picked(self, action: Action) -> None:
        typed = self.line.text.strip()
        who = typed if action.names_someone and typed in self.fight.state.combatants else ""
        line = f"{who}{' ' * bool(who and action.line != '>')}{action.line}"
        if action.whole:
            self.enter(line)
        else:
            self.line.set(line)

    def _complete(self, cycle: list[Completion], by: int) -> None:
        lines = [each.line for each in cycle]
        choices = cycle if self.line.text in lines else self.fight.completions(self.line.text)
        if choices:
            at = lines.index(self.line.text) + by if self.line.text in lines else min(by, 0)
            self.line.set(choices[at % len(choices)].line)
            self._cycle = choices if len(choices) > 1 else []

    def _point(self, cycle: list[Completion], by: int) -> None:
        """Step through the order, starting at the nearest standing enemy."""
        state = self.fight.state
        _, id = self._split_at_target()
        if cycle or id is None or not state.order:
            self._complete(cycle, by)
            return
        here = id or state.turn
        start = state.order.index(here) if here else -1 if by > 0 else 0
        ring = [
            state[state.order[(start + by * step) % len(state.order)]]
            for step in range(1, len(state.order) + 1)
        ]
        up = state[state.turn] if state.turn and not id else None
        self._write_id(next((who for who in ring if up and who.is_enemy_of(up) and not who.down), ring[0]).id)

    def _split_at_target(self) -> tuple[str, str | None]:
        """The line before the id that the arrows replace, and that id. None if the line has gone past it."""
        found = re.fullmatch(r"((?:[^ ]*[>,])?)([^ ]*)", self.line.text.strip())
        if not found or (found[2] and found[2].lower() not in self.fight.state.combatants):
            return "", None
        return found[1], found[2].lower()

    def _write_id(self, id: str) -> None:
        before, current = self._split_at_target()
        if current is None:
            self.line.insert(f"{' ' * (not self.line.text.endswith(' '))}{id}")
        else:
            # At a prompt, an id such as `d` or `r` would be read as an answer.
            self.line.set((before or ">" * bool(self.fight.waiting.open.pending and len(id) == 1)) + id)

    def click(self, pane: str, row: int, twice: bool) -> None:
        shown, numbers = self.layout.order.shown, self.layout.log.numbers
        if pane == "main" and row < len(shown):
            self._write_id(shown[row])
        elif pane == "log" and row < len(numbers) and re.fullmatch(r"(fix \d+)?", self.line.text):
            self.line.set(f"fix {numbers[row]}")

    def scroll(self, pane: str, by: int) -> None:
        self.layout.scroll(pane, by)

    def paste(self, text: str) -> None:
        if len(text.strip().splitlines()) > 1:
            offer_paste(self.desk, self.fight.ruleset, text, self._enlist)
        elif (
            self.line.text or tidy(text).lower().startswith(("add ", "fix ")) or not self._is_stat_line(text)
        ):
            self.line.insert(" " * text.startswith(" ") + tidy(text) + " " * text.endswith(" "))
        else:
            self.line.insert(f"add {tidy(text)}")

    def _is_stat_line(self, text: str) -> bool:
        try:
            self.fight.preview(text)
        except Refused:
            found = read_document(text, self.fight.ruleset)
            return bool(found.creatures or found.remarks)
        return False

    def _enlist(self, creatures: list[Creature]) -> None:
        for creature in creatures:
            self.enter(f"add {creature.name}")
