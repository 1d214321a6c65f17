"""A fight for tests to type at."""

import subprocess
import sys

import pytest

from tracker.engine.errors import Refused

TRACKER = [sys.executable, "-m", "tracker"]


def tracker(*arguments, typed="", **options):
    """Run the real command."""
    return subprocess.run(
        [*TRACKER, *map(str, arguments)], input=typed, capture_output=True, encoding="utf-8", **options
    )


class Table:
    def __init__(self, user_data, name, rules):
        self.user_data = user_data
        self.fight = user_data.open(user_data.folder.named(name), rules)
        self.said = ""

    def type(self, *lines):
        for line in lines:
            self.said = " ".join(note.text for note in self.fight.submit(line).notes)
        return self

    def refuses(self, line, saying=""):
        before = self.state, self.fight.waiting.open, len(self.fight.journal.records)
        with pytest.raises(Refused) as refusal:
            self.fight.submit(line)
        assert saying.lower() in str(refusal.value).lower()
        assert refusal.value.__cause__ is None, "a fault, not a refusal"
        assert (self.state, self.fight.waiting.open, len(self.fight.journal.records)) == before

    def restart(self):
        self.close()
        self.fight = self.user_data.open(self.fight.path)
        return self

    def close(self):
        self.fight.close()

    def __getitem__(self, id):
        return self.state[id]

    def left(self, id, pool=None):
        return self[id].pools[pool or self.fight.ruleset.main_pool].current

    def conditions(self, id):
        return [each.name for each in self[id].conditions]

    def entry(self, number):
        return self.fight.journal.entries[number - 1]

    @property
    def state(self):
        return self.fight.state

    @property
    def asking(self):
        return self.fight.waiting.question

    @property
    def dice(self):
        return [die.sides for die in self.asking.dice]
