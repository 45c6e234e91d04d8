"""Check networks in the layout where W is (n_out, n_in) and examples are columns."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from ..arrays import Array, ShapeError, as_numbers, float_type
from .sizes import read_count

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

Parameters = Mapping[str, Any]
Layers = list[tuple[Array, Array]]


def read_parameters(parameters: Parameters, L: int | None = None) -> Layers:
    """[(W (n_out, n_in), b (n_out, 1)), ...] in layer order, all of one floating-point type."""
    count = _count_layers(parameters)
    if L is not None and read_count(L, "L") != count:
        hint = "The input is not a layer." if count + 1 == L else "Leave L out to use them all."
        raise ShapeError(f"L is {L}, but parameters holds {count} layers, up to W{count}. {hint}")
    layers: Layers = []
    for l in range(1, count + 1):
        W, b = as_numbers(parameters[f"W{l}"], f"W{l}"), as_numbers(parameters[f"b{l}"], f"b{l}")
        _check_weights(l, W, b, layers[-1][0].shape[0] if layers else None)
        _check_bias(l, W, b)
        layers.append((W, b.reshape(-1, 1)))
    dtype = float_type(*(array for layer in layers for array in layer))
    return [(W.astype(dtype, copy=False), b.astype(dtype, copy=False)) for W, b in layers]


def read_examples(X: ArrayLike, layers: Layers, name: str = "X") -> Array:
    """X as (n_0, m), in the type it came in. A flat X of n_0 numbers is one column."""
    X, W = as_numbers(X, name), layers[0][0]
    n = W.shape[1]
    if X.shape == (n,):
        return X.reshape(n, 1)
    if X.ndim == 2 and X.shape[0] == n:
        return X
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


def _count_layers(parameters: Parameters) -> int:
    """L, provided that the keys are exactly W1, b1, ..., WL, bL."""
    if not isinstance(parameters, Mapping):
        raise TypeError(
            f'parameters must be a dict {{"W1": ..., "b1": ...}}, not {type(parameters).__name__}. '
            "For a list of (W, b) pairs in dense's layout, use layers_to_parameters."
        )
    numbers = {key: re.fullmatch(r"[Wb]([1-9][0-9]{0,8})", str(key)) for key in parameters}
    L = max((int(match[1]) for match in numbers.values() if match), default=1)
    wanted = [f"{letter}{l}" for l in range(1, min(L, len(numbers) + 1) + 1) for letter in "Wb"]
    missing = [repr(key) for key in wanted if key not in parameters]
    stray = [f"{key!r:.40}" for key, match in numbers.items() if not match]
    faults = [f"is missing {', '.join(missing[:6])}"] if missing else []
    faults += [f"has stray keys: {', '.join(stray[:6])}"] if stray else []
    if faults:
        raise ShapeError(
            f"parameters {' and '.join(faults)}. Its keys must be 'W1', 'b1', 'W2', 'b2' and so "
            "on, counted from 1 with no gaps."
        )
    return L


def _check_weights(l: int, W: Array, b: Array, n_in: int | None) -> None:
    if W.ndim != 2 or W.size == 0:
        fix = f"for one unit, try W{l}.reshape(1, -1)" if W.ndim == 1 else "give each unit a row"
        raise ShapeError(
            f"Layer {l}: W{l} is {W.shape}, but it must be a matrix, "
            f"({b.size or 'n_out'}, {n_in or 'n_in'}): {fix}."
        )
    if n_in is not None and W.shape[1] != n_in:
        transposed = W.shape[0] == n_in and W.shape[1] == b.size
        fix = f"try W{l}.T" if transposed else f"give W{l} one column for each of those units"
        raise ShapeError(
            f"Layer {l}: W{l} is {W.shape}, but layer {l - 1} has {n_in} units, so it must be "
            f"({b.size if transposed else W.shape[0]}, {n_in}): {fix}."
        )


def _check_bias(l: int, W: Array, b: Array) -> None:
    n_out, n_in = W.shape
    if b.shape in ((n_out, 1), (n_out,)):
        return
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
