"""How soon the explorer's picture follows a change. Needs the built site.

In headless Chromium, with Python already started, each change is made by an event on the real
control. The clock runs in the page, from that event until the new picture is in the document and
laid out, so it covers the worker, Python, and the browser's style and layout, but not the wait for
the screen's next frame. Each change is made 4 times to warm up and then 30 times, with a frame
painted between them.
"""

from statistics import median, quantiles

from tools.browser import chromium
from tools.server import Server

WARM_UP, REPEATS = 4, 30  # even in all, so that each change ends where it began

CHANGE = """async ([name, value]) => {
    const stage = document.querySelector(".explorer-stage");
    const controls = [...document.querySelectorAll(`.explorer [name="${name}"]`)];
    const control = controls.find((each) => each.value === value) ?? controls[0];
    const drawn = new Promise((done) => new MutationObserver((_, observer) => {
        observer.disconnect();
        done(stage.offsetHeight);
    }).observe(stage, {childList: true}));
    if (control.type === "radio") control.checked = true;
    else control.value = value;
    const start = performance.now();
    control.dispatchEvent(new Event(name === "slider" ? "input" : "change", {bubbles: true}));
    await drawn;
    const elapsed = performance.now() - start;
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done, 30)));
    return elapsed;
}"""

# The sizes, others to alternate them with, and whether a batch is shown.
NETWORKS = [
    ("3-5-4-3-1", "3-5-4-4-1", "one"),
    ("3-5-4-3-1", "3-5-4-4-1", "batch"),
    ("2-5-4-3-1", "2-5-4-4-1", "one"),
    ("784-128-10", "784-127-10", "one"),
]


def main() -> None:
    print("| Network | Shown | Change | Median, ms | 90th percentile, ms |\n|---|---|---|--:|--:|")
    with Server() as server, chromium() as browser:
        page = browser.new_page()
        page.goto(f"{server.url}explorer/")
        page.locator(".explorer .fwd-selectable").wait_for()
        for sizes, other, examples in NETWORKS:
            page.get_by_label("Layer sizes").fill(sizes)
            page.locator(f'[name="examples"][value="{examples}"]').click()
            page.locator(".explorer:not([aria-busy])").wait_for()
            page.locator('.explorer .fwd-cell[data-key="W 1 0 0"]').click()
            inputs = page.locator('.explorer [name="inputs"]').input_value()
            changes = {
                "a weight": ("slider", ["0.5", "-0.5"]),
                "the input": ("inputs", ["2" + inputs[inputs.index(",") :], inputs]),
                "an activation": ("g1", ["tanh", "relu"]),
                "the sizes": ("sizes", [other, sizes]),
            }
            shown = "4 examples" if examples == "batch" else "1 example"
            shown += " and the plane" * sizes.startswith("2-")
            for change, (name, values) in changes.items():
                runs = range(WARM_UP + REPEATS)
                times = [page.evaluate(CHANGE, [name, values[n % 2]]) for n in runs][WARM_UP:]
                figures = f"{median(times):.0f} | {quantiles(times, n=10)[-1]:.0f}"
                print(f"| {sizes} | {shown} | {change} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
