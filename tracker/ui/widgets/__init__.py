"""One widget to a file. Each is handed its data, and answers with messages."""
