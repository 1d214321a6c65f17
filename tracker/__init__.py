"""A terminal combat tracker for tabletop games."""

import sys

from tracker.moved import MovedModules

sys.meta_path.append(MovedModules())
