"""Run one cell, after the earlier cells that it needs."""

import ast
import linecache
from collections.abc import Callable
from typing import Any

from ..packs import PackNeeded, explain_missing_package
from .formatting import describe, file_name
from .needs import Cell, needed
from .output import Output, Send
from .pasted import tidy
from .slate import clean_slate

# What to do once the cell has run, given the namespace, the cell's last value and its source.
Then = Callable[[dict[str, Any], object, str], object]


def run(cells: list[Cell], send: Send, then: Then, prelude: str = "") -> dict[str, Any]:
    """Runs the last of `cells`. The outcome has `ran`, and either `error` or what `then` gave."""
    cells = [cell | {"source": tidy(cell["source"])} for cell in cells]
    earlier, output = needed(cells), Output(send)
    outcome: dict[str, Any] = {"ran": [cell["number"] for cell in earlier]}
    with clean_slate(output) as namespace:
        try:
            exec(prelude, namespace)
            output.muted = True
            for cell in earlier:
                _execute(cell, namespace)
            output.muted = False
            value = _execute(cell := cells[-1], namespace)
            if value is not None:
                output.display(value)
            outcome["value"] = then(namespace, value, cell["source"])
        except PackNeeded:
            raise
        except BaseException as error:
            explain_missing_package(error)
            outcome["error"] = describe(error)
            outcome["spent"] = isinstance(error, MemoryError)  # WebAssembly memory never shrinks
            if output.muted:
                outcome["error"] = (
                    f"This cell needs cell {cell['number']}, above, which failed. "
                    f"Mend or reset that one.\n\n{outcome['error']}"
                )
    return outcome


def _execute(cell: Cell, namespace: dict[str, Any]) -> object:
    """Runs a cell and returns the value of its last expression, unless a semicolon hides it."""
    name, source = file_name(cell["number"]), cell["source"]
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    tree = ast.parse(source, name)
    last = tree.body[-1] if tree.body and not source.rstrip().endswith(";") else None
    if isinstance(last, ast.Expr):
        tree.body.pop()
    exec(compile(tree, name, "exec"), namespace)
    if isinstance(last, ast.Expr):
        return eval(compile(ast.Expression(last.value), name, "eval"), namespace)
    return None
