"""Right programs in many styles, and small edits that give each of them a mistake.

In data/variants, a `[[program]]` is right as it stands. Each of its `edits` is [names, old, new,
...]: the accepted names of the mistake ("right" for none, and "unnamed" for the few that the
checker cannot place), then pairs of text to replace at their last occurrence. All are
model-written and model-labelled.
"""

import tomllib
from pathlib import Path

import pytest

import fwdlib
from fwdlib.checker import signs, slips

PRELUDE = """
import math
import numpy as np
import fwdlib
def sigmoid(z):
    return 1 / (1 + np.exp(-z))
def relu(z):
    return np.maximum(0, z)
"""


def variants():
    for path in sorted((Path(__file__).parents[1] / "data/variants").glob("*.toml")):
        for program in tomllib.loads(path.read_text())["program"]:
            for k, (names, *pairs) in enumerate([["right"], *program.get("edits", [])]):
                source = PRELUDE + program["source"]
                for old, new in zip(pairs[::2], pairs[1::2], strict=True):
                    before, found, after = source.rpartition(old)
                    assert found, f"{old!r} is not in {program['id']}"
                    source = before + new + after
                label = f"{path.stem}-{program['id']}-{k}"
                yield pytest.param(program["function"], source, names.split(), id=label)


VARIANTS = list(variants())


@pytest.mark.parametrize(("function", "source", "names"), VARIANTS)
def test_variant(function, source, names):
    namespace = {}
    exec(source, namespace)
    report = fwdlib.check(namespace[function])
    assert ("right" if report.passed else report.mistake or "unnamed") in names, report


def test_every_mistake_has_a_wrong_program():
    entries = [*signs.CLEAR_SIGNS, *signs.SIGNS, *signs.FAINT_SIGNS, *slips.NETWORK_SLIPS]
    entries += [slip for table in slips.ACTIVATION_SLIPS.values() for slip in table]
    tested = {variant.values[2][0] for variant in VARIANTS} - {"right", "unnamed"}
    assert tested == {entry.mistake for entry in entries}
