"""Opening the fight that a command names."""

from argparse import Namespace

from tracker.cli.output import pass_on
from tracker.fight import Fight
from tracker.shelf import Shelf


def fight_to_read(shelf: Shelf, arguments: Namespace) -> Fight:
    fight = shelf.read(shelf.folder.locate(arguments.save), arguments.rules)
    pass_on(fight.notices)
    return fight
