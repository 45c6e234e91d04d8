"""Typeset a page's equations with KaTeX, and colour W, b, Z and A as the pictures do."""

import html
import json
import re
from pathlib import Path

from ..cache import Part, cached_text
from ..project import ROOT, BuildError, run

SCRIPT = Path(__file__).with_name("katex.mjs")
TEX = re.compile(r'(?s)<(span|div) class="arithmatex">\\[(\[](.*?)\\[)\]]</\1>')
# A short equation and the comma after it stay on one line.
WITH_PUNCTUATION = re.compile(r'\(?<span class="arithmatex">[^<]{1,40}</span>[.,:;?)]+')
UNBROKEN = r'<span class="unbroken">\g<0></span>'
SYMBOL = re.compile(
    r'(<span class="mord (?:mathnormal|mathbf|boldsymbol)[^"]*)("[^>]*>)([WwbZzAa])<'
)


def typeset(page: str) -> tuple[str, str]:
    """The page with its equations typeset, and a copy with them as plain text, for search."""
    if stray := re.search(r"\$\$.{0,40}|\$[^$\n]*\\[a-z]+.{0,30}", _prose(page)):
        raise BuildError(
            f"Bad TeX: an equation is not closed, or lacks blank lines around it: {stray[0]}"
        )
    equations = [(html.unescape(tex), tag == "div") for tag, tex in TEX.findall(page)]
    if not equations:
        return page, page
    request = json.dumps(equations)
    parts: list[Part] = [request, SCRIPT, ROOT / "package-lock.json"]
    typeset = json.loads(cached_text(parts, lambda: run("node", SCRIPT, text=request)))
    # The annotation repeats the TeX, which would then turn up in copied text.
    typeset = [re.sub(r"(?s)<annotation.*?</annotation>", "", each) for each in typeset]
    rich, plain = map(_rich, typeset), map(_plain, typeset)
    return TEX.sub(lambda _: next(rich), WITH_PUNCTUATION.sub(UNBROKEN, page)), TEX.sub(
        lambda _: next(plain), page
    )


def _prose(page: str) -> str:
    return re.sub(r"(?s)<code.*?</code>", "", TEX.sub("", page))


def _rich(equation: str) -> str:
    def colour(match: re.Match[str]) -> str:
        return f"{match[1]} fwd-{'b' if match[3] == 'b' else match[3].upper()}{match[2]}{match[3]}<"

    equation = SYMBOL.sub(colour, equation)
    display = equation.startswith('<span class="katex-display')
    return f'<div class="equation" tabindex="0">{equation}</div>' if display else equation


def _plain(equation: str) -> str:
    return re.sub(r"<[^>]*>", "", equation.partition("</math>")[0])
