"""What a format 1 save left unsaid about the rulesets of its day. These facts never change."""

# Conditions with these names and a value were the ruleset's own state.
RULE_STATES = {"rethought": ("focused", "defending")}
# After these outcomes, the target was offered an attack in return.
OFFERING_OUTCOMES = {"prismatic": ("whiff",)}
