"""The players' view, drawn to be read from across a table."""

from functools import lru_cache

from pyfiglet import Figlet
from rich.cells import cell_len

from tracker.engine.combatant import PARTY, split_copy_number
from tracker.engine.events import Tone
from tracker.engine.ruleset import Span
from tracker.engine.sheet import Pool
from tracker.engine.text import comparable, listed
from tracker.reports.players import PlayersView, Seen
from tracker.ui.content.card import side_tone
from tracker.ui.content.rows import Row, centred, clip, fit, gauge, joined, width_of

# A foe's gauge has only as many steps as there are words for it, and so tells no more.
_HEALTH: dict[str, tuple[Tone, int]] = {
    "unhurt": ("good", 4), "hurt": ("warning", 2), "badly hurt": ("bad", 1), "down": ("quiet", 0),
    "dead": ("quiet", 0), "fled": ("quiet", 0), "surrendered": ("quiet", 0),
}  # fmt: skip
_FONTS = ("blocky", "ansi_regular", "future")  # the largest first
_MOST_ROWS_EACH = 5


def banner(view: PlayersView, width: int, height: int) -> list[Row]:
    """Who is up, in letters as large as will fit, over a bar that says the same."""
    up = [who for who in view.order if who.up]
    if not up or view.is_over:
        return [centred(view.headline, width, "loud")]
    is_party, names = up[0].side == PARTY, listed((who.name for who in up), most=5)
    bar = centred(
        f"▶ {names} {'is' if len(up) == 1 else 'are'} up ◀", width, "loud pc" if is_party else "loud foe"
    )
    letters = _large(_in_a_word(up), width, height - 3)
    if not letters:
        margin = centred("", width, bar[0].tone)
        return [margin, bar, margin] if height >= 3 else [bar]
    return [[], *(centred(line, width, "pc" if is_party else "foe") for line in letters), [], bar]


def _in_a_word(up: list[Seen]) -> str:
    if len(up) == 1:
        return up[0].name
    kinds = {split_copy_number(who.name)[0] for who in up}
    return kinds.pop() if len(kinds) == 1 else up[0].side


@lru_cache(maxsize=64)
def _large(name: str, width: int, height: int) -> list[str]:
    """Nothing, if the name does not fit or has letters that the fonts lack."""
    letters = comparable(name).upper()
    for font in _FONTS if letters.isascii() else ():
        lines = [line for line in Figlet(font, width=10_000).renderText(letters).splitlines() if line.strip()]
        widest = max(map(len, lines), default=0)
        if len(lines) <= height and widest <= width:
            return [line.ljust(widest) for line in lines]
    return []


def order(view: PlayersView, width: int, height: int) -> tuple[list[Row], list[int]]:
    """The rows, spread over the height, and those of whoever is up. A crowd starts from that one."""
    up = next((at for at, who in enumerate(view.order) if who.up), 0)
    shown = view.order if len(view.order) <= height else (view.order[up:] + view.order[:up])[:height]
    if not shown:
        return [], []
    names = min(width // 4, max(cell_len(who.name) for who in shown))
    bar = min(width // 3, width - 2 - max(width_of(_row(who, names, 0)) for who in shown))
    each = min(_MOST_ROWS_EACH, height // len(shown))
    rows: list[Row] = [[] for _ in range((height - each * len(shown)) // 2)]
    highlighted: list[int] = []
    for who in shown:
        above, below = (each - 1) // 2, each // 2
        if who.up:
            highlighted += range(len(rows), len(rows) + 2 * above + 1)
        rows += [*([] for _ in range(above)), clip(_row(who, names, bar), width), *([] for _ in range(below))]
    return rows, highlighted


def _row(who: Seen, names: int, bar: int) -> Row:
    marker = Span(" ▶ up   ", "key") if who.up else Span("   next " if who.next else " " * 8, "great")
    is_gone = bool(who.health) and not _HEALTH[who.health][1]
    row = [marker, Span(f"{fit(who.name, names)}  ", "quiet" if is_gone else side_tone(who.side))]
    facts = [Span(f"{label} {pool.current}/{pool.max}") for label, pool in who.pools.items()]
    facts += [Span(f"{name} ×{left}") for name, left in who.uses.items()]
    if who.health and bar >= 5:
        pool = next(iter(who.pools.values()), Pool(_HEALTH[who.health][1], 4))
        row += [*gauge(pool, bar), Span(" ")]
    in_words = who.health and (not who.pools or is_gone)
    health = [Span(who.health, _HEALTH[who.health][0])] if in_words else []
    return row + joined([*facts[:1], *health, *(Span(it, "warning") for it in who.conditions), *facts[1:]])
