"""The fight page, and one file for each of its panes."""
