"""Wrong ways to do each exercise. A function that gives a slip's numbers has made that slip.

An entry is a mistake's name, its cause in words, and the step that it replaces, in each of the
ways that people write it. imitation.py runs them.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import product
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy import dot

from ..activations import linear, relu, sigmoid, softmax, tanh
from ..arrays import Array

if TYPE_CHECKING:
    from .imitation import State
    from .trial import Run


class Slip(NamedTuple):
    mistake: str
    cause: str
    step: str
    ways: Sequence[Callable[[State], Any]]
    # Two slips can give the same numbers. Then what the function worked out on the way decides.
    needs: Callable[[Run], bool] = lambda run: True


def slip(mistake: str, cause: str, step: str, *ways: Callable[[State], Any], **more: Any) -> Slip:
    return Slip(mistake, cause, step, ways, **more)


def _flipped(array: Array) -> Array:
    return array.reshape(array.shape[::-1])


def _softmax(Z: Array, top: tuple[Any, bool], total: tuple[Any, bool]) -> Array:
    E = np.exp(Z - Z.max(axis=top[0], keepdims=top[1]))
    return E / E.sum(axis=total[0], keepdims=total[1])


def _each(way: Callable[..., Any], *choices: Any) -> list[Callable[[State], Any]]:
    """One way for each combination of choices."""

    def bound(chosen: tuple[Any, ...]) -> Callable[[State], Any]:
        return lambda s: way(s, *chosen)

    return [bound(chosen) for chosen in product(*choices)]


AXES = [(0, True), (None, True), (1, True), (1, False)]
GS = [relu, sigmoid, tanh, softmax, linear]

RESHAPE = (
    "`reshape` stands where a transpose is needed. It gives the right shape, but keeps the "
    "numbers in reading order, so they land in the wrong rows."
)
WHOLE_BIAS = "The whole of b is added to one unit's sum. Each unit has one bias of its own."

MAX = slip(
    "max-for-maximum",
    "`np.max` picks the largest entry of one array. ReLU compares every entry with 0, and NumPy "
    "has another function for that.",
    "A",
    *_each(lambda s, axis: s.Z.max(axis=axis), [0, None]),
    *_each(lambda s, axis: s.Z.max(axis=axis, keepdims=True), [0, -1]),
    lambda s: s.Z.max(axis=-1),
    *_each(lambda s, axis: relu(s.Z.max(axis=axis)), [0, None]),
    needs=lambda run: bool(run.trial.code.words & {".max", ".amax", "max"}),
)
INTEGERS = slip(
    "integer-truncation",
    "Results are stored as integers, so everything after the decimal point is lost. An array made "
    "from integers holds only integers.",
    "A",
    lambda s: np.trunc(s.g(s.Z)),
    lambda s: s.g(np.trunc(s.Z)),
)
LABELS = slip(
    "return-value",
    "The function returns labels or rounded numbers. It should return the activations themselves.",
    "result",
    lambda s: s.A > 0.5,
    lambda s: s.A.argmax(axis=0),
    lambda s: s.A.max(axis=0) == s.A,
    *_each(lambda s, digits: s.A.round(digits), [1, 2, 3, 4]),
)

ACTIVATION_SLIPS = {
    "sigmoid": [INTEGERS, LABELS],
    "relu": [MAX, INTEGERS],
    "softmax": [
        slip(
            "wrong-axis",
            "A sum or a maximum runs across the examples, or over the whole matrix. Each column is "
            "one example, and must be worked out from its own scores alone.",
            "A",
            *_each(lambda s, top, total: _softmax(s.Z, top, total), AXES, AXES[1:]),
            *_each(lambda s, total: _softmax(s.Z, (None, True), total), AXES[1:]),
            *_each(lambda s, top: _softmax(s.Z, top, (0, True)), AXES[2:]),
        ),
        slip(
            "broadcast",
            "There is one total for each column, but the totals are spread along the rows.",
            "A",
            lambda s: (E := np.exp(s.Z - s.Z.max(axis=0))) / E.sum(axis=0)[:, None],
            lambda s: (E := np.exp(s.Z)) / E.sum(axis=0)[:, None],
            lambda s: softmax(s.Z - s.Z.max(axis=0)[:, None]),
            lambda s: (E := np.exp(s.Z - s.Z.max(axis=0)[:, None])) / E.sum(axis=0)[:, None],
        ),
        slip(
            "max-for-maximum",
            "`np.maximum` compares entry by entry. Softmax needs the largest score of each column.",
            "A",
            lambda s: softmax(s.Z - relu(s.Z)),
        ),
        INTEGERS,
        LABELS,
    ],
}

# In a step, s.W, s.b and s.g are the layer's own, s.A is its input and s.P the right product.
NETWORK_SLIPS = [
    MAX,
    LABELS,
    slip(
        "bias-missing",
        "The bias is never added: z is the weighted sum alone.",
        "Z",
        lambda s: s.P,
    ),
    slip(
        "wrong-layer-input",
        "A layer is given the z of the layer before it. It needs that layer's activation.",
        "input",
        lambda s: s.Z if s.l > 1 else s.A,
        needs=lambda run: run.computed(run.case.steps[0][1]),
    ),
    slip(
        "activation-missing",
        "A layer passes on z as it is, without applying its activation function.",
        "A",
        lambda s: s.Z,
    ),
    slip(
        "wrong-layer-input",
        "A layer is given the wrong input: the network's input, or an older activation. Each "
        "layer needs the activation of the layer just before it.",
        "input",
        lambda s: s.As[0],
        lambda s: s.As[max(s.l - 2, 0)],
        lambda s: s.As[min(s.l - 1, 1)],
        needs=lambda run: any(map(run.computed, run.case.steps[0])),
    ),
    slip(
        "bias-misplaced",
        WHOLE_BIAS,
        "Z",
        lambda s: s.P[:, None] + s.b,
        needs=lambda run: "loop" in run.trial.code.words and run.trial.exercise.name == "dense",
    ),
    slip(
        "broadcast",
        "A flat array or a row meets a column, and NumPy spreads one across the other. Print the "
        "shapes of the product and of b just before you add them.",
        "Z",
        lambda s: s.P + s.b.ravel(),
        lambda s: s.P + s.b + np.zeros((len(s.b), 1)),
        lambda s: s.weigh(s.W, np.ones_like(s.A)) * s.A.sum(axis=0) + s.b,
        lambda s: s.P.ravel() + s.b.reshape(-1, 1) if s.P.size == s.b.size else s.P + s.b,
        lambda s: s.P.reshape(len(s.b), -1) + s.b.ravel(),
    ),
    slip(
        "weight-layout",
        "W is used the other way round, or the two sides of the product are swapped. {layout}",
        "Z",
        lambda s: s.weigh(s.W.T, s.A) + s.b,
        lambda s: s.weigh(s.W.T if s.W.shape[0] == s.W.shape[1] else s.W, s.A) + s.b,
        *_each(lambda s, T: dot(s.A, s.W.T if T else s.W) + s.b, [0, 1]),
        *_each(lambda s, T: dot(s.A.T, s.W.T if T else s.W) + s.b.T, [0, 1]),
        lambda s: dot(s.A.T, s.W) + s.b,
        *_each(lambda s, T: dot(s.A, s.W.T if T else s.W) + s.b.T, [0, 1]),
        *_each(lambda s, T: dot(s.W.T if T else s.W, s.A.T) + s.b, [0, 1]),
    ),
    slip(
        "weight-layout",
        "The product comes out transposed, with the examples in its rows. {layout}",
        "Z",
        lambda s: s.P.T + s.b,
        needs=lambda run: run.trial.exercise.name.endswith("vectorized"),
    ),
    slip(
        "weight-layout",
        "The input is transposed, as if the examples were rows. {layout}",
        "input",
        lambda s: s.A.T if s.l == 1 else s.A,
        lambda s: s.A.T if s.l == 1 and len(s.A) == len(s.A.T) else s.A,
    ),
    slip(
        "reshape-for-transpose",
        RESHAPE,
        "Z",
        lambda s: s.weigh(_flipped(s.W.T), s.A) + s.b,
        lambda s: s.weigh(_flipped(s.W).T, s.A) + s.b,
        lambda s: s.weigh(s.W, _flipped(s.A).T) + s.b,
        lambda s: s.weigh(s.W, _flipped(s.A.T)) + s.b,
        lambda s: _flipped(s.P.T) + s.b,
        lambda s: _flipped((s.P + s.b).T),
        lambda s: _flipped(s.weigh(s.W, _flipped(s.A).T).T) + s.b,
    ),
    slip(
        "reshape-for-transpose",
        RESHAPE,
        "input",
        lambda s: _flipped(s.A).T if s.l == 1 else s.A,
        lambda s: _flipped(s.A.T) if s.l == 1 else s.A,
    ),
    slip(
        "elementwise-product",
        "`*` multiplies entry by entry and adds nothing up. A neuron needs a dot product: the "
        "products of its weights and inputs, summed.",
        "Z",
        *_each(lambda s, T, U: (s.W.T if T else s.W) * (s.A.T if U else s.A) + s.b, *[[0, 1]] * 2),
        lambda s: s.W.T * s.A + s.b[:, None],
        lambda s: s.W * s.A[:, None] + s.b,
        lambda s: s.W * s.A.ravel() + s.b.ravel(),
    ),
    slip(
        "wrong-axis",
        "The products of all the units are added into one total. Each unit needs its own sum.",
        "Z",
        lambda s: s.P.sum() + s.b,
    ),
    slip(
        "bias-misplaced",
        "The bias is added in the wrong place. Each unit adds its own bias, once, to its finished "
        "weighted sum.",
        "Z",
        lambda s: s.P + s.b * len(s.A),
        lambda s: s.P + s.b * 2,
        lambda s: s.P + s.b / s.P.shape[-1],
        lambda s: s.P + s.b * len(s.b),
        lambda s: s.P + s.b.sum(),
        lambda s: s.P + s.b.mean(),
        *_each(lambda s, j: s.P + s.b[j], [0, 1, -1]),
        lambda s: s.P + s.b[len(s.A) - 1],
        lambda s: s.P + np.roll(s.b, 1),
        lambda s: s.P + s.b[::-1],
        lambda s: s.weigh(s.W, s.A + s.b),
        lambda s: s.P + s.weigh(s.W, np.ones_like(s.A)) * s.b,
        lambda s: s.weigh(s.W + s.b, s.A),
    ),
    slip(
        "bias-misplaced",
        "The bias is added after the activation. It belongs in z, before g is applied.",
        "A",
        lambda s: s.g(s.P) + s.b,
        lambda s: s.g(s.Z) + s.b,
    ),
    slip(
        "wrong-activation",
        "A layer applies the wrong activation function. {gs}",
        "A",
        *_each(lambda s, g: g(s.Z), GS[:-1]),
        *_each(lambda s, hidden, last: (last if s.l == s.L else hidden)(s.Z), GS, GS),
        *_each(lambda s, l: (sigmoid if s.l == l % s.L else relu)(s.Z), [-1, 1, 2, 3, 4]),
        *_each(lambda s, l: (sigmoid if s.l == l else relu)(s.Z), [1, 2, 3, 4]),
        *_each(lambda s, l: (sigmoid if s.l >= l else relu)(s.Z), [2, 3, 4]),
        lambda s: (sigmoid if s.l >= s.L - 1 else relu)(s.Z),
        lambda s: (sigmoid if len(s.Z) == 1 else relu)(s.Z),
        *_each(lambda s, leak: np.maximum(s.Z, leak * s.Z), [0.01, 0.1]),
        lambda s: s.Z > 0,
        *_each(lambda s, axes: _softmax(s.Z, axes, axes), AXES[1:3]),
    ),
    slip(
        "wrong-activation",
        "An activation is applied twice, or to something other than z. {gs}",
        "A",
        lambda s: s.g(s.g(s.Z)),
        lambda s: s.g(relu(s.Z)),
        lambda s: relu(sigmoid(s.Z)),
        lambda s: s.weigh(s.W, s.g(s.A)) + s.b,
        lambda s: s.g(s.weigh(s.W, s.g(s.A)) + s.b),
        lambda s: s.g(s.weigh(s.W, relu(s.A)) + s.b),
        lambda s: s.P + s.g(s.b),
        lambda s: s.weigh(s.g(s.W), s.A) + s.b,
        lambda s: s.g(s.A),
    ),
    slip(
        "loop-range",
        "Not every layer is run: the loop starts late, stops early, returns from inside, or is "
        "written for a fixed number of layers.",
        "order",
        *_each(lambda s, stop: s.numbers[:stop], [-1, -2, 1, 2, 3, 4, 5, 9, 10]),
        lambda s: s.numbers[1:],
        lambda s: s.numbers[1:] or s.numbers,
        lambda s: s.numbers[::2],
        lambda s: s.numbers[:-2] + s.numbers[-1:],
        needs=lambda run: not any(map(run.computed, run.case.steps[-1])),
    ),
    slip(
        "loop-range",
        "The loop goes one step too far, so a layer is run twice.",
        "order",
        lambda s: s.numbers + s.numbers[-1:],
        lambda s: s.numbers[:1] + s.numbers,
        lambda s: s.numbers[-1:] + s.numbers,
    ),
    slip(
        "loop-range",
        "The weighted sum leaves out an input: its loop starts late or stops early.",
        "Z",
        *_each(
            lambda s, i: s.weigh(s.W, (s.A.T * (np.arange(len(s.A)) != i % len(s.A))).T) + s.b,
            [0, -1],
        ),
        *_each(lambda s, n: s.weigh(s.W, (s.A.T * (np.arange(len(s.A)) < n)).T) + s.b, [1, 2, 3]),
    ),
    slip(
        "wrong-layer-parameters",
        "The layers are taken in the wrong order. Sorted as text, W10 comes before W2.",
        "order",
        lambda s: sorted(s.numbers, key=str),
    ),
    slip(
        "wrong-layer-parameters",
        "The layers are taken in the wrong order: they must run from the first to the last.",
        "order",
        lambda s: s.numbers[::-1],
        lambda s: s.numbers[-1:] + s.numbers[:-1],
    ),
    slip(
        "wrong-layer-parameters",
        "A layer uses another layer's W or b. Look at the index that picks them.",
        "parameters",
        *_each(
            lambda s, pick, W, b: (
                s.layers[pick(s) if W else s.l - 1][0],
                s.layers[pick(s) if b else s.l - 1][1],
            ),
            [
                lambda s: 0,
                lambda s: -1,
                lambda s: s.l - 2,
                lambda s: 1 - s.l,
                lambda s: max(s.l - 2, 0),
            ],
            [1, 0],
            [1, 0],
        ),
    ),
    slip(
        "wrong-layer-input",
        "The input is rescaled before it is used. A forward pass takes it as it is given.",
        "input",
        *_each(
            lambda s, scale: scale(s.A) if s.l == 1 else s.A,
            [lambda X: X / 255, lambda X: X / X.max(), lambda X: X / abs(X).max()],
        ),
        *_each(
            lambda s, scale, axis: scale(s.A, axis=axis, keepdims=True) if s.l == 1 else s.A,
            [
                lambda X, **axis: X - X.mean(**axis),
                lambda X, **axis: (X - X.mean(**axis)) / X.std(**axis),
                lambda X, **axis: (X - X.min(**axis)) / np.ptp(X, **axis),
                lambda X, **axis: X / np.sqrt((X**2).sum(**axis)),
            ],
            [None, 0, -1],
        ),
    ),
    slip(
        "formula",
        "The arithmetic in z is not the equation's: look at each sign and operator.",
        "Z",
        lambda s: s.P - s.b,
        lambda s: s.b - s.P,
        lambda s: s.P * s.b,
        lambda s: s.weigh(s.W, np.ones_like(s.A)) + s.A.sum(axis=0) + s.b,
        lambda s: s.P / len(s.A) + s.b,
    ),
    slip(
        "formula",
        "The sigmoid's formula is wrong: look at each sign and bracket.",
        "A",
        *_each(
            lambda s, f: f(s.Z) if s.g is sigmoid else s.g(s.Z),
            [
                lambda z: sigmoid(-z),
                lambda z: 1 + np.exp(-z),
                lambda z: 1 / (1 - np.exp(-z)),
                lambda z: np.exp(z),
            ],
        ),
    ),
    slip(
        "formula",
        "ReLU's formula is wrong: it keeps the positive numbers, and turns the others to 0.",
        "A",
        *_each(lambda s, f: f(s.Z) if s.g is relu else s.g(s.Z), [abs, lambda z: z - relu(z)]),
    ),
    INTEGERS,
    INTEGERS._replace(step="input", ways=[lambda s: np.trunc(s.A)]),
    INTEGERS._replace(step="Z", ways=[lambda s: np.trunc(s.P) + s.b]),
    slip(
        "output-shape",
        "Only one row or column of the output is returned.",
        "result",
        *_each(lambda s, k: s.A[k], [0, -1, (slice(None), 0), (0, 0)]),
        needs=lambda run: run.computed(run.case.expected) or "loop" not in run.trial.code.words,
    ),
]
