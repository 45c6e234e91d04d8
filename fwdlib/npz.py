"""Read and write .npz files."""

from collections.abc import Mapping
from os import PathLike
from typing import IO, Any

import numpy as np

from .arrays import Array


def write_npz(path: str | PathLike[str], arrays: Mapping[str, Any]) -> None:
    with open(path, "wb") as file:
        np.savez(file, **arrays)


def read_npz(source: str | PathLike[str] | IO[bytes]) -> dict[str, Array]:
    with np.load(source, allow_pickle=False) as archive:
        return dict(archive)
