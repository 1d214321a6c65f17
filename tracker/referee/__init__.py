"""What entering a line does: its questions and offers, its follow-ups, and corrections."""
