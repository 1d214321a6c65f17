"""Sentences: one table of what a GM says, in which every word must have its place."""
