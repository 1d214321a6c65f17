"""The input line: who, what, and any answers."""

import re
from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.answers import Reply, Word, read_reply
from tracker.engine.commands import ADJUST, ATTACK, Command, Selector
from tracker.engine.dice import DICE
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.ruleset import Verb
from tracker.engine.text import as_one_word, comparable, listed, near_miss, plain_dashes, starting_with
from tracker.language.who import everyone_in, select

_END = r"(?= |$|[/=])"
_NAME_WORD = r"(?:[^\s,>/=+-]|-(?=[^\W\d])(?!d[0-9]))+"
_ANSWER = r"= ?-?[0-9]+|-?[0-9]+|r|y(?:es)?|no?"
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
        self, text: str, verbs: Mapping[str, Verb], state: Encounter, *, ids_only: bool = False
    ) -> None:
        self._text, self._plain, self._at = text, plain_dashes(text), 0
        self._verbs, self._state, self._ids_only = verbs, state, ids_only

    @property
    def rest(self) -> str:
        return self._text[self._at :].strip()

    def line(self) -> Line:
        verb, named, aimed_at = self._head()
        who, targets = everyone_in(named, self._state), everyone_in(aimed_at, self._state)
        if who and verb.who == "never":
            raise Refused(f"“{verb.word}” takes no name before it.")
        if not who and verb.who == "up":
            who = self._whoever_is_up(verb, targets)
        command = Command(verb.word, who, targets, who_groups=_groups(named), target_groups=_groups(aimed_at))
        line = self.more(self._with_text(command, verb))
        if targets and not line.command.pairs():
            name = self._state[who[0]].name
            raise Refused(f"{name} is the attacker. Name a target, or add a command: {who[0]} -3")
        return line

    def head(self) -> tuple[Verb, tuple[str, ...], tuple[str, ...]]:
        """What the line does, who it names first, and an attack's targets."""
        verb, named, aimed_at = self._head()
        return verb, everyone_in(named, self._state), everyone_in(aimed_at, self._state)

    def more(self, command: Command) -> Line:
        """The weapon, options and answers that follow a command, on its own line or at its prompt."""
        verb, answers = self._verbs[command.verb], list[Reply]()
        while self.rest:
            if option := self._option(verb):
                effects = command.effects + verb.effects_of([option])
                command = replace(command, options=(*command.options, option), effects=effects)
            elif verb.takes_weapon and self._take("/"):
                weapon = self._weapon(command)
                if weapon != command.weapon:
                    command = replace(command, weapon=weapon, weapon_assumed=False)
            elif answer := self._take(f"(?:{_ANSWER}){_END}"):
                if Word.ROLL in answers:
                    raise Refused(f"After r the app rolls everything, so {answer} is one answer too many.")
                answers.append(read_reply(comparable(answer)))
            else:
                raise NotUnderstood(self._why_not_understood(verb, command))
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

    def _with_text(self, command: Command, verb: Verb) -> Command:
        if not verb.text:
            return command
        text = self._take(f"(?:{verb.text})(?:{_END}|(?<= ))")
        if text is None:
            unread = f"Cannot read “{self.rest}”. " if self.rest else ""
            raise Refused(f"{unread}{verb.meaning}: {verb.usage}")
        if verb.read:
            return replace(command, text=text, details=verb.read(text, self._state))
        is_number = verb.takes_number and text
        return replace(command, text=text, number=limits.number(plain_dashes(text)) if is_number else None)

    def _selectors(self) -> _Who:
        selectors: list[Selector] = []
        while not selectors or self._take(","):
            name = self._name()
            try:
                selectors.append(select(name, self._state, ids_only=self._ids_only))
            except Refused:
                self._refuse_near_miss(name)
                raise
        return tuple(selectors)

    def _refuse_near_miss(self, name: str) -> None:
        names = [who.name for who in self._state.combatants.values()]
        if self._ids_only or starting_with(name, names):
            return
        if meant := near_miss(name, [*names, *self._verbs]):
            raise Refused(f"Nobody here is called “{name}”. Did you mean {meant}?") from None

    def _name(self) -> str:
        name = self._take(_NAME_WORD)
        if not name:
            raise Refused(
                f"A name or id must come before “{self.rest}”."
                if self.rest
                else "A name or id must come next."
            )
        names = (
            [] if self._ids_only else [f"{comparable(who.name)} " for who in self._state.combatants.values()]
        )
        # Later words join in while they spell a name. A short one must be whole, or it may be an option.
        while (word := self._sees(_NAME_WORD)) and not word.isdigit() and not self._is_verb(comparable(word)):
            longer = comparable(f"{name} {word}").rstrip("*")
            if len(word) < 3:
                longer += " "
            if not any(each.startswith(longer) for each in names):
                break
            name += f" {self._take(_NAME_WORD)}"
        return name

    def _verb(self) -> Verb | None:
        if self._sees("[+-]"):
            return self._verbs[ADJUST]
        word = comparable(self._sees(_NAME_WORD) or "?")
        return self._verbs[word] if self._is_verb(word) and self._take(_NAME_WORD) else None

    def _is_verb(self, word: str) -> bool:
        if word not in self._verbs:
            return False
        if not self._verbs[word].gives_way_to_names:
            return True
        return not starting_with(word, [part for who in self._state.in_order() for part in who.name.split()])

    def _option(self, verb: Verb) -> str | None:
        found = (self._take(f"(?:{each.pattern or each.usage}){_END}") for each in verb.options)
        return next((plain_dashes(each).lower() for each in found if each), None)

    def _weapon(self, command: Command) -> str:
        if dice := self._take(DICE + _END):
            return plain_dashes(dice).lower().replace(" ", "")
        wanted = as_one_word(self._take(r"[^ =]+") or "")
        if not wanted:
            raise Refused("After / comes the start of a weapon's name, or dice such as /2d6.")
        names = [as_one_word(weapon.name) for id in command.who for weapon in self._state[id].weapons]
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
        if meant := near_miss(word, [*self._verbs, *options]):
            return f"Cannot read “{word}”. Did you mean {meant}?"
        # The GM may have used a word from another action's description: `heal`, or `save` for a test.
        said = word if verb.word == ATTACK else verb.word
        for other in self._verbs.values():
            if len(said) > 3 and other is not verb and other.meaning.lower().split()[-1] == said:
                return f"Cannot read “{word}”. {other.meaning}: {other.usage}"
        if verb.word == ATTACK:
            condition = f"For a condition: {','.join(command.targets)} is {word}"
            known = f"Options: {listed(options)}. " if options else ""
            return f"Cannot read “{word}”. {known}{condition}"
        return f"Cannot read “{word}”. {verb.meaning}: {verb.usage}"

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


def _groups(selectors: _Who) -> _Who:
    """Worth recording only if what it stands for could change."""
    return selectors if any(selector.kind != "id" for selector in selectors) else ()


def read_one(text: str, state: Encounter) -> str:
    """The id of the single combatant that the text names."""
    reader = Reader(text, {}, state)
    ids = reader.who()
    if len(ids) != 1 or reader.rest:
        raise Refused(f"“{text}” must name one combatant.")
    return ids[0]
