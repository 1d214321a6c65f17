"""The fifth edition, as System Reference Document 5.2.1 by Wizards of the Coast gives it."""
