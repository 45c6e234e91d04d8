"""Compile the course's own code, and record which modules each stage of start-up imports.

Its source is shipped beside the bytecode, so readers can inspect it.
"""

import json
import sys
from importlib import import_module
from pathlib import Path


def imported() -> list[str]:
    return sorted(sys.modules)


if __name__ == "__main__":
    stages = {"python": imported()}
    sys.dont_write_bytecode = True
    sys.path += ["/host/course", "/tmp/numpy"]
    import_module("shutil").unpack_archive("numpy.zip", "/tmp/numpy")
    for stage, modules in json.loads(Path("stages.json").read_bytes()).items():
        for module in modules:
            import_module(module)
        stages[stage] = imported()
    Path("stages.json").write_text(json.dumps(stages), "utf-8")

    py_compile = import_module("py_compile")
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    for source in sorted(Path("course").rglob("*.py")):
        py_compile.compile(str(source), doraise=True, invalidation_mode=unchecked)
