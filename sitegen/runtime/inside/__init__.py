"""Scripts that run inside Pyodide, because only its own Python can make its bytecode."""
