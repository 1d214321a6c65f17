"""Our two themes, and the style that each tone of text has in any theme."""

from dataclasses import replace

from textual.theme import BUILTIN_THEMES, Theme

from tracker.engine.events import Tone

TONES: dict[Tone, str] = {
    "": "",
    "quiet": "$foreground-muted",
    "turn": "$foreground-muted",
    "strong": "bold",
    "good": "$text-success",
    "bad": "$text-error",
    "great": "bold $text-accent",
    "warning": "$text-warning",
    "clock": "$text-warning",
    "error": "bold $text-error",
    "round": "bold $text-primary",
    "key": "bold $text-primary",
    "pc": "$text-primary",
    "foe": "$text-secondary",
    "cursor": "reverse",
    "paper": "#000000 on #ffffff",
    "loud": "bold reverse",
    "loud good": "bold reverse $text-success",
    "loud bad": "bold reverse $text-error",
    "loud great": "bold reverse $text-accent",
    "loud pc": "bold reverse $text-primary",
    "loud foe": "bold reverse $text-secondary",
}
_ROLES = ("primary", "secondary", "accent", "success", "warning", "error")

_DARK = Theme(
    "dark",
    primary="#62d6f0", secondary="#f08fe0", accent="#f5e663",
    success="#6ee06e", warning="#f2c94c", error="#ff7b7b",
    foreground="#e4e7ee", background="#12151c", surface="#1b202b", panel="#263042",
    variables={"foreground-muted": "#9aa3b4", "border-blurred": "#4d576b"},
)  # fmt: skip
_LIGHT = Theme(
    "light",
    primary="#0b4fb8", secondary="#9c1c8e", accent="#006a73",
    success="#126e1c", warning="#8a5200", error="#b81616",
    foreground="#1c2028", background="#fdfcf9", surface="#efede6", panel="#dfe8f7",
    variables={"foreground-muted": "#5c626d", "border-blurred": "#a9adb5"},
    dark=False,
)  # fmt: skip
THEME_NAMES = (_DARK.name, _LIGHT.name, *BUILTIN_THEMES)


def our_themes(color_system: str | None) -> list[Theme]:
    """The two, in colours that the terminal can show."""
    themes = [_DARK, _LIGHT]
    if color_system == "256":
        themes = [_in_256_colours(theme) for theme in themes]
    elif color_system == "standard":
        themes = [_in_16_colours(theme) for theme in themes]
    return [_for_stock_widgets(theme) for theme in themes]


def _in_256_colours(theme: Theme) -> Theme:
    """Tinted greys would be rounded to teal, and dark colours to paler ones."""
    if theme.dark:
        greys = {"foreground-muted": "#a8a8a8", "border-blurred": "#585858"}
        return replace(theme, background="#121212", surface="#1c1c1c", panel="#303030", variables=greys)
    greys = {"foreground-muted": "#585858", "border-blurred": "#a8a8a8"}
    return replace(
        theme, background="#ffffff", surface="#eeeeee", panel="#e4e4e4", variables=greys,
        primary="#005faf", accent="#005f5f", success="#005f00", warning="#5f5f00", error="#af0000",
    )  # fmt: skip


def _in_16_colours(theme: Theme) -> Theme:
    """Avoid what would be rounded to colour on grey, or to yellow and cyan on white."""
    theme = replace(theme, panel=theme.background)
    return theme if theme.dark else replace(theme, warning=theme.error, accent=theme.secondary)


def _for_stock_widgets(theme: Theme) -> Theme:
    """Textual would derive these by tinting, and so lose the contrast that the colours were chosen for."""
    variables = {f"text-{role}": getattr(theme, role) for role in _ROLES}
    variables |= {
        "footer-background": theme.background,
        "footer-key-foreground": theme.primary,
        "footer-description-foreground": theme.variables["foreground-muted"],
        "scrollbar": theme.variables["border-blurred"],
        "scrollbar-background": theme.background,
        "input-selection-background": f"{theme.primary} 35%",
    }
    return replace(theme, variables=theme.variables | variables)
