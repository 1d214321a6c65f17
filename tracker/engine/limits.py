"""Sizes past which the answer is a quick refusal."""

from tracker.engine.errors import Refused

COMBATANTS = 500
DICE = 100
SIDES = 1_000
NUMBER = 1_000_000
NAME = 80
LINE = 2_000
EXPLOSIONS = 20
ATTACKS = 20
FOLLOW_UPS = 10_000
IMPORT_BYTES = 10_000_000
ROWS, COLUMNS, CELLS = 100_000, 500, 2_000_000  # of one sheet
SAVE_BYTES = 50_000_000
OWN_SAVE_BYTES = 200_000_000  # one entry could once take a save past the limit, and that must still open


def check(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise Refused(f"The limit is {limit:,} {what}.")


def number(digits: str) -> int:
    """Read a whole number, with or without a sign, that is within the limit."""
    digits = digits.replace(" ", "")
    too_long_to_read = len(digits) > 20
    check_number(NUMBER + 1 if too_long_to_read else int(digits))
    return int(digits)


def check_number(value: int) -> None:
    if abs(value) > NUMBER:
        raise Refused(f"The limit for a number is {NUMBER:,}.")
