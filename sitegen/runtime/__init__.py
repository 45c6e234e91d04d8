"""Packs Pyodide, NumPy and fwdlib for the browser, so that start-up fetches only what it uses."""
