"""predict beside the textbook loop in the browser, where NumPy has one thread and no fast BLAS.

Build the site first. This runs predict_cases.py in the sandbox page of headless Chromium, with the
networks and the method of `benchmarks.predict`. The batches are smaller, as a tab has little
memory, and the frameworks are missing, as the site's Python cannot install them.
"""

from pathlib import Path

from tools.browser import chromium, run_in_sandbox
from tools.server import Server

SIZES = {
    "narrow": [1, 1_000, 100_000, 1_000_000],
    "medium": [1, 1_000, 100_000],
    "wide": [1, 1_000, 5_000],
}
PROGRAM = f"""
print(f"NumPy {{np.__version__}}.")
print("Each peer's time is a multiple of predict's: above 1, predict is faster.\\n")
print(*speed_table({SIZES}, lambda case: {{}}), sep="\\n")
print("\\nMemory beyond the input and the output:\\n")
print(*memory_table({SIZES}), sep="\\n")
"""


def main() -> None:
    code = Path(__file__).with_name("predict_cases.py").read_text("utf-8") + PROGRAM
    with Server() as server, chromium() as browser:
        print(f"Chromium {browser.version}.", run_in_sandbox(browser.new_page(), server.url, code))


if __name__ == "__main__":
    main()
