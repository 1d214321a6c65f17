"""Text in brackets that holds a number, and that no rule reads. A typed line must put it in quotes."""

import re
from contextlib import suppress

from msgspec.structs import replace

from tracker.engine.draft import Draft
from tracker.engine.effects import ByHand, of_kind
from tracker.engine.errors import Refused
from tracker.engine.ruleset import Ruleset
from tracker.engine.sheet import Weapon
from tracker.engine.text import quoted, with_a_full_stop
from tracker.language.abilities import read_trait, why_unread, with_its_tags_read
from tracker.language.parts import parts_between
from tracker.language.prose import brackets, unquoted
from tracker.language.sheet_building import sketched
from tracker.language.statline import parts_of, read_stat_line


def refuse_unread_rules(draft: Draft, text: str, ruleset: Ruleset) -> None:
    if unread := _unread(draft, text, ruleset):
        sketched(draft, ruleset)  # the rules may know what was meant, and refuse it in better words
        inside = [
            it for start, end in brackets(unread[0]) for it in parts_between(unread[0][start + 1 : end - 1])
        ]
        reasons = filter(None, (why_unread(it, ruleset) for it in (unread[0], *inside)))
        why = with_a_full_stop(next(reasons, f"No rule reads “{unread[0]}”."))
        raise Refused(f"{why} To keep it by hand, quote it: {quoted(unread[0])}")


def as_it_is_typed(weapon: Weapon, ruleset: Ruleset) -> Weapon:
    """A stored or pasted one, with the quotes that a line would need."""
    unread = _unread_tags(weapon, ruleset)
    return replace(weapon, tags=tuple(quoted(tag) if tag in unread else tag for tag in weapon.tags))


def as_a_typed_line(pasted: str, ruleset: Ruleset) -> str:
    """A pasted stat line, likewise."""
    with suppress(Refused):
        for piece in dict.fromkeys(_unread(read_stat_line(pasted, ruleset), pasted, ruleset)):
            whole_part = rf"(?:(?<=[(,;])|(?<=[(,;] )){re.escape(piece)}(?= ?[,;)]|\.?$)"
            pasted = re.sub(whole_part, lambda found: quoted(found[0]), pasted)
    return pasted


def _unread(draft: Draft, text: str, ruleset: Ruleset) -> list[str]:
    unread = [tag for weapon in draft.weapons + draft.items for tag in _unread_tags(weapon, ruleset)]
    for trait in draft.traits:
        in_brackets = any(re.search("[0-9]", trait[start:end]) for start, end in brackets(trait))
        if in_brackets and trait in parts_of(text) and not read_trait(trait, ruleset):
            unread.append(trait)
    return unread


def _unread_tags(weapon: Weapon, ruleset: Ruleset) -> list[str]:
    by_hand = of_kind(ByHand, with_its_tags_read(weapon, ruleset).effects)
    return [it.source for it in by_hand if re.search("[0-9]", it.source) and unquoted(it.source) is None]
