"""What a GM says in these rules alone."""

from typing import TYPE_CHECKING

from tracker.engine.answers import Reply
from tracker.engine.commands import Attack
from tracker.engine.errors import Refused
from tracker.engine.sentences import Sentences, When

if TYPE_CHECKING:  # these load with the first sentence, which keeps the launch quick
    from tracker.language.names import Who
    from tracker.language.sentences.meanings import Meaning
    from tracker.language.sentences.situation import Situation

sentence = Sentences()


@sentence(
    "[<yes> [,]] [{who} | <they>] [<declines:do> not] (<counter> | <counterattack> | counter - <attack>) "
    "[[,] (for {totals} [<damage>] | [<roll> | with] {faces})]",
    "<declines:no> counter|counterattack",
    when=When.ASKED,
)
def _counterattacks(
    now: "Situation",
    who: "Who | None" = None,
    declines: str = "",
    totals: tuple[Reply, ...] = (),
    faces: tuple[Reply, ...] = (),
) -> "Meaning | None":
    offered = now.asked if now.is_offered else None
    if not isinstance(offered, Attack) or (who and now.ids(who) != offered.who):
        return None
    return now.declining() if declines else now.answering(totals or faces)


@sentence("{who} <dodge> [it | attack|blow | {blow:weapon}]")
def _dodges_too_late(now: "Situation", who: "Who", blow: str = "") -> None:
    raise Refused(
        "A dodge takes the place of the die, so say it while the attack asks for that. "
        "If the die is in, start with: actually"
    )
