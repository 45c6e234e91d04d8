"""Whatever stock Pyodide can import, the site's Python can."""

import json
import shutil

from sitegen.project import run
from sitegen.runtime import bytecode
from tools.browser import run_in_sandbox

TRY_ALL = """
import contextlib, importlib, io, json, sys, warnings
warnings.simplefilter("ignore")
works = []
for name in names:
    with contextlib.suppress(Exception, SystemExit), contextlib.redirect_stdout(io.StringIO()):
        with contextlib.redirect_stderr(io.StringIO()):
            importlib.import_module(name)
        works.append(name)
"""


def test_every_module_that_stock_pyodide_imports_still_imports(page, server, tmp_path):
    archives = bytecode.PYODIDE / "python_stdlib.zip", bytecode.numpy_wheel()
    names = {bytecode.module_of(path) for zip in archives for path in bytecode.read_zip(zip)}
    # Importing these runs a program or opens a browser.
    names = sorted(n for n in names if n and "__main__" not in n and n != "antigravity")
    shutil.unpack_archive(archives[1], tmp_path / "packages", "zip")
    script = tmp_path / "stock.py"
    script.write_text(
        f"import sys; sys.path.append('/host/packages'); names = {names}{TRY_ALL}"
        "open('/host/works.json', 'w').write(json.dumps(works))"
    )
    run("node", bytecode.HERE / "pyodide.mjs", script, tmp_path)
    stock = json.loads((tmp_path / "works.json").read_text())
    assert {"sqlite3", "xml.dom.minidom", "numpy.fft", "numpy.ma"} < set(stock)

    code = f"names = {stock}{TRY_ALL}print(sorted(set(names) - set(works)))"
    assert run_in_sandbox(page, server.url, code).strip() == "[]"
