"""Questions that signs.py asks of a failed run."""

import re
from itertools import islice, product
from typing import Any

import numpy as np

from ..activations import sigmoid
from .faults import close, is_pair, numbers, same, same_numbers
from .trial import Run

SUMS = {"@", "+=", "dot", "matmul", "sum", "fsum", "einsum", "inner", "vdot", "tensordot", "reduce"}
ONE_NUMBER = "converted to Python scalars|array of size 1|must be real number"


def raised(run: Run, pattern: str, *words: str) -> bool:
    """The error matches, and the failing line has one of the words, if any are given."""
    if not run.crash or not re.search(pattern, run.crash.text):
        return False
    return not words or any(word in run.crash.words for word in words)


def has(run: Run, *kinds: str) -> bool:
    return run.fault is not None and run.fault.kind in kinds


def misshapen(run: Run) -> bool:
    def rearranged(run: Run) -> bool:
        expected = run.case.expected
        return same_numbers(run.output, expected) or same_numbers(run.output, expected.T)

    plain = (r for r in run.trial.runs if r.output is not None and r.case.kind == "plain")
    if not has(run, "output") or run.has_right_shape:
        return False
    return rearranged(run) and all(map(rearranged, plain))


def cured_by_arguments(run: Run) -> bool:
    """The function is right once the globals that it reads are set to the arguments."""
    case, trial = run.case, run.trial
    if run not in trial.failures[:2]:
        return False
    x = case.arguments[0]
    sizes = [len(case.layers) or len(x) - 1, np.shape(x)[-1], np.size(case.expected)]
    given = [*case.arguments[1:2], *(case.layers[0] if case.layers else ())]
    options = {
        name: [a for a in (x, *given, *sizes) if type(a) is type(value)] or [value]
        for name, value in trial.code.data.items()
    }
    choices = (dict(zip(options, values, strict=True)) for values in product(*options.values()))
    return bool(options) and any(trial.passes_with(c, case) for c in islice(choices, 27))


def reads_outside(run: Run) -> bool:
    code = run.trial.code
    if raised(run, "^NameError"):
        data = r"'([WbXxLm]\d*|a_in|param\w*|layers|layer_dims)'"
        return raised(run, data) or (
            bool(code.unread) and not raised(run, "'(np|math|sigm|relu|dense)")
        )
    outside = [x for x in code.data.values() if not isinstance(x, int)]
    return bool(outside and code.unread - {"L"})


def unfinished(run: Run) -> bool:
    """In every one-layer failure, a loop got one end right and left the rest out or untouched."""

    def is_blank(rest: Any) -> bool:
        is_uninitialised = bool(words & {".empty", ".empty_like"})
        return (
            is_uninitialised
            or np.isnan(rest).all()
            or any((rest == blank).all() for blank in (0, 0.5, 1))
        )

    def partial(run: Run) -> bool:
        assert run.output is not None
        found, right, x = np.atleast_1d(run.output), run.case.expected, run.case.arguments[0]
        for view in (np.asarray, np.transpose, np.ravel):
            for end in (1, -1):
                f, r = view(found)[::end], view(right)[::end]
                if 0 < len(f) < len(r) and same(f, r[: len(f)]):
                    return True
                if f.shape == r.shape and (k := close(f, r).reshape(len(f), -1).all(1).argmin()):
                    untouched = x.shape == right.shape and (f == view(x)[::end])[k:].all()
                    if untouched or is_blank(f[k:]):
                        return True
        return same(found[: len(right)], right) and is_blank(found[len(right) :])

    words = run.trial.code.words
    shallow = [r for r in run.trial.failures if has(r, "output") and len(r.case.layers) < 2]
    plain = [r for r in shallow if r.case.kind == "plain" and r.case.gs != ("relu",)]
    if run not in plain or not (run.case.layers or "loop" in words):
        return False
    enough = len(plain) / 2 if run.case.layers else len(plain) - 1
    return sum(map(partial, plain)) > enough and partial(run)


def never_sums(run: Run) -> bool:
    """The code multiplies, but has neither an operation nor a spare loop to add the products."""
    code, steps = run.trial.code, run.case.steps
    used = {word.lstrip(".") for word in code.words}
    has_spare_loop = code.loops > (1 if run.trial.exercise.name == "dense" else 2)
    if not steps or used & SUMS or has_spare_loop or run.computed(steps[0][0]):
        return False
    is_too_big = run.output is not None and run.output.size > run.case.expected.size
    has_too_many = is_too_big or raised(run, f"a sequence|broadcast|{ONE_NUMBER}")
    return has_too_many and bool(used & {"*", "multiply"})


def returns_input(run: Run) -> bool:
    runs = [r for r in run.trial.runs if not r.crash]
    return bool(run.case.layers and runs) and all(same(r.output, r.case.arguments[0]) for r in runs)


def overflows(run: Run) -> bool:
    """Only large inputs fail. A squashing function can hide its NaN; the others must show it."""
    has_nan = run.output is not None and not np.isfinite(run.output).all()
    squashes = run.trial.exercise.name in ("sigmoid", "softmax")
    return run.case.kind == "large" and (has_nan or squashes or raised(run, "Overflow|ZeroDiv"))


def jumbled(run: Run) -> bool:
    """The result has the shape of the answer, and the reading order of its transpose."""
    right = run.case.expected
    if not has(run, "output") or right.ndim < 2 or len(right) == len(right.T):
        return False
    return run.has_right_shape and any(
        same(run.output, x) for x in (right.T.reshape(right.shape), right.reshape(right.T.shape).T)
    )


def wraps_answer(run: Run) -> bool:
    value = run.value[0] if run.trial.exercise.has_cache and is_pair(run.value) else run.value
    if not isinstance(value, tuple | list | dict):
        return False
    parts = value.values() if isinstance(value, dict) else value
    right = run.case.expected
    return right is not None and len(parts) > 1 and any(same(part, right) for part in parts)


def _cached_input(run: Run) -> Any:
    """What the cache says that the first layer was given."""
    try:
        cache = run.value[1]
        return cache["a0"] if isinstance(cache, dict) else cache[0][1]
    except (LookupError, TypeError):
        return None


def alters_input(run: Run) -> bool:
    if not (run.trial.exercise.has_cache and has(run, "output") and len(run.case.layers) == 1):
        return False
    [(W, b)], X, used = run.case.layers, run.case.arguments[0], numbers(_cached_input(run))
    if used is None or used.shape != X.shape or same(np.sort(used, None), np.sort(X, None)):
        return False
    return same(run.output, sigmoid(W @ used + b))


def casts_input(run: Run) -> bool:
    return alters_input(run) and np.asarray(_cached_input(run)).dtype.kind in "iu"


def z_is_right(run: Run) -> bool:
    """In a single layer the whole of z was worked out, and the result has its shape."""
    return len(run.case.steps) == 1 and run.has_right_shape and run.computed(run.case.steps[0][0])


def layer_never_ran(run: Run) -> bool:
    """A key such as a2 is missing, and no dict holds that layer's z either."""
    if not (run.crash and (key := re.fullmatch(r"KeyError: 'a([1-9]\d*)'", run.crash.text))):
        return False
    caches = [x for x in run.crash.variables.values() if isinstance(x, dict) and "a0" in x]
    return any(f"z{key[1]}" not in x and all(str(k)[1:].isdigit() for k in x) for x in caches)


def overruns(run: Run) -> bool:
    """An index is too large, and that is all: where sizes are equal no wrong number comes out."""
    squares = (
        r for r in run.trial.runs if r.case.layers and len({*r.case.layers[0][0].shape}) == 1
    )
    past_the_end = raised(run, "IndexError: (index .* out of bounds|list (assignment )?index)")
    return past_the_end and not any(has(r, "output") and r.has_right_shape for r in squares)


def adds_whole_bias(run: Run) -> bool:
    if not run.crash or not run.case.layers or run.case.expected.ndim > 2:
        return False
    (Z, _), (_, b) = run.case.steps[0], run.case.layers[0]
    if b.size > 1 and run.computed((Z - b).flat[0] + b):
        return True
    added = (x for name, x in run.crash.variables.items() if f"+ {name}" in run.trial.code.words)
    is_stored = raised(run, f"a sequence|input array|{ONE_NUMBER}") and not raised(run, "", ".exp")
    return is_stored and any(same(x, b) for x in added)


def returns_a_step(run: Run) -> bool:
    steps = [run.case.arguments[0], *(array for step in run.case.steps for array in step)]
    on_the_way = any(same_numbers(run.output, x) for step in steps for x in (step, step[-1:]))
    is_wrong = has(run, "output") and not same_numbers(run.output, run.case.expected)
    return is_wrong and on_the_way and run.computed(run.case.expected)


def truncated(run: Run) -> bool:
    if run.output is None or run.output.dtype.kind != "i" or not has(run, "output"):
        return False
    return bool(run.output.any()) and same(run.output, np.trunc(run.case.expected))


def missing_layer(run: Run) -> int | None:
    """The number in the key, such as W0, that `parameters` turned out not to have."""
    found = run.crash and re.fullmatch(r"KeyError: '[Wb](-?\d+)(\.0)?'", run.crash.text)
    return int(found[1]) if found else None


def counts_from_zero(run: Run) -> bool:
    return run.crash is not None and any(
        x is not False and isinstance(x, int) and x == 0 for x in run.crash.variables.values()
    )


def fits_one_size(run: Run) -> bool:
    """Some sizes pass, and the others fail to unpack or to reshape."""
    return raised(run, "values to unpack|cannot reshape") and len(run.trial.failures) < len(
        run.trial.runs
    )


def layers_made(run: Run, letter: str) -> list[str]:
    keys = run.value if has(run, "keys") else []
    return [key[1:] for key in map(str, keys) if re.fullmatch(rf"{letter}\d+", key)]


def lacks_biases(run: Run) -> bool:
    is_none = has(run, "b shape") and run.value["b1"] is None
    return is_none or (has(run, "keys") and 0 < len(layers_made(run, "W")) == len(run.value))


def W_is_flipped(run: Run) -> bool:
    fault = run.fault
    return has(run, "W shape") and fault is not None and fault.found == fault.expected[::-1]
