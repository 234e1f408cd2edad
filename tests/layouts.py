"""Write a table in each layout and format that people publish."""

import csv
import io

import openpyxl
from reportlab.lib.pagesizes import A2, landscape
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

WORDS = [  # mines, picks, multiplier, rows, risk, slot
    ("Bombs", "Safe picks", "Payout", "Pins", "Risk level", "Bucket"),
    ("Minas", "Gemas", "Multiplicador", "Filas", "Riesgo", "Posición"),
    ("Minas", "Acertos", "Pagamento", "Linhas", "Risco", "Posição"),
    ("Bombes", "Cases ouvertes", "Multiplicateur", "Rangées", "Risque", "Emplacement"),
    ("Minen", "Aufgedeckte Felder", "Multiplikator", "Reihen", "Risiko", "Fach"),
    ("Mine", "Gemme", "Moltiplicatore", "Righe", "Rischio", "Buca"),
    ("Mayın", "Açılan kutu", "Çarpan", "Satır", "Zorluk", "Yuva"),
    ("Мины", "Ходы", "Коэффициент", "Ряды", "Риск", "Лунка"),
    ("Ranjau", "Permata", "Pengali", "Baris", "Risiko", "Posisi"),
]
CONVENTIONS = [(".", ""), (".", ","), (",", "."), (",", ""), (",", "\u202f"), (".", "'"), (",", "\u00a0")]
SIGNS = ["{}", "{}x", "x{}", "{}×", "×{}", "{}X"]
FULL_WIDTH = str.maketrans("0123456789", "０１２３４５６７８９")


class Style:
    def __init__(self, rng, is_latin):
        self.mines, self.picks, self.pays, self.rows, self.risk, self.slot = rng.choice(
            WORDS[:6] if is_latin else WORDS
        )
        self.mark, self.group = rng.choice(CONVENTIONS[:4] if is_latin else CONVENTIONS)
        self.sign, self.is_wide = rng.choice(SIGNS), not is_latin and rng.random() < 0.1

    def __call__(self, value):
        text = f"{value:,f}".translate({ord(","): self.group, ord("."): self.mark})
        return self.sign.format(text.translate(FULL_WIDTH) if self.is_wide else text)

    def listed(self, values):
        return (" · " if self.mark == "," else ", ").join(map(self, values))


def across(chart, side):
    return sorted({key[side] for key in chart})


def ladder(chart, mines):
    return [chart[key] for key in sorted(chart) if key[0] == mines]


def long(chart, s, rng):
    order = rng.sample(range(3), 3)
    rows = [[s.mines, s.picks, s.pays], *([str(m), str(k), s(value)] for (m, k), value in chart.items())]
    return [[[row[at] for at in order] for row in rows]]


def matrix(chart, s, rng):
    dash = rng.choice(["", "-", "—"])
    body = [
        [str(m), *(s(chart[m, k]) if (m, k) in chart else dash for k in across(chart, 1))] for m in across(chart, 0)
    ]
    return [[[f"{s.mines} / {s.picks}", *map(str, across(chart, 1))], *body]]


def turned(chart, s, _rng):
    body = [[str(k), *(s(chart[m, k]) if (m, k) in chart else "" for m in across(chart, 0))] for k in across(chart, 1)]
    return [[[s.picks, *(f"{m} {s.mines.lower()}" for m in across(chart, 0))], *body]]


def stacked(chart, s, rng):
    return [part for m in across(chart, 0) for part in turned({k: v for k, v in chart.items() if k[0] == m}, s, rng)]


def under_headings(chart, s, _rng):
    tables = {
        m: [[s.picks, s.pays], *([str(k), s(v)] for k, v in enumerate(ladder(chart, m), 1))] for m in across(chart, 0)
    }
    return [part for m, table in tables.items() for part in (f"{s.mines}: {m}", table)]


def strips(chart, s, rng):
    return [
        part if isinstance(part, str) else [*map(list, zip(*part, strict=True))]
        for part in under_headings(chart, s, rng)
    ]


def in_one_cell(chart, s, _rng):
    return [[[s.mines, s.pays], *([str(m), s.listed(ladder(chart, m))] for m in across(chart, 0))]]


def labelled(chart, s, _rng):
    return [f"{m} {s.mines.lower()}: {s.listed(ladder(chart, m))}" for m in across(chart, 0)]


def slot_rows(boards, s, rng):
    base = rng.choice([0, 1])
    body = [[str(r), risk, str(at), s(v)] for (r, risk), board in boards.items() for at, v in enumerate(board, base)]
    return [[[s.rows, s.risk, s.slot, s.pays], *body]]


def board_rows(boards, s, _rng):
    width = max(map(len, boards.values()))
    body = [[str(r), risk, *map(s, board), *[""] * (width - len(board))] for (r, risk), board in boards.items()]
    return [[[s.rows, s.risk, *map(str, range(width))], *body]]


def slots_down(boards, s, _rng):
    parts = []
    for rows in across(boards, 0):
        own = {risk: board for (r, risk), board in boards.items() if r == rows}
        body = [[str(at), *(s(board[at]) for board in own.values())] for at in range(rows + 1)]
        parts += [f"{rows} {s.rows.lower()}", [[s.slot, *map(str.title, own)], *body]]
    return parts


def paired_slots(boards, s, _rng):
    parts = []
    for (rows, risk), board in boards.items():
        body = [[f"{at} / {rows - at}" if 2 * at < rows else str(at), s(board[at])] for at in range(rows // 2 + 1)]
        parts += [f"{rows} {s.rows.lower()}, {s.risk}: {risk}", [[s.slot, s.pays], *body]]
    return parts


def half_boards(boards, s, _rng):
    body = [[str(r), risk, s.listed(board[: r // 2 + 1])] for (r, risk), board in boards.items()]
    return [[[s.rows, s.risk, "Multipliers from edge to centre"], *body]]


def board_lines(boards, s, _rng):
    return [
        line for (r, risk), b in boards.items() for line in (f"{r} {s.rows.lower()}", f"{risk.title()}: {s.listed(b)}")
    ]


def as_rows(parts):
    return [row for part in parts for row in ([[part]] if isinstance(part, str) else [*part, []])]


def to_csv(parts, rng):
    stream = io.StringIO()
    csv.writer(stream, delimiter=rng.choice(",;\t"), lineterminator=rng.choice(["\n", "\r\n", "\r"])).writerows(
        as_rows(parts)
    )
    return stream.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))


def to_md(parts, _rng):
    def table(rows):
        return "\n".join(f"| {' | '.join(row)} |" for row in (rows[0], ["---"] * len(rows[0]), *rows[1:]))

    return "\n\n".join(part if isinstance(part, str) else table(part) for part in parts)


def to_txt(parts, _rng):
    def table(rows):
        widths = [max(map(len, column)) + 3 for column in zip(*rows, strict=True)]
        return "\n".join("".join(map(str.rjust, row, widths)) for row in rows)

    return "\n\n".join(part if isinstance(part, str) else table(part) for part in parts)


def to_html(parts, _rng):
    def table(rows):
        return "<table>" + "".join("<tr>" + "".join(f"<td>{cell}" for cell in row) for row in rows) + "</table>"

    return "\n".join(f"<p>{part}</p>" if isinstance(part, str) else table(part) for part in parts)


def to_xlsx(parts, _rng):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for row in as_rows(parts):
        book.active.append([int(cell) if cell.isascii() and cell.isdecimal() else cell for cell in row])
    book.save(stream)
    return stream.getvalue()


def to_pdf(parts, rng):
    style = [("ALIGN", (0, 0), (-1, -1), rng.choice(["LEFT", "RIGHT", "CENTER"]))]
    style += [("GRID", (0, 0), (-1, -1), 0.5, "grey")] * rng.randint(0, 1)
    text, stream = getSampleStyleSheet()["Heading4"], io.BytesIO()
    story = [
        Paragraph(part, text) if isinstance(part, str) else Table(part, style=style, spaceAfter=9) for part in parts
    ]
    SimpleDocTemplate(stream, pagesize=landscape(A2)).build(story)
    return stream.getvalue()


LADDER_LAYOUTS = [long, matrix, turned, stacked, under_headings, strips, in_one_cell, labelled]
BOARD_LAYOUTS = [slot_rows, board_rows, slots_down, paired_slots, half_boards, board_lines]
FORMATS = [to_csv, to_md, to_txt, to_html, to_xlsx, to_pdf]
