"""The two themes."""

from dataclasses import replace

from textual.theme import Theme

THEMES = {
    "dark": Theme(
        "tracker-dark",
        primary="#62d6f0", secondary="#f08fe0", accent="#f5e663",
        success="#6ee06e", warning="#f2c94c", error="#ff6b6b",
        foreground="#e4e7ee", background="#12151c", surface="#1b202b", panel="#263042",
        variables={"quiet": "#9099aa", "frame": "#4d576b"},
    ),
    "light": Theme(
        "tracker-light",
        primary="#0b4fb8", secondary="#9c1c8e", accent="#00757f",
        success="#147a1f", warning="#9a5b00", error="#c01818",
        foreground="#1c2028", background="#fdfcf9", surface="#efede6", panel="#dfe8f7",
        variables={"quiet": "#626873", "frame": "#a9adb5"},
        dark=False,
    ),
}  # fmt: skip


def in_16_colours(theme: Theme) -> Theme:
    """Avoid what would be rounded to colour on grey, or to yellow and cyan on white."""
    theme = replace(theme, panel=theme.background)
    return theme if theme.dark else replace(theme, warning=theme.error, accent=theme.secondary)
