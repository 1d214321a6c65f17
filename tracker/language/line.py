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
    Fix,
    FreeRoll,
    MakeTest,
    Note,
    SaveAs,
    Selector,
    bare_command,
)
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
from tracker.language.addressing import Named, addressed, groups_among
from tracker.language.refusals import NotUnderstood, UnknownName, UnknownWord
from tracker.language.who import everyone_in, select

_END = r"(?= |$|[/=])"
_NAME_WORD = r"(?:[^\s,>/=+-]|-(?=[^\W\d])(?!d[0-9]))+"
_ANSWER = r"(?:= ?)?-?[0-9]+(?:[+-][0-9]+| \+ [0-9]+)*|r|y(?:es)?|no?"


class Line(Struct, frozen=True):
    """A command, and the replies that were typed after it."""

    command: Command
    answers: tuple[Reply, ...] = ()

    def __str__(self) -> str:
        return self.command.with_answers(str(self.command), [str(it) for it in self.answers])


class Reader:
    """Reads one tidy line against the fight as it stands."""

    def __init__(
        self,
        text: str,
        verbs: Mapping[str, Verb],
        state: Encounter,
        *,
        ids_only: bool = False,
    ) -> None:
        self._typed, self._text = text, narrow(text)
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

    def after_the_names(self, named: Named) -> Line:
        """For a line whose first names have already been read."""
        return self._body(*self._head_after(named))

    def after_the_verb(self, verb: Verb, named: Named) -> Line:
        """For a line whose verb and names have already been read."""
        return self._body(verb, named, ())

    def _line(self) -> Line:
        verb, named, aimed_at = self._head()
        if named and verb.stands_for:
            raise Refused(f"“{verb.word}” takes no name before it.")
        if verb.stands_for and self.rest:
            named = self._selectors()
        return self._body(verb, named, aimed_at)

    def _body(self, verb: Verb, named: Named, aimed_at: Named) -> Line:
        if named and verb.who == "never":
            raise Refused(f"“{verb.word}” takes no name before it.")
        if verb.stands_for:
            if not named or self.rest:
                raise NotUnderstood(f"{verb.meaning}: {verb.usage}")
            command = verb.stands_for
            return Line(addressed(command, self._verbs[command.verb], named, (), self._state))
        if not named and verb.may_swallow_a_name and self._starts_with_a_whole_name():
            raise NotUnderstood(f"The name comes first: {verb.usage}")
        command = self._with_text(verb)
        try:
            command = addressed(command, verb, named, aimed_at, self._state)
        except Refused:
            self.more(command)  # a word that is not understood matters more
            raise
        return self.more(command)

    def _starts_with_a_whole_name(self) -> bool:
        rest = comparable(self.rest)
        return any(
            rest.startswith(f"{it} ")
            for who in self._state.in_order()
            for it in (who.id, comparable(who.name))
        )

    def head(self) -> tuple[Verb, tuple[str, ...], tuple[str, ...]]:
        """What the line does, who it names first, and an attack's targets."""
        verb, named, aimed_at = self._head()
        return verb, everyone_in(named, self._state), everyone_in(aimed_at, self._state)

    def more(self, command: Command, *, at_a_prompt: bool = False) -> Line:
        """The weapon, options and answers that follow a command, on its own line or at its prompt."""
        verb, answers = self._verbs[command.verb], list[Reply]()
        weapons: list[str] = []
        # `bor rolled 5` is no attack on Bor.
        is_plainly_an_action = isinstance(command, MakeTest) or at_a_prompt or re.search("[>/]", self._text)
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
            elif not (is_plainly_an_action and self._take(f"{ROLLED}(?= (?:{_ANSWER}){_END})")):
                raise self._why_not_understood(verb)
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

    def _head(self) -> tuple[Verb, Named, Named]:
        if verb := self._verb():
            return verb, (), ()
        if self._sees(rf"(?:= ?)?[0-9]+{_END}"):
            raise Refused("No roll is being asked for. Name the target first, then the dice.")
        return self._head_after(() if self._sees(">") else self._selectors())

    def _head_after(self, first: Named) -> tuple[Verb, Named, Named]:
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

    def _selectors(self) -> Named:
        selectors: list[Selector] = []
        while not selectors or self._take(","):
            name = self._name()
            try:
                selectors.append(select(name, self._state, ids_only=self._ids_only))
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
        known = [*(who.name for who in self._state.combatants.values()), *self._state.sides]
        names = [] if self._ids_only else [f"{comparable(each)} " for each in known]
        # Later words join in while they spell a name. A short one must be whole, or it may be an option.
        while (word := self._sees(_NAME_WORD)) and not self._is_verb(comparable(word)):
            longer = comparable(f"{name} {word}").rstrip("*")
            if len(word) < 3:
                longer += " "
            if word.isdigit() or not any(each.startswith(longer) for each in names):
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
        seen = self._sees(rf"[^\W\d]+ [^\W\d]+{_END}"), self._sees(rf"[^\W\d]+{_END}")
        types = types_in(self._state) if any(seen) else ()
        for words in filter(None, seen):
            if not words.lower().endswith(" damage") and type_called(words) in types:
                self._take(re.escape(words))
                return type_called(words)
        return None

    def _with_targets(self, command: Command) -> Command:
        """They take the place of any that it had."""
        try:
            named = self._selectors()
        except UnknownName as why:
            raise NotUnderstood(str(why)) from None
        return replace(command, targets=everyone_in(named, self._state), target_groups=groups_among(named))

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

    def _why_not_understood(self, verb: Verb) -> NotUnderstood:
        word = comparable(self.rest.split()[0])
        options = {each.usage.split()[0]: each for each in verb.options}
        if word in options:
            return NotUnderstood(f"Cannot read “{self.rest}”. Write it like: {options[word].usage}")
        if verb.word != ATTACK:
            return NotUnderstood(f"Cannot read “{word}”. {verb.meaning}: {verb.usage}")
        if len(word) == 1 and word.isalpha() and options:
            return NotUnderstood(f"Cannot read “{word}”. Options: {listed(options)}.")
        return UnknownWord(f"Cannot read “{word}”.")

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


def require_a_statement(command: Command, text: str) -> None:
    """A question changes nothing, unless it is the GM's own text."""
    if narrow(text).endswith("?") and not isinstance(command, Note | FreeRoll | SaveAs | Fix):
        raise UnknownWord("Cannot read “?”.")


def _pattern_of(option: Option) -> str:
    return f"(?:{option.pattern or option.usage}){_END}"
