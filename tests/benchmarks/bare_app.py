"""The floor for the benchmark: the least Textual app that takes a line."""

from textual.app import App
from textual.widgets import Input


class Bare(App):
    def compose(self):
        line = Input(placeholder="ready")
        line.cursor_blink = False
        yield line


Bare().run()
