"""A QR code in half blocks, so that its squares are square."""

from functools import lru_cache
from itertools import zip_longest

import segno

from tracker.engine.ruleset import Span
from tracker.ui.content.rows import Row, wrap

_BLOCKS = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}  # by whether the top and the bottom are dark


@lru_cache(maxsize=4)
def qr_rows(text: str, width: int, height: int) -> list[Row]:
    """Black on white in any theme, with as much of a margin as fits."""
    code = segno.make_qr(text, error="l")
    for margin in (4, 3, 2):
        lines = list(code.matrix_iter(border=margin))
        if len(lines) <= min(width, 2 * height):
            pairs = zip_longest(lines[::2], lines[1::2], fillvalue=[0] * len(lines))
            return [[Span("".join(map(_BLOCKS.__getitem__, zip(*it, strict=True))), "paper")] for it in pairs]
    return wrap("The QR code needs a larger terminal.", width, "warning")
