"""Time `mkdocs build` on a copy of docs/, with a cache of its own, and compare two cold builds.

A cold build also downloads and packs the runtime, as on a new machine.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from sitegen.project import ROOT, files_in

LESSON = "docs/lessons/05-one-example.md"


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copytree(ROOT / "docs", folder / "docs")

        def build(cache: str, site: str) -> tuple[float, int]:
            config = (ROOT / "mkdocs.yml").read_text("utf-8")
            config += f"\ndocs_dir: {folder / 'docs'}\nsite_dir: {folder / site}\n"
            start = time.perf_counter()
            log = subprocess.run(
                [sys.executable, "-m", "mkdocs", "build", "-f", "-"],
                input=config,
                env=os.environ | {"BUILD_CACHE": str(folder / cache)},
                capture_output=True,
                text=True,
                check=True,
            ).stderr
            return time.perf_counter() - start, log.count("Executing ")

        def edit(*pages: Path) -> None:
            for page in pages:
                text = page.read_text("utf-8")
                page.write_text(text.replace("```python\n", "```python\n# edited\n", 1), "utf-8")

        rows = {"cold": build("cache", "first")}
        build("another cache", "second")
        edit(*(folder / "docs").rglob("*.md"))
        rows["every lesson edited"] = build("cache", "site")
        edit(folder / LESSON)
        rows["one lesson edited"] = build("cache", "site")
        rows["nothing edited"] = build("cache", "site")

        print("| Build | Pages executed | Time | Share of cold |\n|---|---|---|---|")
        for title, (seconds, pages) in rows.items():
            print(f"| {title} | {pages} | {seconds:.1f} s | {seconds / rows['cold'][0]:.0%} |")
        first, second = (
            {path.relative_to(site).as_posix(): path.read_bytes() for path in files_in(site)}
            for site in (folder / "first", folder / "second")
        )
        differing = sorted(name for name in first | second if first.get(name) != second.get(name))
        print(f"\nOf {len(first)} files, two cold builds differ in: {', '.join(differing)}")


if __name__ == "__main__":
    main()
