"""The plain phrases, as a table: what the GM says, and the short line that it stands for.

In a pattern, `a|b` is either word, `?` makes something optional, and `{slot}` is filled as slots.py says.
"""

ATTACK_WORDS = (
    "attack", "hit", "shoot", "shot", "strike", "struck", "slash", "bite", "bit", "claw", "stab", "punch",
    "kick", "smash", "bash", "swing", "fire", "blast", "zap", "gore", "sting", "slam", "cut", "chop", "lunge",
    "charge", "club", "hack", "cleave", "swipe", "smite", "pummel", "skewer", "slice", "maul",
    "spear", "jab", "stomp", "crush", "wallop", "scratch", "impale", "crit",
    "gash", "slug", "thump", "bludgeon",
)  # fmt: skip

# Other words for a verb. The palette finds it by these too. An s, d or ed at the end of any word is allowed.
OTHER_WORDS = {
    ">": ATTACK_WORDS,
    "+/-": ("damage", "dmg", "hurt", "takes", "heal", "hp"),
    "next": ("end turn", "start", "pass", "done"),
    "init": ("initiative",),
    "remove": ("delete",),
    "hold": ("wait", "delay"),
    "use": ("drink", "quaff", "eat", "cast"),
    "flees": ("flee", "fled", "run", "escape", "retreat"),
    "surrenders": ("surrender", "yield"),
    "returns": ("return",),
    "dies": ("died",),
    "reveal": ("unhide",),
    "quit": ("exit",),
    "end": ("end fight", "finish"),
}

GROUP_WORDS = {"enemies": "foes", "monsters": "foes", "heroes": "pcs", "players": "pcs"}
COUNTS = ("one", "two", "three", "four", "five", "six")
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
LEAD_INS = ("ok", "okay", "so", "and", "now", "then", "please", "let['’]?s", "oops", "sorry", "actually")

_TAKES = "all|both|each? takes|take|took|loses|lose|lost|suffers"
_PRONOUN = "he|she|they|it|i?"
_INIT = "initiative|init"
_DAMAGE = "damage|dmg|hurt"
_HEALS = "heals|heal|healed|regains|regain|gains|gain|recovers|gets"
_FIGHT = "fight|combat|encounter|battle"

PHRASES = (
    # Any short line, with names read loosely
    ("{text}", "{text}"),
    # Attacks
    (f"{_PRONOUN} {{attacker}}? {{attacks}} at|into? {{target}} {{how}}?", "{attack}"),
    ("{attacker} {target} {how}?", "{attack}"),
    ("{attacker}? > {target} {how}", "{attack}"),
    ("{target} for {total}", "{attack}"),
    ("{attacker} rolls|rolled a|an? {dice} against|vs|on|at {target}", "{attacker}>{target} {dice}"),
    ("{attacker} rolls|rolled a|an? {dice} to hit|attack {target}", "{attacker}>{target} {dice}"),
    (
        "{attacker}? throws|throw|fires|fire|shoots|swings|uses|use|casts|cast {weapon} "
        "at|on {target} {how}?",
        "{attack}",
    ),
    ("{attacker}? again on|at? {target}? {how}?", "{again}"),
    ("{attacker}? {attacks} again {how}?", "{again}"),
    ("{attacker}? {attacks} {target} again {how}?", "{again}"),
    # Damage and healing
    (f"{{who}} {_TAKES} {{amount}} {{kind}}? {{dice}}?", "{who} -{amount} {kind} {dice}"),
    (f"{_DAMAGE} {{who}} for|by? {{amount}} {{kind}}? {{dice}}?", "{who} -{amount} {kind} {dice}"),
    (f"{{who}} {_DAMAGE} {{amount}} {{kind}}? {{dice}}?", "{who} -{amount} {kind} {dice}"),
    ("{who} -? {amount} {kind}? damage|dmg {dice}?", "{who} -{amount} {kind} {dice}"),
    ("deal? {amount} {kind}? to {who} {dice}?", "{who} -{amount} {kind} {dice}"),
    (
        "{attacker} deals|dealt|does {amount} {kind}? to {who} {dice}?",
        "{who} -{amount} {kind} from {attacker} {dice}",
    ),
    ("{attacker}? heal|heals {who} for|by? +? {amount} {kind}? {dice}?", "{who} +{amount} {kind} {dice}"),
    (f"{{who}}? {_HEALS} for|by? {{amount}} {{kind}}? {{dice}}?", "{who} +{amount} {kind} {dice}"),
    ("{who} heals|heal|is|are back|healed? to|at? full|fully {pool}?", "{who} +{all_lost}"),
    ("fully? heal {who} to? full|fully", "{who} +{all_lost}"),
    ("{who} {pool} to|at|=? {number}", "{left}"),
    ("{who} has|at {number} {pool} left?", "{left}"),
    ("{who} is|drops|goes|falls now|down|back? at|to {number} {pool}?", "{left}"),
    ("set {who} to {number} {pool}", "{left}"),
    ("{attacker} casts|uses {spell} on {who} for|healing {number} {kind}?", "{who} +{number} {kind}"),
    ("give {who} {amount} {kind} {dice}?", "{who} +{amount} {kind} {dice}"),
    (f"{{who}}? drinks|drink|uses a|an? {{thing}} and? {_HEALS}|for {{number}} {{kind}}?", "{drink}"),
    ("set {who} {pool} to {number}", "{left}"),
    ("{who} set {pool} to {number}", "{left}"),
    ("{who} set {label} to {number}", "{who} set {label} {number}"),
    ("set? {who} {label} to|=? {number}", "{who} set {label} {number}"),
    # Conditions
    ("{who} are|falls|goes|gets|becomes? {condition} {rest}?", "{who} is {condition} {rest}"),
    ("{who} are {text}", "{who} is {text}"),
    ("make|mark {who} {condition} {rest}?", "{who} is {condition} {rest}"),
    ("{who} is|gets knocked {condition}", "{who} is {condition}"),
    ("{attacker} knocks {who} {condition}", "{who} is {condition}"),
    ("{who} is|are? killed|slain|destroyed|die", "{who} dies"),
    ("{attacker} grabs|grabbed|grapples|seizes {who}", "{who} is grappled"),
    ("{attacker} trips|tripped {who}", "{who} is prone"),
    ("{who} breaks|gets|wriggles free|loose", "{who} not grappled"),
    ("{who} no longer {text}", "{who} not {text}"),
    ("{who} isn't|isn’t|aren't|aren’t {condition} anymore?", "{who} not {condition}"),
    ("{who} recovers from {ailment}", "{who} not {ailment}"),
    ("{ailment} ends|wears off? on|for? {who}", "{who} not {ailment}"),
    ("remove|clear|end|cure {ailment} from|on {who}", "{who} not {ailment}"),
    ("{who} is cured of {ailment}", "{who} not {ailment}"),
    ("{who}? stands|stand|gets|get up", "{who} not {lying}"),
    ("revive {who}", "{who} not {lying}"),
    ("{attacker} {inflicts} {who} {rest}?", "{who} is {inflicts} {rest}"),
    ("{attacker} misses|missed {target}", "note {attacker} misses {target}"),
    ("{attacker} {attacks} at? {target} and|but? misses", "note {attacker} misses {target}"),
    ("{attacker} misses|missed", "note {attacker} misses"),
    ("{attacker} finishes {who} off", "{who} dies"),
    ("{attacker} finishes off {who}", "{who} dies"),
    ("{attacker} kills|killed {who}", "{who} dies"),
    # Any verb, before or after its WHO
    ("{verb} {who} {rest}?", "{who} {verb} {rest}"),
    ("{who}? {verb} a|an|away? {rest}?", "{who} {verb} {rest}"),
    ("note {who} {text}", "{who} note {text}"),
    ("rename {who} to? {text}", "{who} set name {text}"),
    ("get rid of {who}", "{who} remove"),
    # Sheets
    ("new {sheet}", "add {sheet}"),
    ("create {text}", "add {text}"),
    ("add? another {kind_of_foe} arrives|appears|joins|shows|comes? up|in?", "add {kind_of_foe}"),
    (
        "add? {count} more {kind_of_foe} arrive|arrives|appear|join|show|come? up|in?",
        "add {count} {kind_of_foe}",
    ),
    ("{who} should have {number} {pool}", "{who} set {pool} {number}"),
    ("{who} should have {label} {number}", "{who} set {label} {number}"),
    ("{newcomer} {sheet}", "add {sheet}"),
    ("{who} is a|an pc|player character?", "{who} set pc"),
    ("{who} is a|an ally", "{who} set ally"),
    ("{who} is a|an foe|enemy", "{who} set foe"),
    ("give {who} a|an? {thing}", "{who} set {thing}"),
    # Table talk
    ("it? {who} turn", "{turn_of}"),
    ("skip|go|jump|on|over ahead? to {who} turn?", "{turn_of}"),
    ("{who} ends turn", "{turn_over}"),
    ("{who} passes", "{turn_over}"),
    ("{who} is|are done", "{turn_over}"),
    ("skip {who} turn?", "{skipped}"),
    (f"{_FIGHT} is? over|ends", "end"),
    ("that|it? should have|be been? a|an? {number} {not_another}?", "{corrected}"),
    ("that|it was a|an? {number} {not_another}?", "{corrected}"),
    ("make that|it {number}", "{corrected}"),
    ("end|next|pass|finish|skip turn", "next"),
    ("pass|done|skip", "next"),
    ("next|new round", "{new_round}"),
    (f"start|begin|go {_FIGHT}?", "{start}"),
    (f"end|finish|stop {_FIGHT}", "end"),
    (f"new {_FIGHT}", "new"),
    ("roll for? initiative|init {dice}?", "init {dice}"),
    (f"{{who}} rolls|rolled|roll|got|gets|has|have a|an? {{number}} for|on? {_INIT}", "{who} init {number}"),
    (f"set? {{who}} {_INIT} is|to|of {{number}}", "{who} init {number}"),
    ("{who} go|goes|act|acts on|at {number}", "{who} init {number}"),
    (f"{{who}} has|gets|got {_INIT} {{number}}", "{who} init {number}"),
    (f"{_INIT} {{results}}", "{each_initiative}"),
    ("{results_before_the_start}", "{each_initiative}"),
    ("{who} makes|make|rolls|roll a|an? {score} save|check|test {rest}?", "{who} test {score} {rest}"),
    ("{who} {score} save|check {rest}?", "{who} test {score} {rest}"),
    ("{who} saves vs|against? {score} {dice}?", "{who} test {score} {dice}"),
    ("{who} takes|take a short|quick|long|full? rest|breather", "{who} rest"),
    ("{who} rolls for? initiative|init {dice}?", "{who} init {dice}"),
    ("{who}? makes|make|rolls|roll|check|checks a? morale check|roll|test?", "{who} morale"),
    ("{who}? morale check|roll|test", "{who} morale"),
    ("{roll}", "roll {roll}"),
    ("undo|redo that|last", "{first_word}"),
)

# What can be said to a question about an attack, or to any roll.
AT_A_PROMPT = (
    ("{who}? {option} {dice}?", "{option_for_who} {dice}"),
    (f"{_PRONOUN} {{who}}? rolls|rolled|got|gets a|an? {{dice}}", "{dice}"),
    ("for|total|deals|does {total}", "={total}"),
    ("with {weapon} {dice}?", "/{weapon} {dice}"),
    ("roll it?", "r"),
)
