"""The fight summed up: who dealt and took what, and the log by round."""

import csv
import io
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from tracker.engine import events
from tracker.engine.combatant import FOES, PARTY, Combatant
from tracker.engine.commands import Command, MakeTest, Note
from tracker.engine.evolve import evolve
from tracker.engine.journal import Entry, Journal, Open
from tracker.engine.ruleset import Ruleset
from tracker.engine.text import counted

Table = list[list[str]]


def tallies(ruleset: Ruleset, journal: Journal) -> Table:
    """A header, and a row for everyone who fought, the party first."""
    outcomes = {each.key: each for each in ruleset.outcomes if each.tally}
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    state, last_seen = journal.state_after(0), {}
    for entry in journal.entries:
        before = state.combatants.copy()
        for event in entry.events:
            evolve(state, event)
            if isinstance(event, events.Resolved):
                damage = 0 if event.target in before and before[event.target].down else event.damage
                counts[event.by]["Dealt"] += damage
                counts[event.target]["Took"] += damage
                if outcome := outcomes.get(event.outcome):
                    counts[event.by if outcome.tally_for == "attacker" else event.target][outcome.tally] += 1
        for id, who in state.combatants.items():
            if who is not before.get(id):
                last_seen[id] = who
                if who.down and id in before and not before[id].down:
                    counts[id]["Downs"] += 1
    columns = ["Dealt", "Took", *(each.tally for each in outcomes.values()), "Downs"]
    fighters = sorted(
        (who for who in last_seen.values() if not ruleset.is_marker(who)),
        key=lambda who: who.own_side != PARTY,
    )
    return [["Name", "Side", *columns, "At the end"]] + [
        [
            who.name,
            _side(who),
            *(str(counts[who.id][column]) for column in columns),
            who.why_not_fighting or ("standing" if who.id in state.combatants else "left"),
        ]
        for who in fighters
    ]


def _side(who: Combatant) -> str:
    if who.own_side == PARTY:
        return "PC" if who.pc else "ally"
    return "foe" if who.own_side == FOES else who.own_side


def logged(entry: Entry) -> list[events.Noted]:
    """What the log shows of an entry. Whose turn it is shows elsewhere."""
    notes = [note for note in entry.notes if not isinstance(note, events.TurnAnnounced)]
    return [*notes, events.Warned(f"Flagged. {entry.flag}")] if entry.flag else notes


def passed_over(entries: Sequence[Entry], number: int, waiting: Open) -> list[events.Noted]:
    """A line for each offer of that entry which was not taken."""
    offers = entries[number - 1].offers
    if not offers:
        return []
    answers: list[Command] = []
    for later in (entries[at] for at in range(number, len(entries))):
        answers += filter(None, [later.command])
        if not later.automatic and not (later.command and later.command.offered):
            break
    else:
        answers += filter(
            None,
            [waiting.pending.command if waiting.pending else None, *(it.command for it in waiting.offers)],
        )
    untaken = [it for it in offers if not any(map(it.is_accepted_by, answers))]
    return [events.Noted(f"Passed over: {it.prompt}", "quiet") for it in untaken]


def fought(entries: Sequence[Entry]) -> Iterator[Entry]:
    """Without the setting up: before round 1, only blows, saves and notes count."""
    has_begun = False
    for entry in entries:
        has_begun = has_begun or any(isinstance(it, events.RoundStarted) for it in entry.events)
        if (
            has_begun
            or isinstance(entry.command, Note | MakeTest)
            or any(isinstance(it, events.Resolved) for it in entry.events)
        ):
            yield entry


def as_markdown(name: str, ruleset: Ruleset, journal: Journal) -> str:
    header, *rows = tallies(ruleset, journal)
    state = journal.state
    lines = [
        f"# {_escaped(name)}",
        "",
        f"{ruleset.title}, {counted(state.round, 'round')}{'' if state.ended else ' so far'}.",
        "",
    ]
    lines += [_row(header), "|---|---|" + "--:|" * (len(header) - 3) + "---|", *map(_row, rows)]
    lines += [each for line in ruleset.summing_up(state) for each in ("", _escaped(line))]
    heading: str | None = "Before the fight"  # written only once something is logged under it
    for entry in fought(journal.entries):
        for note in logged(entry):
            if isinstance(note, events.RoundAnnounced):
                heading = note.text
                continue
            if heading:
                lines += ["", f"## {heading}", ""]
                heading = None
            lines.append(f"- {_escaped(note.text)}")
    return "\n".join(lines) + "\n"


def _row(cells: list[str]) -> str:
    return f"| {' | '.join(map(_escaped, cells))} |"


def _escaped(text: str) -> str:
    """Keep names from turning into markup. Brackets, as around dice, are harmless unless they come first."""
    text = re.sub(r"[\\`*_<>|~&$]|\](?=[(\[\]:])|^[#+=\[-]|#$", r"\\\g<0>", text)
    return re.sub(r"^([0-9]+)([.)])", r"\1\\\2", text)


def as_csv(ruleset: Ruleset, journal: Journal) -> str:
    text = io.StringIO()
    # The apostrophe keeps a spreadsheet from running a name as a formula.
    rows = (
        [f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell for cell in row]
        for row in tallies(ruleset, journal)
    )
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()
