"""Every sheet in brief, where a large terminal has room for them."""

from collections.abc import Callable, Collection

from rich.cells import cell_len

from tracker.engine.combatant import Combatant, split_copy_number, stem_of
from tracker.engine.encounter import Encounter
from tracker.engine.ruleset import Ruleset, Span
from tracker.reports.cards import card_text
from tracker.ui.content.card import name_tone
from tracker.ui.content.rows import Row, fit, flow
from tracker.ui.widgets.rows_pane import RowsPane


class SheetsPane(RowsPane):
    """The attacks, traits and notes of all who stand. Copies with one sheet are listed once."""

    def __init__(self, explain: Callable[[Exception], str], ruleset: Ruleset) -> None:
        super().__init__(explain)
        self._ruleset, self._state = ruleset, Encounter()
        self.set_titles("Sheets")

    def show(self, state: Encounter) -> None:
        if state is not self._state:
            self._state = state
            self.redraw()

    def lay_out(self, width: int, height: int) -> list[Row]:
        kinds: dict[object, list[Combatant]] = {}
        for who in self._state.in_order():
            if who.is_fighting and not self._ruleset.is_marker(who):
                kinds.setdefault(
                    (stem_of(who.id), who.weapons, who.traits, who.notes, *who.status.spent.items()), []
                ).append(who)
        names = [_name_for(copies) for copies in kinds.values()]
        indent = min(width // 4, max(map(cell_len, names), default=0)) + 2
        sheets = [
            self._sheet(name, it[0], indent, width) for name, it in zip(names, kinds.values(), strict=True)
        ]
        gap: list[Row] = [[]] if sum(map(len, sheets)) + len(sheets) <= height else []
        return [row for sheet in sheets for row in sheet + gap]

    def _sheet(self, name: str, who: Combatant, indent: int, width: int) -> list[Row]:
        text, room = card_text(who, self._ruleset, self._state), width - indent
        rows = [row for line in text.attacks for row in flow(line, room)]
        rows += flow([*text.read_traits, *text.other_traits, *text.notes], room)
        lead = Span(f"{fit(name, indent - 2)}  ", name_tone(who))
        return [[Span(" " * indent) if at else lead, *row] for at, row in enumerate(rows or [[]])]


def _name_for(copies: Collection[Combatant]) -> str:
    name = next(iter(copies)).name
    return f"{split_copy_number(name)[0]} ×{len(copies)}" if len(copies) > 1 else name
