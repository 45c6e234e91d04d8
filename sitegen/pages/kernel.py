"""Runs inside a page's Jupyter kernel, to make its outputs those of a live cell."""

import sys
import warnings
from typing import Any

from fwdweb.cells.formatting import describe, file_name, plain, show_warning


def prepare(shell: Any, numbers: list[int]) -> None:
    """`numbers` has the page's number for each cell that will run, in order."""
    names = iter(map(file_name, numbers))
    current = [""]

    def before_cell(info: object) -> None:
        current[0] = next(names)

    def show_error(kind: type, error: BaseException, lines: list[str]) -> None:
        send_error(kind, error, [describe(sys.exc_info()[1] or error)])

    def show_value(value: object, *args: Any, **kwargs: Any) -> Any:
        data, metadata = format_value(value, *args, **kwargs)
        return data and data | {"text/plain": plain(value)}, metadata

    send_error, shell._showtraceback = shell._showtraceback, show_error
    shell.events.register("pre_run_cell", before_cell)
    shell.compile.get_code_name = lambda *_: current[0]
    format_value, shell.display_formatter.format = shell.display_formatter.format, show_value
    shell.config.InlineBackend.figure_formats = {"svg"}
    warnings.showwarning = show_warning
