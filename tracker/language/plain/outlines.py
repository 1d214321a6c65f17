"""The second table, for a sentence that the first does not spell out: its outline, details and short line.

An outline is the names and deeds in their order (deeds.py). The details (parts.py) may come anywhere.
In both, `a|b` is either and `?` makes one optional. A sentence fits only if every part of it is used.
"""

Outlines = tuple[tuple[str, str, str], ...]

_HOW = "weapon? option? check? number? dealt? dice? kind? most? twice? by_the_app?"
_AMOUNT = "dealt|number|dice kind? score?"
_ANSWER = "number|dealt|check|option|weapon|by_the_app"
_ROLL = "score? versus? number? bonus? agent?"

CORRECTIONS = (
    ("oops {attacker}? attack|deal?", "number|dealt wrong? kind?", "{another_number}"),
    ("oops {attacker} attack {who}", "number|dealt wrong? kind?", "{restated}"),
    ("oops {who} take|heal", "number|dealt wrong? kind?", "{restated}"),
    ("oops heal {who}", "number|dealt wrong? kind?", "{restated}"),
    ("oops attack? {target}", "", "{retargeted}"),
    ("oops {attacker} attack {target}", "", "{retargeted}"),
    ("oops? {attacker}? attack|take? {target} take? lift {who}", "", "{retargeted}"),
    ("oops {attacker}? attack|cast?", "option|weapon", "{with_an_option}"),
    ("oops {attacker}? miss", "", "{struck}"),
    ("oops? undo", "", "undo"),
)

OUTLINES = (
    ("{attacker}? try? take? attack {target}", _HOW, "{blow}"),
    ("{attacker}? try? take? attack {target} thing", "dealt option? check? kind?", "{blow}"),
    ("{attacker} try? take? attack thing {target}", "dealt kind?", "{blow_at_an_enemy}"),
    ("{attacker}? try? attack {target} thing", "dice option? number|dealt? kind?", "{blow}"),
    ("{attacker} cast thing {target} attack?", "dice? option? number?", "{thrown}"),
    ("{attacker}? kill {target}", "number|dealt weapon? option? kind?", "{blow}"),
    ("{attacker} attack {target} kill", "number|dealt weapon? option? kind?", "{blow}"),
    ("{attacker} cast|deal {target} attack?", f"weapon|check {_HOW}", "{blow_at_an_enemy}"),
    ("{attacker} {target} attack?", f"weapon|check|number|dealt {_HOW}", "{blow_at_an_enemy}"),
    ("{attacker} thing {target}", "dealt option? kind?", "{blow_at_an_enemy}"),
    ("{target} attack", f"agent {_HOW}", "{blow}"),
    ("{attacker} take? attack? miss {target}?", "weapon? number?", "{missed}"),
    ("{attacker} take? attack {target} miss", "weapon? number?", "{missed}"),
    ("{who} take", f"{_AMOUNT} agent? ailment?", "{harm}"),
    ("{who} attack", _AMOUNT, "{harm}"),
    ("{who}", f"{_AMOUNT} agent?", "{harm}"),
    ("thing take|deal|attack? {who} take?", _AMOUNT, "{harm_from_a_thing}"),
    ("{attacker} deal {who}", f"{_AMOUNT} weapon?", "{harm}"),
    ("{attacker} cast thing? attack|deal? {enemies} deal|attack|take?", f"{_AMOUNT} ailment?", "{harm}"),
    ("{who} cast? heal", f"{_AMOUNT} agent?", "{who} {gain}"),
    ("{attacker}? cast? heal|tend thing? {who} thing?", _AMOUNT, "{who} {gain}"),
    ("{attacker} give {who} heal? thing? potion heal?", _AMOUNT, "{drunk}"),
    ("{attacker} give|cast heal? potion heal? {who} heal?", _AMOUNT, "{drunk}"),
    ("{who} take|drink? heal? thing? potion heal?", _AMOUNT, "{drunk}"),
    ("{who} drink thing heal", _AMOUNT, "{drunk}"),
    ("{who} heal?", "full score?", "{who} +{all_lost}"),
    ("{who} heal", "score", "{who} +{all_lost}"),
    ("{attacker}? heal {who}", "full|score", "{who} +{all_lost}"),
    ("{attacker}? cast? heal {who}", "", "{how_much}"),
    ("{who} heal", "", "{how_much}"),
    ("{attacker} tend {who}", "", "{who} is stabilized"),
    ("{who} take|try? thing? save", _ROLL, "{saving}"),
    ("{who} take|try? save thing", f"score {_ROLL}", "{saving}"),
    ("thing? save {who}", _ROLL, "{saving}"),
    ("{who} pass|fail thing? save", "score? versus?", "{told_save}"),
    ("{who} thing? save pass|fail", "score? versus?", "{told_save}"),
    ("{who}? save? morale save?", "number?", "{who} morale {number}"),
    ("save? morale save? {who}", "number?", "{who} morale {number}"),
    ("{who} fail morale save? flee|run?", "", "{who} flees"),
    ("{who} pass morale? save?", "", "note {line}"),
    ("{who} take?", "condition duration? agent?", "{who} is {condition} {duration}"),
    ("{who} lift|heal", "condition|ailment", "{who} not {condition}{ailment}"),
    ("lift|heal {who}", "condition|ailment", "{who} not {condition}{ailment}"),
    ("{who} topple", "agent?", "{who} is prone"),
    ("{attacker} topple {who}", "", "{who} is prone"),
    ("{attacker} shove {who}", "condition duration?", "{who} is {condition} {duration}"),
    ("{attacker} shove {who} thing?", "", "{shoved}"),
    ("{who} drop", "agent?", "{who} is down"),
    ("{attacker} drop {who}", "", "{who} is down"),
    ("{who} stand", "", "{who} not {lying}"),
    ("{who} stand", "number kind", "{left}"),
    ("{attacker} thing? {who} stand", "", "{who} not {lying}"),
    ("{who} free", "agent? ailment?", "{who} not {held}"),
    ("{attacker} free {who}", "", "{who} not {held}"),
    ("{attacker} attack|thing {who} free", "", "{who} not {held}"),
    ("{who} try? flee", "", "{who} {flight}"),
    ("{who} run", "", "{who} flees"),
    ("{who} run", "", "{aside}"),
    ("{ally} thing? {other_ally}?", "", "{aside}"),
    ("{who} vanish", "", "{who} flees"),
    ("{who} vanish", "", "{hiding}"),
    ("{who} surrender", "", "{who} surrenders"),
    ("{who} return", "", "{who} returns"),
    ("{who} die", "agent?", "{who} dies"),
    ("{attacker}? kill {who}", "weapon?", "{who} dies"),
    ("{who}? take? thing? rest", "", "{resting} rest"),
    ("{who} end turn?", "", "{turn_over}"),
    ("{who} turn", "", "{turn_of}"),
    ("round", "number?", "{new_round}"),
    ("fight end", "", "end"),
    ("end fight", "", "end"),
)

ANSWERS = (
    ("{who}? try? attack|deal|take? thing? save? morale?", f"{_ANSWER} kind? score?", "{answer}"),
    ("attack {target}", f"{_ANSWER} kind?", "{answer}"),
)
