"""The `tracker` command."""

import gc

# All that importing makes is kept, so looking for garbage in it would only slow each launch.
gc.disable()
try:
    from tracker.cli.commands import main
finally:
    gc.freeze()
    gc.enable()

__all__ = ["main"]
