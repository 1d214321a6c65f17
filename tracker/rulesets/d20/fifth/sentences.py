"""What a GM says in these rules alone."""

from typing import TYPE_CHECKING

from tracker.engine.answers import Called, Reply
from tracker.engine.commands import Command, LiftConditions, LiftedCondition, SetConditions
from tracker.engine.effects import NewCondition, Upkeep
from tracker.engine.errors import Refused
from tracker.engine.sentences import Sentences, When
from tracker.engine.text import listed
from tracker.rulesets.d20.fifth import concentration, dying

if TYPE_CHECKING:  # these load with the first sentence, which keeps the launch quick
    from tracker.language.names import Who
    from tracker.language.sentences.meanings import Meaning
    from tracker.language.sentences.situation import Situation

sentence = Sentences()

_DEATH_SAVE = "[a] death <save>"
_CONCENTRATION = "[a] concentration [<save>]"
_FACES = "([<roll> | <get> | with] {faces})*"


@sentence(
    f"{{who}} (<make> {_DEATH_SAVE} {_FACES} | <roll> {{faces}} on {_DEATH_SAVE})",
    f"{{who}} (<passes:pass> | <fails:fail>) {_DEATH_SAVE}",
)
def _death_save(
    now: "Situation", who: "Who", faces: tuple[Reply, ...] = (), passes: str = "", fails: str = ""
) -> "Meaning":
    verdict = [Called(10 if passes else 9)] if passes or fails else []
    line = now.line(Command(word=dying.DEATH_SAVE.word), who, answers=verdict or faces)
    is_offered = now.asked and (now.asked.word, now.asked.who) == (line.command.word, line.command.who)
    return (is_offered and now.answering(line.answers)) or line


@sentence(
    f"[{{who}} | <they>] (<passes:keep> | <passes:pass> | <passes:hold> | <fail>) {_CONCENTRATION}",
    when=When.ASKED,
)
def _keeps_concentration(now: "Situation", who: "Who | None" = None, passes: str = "") -> "Meaning | None":
    asked = now.asked
    if not asked or asked.word != concentration.SAVE.word or (who and now.ids(who) != asked.who):
        return None
    return now.answering([Called((asked.number or 0) - (not passes))])


@sentence("{who} (<lose> | <drop> | <break> | <end>) concentration")
def _loses_concentration(now: "Situation", who: "Who") -> "Meaning":
    name = concentration.CONCENTRATING
    return now.line(LiftConditions((LiftedCondition(name),), text=name), who)


@sentence("{who} <concentrate> [on {spell:thing}]", "{who} <is> concentrating on {spell:thing}")
def _concentrates(now: "Situation", who: "Who", spell: str = "") -> "Meaning":
    """What that spell has already put on anyone now hangs on it."""
    from tracker.language.names import Who
    from tracker.language.sentences.conditions import applying, condition_from

    name, gift = concentration.CONCENTRATING, condition_from(now, spell) if spell else ""
    held = {each.id: it for each in now.state.in_order() if (it := each.condition(gift)) and not it.upkeep}
    keeping = Upkeep(now.one(who).id, name)
    kept_up = {it.name for each in now.state.in_order() for it in each.conditions if it.upkeep == keeping}
    if spell and not held and kept_up and gift not in kept_up:
        raise Refused(
            f"That would end {listed(sorted(kept_up))}. Say what {spell} does, as in: "
            f"NAME is held while {keeping.who} concentrates"
        )
    if not held:
        return now.line(SetConditions((NewCondition(name),), text=name), who)
    upkeep = f"while {keeping.who} concentrates"
    if any(it.anchor for it in held.values()):
        raise Refused(f"Give its duration too, as in: {','.join(held)} is {gift} 10 {upkeep}")
    return applying(now, Who.of(*held), gift, upkeep)


@sentence("{who} (<dodge> | <take> dodge action)")
def _dodges(now: "Situation", who: "Who") -> "Meaning":
    from tracker.language.sentences.conditions import applying

    return applying(now, who, "dodging", f"until start of {now.one(who).id}")
