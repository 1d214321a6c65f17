"""Every command word: the table behind the line, completion, help and the palette."""

import re

from tracker.actions import conditions, order, pools, sheets
from tracker.actions.joining import Joining
from tracker.actions.party import Party
from tracker.engine import turns
from tracker.engine.dice import DICE, read_dice
from tracker.engine.events import HouseRuleSet
from tracker.engine.ruleset import ADJUST, ATTACK, Command, Ruleset, Verb
from tracker.engine.scene import Scene
from tracker.engine.text import plain_dashes
from tracker.language.who import SIDES
from tracker.storage.library import Library

ANY = ".+"


def verbs_for(ruleset: Ruleset, library: Library, practice: bool = False) -> dict[str, Verb]:
    reserved = {*SIDES, "party"}
    joining, party = Joining(library, reserved), Party(library, practice)
    verbs = [
        ruleset.verb(ATTACK),
        Verb(
            ADJUST,
            "WHO -5, WHO +5 [pool|temp]",
            "Damage or heal",
            pools.adjust,
            text=pools.ADJUSTMENT,
            judged=True,
        ),
        Verb("next", "next", "Next turn", turns.next_turn, "never"),
        Verb(
            "add", "add [4] STATLINE|NAME|party", "Add combatants; alone, by form", joining.add, "never", ".*"
        ),
        *ruleset.verbs,
        Verb("is", "WHO is prone [2|until end of WHO]", "Apply a condition", conditions.apply, text=ANY),
        Verb("not", "WHO not prone|down", "End a condition, or stand up", conditions.lift, text=ANY),
        Verb(
            "init", "[WHO] init [14]", "Set or roll initiative", order.initiative, "nobody", "(?:-?[0-9]+$)?"
        ),
        Verb("hold", "hold", "Hold the turn", turns.hold),
        Verb("act", "WHO act", "Take an owed turn now", turns.act),
        Verb("before", "WHO before WHO", "Move earlier in the order", order.move, text=ANY),
        Verb("after", "WHO after WHO", "Move later in the order", order.move, text=ANY),
        Verb("set", "WHO set PARTS", "Change the sheet", sheets.set_parts, text=ANY, judged=True),
        Verb("edit", "WHO edit", "Change the sheet by form", None),
        Verb("remove", "WHO remove", "Take out of the fight", sheets.remove),
        Verb("hide", "WHO hide", "Hide from the players' view", sheets.hide_or_reveal),
        Verb("reveal", "WHO reveal", "Show in the players' view", sheets.hide_or_reveal),
        Verb("save", "WHO save", "Store in the library", party.save),
        Verb(
            "note", "[WHO] note TEXT", "Note in the log or on a card", sheets.note, "nobody", ANY, judged=True
        ),
        Verb("roll", "roll 2d6+1 [morale]", "Have the app roll", _roll, "never", f"{DICE}(?: .*)?"),
        Verb("undo", "undo", "Undo", None, "never"),
        Verb("redo", "redo", "Redo", None, "never"),
        Verb("cancel", "cancel", "Drop the unfinished action", None, "never"),
        Verb("fix", "fix 14 [LINE]", "Correct that entry of the log", None, "never", "[0-9]+(?: .+)?"),
        Verb("strike", "strike 14", "Delete that entry of the log", None, "never", "[0-9]+"),
        Verb("house", "house RULE VALUE", "Set a house rule", _house, "never", ".*"),
        Verb("forecast", "forecast", "Simulate the fight from here", None, "never"),
        Verb("end", "end", "Finish the fight, and recap", party.end, "never"),
        Verb("saveas", "saveas NAME|PATH.toml", "Save elsewhere, and go on there", None, "never", ANY),
        Verb("players", "players", "Players' view, on and off", None, "never"),
        Verb("library", "library", "Browse the library", None, "never"),
        Verb("home", "home", "Other fights", None, "never"),
        Verb("theme", "theme", "Switch between dark and light", None, "never"),
        Verb("help", "help", "Help", None, "never"),
        Verb("quit", "quit", "Quit; all is saved", None, "never"),
    ]
    reserved |= {verb.word for verb in verbs}
    return {verb.word: verb for verb in verbs}


def _roll(scene: Scene, command: Command) -> None:
    written = re.fullmatch(f"({DICE})( .*)?", plain_dashes(command.text), re.IGNORECASE)
    assert written  # the verb's own pattern
    dice, what_for = read_dice(written[1]), command.text[written.end(1) :]
    scene.say(
        f"Roll {dice}{what_for}: {scene.throw('roll', what_for.strip() or 'Any roll', dice, unasked=True)}."
    )


def _house(scene: Scene, command: Command) -> None:
    rule, _, value = command.text.lower().partition(" ")
    scene.ruleset.check_house_rule(rule, value)
    scene.emit(HouseRuleSet(rule, value))
    scene.say(f"House rule: {rule} {value}.")
