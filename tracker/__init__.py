"""A terminal combat tracker for tabletop games."""
