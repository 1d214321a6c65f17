"""The `tracker` command."""

from tracker.cli.commands import main

__all__ = ["main"]
