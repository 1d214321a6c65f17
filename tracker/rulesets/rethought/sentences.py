"""What a GM says in these rules alone."""

from typing import TYPE_CHECKING

from tracker.engine.answers import Reply
from tracker.engine.commands import Command
from tracker.engine.sentences import Sentences

if TYPE_CHECKING:  # these load with the first sentence, which keeps the launch quick
    from tracker.language.line import Line
    from tracker.language.names import Who
    from tracker.language.sentences.situation import Situation

sentence = Sentences()


@sentence(
    "{who} <spend> {number} [points of] (vitality and [{again:number}] resolve | on focus) [to focus]",
    "{who} (<focus> for | <buy> [a] +) {number} [with focus]",
)
def _focuses(now: "Situation", who: "Who", number: int, again: int | None = None) -> "Line | None":
    return (
        now.line(Command(word="focus", text=str(number), number=number), who)
        if again in (None, number)
        else None
    )


@sentence("{who} <make> a defense|defence check ([<roll>] {faces})*")
def _defends(now: "Situation", who: "Who", faces: tuple[Reply, ...] = ()) -> "Line":
    return now.line(Command(word="defend"), who, answers=faces)
