"""Nothing that a reader writes is lost."""

import json

import pytest
from driving import SAVE_DATA, edit, press, run
from playwright.sync_api import expect

LESSON = "lessons/02-dense-layer/"
# Version 1 of both formats, as released. These must open in every later release.
STORED_V1 = {
    "fwd.1.edit:lessons/02-dense-layer/#abc": (
        '{"original": "gone()", "code": "kept_v1 = 1", "undo": ["older"]}'
    ),
    "fwd.1.done:lessons/02-dense-layer/#dense": "1",
}
FILE_V1 = """{"format": "forward-propagation-work", "version": 1,
"edits": {"lessons/02-dense-layer/#abc":
    {"original": "gone()", "code": "kept_v1 = 1", "undo": ["older"]}},
"done": ["lessons/02-dense-layer/#dense"]}"""


@pytest.fixture
def open_page(new_context):
    def open_page(path=LESSON, context=None):
        page = (context or new_context()).new_page()
        page.add_init_script(SAVE_DATA)
        page.goto(path)
        return page

    return open_page


def code(page, n=0):
    return page.locator(".cell-code").nth(n)


def stored(page):
    return page.evaluate("({...localStorage})")


def upload(page, content):
    file = {"name": "work.json", "mimeType": "application/json", "buffer": content}
    with page.expect_file_chooser() as chooser:
        expect(page.get_by_role("heading", name="Saved edits")).to_be_visible()
        press(page, "Import")
    chooser.value.set_files(file)
    status = page.locator("[data-widget] [role=status]")
    expect(status).not_to_be_empty()
    return status.text_content()


def test_an_edit_survives_reload_and_so_does_undoing_its_reset(open_page):
    page = open_page()
    cell = page.locator(".cell").first
    edit(cell, "mine = 1")
    page.reload()
    expect(code(page)).to_contain_text("mine = 1")
    expect(cell).to_have_attribute("data-edited", "")
    expect(cell.get_by_role("status")).to_have_text("Edited")
    press(cell, "Reset")
    press(cell, "Reset")
    expect(code(page)).to_contain_text("import numpy")
    page.reload()
    expect(cell).not_to_have_attribute("data-edited", "")
    press(cell, "Undo")
    expect(code(page)).to_contain_text("mine = 1")
    expect(code(page)).to_be_focused()


def test_a_second_reset_keeps_what_the_first_one_put_aside(open_page):
    page = open_page()
    cell = page.locator(".cell").first
    for text in "first = 1", "second = 2":
        edit(cell, text)
        press(cell, "Reset")
    for button, text in ("Undo", "second"), ("Swap it in", "first"), ("Swap it in", "second"):
        press(cell, button)
        expect(code(page)).to_contain_text(text)


def test_two_tabs_keep_each_others_edits(open_page):
    one = open_page()
    two = open_page(context=one.context)
    edit(one.locator(".cell").nth(0), "from_one = 1")
    edit(two.locator(".cell").nth(1), "from_two = 2")
    for page in one, two, open_page(context=one.context):
        expect(code(page, 0)).to_contain_text("from_one")
        expect(code(page, 1)).to_contain_text("from_two")


@pytest.mark.parametrize("choice", ["Keep mine", "Use the new version"])
def test_a_changed_lesson_offers_both_versions(open_page, choice):
    page = open_page()
    cell = page.locator(".cell").first
    edit(cell, "mine = 1")

    def newer(route):
        route.fulfill(response=(old := route.fetch()), body=old.text().replace("z_3", "z_new"))

    page.route(f"**/{LESSON}", newer)
    page.reload()
    expect(cell).to_contain_text("The lesson has changed this cell")
    expect(code(page)).to_contain_text("mine = 1")
    press(cell, choice)
    page.reload()
    expect(code(page)).to_contain_text("mine = 1" if choice == "Keep mine" else "z_new")
    expect(cell).not_to_contain_text("The lesson has changed")
    assert ["mine = 1" in value for value in stored(page).values()] == [True]


def test_version_1_storage_opens_and_an_edit_without_a_cell_is_listed(open_page):
    page = open_page()
    page.evaluate("items => Object.assign(localStorage, items)", STORED_V1)
    page.reload()
    expect(page.locator(".saved-edit")).to_contain_text("kept_v1 = 1")
    expect(page.locator("[data-task=dense]")).to_have_attribute("data-solved", "")
    expect(page.locator(".contents [aria-current] .tally")).to_contain_text("1/")


def test_an_edits_key_is_the_fnv1a_hash_of_its_cell(open_page):
    page = open_page()
    number = 0x811C9DC5
    for character in code(page).text_content():
        number = (number ^ ord(character)) * 0x01000193 % 2**32
    edit(page.locator(".cell").first, "x")
    [key] = stored(page)
    assert int(key.removeprefix(f"fwd.1.edit:{LESSON}#"), 36) == number


@pytest.mark.parametrize("problem", ["blocked", "full"])
def test_unusable_storage_is_said_and_cells_still_run(page, problem):
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException() }})"
        if problem == "blocked"
        else """for (let size = 2 ** 22; size >= 1; size /= 2)
            try { for (;;) localStorage[localStorage.length] = "x".repeat(size) } catch {}"""
    )
    page.goto(LESSON)
    cell = page.locator(".cell").first
    assert run(cell, "6 * 7") == "42\n"
    expect(cell).to_contain_text(f"Not saved, because this browser's storage is {problem}")
    page.get_by_role("link", name="Your progress").click()
    expect(page.locator(".saved-edit")).to_contain_text("6 * 7")


def test_export_and_import_keep_both_devices_work(open_page):
    home, school = open_page(), open_page()
    edit(home.locator(".cell").nth(0), "home_0 = 'é'")
    edit(home.locator(".cell").nth(1), "home_1 = 1")
    edit(school.locator(".cell").nth(0), "school_0 = 1")
    edit(school.locator(".cell").nth(1), "given_up = 1")
    press(school.locator(".cell").nth(1), "Reset")
    home.goto("progress/")
    expect(home.locator(".saved-edit")).to_have_count(2)
    with home.expect_download() as download:
        press(home, "Export")
    school.goto("progress/")
    assert "both versions are kept" in upload(school, download.value.path().read_bytes())
    school.goto(LESSON)
    expect(code(school, 0)).to_contain_text("school_0")
    expect(code(school, 1)).to_contain_text("home_1")
    press(school.locator(".cell").first, "Swap it in")
    expect(code(school, 0)).to_contain_text("home_0 = 'é'")


@pytest.mark.parametrize("text", [FILE_V1, "\ufeff" + FILE_V1.replace("\n", "\r\n")])
def test_a_version_1_file_imports(open_page, text):
    page = open_page("progress/")
    assert upload(page, text.encode()) == "Imported 1 edit and 1 solved task."
    assert {k: json.loads(v) for k, v in stored(page).items()} == {
        k: json.loads(v) for k, v in STORED_V1.items()
    }


def test_a_bad_file_is_refused_and_changes_nothing(open_page):
    page = open_page()
    for text, cause in [
        (FILE_V1[:-9], "cut off"),
        ("null", "not one that Export made"),
        (FILE_V1.replace('"version": 1', '"version": 2'), "newer release"),
        (FILE_V1.replace('"kept_v1 = 1"', "5"), "damaged"),
        (FILE_V1.replace('["lessons', '[7, "lessons'), "damaged"),
        (" " * 20_000_001, "limit of 20 MB"),
    ]:
        page.goto("progress/")
        assert cause in upload(page, text.encode())
        assert stored(page) == {}
