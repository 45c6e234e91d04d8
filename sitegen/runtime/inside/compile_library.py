"""Compile stdlib.zip and numpy.zip to bytecode in place, with pyodide-build's py-compile."""

import sys
from importlib import import_module
from pathlib import Path

if __name__ == "__main__":
    sys.path += sorted(str(wheel.resolve()) for wheel in Path("wheels").glob("*-any.whl"))
    command = import_module("pyodide_build.cli.py_compile").main
    for archive in "stdlib.zip", "numpy.zip":
        command([archive, "--silent", "--compression-level=0"], standalone_mode=False)
