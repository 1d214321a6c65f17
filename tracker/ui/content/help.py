"""Help, built from the live verbs, keys and sheet fields."""

from collections.abc import Iterator

from tracker.actions.verbs import verbs_for
from tracker.engine.ruleset import Ruleset, Span
from tracker.engine.terms import Field
from tracker.engine.text import listed
from tracker.ui.content.rows import Row, hanging
from tracker.ui.keymap import DEFAULTS, UNBOUND, Keymap

_ATTACKS = """\
# Attacking
↓, Enter, Enter | Pick a target, declare the attack, and have the app roll
w 7 | Whoever is up attacks w, and the die showed 7. Ids are in the first column
w r | The app rolls. In the log, its dice are {7} and typed ones [7]
w =9 | The player called a total, with their modifiers in it
w /knife 3 | Another weapon, which stays in hand; or improvised dice, /2d6
w>a 5 | w attacks a, out of turn
g*>a r | Many at once: g1,g3 or g*, or pcs, party, allies, foes or a side's name
t>a /claws /bite | Several weapons, one after the other
again | The same attack as last time, with new dice
# Or say it plainly. The preview shows the short form
ana hits wolf for 7 | Also: ana attacks wolf, ana stabs wolf with knife 3
wolf takes 5, heal ana 3 | Also: wolf hp 10, for what is left
ana prone, remove wolf | Also: end turn, roll initiative, 2d6+1, new fight
wolf's turn | Passes every turn before that one. Also: next round
oops, that was a 6 | Corrects the last attack, damage or healing
"""
_EFFECTS = """\
# Effects, in a condition's brackets or in a define
t is burning 3 (d6 each turn) | Damage as its turn starts, for 3 turns. In short: t is burning d6 3
heal 3 each turn | Healing, likewise. Correct any such tick with fix 12 4, or strike 12
{number} +2 | Any number of the sheet, while it lasts
no turn | Its turns are skipped
side foes | It is on that side while it lasts
4 at end of turn | A tick that comes as its turn ends
saves +2, max HP +5 | A bonus that always helps; a higher or lower maximum
resists fire, fearless | Any defence, while it lasts
"""
_ABILITIES = """\
# Abilities, in a stat line
2 claws (d6), claws (d6, x2) | Two attacks. With Multiattack (claws, bite), an attack makes them all
3 uses, 2/rest, 3/day, 1/fight | In brackets. So are 3/round, recharge 5-6 and recharge d4 rounds
potion (heal d6+1, 2 uses) | An item, for use. So is ward (gives shielded 2, 1/rest)
on OUTCOME: prone 2 | In a weapon's brackets, or as a part. Text in quotes is announced
gaze (DEX save or paralysed 2) | An attack with no attack roll: s>a /gaze. Also: or 3d6 fire, half
on hit: STR save or poisoned 2 | A save that follows the attack
immune to fire, resists cold | Also: vulnerable to acid, immune except fire, immune to mundane
a>o fire, o -5 fire | Damage of that type. “anyway” overrules a defence
on death: d6, at half: enraged | Offered against whoever felled it; given to itself, once
in round 3, for 2 rounds | It arrives then; it leaves after so many turns
Regenerates 3 (unless fire) | It heals each turn, but not after that damage
Morale 7, fearless | It may flee when its side has losses; it never does
bite (d6, "+2 in a pack") | In quotes, a rule is by hand: it is shown, and left to you
"""


def help_rows(ruleset: Ruleset, keymap: Keymap, width: int) -> list[Row]:
    rows: list[Row] = []
    for line in _lines(ruleset, keymap):
        if line.startswith("# "):
            if rows:
                rows.append([])
            rows.append([Span(line.removeprefix("# "), "round")])
        else:
            term, _, meaning = line.partition(" | ")
            rows += hanging(Span(term, "strong"), meaning, min(36, width // 3), width)
    return rows


def _lines(ruleset: Ruleset, keymap: Keymap) -> Iterator[str]:
    verbs = verbs_for(ruleset)
    yield from _ATTACKS.splitlines()
    yield from (
        f"w {each.usage} | {each.meaning[0].upper()}{each.meaning[1:]}" for each in ruleset.attack_options
    )
    yield from _keys(keymap, {word: verb.meaning for word, verb in verbs.items()})
    yield "# Other lines. Left out, WHO is whoever is up"
    yield from (
        f"{it.usage} | {it.meaning}"
        for it in list(verbs.values())[1:]
        if it.usage and it.word not in DEFAULTS
    )
    yield from _effects(ruleset)
    yield "# Stat lines: the name, then any parts between commas"
    yield f"For example | {ruleset.example}"
    yield f"The sheet | {', '.join(map(_example, ruleset.fields))}"
    yield "Any sheet | pc, ally, neutral, side guards, hidden, init 18, init +2, HP 9/14, HP 2d6"
    yield "Also | a counter such as Arrows 12/12, and any trait"
    yield "With set, also | name Bob, without knife, foe"
    if ruleset.weapon_names:
        yield f"Ready-made weapons | {listed(ruleset.weapon_names)}"
    yield from _ABILITIES.splitlines()
    yield f"OUTCOME | {listed(dict.fromkeys(ruleset.moments.values()), 'or')}"
    yield from ruleset.help.splitlines()
    yield "# House rules, with the default first"
    yield from (
        f"house {it.name} | {it.meaning}: {listed(it.values, 'or')}" for it in ruleset.all_house_rules
    )


def _effects(ruleset: Ruleset) -> Iterator[str]:
    number = next((field.label for field in ruleset.fields if field.kind == "number"), "init")
    yield from _EFFECTS.format(number=number).splitlines()
    yield from (f"{word.usage} | {word.meaning}" for word in ruleset.effect_words if not word.refusal)
    yield "until end of a, until start of a | A duration, as are 2 and d4 rounds"
    yield "until save dex, and any vs 12 | The test is offered as each of its turns ends"


def _keys(keymap: Keymap, meanings: dict[str, str]) -> Iterator[str]:
    yield "# Keys. If the terminal takes one for itself, type its word"
    yield "Enter, Esc | Apply the line; clear it, then cancel the action"
    yield "↑ ↓, Tab | Write a combatant's id; complete a word"
    yield "PgUp, PgDn | Scroll the log"
    for action in (*DEFAULTS, *UNBOUND):
        if not keymap.label(action):
            continue
        if action == "history":
            yield f"{keymap.label(action)} | Search the lines typed before"
        else:
            yield f"{keymap.label(action)}, {action} | {meanings[action]}"


def _example(field: Field) -> str:
    if field.kind == "choice":
        return f"{field.example} {field.label}"
    return field.example if field.kind == "phrase" else f"{field.label} {field.example}".strip()
