"""Opening the fight that a command names."""

from argparse import Namespace

from tracker.cli.output import pass_on
from tracker.play.fight import Fight
from tracker.play.user_data import UserData


def fight_to_read(user_data: UserData, arguments: Namespace) -> Fight:
    fight = user_data.read(user_data.folder.locate(arguments.save), arguments.rules)
    pass_on(fight.notices)
    return fight
