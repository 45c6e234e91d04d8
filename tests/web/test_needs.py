import pytest

from fwdweb.cells.needs import needed
from fwdweb.cells.pasted import tidy


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        (["a = 1", "b = 2", "a"], [1]),
        (["a = 1", "b = a", "while True: pass", "b"], [1, 2]),
        (["a = 1", "a = 2\na"], []),
        (["a = 1", "a += 1"], [1]),
        (["a = 1", "if x: a = 2\na"], [1]),
        (["a = 1", "if x: a = 2\nelse: print(a)"], [1]),
        (["i = 1", "for i in range(3): print(i)\n[i for i in ()]"], []),
        (["a = 1", "def f(a): return a"], []),
        (["a = 1", "def f(a=a): return a"], [1]),
        (["def f(): return a", "a = 1", "f()"], [1, 2]),
        (["A = []", "B = A", "B.append(1)", "A"], [1, 2, 3]),
        (["rng = make()", "print(rng.normal())", "rng.normal()"], [1, 2]),
        (["import numpy as np", "np.ones(1 / 0)", "np.pi"], [1]),
        (["import numpy as np", "np.set_printoptions(precision=2)", "np.pi"], [1, 2]),
        (["import numpy as np", "print(np.random.rand())", "np.random.rand()"], [1, 2]),
        (["save('p.npz')", "load('p.npz')"], [1]),
        (["from math import *", "pi"], [1]),
        (["a = 1", "globals()"], [1]),
        (["a = (", "b = np.ones(", "a"], [1]),
        (["import numpy as np\nprint(", "np.pi"], [1]),
        (["f = 1", ("exercise", "def f(:"), "f"], [1]),
        ([("exercise", "def f(): pass"), "f()"], [1]),
        (["X = 1", ("timing", "t = slow(X)"), ("raises", "X = X.no"), "X"], [1]),
    ],
)
def test_needed(page, expected):
    pairs = [cell if isinstance(cell, tuple) else ("plain", cell) for cell in page]
    cells = [{"number": n, "kind": k, "source": s} for n, (k, s) in enumerate(pairs, 1)]
    assert [cell["number"] for cell in needed(cells)] == expected


@pytest.mark.parametrize(
    "pasted",
    [
        "    if 1:\n        x = -len('ab')",
        "if 1:\n\ty = 2\n    x = -y",
        ">>> if 1:\n...     x = -len('ab')\n...\n>>> x\n-2",
        "```python\nif 1:\n    x = -len('ab')\n```",
        "\ufeffif 1:\n\u00a0\u00a0x = \u2212len(\u2018ab\u2019)",
    ],
)
def test_pasted_code_means_what_it_looks_like(pasted):
    namespace = {}
    exec(tidy(pasted), namespace)
    assert namespace["x"] == -2
    assert tidy(pasted).count("\n") == pasted.count("\n")


def test_valid_code_is_never_tidied():
    assert tidy("x = '\u201c\u2212'") == "x = '\u201c\u2212'"
