"""Views of a fight that change nothing."""
