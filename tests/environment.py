"""Gives the tests, and the processes that they start, the same terminal and locale wherever they run.

pyproject.toml loads this as a plugin, because Textual reads its settings when another plugin imports it,
which is before conftest.py.
"""

import os

_FORGOTTEN = (
    "TEXTUAL", "TERM", "TTY_", "COLOR", "NO_COLOR", "FORCE_COLOR", "COLUMNS", "LINES", "ESCDELAY",
    "UNICODE_VERSION", "LANG", "LC_", "PYTHONIOENCODING", "PYTHONUTF8", "PYTHON_COLORS", "PYTHONWARNINGS",
)  # fmt: skip

for name in list(os.environ):
    # The snapshot plugin hands its folder to the workers in this one.
    if name.startswith(_FORGOTTEN) and name != "TEXTUAL_SNAPSHOT_TEMPDIR":
        del os.environ[name]
os.environ.update(
    TERM="xterm-256color",
    COLORTERM="truecolor",
    TEXTUAL_COLOR_SYSTEM="truecolor",
    LANG="C.UTF-8",
    PYTHONUTF8="1",
)
