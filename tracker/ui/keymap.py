"""Which key enters which line, with the GM's own bindings checked."""

import re

from tracker.engine.text import listed
from tracker.storage.config import Config

DEFAULTS = {
    "next": "space",
    "undo": "ctrl+z",
    "redo": "ctrl+y",
    "help": "f1",
    "players": "f2",
    "theme": "f3",
    "palette": "ctrl+p",
    "library": "ctrl+l",
    "home": "ctrl+o",
    "saveas": "ctrl+s",
    "quit": "ctrl+q",
}
UNBOUND = ("add", "edit", "hold", "init", "forecast", "end")
# Ctrl with h, i, j or m arrives as another key, and Ctrl+C always quits.
_USABLE = re.compile(r"space|f(?:[1-9]|1[0-2])|ctrl\+[abd-gkln-z]|[!#$%&'(),.:;@\[\\\]^_`{|}~]")


class Keymap:
    """A key that types a character acts only on an empty line."""

    def __init__(self, config: Config) -> None:
        chosen = {}
        for action, key in config.keys.items():
            if action not in (*DEFAULTS, *UNBOUND):
                config.complain(
                    f"[keys] has no action “{action}”. It has {listed((*DEFAULTS, *UNBOUND), most=20)}."
                )
            elif not _USABLE.fullmatch(key):
                config.complain(
                    f"“{key}” cannot be the key for {action}. Use f1 to f12, a sign, space, "
                    "or ctrl+ a letter other than c, h, i, j and m."
                )
            else:
                chosen[action] = key
        while clash := _first_clash(chosen):
            action, other = clash
            config.complain(f"{action} cannot have “{chosen.pop(action)}”, which is the key for {other}.")
        self._keys = DEFAULTS | chosen
        self._actions = {" " if key == "space" else key: action for action, key in self._keys.items()}
        self._actions |= {"?": "help", "ctrl+c": "quit"}

    def action(self, key: str, line_is_empty: bool = True) -> str | None:
        return self._actions.get(key) if line_is_empty or len(key) > 1 else None

    def label(self, action: str, *, short: bool = False) -> str:
        key = self._keys.get(action, "").title()
        return key.replace("Ctrl+", "^") if short else key


def _first_clash(chosen: dict[str, str]) -> tuple[str, str] | None:
    keys = DEFAULTS | chosen
    clashes = (
        (action, other)
        for action in reversed(chosen)
        for other in keys
        if other != action and keys[other] == keys[action]
    )
    return next(clashes, None)
