"""Every command word: the table behind the line, completion, help and the palette."""

import re
from functools import partial

from msgspec.structs import replace

from tracker.actions import abilities, conditions, leaving, morale, order, pools, sheets, testing, ticks
from tracker.actions.joining import Joining
from tracker.actions.party import BOTH, Party, follow
from tracker.engine import limits, turns
from tracker.engine.attacks import make_attack
from tracker.engine.commands import (
    ATTACK,
    BONUS,
    DAMAGE_SIGN,
    DEALER,
    HEALING_SIGN,
    LONG,
    ROLLED,
    Dies,
    FreeRoll,
    SetHouseRule,
)
from tracker.engine.effects import MORALE, Ends, ForcesSave, Versus
from tracker.engine.events import HouseRuleSet
from tracker.engine.ruleset import ANYWAY_OPTION, Action, Option, Ruleset, Verb
from tracker.engine.scene import Scene
from tracker.engine.status import DEAD, FLED, SURRENDERED
from tracker.engine.swings import ANYWAY
from tracker.engine.triggers import set_off_by_death
from tracker.language import details
from tracker.language.consequences import read_outcome
from tracker.language.who import SIDES

ANY = ".+"
_REST, _TEST = "rest", "test"
_WORD_OF_A_NAME = r"(?!(?:on|and|for|anyway|r|y|n)(?: |$))[^\W\d][^\s=]*"
_WORDS_OF_A_NAME = rf"(?:/?{_WORD_OF_A_NAME}(?: {_WORD_OF_A_NAME})*)?"
_NUMBER_TO_REACH = "vs|dc|versus|against"
# These ask for something other than a change to the fight, so the referee never sees them.
SCREEN_WORDS = (
    "edit",
    "forecast",
    "saveas",
    "players",
    "phones",
    "library",
    "home",
    "new",
    "theme",
    "palette",
    "help",
    "quit",
)


def verbs_for(ruleset: Ruleset, *, practice: bool = False) -> dict[str, Verb]:
    reserved = {*SIDES, "party"}
    joining, party = Joining(reserved), Party(practice)
    verbs = [
        replace(ruleset.verb(ATTACK), act=make_attack),
        Verb(DAMAGE_SIGN, "WHO -5 [fire|pool]", "Damage", pools.damage,
             text=details.ADJUSTMENT, read=partial(details.read_adjustment, ruleset),
             options=(Option("from WHO", "who dealt it", "from", DEALER, names="effects"), ANYWAY_OPTION)),
        Verb(HEALING_SIGN, "WHO +5 [pool|temp]", "Heal", pools.heal,
             text=details.ADJUSTMENT, read=partial(details.read_adjustment, ruleset), heals=True),
        Verb("next", "next", "Next turn", turns.next_turn, "never"),
        Verb("add", "add [4] STATLINE|NAME|party", "Add combatants; alone, by form", joining.add, "never",
             text="(?![0-9]+ (?:hp|damage) to ).*"),
        *(verb for verb in ruleset.verbs if verb.word != _REST),
        *([] if any(verb.word == _TEST for verb in ruleset.verbs) else [_test(ruleset)]),
        _rest(ruleset),
        Verb("is", "WHO is prone [2] [(EFFECTS)]", "Apply a condition", conditions.change,
             text=ANY, read=partial(details.read_conditions, ruleset)),
        Verb("not", "WHO not prone|down", "End a condition, or stand up", conditions.change,
             text=ANY, read=partial(details.read_lifted_conditions, ruleset)),
        *_newer_verbs(ruleset, joining.add),
        Verb("init", "[WHO] init [14]", "Set or roll initiative", order.initiative, "nobody",
             text="(?:-?[0-9]+$)?", takes_number=True),
        Verb("hold", "hold", "Hold the turn", turns.hold),
        Verb("act", "WHO act", "Take an owed turn now", turns.act),
        Verb("before", "WHO before WHO", "Move earlier in the order", order.move,
             text=ANY, read=details.read_placement),
        Verb("after", "WHO after WHO", "Move later in the order", order.move,
             text=ANY, read=partial(details.read_placement, after=True)),
        Verb("set", "WHO set PARTS", "Change the sheet", sheets.set_parts,
             text=ANY, read=partial(details.read_sheet_change, ruleset), may_swallow_a_name=True),
        Verb("edit", "WHO edit", "Change the sheet by form", None),
        Verb("remove", "WHO remove", "Take out of the fight", sheets.remove, includes_out=True),
        Verb("hide", "WHO hide", "Hide from the players' view", partial(sheets.set_hidden, True)),
        Verb("reveal", "WHO reveal", "Show in the players' view", partial(sheets.set_hidden, False)),
        Verb("save", "WHO save", "Store in the library", party.save, judged=False,
             includes_out=True),
        Verb("note", "[WHO] note TEXT", "Note in the log or on a card", sheets.note, "nobody", text=ANY,
             as_typed=True),
        Verb("roll", "roll 2d6+1 [morale]", "Have the app roll", _roll, "never",
             text=details.FREE_ROLL, read=details.read_free_roll),
        Verb("undo", "undo", "Undo", None, "never"),
        Verb("redo", "redo", "Redo", None, "never"),
        Verb("cancel", "cancel", "Drop the unfinished action", None, "never"),
        Verb("fix", "fix 14 [LINE]", "Correct that entry of the log", None, "never", text="[0-9]+(?: .+)?",
             as_typed=True),
        Verb("strike", "strike 14", "Delete that entry of the log", None, "never", text="[0-9]+"),
        Verb("house", "house RULE VALUE", "Set a house rule", _house, "never",
             text=".*", read=details.read_house_choice),
        Verb("forecast", "forecast [1-8 goblin]", "Simulate the fight from here", None, "never", text=".*"),
        Verb("end", "end", "Finish the fight, and recap", party.end, "never", judged=False,
             options=(Option(BOTH, "the newer sheet, with this fight's losses"),)),
        Verb("saveas", "saveas NAME|PATH", "Save elsewhere, and go on there", None, "never", text=ANY,
             as_typed=True),
        Verb("players", "players", "Players' view, on and off", None, "never"),
        Verb("phones", "phones [off|renew]", "Put the fight on the players' phones", None, "never",
             text="(?:on|off|renew)?", gives_way_to_names=True),
        Verb("library", "library", "Browse the library", None, "never"),
        Verb("home", "home", "Other fights", None, "never"),
        Verb("new", "new", "Start a new fight", None, "never", gives_way_to_names=True),
        Verb("theme", "theme", "Switch between dark and light", None, "never"),
        Verb("palette", "palette", "Find any action", None, "never", gives_way_to_names=True),
        Verb("help", "help", "Help", None, "never"),
        Verb("quit", "quit", "Quit; all is saved", None, "never"),
    ]  # fmt: skip
    reserved |= {verb.word for verb in verbs if not verb.gives_way_to_names}
    return {verb.word: verb for verb in verbs}


def _newer_verbs(ruleset: Ruleset, add: Action) -> list[Verb]:
    """These give way to a name, and to a ruleset's own verb."""
    verbs = [
        Verb("use", "WHO use potion [on WHO]", "Use an item or ability", abilities.use,
             text=_WORDS_OF_A_NAME, is_action=True,
             options=(Option("on WHO", "on someone else", "on", names="targets"), ANYWAY_OPTION)),
        Verb("flees", "WHO flees", "Run from the fight", partial(leaving.leave, FLED)),
        Verb("surrenders", "WHO surrenders", "Give up", partial(leaving.leave, SURRENDERED)),
        Verb("returns", "WHO returns", "Come back after fleeing", leaving.come_back, includes_out=True),
        Verb("dies", "WHO dies", "Die outright", partial(leaving.leave, DEAD)),
        Verb("kill", "kill WHO", "Kill outright", None, stands_for=Dies()),
        Verb("surprise", "surprise WHO", "Make them lose a turn", None,
             stands_for=conditions.SURPRISE),
        Verb(MORALE, "[SIDE] morale", "Check morale", morale.check, "nobody",
             text=f"(?!(?:check|roll|test)$){_WORDS_OF_A_NAME}|"),
        Verb("define", "define stunned (no turn)", "Give a word effects; alone, list them",
             conditions.define, "never", text=".*", read=partial(details.read_definition, ruleset)),
        Verb("wave", "wave FIGHT", "Bring in the foes of a prepared fight", add, "never", text=ANY,
             as_typed=True),
        Verb("triggers", "WHO triggers WHO", "Set off its “on death”", set_off_by_death, takes_targets=True),
        Verb("as saved", "", "", follow),
        Verb("ticks from", "", "", ticks.tick),
    ]  # fmt: skip
    own = {verb.word for verb in ruleset.verbs}
    return [replace(verb, gives_way_to_names=True) for verb in verbs if verb.word not in own]


def _rest(ruleset: Ruleset) -> Verb:
    own = next((verb for verb in ruleset.verbs if verb.word == _REST), None)
    verb = own or Verb(_REST, "WHO rest", "Refill uses", None, gives_way_to_names=True)
    options = (*verb.options, Option(LONG, "also what comes back each day"))
    act = partial(abilities.rest, verb.act)
    return replace(
        verb, usage=f"{verb.usage} [{LONG}]", act=act, options=options, includes_out=True, heals=True
    )


def _test(ruleset: Ruleset) -> Verb:
    rules = ruleset.saves

    def outcome(found: re.Match[str]) -> ForcesSave:
        return ForcesSave(read_outcome(found["outcome"], ruleset), source=found["outcome"])

    options = (
        *(Option(word, "") for word in rules.options),
        Option("vs 12", "the number to reach", rf"(?:{_NUMBER_TO_REACH}) ?(?P<number>-?[0-9]+)",
               lambda found: Versus(limits.number(found["number"]))),
        Option("+2", "a bonus", r"(?P<amount>[+-][0-9]+)", BONUS),
        Option('ends "webbed"', "success ends that condition", r"""ends "?(?P<name>(?<=")[^"]+|[^\s"]+)"?""",
               lambda found: Ends(found["name"])),
        Option("or 2d6 half", "what falls on those who fail",
               rf"""or (?P<outcome>(?:["“][^"“”]*["”]|[^"“])+?)(?= {ROLLED} | r$| {ANYWAY}\b|$)""",
               outcome, keeps_case=True),
        ANYWAY_OPTION,
    )  # fmt: skip
    word = rf"(?!(?:{'|'.join([_NUMBER_TO_REACH, *rules.options, 'ends', 'or', 'r', ROLLED])})\b)[a-z]+"
    a_stat = "".join(rf" {stat}\b|" for stat in rules.stats)
    before_a_stat = rf"save(?={a_stat} (?:[a-z]+ )?(?:(?:{_NUMBER_TO_REACH}) ?[0-9]|or ))"
    return Verb(
        _TEST, f"{rules.usage} [or 2d6 half]", "Make a save or a test", testing.make_test,
        text=rf"(?:{word}(?: {word}){{0,{rules.words_in_a_stat - 1}}})?", options=options,
        other_word=before_a_stat, may_swallow_a_name=True,
    )  # fmt: skip


def _roll(scene: Scene, roll: FreeRoll) -> None:
    scene.title = f"Roll {roll.dice}"
    if roll.label:
        scene.hint(f"For: {roll.label}")
    rolled = scene.throw("roll", roll.label or "Any roll", roll.dice, unasked=True)
    subject = f"{roll.dice} {roll.label}".strip()
    scene.say(f"Roll {subject}: {rolled}.")


def _house(scene: Scene, choice: SetHouseRule) -> None:
    scene.ruleset.check_house_rule(choice.rule, choice.value)
    scene.emit(HouseRuleSet(choice.rule, choice.value))
    scene.say(f"House rule: {choice.rule} {choice.value}.")
