"""Saves, the library and the configuration, on disk."""
