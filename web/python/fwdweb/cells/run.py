"""Run one cell, after the earlier cells that it needs."""

import ast
import linecache
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..packs import PackNeeded, explain_missing_package
from .formatting import describe, file_name
from .needs import Cell, needed
from .output import Output, Send
from .pasted import tidy
from .slate import clean_slate


class Run:
    """What running a cell left behind, for a check, a guess or a widget to look at."""

    def __init__(self, namespace: dict[str, Any], source: str) -> None:
        self.namespace, self.source = namespace, source
        self.value: object = None  # of the last expression
        self.reply: dict[str, Any] = {}  # `ran`; on failure `error`, and `spent` if memory ran out


@contextmanager
def running(cells: list[Cell], send: Send) -> Iterator[Run]:
    """Runs the last of `cells`. Inside the block, printing still goes to its output."""
    cells = [cell | {"source": tidy(cell["source"])} for cell in cells]
    earlier, output = needed(cells), Output(send)
    with clean_slate(output) as namespace:
        run = Run(namespace, cells[-1]["source"])
        run.reply["ran"] = [cell["number"] for cell in earlier]
        try:
            output.muted, failed = True, []
            for cell in earlier:
                try:
                    _execute(cell, namespace)
                except Exception:  # one that merely used the same variables stops nothing
                    if cell in needed(cells, setters_only=True):
                        raise
                    failed.append(cell["number"])
            output.muted = False
            for number in failed:
                output.write("note", f"Cell {number} failed part-way, which may affect this.\n")
            run.value = _execute(cells[-1], namespace)
            if run.value is not None:
                output.display(run.value)
        except PackNeeded:
            raise
        except BaseException as error:
            explain_missing_package(error)
            run.reply["error"] = describe(error)
            if output.muted:
                blame = f"This cell needs cell {cell['number']}, which failed. Mend or reset it."
                run.reply["error"] = f"{blame}\n\n{run.reply['error']}"
            run.reply["spent"] = isinstance(error, MemoryError)  # WebAssembly memory never shrinks
        yield run


def _execute(cell: Cell, namespace: dict[str, Any]) -> object:
    """Runs a cell and returns the value of its last expression, unless a semicolon hides it."""
    name, source = file_name(cell["number"]), cell["source"]
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    tree = ast.parse(source, name)
    last = tree.body[-1] if tree.body and not _ends_in_semicolon(source, tree.body[-1]) else None
    if isinstance(last, ast.Expr):
        tree.body.pop()
    exec(compile(tree, name, "exec"), namespace)
    if isinstance(last, ast.Expr):
        return eval(compile(ast.Expression(last.value), name, "eval"), namespace)
    return None


def _ends_in_semicolon(source: str, statement: ast.stmt) -> bool:
    line = source.encode().splitlines()[(statement.end_lineno or 1) - 1]
    return line[statement.end_col_offset :].lstrip().startswith(b";")
