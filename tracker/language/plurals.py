"""From `wolves` to `wolf`."""

from functools import lru_cache

# Creatures whose singular the library gets wrong.
_PLURAL_IS_AN_S = ("slaves", "knaves", "pixies", "nixies", "brownies", "genies", "valkyries", "axes")
_ALREADY_SINGULAR = ("cyclops", "chaos")


@lru_cache(maxsize=2048)
def singular(name: str) -> str:
    """The name itself, if it is no plural."""
    lower = name.lower()
    if not lower.endswith(("s", "men", "mice")) or lower.endswith(_ALREADY_SINGULAR):
        return name
    if lower.endswith(_PLURAL_IS_AN_S):
        return name[:-1]
    if lower.endswith("thieves"):
        return f"{name[:-3]}f"
    from inflection import singularize  # here, to keep the launch quick

    return singularize(name)
