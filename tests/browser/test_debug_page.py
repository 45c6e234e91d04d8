"""The "Debug my code" page, and the checker under the browser's own Python and NumPy."""

from driving import PHONE, axe_violations, run

from tools.browser import run_in_sandbox
from tools.variants import all_programs_as_code

PASTED = """    def sequential(x, layers):
        for W, b in layers:
            x = sigmoid(np.dot(W, x) + b)
        return x
"""


def open_cell(page):
    page.goto("debug/")
    return page.locator('.cell[data-check="*"]')


def test_the_example_is_diagnosed_on_a_phone(new_context):
    page = new_context(**PHONE).new_page()
    output = run(open_cell(page), button="Check")
    assert "weight-layout" in output
    assert "z = np.dot(W[j], a_in) + b[j]" in output
    assert "W[j] has shape (3,)" in output
    assert axe_violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_pasted_code_is_diagnosed_and_passes_once_mended(page):
    cell = open_cell(page)
    assert "sequential is not right yet: weight-layout" in run(cell, PASTED, "Check")
    assert "Passed" in run(cell, PASTED.replace("W, x", "x, W"), "Check")
    assert "defines my_model" in run(cell, PASTED.replace("sequential", "my_model"), "Check")
    with_its_call = PASTED + "    sequential(np.ones(2), [(np.ones((2, 3)), np.ones(3))])"
    assert "weight-layout" in run(cell, with_its_call, "Check")
    assert "never finishes" in run(cell, "def relu(z):\n    while True: pass", "Check")
    assert "<img src=x>" in run(cell, "def relu(z): raise ValueError('<img src=x>')", "Check")


def test_every_program_gets_an_accepted_name_in_the_browser(page, server):
    code = """import fwdlib
wrong = []
for label, function, source, names in PROGRAMS:
    exec(source, namespace := {})
    report = fwdlib.check(namespace[function])
    if (name := "right" if report.passed else report.mistake or "unnamed") not in names:
        wrong.append((label, name))
print(wrong)"""
    assert run_in_sandbox(page, server.url, all_programs_as_code() + code).strip() == "[]"
