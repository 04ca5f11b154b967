"""The network's inner loop, written as whole-vector operations in LLVM's own terms.

From a plain loop LLVM makes one long chain of half-width additions, which takes over twice as long.
Nothing here is tied to a processor: LLVM splits each operation into whatever vectors the host has.
"""

# Numba and llvmlite describe code with objects that have no type annotations.
# ruff: noqa: ANN401

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.extending import intrinsic

from engine.checkers.search.compiler import Shorts
from engine.checkers.search.network import UNITS

_SHORTS = ir.VectorType(ir.IntType(16), UNITS)
_INTEGERS = ir.VectorType(ir.IntType(32), UNITS)


def _lanes(builder: Any, vector: Any, lanes: range) -> Any:
    indices = ir.Constant(ir.VectorType(ir.IntType(32), len(lanes)), list(lanes))
    return builder.shuffle_vector(vector, vector, indices)


def _total(builder: Any, vector: Any) -> Any:
    """Add up the lanes: neighbours first, which processors fuse with the multiplication."""
    count = vector.type.count
    halves = range(0, count, 2), range(1, count, 2)
    while count > 1:
        vector = builder.add(*(_lanes(builder, vector, half) for half in halves))
        count //= 2
        halves = range(count // 2), range(count // 2, count)
    return builder.extract_element(vector, ir.IntType(32)(0))


def _emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    def load(array_type: Any, array: Any) -> Any:
        data = context.make_array(array_type)(context, builder, array).data
        return builder.load(builder.bitcast(data, _SHORTS.as_pointer()), align=2, typ=_SHORTS)

    sums, added, removed, weights = map(load, signature.args, arguments)
    sums, zeros = builder.add(builder.sub(sums, removed), added), _SHORTS(None)
    activity = builder.select(builder.icmp_signed(">", sums, zeros), sums, zeros)
    products = builder.mul(builder.sext(activity, _INTEGERS), builder.sext(weights, _INTEGERS))
    return _total(builder, products)


def _declare(_: Any, sums: Any, added: Any, removed: Any, weights: Any) -> Any:
    return types.int32(sums, added, removed, weights), _emit


rectified_dot = cast("Callable[[Shorts, Shorts, Shorts, Shorts], int]", intrinsic(_declare))
"""For kernels only: `maximum(sums + added - removed, 0) @ weights`, over rows of `UNITS`."""
