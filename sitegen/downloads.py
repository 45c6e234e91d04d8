"""What a reader can take away: fwdlib's wheel, and each lesson as a Jupyter notebook."""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urljoin

from .cache import cached_folder, course_digest
from .pages.lesson import NOT_RUN, Cell, kind
from .pages.page import WIDGET
from .project import ROOT, run

FOLDER = "downloads"
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def wheel() -> Path:
    def build(folder: Path) -> None:
        code = "import sys, flit_core.buildapi as flit; flit.build_wheel(sys.argv[1])"
        run(sys.executable, "-c", code, folder, SOURCE_DATE_EPOCH="1700000000")

    return next(cached_folder([course_digest(), ROOT / "pyproject.toml"], build).glob("*.whl"))


def notebook(cells: list[Cell], source: str, site_url: str) -> str:
    """The .ipynb file of the page whose Markdown is at `source` below docs/."""
    out = [cell for each in cells for cell in _convert(each, source, site_url)]
    first_code = next(i for i, (cell_type, *_) in enumerate(out) if cell_type == "code")
    out.insert(first_code, ("code", _install(cells, site_url), []))
    converted: list[Cell] = [
        {"cell_type": cell_type, "id": f"cell-{i}", "metadata": {"tags": tags}, "source": text}
        | ({"execution_count": None, "outputs": []} if cell_type == "code" else {})
        for i, (cell_type, text, tags) in enumerate(out)
    ]
    whole = {"nbformat": 4, "nbformat_minor": 5, "metadata": {"kernelspec": KERNEL}}
    return json.dumps(whole | {"cells": converted}, indent=1)


def _install(cells: list[Cell], site_url: str) -> str:
    plots = " matplotlib" if any(kind(cell) == "figure" for cell in cells) else ""
    return (
        "# fwdlib is not on PyPI: this installs it from the course's own site.\n"
        f"%pip install -q {site_url}{FOLDER}/{wheel().name}{plots}"
    )


def _convert(cell: Cell, source: str, site_url: str) -> Iterator[tuple[str, str, list[str]]]:
    """The notebook cells, as (type, source, tags), that stand for one cell of the page."""
    text, metadata = cell["source"], cell["metadata"]
    if cell["cell_type"] == "markdown":
        text = _link_to_site(text, source, site_url)
    elif kind(cell) in NOT_RUN:
        text = f"```python\n{text}\n```"
    if kind(cell) in ("hint", "solution"):
        text = f"<details><summary>{kind(cell).title()}</summary>\n\n{text}\n\n</details>"
    if kind(cell) == "predict":
        yield "markdown", f"**Predict, then run.** {metadata['question']}", []
    cell_type = "markdown" if kind(cell) in NOT_RUN else cell["cell_type"]
    yield cell_type, text, ["raises-exception"] if kind(cell) == "raises" else []
    if kind(cell) == "exercise":
        yield "code", f"import fwdlib\n\nfwdlib.check({metadata['check']})", []


def _link_to_site(text: str, source: str, site_url: str) -> str:
    def address(page: str) -> str:
        return urljoin(site_url + source, page.removesuffix(".md") + "/").removesuffix("index/")

    here = address(Path(source).name)
    text = WIDGET.sub(f"*This part is interactive: [open it in the course]({here}).*", text)
    return re.sub(r"(?<=\]\()[\w./-]+\.md", lambda link: address(link[0]), text)
