"""What looks like a number of the sheet or a weapon, and was not read as one."""

import re

from tracker.engine import limits
from tracker.engine.dice import DICE
from tracker.engine.draft import Draft
from tracker.engine.ruleset import Ruleset
from tracker.engine.terms import Field
from tracker.engine.text import comparable, listed
from tracker.language import stats
from tracker.language.abilities import read_trait
from tracker.language.consequences import forces_a_save
from tracker.language.statline import write_value
from tracker.language.weapons import WEAPON_WORDS

# A number beside these is what something does, and no part of a sheet.
_CHANGES = re.compile(
    r"\b(?:los[est]|regain|regenerat|heal|restor|recover|gain|deal|tak[ei]|drain|reach|drop|reduc|suffer|cost"
    r"|at|to|by|below|under)\w*(?: \w+){0,2} $"
)
_CHANGED = re.compile(r" (?:damage|dmg|loss|save|drain|or (?:less|more|lower))")
_LIKE_A_WEAPON = re.compile(
    rf"\b(?!(?:or|and|an?) )(?:[^\W\d][\w'’-]* )?[^\W\d][\w'’-]* "
    rf"\((?:[^()]*, )?{DICE}(?: damage)?(?:,[^()]*)?\)"
)


_DICE_IN_ANY_LANGUAGE = re.compile(rf"(?<![^\W0-9]){DICE}|(?<![^\W0-9])[wkкд][0-9]")
_NOT_ENGLISH = re.compile(
    r"[^\W\x00-\x7f½¼¾]|\b(?:und|oder|mit|der|das|schaden|angriffe?|et|ou|avec|les?|attaques?|de|con|y|ataques?|dano"
    r"|di|danni|attacc\w+|atak\w*|[0-9]*[wk][0-9]+)\b"
)


class Doubts:
    """Looks over the text that went into no part of one sheet."""

    def __init__(self, draft: Draft, ruleset: Ruleset) -> None:
        self._draft, self._ruleset = draft, ruleset
        label = stats.any_label(ruleset.fields)
        self._stat = re.compile(
            rf"(?<![\w.-])\+?(?P<before>[0-9]+) ?(?P<second>{label})\b"
            rf"|\b(?P<first>{label})(?: of| is)?[ :=(]*\+?(?P<after>[1-9][0-9]*)\b\)?"
        )

    def about_prose(self, text: str) -> str | None:
        plain = comparable(text)
        if plain.startswith("critical"):
            return None
        held = [comparable(weapon.name) for weapon in self._draft.weapons]
        weapons = [it for it in _LIKE_A_WEAPON.findall(plain) if not any(name in it for name in held)]
        if not weapons and _DICE_IN_ANY_LANGUAGE.search(plain) and _NOT_ENGLISH.search(text.lower()):
            return f"“{text[: limits.NAME]}” has dice, and was not read as an attack."
        as_printed = [_as_in(text, each) for each in (*self._numbers_in(plain), *weapons)]
        return self._said(as_printed, "only in a note")

    def about_the_sheet(self) -> list[str]:
        unread = [trait for trait in self._draft.traits if self._is_unread(trait)]
        tags = [comparable(tag) for weapon in self._draft.weapons for tag in weapon.tags]
        unread += [tag for tag in tags if self._numbers_in(tag, lacking=True) and not tag.startswith("ignor")]
        unread += [
            tag
            for tag in tags
            if re.search(rf"(?<!\w){DICE}", tag) and not tag.startswith("on ") and not forces_a_save(tag)
        ]
        unread += [
            it.name
            for it in self._draft.weapons
            if re.search(r"[0-9].* |[.:] ", it.name.lstrip("0123456789"))
        ]
        return list(filter(None, (self._said([each], "only a label") for each in unread)))

    def _is_unread(self, trait: str) -> bool:
        plain, known = comparable(trait), stats.labels_of(self._ruleset)
        if read_trait(trait, self._ruleset):
            return False
        if self._stat.search(plain):
            return bool(self._numbers_in(plain, lacking=True))
        words = re.findall(r"[^\W\d]+", plain)
        if len(words) <= 2 and any(
            word in known and not write_value(self._draft, known[word]) for word in words
        ):
            return True
        is_a_remark = plain.partition(" (")[0] in known  # such as `HP (2d8+6)`
        has_a_number = any(map(str.isdigit, plain)) and not is_a_remark
        return has_a_number or bool(re.fullmatch(rf"(?:\w+ )?{WEAPON_WORDS}", plain))

    def _numbers_in(self, plain: str, *, lacking: bool = False) -> list[str]:
        """Those that the sheet does not have. With `lacking`, only where it has no value at all."""
        unread = []
        for found in self._stat.finditer(plain):
            given = write_value(self._draft, self._field_of(found)).lstrip("+")
            is_a_change = _CHANGES.search(plain[: found.start()]) or _CHANGED.match(plain, found.end())
            if not is_a_change and not (given and lacking) and given != (found["before"] or found["after"]):
                unread.append(found[0])
        return unread

    def _field_of(self, found: re.Match[str]) -> Field:
        return stats.labels_of(self._ruleset)[found["first"] or found["second"]]

    def _said(self, unread: list[str], where: str) -> str | None:
        if not unread:
            return None
        fields = [self._field_of(found) for text in unread for found in self._stat.finditer(comparable(text))]
        lacking = dict.fromkeys(field.label for field in fields if not write_value(self._draft, field))
        default = f", so {listed(lacking)} would be the default" if lacking and self._draft.pools else ""
        return f"{listed(f'“{each}”' for each in unread)} {'are' if unread[1:] else 'is'} {where}{default}."


def _as_in(text: str, plain: str) -> str:
    found = re.search(re.escape(plain), text, re.IGNORECASE)
    return found[0] if found else plain
