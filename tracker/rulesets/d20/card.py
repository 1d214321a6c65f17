"""What the panes show of a combatant in these games."""

from collections.abc import Iterator

from tracker.engine.combatant import Combatant
from tracker.engine.effects import of_kind
from tracker.engine.figures import because
from tracker.engine.ruleset import Span
from tracker.rulesets.d20 import sheet
from tracker.rulesets.d20.attack import Game


def armor_class(game: Game, who: Combatant) -> Span:
    figure = game.armor_class(who)
    return Span(f"AC {game.ac_in_words(figure.value)}", "good" if figure.causes else "quiet")


def armor_class_in_full(game: Game, who: Combatant) -> Span:
    figure = game.armor_class(who)
    return Span(f"AC {game.ac_in_words(figure.value)}{because(figure.causes)}")


def weapons(game: Game, who: Combatant) -> Iterator[list[Span]]:
    for weapon in sorted(who.weapons, key=lambda each: each != who.weapon):
        bonus, own = game.bonus(who, weapon), [it.source for it in of_kind(sheet.TO_HIT, weapon.effects)]
        dice = "" if weapon.dice == "0" else f", {weapon.dice}"
        summary = Span(
            f"{weapon.name} {bonus.value:+}{because(bonus.causes)}{dice}",
            "strong" if weapon == who.weapon else "",
        )
        yield [summary, *(Span(tag, "quiet") for tag in weapon.tags if tag not in own)]
