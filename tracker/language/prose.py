"""Cutting a written line into its parts."""

import re

_EMPHASIS = r"(\*{1,3}|`)(?=[^\s*])([^*`]+?)(?<=\S)\1|(?<!\w)(_{1,3})(?=\S)([^_]+?)(?<=\S)\3(?!\w)"
_BULLET = r"(?:> ?)*(?:[-*+•‣◦–—] |[0-9]{1,3}[.)] )?"
_QUOTED = r"[\"“„][^\"“”]+[\"”“]"
# A whole part in quotes, what a trigger announces, or the name of a condition.
_QUOTED_PART = (
    rf"(?i)(?:^|(?<=[,;:] )|(?<=[,;])|\b(?:or|and|is) |\bon (?:\w+:? ){{1,3}})(?P<quoted>{_QUOTED})"
)


def without_markdown(text: str) -> str:
    text = text.removesuffix("\\").strip()
    for _ in range(3):  # emphasis nests no deeper
        text, count = re.subn(_EMPHASIS, lambda found: found[2] or found[4], text)
        if not count:
            break
    return text


def without_bullet(text: str) -> str:
    return re.sub(_BULLET, "", text, count=1)


def unquoted(text: str) -> str | None:
    """What is inside the quotes, if they hold the whole text."""
    return text[1:-1].strip() if re.fullmatch(_QUOTED, text) else None


def brackets(text: str) -> list[tuple[int, int]]:
    """Where each outermost pair of parentheses starts and ends. A stray one is just a character."""
    opened: list[int] = []
    pairs: list[tuple[int, int]] = []
    for found in re.finditer(r"[()]", text):
        if found[0] == "(":
            opened.append(found.start())
        elif opened:
            start = opened.pop()
            pairs = [pair for pair in pairs if pair[0] < start] + [(start, found.end())]
    return pairs


def split_outside(text: str, separator: str) -> list[str]:
    """Split where the pattern matches outside parentheses and quotes."""
    masked = re.sub(
        _QUOTED_PART, lambda found: found[0].replace(found["quoted"], "_" * len(found["quoted"])), text
    )
    for start, end in brackets(masked):
        masked = masked[: start + 1] + "_" * (end - start - 2) + masked[end - 1 :]
    parts, position = [], 0
    for found in re.finditer(separator, masked, re.IGNORECASE):
        parts.append(text[position : found.start()])
        position = found.end()
    return [part.strip() for part in (*parts, text[position:]) if part.strip()]
