"""The fight that a sentence is said in."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

from msgspec import Struct

from tracker.engine.answers import Reply
from tracker.engine.combatant import PARTY, Combatant
from tracker.engine.commands import Command, Damage, Selector, SetConditions, SetInitiative
from tracker.engine.damage import types_in
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.questions import Question
from tracker.engine.ruleset import Ruleset, Verb
from tracker.language.addressing import addressed
from tracker.language.condition_names import known_conditions
from tracker.language.history import History
from tracker.language.line import Line
from tracker.language.names import Who
from tracker.language.sentences.meanings import Answering, Declining
from tracker.language.tokens import words_of
from tracker.language.who import everyone_in

# `everyone` suffers these. It is the party that saves, rests, is healed or attacks.
_BEFALL_ALL_ALIKE = (Damage, SetConditions, SetInitiative)


class Situation(Struct, frozen=True, dict=True):
    """All that a row may look at. It changes nothing."""

    ruleset: Ruleset
    verbs: Mapping[str, Verb]
    state: Encounter
    history: History
    question_after: Callable[[Line | Answering], Question | None]  # what would be asked next
    outcomes_after: Callable[[Line | Answering], Sequence[str]]  # and how its attacks would have come out
    asked: Command | None = None  # the open action, or else the first offer
    keywords: frozenset[str] = frozenset()  # every word that the table spells out
    words_after_is: frozenset[str] = frozenset()
    is_offered: bool = False

    @cached_property
    def conditions(self) -> set[str]:
        return known_conditions(self.ruleset, self.state)

    @cached_property
    def conditions_by_their_words(self) -> dict[str, str]:
        return {name if name.isalpha() else " ".join(words_of(name)): name for name in self.conditions}

    @cached_property
    def types(self) -> list[str]:
        """Of damage."""
        return types_in(self.state)

    def line(
        self,
        command: Command,
        who: Who | None = None,
        targets: Who | None = None,
        answers: Sequence[Reply] = (),
    ) -> Line:
        """The command, by those combatants and at those targets. With no `who`, it is as in a short line."""
        named = self.selectors(who, only_the_party=not isinstance(command, _BEFALL_ALL_ALIKE))
        verb = self.verbs[command.verb]
        return Line(addressed(command, verb, named, self.selectors(targets), self.state), tuple(answers))

    def answering(self, replies: Sequence[Reply]) -> Answering | None:
        return Answering(Line(self.asked, tuple(replies))) if self.asked else None

    def declining(self) -> Declining | None:
        return Declining() if self.is_offered else None

    def ids(self, who: Who | None) -> tuple[str, ...]:
        """With none, it is whoever is up."""
        if who is None:
            return (self.state.turn,) if self.state.turn else ()
        return everyone_in(self.selectors(who), self.state)

    def each(self, who: Who | None) -> list[Combatant]:
        return [self.state[id] for id in self.ids(who)]

    def one(self, who: Who | None) -> Combatant:
        everyone = self.each(who)
        if len(everyone) != 1:
            raise Refused("Name one combatant.")
        return everyone[0]

    def are_enemies(self, who: Who | None, others: Who) -> bool:
        return all(it.is_enemy_of(doer) for doer in self.each(who) for it in self.each(others))

    def selectors(self, who: Who | None, *, only_the_party: bool = False) -> tuple[Selector, ...]:
        if who is None:
            return ()
        named = who.named
        if who.is_everyone and only_the_party:
            named = (Selector("side", PARTY),)
        elif who.is_everyone:
            named = Who.of(*(it.id for it in self.state.in_order() if self._is_present(it))).named
        if who.excepted:
            left_out = everyone_in(who.excepted, self.state)
            named = Who.of(*(id for id in everyone_in(named, self.state) if id not in left_out)).named
        if not named:
            raise Refused("That names nobody.")
        return named

    def _is_present(self, who: Combatant) -> bool:
        is_lying_there = who.pc and who.down and not who.dead
        return (who.is_fighting or is_lying_there) and not self.ruleset.is_marker(who)
