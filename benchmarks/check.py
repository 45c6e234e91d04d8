"""How long `fwdlib.check` takes, on the host and in the browser. Build the site first.

Every program in tests/data/submissions.json and tests/data/variants is checked once, and each
exercise's slowest right and slowest wrong program is reported. To keep a pause of the machine out
of it, the three slowest of each are checked three more times and count with their best time.
"First use" is the first check in a new Python, with the import of the checker, on the
exercise's slowest program; it is the median of three starts. In the browser the checker's files
have been downloaded by then. The target is 300 ms in the browser.
"""

import json
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import median

from fwdlib.checker import EXERCISES
from tools.browser import chromium, run_in_sandbox
from tools.server import Server
from tools.variants import all_programs_as_code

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
for _, function, source, _ in PROGRAMS:
    ms, passed = once(function, source)
    kind = "right" if passed else "wrong"
    groups.setdefault(f"{function} {kind}", []).append((ms, function, source))
slowest = {}
for key, group in groups.items():
    again = [program for _, *program in sorted(group)[-3:]]
    slowest[key] = max((min(once(*program)[0] for _ in range(3)), *program) for program in again)
print(json.dumps(slowest))
"""


def measure(run: Callable[[str], str]) -> dict[str, float]:
    """`run` gives what a program prints in a new Python."""
    slowest = json.loads(run(TIMER + all_programs_as_code() + ALL))
    times = {key: ms for key, (ms, *_) in slowest.items()}
    for name in EXERCISES:
        _, *worst = max(slowest[f"{name} {kind}"] for kind in ("right", "wrong"))
        code = f"{TIMER}print(once(*{worst!r})[0])"
        times[f"{name} first use"] = median(float(run(code)) for _ in range(3))
    return times


def on_host(code: str) -> str:
    return subprocess.check_output(
        [sys.executable, "-"], input=code, text=True, cwd=Path(__file__).parents[1]
    )


def main() -> None:
    host = measure(on_host)
    with Server() as server, chromium() as browser:
        page = browser.new_page()
        web = measure(lambda code: run_in_sandbox(page, server.url, code))
        print(f"The slowest programs, in ms. Chromium {browser.version}.\n")
    kinds = ["right", "wrong", "first use"]
    print(
        "| Exercise",
        *(f"{place}, {kind}" for place in ("Host", "Browser") for kind in kinds),
        sep=" | ",
        end=" |\n",
    )
    print("|---" + "|--:" * 6 + "|")
    for name in EXERCISES:
        times = (place[f"{name} {kind}"] for place in (host, web) for kind in kinds)
        print(f"| `{name}` | {' | '.join(f'{ms:.0f}' for ms in times)} |")


if __name__ == "__main__":
    main()
