"""A grid as columns, each with its role, over the rows that price bets."""

import re
from dataclasses import dataclass, field
from itertools import islice, zip_longest

from paytable_audit.model.document import Cell, Row
from paytable_audit.reader.blocks import Grid
from paytable_audit.reader.headers import counted_in
from paytable_audit.reader.hints import Hints
from paytable_audit.reader.shapes.proposal import Spare, Unplaced
from paytable_audit.reader.shapes.roles import Column, Holds, Role, assign_roles
from paytable_audit.reader.shapes.rows import fill_merged_cells, sort_rows, switch_off
from paytable_audit.reader.text.cells import AMOUNTS, FIGURES, Kind, common_kind, items_of, kind_of
from paytable_audit.reader.text.phrases import read_phrase
from paytable_audit.reader.text.vocabulary import words_of

_CLOCK = re.compile(r"[0-2]?\d:[0-5]\d(?::[0-5]\d)?(?: ?[ap]m)?", re.IGNORECASE)


@dataclass
class Columns:
    all: list[Column] = field(default_factory=list)
    spare: list[Spare] = field(default_factory=list)
    unplaced: list[Unplaced] = field(default_factory=list)
    returns: Row | None = None  # a row that gives each column's return

    @property
    def are_of_rounds(self) -> bool:
        """Whether a column says who played each row, or at what time of day, unless a site file names the columns."""
        return not any(column.is_named for column in self.all) and any(map(_tells_rounds_apart, self.all))

    def of(self, *roles: Holds) -> list[Column]:
        return [column for column in self.all if column.role in roles]


def columns_of(grid: Grid, hints: Hints) -> Columns:
    if not grid.header:
        return Columns()
    header = _without_span(grid.header, grid.body)
    columns = [_column(title, cells) for title, *cells in _down(header, grid.body)]
    runs_on = _runs_on(header, grid.body)
    if runs_on:
        columns[-1].kind = Kind.LIST
    assign_roles(columns, hints, grid.numbering or range(1, len(columns) + 1))
    keys = [at for at, column in enumerate(columns) if column.role is Role.KEY]
    paying = [at for at, column in enumerate(columns) if column.role in (Role.PAYS, Role.UNKNOWN)]
    rows = sort_rows(grid.body, keys, paying, None if runs_on else len(header))
    if any(column.gives_odds for column in columns):
        switch_off(rows, header)
    body = fill_merged_cells(rows.bets, keys)
    if not body or not any(_may_hold_payouts(columns[at]) for at in paying):
        return Columns()
    if body is not grid.body:
        for column, (_, *cells) in zip(columns, _down(header, body), strict=True):
            column.cells = cells
    if runs_on:
        columns[-1].runs_on = [_list_from(row[len(header) - 1 :] or row[-1:]) for row in body]
    return Columns(columns, rows.spare, rows.unplaced, rows.returns)


def _tells_rounds_apart(column: Column) -> bool:
    if column.header.text.lower() not in words_of("players") and not _CLOCK.fullmatch(column.cells[0].text):
        return False
    if column.role not in (Role.KEY, Role.OTHER) or column.kind is Kind.WHOLE:
        return False
    names = {cell.text for cell in column.cells if " " not in cell.text or _CLOCK.fullmatch(cell.text)}
    return 2 * len(names) > len(column.cells) > 1


def _may_hold_payouts(column: Column) -> bool:
    """Damaged cells are payouts only where a header says so, or gives their bets."""
    is_called_so = column.role is Role.PAYS or bool(column.phrase.counts) or counted_in(column.header) is not None
    return is_called_so or column.kind in AMOUNTS or column.kind is Kind.LIST


def _down(header: Row, body: list[Row]) -> list[tuple[Cell, ...]]:
    width = len(header)
    if min(map(len, body)) < width:
        body = [row + [row[-1]._replace(text="", doubt=None)] * (width - len(row)) for row in body]
    return list(islice(zip_longest(header, *body), width))


def _column(header: Cell, cells: list[Cell]) -> Column:
    return Column(header, read_phrase(header.text), cells, common_kind(cells))


def _without_span(header: Row, body: list[Row]) -> Row:
    """One last header over a whole run of figures, as "Multipliers" is over a board, counts once."""
    last = max(at for at, cell in enumerate(header) if at == 0 or cell.text not in ("", header[at - 1].text))
    return header[: last + 1] if _runs_on(header[: last + 1], body) else header


def _runs_on(header: Row, body: list[Row]) -> bool:
    """Whether the last column's figures run on past the header, as a list with a cell for each."""
    last, width = read_phrase(header[-1].text), len(header)
    longer = sum(kind_of(row[width + 1]) in FIGURES for row in body[:20] if len(row) > width + 1)
    return 2 * longer > len(body[:20]) and (last.pays or last.has("slot"))


def _list_from(cells: Row) -> tuple[Cell, ...]:
    while len(cells) > 1 and not cells[-1].text and not cells[-1].doubt:
        cells = cells[:-1]
    return tuple(item for cell in cells for item in items_of(cell))
