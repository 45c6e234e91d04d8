"""The checks behind every public function, kept here so that the equations stay bare.

Each `read_` function takes what a caller passed and returns it ready to compute with, or raises
an error that names the cause.
"""

from .columns import Layers, Parameters, read_example, read_examples, read_parameters
from .dense import read_dense_input, read_dense_layers
from .names import (
    Activations,
    OwnActivation,
    mixes_examples,
    read_activation,
    read_activations,
    read_name,
)
from .sizes import read_count, read_layer_dims

__all__ = [
    "Activations",
    "Layers",
    "OwnActivation",
    "Parameters",
    "mixes_examples",
    "read_activation",
    "read_activations",
    "read_count",
    "read_dense_input",
    "read_dense_layers",
    "read_example",
    "read_examples",
    "read_layer_dims",
    "read_name",
    "read_parameters",
]
