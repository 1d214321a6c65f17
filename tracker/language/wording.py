"""Reading a condition, and the effects in its brackets: `burning 3 (d6 each turn)`."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.combatant import side_called
from tracker.engine.dice import ARITHMETIC, DICE, Dice, read_dice
from tracker.engine.effects import (
    MORALE,
    SAVES,
    AnyEffect,
    ChangesSide,
    DamageEachTurn,
    Edge,
    Fearless,
    HealingEachTurn,
    Label,
    MaximumChange,
    NewCondition,
    NumberChange,
    SavingThrow,
    SkipsTurn,
    Upkeep,
    effect_from,
)
from tracker.engine.errors import Refused
from tracker.engine.sheet import INIT_BONUS
from tracker.engine.status import DOWN
from tracker.engine.terms import Terms
from tracker.engine.text import COUNTS, comparable, near_miss, plain_dashes, quoted, unlabelled
from tracker.language.defences import read_defences, read_types
from tracker.language.parts import parts_between
from tracker.language.prose import brackets, unquoted
from tracker.language.stats import labels

AMOUNT = rf"(?P<amount>{DICE}|[0-9]+)"
SIDE = r"side:? (?P<subject>[^\W\d_]+(?:[ '’-][^\W\d_]+)*)"
EACH_TURN = r" ?(?:each |per |every |a |/ ?)(?:turn|round)"
_WHEN = (
    rf"(?:{EACH_TURN}| at (?:the )?(?P<edge>start|end) of (?:each |every |its |his |her |their |the )?turn)"
)
UNLESS = r"(?: \((?:unless|except) (?P<unless>[^()]+)\))?"
_WORD = r"(?: (?!(?:damage|dmg|each|per|every|a|at|rounds?|turns?)\b)(?P<word>[^\W\d_]+))?"
HEALING = rf"(?:heals?|regains?|regenerates?) {AMOUNT}{_WORD}"
_HEALING_EACH_TURN = rf"(?:(?:heals?|regains?|regenerates?) |\+){AMOUNT}{_WORD}{_WHEN}{UNLESS}"
_DAMAGE_EACH_TURN = rf"(?:takes? |-)?{AMOUNT}{_WORD}(?= [a-z]|/| /)(?: (?:damage|dmg))?{_WHEN}?"
FEARLESS = ("fearless", "mindless", "no morale")
_DURATION = (
    rf"(?:for )?(?:(?P<turns>-?[0-9]+)(?P<unit> (?:turn|round)s?)?|(?P<dice>{DICE}) (?:turn|round)s?)"
    rf"|(?:for a|(?:for )?this|(?:for )?(?P<count>{'|'.join(COUNTS)})) (?:turn|round)s?"
    r"|(?:for )?(?P<minutes>[0-9]+|a|one) minutes?"
    r"|until (?:the )?(?:(?P<edge>start|end)(?: of\b)? ?|(?=(?:.+['’]s |its |his |her |their )?next turn$))"
    r"(?P<anchor>.*)"
    r"|until (?:a )?(?P<save>save)\b ?(?P<stat>[^0-9]*?)(?: ?(?:vs\.?|dc) ?(?P<versus>-?[0-9]+))?"
)
# For these, dice with no more words are damage.
_HARMFUL = ("burning", "bleeding", "poisoned")


def read_condition(text: str, terms: Terms, modifiers: Collection[str] = ()) -> NewCondition:
    """`modifiers` are the numbers that traits in this fight give, such as `wis`, for effects to change."""
    if (kept := _with_upkeep(text, terms)) and kept[0]:
        return replace(read_condition(kept[0], terms, modifiers), upkeep=kept[1])
    if in_quotes := re.fullmatch(r'["“„]([^"“”]+)["”“](.*)', text):
        return read_after_the_name(in_quotes[1].strip().lower(), in_quotes[2], terms, modifiers)
    rest, effects, durations = _without_brackets(text, terms, modifiers)
    if (dice := re.search(rf"(?<= ){DICE}", rest, re.IGNORECASE)) and ARITHMETIC.search(rest, dice.end()):
        raise Refused(f"Cannot work out “{rest[dice.start() :]}”. Write dice like 2d6+1.")
    name, short, duration = _split(rest.lower())
    durations += filter(None, [duration])
    limits.check(len(name), limits.NAME, "characters in a name")
    if not name or name.isdigit():
        raise Refused(f"Name the condition first: is stunned {text}")
    return _put_together(name, [*filter(None, [short]), *effects], durations, terms)


def read_after_the_name(name: str, text: str, terms: Terms, modifiers: Collection[str] = ()) -> NewCondition:
    limits.check(len(name), limits.NAME, "characters in a name")
    if kept := _with_upkeep(text.strip(), terms):
        return replace(read_after_the_name(name, kept[0], terms, modifiers), upkeep=kept[1])
    rest, effects, durations = _without_brackets(
        f"{name if name in _HARMFUL else 'it'} {text.strip()}".strip(), terms, modifiers
    )
    before, tick, duration = _split(rest.lower())
    label = before.partition(" ")[2]  # brackets that hold nothing to read
    if (label and brackets(label) != [(0, len(label))]) or not name:
        raise Refused(
            f"Cannot read “{text.strip()}”. After the name come a duration, and effects in brackets."
        )
    durations += filter(None, [duration])
    return _put_together(f"{name} {label}".strip(), [*filter(None, [tick]), *effects], durations, terms)


def _put_together(
    name: str, effects: list[AnyEffect], durations: list[re.Match[str]], terms: Terms
) -> NewCondition:
    if len(durations) > 1:
        raise Refused(f"“{name}” has two durations: {durations[0][0]} and {durations[1][0]}.")
    if name == DOWN and (durations or effects):
        raise Refused("Down has no duration or effects. It lasts until “not down”.")
    effects = [*effects, *terms.condition_effects(unlabelled(name))]
    condition = NewCondition(name, effects=tuple(replace(effect, cause=name) for effect in effects))
    return _lasting(condition, durations[0], terms) if durations else condition


def read_effects(parts: list[str], terms: Terms, modifiers: Collection[str] = ()) -> list[AnyEffect]:
    """Of one pair of brackets. What is no effect is a label, and needs quotes if it has a number."""
    effects: list[AnyEffect] = []
    for part in parts:
        found = read_effect(part, terms, modifiers)
        if not found and re.search("[0-9]", part) and unquoted(part) is None:
            raise Refused(_why_unreadable(part, terms))
        effects += found or [Label(source=part)]
    return effects


def read_effect(part: str, terms: Terms, modifiers: Collection[str] = ()) -> list[AnyEffect]:
    text = comparable(part)
    effect = (
        _own_effect(text, terms)
        or _tick(text)
        or _maximum(text, terms)
        or _number_change(text, terms, modifiers)
    )
    if text in ("no turn", "no turns"):
        effect = SkipsTurn()
    elif text in FEARLESS:
        effect = Fearless()
    elif found := re.fullmatch(SIDE, part, re.IGNORECASE):
        effect = ChangesSide(side_called(found["subject"]))
    effects: Sequence[AnyEffect] = [effect] if effect else read_defences(text)
    return [replace(effect, source=part) for effect in effects]


def to_be_read_alone(effects: Iterable[AnyEffect], terms: Terms) -> str:
    """In words that need no fight to be understood: `WIS +1` is read only where someone has such a trait."""
    parts = []
    for effect in effects:
        if isinstance(effect, NumberChange) and not read_effect(effect.source, terms):
            parts.append(f"{effect.stat} {effect.by:+}")
        else:
            parts.append(effect.source)
    return ", ".join(dict.fromkeys(parts))


def amount_in(found: re.Match[str]) -> int | Dice:
    """From a match of `AMOUNT`."""
    return limits.number(found["amount"]) if found["amount"].isdigit() else read_dice(found["amount"])


def healing_each_turn(found: re.Match[str]) -> HealingEachTurn:
    groups, unless = found.groupdict(), read_types(found["unless"] or "")
    if found["unless"] and not unless:
        raise Refused(f"Cannot read “{found['unless']}” as types of damage, such as fire or acid.")
    at: Edge = "end" if groups.get("edge") == "end" else "start"
    return HealingEachTurn(amount_in(found), groups.get("word") or "", at, unless)


def _without_brackets(
    text: str, terms: Terms, modifiers: Collection[str]
) -> tuple[str, list[AnyEffect], list[re.Match[str]]]:
    """Take out the brackets that hold an effect, a duration or a number. Any others stay part of the name."""
    effects: list[AnyEffect] = []
    durations: list[re.Match[str]] = []
    for start, end in reversed(brackets(text)):
        parts = parts_between(text[start + 1 : end - 1])
        if comparable(text).startswith(_HARMFUL):
            parts = [f"{it} each turn" if re.fullmatch(DICE, comparable(it)) else it for it in parts]
        others = [part for part in parts if not _bracketed_duration(part)]
        if (
            re.search("[0-9]", text[start:end])
            or len(others) < len(parts)
            or any(read_effect(it, terms, modifiers) for it in others)
        ):
            durations += filter(None, map(_bracketed_duration, parts))
            effects[:0] = read_effects(others, terms, modifiers)
            text = f"{text[:start].rstrip()} {text[end:].lstrip()}".strip()
    return text, effects, durations


def is_duration(text: str, terms: Terms) -> bool:
    before, _ = _with_upkeep(text, terms) or (text, None)
    return (bool(text) and not before) or bool(re.fullmatch(_DURATION, plain_dashes(before).lower()))


def _with_upkeep(text: str, terms: Terms) -> tuple[str, Upkeep] | None:
    """The text without its `while a is raging`, and that."""
    verbs = "".join(f"{verb}|" for verb in terms.kept_up_by)
    pattern = rf"(?:^|,? )while (?P<who>[^()]+?) (?P<how>{verbs}is (?P<condition>[^\W\d]+))(?= ?\(|$)"
    found = re.search(pattern, text, re.IGNORECASE)
    if not found:
        return None
    condition = (found["condition"] or terms.kept_up_by[found["how"].lower()]).lower()
    return (text[: found.start()] + text[found.end() :]).strip(), Upkeep(found["who"], condition)


def _bracketed_duration(part: str) -> re.Match[str] | None:
    """A bare number is none, since `exhausted (2)` may be a degree."""
    found = re.fullmatch(_DURATION, plain_dashes(part).lower())
    return None if found and found["turns"] and not found["unit"] else found


def _split(text: str) -> tuple[str, AnyEffect | None, re.Match[str] | None]:
    """The name, a tick that is written without brackets, and the duration."""
    name, duration = without_its_duration(text)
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
            tick = next(iter(read_effect(f"{after} each turn", Terms(fields=()))), None)
        if tick and not duration:  # it may have come first, as in `poisoned 3 rounds d4 each turn`
            before, duration = without_its_duration(before)
        if tick:
            return before, tick, duration
    return name, None, duration


def without_its_duration(text: str) -> tuple[str, re.Match[str] | None]:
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
        if re.fullmatch(r"(?:its|his|her|their) (?:next )?turn|(?:the )?next turn", duration["anchor"]):
            return replace(condition, turns=1)
        return replace(condition, anchor=re.sub(r"(?:['’]s)? (?:next )?turn$", "", duration["anchor"]))
    if duration["save"]:
        versus = limits.number(duration["versus"]) if duration["versus"] else None
        stat, _, other = duration["stat"].strip().partition(" or ")
        save = SavingThrow(stat, versus, other)
        terms.saves.check(save)
        return replace(condition, save=save)
    if duration["minutes"]:
        return replace(condition, turns=_rounds_in(duration["minutes"], terms), in_rounds=True)
    condition = replace(condition, in_rounds="round" in duration[0])
    if duration["dice"]:
        return replace(condition, turns=read_dice(duration["dice"]))
    if not duration["turns"]:
        return replace(condition, turns=COUNTS.index(duration["count"] or "one") + 1)
    turns = limits.number(duration["turns"])
    if turns < 1:
        raise Refused("A condition lasts at least 1 turn.")
    return replace(condition, turns=turns)


def _rounds_in(minutes: str, terms: Terms) -> int:
    rounds = (limits.number(minutes) if minutes.isdecimal() else 1) * terms.rounds_in_a_minute
    if not rounds:
        raise Refused("Say how many rounds that is, as in: for 10 rounds")
    return rounds


def _own_effect(text: str, terms: Terms) -> AnyEffect | None:
    for word in terms.effect_words:
        if found := re.fullmatch(word.pattern or word.usage, text):
            if word.refusal:
                raise Refused(word.refusal)
            return effect_from(word.kind, found) if isinstance(word.kind, str) else word.kind(found)
    return None


def _tick(text: str) -> AnyEffect | None:
    if found := re.fullmatch(_HEALING_EACH_TURN, text):
        return healing_each_turn(found)
    if found := re.fullmatch(_DAMAGE_EACH_TURN, text):
        return DamageEachTurn(
            amount_in(found), found["word"] or "", "end" if found["edge"] == "end" else "start"
        )
    return None


def _maximum(text: str, terms: Terms) -> MaximumChange | None:
    found = re.fullmatch(r"max(?:imum)? (?P<label>\D+?) ?(?P<by>[+-] ?[0-9]+)", text)
    found = found or re.fullmatch(r"(?P<by>[+-][0-9]+) max(?:imum)? (?P<label>\D+)", text)
    field = found and labels(terms.fields, terms.main).get(found["label"])
    return (
        MaximumChange(field.key, limits.number(found["by"]))
        if found and field and field.kind == "pool"
        else None
    )


def _number_change(text: str, terms: Terms, modifiers: Collection[str]) -> AnyEffect | None:
    found = re.fullmatch(r"(?P<label>\D+?):? ?(?P<by>[+-] ?[0-9]+)", text)
    found = found or re.fullmatch(r"(?P<by>[+-][0-9]+) (?:to )?(?P<label>\D+)", text)
    stat = found and _stat_called(found["label"], terms, modifiers)
    return NumberChange(stat, limits.number(found["by"])) if found and stat else None


def _stat_called(label: str, terms: Terms, modifiers: Collection[str]) -> str | None:
    for field in terms.fields:
        if label not in (field.key, *field.aliases):
            continue
        if field.has_modifier:
            return field.modifier_key
        if field.kind in ("number", "modifier") or field.is_score:
            return field.key
        if field.kind == "pool":
            raise Refused(f"{field.label} is a pool. Write “max {field.label} +5”, or give it +5 temp.")
    if label.endswith(" modifier"):
        return label
    if label in modifiers and label != SAVES:
        return f"{label} modifier"
    return {"init": INIT_BONUS, "initiative": INIT_BONUS, MORALE: MORALE, SAVES: SAVES, "save": SAVES}.get(
        label
    )


def _why_unreadable(part: str, terms: Terms) -> str:
    known = [field.label for field in terms.fields]
    for word in re.findall(r"[^\W\d_]+", part):
        if meant := near_miss(word, [*known, "damage", "each", "turn", "round", "heal"]):
            return f"Cannot read “{part}” as an effect. Did you mean {meant}?"
    advice = f"To keep it by hand, quote it: {quoted(part)}"
    return f"Cannot read “{part}” as an effect, such as “d6 each turn”. {advice}"
