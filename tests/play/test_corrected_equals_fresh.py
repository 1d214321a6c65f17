"""A corrected fight against its model: a fresh one, in which the right line was typed at first."""

import re
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from hypothesis import settings

from tests.lines import AROUND_THE_ATTACK, OPTIONS, OWN, SHEETS, TABLE_WIDE
from tracker.actions.running import joined_in
from tracker.engine.errors import Refused
from tracker.engine.questions import Choice, Number
from tracker.play.fight import Fight
from tracker.rulesets import RULESETS
from tracker.storage.folder import Folder
from tracker.storage.format import FORMAT, Header, Save
from tracker.storage.saves import replayed

SHARED = [
    "-2", "-9", "+3", "-d4", "+2 temp", "is down", "not down", "is slow", "is slow 1", "is grappled 2",
    "is focused", "not slow", "hide", "note x", "set HP 4", "set foe", "set pc", "init 7", "init", "save",
]  # fmt: skip


class Player:
    """Makes up lines and dice. Nothing is left to the app's own dice, which would differ between fights."""

    def __init__(self, rules, seed):
        self.rules, self.random = rules, Random(seed)

    def sheet(self):
        pick = self.random.choice
        sheet = re.sub(r"(Grit|Vitality|HP) [0-9]d[0-9]", rf"\1 {pick([3, 7, 30])}", pick(SHEETS[self.rules]))
        numbers = {
            "prismatic": ", STR +{}",
            "rethought": ", Cap 1{}",
            "bx": ", XP 1{}" if "XP" not in sheet else "",
            "5e": ", STR 1{}",
        }.get(self.rules, ", WIL 1{}")
        sheet = sheet.replace("recharge 4-6", "1/rest")
        return sheet + pick(["", numbers.format(pick([1, 3]))]) + pick(["", ", init 9", ", init 20"])

    def line(self, state):
        pick = self.random.choice
        one, other = pick(state.order or ["a"]), pick(state.order or ["a"])
        who = pick([one, one, one, "", "g*", "pcs", "foes", f"{one},{other}"])
        attack = f"{who}>{pick([other, other, 'g*', 'pcs'])} {pick(['', '', *OPTIONS[self.rules]])}"
        return pick(
            [
                f"add {pick(['Ana, pc', 'Bor, pc', '2 Goblin', 'Goblin'])}, {self.sheet()}",
                pick(["add Goblin", "add 2 Goblin, hidden", "add party", "add Ana"]),
                *[attack] * 5,
                *[f"{who} {pick(SHARED)}"] * 3,
                *[f"{who} {pick(OWN[self.rules])}"] * 2,
                *[f"{who} {pick(AROUND_THE_ATTACK)}"] * 2,
                pick(TABLE_WIDE),
                *["next"] * 4,
                pick(["hold", f"{one} act", f"{who} before {other}", f"{one} remove", "init"]),
                f"{who} is marked until {pick(['start', 'end'])} of {other}",
            ]
        )

    def answer(self, question):
        if isinstance(question, Choice):
            return self.random.choice("yn")
        if isinstance(question, Number):
            return str(self.random.randint(1, 20))
        faces = [self.random.choice([1, self.random.randint(1, die.sides)]) for die in question.dice]
        if len(faces) == 1 and not question.dice[0].explodes and self.random.random() < 0.4:
            return f"={faces[0] + question.bonus}"
        return " ".join(map(str, faces))

    def play(self, fight, line, prefix=""):
        """Enter the line and answer its questions. Returns all that was typed, or None if it was refused."""
        typed = [line]
        try:
            step = fight.submit(prefix + line)
            while step.stop:
                typed.append(self.answer(step.question))
                step = fight.submit(typed[-1])
        except Refused as why:
            assert why.__cause__ is None, why.__cause__
            cancel(fight)
            return None
        return typed if step.record else None


def cancel(fight):
    if fight.waiting.open.pending:
        fight.submit("cancel")


def new_fight(folder, rules):
    header = Header(FORMAT, rules, house=RULESETS[rules].usual_house)
    return Fight(Folder(folder), folder / "fight.toml", replayed(Save(header)))


def play_a_fight(player, fight):
    """What was typed for each entry."""
    history = [player.play(fight, f"add {name}, {player.sheet()}") for name in ("Ana, pc", "2 Goblin", "Bat")]
    while len(history) < 12:
        agrees = fight.waiting.open.offers and player.random.random() < 0.7
        if typed := player.play(fight, "y" if agrees else player.line(fight.state)):
            history.append(typed)
            history += [None] * (len(fight.journal.entries) - len(history))  # its ticks
    return history


def correct_one(player, fight, history):
    """Returns the entry's number, or None if the correction was refused."""
    number = player.random.choice([number for number, typed in enumerate(history, 1) if typed])
    old, kind = history[number - 1][0], player.random.choice(["strike", "other line", "like it", "like it"])
    if kind == "strike":
        typed = [] if player.play(fight, f"strike {number}") else None
    else:
        line = player.line(fight.journal.state_after(number - 1)) if kind == "other line" else old
        if kind == "like it" and (added := re.match(r"add [^,]+(, pc)?,", old)):
            line = f"{added[0]} {player.sheet()}"
        typed = player.play(fight, line, f"fix {number} ")
    if typed is None:
        return None
    history[number - 1] = typed
    return number


def retype(fight, typed, command):
    """A line with its answers, as one line. If that is refused or falls short, it has no effect."""
    # Of several offers, a `y` means the one that it accepted at the table.
    while (
        typed[0] == "y"
        and fight.waiting.open.offers
        and not fight.waiting.open.offers[0].is_accepted_by(command)
    ):
        fight.submit("n")
    with suppress(Refused):
        fight.submit(command.with_answers(typed[0], typed[1:]))
    cancel(fight)


def what_matters(state):
    return state.combatants, state.order, state.round, state.up, state.acted, state.begun, state.done


def compare(corrected, fresh, history):
    """They must agree after every entry, up to the first that is flagged."""
    for number, (entry, typed) in enumerate(zip(corrected.journal.entries, history, strict=True), 1):
        if entry.flag:
            return "flagged"
        known = set(fresh.state.roster)
        if typed:
            retype(fresh, typed, entry.command)
        joined = {id: name for id, name in fresh.state.roster.items() if id not in known}
        if not entry.automatic and entry.mark != "struck" and joined != joined_in(entry):
            # Ids are never taken back, and a fixed `add` keeps its own, with their numbers.
            assert entry.mark == "fixed" or list(joined.values()) == list(joined_in(entry).values())
            return "other ids"
        if number < len(history) and corrected.journal.entries[number].automatic:
            continue  # the fresh fight has had all of this line's ticks
        assert what_matters(corrected.journal.state_after(number)) == what_matters(fresh.state), (
            number,
            history,
        )
    return "equal"


@pytest.mark.parametrize("rules", RULESETS)
def test_every_later_entry_is_right_or_flagged(rules, tmp_path):
    verdicts = Counter()
    for seed in range(settings.default.max_examples * 3):
        player = Player(rules, seed)
        corrected = new_fight(tmp_path / f"corrected {seed}", rules)
        history = play_a_fight(player, corrected)
        corrections = [correct_one(player, corrected, history) for _ in range(player.random.randint(1, 2))]
        if any(corrections):
            verdicts[compare(corrected, new_fight(tmp_path / f"fresh {seed}", rules), history)] += 1
    # Flagging everything would pass too, and be of no use.
    assert verdicts["equal"] > verdicts["flagged"] > 0
