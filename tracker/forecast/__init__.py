"""Playing a fight many times, for its chances."""
