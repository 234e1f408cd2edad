"""The review desk, as the command starts it, in real Chromium."""

import io
import json
import os
import re
import subprocess
import sys
import zipfile
from http.client import HTTPConnection
from math import comb
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from helpers import LOW_BOARD, WITH_A_TYPO, run
from pictures import draw, encoded
from PIL import ImageDraw
from playwright.sync_api import expect
from reportlab.pdfgen.canvas import Canvas

LADDER = ["1.13", "1.29", "1.48", "1.71", "2.00", "2.35", "2.79"]
ROWS = [["Mines"], ["RTP 99%"], ["Gems", "Multiplier"], *([str(at), f"{x}x"] for at, x in enumerate(LADDER, 1))]
TEXT = "\n".join("\t".join(row) for row in ROWS)
SLOW = 120_000


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "desk").mkdir()
    return tmp_path / "desk"


@pytest.fixture
def flags():
    return []


@pytest.fixture
def address(folder, flags, tmp_path):
    """Fails if the desk leaves anything behind, or touches the system's temporary folder."""
    (system := tmp_path / "temporary").mkdir()
    os.utime(system, (0, 0))
    command = [sys.executable, "-m", "paytable_audit", "desk", str(folder), "--no-browser", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | {"TMPDIR": str(system)}) as desk:
        yield desk.stdout.readline().strip()
        desk.terminate()
    assert (list(folder.glob(".*")), system.stat().st_mtime) == ([], 0)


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


def hand_over(page, event, name, content):
    """Drop a file on the page, or paste one."""
    script = """([event, name, bytes]) => {
        const data = new DataTransfer();
        data.items.add(new File([new Uint8Array(bytes)], name));
        const options = {clipboardData: data, dataTransfer: data, bubbles: true};
        document.body.dispatchEvent(new (event == "drop" ? DragEvent : ClipboardEvent)(event, options));
    }"""
    page.wait_for_load_state()
    page.evaluate(script, [event, name, list(content)])


def press(page, *buttons):
    """In the first question. The last of them sends its form."""
    page.wait_for_load_state()
    with page.expect_navigation():
        for name in buttons:
            page.locator(".question").first.get_by_role("button", name=name, exact=True).click()
    page.locator("#verdict").wait_for()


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


def agrees_with_check(page, folder, name):
    bundle = zipfile.ZipFile(io.BytesIO(downloaded(page, "evidence bundle")))
    assert json.loads(run("check", name, "--format=json", cwd=folder).stdout) == json.loads(bundle.read("result.json"))
    return True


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


def scans():
    picture = draw(ROWS, scale=2)
    return encoded(picture, "PDF", save_all=True, append_images=[picture] * 40)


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
    page.locator(".figure[data-link='0-2']").hover()
    expect(page.locator("#says")).to_contain_text("1.48x — Used: 3 mines")
    expect(page.locator(".bet.pointed")).to_contain_text("99.10%")
    assert agrees_with_check(page, folder, "help.site.yaml")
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


def test_a_pasted_picture_s_doubted_figure_is_typed_beside_its_crop_and_marked_in_the_report(page, folder):
    def sights():
        return [(path, path.stat().st_ino) for path in folder.glob(".desk-*/" + "?" * 64)]

    hand_over(page, "paste", "image.png", scratched())
    verdict_is(page, "incomplete")
    (first,) = sights()
    expect(page.locator(".question img")).to_be_visible()
    assert is_accessible(page)
    page.get_by_label("What does the outlined figure say?").fill("2.79")
    page.keyboard.press("Enter")
    verdict_is(page, "pass")
    assert b"typed by the reviewer" in downloaded(page, "report")
    page.get_by_role("button", name="Undo").click()
    verdict_is(page, "incomplete")
    assert sights() == [first]  # OCR ran once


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


def test_a_slow_reading_shows_progress_and_can_be_cancelled(page, address):
    upload(page, "scans.pdf", scans())
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("alert")).to_contain_text("cancelled", timeout=SLOW)
    assert is_accessible(page)
    page.goto(address)
    expect(page.locator(".sites")).to_contain_text("cancelled")


@pytest.mark.parametrize("flags", [["--time-limit=0.2"]])
def test_a_slow_reading_stops_at_the_time_limit(page):
    upload(page, "scans.pdf", scans())
    expect(page.get_by_role("alert")).to_contain_text("time limit of 0.2 s", timeout=SLOW)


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
    save("claim", "What return is advertised?", "97%", "Save the claim")
    save("particulars", "Captured on", "yesterday", "Save the particulars")
    expect(page.get_by_role("alert")).to_contain_text("Nothing was saved")
    save("particulars", "Captured on", "2026-12-01", "Save the particulars")
    saved = (folder / "help.site.yaml").read_text()
    assert saved.count("file:") == 1
    assert all(line in saved for line in ("captured: 2026-12-01", "region: [", "mines: 3", "advertised_rtp: 97%"))


def test_each_kind_of_question_is_settled_by_clicks(page, address, folder):
    def start(name, text, cause):
        page.goto(address)
        hand_over(page, "drop", name, text.encode())
        expect(page.locator(".cause").first).to_contain_text(cause, timeout=SLOW)
        assert not re.search("`|--|site file", page.locator(".questions").inner_text())
        assert set(page.locator(".question [name^='key.']").evaluate_all("all => all.map(each => each.value)")) == {""}

    def settled(stem, *lines):
        verdict_is(page, "pass")
        saved = (folder / f"{stem}.site.yaml").read_text()
        return all(line in saved for line in lines)

    tables = (
        "const LOW_PAYOUTS = {1: [0.7, 1.85], 2: [0, 2, 3.8]};\nconst HIGH_PAYOUTS = {1: [0, 3.96], 2: [0, 0, 17.1]};"
    )
    start("game.js", tables, "which game")
    page.locator(".question").get_by_label("Which game is this?").select_option(label="Keno")
    press(page, "Use for the whole file")
    press(page, "40", "10", "Use for the whole file")
    assert settled("game", "game: keno", "numbers: 40", "drawn: 10")

    rungs = "".join(f"3,{picks},{0.99 * comb(36, picks) / comb(33, picks):.2f}\n" for picks in range(1, 21))
    start("grid.csv", "mines,picks,multiplier\n" + rungs, "Nothing says which is meant")
    press(page, "36", "Answer")
    assert settled("grid", "tiles: 36")

    start("unit.js", "const PLINKO_PAYOUTS = {8: [560, 210, 110, 100, 50, 100, 110, 210, 560]};", "answer “100”")
    press(page, "100", "Answer")
    assert settled("unit", "per: 100")

    boards = "1: [5.6, 2.1, 1.1, 1, 0.5, 1, 1.1, 2.1, 5.6], 2: [11.2, 4.2, 2.2, 2, 1, 2, 2.2, 4.2, 11.2]"
    start("levels.js", f"const PLINKO_PAYOUTS = {{risk: {{{boards}}}}};", "exact multiples")
    press(page, "1", "2", "Answer")
    assert settled("levels", "per_risk:")

    rows = "".join(f"| 3 | {picks} | {x} | {x}1 |\n" for picks, x in enumerate(LADDER, 1))
    start("column.md", "# Mines\n\n| Mines | Gems | Site | Ours |\n|-|-|-|-|\n" + rows, "No column")
    assert is_accessible(page)
    page.get_by_label("What does “Site” hold?").select_option(label="Payouts")
    press(page, "Answer")
    assert settled("column", "Site: multiplier")

    start("claim.txt", f"Plinko\nRTP: 99%\nRTP: 97%\n8 rows, low risk: {LOW_BOARD}\n", "declared as 99% here")
    expect(page.locator(".question .likely")).to_have_text(["99%", "97%"])
    press(page, "99%", "Answer")
    assert settled("claim", "advertised_rtp: 99%")

    start("tower.txt", "Tower\nStep\tMultiplier\n1\t1.96x\n2\t3.92x\n3\t7.84x\n", "chance of passing")
    press(page, "Tower/Coin Flip", "1/2", "Answer")
    assert settled("tower", "default: 1/2")

    start("nothing.txt", "Support answers within 24 hours.", "No payout table")


def test_a_policy_file_above_the_folder_applies_as_it_does_to_check(page, folder):
    claimed = "RTP 99%\n" + WITH_A_TYPO
    upload(page, "help.csv", claimed.encode())
    verdict_is(page, "fail")
    (folder.parent / "paytable-audit.yaml").write_text("rules: {off-pattern-rung: note, player-edge: note}")
    page.reload()
    verdict_is(page, "pass")
    assert agrees_with_check(page, folder, "help.site.yaml")


def test_a_large_upload_and_a_python_source_are_only_data(page, folder):
    """The `address` fixture watches the temporary folder. The list of sites starts a second worker."""
    (folder / "struct.py").write_text("open('ran', 'w')")
    (folder / "other.site.yaml").write_text("site: Other\ngames: [{file: struct.py}]")
    page.reload()
    expect(page.locator(".sites .verdict")).to_have_text("Incomplete", timeout=SLOW)
    upload(page, "large.pdf", b"%PDF-" + b" " * 2_000_000)
    verdict_is(page, "incomplete")
    assert ((folder / "large.pdf").stat().st_size, (folder / "ran").exists()) == (2_000_005, False)


def test_site_files_that_need_an_editor_are_shown_and_say_so(page, address, folder):
    entry = {"game": "mines", "advertised_rtp": "99%", "multipliers": {3: LADDER}}
    (folder / "a.json").write_text(json.dumps({"site": "In JSON", "games": [entry]}))
    (folder / "b.yaml").write_text(json.dumps({"site": "Inline", "games": [entry]}))
    (folder / "c.site.yaml").write_text("site: [")
    page.reload()
    expect(page.locator(".sites .verdict")).to_have_text(["Pass", "Pass", "Incomplete"], timeout=SLOW)
    assert is_accessible(page)
    for name, forms in (("In JSON", 0), ("Inline", 1)):
        page.get_by_role("link", name=name).click()
        expect(page.locator(".figure[data-link]")).to_have_count(7, timeout=SLOW)
        expect(page.locator("main")).to_contain_text("only in an editor")
        expect(page.locator("#intake")).to_have_count(forms)
        page.goto(address)
    assert page.goto(address + "nowhere").status == 404
    expect(page.get_by_role("alert")).to_have_text("The desk has no such page.")
