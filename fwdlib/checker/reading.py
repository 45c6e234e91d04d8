"""Read what a function refers to from its bytecode, which exists even when its source does not.

This helps to name a mistake. It has no part in the verdict.
"""

import dis
from collections.abc import Iterable, Iterator
from inspect import unwrap
from types import CodeType, FunctionType
from typing import Any


def _plain(function: Any) -> Any:
    """The function inside any decorators and partial()."""
    return unwrap(getattr(function, "func", function))


def globals_of(function: Any) -> dict[str, Any]:
    return getattr(_plain(function), "__globals__", {})


def instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from instructions(constant)


def words(steps: Iterable[dis.Instruction]) -> list[str]:
    """The variables read, attributes (as ".max"), operators and "loop", each once, in order."""
    found: list[str] = []
    for step in steps:
        if step.opname in ("LOAD_ATTR", "LOAD_METHOD"):
            found.append(f".{step.argval}")
        elif step.opname == "BINARY_OP":
            found.append(step.argrepr)
        elif "BACKWARD" in step.opname or step.opname == "FOR_ITER":
            found.append("loop")
        elif any(f"LOAD_{place}" in step.opname for place in ("FAST", "GLOBAL", "DEREF")):
            found += step.argval if isinstance(step.argval, tuple) else [step.argval]
    return list(dict.fromkeys(found))


class Reading:
    """The words and global variables that a function and its helpers use."""

    def __init__(self, function: Any) -> None:
        self.words: set[str] = set()
        self.globals: dict[str, Any] = {}
        self.unread: set[str] = set()  # arguments that the function never looks at
        function = _plain(function)
        if isinstance(function, FunctionType):
            code = function.__code__
            self.unread = set(code.co_varnames[: code.co_argcount]) - self._read(function)

    def _read(self, function: FunctionType) -> set[str]:
        steps, scope = list(instructions(function.__code__)), function.__globals__
        own = set(words(steps))
        self.words |= own
        for name in [step.argval for step in steps if step.opname == "LOAD_GLOBAL"]:
            if name in scope and name not in self.globals:
                value = self.globals[name] = scope[name]
                if isinstance(value, FunctionType) and value.__globals__ is scope:
                    self._read(value)
        return own
