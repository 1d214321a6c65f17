"""Printing, with no control character let through."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable

from tracker.engine.text import safe

FAILED = 2


def say(lines: Iterable[str]) -> None:
    for line in lines:
        print(safe(line))


def complain(why: object) -> None:
    print(f"tracker: {safe(str(why))}", file=sys.stderr)


def pass_on(notices: list[str]) -> None:
    while notices:
        complain(notices.pop(0))


def print_json(value: object) -> None:
    print(json.dumps(value), flush=True)


def recover_command(arguments: Namespace) -> str:
    campaign = f' --campaign "{arguments.campaign}"' if arguments.campaign else ""
    return f'tracker recover "{arguments.save}"{campaign}'
