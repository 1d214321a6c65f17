"""The input line: who, what, and any answers."""

import re
from collections.abc import Mapping
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.answers import Reply, Word, read_reply
from tracker.engine.commands import (
    ATTACK,
    ROLLED,
    Attack,
    Command,
    LiftedCondition,
    MakeTest,
    Selector,
    SetConditions,
    bare_command,
)
from tracker.engine.conditions import FATES
from tracker.engine.damage import TYPES, type_called, types_in
from tracker.engine.dice import DICE
from tracker.engine.effects import Effect, OfType
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.ruleset import Option, Verb
from tracker.engine.text import (
    as_one_word,
    comparable,
    listed,
    narrow,
    near_miss,
    plain_dashes,
    starting_with,
)
from tracker.language.who import UnknownName, everyone_in, select, spellings

_END = r"(?= |$|[/=])"
_NAME_WORD = r"(?:[^\s,>/=+-]|-(?=[^\W\d])(?!d[0-9]))+"
_ANSWER = r"(?:= ?)?-?[0-9]+(?:[+-][0-9]+| \+ [0-9]+)*|r|y(?:es)?|no?"
_Who = tuple[Selector, ...]


class Line(Struct, frozen=True):
    """A command, and the replies that were typed after it."""

    command: Command
    answers: tuple[Reply, ...] = ()


class NotUnderstood(Refused):
    """The words themselves make no sense here, as opposed to asking for something impossible."""


class Reader:
    """Reads one tidy line against the fight as it stands."""

    def __init__(
        self,
        text: str,
        verbs: Mapping[str, Verb],
        state: Encounter,
        *,
        ids_only: bool = False,
        loosely: bool = False,
    ) -> None:
        """Read `loosely`, a name may be any part of one, and may end in its copy's number."""
        self._typed, self._text, self._loosely = text, narrow(text), loosely
        self._plain, self._at = plain_dashes(self._text), 0
        self._verbs, self._state, self._ids_only = verbs, state, ids_only
        self._gives_way, self._has_given_way = True, False

    @property
    def rest(self) -> str:
        return self._text[self._at :].strip()

    def line(self) -> Line:
        """A newer command word that also starts a name is tried as the name first."""
        try:
            return self._line()
        except Refused:
            if self._has_given_way:
                self._at, self._gives_way = 0, False
                with suppress(Refused):
                    return self._line()
            raise

    def _line(self) -> Line:
        verb, named, aimed_at = self._head()
        if named and (verb.who == "never" or verb.stands_for):
            raise Refused(f"“{verb.word}” takes no name before it.")
        if verb.stands_for:
            return self._spelt_out(verb)
        if not named and verb.may_swallow_a_name and self._starts_with_a_whole_name():
            raise NotUnderstood(f"The name comes first: {verb.usage}")
        command = self._with_text(verb)
        named = tuple(_for(verb, command, selector) for selector in named)
        who, targets = everyone_in(named, self._state), everyone_in(aimed_at, self._state)
        if not who and verb.who == "up":
            if not self._state.up:
                self.more(replace(command, targets=targets))  # a word that is not understood matters more
            who = self._whoever_is_up(verb, targets)
            command = replace(command, who_assumed=len(self._state.up) > 1)
        groups = _groups(named), _groups(aimed_at)
        line = self.more(
            replace(command, who=who, targets=targets, who_groups=groups[0], target_groups=groups[1])
        )
        if targets and not line.command.pairs():
            name = self._state[who[0]].name
            raise Refused(f"{name} is the attacker. Name a target, or add a command: {who[0]} -3")
        return line

    def _starts_with_a_whole_name(self) -> bool:
        rest = comparable(self.rest)
        return any(
            rest.startswith(f"{it} ")
            for who in self._state.in_order()
            for it in (who.id, comparable(who.name))
        )

    def _spelt_out(self, verb: Verb) -> Line:
        """`kill g1` is `g1 dies`."""
        names = self.rest
        if not names or not self.who() or self.rest:
            raise Refused(f"{verb.meaning}: {verb.usage}")
        return Reader(f"{names} {verb.stands_for}", self._verbs, self._state, loosely=self._loosely).line()

    def head(self) -> tuple[Verb, tuple[str, ...], tuple[str, ...]]:
        """What the line does, who it names first, and an attack's targets."""
        verb, named, aimed_at = self._head()
        return verb, everyone_in(named, self._state), everyone_in(aimed_at, self._state)

    def more(self, command: Command, *, at_a_prompt: bool = False) -> Line:
        """The weapon, options and answers that follow a command, on its own line or at its prompt."""
        verb, answers = self._verbs[command.verb], list[Reply]()
        weapons: list[str] = []
        while self.rest:
            if with_option := self._with_option(command, verb):
                command = with_option
            elif verb.takes_weapon and self._take("/"):
                weapons.append(self._weapon(command))
            elif answer := self._take(f"(?:{_ANSWER}){_END}"):
                if Word.ROLL in answers:
                    raise Refused(f"After r the app rolls everything, so {answer} is one answer too many.")
                answers.append(read_reply(comparable(answer)))
            elif verb.takes_types and (type := self._type()):
                command = replace(
                    command, options=(*command.options, type), effects=(*command.effects, OfType(type))
                )
            elif verb.takes_targets and not answers and not at_a_prompt:
                command = self._with_targets(command)
            elif not (
                isinstance(command, MakeTest | Attack) and self._take(f"{ROLLED}(?= (?:{_ANSWER}){_END})")
            ):
                raise NotUnderstood(self._why_not_understood(verb, command))
        if not isinstance(command, Attack):
            if len(weapons) > 1:
                raise Refused(f"“{verb.word}” takes one weapon at a time.")
            command = replace(command, weapon=weapons[0]) if weapons else command
        elif weapons and weapons != [command.weapon, *command.more_weapons]:
            command = replace(
                command, weapon=weapons[0], more_weapons=tuple(weapons[1:]), weapon_assumed=False
            )
        return Line(command, tuple(answers))

    def who(self) -> tuple[str, ...]:
        return everyone_in(self._selectors(), self._state)

    def _head(self) -> tuple[Verb, _Who, _Who]:
        if verb := self._verb():
            return verb, (), ()
        if self._sees(rf"(?:= ?)?[0-9]+{_END}"):
            raise Refused("No roll is being asked for. Name the target first, then the dice.")
        first = () if self._sees(">") else self._selectors()
        if self._take(">"):
            return self._verbs[ATTACK], first, self._selectors()
        if verb := self._verb():
            return verb, first, ()
        return self._verbs[ATTACK], (), first

    def _with_text(self, verb: Verb) -> Command:
        if not verb.text:
            return bare_command(verb.word)
        text = self._take(f"(?:{verb.text})(?:{_END}|(?<= ))")
        if text and verb.as_typed:
            text = self._typed[self._at - len(text) : self._at]
        if text is None:
            unread = f"Cannot read “{self.rest}”. " if self.rest else ""
            raise Refused(f"{unread}{verb.meaning}: {verb.usage}")
        if verb.read:
            return replace(verb.read(text, self._state), text=text)
        is_number = verb.takes_number and text
        return replace(
            bare_command(verb.word),
            text=text,
            number=limits.number(plain_dashes(text)) if is_number else None,
        )

    def _selectors(self) -> _Who:
        selectors: list[Selector] = []
        while not selectors or self._take(","):
            name = self._name()
            try:
                selectors.append(select(name, self._state, ids_only=self._ids_only, loosely=self._loosely))
            except UnknownName:
                self._refuse_near_miss(name)
                raise
        return tuple(selectors)

    def _refuse_near_miss(self, name: str) -> None:
        names = [who.name for who in self._state.combatants.values()]
        if self._ids_only or starting_with(name, names):
            return
        if meant := near_miss(name, names):
            raise UnknownName(f"Nobody here is called “{name}”. Did you mean {meant}?") from None

    def _name(self) -> str:
        name = self._name_with_signs() or self._take(_NAME_WORD)
        if not name:
            raise NotUnderstood(
                f"A name or id must come before “{self.rest}”."
                if self.rest
                else "A name or id must come next."
            )
        everyone = self._state.combatants | self._state.departed if self._loosely else self._state.combatants
        known = [*(who.name for who in everyone.values()), *self._state.sides]
        if self._loosely:
            known = [spelling for name in known for spelling in spellings(name)]
        names = [] if self._ids_only else [f"{comparable(each)} " for each in known]
        # Later words join in while they spell a name. A short one must be whole, or it may be an option.
        while (word := self._sees(_NAME_WORD)) and not self._is_verb(comparable(word)):
            longer = comparable(f"{name} {word}").rstrip("*")
            if len(word) < 3 or word.isdigit():
                longer += " "
            spells = any(longer in each if self._loosely else each.startswith(longer) for each in names)
            if not spells or (word.isdigit() and not self._loosely):
                break
            name += f" {self._take(_NAME_WORD)}"
        return name

    def _name_with_signs(self) -> str | None:
        """A whole name, such as K-9, comes before what its signs would mean."""
        word = self._sees(r"[^\s,>]+(?= |$|[,>])")
        if self._ids_only or not word or re.fullmatch(_NAME_WORD, plain_dashes(word)):
            return None
        names = (comparable(who.name) for who in self._state.combatants.values())
        is_a_name = any(name.partition(" ")[0] == comparable(word).rstrip("*") for name in names)
        return self._take(r"[^\s,>]+") if is_a_name else None

    def _verb(self) -> Verb | None:
        if sign := self._sees("[+-]"):
            return self._verbs[plain_dashes(sign)]
        for verb in self._verbs.values():
            if verb.other_word and self._take(verb.other_word):
                return verb
        word = comparable(self._sees(_NAME_WORD) or "?")
        return self._verbs[word] if self._is_verb(word) and self._take(_NAME_WORD) else None

    def _type(self) -> str | None:
        """Of damage."""
        for words in (self._sees(rf"[^\W\d]+ [^\W\d]+{_END}"), self._sees(rf"[^\W\d]+{_END}")):
            if (
                words
                and not words.lower().endswith(" damage")
                and type_called(words) in types_in(self._state)
            ):
                self._take(re.escape(words))
                return type_called(words)
        return None

    def _with_targets(self, command: Command) -> Command:
        """They take the place of any that it had."""
        try:
            named = self._selectors()
        except UnknownName as why:
            raise NotUnderstood(str(why)) from None
        return replace(command, targets=everyone_in(named, self._state), target_groups=_groups(named))

    def _is_verb(self, word: str) -> bool:
        if word not in self._verbs:
            return False
        if not (self._gives_way and self._verbs[word].gives_way_to_names):
            return True
        names = [part for who in self._state.in_order() for part in (who.id, *who.name.split())]
        is_name = bool(starting_with(word, names))
        self._has_given_way = self._has_given_way or is_name
        return not is_name

    def _with_option(self, command: Command, verb: Verb) -> Command | None:
        start = self._at
        option = next((each for each in verb.options if self._take(_pattern_of(each))), None)
        if not option:
            return None
        if option.names == "targets":
            command = self._with_targets(command)
        ids = self._names_after_an_option(verb) if option.names == "effects" else ()
        written = (
            self._typed[start : self._at].strip()
            if option.keeps_case
            else self._plain[start : self._at].strip().lower()
        )
        if ids and self._loosely:  # the short grammar could not read a loose name back
            written = f"{written.partition(' ')[0]} {','.join(ids)}"
        effects = tuple(Effect(str(option.effect), id) for id in ids) or option.effects_of(narrow(written))
        return replace(command, options=(*command.options, written), effects=command.effects + effects)

    def _names_after_an_option(self, verb: Verb) -> tuple[str, ...]:
        """A word that is an option, an answer or a command stays one."""
        others = [f"(?:{_ANSWER}){_END}", "/", *map(_pattern_of, verb.options)]
        is_a_type = self.rest and verb.takes_types and comparable(self.rest.split()[0]) in TYPES
        if (
            not self.rest
            or is_a_type
            or any(map(self._sees, others))
            or self._is_verb(comparable(self.rest.split()[0]))
        ):
            return ()
        try:
            return self.who()
        except Refused as why:
            raise NotUnderstood(str(why)) from None

    def _weapon(self, command: Command) -> str:
        if dice := self._take(DICE + _END):
            return plain_dashes(dice).lower().replace(" ", "")
        wanted = as_one_word(self._take(r"[^ =]+") or "")
        if not wanted:
            raise Refused("After / comes the start of a weapon's name, or dice such as /2d6.")
        names = [as_one_word(weapon.name) for id in command.who for weapon in self._state[id].attacks]
        while (word := self._sees(r"[^\W\d]{2,}")) and any(
            name.startswith(wanted + as_one_word(word)) for name in names
        ):
            wanted += as_one_word(self._take(r"\S+") or "")
        return wanted

    def _whoever_is_up(self, verb: Verb, targets: tuple[str, ...]) -> tuple[str, ...]:
        if self._state.turn:
            return (self._state.turn,)
        someone = next((id for id in self._state.order if id not in targets), "a")
        named = f"{someone}>{','.join(targets)}" if targets else f"{someone} {self._text}"
        other_way = "" if verb.word == "hold" else f", or say who: {named}"
        raise Refused(f"Nobody is up yet. Start with Space or “next”{other_way}")

    def _why_not_understood(self, verb: Verb, command: Command) -> str:
        word, options = (
            comparable(self.rest.split()[0]),
            {each.usage.split()[0]: each for each in verb.options},
        )
        if word in options:
            return f"Cannot read “{self.rest}”. Write it like: {options[word].usage}"
        if meant := near_miss(word, options):
            return f"Cannot read “{word}”. Did you mean {meant}?"
        if verb.word != ATTACK:
            return f"Cannot read “{word}”. {verb.meaning}: {verb.usage}"
        is_like_an_option = len(word) < 3 and options
        return (
            f"Cannot read “{word}”. Options: {listed(options)}."
            if is_like_an_option
            else f"Cannot read “{word}”."
        )

    def _match(self, pattern: str) -> re.Match[str] | None:
        start = self._at + 1 if self._plain.startswith(" ", self._at) else self._at
        return re.compile(pattern, re.IGNORECASE).match(self._plain, start)

    def _sees(self, pattern: str) -> str | None:
        found = self._match(pattern)
        return self._text[found.start() : found.end()] if found else None

    def _take(self, pattern: str) -> str | None:
        found = self._match(pattern)
        if not found:
            return None
        self._at = found.end()
        return self._text[found.start() : found.end()]


def _pattern_of(option: Option) -> str:
    return f"(?:{option.pattern or option.usage}){_END}"


def _for(verb: Verb, command: Command, selector: Selector) -> Selector:
    """A group, with or without the dead and those who are out, as this command needs."""
    if selector.kind == "id":
        return selector
    changes = command.each if isinstance(command, SetConditions) else ()
    brings_back = any(isinstance(it, LiftedCondition) and it.name.lower() in FATES for it in changes)
    return replace(selector, with_out=verb.includes_out or brings_back, without_dead=verb.heals)


def _groups(selectors: _Who) -> _Who:
    """Worth recording only if what it stands for could change."""
    return selectors if any(selector.kind != "id" for selector in selectors) else ()


def read_one(text: str, state: Encounter) -> str:
    """The id of the single combatant that the text names."""
    reader = Reader(text, {}, state, loosely=True)
    ids = reader.who()
    if len(ids) != 1 or reader.rest:
        raise Refused(f"“{text}” must name one combatant.")
    return ids[0]
