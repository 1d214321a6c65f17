"""Cutting a list of parts at its commas, but not where a comma stands inside one rule."""

import re

from tracker.language.defences import continues_a_defence
from tracker.language.prose import split_outside

HALF_ON_A_SAVE = "(?:(?:for )?half(?: damage)?(?: on (?:a )?(?:save|success))?|save for half)"


def parts_between(text: str, separator: str = "[,;]") -> list[str]:
    parts: list[str] = []
    for part in split_outside(text, separator):
        is_for_half = re.fullmatch(HALF_ON_A_SAVE, part, re.IGNORECASE)
        if parts and (continues_a_defence(parts[-1], part) or (is_for_half and " or " in parts[-1].lower())):
            parts[-1] += f", {part}"
        else:
            parts.append(part)
    return parts
