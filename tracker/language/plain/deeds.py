"""The words by which the gist of a sentence is told. Verbs stand in their base form."""

from functools import cache

from tracker.language.plain.vocabulary import ATTACK_WORDS, stems

THROWS = ("throw", "hurl", "lob", "toss")
# Each deed, and the ways to say it.
DEEDS = {
    "attack": (
        *ATTACK_WORDS, "atk", "aim", "take aim", "go for", "go after", "gang up", "pile on", "pile onto",
        "lash out", "lay into", "tear into", "open fire", "riposte", "retaliate", "counter",
        "opportunity attack",
    ),
    "miss": ("miss", "fumble"),
    "take": ("take", "lose", "suffer", "spend", "bleed", "is hurt", "is burned", "is damaged"),
    "deal": ("deal", "do", "inflict", "cause", "burn", "hurt", "catch"),
    "heal": (
        "heal", "regain", "recover", "restore", "regenerate", "regen", "mend", "cure", "lay hands",
        "lay on hands", "second wind",
    ),
    "tend": ("bandage", "patch", "tend", "first aid", "treat"),
    "drink": ("drink", "quaff", "swig", "chug", "gulp", "swallow", "eat"),
    "potion": ("potion", "pot", "tonic", "elixir", "salve", "draught"),
    "give": ("give", "feed", "hand", "pour"),
    "cast": ("cast", "use", *THROWS, "breathe", "unleash"),
    "save": ("save", "saving throw", "check", "test"),
    "pass": ("pass", "succeed", "stand firm", "hold firm", "keep fighting", "stand ground", "hold ground"),
    "fail": ("fail", "botch"),
    "morale": ("morale", "keep nerve"),
    "flee": (
        "flee", "run away", "run off", "run for it", "escape", "scatter", "rout", "leg it", "get away",
        "fly away", "fly off", "slink away", "slink off", "slip away", "turn tail",
    ),
    "run": ("run", "retreat", "withdraw"),  # perhaps only some way
    "vanish": ("vanish", "disappear"),
    "try": ("try", "attempt", "want", "go to"),
    "surrender": ("surrender", "yield", "give up", "beg for mercy"),
    "return": ("return", "come back", "rejoin"),
    "die": ("die", "perish", "bleed out", "drop dead", "fall dead", "fall to death", "is killed", "is slain"),
    "kill": ("kill", "slay", "finish off", "cut down", "behead", "decapitate", "execute", "destroy"),
    "drop": ("go down", "collapse", "pass out", "knock out", "knock unconscious", "fall unconscious"),
    "topple": ("knock prone", "knock down", "knock over", "fall over", "trip"),
    "shove": ("shove", "push", "knock"),
    "stand": (
        "stand", "stand up", "get up", "back up", "on feet", "to feet", "wake", "wake up", "awake", "come to",
    ),
    "free": ("free", "break free", "break loose", "wriggle free", "cut free", "pull free"),
    "lift": (
        "not", "no longer", "shake off", "shrug off", "snap out", "come out", "wear off", "go out", "put out",
        "remove", "clear", "stop",
    ),
    "rest": ("rest", "breather", "catch breath", "camp"),
    "turn": ("turn",),
    "round": ("new round", "next round", "top of round", "end of round", "round end", "round is over"),
    "end": ("end", "over", "finish", "done"),
    "fight": ("fight", "combat", "battle", "encounter"),
    "oops": (
        "oops", "whoops", "sorry", "actually", "no wait", "hang on", "hold on", "correction", "my mistake",
        "my bad", "mean", "should be", "should have been", "make that", "make it",
        "wrong", "wrong target", "instead",
    ),
    "undo": (
        "undo", "scratch that", "never mind", "nevermind", "take that back", "forget that", "ignore that",
    ),
}  # fmt: skip
# After `the`, `a` or `his`, only these are still deeds: `the fall` and `a spear` are none.
NOUNS = (
    "attack", "opportunity", "swing", "shot", "stab", "miss", "save", "saving", "check", "test", "morale",
    "rest", "breather", "turn", "round", "next", "new", "top", "end", "fight", "combat", "battle",
    "encounter", "wrong", "heal", "cure", "second", *DEEDS["potion"],
)  # fmt: skip
ARTICLES = ("the", "a", "an", "his", "her", "its", "their", "my", "our", "your", "some", "another")
PRONOUNS = ("he", "she", "it", "they", "him", "her", "them")
# Story may start at any of these.
JOINTS = (",", "and", "then", "but", "so", "as", "while", "because", "before")
PLACES = (
    "across", "along", "around", "away", "behind", "beside", "between", "down", "from", "in", "into", "near",
    "off", "onto", "out", "over", "past", "through", "to", "toward", "towards", "under", "up",
)  # fmt: skip
# These change nothing.
SMALL_WORDS = (
    "at", "on", "of", "for", "with", "by", "vs", "against", "is", "are", "be", "been", "'s", "'re", "have",
    "get", "make", "roll", "need", "must", "become", "gain", "that", "this", "i", "we", "you", "me", "us",
    "all", "both", "each", "now", "just", "also", "too", "well", "again", "back", "still", "finally",
    "quickly", "immediately", "successfully", "only", "really", "ok", "okay", "alright", "right", "oh", "yes",
    "please", "let", "can i", "go ahead", "poor", "ouch", "total", "point", "damage", "dmg", "nat", "natural",
    "more", "anymore", "any more", "after all", "himself", "herself", "itself", "themselves", "short", "long",
    "quick", "forgot", "manage", "ignoring armor", "ignoring armour", "no armor", "no armour",
)  # fmt: skip
_IRREGULAR = {
    "swung": "swing", "took": "take", "taken": "take", "lost": "lose", "dealt": "deal", "did": "do",
    "drank": "drink", "ate": "eat", "gave": "give", "fed": "feed", "threw": "throw", "fled": "flee",
    "ran": "run", "flew": "fly", "flies": "fly", "came": "come", "went": "go", "fell": "fall", "got": "get",
    "stood": "stand", "woke": "wake", "broke": "break", "caught": "catch", "made": "make", "was": "is",
    "were": "are", "has": "have", "had": "have", "became": "become", "meant": "mean", "slew": "slay",
    "bitten": "bite", "tries": "try", "tried": "try", "shook": "shake", "wore": "wear", "stung": "sting",
    "using": "with", "does": "do", "lets": "let", "kept": "keep",
}  # fmt: skip


@cache
def _known_words() -> frozenset[str]:
    sayings = [*SMALL_WORDS, *(each for sayings in DEEDS.values() for each in sayings)]
    return frozenset(word for saying in sayings for word in saying.split())


def base_form(word: str) -> str:
    """`swing`, for `swings`, `swung` or `swinging`. A word that no saying has stays as it is."""
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    root = word.removesuffix("ing")
    forms = [*stems(word), root, f"{root}e", root[:-1]] if root != word else stems(word)
    return next(
        (form for form in forms if form in _known_words() and (len(form) > 2 or form in (word, "go"))), word
    )


def has_a_deed(text: str) -> bool:
    """Whether any word may say what happens, beyond who goes where."""
    sayings = {each for deed, sayings in DEEDS.items() if deed not in ("end", "turn") for each in sayings}
    return not sayings.isdisjoint(map(base_form, text.split()))
