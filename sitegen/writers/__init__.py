"""Markdown that is written from the code. A page asks for it with `<!-- write: NAME -->`."""
