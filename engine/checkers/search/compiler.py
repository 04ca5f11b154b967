"""How kernels are compiled and cached, and the arrays that they work on."""

from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any, ParamSpec, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

Flags: TypeAlias = NDArray[np.bool_]
Bytes: TypeAlias = NDArray[np.uint8]
Integers: TypeAlias = NDArray[np.int64]

_P = ParamSpec("_P")
_R = TypeVar("_R")


def _fingerprint() -> str:
    """Digest every file whose code or constants can end up inside a kernel."""
    package = Path(__file__).parent
    sources = [*package.glob("*.py"), package.with_name("board.py"), package.with_name("rules.py")]
    return sha256(b"".join(source.read_bytes() for source in sorted(sources))).hexdigest()[:12]


_FINGERPRINT = _fingerprint()

# Kernels borrow their arrays from Python and allocate nothing, so they can do without Numba's
# runtime, which would count references to every array on every call.
_OPTIONS: dict[str, Any] = {"nogil": True, "cache": True, "_nrt": False}


def kernel(function: Callable[_P, _R]) -> Callable[_P, _R]:
    """Compile a function on first use, to run without the GIL, and cache it on disk.

    Numba builds a kernel's callees and constants into it, yet checks only the kernel's own file
    for changes. It files the code under the function's qualified name, so with the fingerprint in
    that name, a change to any of the sources rebuilds every kernel.
    """
    function.__qualname__ += f"_{_FINGERPRINT}"
    return cast("Callable[_P, _R]", numba.njit(**_OPTIONS)(function))
