"""How kernels are compiled and cached, and the memory that they work on."""

import re
import sys
from collections.abc import Callable
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from typing import Any, ClassVar, ParamSpec, Self, TypeAlias, TypeVar, cast

import numpy as np
from numba import types
from numpy.typing import DTypeLike, NDArray

from engine.kernel_cache import cached_kernel

Bytes: TypeAlias = NDArray[np.uint8]
Shorts: TypeAlias = NDArray[np.int16]
Integers: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float32]

_P = ParamSpec("_P")
_R = TypeVar("_R")

_OWN_IMPORT = re.compile(rb"^from ((?:engine|tools)\.[\w.]+) import", re.MULTILINE)
_CACHE_LINE = 64

# Kernels allocate nothing, so they can do without Numba's runtime. That makes them no faster, but
# saves 4 MB while they compile, which is when the bot uses most memory.
_OPTIONS: dict[str, Any] = {
    "fastmath": True,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "_nrt": False,
}


@cache
def _fingerprint(module: str) -> str:
    """Digest a module and all that it imports from this project, directly or not."""
    source = Path(str(sys.modules[module].__file__)).read_bytes()
    imported = "".join(_fingerprint(name.decode()) for name in _OWN_IMPORT.findall(source))
    return sha256(source + imported.encode()).hexdigest()[:12]


def kernel(function: Callable[_P, _R]) -> Callable[_P, _R]:
    """Compile a function on first use, to run without the GIL, and cache it on disk.

    Numba builds a kernel's callees and constants into it, yet checks only the kernel's own file
    for changes. It files the code under the function's qualified name, so with the fingerprint in
    that name, a change to any of its sources rebuilds it.
    """
    function.__qualname__ += f"_{_fingerprint(function.__module__)}"
    dispatcher: Any = cached_kernel(function, **_OPTIONS)
    dispatcher.get_call_template = partial(_resolve_widened, dispatcher.get_call_template)
    return cast("Callable[_P, _R]", dispatcher)


def _resolve_widened(
    resolve: Callable[..., object], arguments: tuple[types.Type, ...], keywords: object
) -> object:
    """Have one kernel pass every integer to another as 64 bits.

    Without this private hook, Numba compiles the callee again for each width and each constant,
    which takes 60% longer, and crashes on loading a cached recursion between two such versions.
    """
    widened = (types.int64 if isinstance(kind, types.Integer) else kind for kind in arguments)
    return resolve(tuple(widened), keywords)


def field(element: DTypeLike, *shape: int) -> Any:  # noqa: ANN401
    """Declare a `Struct`'s field: a number, or an array of a fixed shape."""
    return np.dtype((element, shape))


class Struct:
    """Describes a block of memory that Python and kernels can both read and write by name.

    A kernel takes a whole struct as one pointer, where an array alone is seven words, and knows
    each shape as it compiles, so it can unroll its loops. The instances are NumPy records: they
    have the fields, but none of the class's methods.
    """

    _layout: ClassVar[np.dtype[np.void]]

    def __init_subclass__(cls) -> None:
        fields = [(name, kind) for name, kind in vars(cls).items() if isinstance(kind, np.dtype)]
        cls._layout = np.dtype((np.record, fields), align=True)

    @classmethod
    def zeros(cls) -> Self:
        """Start on a cache line, as a vector that straddles two takes twice as long to load."""
        memory = np.zeros(cls._layout.itemsize + _CACHE_LINE, np.uint8)
        offset = -memory.ctypes.data % _CACHE_LINE
        return cast("Self", np.ndarray(1, cls._layout, memory, offset)[0])
