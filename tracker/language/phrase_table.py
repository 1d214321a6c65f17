"""The plain phrases, as a table: what the GM says, and the short line that it stands for.

In a pattern, `a|b` is either word, `?` makes something optional, and `{slot}` is filled as slots.py says.
"""

ATTACK_WORDS = (
    "attack", "hit", "shoot", "shot", "strike", "struck", "slash", "bite", "bit", "claw", "stab", "punch",
    "kick", "smash", "bash", "swing", "fire", "blast", "zap", "gore", "sting", "slam", "cut", "chop", "lunge",
    "charge",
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

_TAKES = "takes|take|took|loses|lose|lost|suffers"
_DAMAGE = "damage|dmg|hurt"
_HEALS = "heals|heal|healed|regains|regain|gains|gain|recovers|gets"
_FIGHT = "fight|combat|encounter|battle"

PHRASES = (
    # Any short line, with names read loosely
    ("{text}", "{text}"),
    # Attacks
    ("{attacker}? {attacks} at? {target} {how}?", "{attack}"),
    ("{attacker} {target} {how}?", "{attack}"),
    ("{attacker}? > {target} {how}", "{attack}"),
    ("{target} for {total}", "{attack}"),
    (
        "{attacker}? throws|throw|fires|fire|swings|uses|use|casts|cast {weapon} at|on {target} {how}?",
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
    ("{who} {pool} to|at|=? {number}", "{left}"),
    ("{who} has|at {number} {pool} left?", "{left}"),
    ("set {who} {pool} to {number}", "{left}"),
    ("{who} set {pool} to {number}", "{left}"),
    ("{who} set {label} to {number}", "{who} set {label} {number}"),
    ("set? {who} {label} to|=? {number}", "{who} set {label} {number}"),
    # Conditions
    ("{who} are|falls|goes|gets|becomes? {condition} {rest}?", "{who} is {condition} {rest}"),
    ("{who} are {text}", "{who} is {text}"),
    ("make|mark {who} {condition} {rest}?", "{who} is {condition} {rest}"),
    ("{who} no longer {text}", "{who} not {text}"),
    ("remove|clear|end {condition} from|on {who}", "{who} not {condition}"),
    ("{who}? stands|stand|gets|get up", "{who} not {lying}"),
    ("revive {who}", "{who} not {lying}"),
    ("{attacker} {inflicts} {who} {rest}?", "{who} is {inflicts} {rest}"),
    ("{attacker} misses|missed {target}", "note {attacker} misses {target}"),
    ("{attacker} kills|killed {who}", "{who} dies"),
    # Any verb, before or after its WHO
    ("{verb} {who} {rest}?", "{who} {verb} {rest}"),
    ("{who}? {verb} a|an|away? {rest}?", "{who} {verb} {rest}"),
    ("note {who} {text}", "{who} note {text}"),
    ("rename {who} to? {text}", "{who} set name {text}"),
    # Table talk
    ("end|next|pass|finish|skip turn", "next"),
    ("pass|done|skip", "next"),
    (f"start|begin|go {_FIGHT}? {{not_started}}", "next"),
    (f"end|finish|stop {_FIGHT}", "end"),
    (f"new {_FIGHT}", "new"),
    ("roll for? initiative|init {dice}?", "init {dice}"),
    ("{who} rolls|rolled {number} for|on? initiative|init", "{who} init {number}"),
    ("{who} rolls for? initiative|init {dice}?", "{who} init {dice}"),
    ("{roll}", "roll {roll}"),
    ("create {text}", "add {text}"),
    ("undo|redo that|last", "{first_word}"),
)

# What can be said to a question about an attack, or to any roll.
AT_A_PROMPT = (
    ("{who}? {option} {dice}?", "{option_for_who} {dice}"),
    ("{who}? rolls|rolled|got a|an? {dice}", "{dice}"),
    ("for|total {total}", "={total}"),
    ("with {weapon} {dice}?", "/{weapon} {dice}"),
    ("roll it?", "r"),
)
