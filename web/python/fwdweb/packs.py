"""Most of the standard library and NumPy is fetched on demand, in packs.

An import cannot wait for a download. So one that misses abandons the request, and the page mounts
the pack and asks again. Every run starts from a clean slate, so asking again is safe.
"""

import sys


class PackNeeded(BaseException):
    """Not an ImportError, which code would take to mean that the module does not exist."""


class PackFinder:
    """Last on sys.meta_path, so it is asked only for modules that are not on disk."""

    def __init__(self, pack_of: dict[str, str]) -> None:
        self.pack_of = pack_of
        self.missed: str | None = None  # remembered, since a bare `except:` swallows PackNeeded

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name in self.pack_of:
            self.missed = self.pack_of[name]
            raise PackNeeded


def explain_missing_package(error: BaseException) -> None:
    """Replace Pyodide's advice to install a package, which cannot be followed here."""
    if not isinstance(error, ModuleNotFoundError) or not error.name:
        return
    package = error.name.partition(".")[0]
    if package not in sys.modules:
        error.__notes__ = [
            f"Python in this page has NumPy, fwdlib and most of the standard library, but not "
            f"{package}. To use it, run the code locally, on your own computer: each lesson "
            "downloads as a Jupyter notebook."
        ]
