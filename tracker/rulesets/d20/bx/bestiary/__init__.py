"""Reading B/X stat blocks, as tables or as the books print them."""

from tracker.engine.bestiary import BestiaryReader
from tracker.rulesets.d20.bx.bestiary import pages, records

READER = BestiaryReader(pages.creatures_in, records.creatures_in)
