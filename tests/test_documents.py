"""PDFs and workbooks."""

import datetime
import io

import openpyxl
import pypdfium2 as pdfium
import pytest
from engines import mines_chart
from helpers import entry_of, figures, problems, rungs, site_of, write
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import SimpleDocTemplate, Table
from speed import write_rules

CHART = mines_chart(mine_counts=[3, 4, 5, 6])
ROWS = [
    ["Gems", *(f"{m} mines" for m in range(3, 7))],
    *([str(k), *(f"{CHART[m, k]:,}x" for m in range(3, 7) if (m, k) in CHART)] for k in range(1, 23)),
]


def pdf(*pages, size=9, spacing=0, bold=False, turn=0, extra=None, **options):
    """Each page is a list of rows, drawn right-aligned and unruled."""
    stream = io.BytesIO()
    canvas = Canvas(stream, (800, 800), **options)
    for number, rows in enumerate(pages, 1):
        canvas.translate(400, 400)
        canvas.rotate(turn)
        canvas.translate(-400, -400)
        canvas.setFont("Helvetica", size)
        canvas.drawString(40, 780, "Game rules")
        canvas.drawString(600, 780, f"Page {number} of {len(pages)}")
        canvas.drawString(400, 20, str(number))
        if number == 1:
            canvas.drawString(40, 750, "Mines: RTP 99%", charSpace=spacing)
        for line, row in enumerate(rows):
            for column, text in enumerate(row):
                for nudge in (0, 0.3) if bold else (0,):
                    x, y = 80 + column * (8 * size + 12 * spacing) + nudge, 720 - line * 1.8 * size
                    canvas.drawRightString(x, y, text, charSpace=spacing)
        if extra:
            extra(canvas)
        canvas.showPage()
    canvas.save()
    return stream.getvalue()


def stamp(degrees):
    def draw(canvas):
        canvas.setFont("Helvetica", 60)
        canvas.rotate(degrees)
        canvas.drawString(100 + 8 * degrees, 560 - 8 * degrees, "DRAFT 18")

    return draw


def fees(canvas):
    for line, row in enumerate([["Method", "Minimum", "Fee"], ["Card", "10.00", "1.50"], ["Bank", "50.00", "2.25"]]):
        for column, text in enumerate(row):
            canvas.drawString(60 + 70 * column, 150 - 16 * line, text)


@pytest.mark.parametrize(
    "make",
    [
        lambda: pdf(ROWS),
        lambda: pdf(ROWS, size=3.5),
        lambda: pdf(ROWS, spacing=2),
        lambda: pdf(ROWS, bold=True),
        lambda: pdf(ROWS, turn=90),
        lambda: pdf(ROWS, turn=180),
        lambda: pdf(ROWS, extra=stamp(30)),
        lambda: pdf(ROWS, extra=stamp(0)),
        lambda: pdf(ROWS, extra=fees),
        lambda: pdf(ROWS[:21], ROWS[21:]),
        lambda: pdf(ROWS[:9], ROWS[:1] + ROWS[9:]),
        lambda: pdf([row[:3] for row in ROWS], [row[3:] for row in ROWS]),
        lambda: pdf([row[:3] for row in ROWS], [row[:1] + row[3:] for row in ROWS]),
    ],
    ids=[
        *("plain", "tiny", "spaced", "bold", "sideways", "upside-down", "watermark", "stamp", "fees"),
        *("rows", "headed-rows", "columns", "labelled-columns"),
    ],
)
def test_a_pdf_gives_the_clean_table(make):
    site = site_of("a.pdf", make())
    assert (problems(site), figures(site), site["tables"][0]["advertised_rtp"]) == ("", rungs(CHART), 0.99)


def test_cells_that_wrap_between_ruling_lines():
    rows = [ROWS[0], *([f"{text[:7]}\n{text[7:]}".strip() for text in row] for row in ROWS[1:])]
    rows = [row + [""] * (5 - len(row)) for row in rows]
    style = [("GRID", (0, 0), (-1, -1), 0.5, "black"), ("VALIGN", (0, 0), (-1, -1), "MIDDLE")]
    SimpleDocTemplate("a.pdf").build([Table(rows, style=style)])
    assert figures(site_of("a.pdf")) == rungs(CHART)


def test_a_setting_centred_beside_its_rows():
    chart = {key: value for key, value in CHART.items() if key[1] <= 3}
    rows = [["Mines", "Picks", "Multiplier"], *([str(m) * (k == 2), str(k), str(v)] for (m, k), v in chart.items())]
    assert figures(site_of("a.pdf", pdf(rows))) == rungs(chart)


def test_a_figure_s_box_is_where_its_text_is():
    (bet,) = (bet for bet in site_of("a.pdf", pdf(ROWS))["tables"][0]["bets"] if bet["multipliers"] == ["1.41"])
    left, top, right, bottom = bet["figures"][0]["location"]["box"]
    text = pdfium.PdfDocument("a.pdf")[0].get_textpage().get_text_bounded(left, 800 - bottom, right, 800 - top)
    assert text.strip() == bet["figures"][0]["text"] == "1.41x"


def test_a_table_deep_in_a_long_document_and_pages(tmp_path):
    write_rules(tmp_path / "rules.pdf", 30)
    assert figures(site_of("rules.pdf")) == rungs(mines_chart(mine_counts=range(1, 7)))
    assert len(figures(entry_of("game: mines\nfile: rules.pdf\npages: 25-27"))) == 129
    assert "no payout table" in problems(entry_of("game: mines\nfile: rules.pdf\npages: 1-3, 7"))
    assert "no page 31" in problems(entry_of("game: mines\nfile: rules.pdf\npages: 31"))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: pdf(ROWS, encrypt="secret"), "password"),
        (lambda: pdf(ROWS)[:600], "damaged"),
        (lambda: b"<html>Not found</html>", "web page"),
    ],
)
def test_an_unreadable_pdf_is_named_with_its_cause(make, cause):
    site = site_of("a.pdf", make())
    assert (site["verdict"], site["tables"], cause in problems(site)) == ("incomplete", [], True)


def test_unmapped_glyphs_are_named_as_the_cause():
    rows = [[text.translate({ord("0") + n: 1 + n for n in range(8)}) for text in row] for row in ROWS]
    stream = io.BytesIO()
    canvas = Canvas(stream, pageCompression=0)
    for line, row in enumerate(rows):
        codes = "".join(f"\\{ord(character):03o}" for character in "  ".join(row))
        canvas.addLiteral(f"BT /F1 9 Tf 40 {720 - 16 * line} Td ({codes}) Tj ET")
    canvas.save()
    site = site_of("a.pdf", stream.getvalue())
    assert (site["tables"], "glyphs" in problems(site)) == ([], True)


def workbook(**sheets):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title.replace("_", " ").strip())
        for row in rows:
            sheet.append(row)
        for cell in sheet["B"]:
            cell.number_format = "0.00%" if cell.value == 0.99 else cell.number_format
    book.save(stream)
    return stream.getvalue()


def test_every_sheet_is_read_under_its_own_name():
    sheets = {
        f"_{m}_mines": [["RTP", 0.99], ["Picks", "Payout"], *([k, float(CHART[m, k])] for k in (1, 2, 3))]
        for m in (3, 5)
    }
    site = site_of("a.xlsx", workbook(Notes=[["Checked on Monday"]], **sheets))
    assert figures(site) == rungs({(m, k): CHART[m, k] for m in (3, 5) for k in (1, 2, 3)})
    assert site["tables"][0]["advertised_rtp"] == 0.99
    assert site["tables"][0]["bets"][0]["figures"][0]["location"] == {
        "file": "a.xlsx",
        "sheet": "3 mines",
        "line": 3,
        "column": 2,
    }


@pytest.mark.parametrize(
    ("value", "cause"),
    [(datetime.date(2026, 1, 29), "into a date"), ("#DIV/0!", "error"), ("=0.99/0.77", "no saved result")],
)
def test_a_spoilt_cell_is_declined_and_the_rest_audited(value, cause):
    site = site_of("a.xlsx", workbook(Sheet1=[["Mines", "Picks", "Payout"], [3, 1, 1.13], [3, 2, value], [3, 3, 1.48]]))
    assert (list(figures(site)), cause in problems(site)) == ([(25, 3, 1), (25, 3, 3)], True)


def test_a_zip_that_is_no_workbook():
    write("a.xlsx", b"PK\x03\x04 and nothing more")
    assert "not a readable XLSX" in problems(site_of("a.xlsx"))
