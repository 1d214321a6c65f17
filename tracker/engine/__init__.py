"""The ruleset-neutral model: dice, combatants, events, questions and the journal."""
