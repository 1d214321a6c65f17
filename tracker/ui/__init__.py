"""The screen."""

import os

# A key that changes the layout takes two or three frames, and at Textual's 60 a second each would wait its
# turn. No frames are drawn while nothing changes. Textual reads this as it is imported.
os.environ.setdefault("TEXTUAL_FPS", "2000")
