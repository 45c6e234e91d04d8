"""Mistakes known by a sign in one run: an error, the form of the result, or which cases fail.

An entry is a mistake's name, its cause in words, and the test. The first that fits is reported.
"""

from collections.abc import Callable
from typing import NamedTuple

from . import clues
from .clues import ONE_NUMBER, has, raised
from .slips import INTEGERS, LABELS, MAX, RESHAPE, WHOLE_BIAS
from .trial import Run


class Sign(NamedTuple):
    mistake: str
    cause: str
    shown_by: Callable[[Run], object]


OUTSIDE = (
    "The function reads {outside} from outside itself in place of one of its arguments, so it "
    "only works for the values that happen to be there."
)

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
    Sign("outside-variable", OUTSIDE, clues.cured_by_arguments),
    Sign(
        "return-value",
        "The function returns its input as it was. Keep each layer's result, and return the last.",
        clues.returns_input,
    ),
    Sign(
        "return-value",
        "The function does not return what the exercise asks for.",
        lambda run: all(has(r, "form") or clues.wraps_answer(r) for r in run.trial.runs),
    ),
    Sign(
        "cache-contents",
        "The output is right, but the cache is not: an entry is wrong, missing or overwritten.",
        lambda run: all(has(r, "cache") for r in run.trial.failures) and run.case.kind == "plain",
    ),
    Sign("output-shape", "The numbers are right, but their shape is not.", clues.misshapen),
    Sign("reshape-for-transpose", RESHAPE, clues.jumbled),
    Sign(
        "overflow",
        "Large values overflow: e to the power 1000 is infinity to a computer, and e to the power "
        "-1000 is 0. Dividing infinity by infinity, or 0 by 0, gives NaN.",
        clues.overflows,
    ),
]

# These are looked for when no slip explains every case.
SIGNS = [
    Sign("outside-variable", OUTSIDE, clues.reads_outside),
    Sign(
        "integer-truncation",
        INTEGERS.cause,
        lambda run: raised(run, "Cannot cast ufunc") or clues.truncated(run),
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
    Sign("integer-truncation", INTEGERS.cause, clues.casts_input),
    Sign(
        "wrong-layer-input",
        "The input is altered before it is used. A forward pass takes it as it is given.",
        clues.alters_input,
    ),
    Sign(
        "broadcast",
        "A flat array meets a column, and NumPy spreads the two into a square.",
        lambda run: raised(run, r"from shape \((\d+),\1\) into shape \(\1,1?\)"),
    ),
    Sign(
        "bias-misplaced",
        WHOLE_BIAS,
        clues.adds_whole_bias,
    ),
    Sign(
        "elementwise-product",
        "The weights and inputs are multiplied, but nothing adds the products up. A neuron needs "
        "their sum: a dot product.",
        clues.never_sums,
    ),
    Sign(
        "return-value",
        LABELS.cause,
        lambda run: (
            raised(run, f"truth value|{ONE_NUMBER}", "comparison")
            and run.computed(run.case.expected)
        ),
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
        clues.unfinished,
    ),
    Sign(
        "wrong-layer-parameters",
        "A layer asks for the parameters of the layer before it. Layer l uses its own W and b.",
        lambda run: clues.missing_layer(run) == 0 and not clues.counts_from_zero(run),
    ),
    Sign(
        "loop-range",
        "The function asks for a layer that does not exist. Layers are numbered from 1 to L.",
        lambda run: clues.missing_layer(run) is not None,
    ),
    Sign(
        "loop-range",
        "An index runs past the end: the loop goes too far, or has the wrong count.",
        clues.overruns,
    ),
    Sign("loop-range", "The function is written for one fixed size.", clues.fits_one_size),
    Sign(
        "loop-range",
        "With a single layer the loop never runs, and a later line needs a variable from it.",
        lambda run: (
            raised(run, "^UnboundLocal")
            and all(len(r.case.layers) == 1 for r in run.trial.failures)
        ),
    ),
    Sign(
        "loop-range",
        "The function reads the activation of a layer that has not been run.",
        clues.layer_never_ran,
    ),
    Sign(
        "cache-contents",
        "The function reads an entry that it has not put in the cache.",
        lambda run: raised(run, r"KeyError: '[azAZ]\d+'"),
    ),
    Sign(
        "return-value",
        "The right result is worked out, but something else is returned.",
        clues.returns_a_step,
    ),
    Sign(
        "bias-missing",
        "There are weights but no biases. Every layer needs both.",
        clues.lacks_biases,
    ),
    Sign(
        "loop-range",
        "The layers made are not 1 to L. The first size is the input's, and has no parameters.",
        lambda run: (
            has(run, "keys")
            and len(run.value) == len(clues.layers_made(run, "W") + clues.layers_made(run, "b"))
        ),
    ),
    Sign(
        "weight-layout",
        "W has its two sizes the other way round. It has one row for each unit of its layer.",
        clues.W_is_flipped,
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
        "wrong-layer-parameters",
        "With ten layers or more, sorting puts them in the wrong order: as text, W10 is before W2.",
        lambda run: (
            len(run.trial.failures[0].case.layers) > 9
            and run.trial.code.words & {"sorted", ".sort"}
        ),
    ),
    Sign(
        "return-value",
        "The function returns one number. It should return one activation for each unit.",
        lambda run: run.case.layers and isinstance(run.value, float) and run.case.expected.size > 1,
    ),
    Sign(
        "formula",
        "`^` is not a power in Python. Use `**`, or `np.exp` for a power of e.",
        lambda run: raised(run, "xor|for \\^"),
    ),
    Sign(
        "formula",
        "z is right, but the activation made from it is not. Look at each sign and bracket.",
        lambda run: has(run, "output") and run.case.kind == "plain" and clues.z_is_right(run),
    ),
    Sign(
        "integer-truncation",
        INTEGERS.cause,
        lambda run: run.case.kind == "integer" and not run.crash,
    ),
    Sign(
        "formula",
        "The shape is right but the numbers are not, so the formula is another one. Compare each "
        "sign, bracket and function with the equation.",
        lambda run: not run.case.layers and has(run, "output") and run.has_right_shape,
    ),
]
