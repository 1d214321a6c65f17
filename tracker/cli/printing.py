"""The commands that do one thing, and print the result."""

from argparse import Namespace
from pathlib import Path

from tracker.cli.opening import fight_to_read
from tracker.cli.output import FAILED, complain, pass_on, print_json, recover_command, say
from tracker.engine.errors import Refused
from tracker.engine.odds import attack_odds
from tracker.engine.outcomes import percent
from tracker.engine.text import aligned, safe
from tracker.language.creatures import sketch_of
from tracker.play.duel import duel
from tracker.play.user_data import UserData
from tracker.reports import chances, printed, recap
from tracker.storage import files
from tracker.storage.format import Damaged


def show(user_data: UserData, arguments: Namespace) -> int:
    fight = fight_to_read(user_data, arguments)
    question = fight.waiting.question
    if arguments.json:
        print_json(printed.fight_json(fight.ruleset, fight.state, question, fight.journal.flagged))
    else:
        say([f"{fight.name} · {fight.ruleset.name} · {printed.headline(fight.state)}"])
        say(aligned(printed.order_table(fight.ruleset, fight.state)))
        say([f"? {printed.prompt_of(question)}"] if question else [])
    return 0


def list_fights(user_data: UserData, arguments: Namespace) -> int:
    say(aligned([each.columns for each in user_data.listings()]) or ["No fights yet."])
    say(f'Example: tracker open "{each.path}"' for each in user_data.examples())
    others = [
        user_data.campaigns.name_of(path)
        for path in user_data.campaigns.all()
        if path != user_data.folder.path
    ]
    say([f"Other campaigns, for --campaign: {', '.join(others)}"] if others else [])
    say([f"Files are in {user_data.folder.path}"])
    return 0


def print_library(user_data: UserData, arguments: Namespace) -> int:
    ruleset, status, sound = user_data.ruleset(arguments.rules), 0, []
    library = user_data.library(ruleset)
    if arguments.recover:
        say(library.recover())
        return 0
    pass_on(library.notices)
    for _, creature in sorted(library.creatures().items()):
        try:
            sound.append((creature, sketch_of(creature, ruleset)))
        except Refused as why:
            complain(why)
            status = FAILED
    if arguments.json:
        print_json([printed.combatant_json(who, ruleset) for _, who in sound])
    else:
        rows = [
            [it.name, ", ".join([it.stats, *it.conditions, *(f"{name} empty" for name in it.empty)])]
            for it, _ in sound
        ]
        say([*(aligned(rows) or [f"The {ruleset.name} library is empty."]), f"It is in {library.path}"])
        say([f"The party is in {library.party_path}"] if library.party_path != library.path else [])
    return status


def export(user_data: UserData, arguments: Namespace) -> int:
    fight = fight_to_read(user_data, arguments)
    path = Path(files.with_home(arguments.output)) if arguments.output else None
    is_csv = arguments.format == "csv" or bool(
        not arguments.format and path and path.suffix.lower() == ".csv"
    )
    if is_csv:
        lines = recap.as_csv(fight.ruleset, fight.journal).splitlines()
    else:
        lines = recap.as_markdown(fight.name, fight.ruleset, fight.journal).splitlines()
    if not path:
        say(lines)
        return 0
    if path.suffix.lower() == ".toml":
        raise Refused(f"{path} could be a fight or a library. Give the recap a name ending in .md or .csv.")
    if path.is_file() and not arguments.force:
        raise Refused(f"{path} already exists. Choose another name, or add --force to overwrite it.")
    with files.writing(path):  # Excel takes a CSV with no byte order mark for Windows-1252
        path.write_text("".join(f"{safe(line)}\n" for line in lines), "utf-8-sig" if is_csv else "utf-8")
    say([f"Written to {path}"])
    return 0


def odds(user_data: UserData, arguments: Namespace) -> int:
    ruleset = user_data.ruleset(arguments.rules)
    state, command, title = duel(
        ruleset, user_data.library(ruleset), arguments.attacker, arguments.target, arguments.options
    )
    spend = chances.budget(chances.FULL_BUDGET)
    if arguments.json:
        print_json(chances.odds_json(ruleset, attack_odds(ruleset, state, command, spend=spend)))
        return 0
    answer = chances.Query(ruleset, state, command).answer(spend)
    tallest = max(chance for _, chance in answer.charts[0])
    say([title, *(" · ".join(span.text for span in line) for line in (*answer.lines, answer.summary)), ""])
    rows = [
        [damage, percent(chance), "━" * round(40 * chance / tallest)] for damage, chance in answer.charts[0]
    ]
    say(aligned([["damage", "chance", ""], *rows]))
    return 0


def recover(user_data: UserData, arguments: Namespace) -> int:
    path = user_data.folder.locate(arguments.save)
    if arguments.way:
        was_there, kept = path.exists(), user_data.recover(path, arguments.way)
        say([f"Recovered. The damaged file is kept as {kept}" if was_there else f"Recovered from {kept}"])
        return 0
    try:
        say([f"{user_data.read(path).name} is not damaged."])
    except Damaged as why:
        ways = [
            f"{recover_command(arguments)} --from {way}  gives {what}"
            for way, what in user_data.recoveries(path).items()
        ]
        say([str(why), *(ways or ["Nothing in it can be recovered, and there is no backup."])])
    return 0
