"""Reading what people type: the line, and the stat line."""
