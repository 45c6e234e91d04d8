"""Make code that was copied from a web page, a terminal or a phone into the code that was meant."""

import ast
import re
import textwrap

LOOKALIKES = str.maketrans(
    "\u00a0\u202f\u2212\u2018\u2019\u201c\u201d", "  -''\"\"", "\u200b\ufeff"
)


def _parses(source: str) -> bool:
    try:
        ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True


def tidy(source: str) -> str:
    """Valid code is returned as it is. Tidying keeps every line on its line number."""
    if _parses(source):
        return source
    source = re.sub(r"(?m)^[ \t]+", lambda indent: indent[0].expandtabs(4), source)
    lines = textwrap.dedent(source.translate(LOOKALIKES)).split("\n")
    lines = ["" if line.startswith("```") else line for line in lines]
    if any(line.startswith(">>>") for line in lines):
        lines = [line[4:] if re.match(r"(>>>|\.\.\.)( |$)", line) else "" for line in lines]
    return "\n".join(lines)
