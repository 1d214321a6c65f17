"""The base of everything that is written to disk."""

import msgspec


class Saved(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Data that is written to disk. A misspelt key is an error, never a silent default."""
