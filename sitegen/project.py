"""Where things are, and how the build runs other programs."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
NODE_MODULES = ROOT / "node_modules"
WEB_PYTHON = ROOT / "web" / "python"
# Kernels and subprocesses import this checkout's code, whatever else is installed.
PYTHON_ENVIRONMENT = {
    "PYTHONPATH": os.pathsep.join([str(ROOT), str(WEB_PYTHON)]),
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
}


class BuildError(Exception):
    """A fault that stops the build, in words for the author."""


def files_in(*folders: Path) -> list[Path]:
    """Every source file below the folders, in a fixed order."""
    found = (path for folder in folders for path in folder.rglob("*") if path.is_file())
    return sorted(p for p in found if "__pycache__" not in p.parts and not p.name.startswith("."))


def run(*command: str | Path, text: str = "", **environment: str) -> str:
    """The output of a command that is given `text` as its input."""
    result = subprocess.run(
        command,
        input=text,
        capture_output=True,
        encoding="utf-8",
        cwd=ROOT,
        env=os.environ | PYTHON_ENVIRONMENT | environment,
    )
    if result.returncode:
        raise BuildError((result.stderr or result.stdout).strip()[-4000:])
    return result.stdout
