"""A cell's recorded outputs as HTML. web/src/cells/output.ts writes the same for a live run."""

import html
import re
from itertools import groupby

from .figures import themed
from .lesson import Cell


def render_outputs(cell: Cell) -> str:
    parts = []
    for kind, group in groupby(map(_read, cell["outputs"]), key=lambda output: output[0]):
        texts = [text for _, text in group]
        if kind == "svg":
            parts += [themed(svg, cell["metadata"].get("alt", "")) for svg in texts]
        elif kind == "html":  # the site's style sheet already has fwdlib's styles
            bare = (re.sub(r"(?s)<style.*?</style>", "", text) for text in texts)
            parts += [f'<div class="cell-html">{text}</div>' for text in bare]
        else:
            # The HTML parser drops one line end after <pre>, so give it one to drop.
            parts.append(f'<pre class="cell-{kind}">\n{html.escape("".join(texts))}</pre>')
    return "".join(parts)


def _read(output: Cell) -> tuple[str, str]:
    if output["output_type"] == "stream":
        return output["name"], output["text"]
    if output["output_type"] == "error":
        return "error", output["traceback"][0]
    for kind, mime in ("svg", "image/svg+xml"), ("html", "text/html"):
        if mime in output["data"]:
            return kind, output["data"][mime]
    return "result", output["data"]["text/plain"] + "\n"
