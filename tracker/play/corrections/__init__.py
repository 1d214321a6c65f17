"""Fixing or striking an earlier entry."""
