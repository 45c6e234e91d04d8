"""The forward pass when only the answer is wanted: fast, and in little memory."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from .arrays import Array, float_type
from .validation import Activations, Parameters, read_activations, read_examples, read_parameters

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


def predict(
    X: ArrayLike, parameters: Parameters, *, activations: Activations | None = None
) -> Array:
    """Y_hat (n_L, m) for X (n_0, m), with no caches."""
    layers = read_parameters(parameters)
    gs = read_activations(activations, len(layers))
    X = read_examples(X, layers)
    dtype = float_type(X, *layers[0])
    Y_hat = np.empty((len(layers[-1][0]), X.shape[1]), dtype)
    for start in range(0, X.shape[1], 4096):
        A = X[:, start : start + 4096].astype(dtype, copy=False)
        for (W, b), g in zip(layers, gs, strict=True):
            A = g(W @ A + b)
        Y_hat[:, start : start + 4096] = A
    return Y_hat
