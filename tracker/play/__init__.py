"""An open fight: entering a line, answering, offers, undo and corrections."""
