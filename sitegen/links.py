"""Check the built pages' links, including those in raw HTML, which MkDocs does not see."""

import html
import posixpath
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

from .project import BuildError, files_in

LINK = re.compile(r"""<(\w+)\s(?:[^<>]*?\s)?(?:href|src)=["']([^"']*)["']""")


def check_links(site: Path) -> None:
    """Every link must lead somewhere, and nothing may load from another host."""
    files = {path.relative_to(site).as_posix(): path for path in files_in(site)}
    pages = {name: path.read_text("utf-8") for name, path in files.items() if name[-5:] == ".html"}
    ids = {name: set(re.findall(r'\sid="([^"]*)"', text)) for name, text in pages.items()}
    del pages["404.html"]  # it is shown at any address, so its links start from the host's root
    faults = []
    for page, text in pages.items():
        for tag, link in set(LINK.findall(re.sub(r'<link rel="canonical"[^>]*>', "", text))):
            url = urlsplit(html.unescape(link))
            if url.scheme or url.netloc:
                if tag != "a" and url.scheme != "data":
                    faults.append(f"{page}: <{tag}> loads {link} from another host")
                continue
            path = posixpath.join(posixpath.dirname(page), unquote(url.path)) if url.path else page
            target = posixpath.normpath(path)
            if target not in files:
                target = posixpath.normpath(f"{target}/index.html")
            if target not in files:
                faults.append(f"{page}: the link {link} is broken")
            elif re.fullmatch("[^=]+", url.fragment) and url.fragment not in ids.get(target, ()):
                faults.append(f"{page}: the anchor of {link} is broken")
    if faults:
        raise BuildError("\n".join(sorted(faults)))
