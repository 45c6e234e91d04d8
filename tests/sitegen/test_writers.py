import re

import fwdlib
from sitegen.assets import Assets
from sitegen.licences import licence_texts
from sitegen.project import ROOT
from sitegen.writers import reference


def test_the_reference_covers_exactly_the_public_names():
    text = reference.render()
    assert sorted(re.findall(r"(?m)^### (\w+)$", text)) == sorted(fwdlib.__all__)
    for member in "Network.predict", "Network.save", "digits.network", "digits.held_out":
        assert f"#### {member}\n" in text


def test_every_bundled_package_is_in_the_notices_with_its_licence():
    packages = Assets().npm_packages
    notices, texts = (ROOT / "docs/notices.md").read_text("utf-8"), licence_texts(packages)
    assert "pyodide" in packages
    for package in packages:
        assert package.partition("/")[0] in notices
        assert f"\n{package}:" in texts.lower()
