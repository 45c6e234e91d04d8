import numpy as np
import pytest
from numpy.testing import assert_equal

from fwdlib import dimension_table, forward_propagation_vectorized, initialize_parameters


@pytest.mark.parametrize(("scheme", "std"), [("he", 0.1), (" Xavier", 0.0707), ("small", 0.01)])
def test_scale_of_starting_weights(scheme, std):
    parameters = initialize_parameters([200, 300], seed=0, scheme=scheme)
    assert parameters["W1"].std() == pytest.approx(std, rel=0.02)
    assert not parameters["b1"].any()


def test_a_seed_repeats_and_no_seed_does_not():
    assert_equal(initialize_parameters([3, 2], seed=1), initialize_parameters([3, 2], seed=1))
    assert (initialize_parameters([3, 2])["W1"] != initialize_parameters([3, 2])["W1"]).all()


def test_table_gives_the_shapes_of_a_real_pass():
    sizes = np.array([3, 5, 4, 3, 1])
    _, caches = forward_propagation_vectorized(np.ones((3, 100)), initialize_parameters(sizes))
    table = dimension_table(sizes, 100)
    assert table.rows == [
        (l, W.shape, b.shape, A_prev.shape, Z.shape)
        for l, (Z, A_prev, W, b) in enumerate(caches, 1)
    ]
    assert "<td>4</td><td>(1, 3)</td><td>(1, 1)</td><td>(3, 100)</td>" in table._repr_html_()
