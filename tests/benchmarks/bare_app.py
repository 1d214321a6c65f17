"""The floor for the benchmark: the least Textual app that shows each key."""

from textual.app import App
from textual.widgets import Static


class Bare(App):
    keys = 0

    def compose(self):
        yield Static("ready")

    def on_key(self):
        self.keys += 1
        self.query_one(Static).update(f"ready {self.keys}", layout=False)


Bare().run()
