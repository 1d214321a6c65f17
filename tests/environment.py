"""Gives the tests, and the processes that they start, the same terminal and locale wherever they run.
It also keeps their files in memory, where it can.

pyproject.toml loads this as a plugin, because Textual reads its settings when another plugin imports it,
which is before conftest.py.
"""

import os
import shutil

_FORGOTTEN = (
    "TEXTUAL", "TERM", "TTY_", "COLOR", "NO_COLOR", "FORCE_COLOR", "COLUMNS", "LINES", "ESCDELAY",
    "UNICODE_VERSION", "LANG", "LC_", "PYTHONIOENCODING", "PYTHONUTF8", "PYTHON_COLORS", "PYTHONWARNINGS",
    "PYTHONDONTWRITEBYTECODE",  # or each launch would compile the whole package again
)  # fmt: skip

for name in list(os.environ):
    # The snapshot plugin hands its folder to the workers in this one.
    if name.startswith(_FORGOTTEN) and name != "TEXTUAL_SNAPSHOT_TEMPDIR":
        del os.environ[name]
os.environ.update(
    TERM="xterm-256color",
    COLORTERM="truecolor",
    TEXTUAL_COLOR_SYSTEM="truecolor",
    TEXTUAL_FPS="2000",  # as tracker.ui sets it, which here is too late
    LANG="C.UTF-8",
    PYTHONUTF8="1",
)

# Every line that is typed replaces a file, and a disk can take longer over that than the test itself.
# A container may have only a few megabytes there.
_MEMORY = "/dev/shm"
if os.access(_MEMORY, os.W_OK) and shutil.disk_usage(_MEMORY).free > 1_000_000_000:
    os.environ.setdefault("TMPDIR", _MEMORY)
