"""What the panes say, as rows of text with tones. Nothing here knows Textual."""
