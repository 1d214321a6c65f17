class Refused(Exception):
    """Something cannot be done. The message names the cause, and nothing has changed."""
