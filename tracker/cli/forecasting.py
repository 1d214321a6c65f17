"""`tracker forecast`."""

from argparse import Namespace

from tracker.cli.opening import fight_to_read
from tracker.cli.output import print_json, say
from tracker.engine.ruleset import Span
from tracker.play.fight import Fight
from tracker.play.forecasting import forecast_of, sweep_of
from tracker.play.user_data import UserData
from tracker.reports.outlook import Curve, Outlook, as_json, in_words
from tracker.reports.outlook_pictures import comparison, picture

_WIDTH = 80


def forecast(user_data: UserData, arguments: Namespace) -> int:
    fight = fight_to_read(user_data, arguments)
    found, assumptions = _run(fight, " ".join(arguments.joining))
    if arguments.json:
        print_json(as_json(found) | {"assumptions": assumptions})
        return 0
    bars = ["", *_as_text(comparison(found, _WIDTH))] if isinstance(found, Outlook) else []
    say([*_lines(found), *bars, "", assumptions])
    return 0


def forecast_lines(fight: Fight, joining: str) -> list[str]:
    """For `tracker play`."""
    found, assumptions = _run(fight, joining)
    return [*_lines(found), assumptions]


def _run(fight: Fight, joining: str) -> tuple[Outlook | Curve, str]:
    work = sweep_of(fight, joining) if joining else forecast_of(fight)
    for _ in work.run():
        pass
    found = work.outlook()
    assert found, "`run` refuses to end without figures"
    return found, work.assumptions


def _lines(found: Outlook | Curve) -> list[str]:
    if isinstance(found, Outlook):
        return in_words(found)
    return _as_text(picture(found, _WIDTH))


def _as_text(rows: list[list[Span]]) -> list[str]:
    return ["".join(span.text for span in row).rstrip() for row in rows]
