"""Cut a document into blocks: lines of text, grids with their headers, trees and pictures."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from paytable_audit.model.document import Cell, Mapping, Part, Picture, Row, Series
from paytable_audit.reader.facts.declarations import is_field
from paytable_audit.reader.headers import header_over, is_axis_row, is_stakes_row, is_units_row, is_worded
from paytable_audit.reader.text.cells import FIGURES, Kind, filled, kind_of
from paytable_audit.reader.text.numbers import scan_odds
from paytable_audit.reader.text.phrases import read_phrase

_ELISION = re.compile(r"[.…⋮⋯·]+|(?i:etc\.?)")
_MOST_INTERPOSED = 3  # lines of text between a header and its first row


@dataclass
class Line:
    """Text that is no row of a grid."""

    cells: list[Cell]
    is_fields: bool = False  # names and values, side by side

    @cached_property
    def cell(self) -> Cell:
        """The line as one cell."""
        if len(self.cells) == 1:
            return self.cells[0]
        texts = [cell.text.rstrip(":") for cell in self.cells]
        if self.is_fields or len(texts) == 2:
            texts = [f"{name}: {value}" for name, value in zip(texts[::2], texts[1::2], strict=True)]
        doubt = next((cell.doubt for cell in self.cells if cell.doubt), None)
        return self.cells[-1 if self.is_fields else 0]._replace(text="; ".join(texts), doubt=doubt)


@dataclass
class Grid:
    header: Row = field(default_factory=list)  # empty where there is none
    body: list[Row] = field(default_factory=list)
    header_rows: list[Row] = field(default_factory=list)  # as they were printed
    is_excerpt: bool = False
    numbering: Sequence[int] = ()  # of its columns in the file, where some were taken out


Block = Line | Grid | Series | Mapping | Picture


def blocks_of(parts: Sequence[Part]) -> list[Block]:
    cutter = _Cutter()
    for part in parts:
        grid = cutter.grid
        if not isinstance(part, list):
            cutter.take_other(part)
        elif grid and grid.header and len(part) > 1 and part[0].text.isdecimal() and _is_decimal(part[-1].text):
            grid.body.append(part)  # the usual row, known at a glance
        else:
            cutter.take(part)
    cutter.release_headers()
    return cutter.blocks


def _is_decimal(text: str) -> bool:
    return "." in text and text.replace(".", "", 1).isdecimal()


class _Cutter:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.grid: Grid | None = None  # still taking rows
        self._headers: list[Row] = []  # waiting for a body
        self._interposed: list[Line] = []  # text between those headers and their body
        self._last: Grid | None = None  # whose header a later body may carry on under
        self._after_gap = False

    def take_other(self, block: Block) -> None:
        self.release_headers()
        self.grid = self._last = None
        self.blocks.append(block)

    def take(self, row: Row) -> None:
        cells = filled(row)
        if not cells:
            self._after_gap = True
            self.grid = self.grid if self.grid and self.grid.header else None
            return
        if all(_ELISION.fullmatch(cell.text) and not cell.doubt for cell in cells):
            if self.grid:
                self.grid.is_excerpt = True
            return  # "…" stands for rows that the author left out
        if len(cells) > 1 and len(set(cells)) == 1 and cells[0] is cells[1]:  # one cell spanning the table
            row = cells = cells[:1]
        if len(cells) == 1:
            self._take_single(row, cells[0])
        elif _are_fields(cells) and not (self._headers and is_axis_row(self._headers[-1], alone=True)):
            self._text(Line(cells, is_fields=True))
        elif self._is_header(row):
            self._header(row)
        else:
            self._data(row)
        self._after_gap = False

    def _take_single(self, row: Row, cell: Cell) -> None:
        phrase = read_phrase(cell.text)
        if len(row) > 1 and kind_of(cell) in FIGURES and (self.grid or self._headers):
            self._data(row)
        elif row[0] is not cell and phrase.axes and not phrase.numbers and not phrase.settings:
            self._header(row)  # "Number of mines", spanning the columns below
        else:
            self._text(Line([cell]))

    def _is_header(self, row: Row) -> bool:
        if self._headers and is_units_row(row):
            return True
        if self.grid is None and is_stakes_row(row):
            return True
        if is_worded(row):
            return self.grid is None or self._after_gap or _opens_table(row, self.grid)
        return is_axis_row(row, alone=self.grid is None and not self._headers)

    def _header(self, row: Row) -> None:
        if self._interposed or (self._after_gap and len(filled(row)) > 1 and not is_units_row(row)):
            self.release_headers()
        self.grid = None
        self._headers.append(row)

    def _text(self, line: Line) -> None:
        self.grid = None
        if self._headers and len(self._interposed) < _MOST_INTERPOSED and not self._after_gap:
            self._interposed.append(line)
            return
        self.release_headers()
        self.blocks.append(line)
        if line.cells[0].location.sheet is not None and line.cells[0].location.line is None:
            self._last = None  # a new sheet

    def release_headers(self) -> None:
        """Rows that looked like a header but have no body are text."""
        self.blocks += [*(Line(filled(row)) for row in self._headers), *self._interposed]
        self._headers, self._interposed = [], []

    def _data(self, row: Row) -> None:
        if self.grid and _is_panel(self.grid, row):
            pairs = zip(filled(self.grid.header), filled(self.grid.body[0]), strict=True)
            self.blocks[-1] = Line([cell for pair in pairs for cell in pair], is_fields=True)
            self.grid = self._last = None
        if self.grid is None:
            self.grid = self._last = self._new_grid(row)
            self.blocks.append(self.grid)
        self.grid.body.append(row)

    def _new_grid(self, first: Row) -> Grid:
        if len(self._headers) > 2 and {len(row) for row in self._headers} == {len(first)} and _is_full(self._headers):
            (header, *words), self._headers = self._headers, []  # a table of words, until now
            self.release_headers()
            return Grid(header, words, [header])
        header, rows = header_over(self._headers, first)
        self._headers = [row for row in self._headers if row not in rows]
        self.release_headers()
        if not header and self._last and self._last.header and _carries_on(self._last, first):
            return Grid(self._last.header)
        return Grid(header, header_rows=rows)


def _is_full(rows: list[Row]) -> bool:
    return all(len(filled(row)) == len(row) and is_worded(row) and not is_units_row(row) for row in rows)


def _are_fields(cells: list[Cell]) -> bool:
    """Names and values side by side: `RTP | 99%`, `Game | Plinko`."""
    if len(cells) % 2 or len(cells) > 8:
        return False
    if any(scan_odds(cell.text) and kind_of(cell) is Kind.MARKED for cell in cells):
        return False  # "Top line, 6 to 1" does not count lines
    return all(is_field(name, value) for name, value in zip(cells[::2], cells[1::2], strict=True))


def _opens_table(row: Row, grid: Grid) -> bool:
    """Whether a row of words right under a table is the header of another, or one of its own rows."""
    first, above = read_phrase(row[0].text), read_phrase(grid.body[-1][0].text)
    if first.settings and first.settings.keys() == above.settings.keys():
        return False
    if any(kind_of(cell) is kind_of(over) is Kind.SHARE for cell, over in zip(row, grid.body[-1], strict=False)):
        return False  # "Free ticket, 1 in 10"
    phrases = [read_phrase(cell.text) for cell in filled(row)]
    return kind_of(grid.body[-1][0]) is not Kind.TEXT or 2 * sum(not p.unknown for p in phrases) > len(phrases)


def _carries_on(grid: Grid, row: Row) -> bool:
    before = grid.body[-1]
    alike = (kind_of(row[0]) is Kind.TEXT) == (kind_of(before[0]) is Kind.TEXT)
    return alike and len(filled(row)) <= max(len(grid.header), len(before)) and len(row) > 1


def _is_panel(grid: Grid, below: Row) -> bool:
    """A game's own panel sets its settings as names over values, above a longer run of figures."""
    if len(grid.body) > 1 or not grid.header:
        return False
    names, values = filled(grid.header), filled(grid.body[0])
    are_settings = all(not read_phrase(name.text).pays and not read_phrase(name.text).unknown for name in names)
    return are_settings and len(names) == len(values) < len(filled(below)) - 1
