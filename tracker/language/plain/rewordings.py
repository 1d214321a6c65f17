"""Other ways to say what the table says. Each is a regular expression, and the table's words for it."""

from tracker.engine.text import COUNTS
from tracker.language.plain.vocabulary import ATTACK_WORDS

REWORDINGS = (
    ("(?:just|only) unconscious", "down"),
    ("(?<=is )actually", ""),
    ("also|just|simply|finally|only|now|still|quickly|immediately|successfully|too|as well|ongoing", ""),
    ("(?:has|have|needs?) to(?= make| roll)|must|nat(?:ural)?(?= [0-9])", ""),
    (
        "ignor(?:ing|es) armou?r|for (?:a )?night",
        "",
    ),
    (f"(?:tries|try|attempts|is going) to(?= (?:{'|'.join(ATTACK_WORDS)}|flee|run|escape))", ""),
    (
        r"(?:makes?|gets?|takes?) (?:an? )?(?:(?:opportunity|free|melee|ranged|second|extra) )?(\w+ )?"
        r"(?:attack|swing|shot)(?: of opportunity)? (?:on|at|against) (.+)",
        r"attacks \2 \1",
    ),
    ("gangs? up on|go(?:es)? for|lash(?:es)? out at|counter-?attacks?", "attacks"),
    ("cuts down|beheads|slays|decapitates", "kills"),
    ("looses(?= an arrow)", "shoots"),
    ("lays hands on", "heals"),
    (r"(?:kicks|shakes|slaps) (.+) awake", r"wakes \1 up"),
    (r"(save|check|dc [0-9]+),? (?:and )?(?:s?he )?(?:rolls|rolled|gets|got)(?: an?)?(?= [0-9])", r"\1"),
    ("finishes (.+) off", r"finishes off \1"),
    ("(?:burns?|bleeds?) for(?= [0-9]| d[0-9])", "takes"),
    ("(?:strikes|hits|swings) back(?: at)?|cleaves through", "attacks"),
    ("(kills .+) with \\D+$", r"\1"),
    ("(?:break|breaks|turn|turns|loses? nerve) and (run|flee)s?", "flee"),
    ("(joins?|flees?|leaves?) (?:fight|battle|combat)|from (?:fight|battle|combat)$", r"\1"),
    ("an? (?:second|third|fourth|fifth|sixth|new)(?= \\w+ (?:arrives|appears|joins|shows))", "another"),
    (r"(\w+) (?:#|number )([0-9]+)", r"\1 \2"),
    *((f"(?<=for ){word}|(?<=takes ){word}", str(count)) for count, word in enumerate(COUNTS, 1)),
    ("(?:until (?:end of )?|for rest of )(?:fight|combat|battle)(?: ends| is over)?", ""),
    ("(?:directly|straight|right)(?= to| after| before)", ""),
    ("(?:for )?this (?:round|turn)$", "for 1 round"),
    ("end of", "end"),
    ("is up again", "gets up"),
    ("(is (?!attacking).+) again$", r"\1"),
    ("is (?:shot|bitten|struck|stabbed|slashed|clawed) for", "is hit for"),
    (r"(is (?:killed|slain|destroyed)) by \D+$", r"\1"),
    ("is free of", "is not"),
    (r"(?:drains|saps|steals|leeches) ([0-9].*) from (.+)", r"deals \1 to \2"),
    ("([0-9]+)(?:st|nd|rd|th) level", r"level \1"),
    (
        "how (?:hard|tough|dangerous|deadly|difficult) is (?:(?:this )?(?:fight|encounter)|this|it)[?]?",
        "forecast",
    ),
    ("runs? (?:for|into) (?:woods|forest|trees|hills|night|dark|darkness|life|lives)", "flees"),
    (
        "(?:swim|crawl|limp|slither|gallop|ride|bolt|sneak|scuttle|skitter|dart|teleport|dashe?)s? "
        "(?:away|off)$",
        "flees",
    ),
    (r"^.+ (?:raises|summons|conjures|calls(?: in)?) (another .+|\w+ more .+)", r"\1"),
    ("^rest(?: of them)?(?= [a-z]+$)", "others"),
    (
        "(?:(?<=more )|(?<=another ))(\\w+) "
        "(?:climb|crawl|pour|rush|run|burst|emerge|rise|enter)s?(?: \\D+)?$",
        r"\1 arrive",
    ),
    ("(?:runs?|rush(?:es)?|charges?) (?:up|in|over|forward) and", ""),
    (r"stabilis(e[sd]?)", r"stabiliz\1"),
    ("is on fire|catches fire", "is burning"),
    ("gives (.+) first aid", r"stabilizes \1"),
    ("begs? for mercy|(?:throws?|lays?) down (?:weapons?|arms)", "surrenders"),
    ("reads (?:a )?(?:scroll|spellbook) of", "casts"),
    ("(?:enemy|monster|foe|gm|my)(?= turn)", "foes"),
    ("player(?= turn)", "party"),
    ("(?:per|every|a) (?:turn|round)|each round", "each turn"),
)
