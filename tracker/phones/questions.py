"""What the fight asks of each PC, and what a phone's answer stands for. That is never a line to be read."""

import re
from contextlib import suppress
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.answers import Called, Reply, Word
from tracker.engine.combatant import Combatant
from tracker.engine.commands import Attack, Command
from tracker.engine.errors import Refused
from tracker.engine.questions import Choice, Number, Roll
from tracker.engine.text import comparable, listed
from tracker.language.line import Line
from tracker.language.sentences.meanings import Answering, Declining
from tracker.phones.board import Asked
from tracker.play.fight import Fight
from tracker.reports.players import without_secrets

_CHOICES = {
    "reaction": ("yes", "no"), "offer": ("yes", "no"),
    "roll": ("app", "faces", "total"), "number": ("total",),
}  # fmt: skip


class Answer(Struct, frozen=True, forbid_unknown_fields=True):
    """All that a phone can send to the fight."""

    question: str
    choice: Literal["yes", "no", "app", "faces", "total"]
    faces: tuple[int, ...] = ()
    total: int = 0

    def why_not(self, asked: Asked) -> str:
        """Why it is no answer to that question, or nothing."""
        if self.choice not in _CHOICES[asked.kind] or (self.choice == "total" and not asked.takes_a_total):
            return "That does not answer the question."
        if abs(self.total) > limits.NUMBER or (asked.kind == "number" and self.total < 0):
            return f"It cannot be {self.total}."
        if self.choice != "faces":
            return ""
        if len(self.faces) != len(asked.dice):
            return f"It takes one face for each of {len(asked.dice)} dice."
        pairs = zip(asked.dice, self.faces, strict=True)
        return next(
            (f"A d{sides} cannot show {face}." for sides, face in pairs if not 1 <= face <= sides), ""
        )


class Proposal(Struct, frozen=True):
    """Something from a phone that waits for the GM."""

    question: str
    said: str
    answer: Answering | Declining | None = None  # what accepting it tells the fight, if anything
    seat: str = ""  # that a new phone asks for, which only the GM's Enter can grant


class Question(Struct, frozen=True):
    """One PC's, as the GM's side keeps it. It is the same question for as long as this stays equal."""

    asked: Asked  # without its id
    moment: object
    bonus: int | None = None  # to be added, where the fight asks for a result and not for faces
    is_a_choice: bool = False  # the action waits for its yes or no

    def proposal(self, who: Combatant, answer: Answer, fight: Fight) -> Proposal:
        said, meant = self._meaning(who, answer, fight)
        return Proposal(answer.question, f"{who.name}'s phone: {said}", meant)

    def _meaning(
        self, who: Combatant, answer: Answer, fight: Fight
    ) -> tuple[str, Answering | Declining | None]:
        command, is_yes = fight.waiting.command, answer.choice == "yes"
        assert command, "a question is dropped with its action"
        if self.asked.kind == "offer":
            return f"{self.asked.prompt} {answer.choice.title()}", Answering(
                Line(command)
            ) if is_yes else Declining()
        if self.asked.kind != "reaction":
            said, replies = self._replies(answer)
            return said, Answering(Line(command, replies))
        said = f"{self.asked.reaction}, for {self.asked.cost}" if is_yes else "Take it"
        if self.is_a_choice:
            return said, Answering(Line(command, (Word.YES if is_yes else Word.NO,)))
        reaction = isinstance(command, Attack) and fight.ruleset.reaction(who, fight.state, command, ())
        return said, Answering(Line(reaction.declared)) if is_yes and reaction else None

    def _replies(self, answer: Answer) -> tuple[str, tuple[Reply, ...]]:
        faces = " ".join(map(str, answer.faces))
        if answer.choice == "app":
            return "the app is to roll", (Word.ENTER,)
        if answer.choice == "total":
            return f"{answer.total} in all", (Called(answer.total) if self.bonus is None else answer.total,)
        if self.bonus:
            result = sum(answer.faces) + self.bonus
            return f"{faces} {self.bonus:+} = {result}", (result,)
        return faces, answer.faces


def questions_in(fight: Fight) -> dict[str, Question]:
    """By the id of the PC. A correction asks nobody."""
    pending, pcs = fight.waiting.open.pending, [who for who in fight.state.in_order() if who.pc]
    if not pending:
        found = {who.id: _offer(fight, who) for who in pcs}
    elif pending.command and not pending.fixing:
        command = pending.command
        found = {who.id: _own_roll(fight, who, command) or _reaction(fight, who, command) for who in pcs}
    else:
        found = {}
    return {id: question for id, question in found.items() if question}


def _offer(fight: Fight, who: Combatant) -> Question | None:
    offers = fight.waiting.open.offers
    if not offers or not offers[0].to_its_player or offers[0].command.who != (who.id,):
        return None
    asked = Asked("", "offer", without_secrets(offers[0].to_its_player, fight.state))
    return Question(asked, (len(fight.journal.records), offers))


def _own_roll(fight: Fight, who: Combatant, command: Command) -> Question | None:
    question = fight.waiting.question
    roll = question.roll if isinstance(question, Number) else question
    moment = len(fight.journal.records), fight.waiting.open.pending, question and question.key
    if isinstance(question, Number) and not roll and question.by == who.id:
        return Question(
            Asked("", "number", _prompt(question.prompt, who, fight, command), takes_a_total=True), moment, 0
        )
    if not isinstance(roll, Roll):
        return None
    # A ruleset that does not say whose a roll is may have put anything in its words.
    is_an_attack = not roll.by and isinstance(command, Attack) and roll.key.startswith(f"{who.id}>")
    if roll.by != who.id and not is_an_attack:
        return None
    prompt = "Your roll" if is_an_attack else _prompt(roll.purpose, who, fight, command)
    is_a_result = isinstance(question, Number)
    takes_a_total = roll.takes_any_total or (is_a_result and bool(fight.ruleset.sure_hit))
    asked = Asked("", "roll", prompt, dice=tuple(die.sides for die in roll.dice), takes_a_total=takes_a_total)
    asked = replace(
        asked, is_to_hit=takes_a_total and bool(roll.verdicts) and roll.key.startswith(f"{who.id}>")
    )
    return Question(asked, moment, roll.bonus if is_a_result else None)


def _prompt(words: str, who: Combatant, fight: Fight, command: Command) -> str:
    """With no word of anyone hidden, and no number that a foe sets."""
    secrets = [it for it in fight.state.combatants.values() if it.is_unseen and it.id != who.id]
    if any(it.id in command.targets or comparable(it.name) in comparable(words) for it in secrets):
        return "Your roll"
    return re.sub(r", DC [0-9]+$", "", words)


def _reaction(fight: Fight, who: Combatant, attack: Command) -> Question | None:
    """An attack by someone hidden is not announced."""
    state, question, pending = fight.state, fight.waiting.question, fight.waiting.open.pending
    if (
        not isinstance(attack, Attack)
        or who.id not in attack.targets
        or any(state[id].is_unseen for id in attack.who)
    ):
        return None
    is_a_choice = isinstance(question, Choice)
    reaction = fight.ruleset.reaction(
        who, state, attack, pending.answers if pending and not is_a_choice else ()
    )
    attackers = [state[id].name for id, target in attack.pairs() if target == who.id]
    if not reaction or not attackers:
        return None
    prompt = f"{listed(attackers, most=4)} {'attacks' if len(attackers) == 1 else 'attack'} you"
    if isinstance(question, Choice):
        asked = Asked("", "reaction", prompt, reaction.label, reaction.cost_of_one)
        moment = len(fight.journal.records), question.key
        return Question(asked, moment, is_a_choice=True) if question.by == who.id else None
    with suppress(Refused):  # as when it cannot be paid for
        fight.preview_answer(Answering(Line(reaction.declared)))
        asked = Asked("", "reaction", prompt, reaction.label, reaction.cost)
        return Question(asked, (len(fight.journal.records), attack.who, attack.targets))
    return None
