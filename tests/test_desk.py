"""The review desk, as the command starts it, in real Chromium."""

import io
import json
import shutil
import subprocess
import sys
import zipfile
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from helpers import run
from pictures import draw, encoded
from PIL import ImageDraw
from playwright.sync_api import expect, sync_playwright
from reportlab.pdfgen.canvas import Canvas

LADDER = ["1.13", "1.29", "1.48", "1.71", "2.00", "2.35", "2.79"]
ROWS = [["Mines"], ["RTP 99%"], ["Gems", "Multiplier"], *([str(at), f"{x}x"] for at, x in enumerate(LADDER, 1))]
TEXT = "\n".join("\t".join(row) for row in ROWS)
SLOW = 120_000


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if chromium is None:
        pytest.skip("no Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "desk").mkdir()
    return tmp_path / "desk"


@pytest.fixture
def address(folder):
    command = [sys.executable, "-m", "paytable_audit", "desk", str(folder), "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        yield process.stdout.readline().strip()
        process.terminate()
    assert not list(folder.glob(".*"))


@pytest.fixture
def page(browser, address):
    """Fails on a script error, or a request to anywhere but the desk."""
    context, trouble = browser.new_context(viewport={"width": 1280, "height": 800}), []
    page = context.new_page()
    page.set_default_timeout(SLOW)
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("request", lambda sent: sent.url.startswith((address, "data:")) or trouble.append(sent.url))
    page.goto(address)
    yield page
    context.close()
    assert trouble == []


def upload(page, name, content):
    page.get_by_label("Files").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})
    page.get_by_role("button", name="Read", exact=True).click()


def verdict_is(page, word):
    expect(page.locator("#verdict")).to_have_class(f"verdict {word}", timeout=SLOW)


def answer_mines(page):
    verdict_is(page, "incomplete")
    page.locator(".question [name='key.mines']").fill("3")
    page.keyboard.press("Enter")


def downloaded(page, link):
    with page.expect_download() as download:
        page.get_by_role("link", name=link, exact=True).click()
    return download.value.path().read_bytes()


def is_accessible(page):
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        result = Axe().run(page)
        assert result.violations_count == 0, result.generate_report()
    return True


def as_pdf():
    canvas = Canvas(stream := io.BytesIO(), pagesize=(400, 300))
    for down, row in enumerate(ROWS):
        for across, text in enumerate(row):
            canvas.drawString(50 + 100 * across, 260 - 20 * down, text)
    canvas.save()
    return stream.getvalue()


def as_workbook():
    from openpyxl import Workbook

    book = Workbook()
    for row in ROWS:
        book.active.append(row)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def scratched():
    """A line runs through the last figure."""
    picture = draw([*ROWS[:2], ["Gems", "3 mines"], *ROWS[3:]], scale=2)
    width, height = picture.size
    ImageDraw.Draw(picture).line((width - 146, height - 59, width - 30, height - 59), fill="black", width=2)
    return encoded(picture, "PNG")


SOURCES = {
    "help.txt": TEXT.encode,
    "help.pdf": as_pdf,
    "help.xlsx": as_workbook,
    "help.png": lambda: encoded(draw(ROWS, scale=2), "PNG"),
}


@pytest.mark.parametrize("name", SOURCES)
def test_a_declined_file_becomes_a_site_file_and_a_report_that_check_agrees_with(page, folder, name):
    upload(page, name, content := SOURCES[name]())
    verdict_is(page, "incomplete")
    expect(page.locator(".figure.unread")).to_have_count(7)
    assert is_accessible(page)
    answer_mines(page)
    verdict_is(page, "pass")
    expect(page.locator(".sheet li")).to_have_count(0)
    page.locator(".figure[data-bet='0-2']").hover()
    expect(page.locator("#says")).to_contain_text("1.48x — Used: 3 mines")
    expect(page.locator(".bet.pointed")).to_contain_text("99.10%")
    bundle = zipfile.ZipFile(io.BytesIO(downloaded(page, "evidence bundle")))
    checked = json.loads(run("check", "help.site.yaml", "--format=json", cwd=folder).stdout)
    assert (checked["verdict"], checked["sites"]) == ("pass", json.loads(bundle.read("result.json"))["sites"])
    assert (folder / name).read_bytes() == content
    page.get_by_role("link", name="Open the report").click()
    expect(page.locator("h1")).to_contain_text("help")


def test_the_sample_is_settled_explored_and_undone_by_keyboard(page, address):
    def press_on(selector, key="Enter"):
        for _ in range(60):
            page.keyboard.press("Tab")
            if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return page.keyboard.press(key)
        return pytest.fail(f"Tab never reaches {selector}")

    assert is_accessible(page)
    press_on("[action$=sample] button")
    verdict_is(page, "incomplete")
    press_on(".question input", "3")
    page.keyboard.press("Enter")
    verdict_is(page, "fail")
    page.wait_for_load_state()
    press_on(".bets", "End")
    expect(page.locator(".figure.pointed")).to_have_text("5.00x")
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert is_accessible(page)
    press_on("[action*=undo] button")
    verdict_is(page, "incomplete")
    page.goto(address)
    expect(page.locator("td .verdict")).to_contain_text("Incomplete", timeout=SLOW)


def test_a_doubted_figure_is_typed_beside_its_crop_and_marked_in_the_report(page):
    upload(page, "shot.png", scratched())
    verdict_is(page, "incomplete")
    expect(page.locator(".question img")).to_be_visible()
    assert is_accessible(page)
    page.get_by_label("What does the outlined figure say?").fill("2.79")
    page.keyboard.press("Enter")
    verdict_is(page, "pass")
    assert b"typed by the reviewer" in downloaded(page, "report")


def test_pasted_text_is_read_and_a_dragged_part_is_ignored(page, folder):
    paste = """text => { const clipboardData = new DataTransfer(); clipboardData.setData("text/plain", text);
        document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true})) }"""
    page.evaluate(paste, TEXT)
    answer_mines(page)
    verdict_is(page, "pass")
    page.wait_for_load_state()
    page.locator("[data-line='9']").drag_to(page.locator("[data-line='10']"), source_position={"x": 60, "y": 10})
    page.get_by_label("Why is it no payout table?").fill("withdrawn")
    page.get_by_role("button", name="Ignore this part").click()
    expect(page.locator(".bet")).to_have_count(5, timeout=SLOW)
    assert "{lines: 9-10, reason: withdrawn}" in (folder / "pasted.site.yaml").read_text()


def test_an_uploaded_page_is_only_text_and_takes_no_file_s_place(page, folder):
    (folder / "page.html").write_text("mine")
    markup = "<script>document.title = 'ran'</script><img src=x>"
    upload(page, "page.html", markup.encode())
    verdict_is(page, "incomplete")
    expect(page.locator(".sheet")).to_contain_text(markup)
    assert ((folder / "page.html").read_text(), (folder / "page-2.html").read_text()) == ("mine", markup)


def test_a_slow_reading_shows_progress_and_can_be_cancelled(page):
    picture = draw(ROWS, scale=2)
    upload(page, "scans.pdf", encoded(picture, "PDF", save_all=True, append_images=[picture] * 40))
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("alert")).to_contain_text("cancelled", timeout=SLOW)
    assert is_accessible(page)


def test_only_its_own_page_is_answered(address):
    parts = urlsplit(address)

    def status(path, **headers):
        connection = HTTPConnection(parts.hostname, parts.port)
        connection.request("GET", path, headers=headers)
        with connection.getresponse() as response:
            return response.status

    refused = [status("/"), status("/wrong/"), status(parts.path, Host="other.example")]
    assert (status(parts.path), refused, status(parts.path, Origin="http://other.example")) == (200, [403] * 3, 403)


def test_a_region_a_claim_and_the_particulars_are_saved(page, folder):
    def save(summary, label, value, button):
        page.locator("summary", has_text=summary).click()
        page.locator("details[open]").get_by_label(label).fill(value)
        with page.expect_navigation():
            page.get_by_role("button", name=button).click()

    upload(page, "help.pdf", as_pdf())
    verdict_is(page, "incomplete")
    page.wait_for_load_state()
    corners = {"source_position": {"x": 20, "y": 20}, "target_position": {"x": 400, "y": 320}}
    page.locator("svg").drag_to(page.locator("svg"), **corners)
    page.get_by_label("and leave the rest of the file").check()
    with page.expect_navigation():
        page.get_by_role("button", name="Read this part").click()
    answer_mines(page)
    verdict_is(page, "pass")
    save("The claim", "What return is advertised?", "97%", "Save these facts")
    save("particulars", "Captured on", "yesterday", "Save the particulars")
    expect(page.get_by_role("alert")).to_contain_text("Nothing was saved")
    save("particulars", "Captured on", "2026-12-01", "Save the particulars")
    saved = (folder / "help.site.yaml").read_text()
    assert saved.count("file:") == 1
    assert all(line in saved for line in ("captured: 2026-12-01", "region: [", "mines: 3", "advertised_rtp: 97%"))
