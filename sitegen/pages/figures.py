"""Make a matplotlib SVG part of the page, in the theme's colours."""

import html
import re

from ..cache import digest

THEME = {
    "#0000c0": "W",
    "#0000c1": "b",
    "#0000c2": "Z",
    "#0000c3": "A",
    "#0000c4": "muted",
    "#0000c5": "line",
    "#000000": "ink",
    "#ffffff": "paper",
}


def themed(svg: str, alt: str) -> str:
    svg = svg[svg.index("<svg") :]
    # The date would differ between builds, and the style sheet would apply to the whole page.
    svg = re.sub(r"(?s)<metadata>.*?</metadata>|<style.*?</style>|<!--.*?-->", "", svg)
    svg = re.sub(r"; font-family: [^;\"]*", "", svg)
    for colour, name in THEME.items():
        svg = svg.replace(colour, f"var(--fwd-{name})")
    svg = re.sub(r'<g id="[^"]*"', "<g", svg)
    prefix = f"f{digest(alt)[:6]}"  # ids must differ between the figures of a page
    svg = re.sub(r'( id="|href="#|url\(#)', rf"\1{prefix}", svg)
    label = f'<svg class="figure" role="img" aria-label="{html.escape(alt)}"'
    return re.sub(r"\s+", " ", svg.replace("<svg", label, 1))
