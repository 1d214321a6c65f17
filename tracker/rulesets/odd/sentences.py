"""What a GM says in these rules alone."""

from typing import TYPE_CHECKING

from tracker.engine.sentences import Sentences

if TYPE_CHECKING:  # these load with the first sentence, which keeps the launch quick
    from tracker.language.line import Line
    from tracker.language.names import Who
    from tracker.language.sentences.situation import Situation

sentence = Sentences()

_PAST_ARMOR = "[<damage>] [,] ignoring|ignores|no|through|after armor|armour"


@sentence(f"({{who}} <take> | {{by:who}} <attack> [at] {{who}} for) {{number}} {_PAST_ARMOR}")
def _passes_armor(now: "Situation", who: "Who", number: int, by: "Who | None" = None) -> "Line":
    from tracker.language.sentences.damage import harm

    return harm(now, who, number, by=now.one(by).id if by else "")
