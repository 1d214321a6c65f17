"""What may be said of an attack besides who attacks whom, and which of its numbers answers which roll."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.answers import Added, Called, Reply, Word
from tracker.engine.commands import Attack, Command
from tracker.engine.dice import Dice
from tracker.engine.effects import OfType
from tracker.engine.errors import Refused
from tracker.engine.questions import Number, Roll
from tracker.language.line import Line
from tracker.language.names import Who
from tracker.language.sentences.meanings import Answering
from tracker.language.sentences.situation import Situation
from tracker.language.sentences.slots import Chosen

_ROLLS = "{is_a_die:yes} ([<they>] <roll> | rolling | with | [with | [<they>] <roll>] [a] nat|natural)"
DETAILS = f"""(
    with|using {{weapon}} | / ({{weapon}} | {{dice}}) | [for|with] {{dice}} [{{kind}}] [<damage>]
    | [with|at|using] [a|an] {{options}} [attack|blow|shot]
    | [but] (who|he|she | {{reacting:who}} | <try> to) [<try> to] {{options}}
    | [{_ROLLS} | [<they>] <got:get>] {{faces}} [on die]
    | [{_ROLLS} | <get>] {{check:number}} [total] to hit
    | [{_ROLLS}] {{total:number}} total | total [of] {{total:number}}
    | (for [a total of] | [<they>] <deal> | dealing | doing) {{totals}} [points of] [{{kind}}] [<damage>]
      [total] [<each:each>]
    | {{totals}} [points of] ({{kind}} [<damage>] | <damage>) [<each:each>]
    | <twice:twice> | for <most:full> damage | [you] <by_the_app:roll> [for] it|them|him|her
    | with a|an <missile> | in <body part>
)*"""


class Details(Struct, frozen=True, kw_only=True):
    """All that may be said of an attack, besides who attacks whom."""

    verb: str = ""
    weapon: str = ""
    dice: Dice | None = None  # of something that is not on the sheet
    options: tuple[Chosen, ...] = ()
    faces: tuple[Reply, ...] = ()
    is_a_die: tuple[bool, ...] = ()  # the words around a number say so
    got: str = ""
    reacting: Who | None = None
    check: int | None = None  # a total to hit
    total: int | None = None  # of the first roll, whichever that is
    totals: tuple[Called | Added, ...] = ()  # of damage
    kind: str = ""
    each: str = ""
    twice: str = ""
    most: str = ""
    by_the_app: str = ""

    @property
    def before_the_damage(self) -> tuple[Reply, ...]:
        called = [Called(it) for it in (self.check, self.total) if it is not None]
        if len(called) + bool(self.faces) > 1:
            raise Refused("That gives two numbers for one roll. Give the die, or the total.")
        return (*called, *self.faces)

    def added_to(self, command: Command) -> Command:
        for chosen in self.options:
            if chosen.written not in command.options or not chosen.option.names:
                command = replace(
                    command,
                    options=(*command.options, chosen.written),
                    effects=command.effects + chosen.option.effects_of(chosen.written),
                )
        return command


def of_type(attack: Attack, type: str) -> Attack:
    return replace(attack, options=(*attack.options, type), effects=(*attack.effects, OfType(type)))


def answers_to(now: Situation, said: Line | Answering, details: Details) -> tuple[Reply, ...]:
    """The numbers, in the order that they are asked for."""
    rolls = details.before_the_damage
    command = said.command if isinstance(said, Line) else said.line.command
    if details.check is not None and not now.ruleset.rolls_to_hit:
        raise Refused("These rules have no roll to hit. Give the damage die, or say: for 7")
    if details.totals and any(it.option.names for it in details.options):
        raise Refused("That takes the place of the die, so leave the number out.")
    if details.most:
        question = now.question_after(said)
        if now.ruleset.rolls_to_hit or not isinstance(question, Roll) or rolls or details.totals:
            raise Refused("Give the number that the dice showed.")
        return tuple(die.sides for die in question.dice)
    if rolls and details.totals and not now.ruleset.rolls_to_hit:
        raise Refused("Give the die or the damage, and not both.")
    if len(rolls) > 1 and now.ruleset.rolls_to_hit and len(command.pairs()) > 1 and len(command.who) > 1:
        raise Refused(f"Damage comes between the checks. Type {command}, and it asks for each.")
    damage = details.totals if rolls else _for_each_blow(now, said, command, details)
    if damage and _has_missed(now, said, rolls):  # players call both at once
        damage = ()
    return (*rolls, *damage, *([Word.ROLL] if details.by_the_app else []))


def _has_missed(now: Situation, said: Line | Answering, rolls: Sequence[Reply]) -> bool:
    hits = {it.key for it in now.ruleset.outcomes if "hit" in (it.key, it.counts_as)}
    outcomes = now.outcomes_after(_with_answers(said, rolls)) if rolls else ()
    return bool(outcomes) and outcomes[-1] not in hits


def _with_answers(said: Line | Answering, answers: Sequence[Reply]) -> Line | Answering:
    if isinstance(said, Line):
        return Line(said.command, tuple(answers))
    return Answering(Line(said.line.command, tuple(answers)))


def _for_each_blow(
    now: Situation, said: Line | Answering, command: Command, details: Details
) -> Sequence[Reply]:
    """`for 3 each`, or `for 3 and 5`, is damage. None of it may be taken for a save that comes between."""
    totals, blows = details.totals, len(command.pairs())
    if not totals or not isinstance(command, Attack):
        return totals
    if (
        blows == 1
        and len(totals) > 1
        and isinstance(roll := now.question_after(_with_answers(said, [])), Roll)
        and len(roll.dice) > 1
    ):
        return [total_called(it) for it in totals]
    is_for_all = len(totals) == 1 and bool(details.each or (len(command.who) == 1 and isinstance(said, Line)))
    if is_for_all:
        totals *= max(blows, 1 + len(command.more_weapons)) if details.each else blows
    for count in range(1, len(totals)):
        question = now.question_after(_with_answers(said, totals[:count]))
        if isinstance(question, Roll | Number) and question.by in command.who:
            continue
        if is_for_all and not (question and details.each):  # an area has one roll
            return totals[:count]
        if question:
            raise Refused(f"Another roll comes between them. Give one number at a time, after: {command}")
    return totals


def total_called(called: Called | Added) -> int:
    return called.total if isinstance(called, Called) else sum(called.parts)
