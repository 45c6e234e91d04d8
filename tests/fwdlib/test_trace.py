import json
from pathlib import Path

import numpy as np
import pytest

import fwdlib
from fwdlib import relu, sigmoid, trace

DATA = Path(__file__).parents[1] / "data"
RNG = np.random.default_rng(4)
PARAMETERS = {
    name: RNG.normal(0.2, 0.7, array.shape)
    for name, array in fwdlib.initialize_parameters([3, 5, 4, 2]).items()
}
X = RNG.normal(size=(3, 4))


def learner(pack, bias_left_out=None):
    """A forward pass that returns pack(Y_hat, [(Z, A_prev, W, b, A), ...])."""

    def forward(X, parameters):
        A, layers = X, []
        for l in (1, 2, 3):
            W, b, A_prev = parameters[f"W{l}"], parameters[f"b{l}"], A
            Z = W @ A_prev + (0 if l == bias_left_out else b)
            A = relu(Z) if l < 3 else sigmoid(Z)
            layers.append((Z, A_prev, W, b, A))
        return pack(A, layers)

    return forward


def as_dict(layers, z="Z{}", a="A{}"):
    pairs = [((z.format(l), s[0]), (a.format(l), s[4])) for l, s in enumerate(layers, start=1)]
    return dict(item for pair in pairs for item in pair)


CACHES = {
    "course tuples": lambda Y, ls: (Y, [s[:4] for s in ls]),
    "Z last": lambda Y, ls: (Y, [(P, W, b, Z) for Z, P, W, b, _ in ls]),
    "nested tuples": lambda Y, ls: (Y, [((P, W, b), Z) for Z, P, W, b, _ in ls]),
    "pairs": lambda Y, ls: (Y, [(s[0], s[4]) for s in ls]),
    "dict": lambda Y, ls: (Y, as_dict(ls)),
    "lower case": lambda Y, ls: (Y, as_dict(ls, "z{}", "a{}")),
    "brackets": lambda Y, ls: (Y, as_dict(ls, "Z[{}]", "A_{}")),
    "dict alone": lambda Y, ls: as_dict(ls),
    "cache first": lambda Y, ls: (as_dict(ls), Y),
    "dict of lists": lambda Y, ls: (Y, {"Z": [s[0] for s in ls], "A": [X, *(s[4] for s in ls)]}),
    "list of dicts": lambda Y, ls: (Y, [{"Z": s[0], "A_prev": s[1]} for s in ls]),
    "two lists": lambda Y, ls: (Y, [s[0] for s in ls], [s[4] for s in ls]),
}


@pytest.mark.parametrize("case", json.loads((DATA / "worked-examples.json").read_text()))
def test_worked_examples(case):
    result = trace(case["X"], case["parameters"], activations=case["activations"])
    np.testing.assert_allclose(result.Y_hat, case["expected"], atol=case["atol"], rtol=0)
    for step, following in zip(result.steps, result.steps[1:], strict=False):
        np.testing.assert_array_equal(step.Z, step.W @ step.A_prev + step.b)
        np.testing.assert_array_equal(following.A_prev, step.A)


def test_the_record_outlives_changes_to_the_arguments():
    x, parameters = np.ones((1, 1)), {"W1": np.ones((1, 1)), "b1": np.ones((1, 1))}
    [step] = trace(x, parameters).steps
    for array in (x, *parameters.values()):
        array[:] = 9
    assert step.A_prev == step.W == step.b == 1


def test_activations_are_named():
    steps = trace(X, PARAMETERS, activations=iter([" ReLU", np.tanh, lambda z: z])).steps
    assert [step.activation for step in steps] == ["relu", "tanh", "g"]


@pytest.mark.parametrize(
    ("sizes", "m", "message"),
    [([2] * 32, 1, "at most 30"), ([2, 1000], 10_000, "limit is 10,000,000"), ([2, 1], 0, "no ex")],
)
def test_limits(sizes, m, message):
    with pytest.raises(ValueError, match=message):
        trace(np.zeros((2, m)), fwdlib.initialize_parameters(sizes))


@pytest.mark.parametrize("pack", CACHES.values(), ids=CACHES)
def test_every_kind_of_cache_is_read(pack):
    right = trace(X, PARAMETERS, forward=learner(pack)).comparison
    assert right.agrees
    assert {("Z", 1), ("A", 1), ("Z", 2), ("A", 2), ("Z", 3), ("A", 3)} <= set(right.arrays)
    for l in (1, 2, 3):
        wrong = trace(X, PARAMETERS, forward=learner(pack, bias_left_out=l)).comparison
        assert (wrong.agrees, wrong.first, wrong.at) == (False, ("Z", l), (0, 0))
        assert f"first departs in layer {l}" in wrong.message


def test_the_output_alone_cannot_place_a_fault():
    assert trace(X, PARAMETERS, forward=learner(lambda Y, _: Y)).comparison.agrees
    wrong = trace(X, PARAMETERS, forward=learner(lambda Y, _: Y, bias_left_out=1)).comparison
    assert "layer 3 or before" in wrong.message


@pytest.mark.parametrize(
    "forward",
    [
        fwdlib.forward_propagation_vectorized,
        fwdlib.forward_propagation_single_example,
        fwdlib.predict,
        fwdlib.dense,
        fwdlib.sequential,
    ],
)
def test_the_librarys_own_functions_agree(forward):
    assert trace(X, PARAMETERS, activations=["tanh"] * 3, forward=forward).comparison.agrees


def test_a_sequential_is_given_each_layers_activation_only_if_they_are_all_the_same():
    with pytest.raises(ValueError, match=r"one g for every layer.*activations="):
        trace(X, PARAMETERS, forward=fwdlib.sequential)


def test_learners_programs_never_break_the_trace_and_correct_ones_agree():
    passes = ("dense", "sequential", "forward_propagation")
    cases = json.loads((DATA / "submissions.json").read_text())
    cases = [case for case in cases if case["function"].startswith(passes)]
    assert sum(case["correct"] for case in cases) > 3
    for case in cases:
        exec(case["source"], namespace := {})
        activations = None if case["function"].startswith("forward") else ["sigmoid"] * 3
        result = trace(X, PARAMETERS, activations=activations, forward=namespace[case["function"]])
        assert "fwd-verdict" in result._repr_html_()
        assert result.comparison.agrees or not case["correct"], (case["id"], result)


def test_a_function_that_raises_is_shown_as_far_as_it_got():
    def forward(X, parameters, L):
        A, cache = X, {}
        for l in range(1, L + 1):
            W = parameters[f"W{l}"]
            cache[f"Z{l}"] = (W.T if l == 2 else W) @ A + parameters[f"b{l}"]
            A = cache[f"A{l}"] = relu(cache[f"Z{l}"])

    comparison = trace(X, PARAMETERS, forward=forward).comparison
    assert not comparison.agrees
    assert comparison.message.startswith("forward is right as far as A1, then raised ValueError")


@pytest.mark.parametrize(
    ("pack", "message"),
    [
        (lambda Y, _: None, "returned no output"),
        (lambda Y, _: "done", "returned no output"),
        (lambda Y, _: Y.T, "A3 has shape (4, 2), but it should be (2, 4)"),
        (lambda Y, _: 0.5, "A3 has shape ()"),
        (lambda Y, _: Y[None], "A3 has shape (1, 2, 4)"),
        (lambda Y, _: Y * np.nan, "A3[0, 0] is nan"),
        (lambda Y, _: Y + 1e-5, "A3[0, 0] is"),
        (lambda Y, ls: (Y, as_dict(ls) | {"A3": Y + 1}), "A3[0, 0] is"),
        (lambda Y, ls: (Y, {"Z1": np.zeros((0, 4, 2))}), "Z1 has shape (0, 4, 2)"),
    ],
)
def test_odd_results(pack, message):
    result = trace(X, PARAMETERS, forward=learner(pack))
    assert not result.comparison.agrees
    assert message in repr(result)
    assert "fwd-departs" in result._repr_html_().split("</style>")[1]


def test_rounding_is_no_departure():
    assert trace(X, PARAMETERS, forward=learner(lambda Y, _: np.float32(Y))).comparison.agrees


def test_a_function_cannot_change_the_arguments():
    def vandal(X, parameters):
        X[:] = parameters["W1"][:] = 0

    before = trace(X, PARAMETERS).Y_hat
    np.testing.assert_array_equal(trace(X, PARAMETERS, forward=vandal).Y_hat, before)
    np.testing.assert_array_equal(trace(X, PARAMETERS).Y_hat, before)


def test_forward_must_be_a_function():
    with pytest.raises(TypeError, match="no brackets"):
        trace(X, PARAMETERS, forward=X)


def test_activations_reach_a_function_as_they_were_given():
    def forward(X, parameters, depth, activations=("relu", "relu", "sigmoid")):
        assert depth == 3
        return fwdlib.predict(X, parameters, activations=[name.lower() for name in activations])

    assert trace(X, PARAMETERS, forward=forward).comparison.agrees
    assert trace(X, PARAMETERS, activations=["tanh"] * 3, forward=forward).comparison.agrees


def test_a_function_with_other_arguments_is_refused_by_name():
    with pytest.raises(TypeError, match="takes b1, W2, b2"):
        trace(X, PARAMETERS, forward=lambda x, W1, b1, W2, b2: x)


def test_a_zero_input_does_not_confuse_z_with_b():
    assert trace(X[:, 0] * 0, PARAMETERS, forward=learner(CACHES["Z last"])).comparison.agrees
