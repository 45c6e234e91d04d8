"""What a reader of each lesson meets, in a new profile on a 20 Mbit/s link with 40 ms of latency.

Bytes are all that is sent before the runtime's first file is asked for, by which time the text,
styles and fonts are in. Layout shift is the browser's own sum over ten seconds. After those ten
seconds, each cell is run in turn, and timed in the page from the click to the frame after its
result, and then each exercise's starter is checked. Cells that run a timing experiment
are left out.
"""

import statistics
from pathlib import Path

from tools.browser import chromium
from tools.server import Server

WATCH = """window.shift = 0;
new PerformanceObserver(list => list.getEntries().forEach(entry => shift += entry.value))
    .observe({type: "layout-shift", buffered: true});"""
FIGURES = """() => {
    const files = performance.getEntriesByType("resource");
    const runtime = files.find(file => file.name.includes("/worker.")).startTime;
    const before = [...performance.getEntriesByType("navigation"), ...files]
        .filter(file => file.startTime < runtime);
    const paint = performance.getEntriesByName("first-contentful-paint")[0].startTime;
    return [before.reduce((sum, file) => sum + file.transferSize, 0), paint, runtime, shift];
}"""
RUN = """async (cell, action) => {
    const start = performance.now();
    cell.querySelector(`[data-action=${action}]`).click();
    do await new Promise(requestAnimationFrame); while (/loading|running/.test(cell.dataset.state));
    return performance.now() - start;
}"""


def main() -> None:
    print("| Page | To be readable | Text at | Runtime asked for at | Layout shift ", end="")
    print(f"| First Run | Median Run | Slowest Run | Slowest Check |\n|{'---|' * 9}")
    with Server() as server, chromium() as browser:
        server.mbit = 20
        for lesson in sorted(Path("docs/lessons").glob("*.md")):
            with browser.new_context() as context:
                page = context.new_page()
                page.add_init_script(WATCH)
                page.goto(f"{server.url}lessons/{lesson.stem}/")
                page.wait_for_timeout(10_000)
                size, paint, runtime, shift = page.evaluate(FIGURES)
                cells = page.locator(".cell:not([data-kind=timing])").all()
                runs = [cell.evaluate(RUN, "run") for cell in cells]
                checks = [c.evaluate(RUN, "check") for c in page.locator("[data-check]").all()]
            times = [f"{ms:.0f} ms" for ms in (runs[0], statistics.median(runs), max(runs))]
            times.append(f"{max(checks):.0f} ms" if checks else "")
            print(
                f"| {lesson.stem} | {size / 1000:.0f} KB | {paint:.0f} ms | {runtime:.0f} ms "
                f"| {shift:.4f} | {' | '.join(times)} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
