"""Plain phrases: what a GM says, turned into the short line that it stands for."""
