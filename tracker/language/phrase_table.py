"""The plain phrases, as a table: what the GM says, and the short line that it stands for.

In a pattern, `a|b` is either word, `?` makes something optional, and `{slot}` is filled as slots.py says.
"""

ATTACK_WORDS = (
    "attack", "hit", "shoot", "shot", "strike", "struck", "slash", "bite", "bit", "claw", "stab", "punch",
    "kick", "smash", "bash", "swing", "fire", "blast", "zap", "gore", "sting", "slam", "cut", "chop", "lunge",
    "charge", "club", "hack", "cleave", "swipe", "smite", "pummel", "skewer", "slice", "maul",
    "spear", "jab", "stomp", "crush", "wallop", "scratch", "impale", "crit",
    "gash", "slug", "thump", "bludgeon", "target", "smack", "thrust",
)  # fmt: skip

# What deals damage without being a combatant.
HAZARDS = (
    "trap", "fire", "fireball", "firebomb", "bomb", "explosion", "blast", "bolt", "missile", "ray",
    "lightning", "flame", "acid", "poison", "lava", "rock", "boulder", "rubble", "ceiling",
    "spike", "fall", "spell",
)  # fmt: skip
# Conditions that a phrase may give or lift by their verb, though no rule knows them: `wren blesses ana`.
USUAL_CONDITIONS = (
    "blessed", "blinded", "charmed", "cursed", "dazed", "disarmed", "entangled", "frightened", "hasted",
    "paralyzed", "pinned", "poisoned", "restrained", "slowed", "stabilized", "stunned", "webbed",
)  # fmt: skip
HOLDS = ("grappled", "grabbed", "restrained", "entangled", "held", "pinned", "webbed")

# Other words for a verb. The palette finds it by these too. An s, d or ed at the end of any word is allowed.
OTHER_WORDS = {
    ">": ATTACK_WORDS,
    "+/-": ("damage", "dmg", "hurt", "takes", "heal", "hp"),
    "next": ("end turn", "start", "pass", "done"),
    "init": ("initiative",),
    "remove": ("delete",),
    "hold": ("wait", "delay"),
    "use": ("drink", "quaff", "eat", "cast"),
    "flees": ("flee", "fled", "run", "escape", "retreat", "scatter"),
    "surrenders": ("surrender", "yield"),
    "returns": ("return",),
    "dies": ("died",),
    "reveal": ("unhide",),
    "quit": ("exit",),
    "end": ("end fight", "finish"),
}

GROUP_WORDS = {"enemies": "foes", "monsters": "foes", "heroes": "pcs", "players": "pcs"}
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
LEAD_INS = ("ok", "okay", "so", "and", "now", "then", "please", "let['’]?s", "oops", "sorry", "actually")

_TAKES = "all|both|each? takes|take|took|loses|lose|lost|suffers"
_PRONOUN = "he|she|they|it|i?"
_SET = "set|change"
_NO_WAIT = "no? wait?"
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
    ("{attacker} rolls|rolled {number} damage against|on|at|to {target}", "{attacker}>{target} ={number}"),
    ("{attacker} goes for {target} {how}?", "{attack}"),
    ("{attacker} {attacks} a|an|another? arrow|bolt at {target} {how}?", "{attack}"),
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
    (f"{{who}} {_TAKES} {{amount}} {{kind}}? from {{source}}", "{who} -{amount} {kind} {source}"),
    ("{hazard} hits|hit|catches|burns {who} for {amount} {kind}?", "{who} -{amount} {kind}"),
    ("{hazard} deals|does {amount} {kind}? to {who}", "{who} -{amount} {kind}"),
    (
        "{attacker} casts|throws {hazard} at|on {who} for? {amount} {kind}?",
        "{who} -{amount} {kind} from {attacker}",
    ),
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
    ("{who} is|are|gets healed for|by? {amount} {kind}?", "{who} +{amount} {kind}"),
    ("{who} is|are|gets hit|hurt|damaged for {amount} {kind}?", "{who} -{amount} {kind}"),
    ("{who} heals himself|herself|itself|themselves for? {amount} {kind}?", "{who} +{amount} {kind}"),
    ("{who} heals|heal|is|are back|healed? to|at? full|fully {pool}?", "{who} +{all_lost}"),
    ("fully? heal {who} to? full|fully", "{who} +{all_lost}"),
    ("{who} {pool} to|at|=? {number}", "{left}"),
    ("{who} has|at {number} {pool} left?", "{left}"),
    ("{who} is|drops|goes|falls now|down|back? at|to {number} {pool}?", "{left}"),
    (f"{_SET} {{who}} to {{number}} {{pool}}", "{left}"),
    ("{attacker} casts|uses {spell} on {who} for|healing {number} {kind}?", "{who} +{number} {kind}"),
    ("give {who} {amount} {kind} {dice}?", "{who} +{amount} {kind} {dice}"),
    (f"{{who}}? drinks|drink|uses a|an? {{thing}} and? {_HEALS}|for {{number}} {{kind}}?", "{drink}"),
    (f"{_SET} {{who}} {{pool}} to {{number}}", "{left}"),
    ("{who} set {pool} to {number}", "{left}"),
    ("{who} set {label} to {number}", "{who} set {label} {number}"),
    (f"{_SET}? {{who}} {{label}} to|=? {{number}}", "{who} set {label} {number}"),
    # Conditions
    ("{who} are|falls|goes|gets|becomes|drops|takes? {condition} {rest}?", "{who} is {condition} {rest}"),
    ("{who} are {text}", "{who} is {text}"),
    ("make|mark {who} {condition} {rest}?", "{who} is {condition} {rest}"),
    ("{who} is|gets knocked {condition}", "{who} is {condition}"),
    ("{attacker} knocks|pushes|shoves {who} prone|down|over", "{who} is prone"),
    ("{attacker} knocks {who} out|unconscious", "{who} is down"),
    ("{who} falls|drops|goes unconscious", "{who} is down"),
    ("{who} is|are|gets knocked out", "{who} is down"),
    ("{who} passes out", "{who} is down"),
    ("{who} drops|collapses", "{who} is down"),
    ("{who} catches fire", "{who} is burning"),
    ("{who} hides|hide {scenery}?", "{hiding}"),
    ("{attacker}? casts|cast {thing}", "{cast}"),
    ("{attacker}? casts|cast {thing} on|at {who} {rest}?", "{cast}"),
    ("{who} is|are? killed|slain|destroyed|die", "{who} dies"),
    ("{attacker} grabs|grabbed|grapples|seizes {who}", "{who} is grappled"),
    ("{attacker} trips|tripped {who}", "{who} is prone"),
    ("{who} breaks|gets|wriggles|escapes free|loose|grab|grapple", "{who} not {held}"),
    ("{attacker} lets go of {who}", "{who} not {held}"),
    ("{who} no longer {text}", "{who} not {text}"),
    ("{who} isn't|isn’t|aren't|aren’t {condition} anymore?", "{who} not {condition}"),
    ("{who} recovers|shakes from|off {ailment}", "{who} not {ailment}"),
    ("{ailment} ends|wears off? on|for? {who}", "{who} not {ailment}"),
    ("{who} {ailment} ends|wears off?", "{who} not {ailment}"),
    ("{ailment} ends|wears off?", "{bearers} not {ailment}"),
    ("nobody is {ailment} anymore?", "{bearers} not {ailment}"),
    ("remove|clear|end|cure {ailment} from|on {who}", "{who} not {ailment}"),
    ("{who} is cured of {ailment}", "{who} not {ailment}"),
    ("{who}? stands|stand|gets|get|wakes back? up", "{who} not {lying}"),
    ("{attacker}? revive|revives {who}", "{who} not {lying}"),
    ("{attacker}? {inflicts} {who} {rest}?", "{who} is {inflicts} {rest}"),
    ("{attacker} misses|missed {target}", "note {attacker} misses {target}"),
    ("{attacker} {attacks} at? {target} and|but? misses", "note {attacker} misses {target}"),
    ("{attacker} misses|missed|fumbles", "note {attacker} misses"),
    ("{who} moves|walks|steps|jumps|climbs|draws|shouts|yells|picks {scenery}", "note {line}"),
    ("{attacker} finishes {who} off", "{who} dies"),
    ("{attacker} finishes off {who}", "{who} dies"),
    ("{attacker} kills|killed {who}", "{who} dies"),
    # Any verb, before or after its WHO
    ("{verb} {who} {rest}?", "{who} {verb} {rest}"),
    ("{who}? {verb} a|an|away|off? {rest}?", "{who} {verb} {rest}"),
    ("{who} runs|run for it", "{who} flees"),
    ("{who} gives|give up", "{who} surrenders"),
    ("{who} holds|readies|delays an? action|turn", "{who} hold"),
    ("short|long rest", "party rest"),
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
    ("a|an {thing} appears|arrives|joins|shows up? with {sheet}", "add {thing}, {sheet}"),
    ("{who} is a|an pc|player character?", "{who} set pc"),
    ("{who} is a|an ally", "{who} set ally"),
    ("{who} is a|an foe|enemy", "{who} set foe"),
    ("give {who} a|an? {thing}", "{who} set {thing}"),
    # Table talk
    ("it? {who} turn", "{turn_of}"),
    ("{who} is|are? up|next", "{turn_of}"),
    ("skip|go|jump|on|over ahead? to {who} turn?", "{turn_of}"),
    ("{who} ends turn", "{turn_over}"),
    ("{who} passes", "{turn_over}"),
    ("{who} does nothing", "{turn_over}"),
    ("{who} is|are done", "{turn_over}"),
    ("skip {who} turn?", "{skipped}"),
    (f"{_FIGHT} is? over|ends", "end"),
    (f"{_NO_WAIT} that|it? should have|be been? a|an? {{number}} damage? {{not_another}}?", "{corrected}"),
    (f"{_NO_WAIT} that|it|i was|meant a|an? {{number}} damage? {{not_another}}?", "{corrected}"),
    (f"{_NO_WAIT} make that|it {{number}}", "{corrected}"),
    (f"{_NO_WAIT} that|it|he|she|i? was|meant|hit|hits|attacked {{target}} not {{who}}", "{retargeted}"),
    ("end|next|pass|finish|skip turn|player", "next"),
    ("pass|done|skip", "next"),
    ("next|new round", "{new_round}"),
    (f"start|begin|go {_FIGHT}?", "{start}"),
    (f"end|finish|stop {_FIGHT}", "end"),
    (f"new {_FIGHT}", "new"),
    ("roll for? initiative|init {dice}?", "init {dice}"),
    (f"{{who}} rolls|rolled|roll|got|gets|has|have a|an? {{number}} for|on? {_INIT}", "{who} init {number}"),
    (f"{_SET}? {{who}} {_INIT} is|to|of {{number}}", "{who} init {number}"),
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
    ("scratch|take that back?", "undo"),
)

# What can be said to a question about an attack, or to any roll.
AT_A_PROMPT = (
    ("{who}? {option} {dice}?", "{option_for_who} {dice}"),
    (f"{_PRONOUN} {{who}}? rolls|rolled|got|gets a|an? {{dice}}", "{dice}"),
    ("for|total|deals|does {total}", "={total}"),
    ("with {weapon} {dice}?", "/{weapon} {dice}"),
    ("roll it?", "r"),
)
