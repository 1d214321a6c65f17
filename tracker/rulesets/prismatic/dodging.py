"""The dodge: who takes it, what it costs, and what it is weighed against."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from tracker.engine.answers import Answer
from tracker.engine.combatant import PARTY, Combatant
from tracker.engine.commands import Attack, Command
from tracker.engine.effects import Effect, of_kind
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.outcomes import percent
from tracker.engine.questions import Choice, Reaction, Roll
from tracker.engine.ruleset import HarmOf, OddsOf
from tracker.engine.scene import Scene
from tracker.engine.sheet_rules import SheetRules
from tracker.engine.swings import Swing, swings_of
from tracker.engine.text import as_one_word
from tracker.rulesets.prismatic import sheet

DODGER = "dodger"


def dodgers(command: Attack) -> list[str]:
    """`d` is every target, and `d a,b` only those."""
    if "d" in command.options:
        return list(command.targets)
    return [effect.subject for effect in of_kind(DODGER, command.effects)]


def check(scene: Scene, command: Attack, swings: Sequence[Swing]) -> None:
    attacks = Counter(target for swing in swings for target in swing.targets)
    for id in attacks if "d" in command.options else dodgers(command):
        target = scene[id]
        if id not in attacks:
            raise Refused(f"{target.name} is not attacked, and so has nothing to dodge.")
        if why := sheet.why_no_dodge(target, scene.state):
            raise Refused(f"{target.name} cannot dodge: {why}.")
        if attacks[id] > target.left("dex"):
            raise Refused(
                f"{target.name} cannot dodge {attacks[id]} attacks with {target.left('dex')} DEX left."
            )


def dodges(scene: Scene, swing: Swing, target: Combatant, *, declared: bool, may_ask: bool) -> bool:
    """Whether it does. If so, it pays."""
    attacker, pair = scene[swing.attacker], f"{swing.attacker}>{target.id}"
    if not (declared or may_ask):
        return False
    if sheet.why_no_dodge(target, scene.state):
        if declared:
            scene.warn(f"{target.name} has no DEX left to dodge {attacker.name}.")
        return False
    question = f"{target.name} may dodge for {sheet.dodge_cost(target)} DEX. Dodge?"
    if not declared and not scene.ask.choose(Choice(f"{pair} dodges", question, by=target.id)):
        return False
    die = sheet.dodge_die(target)
    paid = (
        scene.ask.roll(Roll(f"{pair} dodge", f"{target.name} pays DEX to dodge", (die,), by=target.id))
        if die
        else None
    )
    change = scene.spend(target.id, paid.total if paid else 1, "dex")
    scene.say(f"{attacker.name} → {target.name}{swing.named}: dodged for {paid or 1}. {change}.")
    return True


def as_a_reaction(
    target: Combatant, state: Encounter, attack: Attack, answers: Sequence[Answer], rules: SheetRules
) -> Reaction | None:
    """It stays open until a damage die falls against that target."""
    aimed_at = (answer.key.partition(">")[2].partition(" ")[0].split(",") for answer in answers)
    if (
        target.id in dodgers(attack)
        or sheet.why_no_dodge(target, state)
        or any(target.id in it for it in aimed_at)
    ):
        return None
    count = sum(target.id in swing.targets for swing in swings_of(attack, state, rules))
    die = sheet.dodge_die(target)
    # By name, since an id such as `e` would be read as an option if the entry were edited.
    option = "d" if len(attack.targets) == 1 else f"d {as_one_word(target.name)}"
    effects = () if len(attack.targets) == 1 else (Effect(DODGER, target.id),)
    declared = replace(attack, options=(*attack.options, option), effects=attack.effects + effects)
    cost = f"{count}d{die.sides}" if die else count
    return Reaction("Dodge", f"{cost} DEX", f"{sheet.dodge_cost(target)} DEX", declared)


def dodge_gamble(state: Encounter, command: Attack, odds_of: OddsOf) -> str:
    target = state[command.targets[0]]
    if target.id in dodgers(command) or sheet.why_no_dodge(target, state):
        return ""
    odds = odds_of(state)
    return (
        f"d dodges for {sheet.dodge_cost(target)} of {target.left('dex')} DEX left, "
        f"against {percent(1 - odds.damage.get(0, 0))} to be hurt (mean {float(odds.mean):.1f})"
    )


def dodge_if_it_pays(scene: Scene, attack: Attack, harm_of: HarmOf) -> list[Command]:
    """It pays when the attack would take a larger share of the Grit than the dodge would of the DEX."""
    able = [id for id in attack.targets if scene[id].side == PARTY]
    effects = []
    for target in [scene[id] for id in able if not sheet.why_no_dodge(scene[id], scene.state)]:
        alone = replace(attack, targets=(target.id,))
        harm, die, dex = harm_of(scene.state, alone), sheet.dodge_die(target), target.left("dex")
        attacks = len(scene.swings(alone)) if harm else 0
        cost = attacks * ((die.sides + 1) / 2 if die else 1)
        if attacks <= dex and harm > cost / (cost + dex):
            effects.append(Effect(DODGER, target.id))
    return [replace(attack, effects=tuple(effects))]
