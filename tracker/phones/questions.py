"""What the open action asks of each PC, and the line that a phone's answer stands for."""

from contextlib import suppress
from typing import Literal

from msgspec import Struct

from tracker.engine.combatant import Combatant
from tracker.engine.commands import Attack, Command
from tracker.engine.errors import Refused
from tracker.engine.questions import Choice, Number, Roll
from tracker.engine.text import comparable, listed
from tracker.phones.board import Asked
from tracker.play.fight import Fight


class Answer(Struct, frozen=True, forbid_unknown_fields=True):
    """All that a phone can send to the fight. None of it is text that could become a line."""

    question: str
    choice: Literal["yes", "no", "app", "faces"]
    faces: tuple[int, ...] = ()

    def why_not(self, asked: Asked) -> str:
        """Why it is no answer to that question, or nothing."""
        if (self.choice in ("yes", "no")) != (asked.kind == "reaction"):
            return "That does not answer the question."
        if self.choice != "faces":
            return ""
        if len(self.faces) != len(asked.dice):
            return f"It takes one face for each of {len(asked.dice)} dice."
        pairs = zip(asked.dice, self.faces, strict=True)
        return next(
            (f"A d{sides} cannot show {face}." for sides, face in pairs if not 1 <= face <= sides), ""
        )


class Proposal(Struct, frozen=True):
    """An answer that waits for the GM."""

    question: str
    said: str
    line: str | None  # what accepting it enters, if anything


class Question(Struct, frozen=True):
    """One PC's, as the GM's side keeps it. It is the same question for as long as this stays equal."""

    asked: Asked  # without its id
    moment: object
    yes: str = ""
    no: str | None = None
    bonus: int = 0  # to be added, where the fight asks for a result and not for faces

    def proposal(self, name: str, answer: Answer) -> Proposal:
        if answer.choice == "faces":
            said = line = " ".join(map(str, answer.faces))
            if self.bonus:
                line = str(sum(answer.faces) + self.bonus)
                said = f"{said} {self.bonus:+} = {line}"
            return Proposal(answer.question, f"{name}'s phone: {said}", line)
        said, entered = {
            "yes": (f"{self.asked.reaction}, for {self.asked.cost}", self.yes),
            "no": ("Take it", self.no),
            "app": ("the app is to roll", ""),
        }[answer.choice]
        return Proposal(answer.question, f"{name}'s phone: {said}", entered)


def questions_in(fight: Fight) -> dict[str, Question]:
    """By the id of the PC. A correction asks nobody."""
    pending = fight.waiting.open.pending
    if not pending or pending.fixing or not pending.command:
        return {}
    pcs = [who for who in fight.state.in_order() if who.pc and not who.is_unseen]
    found = {
        who.id: _own_roll(fight, who, pending.command) or _reaction(fight, who, pending.command)
        for who in pcs
    }
    return {id: question for id, question in found.items() if question}


def _own_roll(fight: Fight, who: Combatant, command: Command) -> Question | None:
    question = fight.waiting.question
    roll = question.roll if isinstance(question, Number) else question
    if not isinstance(roll, Roll):
        return None
    # A ruleset that does not say whose a roll is may have put anything in its words.
    is_an_attack = not roll.by and isinstance(command, Attack) and roll.key.startswith(f"{who.id}>")
    if roll.by != who.id and not is_an_attack:
        return None
    secrets = [comparable(it.name) for it in fight.state.combatants.values() if it.is_unseen]
    is_secret = any(name in comparable(roll.purpose) for name in secrets) or any(
        fight.state[id].is_unseen for id in command.targets
    )
    prompt = "Your roll" if is_an_attack or is_secret else roll.purpose
    asked = Asked("", "roll", prompt, dice=tuple(die.sides for die in roll.dice))
    moment = len(fight.journal.records), fight.waiting.open.pending, roll.key
    return Question(asked, moment, bonus=roll.bonus if isinstance(question, Number) else 0)


def _reaction(fight: Fight, who: Combatant, attack: Command) -> Question | None:
    """An attack by someone hidden is not announced."""
    state, question = fight.state, fight.waiting.question
    if (
        not isinstance(attack, Attack)
        or who.id not in attack.targets
        or any(state[id].is_unseen for id in attack.who)
    ):
        return None
    reaction = fight.ruleset.reaction(who, state, attack)
    attackers = [state[id].name for id, target in attack.pairs() if target == who.id]
    if not reaction or not attackers:
        return None
    prompt = f"{listed(attackers, most=4)} {'attacks' if len(attackers) == 1 else 'attack'} you"
    asked = Asked("", "reaction", prompt, reaction.label, reaction.cost)
    if isinstance(question, Choice):
        moment = len(fight.journal.records), question.key
        return Question(asked, moment, "y", "n") if question.by == who.id else None
    with suppress(Refused):  # as when the first die has fallen
        fight.preview(reaction.line)
        return Question(asked, (len(fight.journal.records), attack.who, attack.targets), reaction.line)
    return None
