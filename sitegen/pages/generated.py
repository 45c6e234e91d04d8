"""Parts of a page that Python writes: widgets, and Markdown such as the API reference.

They run in a new process, so that a running `make serve` sees edits to fwdlib.
"""

import json
import sys
from importlib import import_module
from pathlib import Path

from ..cache import cached_text, course_digest
from ..project import ROOT, files_in, run


def generate(module: str, options: dict[str, str]) -> str:
    """What `render(**options)` of that module returns."""
    request = json.dumps([module, options])
    writers = files_in(Path(__file__).parents[1] / "writers")
    return cached_text(
        [request, course_digest(), ROOT / "package-lock.json", *writers],
        lambda: run(sys.executable, "-m", __name__, text=request),
    )


if __name__ == "__main__":
    module, options = json.load(sys.stdin)
    print(import_module(module).render(**options), end="")
