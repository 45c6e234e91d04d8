"""A network as one object: its parameters together with its activations."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from os import PathLike
from typing import IO, TYPE_CHECKING, Any

from .activations import BY_NAME, Activation
from .arrays import Array
from .npz import read_npz, write_npz
from .prediction import predict
from .validation import Activations, Parameters, read_activations, read_parameters

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


class MissingActivations(ValueError):
    """The file names no activations. `layers` says how many `load` needs."""

    def __init__(self, layers: int) -> None:
        super().__init__(layers)
        self.layers = layers

    def __str__(self) -> str:
        example = ["relu"] * (self.layers - 1) + ["sigmoid"]
        return (
            "This file holds weights and biases but does not name their activations. Give one "
            f"for each layer, such as load(path, activations={example})."
        )


class Network:
    """A copy of `parameters`, {"W1", "b1", ...}, together with one activation a layer."""

    def __init__(self, parameters: Parameters, activations: Activations) -> None:
        self.parameters: dict[str, Array] = {}
        layers = read_parameters(parameters)
        for l, (W, b) in enumerate(layers, start=1):
            self.parameters |= {f"W{l}": W.copy(), f"b{l}": b.copy()}
        self.activations: list[Activation | str] = [
            g.__name__ if g in BY_NAME.values() else g
            for g in read_activations(activations, len(layers))
        ]

    def predict(self, X: ArrayLike) -> Array:
        """Y_hat (n_L, m) for X (n_0, m)."""
        return predict(X, self.parameters, activations=self.activations)

    def trace(self, X: ArrayLike, forward: Callable[..., Any] | None = None) -> Any:
        """Every step of the forward pass on X, as `fwdlib.trace` gives it."""
        trace = import_module(__package__).trace
        return trace(X, self.parameters, activations=self.activations, forward=forward)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the network to an .npz file."""
        write_npz(path, {"fwdlib_format": 1, "activations": self.activations, **self.parameters})


def load(
    path: str | PathLike[str] | IO[bytes], *, activations: Activations | None = None
) -> Network:
    """The network in a file from `Network.save` or `np.savez("p.npz", **parameters)`."""
    arrays = read_npz(path)
    if arrays.pop("fwdlib_format", None) is not None:
        saved = arrays.pop("activations").tolist()
        activations = saved if activations is None else activations
    if activations is None:
        raise MissingActivations(len(read_parameters(arrays)))
    return Network(arrays, activations)
