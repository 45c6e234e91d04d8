"""Check layers in dense's layout, where W is (n_in, n_out) and the input and b are flat."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from ..arrays import Array, ShapeError, as_numbers, in_one_type
from .columns import Layers

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


def read_dense_layers(layers: Iterable[tuple[ArrayLike, ArrayLike]]) -> Layers:
    """[(W (n_in, n_out), b (n_out,)), ...], all of one floating-point type."""
    if isinstance(layers, Mapping) or not isinstance(layers, Iterable):
        raise TypeError(
            f"layers must be a list [(W1, b1), (W2, b2), ...], not {type(layers).__name__}. "
            "For a dict of parameters, use parameters_to_layers."
        )
    checked: Layers = []
    for l, layer in enumerate(layers, start=1):
        if not isinstance(layer, tuple | list) or len(layer) != 2:
            raise TypeError(f"Layer {l} must be a pair (W, b): write [(W1, b1), (W2, b2), ...].")
        W, b = as_numbers(layer[0], f"Layer {l}'s W"), as_numbers(layer[1], f"Layer {l}'s b")
        _check_layer(l, W, b, checked[-1][0].shape[1] if checked else None)
        checked.append((W, b))
    if not checked:
        raise ShapeError("layers is empty, but a network needs at least one (W, b) pair.")
    return in_one_type(checked)


def read_dense_input(a_in: ArrayLike, W: Array, name: str) -> Array:
    """One flat example that fits the first layer's W."""
    a_in = as_numbers(a_in, name)
    n_in, n_out = W.shape
    if a_in.shape == (n_in,):
        return a_in
    if a_in.size == n_in:
        fix = f"try np.ravel({name})"
    elif a_in.shape == (n_out,):
        fix = "if W was made as (n_out, n_in), try W.T"
    else:
        fix = f"pass one example of {n_in} features"
    raise ShapeError(
        f"Layer 1: {name} is {a_in.shape}, but W is {W.shape}, one row an input, so {name} must "
        f"be ({n_in},): {fix}."
    )


def _check_layer(l: int, W: Array, b: Array, n_in: int | None) -> None:
    if W.ndim != 2 or W.size == 0:
        fix = "for one unit, try W.reshape(-1, 1)" if W.ndim == 1 else "give each unit a column"
        raise ShapeError(
            f"Layer {l}: W is {W.shape}, but it must be a matrix, "
            f"({n_in or 'n_in'}, {b.size or 'n_out'}): {fix}."
        )
    if n_in is not None and W.shape[0] != n_in:
        transposed = W.shape == (b.size, n_in)
        fix = "try W.T" if transposed else "give W one row for each of those units"
        raise ShapeError(
            f"Layer {l}: W is {W.shape}, but layer {l - 1} has {n_in} units, so it must be "
            f"({n_in}, {b.size if transposed else W.shape[1]}): {fix}."
        )
    if b.shape != (W.shape[1],):
        if b.size == W.shape[1]:
            fix = "try np.ravel(b)"
        elif b.size == W.shape[0]:
            fix = "if W was made as (n_out, n_in), try W.T"
        else:
            fix = "give each unit one bias"
        raise ShapeError(
            f"Layer {l}: b is {b.shape}, but W is {W.shape}, one column a unit, so b must be "
            f"({W.shape[1]},): {fix}."
        )
