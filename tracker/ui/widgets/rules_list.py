"""The choice of a ruleset."""

from tracker.engine.ruleset import Ruleset, Span
from tracker.rulesets import RULESETS
from tracker.ui.content.rows import fit
from tracker.ui.widgets.choice_list import ChoiceList


class RulesList(ChoiceList, can_focus=False):
    """It is moved with the arrows or the mouse, while something else is typed."""

    def __init__(self, first: Ruleset) -> None:
        super().__init__()
        self._rulesets = list(RULESETS.values())
        self._first = list(RULESETS).index(first.name)
        self.border_title = "Rules"

    def on_mount(self) -> None:
        self.fill(([Span(fit(it.name, 12)), Span(it.title, "quiet")] for it in self._rulesets), self._first)

    @property
    def ruleset(self) -> Ruleset:
        return self._rulesets[self.highlighted or 0]
