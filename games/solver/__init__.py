"""The solver. None of its modules is imported here, so that web processes never load Numba."""

from enum import StrEnum


class Verdict(StrEnum):
    """Whether a table can be won."""

    WINNABLE = "winnable"
    LOST = "lost"
    UNKNOWN = "unknown"
