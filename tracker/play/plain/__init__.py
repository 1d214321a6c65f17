"""Lines in plain words."""
