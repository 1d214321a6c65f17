"""Tricks: extra dice and effects that a sheet names once, for `with backstab` to use."""

from tracker.engine import uses
from tracker.engine.combatant import Combatant
from tracker.engine.commands import Attack
from tracker.engine.effects import Bundle, of_kind
from tracker.engine.errors import Refused
from tracker.engine.sheet import Weapon
from tracker.engine.text import listed, starting_with
from tracker.rulesets.rethought import sheet

WITH_TRICK = "with trick"


def tricks_for(who: Combatant, weapon: Weapon, command: Attack) -> list[Bundle]:
    """Those that the line names, and those among the weapon's tags that have a use left. Each comes once."""
    known = {trick.name: trick for trick in of_kind(Bundle, who.effects)}
    names = [_meant(each.subject, who, list(known)) for each in of_kind(WITH_TRICK, command.effects)]
    for tag in of_kind(WITH_TRICK, weapon.effects):
        names += [name for name in starting_with(tag.subject, known)[:1] if not _is_spent(who, name)]
    return [known[name] for name in dict.fromkeys(names)]


def require_uses(who: Combatant, tricks: list[Bundle], command: Attack) -> None:
    for trick in tricks:
        uses.require_a_use(who, trick.name, command.options)


def _is_spent(who: Combatant, name: str) -> bool:
    return name in who.uses() and not who.uses()[name].left


def _meant(start: str, who: Combatant, names: list[str]) -> str:
    found = starting_with(start, names)
    if len(found) > 1:
        raise Refused(f"“{start}” could be {listed(found, 'or')}.")
    if not found:
        known = f"Tricks: {listed(names)}." if names else f"To name one: {who.id} set {sheet.TRICK.example}"
        raise Refused(f"{who.name} has no trick “{start}”. {known}")
    return found[0]
