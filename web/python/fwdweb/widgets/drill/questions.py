"""Make a question about shapes from a seed. Every answer is worked out, none is written down."""

from random import Random
from typing import NamedTuple

import numpy as np

from fwdlib import dimension_table

Shape = tuple[int, ...]
LAYOUTS = ["columns", "rows"]


class Question(NamedTuple):
    """Text between backticks is code."""

    given: list[str]
    ask: str
    answer: Shape | None  # None if NumPy raises an error
    reason: str
    mix_ups: dict[Shape, str]  # what each likely wrong answer is the shape of


def make_question(seed: int, layout: str) -> Question:
    """`layout` is "columns", "rows" or "both"."""
    if layout not in [*LAYOUTS, "both"]:
        raise ValueError(f"The layout is columns, rows or both, not {layout!r}.")
    random = Random(seed)
    chosen = random.choice(LAYOUTS) if layout == "both" else layout
    return (_about_a_network if random.random() < 0.6 else _about_code)(random, chosen)


def _shapes(sizes: list[int], m: int, layout: str) -> dict[str, Shape]:
    table = dimension_table(sizes, m).rows
    shapes: dict[str, Shape] = {"X": table[0].A_prev}
    for l, W, b, _, Z in table:
        shapes |= {f"W{l}": W, f"b{l}": b, f"Z{l}": Z, f"A{l}": Z}
    if layout == "columns":
        return shapes
    return {name: shape[:1] if name[0] == "b" else shape[::-1] for name, shape in shapes.items()}


def _about_a_network(random: Random, layout: str) -> Question:
    sizes = random.sample(range(2, 13), random.randint(3, 5))  # all differ, so luck cannot help
    sizes[-1] = random.choice([1, sizes[-1]])
    m = random.choice([16, 20, 32, 50, 64, 100, 128, 200])
    letter, l = random.choice("WWWbbZZAX"), random.randrange(1, len(sizes))
    name = "X" if letter == "X" else f"{letter}{l}"
    other = LAYOUTS[layout == "columns"]
    shapes = _shapes(sizes, m, layout)

    units, examples = f"unit of layer {l} ({sizes[l]})", f"example ({m})"
    axes = {
        "W": [units, f"input to that layer ({sizes[l - 1]})"],
        "X": [f"input ({sizes[0]})", examples],
    }.get(letter, [units, examples])
    rows, columns = axes if layout == "columns" else axes[::-1]
    reason = f"`{name}` has a row for each {rows} and a column for each {columns}."
    if letter == "b":
        form = (
            "a column, to be added to every column"
            if other == "rows"
            else "flat, to be added to every row"
        )
        reason = f"`{name}` holds one bias for each {units}. It is {form} of `Z{l}`."

    mix_ups = {shape: f"`{key}`" for key, shape in reversed(shapes.items()) if key[0] != "Z"}
    mix_ups[_shapes(sizes, m, other)[name]] = f"`{name}` with examples in {other}"
    given = [
        f"Layer sizes, from the input on: `{sizes}`",
        f"There are {m} examples, in **{layout}**.",
    ]
    return Question(given, f"What shape is `{name}`?", shapes[name], reason, mix_ups)


# The last operation of each line: its left side, operator and right side.
LINES = {
    "columns": [
        ("W", "@", "X"),
        ("W", "@", "X[:, 0]"),
        ("W", "@", "X[:, :1]"),
        ("W @ X", "+", "b"),
        ("W @ X", "+", "b.ravel()"),
        ("W @ X[:, 0]", "+", "b"),
        ("W @ X[:, :1]", "+", "b.ravel()"),
        ("X.T", "@", "W.T"),
        ("W.T", "@", "X"),
        ("W", "@", "X.T"),
        ("W", "*", "X"),
    ],
    "rows": [
        ("X", "@", "W"),
        ("X[0]", "@", "W"),
        ("X[:1]", "@", "W"),
        ("X", "@", "W[:, 0]"),
        ("X @ W", "+", "b"),
        ("X[0] @ W", "+", "b[:, None]"),
        ("W.T @ X[:1].T", "+", "b"),
        ("W.T", "@", "X.T"),
        ("W", "@", "X"),
        ("X", "@", "W.T"),
        ("W[:, 0]", "*", "X[0]"),
    ],
}


def _about_code(random: Random, layout: str) -> Question:
    n_in, n_out, m = random.sample(range(2, 13), 3)
    shapes = _shapes([n_in, n_out], m, layout)
    arrays = {name[0]: np.zeros(shapes[name]) for name in ("X", "W1", "b1")}
    left, operator, right = random.choice(LINES[layout])
    line = f"{left} {operator} {right}"
    try:
        answer = eval(line, {}, arrays).shape
    except ValueError:
        answer = None

    first, second = (eval(side, {}, arrays).shape for side in (left, right))
    if operator != "@":
        rule = f"`{operator}` lines the sizes up from the right. " + (
            "A size of 1, or a missing one, is stretched to fit."
            if answer
            else f"{first[-1]} and {second[-1]} differ, and neither is 1."
        )
    elif answer:
        rule = f"`@` uses up the inner sizes, both {second[0]}, and leaves the rest."
    else:
        rule = f"`@` needs equal inner sizes, and {first[-1]} is not {second[0]}."
    given = [
        ", ".join(f"`{name}` is {array.shape}" for name, array in arrays.items() if name in line)
        + ".",
        f"Examples are in **{layout}**. If NumPy would refuse, type `error`.",
    ]
    reason = f"`{left}` is {first} and `{right}` is {second}. {rule}"
    return Question(given, f"What shape is `{line}`?", answer, reason, {})
