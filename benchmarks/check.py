"""How long `fwdlib.check` takes, on the host and in the browser. Build the site first.

Every program in tests/data/submissions.json and tests/data/variants is checked once, and each
exercise's slowest right and slowest wrong program is reported. To keep a pause of the machine out
of it, the three slowest of each are checked three more times and count with their best time.
"First use" is the first check in a new Python, with the import of the checker, on the program
that was slowest; it is the median of three starts. In the browser the checker's files have been
downloaded by then. The target is 300 ms in the browser.
"""

import json
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import median

from tools.browser import chromium, run_in_sandbox
from tools.server import Server
from tools.variants import DATA, variants

TIMER = """
import json, time
import fwdlib

def once(function, source):
    namespace = {}
    exec(source, namespace)
    start = time.perf_counter()
    report = fwdlib.check(namespace[function])
    return 1000 * (time.perf_counter() - start), report.passed
"""
ALL = """
groups = {}
for function, source in PROGRAMS:
    ms, passed = once(function, source)
    groups.setdefault(f"{function} {passed}", []).append((ms, function, source))
slowest = {}
for key, group in groups.items():
    again = [program for _, *program in sorted(group)[-3:]]
    slowest[key] = max((min(once(*program)[0] for _ in range(3)), *program) for program in again)
print(json.dumps(slowest))
"""


def measure(run: Callable[[str], str], programs: list[tuple[str, str]]) -> dict[str, float]:
    """`run` gives what a program prints in a new Python."""
    slowest = json.loads(run(f"{TIMER}PROGRAMS = {programs!r}{ALL}"))
    _, *worst = max(slowest.values())
    first = median(float(run(f"{TIMER}print(once(*{worst!r})[0])")) for _ in range(3))
    return {key: ms for key, (ms, *_) in slowest.items()} | {"first": first}


def on_host(code: str) -> str:
    return subprocess.check_output(
        [sys.executable, "-"], input=code, text=True, cwd=Path(__file__).parents[1]
    )


def main() -> None:
    submissions = json.loads((DATA / "submissions.json").read_text("utf-8"))
    programs = [(item["function"], item["source"]) for item in submissions]
    programs += [(variant.function, variant.source) for variant in variants()]

    host = measure(on_host, programs)
    with Server() as server, chromium() as browser:
        page = browser.new_page()
        web = measure(lambda code: run_in_sandbox(page, server.url, code), programs)
        print(f"The slowest of {len(programs)} programs, in ms. Chromium {browser.version}.\n")
    print("| Exercise | Host, right | Host, wrong | Browser, right | Browser, wrong |")
    print("|---|--:|--:|--:|--:|")
    for name in sorted({name for name, _ in programs}):
        times = (place[f"{name} {passed}"] for place in (host, web) for passed in (True, False))
        print(f"| `{name}` | {' | '.join(f'{ms:.0f}' for ms in times)} |")
    print(f"| First use | | {host['first']:.0f} | | {web['first']:.0f} |")


if __name__ == "__main__":
    main()
