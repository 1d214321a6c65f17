"""Which key does which action, with the GM's own bindings checked."""

import re

from textual.binding import Binding

from tracker.engine.text import listed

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
    "history": "ctrl+r",
}
UNBOUND = ("add", "edit", "hold", "init", "forecast", "end")
# Textual drops a binding whose declared key an input wants, even if the GM has given it another.
_DECLARED = {action: key for action, key in DEFAULTS.items() if key != "space"}
_SHOWN_AS = {"escape": "Esc", "question_mark": "?"}
# Ctrl with h, i, j or m arrives as another key, and Ctrl+C always quits.
_USABLE = re.compile(r"space|f(?:[1-9]|1[0-2])|ctrl\+[abd-gkln-z]|[!#$%&'(),.:;@\[\\\]^_`{|}~]")


def binding(id: str, action: str, description: str = "", *, show: bool = False) -> Binding:
    """One that the GM can give another key, under that id. It comes before an input's editing keys."""
    return Binding(_DECLARED.get(id, _no_key(id)), action, description or id, show, id=id, priority=True)


def key_label(key: str, *, short: bool = False) -> str:
    """`Ctrl+Z`, or in short `^Z`."""
    if key in _SHOWN_AS:
        return _SHOWN_AS[key]
    label = key if len(key) == 1 else key.title()
    return label.replace("Ctrl+", "^") if short else label


def _no_key(action: str) -> str:
    """A binding must have some key, so it gets one that no terminal sends."""
    return f"no_key_for_{action}"


class Keymap:
    """The key of each action. A key that types a character acts only on an empty line."""

    def __init__(self, keys: dict[str, str]) -> None:
        chosen = {}
        self.problems: list[str] = []  # with the keys that are not used
        for action, key in keys.items():
            if action not in (*DEFAULTS, *UNBOUND):
                self.problems.append(
                    f"[keys] has no action “{action}”. It has {listed((*DEFAULTS, *UNBOUND), most=20)}."
                )
            elif not _USABLE.fullmatch(key):
                self.problems.append(
                    f"“{key}” cannot be the key for {action}. Use f1 to f12, a sign, space, "
                    "or ctrl+ a letter other than c, h, i, j and m."
                )
            else:
                chosen[action] = key
        while clash := _first_clash(chosen):
            action, other = clash
            self.problems.append(
                f"{action} cannot have “{chosen.pop(action)}”, which is the key for {other}."
            )
        self._keys = _with_defaults(chosen)
        self._actions = {" " if key == "space" else key: action for action, key in self._keys.items()}
        self._actions |= {"?": "help", "ctrl+c": "quit"}

    def action(self, key: str, line_is_empty: bool = True) -> str | None:
        return self._actions.get(key) if line_is_empty or len(key) > 1 else None

    def label(self, action: str, *, short: bool = False) -> str:
        return key_label(self._keys.get(action, ""), short=short)

    def rebound(self) -> dict[str, str]:
        """The keys that differ from the declared ones, by their bindings' ids, as Textual takes them."""
        keys = {action: _no_key(action) for action in DEFAULTS} | self._keys
        changed = {action: key for action, key in keys.items() if key != _DECLARED.get(action)}
        return {action: "comma" if key == "," else key for action, key in changed.items()}


def _with_defaults(chosen: dict[str, str]) -> dict[str, str]:
    keys = DEFAULTS | chosen
    # A config may have given Ctrl+R away before it had a use.
    if "history" not in chosen and DEFAULTS["history"] in chosen.values():
        del keys["history"]
    return keys


def _first_clash(chosen: dict[str, str]) -> tuple[str, str] | None:
    keys = _with_defaults(chosen)
    clashes = (
        (action, other)
        for action in reversed(chosen)
        for other in keys
        if other != action and keys[other] == keys[action]
    )
    return next(clashes, None)
