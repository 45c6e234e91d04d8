"""A clean slate for each run: what one run does to the interpreter does not reach the next."""

import builtins
import random
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, NoReturn

import numpy as np

from .formatting import show_warning
from .output import Output, Stream

# A slip such as `np.random.seed = 0` would otherwise break every later lesson.
GUARDED = ("builtins", "math", "random", "time", "numpy", "numpy.linalg", "numpy.random", "fwdlib")


def _no_input(prompt: object = "") -> NoReturn:
    raise EOFError("input() cannot ask for text here. Set the value in the code, as in x = 3.")


def _exit(code: object = None) -> NoReturn:
    raise SystemExit(code)


def reseed() -> None:
    random.seed()
    np.random.seed()


@contextmanager
def clean_slate(output: Output) -> Iterator[dict[str, Any]]:
    """Yields an empty namespace, with printing and warnings going to `output`."""
    modules = [vars(sys.modules[name]) for name in GUARDED if name in sys.modules]
    before = [dict(module) for module in modules]
    limit, main = sys.getrecursionlimit(), sys.modules["__main__"]
    sys.modules["__main__"] = page = type(sys)("__main__")
    vars(builtins).update(input=_no_input, exit=_exit, quit=_exit, display=output.display)
    try:
        with (
            redirect_stdout(Stream(output, "stdout")),
            redirect_stderr(Stream(output, "stderr")),
            warnings.catch_warnings(),
            np.printoptions(),
            np.errstate(),
        ):
            warnings.showwarning = show_warning
            yield vars(page)
    finally:
        for module, names in zip(modules, before, strict=True):
            module.update(names)
        sys.modules["__main__"] = main
        sys.setrecursionlimit(limit)
        reseed()
        output.flush()
