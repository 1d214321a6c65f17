"""What a line does: the actions that every ruleset shares, and the referee that runs them."""
