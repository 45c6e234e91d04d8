"""The Python that runs in the reader's browser: cells, and the widgets around them."""
