"""How the search meets Numba: two decorators, and records that both sides can read."""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast, get_args

import numba
import numpy as np

Array: TypeAlias = Any
"""A fixed-size array inside a record."""

_Function = TypeVar("_Function", bound=Callable[..., Any])
_Record = TypeVar("_Record", bound="Record")

# Compiled code never allocates, so it does without Numba's runtime and its reference counts.
_OPTIONS = {"nogil": True, "fastmath": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
_VERSION = hashlib.sha256(_SOURCES).hexdigest()[:12]


def compiled(function: _Function) -> _Function:
    """For a function that only compiled code calls. Python cannot call it."""
    return cast(_Function, numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function))


def entry_point(function: _Function) -> _Function:
    """For a function that Python calls. Its machine code is cached on disk."""
    # Numba notices edits to the function's own file only, but names the cache after the function.
    function.__qualname__ += f"_{_VERSION}"
    return cast(_Function, numba.njit(cache=True, **_OPTIONS)(function))


class Record:
    """A C-like struct, which compiled code receives as one pointer.

    Each field is `Annotated[python type, NumPy type or Record, *shape]`.
    """


@cache
def layout(record: type[Record]) -> np.dtype[Any]:
    fields = []
    for name, annotation in record.__annotations__.items():
        _, kind, *shape = get_args(annotation)
        fields.append((name, kind if isinstance(kind, str) else layout(kind), tuple(shape)))
    return np.dtype(fields, align=True)


def allocate(record: type[_Record]) -> _Record:
    """A record of zeros. The system lends memory only for the parts that get touched."""
    memory = np.zeros(layout(record).itemsize + 64, np.uint8)
    start = -memory.ctypes.data % 64  # Vectors load faster from the start of a cache line.
    return cast(_Record, np.recarray(1, layout(record), buf=memory.data, offset=start)[0])
