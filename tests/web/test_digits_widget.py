from xml.etree import ElementTree

import numpy as np
import pytest

import fwdlib
from fwdweb.widgets.digits import read


def right(X, parameters):
    activations = ["relu", "relu", "softmax"]
    return fwdlib.forward_propagation_vectorized(X, parameters, activations=activations)


def read_with(function):
    return read(sample=7, namespace={"my_forward": function})


def scores(reading):
    svg = ElementTree.fromstring(reading["picture"])
    return [text.text for text in svg.iterfind(".//text[@class='digits-score']")]


def test_the_picture_shows_the_networks_probabilities():
    hook = [[(70, 10), (30, 20), (60, 50), (40, 90)]]
    y_hat = fwdlib.digits.network().predict(fwdlib.digits.prepare(hook))
    assert scores(read(hook)) == [f"{p:.2f}" for p in y_hat.ravel()]


def test_each_sample_is_read_as_its_digit():
    assert "".join(read(sample=digit)["digit"] for digit in range(10)) == "0123456789"


def test_a_right_function_draws_the_same_picture():
    reading = read_with(right)
    assert reading["picture"] == read(sample=7)["picture"]
    assert "agrees" in reading["note"]


def test_the_answer_is_the_functions_own():
    reading = read_with(lambda X, parameters: np.eye(10)[2] * 5)
    assert (reading["digit"], reading["verdict"]) == ("2", "with score 5.00")
    assert "digits-link" not in reading["picture"]


@pytest.mark.parametrize(
    "output", [None, 7, "7", np.zeros((10, 10)), np.ones((10, 1)), np.full((10, 1), np.nan)]
)
def test_an_output_with_no_winner_names_no_digit(output):
    reading = read_with(lambda X, parameters: output)
    assert reading["digit"] == "?"
    assert '="nan"' not in reading["picture"]


def test_an_error_in_the_function_is_reported():
    assert "KeyError" in read_with(lambda X, parameters: parameters["W9"])["note"]


def test_a_missing_function_is_named():
    with pytest.raises(ValueError, match="my_forward"):
        read(sample=7, namespace={})
