"""An attack's odds in words, for the preview and for `tracker odds`."""

from fractions import Fraction
from functools import partial
from math import ceil

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tracker.actions.testing import make_test
from tracker.engine.answers import Answer
from tracker.engine.commands import Attack, MakeTest
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.events import Tone
from tracker.engine.odds import Spend, attack_odds, odds_of_action, swing_odds
from tracker.engine.outcomes import FAILED, UNKNOWN_DAMAGE, Odds, percent
from tracker.engine.ruleset import Ruleset, Span
from tracker.engine.swings import Swing, swings_of

Bars = list[tuple[str, Fraction]]
_TAIL = Fraction(1, 200)  # rarer damage than this shares the chart's last bar


class TooMuchWork(Refused):
    """The odds would take more steps than their budget allows."""

    def __init__(self) -> None:
        super().__init__("These dice have too many outcomes to work out exactly: past the limit for odds.")


def budget(units: int) -> Spend:
    def spend(work: int) -> None:
        nonlocal units
        units -= work
        if units < 0:
            raise TooMuchWork

    return spend


FULL_BUDGET = 20_000_000


class Band(Struct, frozen=True):
    """The totals of an attack's first roll that give one result."""

    totals: str
    label: str
    tone: Tone
    chance: Fraction


class Chances(Struct, frozen=True):
    """An attack's odds, ready to be shown."""

    lines: list[list[Span]]
    summary: list[Span] = []
    charts: list[Bars] = []  # of the damage, from the finest to the coarsest
    bands: list[Band] = []  # the first of the lines as a table, where totals decide it
    is_flat: bool = False  # every amount of damage is as likely as the next, so a chart says nothing


class Query(Struct, frozen=True):
    """An attack, or a save with something hanging on it, whose odds are wanted."""

    ruleset: Ruleset
    state: Encounter
    command: Attack | MakeTest
    given: tuple[Answer, ...] = ()

    @property
    def key(self) -> bytes:
        """The same for two queries with the same answer."""
        involved = [self.state[id] for id in (*self.command.who, *self.command.targets)]
        state = self.state
        this_turn = state.side_up if state.up else "", state.remembered
        return msgspec.json.encode([self.command, self.given, state.house, involved, this_turn])

    def answer(self, spend: Spend) -> Chances:
        if isinstance(self.command, MakeTest):
            return self._of_saves(self.command, spend)
        pairs, swings = self.command.pairs(), swings_of(self.command, self.state, self.ruleset)
        if len(pairs) != 1:
            return Chances(self._each_alone(self.command, swings, spend))
        command = replace(self.command, who=pairs[0][:1], targets=pairs[0][1:])
        odds = attack_odds(self.ruleset, self.state, command, self.given, spend)
        if any(swing.nth for swing in swings):
            lines = self._each_alone(self.command, swings, spend)
        else:
            lines = [outcome_spans(self.ruleset, odds, banded=True)]

        def odds_of(state: Encounter) -> Odds:
            return odds if state is self.state else attack_odds(self.ruleset, state, command, spend=spend)

        if (
            not self.given
            and not swings[0].weapon.forced_save
            and (gamble := self.ruleset.gamble(self.state, command, odds_of))
        ):
            lines.append([Span(gamble)])
        summary = summary_spans(odds, self.state[pairs[0][1]].name)
        return Chances(
            [line for line in lines if line],
            summary,
            charts=[bars(odds, most) for most in (24, 16, 9)],
            bands=_bands_of_totals(self.ruleset, odds),
            is_flat=len({chance for damage, chance in odds.damage.items() if damage}) <= 1,
        )

    def _of_saves(self, command: MakeTest, spend: Spend) -> Chances:
        """A line for each who saves."""
        lines = []
        for id in [id for id in command.who if not self.ruleset.is_marker(self.state[id])]:
            alone = partial(make_test, command=replace(command, who=(id,)))
            odds = odds_of_action(self.ruleset, self.state, alone, id, self.given, spend)
            lead = Span(self.state[id].name, "strong")
            lines.append([lead, *outcome_spans(self.ruleset, odds, banded=True), *summary_spans(odds, "")])
        return Chances(lines)

    def _each_alone(self, command: Attack, swings: list[Swing], spend: Spend) -> list[list[Span]]:
        """A line for each attacker, weapon and target."""
        alike: dict[tuple[str, str, str], list[Swing]] = {}
        for swing in swings:
            for target in swing.targets:
                alike.setdefault((swing.attacker, swing.named, target), []).append(swing)
        lines = []
        for (who, weapon, target), same in alike.items():
            odds = swing_odds(self.ruleset, self.state, command, same[0], target, spend)
            times = f" ×{len(same)}, each" if len(same) > 1 else ""
            lead = Span(f"{who} → {self.state[target].name}{weapon}{times}", "strong")
            lines.append([lead, *outcome_spans(self.ruleset, odds, banded=False), *summary_spans(odds, "")])
        return lines


def outcome_spans(ruleset: Ruleset, odds: Odds, *, banded: bool) -> list[Span]:
    """`1 Whiff 8%`, `3–11 hit 75%`: the ruleset's outcomes, then whatever else it marked."""
    spans = []
    for key, label, tone in _marks(ruleset, odds, with_extras=banded):
        band = _band(odds, key) if banded else ""
        if band and odds.bands_are_totals:
            band = f"={band}:"
        spans.append(Span(f"{band} {label} {percent(odds.chances[key])}".strip(), tone))
    return spans


def _marks(ruleset: Ruleset, odds: Odds, *, with_extras: bool) -> list[tuple[str, str, Tone]]:
    """The key, label and tone of each thing that can happen."""
    known = {outcome.key: outcome for outcome in ruleset.all_outcomes}
    marks = [(it.key, it.label, it.tone) for it in known.values() if it.label and it.key in odds.chances]
    if with_extras and UNKNOWN_DAMAGE not in odds.chances:
        marks += [
            (mark, mark, "") for mark, chance in odds.chances.items() if mark not in known and chance < 1
        ]
    return marks


def _bands_of_totals(ruleset: Ruleset, odds: Odds) -> list[Band]:
    if not odds.bands_are_totals:
        return []
    marks = _marks(ruleset, odds, with_extras=True)
    bands = [Band(_band(odds, key), label, tone, odds.chances[key]) for key, label, tone in marks]
    return bands if all(band.totals for band in bands) else []


def _band(odds: Odds, mark: str) -> str:
    values = odds.bands.get(mark)
    if not values or values[-1] - values[0] + 1 != len(values):
        return ""
    return str(values[0]) if len(values) == 1 else f"{values[0]}–{values[-1]}"


def summary_spans(odds: Odds, target: str) -> list[Span]:
    if UNKNOWN_DAMAGE in odds.chances:
        return []
    mean = Span(f"{'mean damage' if target else 'mean'} {float(odds.mean):.1f}", "quiet")
    drop = Span(f"{percent(odds.drop)} to drop {target}".strip(), "warning" if odds.drop else "quiet")
    drops_without_damage = odds.drop and not odds.mean
    if drops_without_damage:
        return [drop]
    return [mean, drop] if odds.mean or FAILED not in odds.chances else []


def bars(odds: Odds, most: int) -> Bars:
    """Damage and its chance, in at most `most` bars, with the long tail lumped into the last."""
    values, tail = sorted(odds.damage), Fraction()
    while len(values) > most and tail + odds.damage[values[-1]] < _TAIL:
        tail += odds.damage[values.pop()]
    zero = [("0", odds.damage[0])] if values[0] == 0 else []
    values = [value for value in values if value]
    size = max(1, ceil(len(values) / (most - 1)))
    groups = [values[start : start + size] for start in range(0, len(values), size)]
    found = [
        (
            str(group[0]) if len(group) == 1 else f"{group[0]}–{group[-1]}",
            sum(map(odds.damage.__getitem__, group), Fraction()),
        )
        for group in groups
    ]
    if tail:
        found[-1] = f"{groups[-1][0]}+", found[-1][1] + tail
    return zero + found


def odds_json(ruleset: Ruleset, odds: Odds) -> dict[str, object]:
    listed = [each.key for each in ruleset.all_outcomes if not each.rare or each.key in odds.chances]
    known = {each.key for each in ruleset.all_outcomes}
    return {
        "outcomes": {key: str(odds.chances.get(key, 0)) for key in listed},
        "damage": {str(damage): str(chance) for damage, chance in odds.damage.items()},
        "mean": float(odds.mean),
        "drop": str(odds.drop),
        "extras": {mark: str(chance) for mark, chance in odds.chances.items() if mark not in known},
    }
