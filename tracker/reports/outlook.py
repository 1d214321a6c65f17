"""What a forecast found, as figures, as sentences and as JSON."""

from itertools import accumulate
from math import sqrt

from msgspec import Struct, to_builtins

from tracker.engine.combatant import NEUTRAL, split_copy_number
from tracker.engine.encounter import Encounter
from tracker.engine.outcomes import percent
from tracker.engine.ruleset import Ruleset
from tracker.engine.saving_throws import USUAL_NUMBER
from tracker.engine.text import by_its_title, counted, listed, with_a_full_stop

STALEMATE_ROUNDS = 100
_ASSUMED = (
    "Assumes that foes and a careless party attack a random standing enemy, from the present turn on, "
    "and use no items. A careful party goes for the weakest, and drinks a potion when down to a third. "
    "An area catches every enemy, and each uses the attack that does most against its target."
)
_Z = 1.96  # 95% confidence


class Cost(Struct, frozen=True):
    """What a fight takes of one pool, or of one thing's uses, on average."""

    name: str
    mean: float
    out_of: int

    def __str__(self) -> str:
        return f"{self.name} {self.mean:.1f} of {self.out_of}"


class Member(Struct, frozen=True):
    """How one of the party fares."""

    id: str
    name: str
    goes_down: float
    costs: list[Cost]


class Figures(Struct, frozen=True):
    """Of one way of playing. All but `fights` are shares of those."""

    fights: int
    wins: float
    stalemates: float
    loses_a_pc: float
    rounds: dict[int, float]  # by length, shortest first
    party: list[Member]

    @property
    def margin(self) -> float:
        """Of `wins`: half the width of the Wilson interval, which stays honest near 0% and 100%."""
        n, p = self.fights, self.wins
        return _Z * sqrt(p * (1 - p) / n + _Z**2 / (4 * n * n)) / (1 + _Z**2 / n)

    @property
    def chance(self) -> str:
        return f"{percent(self.wins)} ±{self.margin * 100:.1f} points"

    def rounds_at(self, share: float) -> int:
        """The length that more than this share of the fights stay within."""
        so_far = zip(self.rounds, accumulate(self.rounds.values()), strict=True)
        return next(length for length, within in so_far if within > share)


class Outlook(Struct, frozen=True):
    """Both ways of playing one fight."""

    careless: Figures
    careful: Figures
    ignored: list[str]  # what is by hand, each after whose it is
    harmless: list[str]  # the names of those who have no attack that acts
    others: dict[str, Figures]  # careless play with one assumption changed, by the words for that

    def chance(self, figures: Figures) -> str:
        """The margin covers only the dice, so it would mislead where abilities are left out."""
        return f"{percent(figures.wins)}, roughly" if self.ignored else figures.chance


class Curve(Struct, frozen=True):
    """The outlook, by how many of one creature join."""

    creature: str
    points: dict[int, Outlook]

    @property
    def largest(self) -> Outlook:
        return self.points[max(self.points)]


def ignored(state: Encounter) -> list[str]:
    standing = [who for who in state.in_order() if who.is_still_to_beat]
    return list(
        dict.fromkeys(
            f"{split_copy_number(who.name)[0]}: {text}" for who in standing for text in who.all_by_hand
        )
    )


def harmless(ruleset: Ruleset, state: Encounter) -> list[str]:
    fighters = [who for who in state.in_order() if who.is_still_to_beat and not ruleset.is_marker(who)]
    return list(
        dict.fromkeys(
            split_copy_number(it.name)[0] for it in fighters if not it.attacks and it.side != NEUTRAL
        )
    )


def assumptions(ruleset: Ruleset) -> str:
    number = f"A save with no number must reach {USUAL_NUMBER}." if ruleset.saves.needs_a_number else ""
    return " ".join(filter(None, [_ASSUMED, number, ruleset.tactics]))


def left_out(outlook: Outlook) -> list[str]:
    """Sentences, to stand beside the headline. A long ability goes by its first words."""
    lines = []
    if outlook.ignored:
        by_owner: dict[str, list[str]] = {}
        for owner, _, text in (each.partition(": ") for each in outlook.ignored):
            by_owner.setdefault(owner, []).append(by_its_title(text))
        named = " ".join(
            with_a_full_stop(f"{owner}: {'; '.join(texts)}") for owner, texts in by_owner.items()
        )
        lines.append(f"That is rough, because it leaves out what is by hand. {named}")
    if outlook.harmless:
        lines.append(f"No attack that acts, and so no damage: {listed(outlook.harmless)}.")
    return lines


def hangs_on(outlook: Outlook) -> list[str]:
    return [
        f"{words}: {percent(figures.wins)} with careless play." for words, figures in outlook.others.items()
    ]


def in_words(outlook: Outlook) -> list[str]:
    """Careless play comes first."""
    careless, careful = outlook.careless, outlook.careful
    lines = [careless_headline(outlook), *left_out(outlook), *_details(careless)]
    lines += [careful_headline(outlook), *(f"Careful: {line}" for line in _details(careful))]
    for way, figures in (("Careless", careless), ("Careful", careful)):
        lines += [
            f"{way}: It costs {member.name} {', '.join(map(str, member.costs))}."
            for member in figures.party
            if member.costs
        ]
    return lines + hangs_on(outlook)


def careless_headline(outlook: Outlook) -> str:
    return f"The party wins {outlook.chance(outlook.careless)}, over {outlook.careless.fights:,} fights."


def careful_headline(outlook: Outlook) -> str:
    return f"That is with careless play. With careful play it wins {outlook.chance(outlook.careful)}."


def _details(figures: Figures) -> list[str]:
    low, middle, high = map(figures.rounds_at, (0.1, 0.5, 0.9))
    lines = [f"It takes about {counted(middle, 'round')}, counting this one (usually {low} to {high})."]
    if figures.stalemates:
        stalemates = percent(figures.stalemates)
        lines.append(f"Stalemate, with both sides standing after {STALEMATE_ROUNDS} rounds: {stalemates}.")
    return lines + [f"{member.name} goes down {percent(member.goes_down)}." for member in figures.party]


def as_json(found: Outlook | Curve) -> dict[str, object]:
    if isinstance(found, Curve):
        points = [{"count": count, **as_json(outlook)} for count, outlook in found.points.items()]
        return {"creature": found.creature, "points": points, "ignored": found.largest.ignored}
    ways = {"careless": found.careless, "careful": found.careful}
    others = [{"if": words, "wins": it.wins, "margin": it.margin} for words, it in found.others.items()]
    return {way: to_builtins(figures) | {"margin": figures.margin} for way, figures in ways.items()} | {
        "ignored": found.ignored,
        "harmless": found.harmless,
        "hangs_on": others,
    }
