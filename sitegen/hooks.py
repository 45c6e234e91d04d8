"""MkDocs loads this file by path, outside any package, and calls the `on_` names in it."""

import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(ROOT), str(ROOT / "web" / "python")]

from sitegen.plugin import Build  # noqa: E402

build = Build()
globals().update({name: getattr(build, name) for name in dir(build) if name.startswith("on_")})
