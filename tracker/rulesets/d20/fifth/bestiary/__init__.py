"""Reading the fifth edition's stat blocks, in the layouts of 2014 and 2024."""

from tracker.engine.bestiary import BestiaryReader
from tracker.rulesets.d20.fifth.bestiary import pages, records

READER = BestiaryReader(pages.creatures_in, records.creatures_in)
