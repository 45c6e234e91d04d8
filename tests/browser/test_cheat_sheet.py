import re

import numpy as np
import pytest
from driving import ROOT, SAVE_DATA

import fwdlib


def test_it_prints_on_one_a4_page(page):
    page.add_init_script(SAVE_DATA)
    page.goto("cheat-sheet/")
    page.evaluate("document.fonts.ready")
    pdf = page.pdf(format="A4", margin=dict.fromkeys(["top", "right", "bottom", "left"], "15mm"))
    assert len(re.findall(rb"/Type /Page\b", pdf)) == 1


@pytest.mark.parametrize(
    ("name", "exercise"),
    [
        ("forward", "forward_propagation_vectorized"),
        *((g, g) for g in ["relu", "sigmoid", "softmax"]),
    ],
)
def test_its_code_passes_the_checker(name, exercise):
    text = (ROOT / "docs/cheat-sheet.md").read_text("utf-8")
    names = {"np": np}
    exec("\n".join(re.findall(r"```py\n(.*?)```", text, re.DOTALL)), names)
    assert fwdlib.check(names[name], exercise).passed
