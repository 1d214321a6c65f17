"""The `tracker` command."""

import gc
from collections.abc import Sequence

# A launch or a forecast makes many lasting objects. By default Python would go through them again and again.
_OBJECTS_BETWEEN_COLLECTIONS = 200_000


def main(argv: Sequence[str] | None = None) -> int:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    from tracker.cli.commands import run_command  # only now, since importing makes most of them

    return run_command(argv)
