"""One way to compile kernels."""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any

import numba


@cache
def compiled(function: Any, variant: str = "") -> Callable[..., Any]:
    """Compile without the GIL, so that threads can share the work, and cache where possible.

    Numba writes a cache's index and its code apart, with no lock. So that a crash or a race can't
    pair the wrong two, each version of the source has a name of its own, and so has each `variant`:
    ask for one for each type of argument.
    """
    sources = sorted(Path(function.__code__.co_filename).parent.glob("*.py"))
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]
    renamed = FunctionType(function.__code__, function.__globals__)
    renamed.__qualname__ = f"{function.__name__}_{variant}{digest}"
    options: dict[str, Any] = {"nogil": True, "fastmath": True, "error_model": "numpy"}
    try:
        return numba.njit(cache=True, **options)(renamed)
    except RuntimeError:  # neither the install nor the home folder can be written to
        return numba.njit(**options)(renamed)
