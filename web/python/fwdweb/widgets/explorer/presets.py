"""The lessons' networks."""

from dataclasses import replace

import numpy as np

from fwdlib.picture import Entry

from .scene import Scene

Rows = list[list[float]]


def _scene(examples: Rows, *layers: tuple[Rows, list[float], str]) -> Scene:
    parameters = {}
    for l, (W, b, _) in enumerate(layers, start=1):
        parameters[f"W{l}"] = np.array(W, float)
        parameters[f"b{l}"] = np.array(b, float).reshape(-1, 1)
    return Scene(parameters, [g for _, _, g in layers], np.array(examples, float).T)


_NEURON = _scene([[2, 3], [1, -1], [-3, 2], [0, 3]], ([[0.5, -1]], [3], "sigmoid"))
_DENSE = _scene(
    [[0.3, 0.4], [-0.5, 0.2], [1, 0.8], [-2, 4]],
    ([[1, 2], [-3, 4], [5, -6]], [-1, 1, 2], "sigmoid"),
)
_XOR = _scene(
    [[0, 0], [0, 1], [1, 0], [1, 1]],
    ([[1, 1], [1, 1]], [0, -1], "relu"),
    ([[1, -2]], [0], "linear"),
)
# Chosen so that most neurons fire, ReLU silences one or so a layer, and the examples differ.
_DEEP = _scene(
    [[1, -2, 0.5], [0.5, 1, -1], [-1, 0.5, 2], [2, 1, 1]],
    (
        [[0.8, -0.3, 0.4], [-0.5, 0.6, 0.2], [0.2, -0.1, 0.8], [0.9, 0.4, -0.6], [-0.4, -0.7, 0.6]],
        [0.1, 0.3, -0.2, 0.5, -0.1],
        "relu",
    ),
    (
        [
            [0.5, -0.4, 0.3, 0.6, -0.2],
            [-0.3, 0.7, -0.5, 0.4, 0.9],
            [-0.6, 0.8, 0.7, -0.2, 0.1],
            [0.4, 0.2, -0.6, -0.5, 0.7],
        ],
        [0.2, -0.1, 0.1, 0.3],
        "relu",
    ),
    (
        [[0.7, 0.3, -0.8, 0.5], [-0.6, 0.2, 0.9, -0.4], [0.3, -0.5, 0.2, 0.6]],
        [-0.1, 0.4, -0.2],
        "relu",
    ),
    ([[1.2, -0.9, 0.6]], [-0.5], "sigmoid"),
)

# Name: its button, and its scene.
PRESETS = {
    "neuron": ("A neuron", _NEURON),
    "dense": ("A dense layer", _DENSE),
    "xor": ("XOR", replace(_XOR, batch=True, focus=Entry("A", 0, 0, 3))),
    "deep": ("3-5-4-3-1", _DEEP),
    "batch": ("3-5-4-3-1, a batch", replace(_DEEP, batch=True)),
}
