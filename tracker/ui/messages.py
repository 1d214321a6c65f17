"""What screens ask of the app."""

from dataclasses import dataclass
from pathlib import Path

from textual.message import Message


@dataclass
class OpenFight(Message):
    """Make this the open fight, creating it if need be, and show it."""

    path: Path
    rules: str | None = None


@dataclass
class ChooseTheme(Message):
    """Use this theme from now on."""

    name: str


class PhonesChanged(Message):
    """A phone has come, gone or answered. The server's thread posts it to the app."""
