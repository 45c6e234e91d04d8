"""Time from opening the page to the first NumPy result, for our site and its peers in one run.

Every contestant runs the same snippet in a new browser profile, served from loopback with gzip.
The link is throttled at the server, with 40 ms of latency, so workers are throttled too. They take
turns, and the median of the rounds counts. Exits 1 where our site misses a target.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import BrowserContext, Locator, Page, sync_playwright

from tools.browser import launch_options, sandbox_link
from tools.server import Server, gzipped

from .assemble_peers import SNIPPET

RESULT = "RESULT (1, 100) 55.400326"
TARGETS = {"first visit, 20 Mbit/s": 2.0, "first visit, fast link": 2.0, "return visit": 2.5}
MAX_MEGABYTES = 8.3
Drive = Callable[[Page, str], Locator]
Runs = dict[str, dict[Drive, list[tuple[float, float]]]]


def ours(page: Page, url: str) -> Locator:
    page.goto(sandbox_link(url, SNIPPET), wait_until="commit")
    page.locator(".cell").first.get_by_role("button", name="Run", exact=True).click()
    return page.locator(".cell-output", has_text=RESULT)


def markdown_exec(page: Page, url: str) -> Locator:
    page.goto(url, wait_until="commit")
    page.wait_for_function("document.querySelector('[id$=\"--run\"]')?.onclick != null")
    page.click("[id$='--run']")  # an earlier click is lost
    return page.locator(".pyodide-output", has_text=RESULT)


def pyscript(page: Page, url: str) -> Locator:
    page.goto(url, wait_until="commit")
    page.hover(".py-editor-input")
    page.click(".py-editor-run-button")
    return page.locator(".py-editor-output", has_text=RESULT)


def jupyterlite(page: Page, url: str) -> Locator:
    page.goto(f"{url}embed.html", wait_until="commit")
    return page.frame_locator("iframe").locator(".jp-OutputArea-output", has_text=RESULT)


def visit(browser: BrowserContext, drive: Drive, server: Server) -> tuple[float, float]:
    """Seconds and megabytes from opening the page to the result."""
    page, server.sent, start = browser.new_page(), 0, time.perf_counter()
    output = drive(page, server.url)
    while not output.count():
        if time.perf_counter() - start > 90:
            sys.exit(f"{drive.__name__}: no result in 90 s")
        page.wait_for_timeout(20)
    figures = time.perf_counter() - start, server.sent / 1e6
    page.wait_for_timeout(1500)  # let caches settle
    page.close()
    return figures


def race(servers: dict[Drive, Server], rounds: int) -> Runs:
    slow, fast, again = TARGETS
    runs: Runs = defaultdict(lambda: defaultdict(list))
    with sync_playwright() as playwright:
        for _ in range(rounds):
            for mbit, scenarios in (20, [slow, again]), (0, [fast]):
                for drive, server in servers.items():
                    server.mbit = mbit
                    with tempfile.TemporaryDirectory() as profile:
                        launch = playwright.chromium.launch_persistent_context
                        browser = launch(profile, **launch_options())
                        browser.set_default_timeout(90_000)
                        for scenario in scenarios:
                            runs[scenario][drive].append(visit(browser, drive, server))
                        browser.close()
    return runs


def report(runs: Runs) -> bool:
    """Prints the table, and says whether every target is met."""
    rows = [(name, name, 0, "s") for name in TARGETS]
    rows.append(("bytes on a first visit", next(iter(TARGETS)), 1, "MB"))
    names = [drive.__name__.replace("_", "-") for drive in runs[rows[0][1]]]
    print(f"| | {' | '.join(names)} | lead over the best |\n|{'---|' * (len(names) + 2)}")
    met = True
    for title, scenario, column, unit in rows:
        medians = [statistics.median(run[column] for run in r) for r in runs[scenario].values()]
        lead = min(medians[1:]) / medians[0]
        print(f"| {title} | {' | '.join(f'{x:.2f} {unit}' for x in medians)} | {lead:.1f}x |")
        met &= lead >= TARGETS[title] if title in TARGETS else medians[0] <= MAX_MEGABYTES
    return met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", type=Path, default=Path(".cache/peers"))
    parser.add_argument("--site", type=Path, default=Path("site"))
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    roots: dict[Drive, Path] = {ours: args.site}
    for peer in markdown_exec, pyscript, jupyterlite:
        roots[peer] = args.peers / peer.__name__.replace("_", "-")
    if not (roots[pyscript] / "index.html").exists():  # the last file that it writes
        subprocess.run(["bash", Path(__file__).with_name("build_peers.sh"), args.peers], check=True)
    for root in roots.values():
        for file in filter(Path.is_file, root.rglob("*")):
            gzipped(file)  # before any clock starts
    sys.exit(not report(race({drive: Server(root) for drive, root in roots.items()}, args.rounds)))


if __name__ == "__main__":
    main()
