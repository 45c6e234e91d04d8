"""What the page can ask of Python. Requests and replies are JSON."""

import json
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

from .cells.names import names_in
from .cells.needs import Cell
from .cells.output import Send
from .cells.run import run
from .packs import PackFinder, PackNeeded

finder = PackFinder({})


def install(index: str) -> None:
    """Start fetching modules on demand. `index` is a file that gives each module's pack."""
    finder.pack_of = json.loads(Path(index).read_bytes())
    sys.meta_path.append(finder)


def respond(request: str, send: Send, binary: dict[str, Any]) -> str:
    """The reply has `need` (a pack to mount before asking again), `error` or `value`."""
    finder.missed = None
    fields = json.loads(request)
    fields.get("args", {}).update({key: bytes(value) for key, value in binary.items()})
    try:
        reply = ACTIONS[fields.pop("action")](send=send, **fields)
    except (Exception, PackNeeded) as error:
        reply = {"error": str(error) or type(error).__name__}
    return json.dumps({"need": finder.missed} if finder.missed else reply)


def _run(send: Send, cells: list[Cell], check: str = "") -> dict[str, Any]:
    return run(cells, send, lambda *_: None, _prelude(check))


def _check(send: Send, cells: list[Cell], check: str) -> dict[str, Any]:
    """`check` names the exercise, or is "*" for whichever ones the cell defines."""

    def verdict(namespace: dict[str, Any], value: object, source: str) -> dict[str, Any]:
        import fwdlib

        from .diagnose import diagnose

        if check == "*":
            reports = diagnose(namespace, source)
        elif check in names_in(source).sets and callable(namespace.get(check)):
            reports = [fwdlib.check(namespace[check], check)]
        else:
            raise NameError(f"Check looks for a function called {check}; this cell defines none.")
        return {
            "passed": all(report.passed for report in reports),
            "html": "".join(report._repr_html_() for report in reports),
        }

    return run(cells, send, verdict, _prelude(check))


def _guess(send: Send, cells: list[Cell], guess: str) -> dict[str, Any]:
    def verdict(namespace: dict[str, Any], value: object, source: str) -> dict[str, Any]:
        from fwdlib.quiz import judge

        found = judge(guess, value)
        return {"passed": found.correct, "readable": found.readable, "message": found.message}

    return run(cells, send, verdict)


def _call(
    send: Send, target: str, args: dict[str, Any], cells: list[Cell] | None = None
) -> dict[str, Any]:
    """Call a widget's function; with `cells`, on the namespace that they leave."""
    module, _, name = target.rpartition(".")
    function = getattr(import_module(f"fwdweb.widgets.{module}"), name)
    if cells is None:
        return {"value": function(**args)}

    def call(namespace: dict[str, Any], value: object, source: str) -> dict[str, Any]:
        try:
            return {"value": function(namespace=namespace, **args)}
        except Exception as error:  # the widget's message, not a fault in the cell
            return {"error": str(error)}

    return run(cells, send, call)


def _preload(send: Send, modules: list[str]) -> dict[str, Any]:
    for module in modules:
        import_module(module)
    return {}


def _prelude(check: str) -> str:
    return "import numpy as np" if check == "*" else ""


ACTIONS: dict[str, Any] = {
    "run": _run,
    "check": _check,
    "guess": _guess,
    "call": _call,
    "preload": _preload,
}
