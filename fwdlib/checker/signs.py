"""Mistakes known by a sign in one run: an error, the form of the result, or which cases fail."""

import re
from collections.abc import Callable
from itertools import islice, product
from typing import Any, NamedTuple

import numpy as np

from .faults import close, same, same_numbers
from .slips import INTEGERS, MAX
from .trial import Run


class Sign(NamedTuple):
    mistake: str
    cause: str
    shown_by: Callable[[Run], object]


def raised(run: Run, pattern: str, *words: str) -> bool:
    """The error matches, and the failing line has one of the words, if any are given."""
    if not run.crash or not re.search(pattern, run.crash.text):
        return False
    return not words or any(word in run.crash.words for word in words)


def has(run: Run, *kinds: str) -> bool:
    return run.fault is not None and run.fault.kind in kinds


def only(run: Run, kind: str) -> bool:
    """The failures are integer or large cases alone, and this is the first of that kind."""
    return run.case.kind == kind and run.trial.failures[0].case.kind == kind


def _misshapen(run: Run) -> bool:
    def rearranged(run: Run) -> bool:
        expected = run.case.expected
        return same_numbers(run.output, expected) or same_numbers(run.output, expected.T)

    plain = (r for r in run.trial.runs if r.output is not None and r.case.kind == "plain")
    if not has(run, "output") or run.has_right_shape:
        return False
    return rearranged(run) and all(map(rearranged, plain))


def _is_data(value: Any) -> bool:
    if isinstance(value, dict | list | tuple):
        return any(map(_is_data, value.values() if isinstance(value, dict) else value))
    return isinstance(value, np.ndarray | int)


def _cured_by_arguments(run: Run) -> bool:
    """The function is right once the globals that it reads are set to the arguments."""
    case, trial = run.case, run.trial
    if run not in trial.failures[:2]:
        return False
    x = case.arguments[0]
    sizes = [len(case.layers) or len(x) - 1, np.shape(x)[-1], np.size(case.expected)]
    options = {
        name: [a for a in (*case.arguments, *sizes) if type(a) is type(value)] or [value]
        for name, value in trial.code.globals.items()
        if _is_data(value)
    }
    choices = (dict(zip(options, values, strict=True)) for values in product(*options.values()))
    return bool(options) and any(trial.passes_with(c, case) for c in islice(choices, 27))


def _reads_outside(run: Run) -> bool:
    code = run.trial.code
    if raised(run, "^NameError"):
        data = r"'([WbXxLm]\d*|a_in|param\w*|layers|layer_dims)'"
        return raised(run, data) or (
            bool(code.unread) and not raised(run, "'(np|math|sigm|relu|dense)")
        )
    outside = [x for x in code.globals.values() if _is_data(x) and not isinstance(x, int)]
    return bool(outside and code.unread - {"L"})


def _unfinished(run: Run) -> bool:
    """In every one-layer failure, a loop got one end right and left the rest out or untouched."""

    def partial(run: Run) -> bool:
        assert run.output is not None
        found, right, x = np.atleast_1d(run.output), run.case.expected, run.case.arguments[0]
        for view in (np.asarray, np.transpose, np.ravel):
            for end in (1, -1):
                f, r = view(found)[::end], view(right)[::end]
                if 0 < len(f) < len(r) and same(f, r[: len(f)]):
                    return True
                if f.shape == r.shape and (k := close(f, r).reshape(len(f), -1).all(1).argmin()):
                    blanks = [
                        0.0,
                        0.5,
                        1.0,
                        *([view(x)[::end][k:]] if x.shape == right.shape else []),
                    ]
                    if is_uninitialised or any((f[k:] == blank).all() for blank in blanks):
                        return True
        return len(found) > len(right) and same(found[: len(right)], right)

    words = run.trial.code.words
    is_uninitialised = bool(words & {".empty", ".empty_like"})
    shallow = [r for r in run.trial.failures if has(r, "output") and len(r.case.layers) < 2]
    plain = [r for r in shallow if r.case.kind == "plain" and r.case.gs != ("relu",)]
    if run not in plain or not (run.case.layers or "loop" in words):
        return False
    return sum(map(partial, plain)) > len(plain) / 2 and partial(run)


def _never_sums(run: Run) -> bool:
    words = {word.lstrip(".") for word in run.trial.code.words}
    sums = {"@", "+=", "dot", "matmul", "sum", "fsum", "einsum", "inner", "vdot", "tensordot"}
    return bool(run.case.layers and words & {"*", "multiply"} and not words & sums)


def _adds_whole_bias(run: Run) -> bool:
    if not run.crash or not run.case.layers or run.case.expected.ndim > 2:
        return False
    (Z, _), (_, b) = run.case.steps[0], run.case.layers[0]
    return b.size > 1 and run.computed((Z - b).flat[0] + b)


def _returns_a_step(run: Run) -> bool:
    steps = [run.case.arguments[0], *(array for step in run.case.steps for array in step)]
    on_the_way = any(same_numbers(run.output, x) for step in steps for x in (step, step[-1:]))
    return bool(run.case.layers) and on_the_way and run.computed(run.case.expected)


def _missing_layer(run: Run) -> int | None:
    """The number in the key, such as W0, that `parameters` turned out not to have."""
    found = run.crash and re.fullmatch(r"KeyError: '[Wb](-?\d+)(\.0)?'", run.crash.text)
    return int(found[1]) if found else None


def _counts_from_zero(run: Run) -> bool:
    return run.crash is not None and any(
        x is not False and isinstance(x, int) and x == 0 for x in run.crash.variables.values()
    )


def _fits_one_size(run: Run) -> bool:
    """Some sizes pass, and the others fail to unpack or to reshape."""
    return raised(run, "values to unpack|cannot reshape") and len(run.trial.failures) < len(
        run.trial.runs
    )


def _keys(run: Run, letter: str) -> list[str]:
    keys = run.value if has(run, "keys") else []
    return [key[1:] for key in map(str, keys) if re.fullmatch(rf"{letter}\d+", key)]


def _every_W_flipped(run: Run) -> bool:
    fault = run.fault
    return has(run, "W shape") and fault is not None and fault.found == fault.expected[::-1]


OUTSIDE = (
    "The function reads a variable from outside itself in place of one of its arguments, so it "
    "only works for the values that happen to be there."
)
ONE_NUMBER = "converted to Python scalars|array of size 1|must be real number"

# These leave no doubt, so they are looked for before any slip is tried.
CLEAR_SIGNS = [
    Sign(
        "loop-range",
        "The function never finishes: nothing moves its loop, or its recursion, towards the end.",
        lambda run: raised(run, "^EndlessLoop|^RecursionError"),
    ),
    Sign(
        "changes-argument",
        "The function writes into one of its arguments, so the caller's own data changes. `=` and "
        "`np.asarray` give another name to the same array, not a copy.",
        lambda run: has(run, "changed"),
    ),
    Sign(
        "return-value",
        "The function returns None. Printing a result, or storing it, does not `return` it.",
        lambda run: has(run, "form") and all(r.value is None for r in run.trial.runs),
    ),
    Sign("outside-variable", OUTSIDE, _cured_by_arguments),
    Sign(
        "return-value",
        "The function does not return what the exercise asks for.",
        lambda run: all(has(r, "form") for r in run.trial.runs),
    ),
    Sign(
        "cache-contents",
        "The output is right, but the cache is not: an entry is wrong, missing or overwritten.",
        lambda run: all(has(r, "cache") for r in run.trial.failures) and run.case.kind == "plain",
    ),
    Sign("output-shape", "The numbers are right, but their shape is not.", _misshapen),
]

# These are looked for when no slip explains every case.
SIGNS = [
    Sign("outside-variable", OUTSIDE, _reads_outside),
    Sign(
        "integer-truncation",
        INTEGERS.cause,
        lambda run: raised(run, "Cannot cast ufunc") or (only(run, "integer") and not run.crash),
    ),
    Sign(
        "overflow",
        "Large values overflow: e to the power 1000 is infinity to a computer, and e to the power "
        "-1000 is 0. Dividing infinity by infinity, or 0 by 0, gives NaN.",
        lambda run: (
            only(run, "large")
            and (
                raised(run, "Overflow|ZeroDiv")
                or (run.output is not None and not np.isfinite(run.output).all())
            )
        ),
    ),
    Sign(
        "shape-argument",
        "A shape is passed the wrong way. `np.zeros` takes it as one tuple, `np.random.randn` as "
        "separate numbers, and `normal` and `uniform` as `size=`.",
        lambda run: (
            raised(run, "as a data type|'(tuple|list)' object cannot be interpreted as an int")
            or raised(
                run,
                "positional argument|keyword argument|multiple values",
                ".random",
                ".zeros",
                ".normal",
                ".uniform",
                ".standard_normal",
            )
            or (has(run, "W shape") and run.fault and run.fault.found in [(), (2,)])
        ),
    ),
    Sign(
        "max-for-maximum",
        MAX.cause,
        lambda run: (
            run.trial.exercise.name != "softmax"
            and raised(run, "scalar index|inhomogeneous|^AxisError|as an integer", ".max", ".amax")
        ),
    ),
    Sign(
        "elementwise-product",
        "The weights and inputs are multiplied, but nothing adds the products up. A neuron needs "
        "their sum: a dot product.",
        _never_sums,
    ),
    Sign(
        "bias-misplaced",
        "The whole of b is added to one unit's sum. Each unit has one bias of its own.",
        _adds_whole_bias,
    ),
    Sign(
        "output-shape",
        "The right numbers are forced into a shape that does not fit them.",
        lambda run: raised(run, f"{ONE_NUMBER}|cannot reshape") and run.computed(run.case.expected),
    ),
    Sign(
        "scalar-code",
        "This line is written for one number, but is given a whole array. `math.exp`, `if` and "
        "Python's `max` cannot work entry by entry; NumPy's functions can.",
        lambda run: raised(run, f"truth value of an array|{ONE_NUMBER}"),
    ),
    Sign(
        "loop-range",
        "The loop does not cover every entry: it starts late, stops early, returns from inside, "
        "or takes its count from the wrong place.",
        _unfinished,
    ),
    Sign(
        "wrong-layer-parameters",
        "A layer asks for the parameters of the layer before it. Layer l uses its own W and b.",
        lambda run: _missing_layer(run) == 0 and not _counts_from_zero(run),
    ),
    Sign(
        "loop-range",
        "The function asks for a layer that does not exist. Layers are numbered from 1 to L.",
        lambda run: _missing_layer(run) is not None,
    ),
    Sign(
        "loop-range",
        "An index runs past the end: the loop goes too far, or has the wrong count.",
        lambda run: raised(run, "IndexError: (index .* out of bounds|list (assignment )?index)"),
    ),
    Sign("loop-range", "The function is written for one fixed size.", _fits_one_size),
    Sign(
        "loop-range",
        "With a single layer the loop never runs, and a later line needs a variable from it.",
        lambda run: (
            raised(run, "^UnboundLocal")
            and all(len(r.case.layers) == 1 for r in run.trial.failures)
        ),
    ),
    Sign(
        "cache-contents",
        "The function reads an entry that it has not put in the cache.",
        lambda run: raised(run, r"KeyError: '[azAZ]\d+'"),
    ),
    Sign(
        "return-value",
        "The right result is worked out, but something else is returned.",
        _returns_a_step,
    ),
    Sign(
        "bias-missing",
        "There are weights but no biases. Every layer needs both.",
        lambda run: _keys(run, "W") and len(_keys(run, "W")) == len(run.value),
    ),
    Sign(
        "loop-range",
        "The layers made are not 1 to L. The first size is the input's, and has no parameters.",
        lambda run: has(run, "keys") and len(run.value) == len(_keys(run, "W") + _keys(run, "b")),
    ),
    Sign(
        "weight-layout",
        "W has its two sizes the other way round. It has one row for each unit of its layer.",
        _every_W_flipped,
    ),
    Sign(
        "bias-shape",
        "b has the wrong shape. It is a column, with one row for each unit of its layer.",
        lambda run: has(run, "b shape"),
    ),
    Sign(
        "integer-truncation",
        INTEGERS.cause,
        lambda run: run.fault and run.fault.kind == "values" and run.fault.found == "integers",
    ),
    Sign(
        "weight-values",
        "The starting weights must be random, some positive and some negative. Otherwise the "
        "units of a layer all do much the same thing.",
        lambda run: has(run, "values"),
    ),
]

# The last resort, after slips that explain only some cases.
FAINT_SIGNS = [
    Sign(
        "formula",
        "The shape is right but the numbers are not, so the formula is another one. Compare each "
        "sign, bracket and function with the equation.",
        lambda run: not run.case.layers and has(run, "output") and run.has_right_shape,
    ),
]
