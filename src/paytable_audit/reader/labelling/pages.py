"""Cut a page's rows into lines of text and grids with their headers."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from paytable_audit.model.document import Mapping, Part, Row, Series
from paytable_audit.model.patterns import pattern
from paytable_audit.reader.labelling import headers
from paytable_audit.reader.labelling.form import Block, Column, Grid, Line, blank
from paytable_audit.reader.labelling.headers import Body
from paytable_audit.reader.labelling.lines import lists_in_rows
from paytable_audit.reader.text.cells import AMOUNTS, FIGURES, Kind, filled, kind_of, trimmed, unpacked

Piece = Block | Series | Mapping

_ELISION = pattern(r"[.…⋮⋯·]+|(?i:etc\.?)")
_MOST_INTERPOSED = 3  # lines of text between a header and its first row


def cut(parts: Sequence[Part], has_numbered_columns: bool) -> list[Piece]:
    cutter = _Cutter()
    for part in _less_large_type(parts):
        body = cutter.body
        if not isinstance(part, list):
            cutter.interrupt(part)
        elif body and len(part) == len(body.header) > 1 and part[0].text.isdecimal() and "." in part[-1].text:
            body.rows.append(part)  # the usual row, known at a glance
        else:
            cutter.take(part)
    cutter.release_headers()
    pieces: list[Piece] = []
    for piece in cutter.pieces:
        pieces += _grids(piece, has_numbered_columns) if isinstance(piece, Body) else [piece]
    return pieces


def _less_large_type(parts: Sequence[Part]) -> Sequence[Part]:
    """Where several headings are bare figures, they are figures in large type. One alone may be a name."""
    lines = ((at, part[0]) for at, part in enumerate(parts) if isinstance(part, list) and len(part) == 1)
    kinds = AMOUNTS - {Kind.WHOLE}
    plain = {at: [cell._replace(heading=0)] for at, cell in lines if cell.heading and kind_of(cell) in kinds}
    return [plain.get(at, part) for at, part in enumerate(parts)] if len(plain) > 1 else parts


class _Cutter:
    def __init__(self) -> None:
        self.pieces: list[Piece | Body] = []
        self.body: Body | None = None  # still taking rows
        self._headers: list[Row] = []  # waiting for a body
        self._interposed: list[Line] = []
        self._last: Body | None = None  # whose header a later body may carry on under
        self._after_gap = False

    def interrupt(self, piece: Piece) -> None:
        self.release_headers()
        self.body = self._last = None
        self.pieces.append(piece)

    def take(self, row: Row) -> None:
        cells = filled(row)
        if not cells and len(row) == 1 and row[0].heading:  # the end of a panel
            self.interrupt(Line(row[0]))
        elif not cells:
            self._after_gap = True
            self.body = self.body if self.body and self.body.header else None
        elif not all(_ELISION.fullmatch(cell.text) and not cell.doubt for cell in cells):
            is_spanning = len(cells) > 1 and all(cell is cells[0] for cell in cells)
            self._sort(cells[:1] if is_spanning else row)
            self._after_gap = False
        elif self.body:
            self.body.is_excerpt = True

    def _sort(self, row: Row) -> None:
        cell, *others = filled(row)
        if others:
            (self._take_header if self._is_header(row) else self._take_data)(row)
        elif len(row) > 1 and kind_of(cell) in FIGURES and (self.body or self._headers):
            self._take_data(row)
        elif row[0] is not cell and not any(map(str.isdigit, cell.text)):
            self._take_header(row)  # "Number of mines", over the columns below
        else:
            self._take_text(Line(cell))

    def _is_header(self, row: Row) -> bool:
        if self._headers and headers.is_units_row(row):
            return True
        if self.body is None or self._after_gap:
            return headers.is_worded(row) or headers.is_numbered(row, is_expected=not self._is_under_a_header(row))
        above = self.body.rows[-1]
        if self.body.header and row[0].text == self.body.header[0].text != "":
            return headers.is_worded(row) or headers.is_numbered(row, is_expected=True)
        if all(kind_of(cell) is Kind.TEXT for cell in filled(row)):
            return not self.body.header or kind_of(above[0]) is not Kind.TEXT or len(filled(row)) != len(filled(above))
        is_alike = list(map(kind_of, row)) == list(map(kind_of, above))
        return headers.is_numbered(row, is_expected=False) and not (self.body.header and is_alike)

    def _is_under_a_header(self, row: Row) -> bool:
        """Whether a row of ordered numbers may be a body's, because it already has a header with a name for each."""
        header = self.body.header if self.body else self._headers[-1] if self._headers else []
        if not header or row[0].text == header[0].text or (self._after_gap and not self.body):
            return False
        names = {cell.text for cell in filled(header)}
        return len(names) >= len(filled(row)) and (self.body is None or kind_of(self.body.rows[-1][0]) is Kind.TEXT)

    def _take_header(self, row: Row) -> None:
        if self._interposed or (self._after_gap and not headers.is_units_row(row)):
            self.release_headers()
        self.body = None
        self._headers.append(row)

    def _take_text(self, line: Line) -> None:
        self.body = None
        if self._headers and len(self._interposed) < _MOST_INTERPOSED and not self._after_gap:
            self._interposed.append(line)
            return
        self.release_headers()
        self.pieces.append(line)
        if line.cell.location.sheet is not None and line.cell.location.line is None:
            self._last = None  # a new sheet

    def release_headers(self) -> None:
        """Rows that looked like a header, and head nothing, are a grid without one."""
        rows = [filled(row) for row in self._headers]
        self.pieces += [Line(row[0]) if len(row) == 1 else Body([], rows=[row]) for row in rows]
        self.pieces += self._interposed
        self._headers, self._interposed = [], []

    def _take_data(self, row: Row) -> None:
        body = self.body
        is_a_panel = body and len(body.rows) == 1 and len(filled(body.rows[0])) <= len(filled(body.header))
        if body and is_a_panel and len(filled(body.header)) < len(filled(row)) - 2:
            self.body = self._last = None  # under names over values, a much longer run of figures is a block of its own
        if self.body is None:
            self.body = self._last = self._open(row)
            self.pieces.append(self.body)
        self.body.rows.append(row)

    def _open(self, first: Row) -> Body:
        """Under the rows that wait to head it or, if they do not, under the header of a body like it before."""
        body, self._headers = headers.header_over(self._headers, first)
        self.release_headers()
        if not body.header and (last := self._last):
            is_alike = (kind_of(first[0]) is Kind.TEXT) == (kind_of(last.rows[-1][0]) is Kind.TEXT)
            if is_alike and 1 < len(filled(first)) <= max(len(last.header), len(last.rows[-1])):
                body.header = last.header
        return body


def _grids(body: Body, has_numbered_columns: bool) -> Iterator[Grid]:
    if not body.header and not has_numbered_columns and (lists := lists_in_rows(body.rows)):
        yield from lists
        return
    header = body.header or [blank(cell) for cell in max(body.rows, key=len)]
    for names, rows in headers.side_by_side(header, body.rows):
        columns = _columns(names, rows)
        yield Grid(columns, "grid", is_excerpt=body.is_excerpt, printed_header=body.printed_header)


def _columns(header: Row, rows: list[Row]) -> list[Column]:
    """The last header may stand over a whole run of figures, as "Multipliers" does over a board."""
    last = max(at for at, name in enumerate(header) if at == 0 or name.text not in ("", header[at - 1].text))
    beyond = sum(kind_of(row[last + 2]) in FIGURES for row in rows[:20] if row[last + 2 :])
    width, lists = len(header), []
    if header[last].text and 2 * beyond > len(rows[:20]):
        lists = [unpacked(trimmed(row[last:], lambda cell: not cell.text) or [blank(row[-1])]) for row in rows]
        width, rows = last + 1, [row[: last + 1] for row in rows]
    if set(map(len, rows)) != {width}:
        is_padded = width > 3 and 2 * sum(len(row) == width for row in rows) > len(rows)
        rows = [_within(row, width, is_padded) + [blank(row[-1])] * (width - len(row)) for row in rows]
    columns = [Column(name, cells) for name, cells in zip(header, zip_longest(*rows), strict=False)]
    columns[-1].runs_on = lists
    return columns


def _within(row: Row, width: int, is_padded: bool) -> Row:
    """An unquoted 2,277.00 makes two cells, and shows only in the length of its row."""
    beyond = row[width:]
    if not (any(kind_of(cell) in FIGURES for cell in beyond) or (is_padded and beyond and not filled(beyond))):
        return row[:width]
    doubt = (
        f"this row has {len(row)} cells under a header of {width}, so its figures cannot be placed; complete the "
        "header, and in a CSV file put quotes around any figure that holds a comma"
    )
    return [row[0], *(cell if kind_of(cell) is Kind.TEXT else cell._replace(doubt=doubt) for cell in row[1:width])]
