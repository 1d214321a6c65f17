"""One name for each key, whichever terminal, protocol or keyboard layout sent it."""

import re

from textual.events import Key

from tracker.engine.text import safe

# The kitty protocol reports these when they are pressed alone.
_MODIFIER = re.compile(
    r"(left|right)_(shift|control|alt|super|hyper|meta)|iso_level[35]_shift|(caps|num|scroll)_lock"
)
_KEYPAD = {
    "add": Key("plus", "+"),
    "subtract": Key("minus", "-"),
    "multiply": Key("asterisk", "*"),
    "divide": Key("slash", "/"),
    "decimal": Key("full_stop", "."),
    "equal": Key("equals_sign", "="),
    "separator": Key("comma", ","),
}
_SAME_KEY = {
    "alt+escape": "escape",
    "ctrl+j": "enter",
    "shift+enter": "enter",
    "ctrl+h": "backspace",
    "shift+backspace": "backspace",
    "shift+space": "space",
    "ctrl+backspace": "ctrl+w",
    "alt+backspace": "ctrl+w",
    "alt+b": "ctrl+left",
    "alt+f": "ctrl+right",
    "alt+left": "ctrl+left",
    "alt+right": "ctrl+right",
    "alt+shift+left": "ctrl+shift+left",
    "alt+shift+right": "ctrl+shift+right",
}
# The letters of other layouts, in the order of the keys that they are on. A space is a key with none.
_LATIN = "qwertyuiopasdfghjklzxcvbnm"
_LAYOUTS = (
    "йцукенгшщзфывапролдячсмить",  # Russian
    "           і              ",  # Ukrainian, where it differs
    " ςερτυθιοπασδφγηξκλζχψωβνμ",  # Greek
    "  קראטוןםפשדגכעיחלךזסבהנמצ",  # Hebrew
)
_ON_THE_SAME_KEY = {
    letter: latin
    for layout in _LAYOUTS
    for letter, latin in zip(layout, _LATIN, strict=True)
    if letter != " "
}


def usual_key(event: Key) -> Key | None:
    """The key as bindings and inputs know it. None if it is no key by itself."""
    modifiers, _, name = event.key.rpartition("+")
    if _MODIFIER.fullmatch(name):
        return None
    if "ctrl" in modifiers:
        key = f"{modifiers}+{_ON_THE_SAME_KEY.get(name, name)}"
        return Key(_SAME_KEY.get(key, key), None)
    if name in _KEYPAD and not event.is_printable:
        return _KEYPAD[name].copy()
    character = safe(event.character or "") if event.is_printable else ""
    key = _SAME_KEY.get(event.key, event.key)
    return Key(key, " " if key == "space" else character or None)
