"""The tokens of one sentence, and what each slot makes of them."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from tracker.language.names import Names, Who
from tracker.language.sentences.situation import Situation
from tracker.language.tokens import Token

Filling = tuple[object, int]  # a slot's value, and the place of the next word
SlotReader = Callable[["Words", int], Iterable[Filling]]
_ONESELF = {"himself", "herself", "itself", "themselves"}


class Words:
    """One sentence. Each slot is tried only once at each place, however many rows ask."""

    def __init__(
        self,
        now: Situation,
        text: str,
        tokens: Sequence[Token],
        slots: Mapping[str, SlotReader],
        pronouns: Mapping[str, Who] | None = None,
        subject: Who | None = None,
    ) -> None:
        """For a second sentence that starts with its verb, `subject` is whoever the first was about."""
        self.now, self.text, self.tokens, self.subject = now, text, tokens, subject
        self.words = tuple(token.word for token in tokens)
        self.names = Names(now.state, tokens, now.keywords, pronouns)
        if not _ONESELF.isdisjoint(self.words):
            doer = subject or next((who for who, _ in self.names.lists_at(0)), None)
            oneself = dict.fromkeys(_ONESELF, doer) if doer else {}
            self.names = Names(now.state, tokens, now.keywords, {**(pronouns or {}), **oneself})
        self.reached = 0  # no row has a place for the word there
        self._slots = slots
        self._filled: dict[tuple[str, int], list[Filling]] = {}

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, at: int) -> str:
        return self.words[at] if at < len(self.words) else ""

    def fill(self, slot: str, at: int) -> list[Filling]:
        if (slot, at) not in self._filled:
            self._filled[slot, at] = list(self._slots[slot](self, at))
        return self._filled[slot, at]

    def phrases(self, at: int, most: int) -> Iterable[tuple[str, int]]:
        """The words from there on, the most first."""
        ends = range(min(at + most, len(self)), at, -1)
        return ((" ".join(self.words[at:end]), end) for end in ends)

    def typed(self, at: int, end: int) -> str:
        """As it was typed, with any fillers."""
        start = self.tokens[at - 1].end if at else self.tokens[0].start
        return self.text[start : self.tokens[end - 1].end].strip()

    def without_the_first_filler(self, at: int, end: int) -> str:
        return self.text[self.tokens[at].start : self.tokens[end - 1].end]
