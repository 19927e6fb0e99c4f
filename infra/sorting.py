"""Puts names in alphabetical order, in any script."""

from functools import cache, lru_cache

from pyuca import Collator

# It loads its table of weights on first use, since many processes never sort a name.
_collator = cache(Collator)


# A large club's names are sorted again for each page of its members.
@lru_cache(maxsize=4096)
def alphabetical(name: str) -> tuple[int, ...]:
    """Returns a sort key by the Unicode Collation Algorithm, which puts Élodie between Dora and Emma."""
    return tuple(_collator().sort_key(name))
