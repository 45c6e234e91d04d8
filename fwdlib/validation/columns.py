"""Check networks in the layout where W is (n_out, n_in) and examples are columns."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from ..arrays import Array, ShapeError, as_numbers, in_one_type
from .keys import read_keys
from .sizes import read_count

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

Parameters = Mapping[str, Any]
Layers = list[tuple[Array, Array]]


def read_parameters(parameters: Parameters, L: int | None = None) -> Layers:
    """[(W (n_out, n_in), b (n_out, 1)), ...] in layer order, all of one floating-point type."""
    keys = read_keys(parameters)
    count = len(keys)
    if L is not None and read_count(L, "L") != count:
        hint = "The input is not a layer." if count + 1 == L else "Leave L out to use them all."
        raise ShapeError(f"L is {L}, but parameters holds {count} layers, up to W{count}. {hint}")
    layers: Layers = []
    n_in = None
    for l, (W_key, b_key) in enumerate(keys, start=1):
        W, b = as_numbers(parameters[W_key], W_key), as_numbers(parameters[b_key], b_key)
        if W.ndim != 2 or W.size == 0 or (l > 1 and W.shape[1] != n_in):
            raise _weights_error(l, W, b, n_in)
        n_in = len(W)
        layers.append((W, b if b.shape == (n_in, 1) else _bias_column(l, W, b)))
    return in_one_type(layers)


def read_examples(X: ArrayLike, layers: Layers, name: str = "X") -> Array:
    """X as (n_0, m), in the type it came in. A flat X of n_0 numbers is one column."""
    X, W = as_numbers(X, name), layers[0][0]
    n = W.shape[1]
    if X.ndim == 2 and len(X) == n:
        return X
    if X.shape == (n,):
        return X.reshape(n, 1)
    if X.ndim == 2 and X.shape[1] == n:
        fix = f"try {name}.T"
    elif X.ndim > 2 and X[:1].size == n:
        fix = f"flatten each example with {name}.reshape(len({name}), -1).T"
    elif X.ndim < 2 and n == 1:
        fix = f"try np.reshape({name}, (1, -1))"
    elif X.ndim in (1, 2) and X.shape[0] == W.shape[0]:
        fix = "if W1 was made as (n_in, n_out), try W1.T"
    else:
        fix = f"give each example {n} features, or change W1"
    raise ShapeError(
        f"Layer 1: {name} is {X.shape}, but this network takes {n} features down each column: "
        f"{fix}. W1 is {W.shape}, so {name} must be ({n}, {'1' if name == 'x' else 'm'})."
    )


def read_example(x: ArrayLike, layers: Layers) -> Array:
    """x as one column, (n_0, 1)."""
    x = read_examples(x, layers, "x")
    if x.shape[1] != 1:
        raise ShapeError(
            f"Layer 1: x is {x.shape}, but one example is ({x.shape[0]}, 1): pick a column with "
            "x[:, [0]], or use forward_propagation_vectorized for a batch."
        )
    return x


def _weights_error(l: int, W: Array, b: Array, n_in: int | None) -> ShapeError:
    if W.ndim != 2 or W.size == 0:
        fix = f"for one unit, try W{l}.reshape(1, -1)" if W.ndim == 1 else "give each unit a row"
        return ShapeError(
            f"Layer {l}: W{l} is {W.shape}, but it must be a matrix, "
            f"({b.size or 'n_out'}, {n_in or 'n_in'}): {fix}."
        )
    transposed = W.shape[0] == n_in and W.shape[1] == b.size
    fix = f"try W{l}.T" if transposed else f"give W{l} one column for each of those units"
    return ShapeError(
        f"Layer {l}: W{l} is {W.shape}, but layer {l - 1} has {n_in} units, so it must be "
        f"({b.size if transposed else W.shape[0]}, {n_in}): {fix}."
    )


def _bias_column(l: int, W: Array, b: Array) -> Array:
    n_out, n_in = W.shape
    if b.shape == (n_out,):
        return b.reshape(n_out, 1)
    if b.size == n_out:
        fix = f"try np.reshape(b{l}, (-1, 1))"
    elif b.size == n_in:
        fix = f"if W{l} was made as (n_in, n_out), try W{l}.T"
    else:
        fix = "give each unit one bias"
    raise ShapeError(
        f"Layer {l}: b{l} is {b.shape}, but W{l} is {W.shape}, one row a unit, so b{l} must be "
        f"({n_out}, 1): {fix}."
    )
