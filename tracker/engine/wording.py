"""Reading a condition, and the effects in its brackets: `burning 3 (d6 each turn)`."""

import re
from collections.abc import Collection, Iterable, Iterator

from msgspec.structs import replace

from tracker.engine import effects as kinds
from tracker.engine import limits
from tracker.engine.combatant import DOWN, INIT_BONUS, side_called
from tracker.engine.dice import ARITHMETIC, DICE, read_dice
from tracker.engine.effects import Effect, NewCondition, SavingThrow, effect_from
from tracker.engine.errors import Refused
from tracker.engine.prose import brackets, split_outside
from tracker.engine.terms import Terms
from tracker.engine.text import COUNTS, comparable, near_miss, plain_dashes

AMOUNT = rf"(?P<amount>{DICE}|[0-9]+)"
SIDE = r"side:? (?P<subject>[^\W\d_]+(?:[ '’-][^\W\d_]+)*)"
EACH_TURN = r" ?(?:each |per |every |a |/ ?)(?:turn|round)"
_TYPE = r"(?: (?!(?:damage|dmg|each|per|every|a|rounds?|turns?)\b)(?P<subject>[^\W\d_]+))?"
HEALING = rf"(?:heals?|regains?|regenerates?) {AMOUNT}{_TYPE}"
_TICKS = (
    (kinds.HEALING_EACH_TURN, HEALING + EACH_TURN),
    (kinds.HEALING_EACH_TURN, rf"\+{AMOUNT}{_TYPE}{EACH_TURN}"),
    (
        kinds.DAMAGE_EACH_TURN,
        rf"(?:takes? |-)?{AMOUNT}{_TYPE}(?: (?:damage|dmg)(?:{EACH_TURN})?|{EACH_TURN})",
    ),
)
_DURATION = (
    rf"(?:for )?(?:(?P<turns>-?[0-9]+)(?P<unit> (?:turn|round)s?)?|(?P<dice>{DICE}) (?:turn|round)s?)"
    rf"|(?:for a|(?:for )?(?P<count>{'|'.join(COUNTS)})) (?:turn|round)s?"
    r"|until (?:the )?(?:(?P<edge>start|end)(?: of\b)? ?|(?=(?:.+['’]s |its |his |her |their )?next turn$))"
    r"(?P<anchor>.*)"
    r"|until (?:a )?(?P<save>save)\b ?(?P<stat>[^0-9]*?)(?: ?(?:vs\.?|dc) ?(?P<versus>-?[0-9]+))?"
)
# For these, dice with no more words are damage.
_HARMFUL = ("burning", "bleeding", "poisoned")


def read_condition(text: str, terms: Terms, modifiers: Collection[str] = ()) -> NewCondition:
    """`modifiers` are the numbers that traits in this fight give, such as `wis`, for effects to change."""
    rest, effects, durations = _without_brackets(text, terms, modifiers)
    if (dice := re.search(rf"(?<= ){DICE}", rest, re.IGNORECASE)) and ARITHMETIC.search(rest, dice.end()):
        raise Refused(f"Cannot work out “{rest[dice.start() :]}”. Write dice like 2d6+1.")
    name, short, duration = _split(rest.lower())
    durations += filter(None, [duration])
    limits.check(len(name), limits.NAME, "characters in a name")
    if not name or name.isdigit():
        raise Refused(f"Name the condition first: is stunned {text}")
    if len(durations) > 1:
        raise Refused(f"“{text}” has two durations: {durations[0][0]} and {durations[1][0]}.")
    if name == DOWN and (durations or effects or short):
        raise Refused("Down has no duration or effects. It lasts until “not down”.")
    every = [*filter(None, [short]), *effects, *terms.condition_effects(name)]
    condition = NewCondition(name, effects=tuple(replace(effect, cause=name) for effect in every))
    return _lasting(condition, durations[0], terms) if durations else condition


def read_effects(parts: list[str], terms: Terms, modifiers: Collection[str] = ()) -> list[Effect]:
    """What stands in one pair of brackets. A part that is no effect is a label, unless it holds a number."""
    effects = []
    for part in parts:
        effect = read_effect(part, terms, modifiers)
        if not effect and re.search("[0-9]", part):
            raise Refused(_why_unreadable(part, terms))
        effects.append(effect or Effect(kinds.LABEL, source=part))
    return effects


def read_effect(part: str, terms: Terms, modifiers: Collection[str] = ()) -> Effect | None:
    text = comparable(part)
    effect = _own_effect(text, terms) or _tick(text) or _number_change(text, terms, modifiers)
    if text in ("no turn", "no turns"):
        effect = Effect(kinds.NO_TURN)
    elif found := re.fullmatch(SIDE, part, re.IGNORECASE):
        effect = Effect(kinds.SIDE, side_called(found["subject"]))
    return replace(effect, source=part) if effect else None


def to_be_read_alone(effects: Iterable[Effect], terms: Terms) -> str:
    """In words that need no fight to be understood: `WIS +1` is read only where someone has such a trait."""
    parts = []
    for effect in effects:
        needs_a_trait = effect.kind == kinds.NUMBER_CHANGE and not read_effect(effect.source, terms)
        parts.append(f"{effect.subject} {effect.amount:+}" if needs_a_trait else effect.source)
    return ", ".join(parts)


def effect_with_amount(kind: str, found: re.Match[str]) -> Effect:
    """From a match of `AMOUNT`, which is a number or dice."""
    amount, subject = found["amount"], found.groupdict().get("subject") or ""
    if amount.isdigit():
        return Effect(kind, subject, limits.number(amount))
    return Effect(kind, subject, dice=read_dice(amount))


def _without_brackets(
    text: str, terms: Terms, modifiers: Collection[str]
) -> tuple[str, list[Effect], list[re.Match[str]]]:
    """Take out the brackets that hold an effect or a duration. Any others stay part of the name."""
    effects: list[Effect] = []
    durations: list[re.Match[str]] = []
    for start, end in reversed(brackets(text)):
        parts = split_outside(text[start + 1 : end - 1], "[,;]")
        if comparable(text).startswith(_HARMFUL):
            parts = [f"{it} each turn" if re.fullmatch(DICE, comparable(it)) else it for it in parts]
        others = [part for part in parts if not _bracketed_duration(part)]
        if len(others) < len(parts) or any(read_effect(part, terms, modifiers) for part in others):
            durations += filter(None, map(_bracketed_duration, parts))
            effects[:0] = read_effects(others, terms, modifiers)
            text = f"{text[:start].rstrip()} {text[end:].lstrip()}".strip()
    return text, effects, durations


def is_duration(text: str) -> bool:
    return bool(re.fullmatch(_DURATION, plain_dashes(text).lower()))


def _bracketed_duration(part: str) -> re.Match[str] | None:
    """A bare number is none, since `exhausted (2)` may be a degree."""
    found = re.fullmatch(_DURATION, plain_dashes(part).lower())
    return None if found and found["turns"] and not found["unit"] else found


def _split(text: str) -> tuple[str, Effect | None, re.Match[str] | None]:
    """The name, a tick that is written without brackets, and the duration."""
    name, duration = _without_duration(text)
    for before, after in _cuts(name):
        if tick := _tick(comparable(after)):
            tick = replace(tick, source=after)
        elif re.fullmatch(rf"{DICE}(?: [^\W\d_]+)?" if before in _HARMFUL else DICE, after):
            if before not in _HARMFUL and "d" not in after:
                continue  # an id, as in `held by w2`
            if before not in _HARMFUL:
                raise Refused(
                    f"Say what {after} is: “{before} {after} rounds”, or “{before} ({after} each turn)”."
                )
            tick = read_effect(f"{after} each turn", Terms(fields=()))
        if tick and not duration:  # it may have come first, as in `poisoned 3 rounds d4 each turn`
            before, duration = _without_duration(before)
        if tick:
            return before, tick, duration
    return name, None, duration


def _without_duration(text: str) -> tuple[str, re.Match[str] | None]:
    for before, after in _cuts(text):
        if before[-1] not in "+-" and (duration := re.fullmatch(_DURATION, plain_dashes(after))):
            return before.removesuffix(","), duration
    return text, None


def _cuts(text: str) -> Iterator[tuple[str, str]]:
    """What is before and after each space."""
    for space in re.finditer(" ", text[: limits.NAME * 2]):
        yield text[: space.start()], text[space.end() :]


def _lasting(condition: NewCondition, duration: re.Match[str], terms: Terms) -> NewCondition:
    if duration["anchor"] is not None:
        if not duration["anchor"]:
            raise Refused(f"Say whose turn ends it: until {duration['edge']} of a")
        condition = replace(condition, edge="end" if duration["edge"] == "end" else "start")
        if re.fullmatch("(?:the |this )?round", duration["anchor"]):
            raise Refused(f"Durations count turns, not rounds. For its next turn: is {condition.name} 1")
        if re.fullmatch(r"(?:(?:its|his|her|their|the) )?next turn", duration["anchor"]):
            return replace(condition, turns=1)
        return replace(condition, anchor=re.sub(r"(?:['’]s)? (?:next )?turn$", "", duration["anchor"]))
    if duration["save"]:
        if not terms.save_verb:
            raise Refused("These rules have no save that could end it. Give it a number of turns.")
        versus = limits.number(duration["versus"]) if duration["versus"] else None
        save = SavingThrow(duration["stat"].strip(), versus)
        terms.check_save(save)
        return replace(condition, save=save)
    if duration["dice"]:
        return replace(condition, turns=read_dice(duration["dice"]))
    if not duration["turns"]:
        return replace(condition, turns=COUNTS.index(duration["count"] or "one") + 1)
    turns = limits.number(duration["turns"])
    if turns < 1:
        raise Refused("A condition lasts at least 1 turn.")
    return replace(condition, turns=turns)


def _own_effect(text: str, terms: Terms) -> Effect | None:
    for word in terms.effect_words:
        if found := re.fullmatch(word.pattern or word.usage, text):
            if word.refusal:
                raise Refused(word.refusal)
            effect = effect_from(word.kind, found)
            return replace(effect, subject=word.subject or effect.subject)
    return None


def _tick(text: str) -> Effect | None:
    for kind, pattern in _TICKS:
        if found := re.fullmatch(pattern, text):
            return effect_with_amount(kind, found)
    return None


def _number_change(text: str, terms: Terms, modifiers: Collection[str]) -> Effect | None:
    found = re.fullmatch(r"(?P<label>\D+?):? ?(?P<by>[+-] ?[0-9]+)", text)
    found = found or re.fullmatch(r"(?P<by>[+-][0-9]+) (?:to )?(?P<label>\D+)", text)
    stat = found and _stat_called(found["label"], terms, modifiers)
    return Effect(kinds.NUMBER_CHANGE, stat, limits.number(found["by"])) if found and stat else None


def _stat_called(label: str, terms: Terms, modifiers: Collection[str]) -> str | None:
    for field in terms.fields:
        if label not in (field.key, *field.aliases):
            continue
        if field.has_modifier:
            return field.modifier_key
        if field.kind in ("number", "modifier") or field.is_score:
            return field.key
        if field.kind == "pool":
            raise Refused(f"{field.label} is a pool, which no effect changes. For extra points, use +5 temp.")
    if label.endswith(" modifier"):
        return label
    if label in modifiers:
        return f"{label} modifier"
    return {"init": INIT_BONUS, "initiative": INIT_BONUS, kinds.MORALE: kinds.MORALE}.get(label)


def _why_unreadable(part: str, terms: Terms) -> str:
    labels = [field.label for field in terms.fields]
    for word in re.findall(r"[^\W\d_]+", part):
        if meant := near_miss(word, [*labels, "damage", "each", "turn", "round", "heal"]):
            return f"Cannot read “{part}” as an effect. Did you mean {meant}?"
    return f"Cannot read “{part}” as an effect, such as “d6 each turn” or “no turn”. Help lists them all."
