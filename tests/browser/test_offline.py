"""The course with no network, and one release replacing another."""

import os
import subprocess
import sys

import pytest
from driving import PAGES, edit, run
from playwright.sync_api import expect

from sitegen.cache import CACHE

LESSON = "lessons/02-dense-layer/"
UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    while (!["activated", "redundant"].includes(worker.state))
        await new Promise(resolve => worker.onstatechange = resolve);
    return worker.state;
}"""
RELEASE = "import fwdlib\ngetattr(fwdlib, 'RELEASE', 1)"


@pytest.fixture
def visitor(new_context):
    page = new_context(service_workers="allow").new_page()
    page.goto(LESSON)
    page.wait_for_function("navigator.serviceWorker.controller")
    return page


def go_offline(page, server):
    server.faults = {"": "refuse"}
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def test_after_one_visit_the_whole_course_works_offline(visitor, server):
    go_offline(visitor, server)
    for path in PAGES:
        assert visitor.goto(path).ok
    visitor.goto("sandbox")
    code = "import fwdlib, fractions, sqlite3\nfwdlib.digits.held_out()[0].shape[0]"
    assert run(visitor.locator(".cell").first, code) == "64\n"
    visitor.get_by_role("textbox", name="Search").press_sequentially("broadcast")
    expect(visitor.locator(".md-search-result__link").first).to_be_visible()


@pytest.fixture
def second_release(copy_of_project):
    """A real build with other prose, another cell, another script and another fwdlib."""
    for name, old, new in [
        ("docs/lessons/02-dense-layer.md", "## Recap", "## Second recap"),
        ("docs/lessons/02-dense-layer.md", "z_3", "z_new"),
        ("fwdlib/__init__.py", "__all__ = [", "RELEASE = 2\n__all__ = ["),
        ("web/src/main.ts", "mountTheme();", "mountTheme();\ndocument.body.id = 'second';"),
    ]:
        text = (copy_of_project / name).read_text("utf-8")
        assert old in text
        (copy_of_project / name).write_text(text.replace(old, new), "utf-8")
    settings = {"ONLY": "02-dense,sandbox", "BUILD_CACHE": str(CACHE)}
    command = [sys.executable, "-m", "mkdocs", "build", "--no-strict", "-q"]
    subprocess.run(command, cwd=copy_of_project, env=os.environ | settings, check=True)
    return copy_of_project / "site"


def test_a_new_release_replaces_the_old_one_whole(second_release, visitor, server):
    def releases_seen(page):
        prose = page.get_by_role("heading", name="Second recap").count()
        python = run(page.locator(".cell").nth(1), RELEASE)
        return {1 + prose, 1 + page.locator("body#second").count(), int(python)}

    edit(visitor.locator(".cell").first, "mine = 1")
    old_tab = visitor.context.new_page()
    old_tab.goto(LESSON)
    server.root, server.faults = second_release, {"course/course.": "short"}
    assert visitor.evaluate(UPDATE) == "redundant"
    visitor.reload()
    assert releases_seen(visitor) == {1}

    server.faults = {}
    while visitor.evaluate(UPDATE) != "activated":  # the reload may have begun one more bad attempt
        pass
    go_offline(visitor, server)
    visitor.reload()
    assert releases_seen(visitor) == {2}
    expect(visitor.locator(".cell").first).to_contain_text("mine = 1")
    expect(visitor.locator(".cell").first).to_contain_text("The lesson has changed this cell")
    assert run(old_tab.locator(".cell").nth(1), "import sqlite3\n" + RELEASE) == "1\n"

    old_tab.locator(".contents").get_by_role("link", name="Sandbox").click()
    expect(old_tab.locator("body#second")).to_be_attached()
    old_tab.close()
    visitor.reload()
    visitor.wait_for_function("""(caches.keys().then(names =>
        window.kept = names.filter(name => name.startsWith("fwd ")).length), window.kept == 1)""")
