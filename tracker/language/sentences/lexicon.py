"""The words that stand for each other in sentences. A pattern names an entry as `<take>`."""

from functools import cache

from tracker.language.tokens import words_of

# The first word of each is understood in the present and the past. A verb with no entry stands for itself.
VERBS = {
    "attack": (
        "attack, hit, strike, swing, slash, stab, cut, chop, hack, slice, smash, bash, smack, thump, "
        "shoot, fire, snipe, blast, zap, bite, chomp, claw, gore, sting, slam, maul, rake, scratch, stomp, "
        "trample, pounce, punch, kick, lunge, charge, club, spear, cleave, swipe, smite, pummel, jab, "
        "impale, wallop, clobber, bludgeon, thrust, whip, lash, swarm, snap, target, crit, backstab, go for, "
        "skewer, gang up, lash out, open fire, loose an arrow, put an arrow in"
    ),
    "take": "take, lose, suffer",
    "deal": "deal, do, inflict, apply",
    "hurt": "damage, dmg, hurt, burn, scorch, fireball",
    "drain": "drain, sap, steal",
    "heal": "heal, cure, mend, restore, bandage, patch up, lay hands on, lay on hands on",
    "regain": "heal, regain, recover, regenerate, regen, gain, get back",
    "use": "use, drink, quaff, swig, chug, gulp, eat, read, activate",
    "give": "give, feed, hand, grant",
    "throw": "throw, hurl, lob, toss",
    "make": "make, roll, attempt, do, need",
    "pass": "pass, succeed, succeed on, save, make it, stand firm, hold firm, keep fighting",
    "fail": "fail, miss, botch",
    "flee": (
        "flee, run, run away, run off, run for it, escape, scatter, rout, retreat, leave, bolt, turn tail, "
        "get away, fly away, fly off, swim away, slip away, slink away, slink off, teleport away"
    ),
    "surrender": "surrender, yield, give up, beg for mercy",
    "return": "return, come back, rejoin",
    "die": "die, perish, drown, crumble, crumble to dust, bleed out, drop dead, fall dead",
    "kill": "kill, slay, destroy, finish off, cut down, behead, decapitate, execute",
    "drop": "drop, collapse, go down, pass out, faint",
    "push": "knock, push, shove, knocking",
    "stand": "stand, stand up, stand back up, get up, get back up, get to feet, rise, wake, wake up, come to",
    "raise": "revive, raise, resurrect, wake, wake up",
    "free": "break free, get free, wriggle free, break loose, pull free, escape grapple, escape grab",
    "lift": "remove, clear, end, cure, lift",
    "shake off": "shake off, shrug off, recover from, snap out of, put out, lose, stop, stop being",
    "wear off": "end, wear off, go out, fade",
    "hold": "hold, wait, delay, ready",
    "remove": "remove, delete, get rid of",
    "arrive": "arrive, appear, join, enter, emerge, show up, turn up, burst in, rush in, come in",
}
WORDS = {
    "lead-in": "ok, okay, alright, so, and, then, oh, let's, i forgot, i forgot that",
    "oops": "oops, whoops, sorry, actually, no wait, wait no, hang on, correction, my bad, my mistake, "
    "wrong target",
    "yes": "yes, yeah, yep, sure",
    "no": "no, nope, nah",
    "they": "he, she, they, it, i",
    "is": "is, are, 's",
    "be": "is, are, 's, was, were, gets, get, got",
    "become": "is, are, 's, gets, get, got, becomes, become, became, falls, fall, fell, drops, goes, go",
    "struck": "hit, struck, shot, bitten, stabbed, slashed, clawed, gored, stung, mauled, attacked, zapped, "
    "blasted, punched, kicked, hurt, damaged, burned",
    "killed": "killed, slain, destroyed",
    "damage": "damage, dmg, points, point",
    "full": "full, max, fully",
    "save": "save, saves, saving throw, saving throws, check, checks, test",
    "versus": "vs, versus, against, dc, vs dc, against dc, against a dc, difficulty",
    "must": "must, has to, have to, needs to, need to",
    "fight": "fight, combat, battle, encounter",
    "initiative": "initiative, init",
    "each turn": "each turn, each round, per turn, per round, every turn, every round, a turn, a round",
    "potion": "potion, pot, tonic, elixir, salve, draught",
    "missile": "arrow, bolt, stone, dart, bullet",
    "body part": "head, face, eye, neck, throat, chest, back, side, gut, shoulder, arm, leg, knee",
}
# What deals damage without being a combatant.
HAZARDS = (
    "trap", "fire", "fireball", "firebomb", "bomb", "explosion", "blast", "missile", "lightning", "flame",
    "acid", "poison", "lava", "rock", "boulder", "rubble", "ceiling", "roof", "spike", "fall", "spell",
    "grenade", "cannon", "debris", "gas", "smoke", "arrow", "dart",
)  # fmt: skip
# Words for a condition that its own name does not give away.
CONDITION_WORDS = {"grab": "grappled", "seize": "grappled", "trip": "prone", "scare": "frightened"}

_PAST = {
    "strike": "struck", "swing": "swung", "shoot": "shot", "bite": "bit", "sting": "stung", "go": "went",
    "take": "took", "lose": "lost", "deal": "dealt", "do": "did", "steal": "stole", "lay": "laid",
    "get": "got", "drink": "drank", "eat": "ate", "give": "gave", "feed": "fed", "throw": "threw",
    "make": "made", "stand": "stood", "hold": "held", "keep": "kept", "flee": "fled", "run": "ran",
    "leave": "left", "fly": "flew", "swim": "swam", "break": "broke", "come": "came", "bleed": "bled",
    "fall": "fell", "slay": "slew", "rise": "rose", "wake": "woke", "shake": "shook", "wear": "wore",
    "hide": "hid", "spend": "spent", "catch": "caught", "have": "had", "draw": "drew", "find": "found",
}  # fmt: skip


def forms_of(verb: str) -> set[str]:
    """A few are no English, which does no harm."""
    if verb.endswith("y") and verb[-2:-1] not in "aeiou":
        return {verb, f"{verb[:-1]}ies", _PAST.get(verb, f"{verb[:-1]}ied")}
    present = "has" if verb == "have" else f"{verb}es" if verb.endswith(("s", "h", "x", "o")) else f"{verb}s"
    if verb in _PAST or verb.endswith("e"):
        return {verb, present, _PAST.get(verb, f"{verb}d")}
    return {verb, present, f"{verb}ed", f"{verb}{verb[-1]}ed"}


@cache
def sayings(entry: str) -> dict[tuple[str, ...], str]:
    """Each way to say it, and that way's plain form."""
    if entry in WORDS:
        return {words_of(saying): saying for saying in WORDS[entry].split(", ")}
    found: dict[tuple[str, ...], str] = {}
    for saying in VERBS.get(entry, entry).split(", "):
        verb, *others = saying.split()
        found |= {(form, *others): saying for form in forms_of(verb)}
    return found
