"""Questions that the GM puts to the app."""

from tracker.engine.errors import Refused
from tracker.engine.sentences import Sentences, When
from tracker.language.names import Who
from tracker.language.sentences.meanings import Enquiry
from tracker.language.sentences.situation import Situation

sentence = Sentences()

_NUMBER = "({what:pool} | {what:field})"


@sentence(
    "how <is> {who} [doing|looking] [?]",
    "how hurt|wounded is {who} [?]",
    f"how many|much [{_NUMBER}] (<do> {{who}} have | <have> {{who}} [got] | is {{who}} on|at) [left] [?]",
    f"what <is> {{who}} ('s ({_NUMBER} | status) | at|on) [?]",
    "<is> {who} [still] ({what:condition} | alive|up|standing|ok|okay|hurt) [?]",
    "show|inspect|status [me|of] {who} [?]",
    f"{{who}} [['s] ({_NUMBER} | status | {{what:condition}})] ?",
    when=When.ALONE,
)
def how_is(now: Situation, who: Who, what: object = None) -> Enquiry:
    return Enquiry(now.ids(who))


@sentence("who <is> [still] (left|standing|alive | {condition}) [?]", when=When.ALONE)
def who_is(now: Situation, condition: str = "") -> Enquiry:
    everyone = now.state.in_order()
    if not condition:
        ids = [who.id for who in everyone if who.is_fighting]
    else:
        ids = [who.id for who in everyone if who.condition(condition) or who.why_not_fighting == condition]
    if not ids:
        raise Refused(f"Nobody is {condition or 'standing'}.")
    return Enquiry(tuple(ids))


@sentence(
    "(whose | who 's) turn [is it] [?]",
    "who (<is> up|next [next] | goes next) [?]",
    "what|which round [is it | is this | are we on|in] [?]",
    "status [?]",
    when=When.ALONE,
)
def whose_turn(now: Situation) -> Enquiry:
    return Enquiry()
