"""Show one failed run: where it went wrong, expected beside found, and the input."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from .faults import close, same
from .trial import Run

MOST_NUMBERS = 45  # a network with more parameters is described, not printed


def _shown(label: str, value: Any) -> str:
    if isinstance(value, np.ndarray):
        with np.printoptions(formatter={"float_kind": "{:.6g}".format}, threshold=60):
            return label + np.array2string(value, 60, separator=", ", prefix=label)
    if isinstance(value, Mapping):
        return f"{label}a dict with the keys {', '.join(map(str, value)) or '(none)'}"[:300]
    if isinstance(value, list | tuple) and not all(isinstance(x, int | float) for x in value):
        return f"{label}a {type(value).__name__} of {len(value)}"
    return f"{label}{value}"[:300]


def _layer(run: Run) -> int | None:
    """The first layer that goes wrong, where that can be told."""
    layers = run.case.layers
    if run.fault and run.fault.layer:
        return run.fault.layer
    if len(layers) < 2 or run.trial.exercise.name == "dense":
        return 1 if layers and run.trial.exercise.name != "dense" else None
    if run.fault and run.fault.kind != "output":
        return None
    # Else it is the first layer whose right activation never appeared in a variable.
    reached = [l for l, (_, A) in enumerate(run.case.steps, 1) if any(same(x, A) for x in run.seen)]
    if reached:
        return min(reached[-1] + 1, len(layers))
    passed = [len(r.case.layers) for r in run.trial.runs if not r.failed]
    return len(layers) if len(layers) - 1 in passed and not run.crash else None


def _inputs(run: Run) -> list[str]:
    layers, lines = run.case.layers, []
    for name, value in run.inputs.items():
        if name not in ("layers", "parameters"):
            whole = isinstance(value, np.ndarray) and value.dtype.kind != "f"
            lines.append(_shown(f"  {name} = ", value) + (" (integers)" if whole else ""))
        elif sum(W.size + b.size for W, b in layers) > MOST_NUMBERS:
            sizes = [len(run.case.arguments[0]), *(len(b) for _, b in layers)]
            lines.append(f"  {name}: {len(layers)} layers, sizes {'-'.join(map(str, sizes))}")
        else:
            for l, (W, b) in enumerate(layers, start=1):
                lines += [_shown(f"  W{l} = ", W), _shown(f"  b{l} = ", b)]
    return lines


def evidence(run: Run) -> str:
    lines = [f"First layer that goes wrong: {layer}"] if (layer := _layer(run)) else []
    if run.crash:
        lines += run.crash.describe()
        if run.case.expected is not None:
            lines.append(_shown("Expected: ", run.case.expected))
    elif run.fault:
        _, what, expected, found, _ = run.fault
        if (
            isinstance(expected, np.ndarray)
            and isinstance(found, np.ndarray)
            and found.dtype.kind in "fiub"
        ):
            if expected.shape != found.shape:
                what += f" (shape {found.shape}, not {expected.shape})"
            elif run.fault.kind == "output" and run.trial.exercise.name == "dense":
                what += f", first at unit {close(found, expected).argmin()}"
        lines += [f"Wrong: {what}", _shown("Expected: ", expected), _shown("Found:    ", found)]
    return "\n".join([*lines, "", "Smallest input that shows it:", *_inputs(run)])
