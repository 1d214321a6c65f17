"""The actions that every ruleset shares, and the table of their verbs."""
