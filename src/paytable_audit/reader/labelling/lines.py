"""Find grids in lines of text by repetition: `Low: 5.6x, 2.1x`, `3 gems = 1.48x`, `mines: 3, picks: 1, pays: 1.13`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from paytable_audit.model.document import Cell, Row
from paytable_audit.reader.labelling.form import Column, Grid, Line, blank, list_grid
from paytable_audit.reader.labelling.splitting import Priced, fields_in, lists_in, prices_in, runs_in
from paytable_audit.reader.text.cells import AMOUNTS, ELLIPSES, Kind, filled, kind_of, trimmed, unpacked
from paytable_audit.reader.text.runs import LEAST, is_mirrored, is_shaped, values_of
from paytable_audit.reader.text.sentences import runs_on

Found = tuple[list[Grid], int]
"""The grids that begin at a line, and how many lines they take up."""

_LONGEST_CARD = 40  # characters in the label that stands above or below a figure
_MOST_FIELDS = 8


def label(lines: Sequence[Line]) -> Iterator[Grid | Line]:
    """Each run of lines that is a grid, and the rest as they are. Lines that a sentence runs over become one."""
    lines = _unwrapped(lines)
    cells, at = [line.cell for line in lines], 0
    while at < len(lines):
        has_figures = any(char.isdigit() for cell in cells[at : at + _MOST_FIELDS] for char in cell.text)
        found = (finder(cells, at) for finder in (_records, _lists, _cards, _column, _prices) if has_figures)
        grids, taken = next((each for each in found if each[0]), ([], 1))
        for grid in grids:
            grid.group, grid.lines = lines[0], lines[at : at + taken] if grid is grids[0] else ()
        yield from grids
        if not grids:
            yield lines[at]
            yield from quoted_in(cells[at])
        at += taken


def grids_in(cells: Sequence[Cell]) -> list[Grid]:
    return [block for block in label(list(map(Line, cells))) if isinstance(block, Grid)]


def quoted_in(cell: Cell) -> Iterator[Grid]:
    """Runs of figures, and single payouts. Those of these with the same words are kin, however far apart they stand."""
    for before, figures in runs_in(cell):
        yield list_grid(before, figures, "sentence")
    for price in (price for price in prices_in(cell) if price.is_marked):
        yield replace(list_grid(price.label, [price.figure], "sentence"), group=price.label.text)


def _unwrapped(lines: Sequence[Line]) -> list[Line]:
    texts, joined = [line.cell.text for line in lines], list(lines[:1])
    for at, (before, line) in enumerate(pairwise(lines), 1):
        last, cell = joined[-1].cell, line.cell
        is_next = (cell.location.line or 0) - (before.cell.location.line or 0) <= 1
        if is_next and runs_on(last.text, texts, at) and not (_is_list(cell) or _is_list(last)):
            whole = last._replace(text=f"{last.text} {cell.text}", doubt=last.doubt or cell.doubt)
            line = Line(whole, joined=(*(joined.pop().joined or [last]), cell))
        joined.append(line)
    return joined


def _is_list(cell: Cell) -> bool:
    fewest = 2 if ":" in cell.text else 3  # after a label
    return any(len(figures) >= (fewest if labels else LEAST) for labels, figures in lists_in(cell))


def _records(cells: Sequence[Cell], start: int) -> Found:
    """The same names over and over, each with a value: in one line, or in a line each."""
    fields: list[tuple[Cell, Cell]] = []
    width, taken = 0, 0
    for at in range(start, len(cells)):
        own = fields_in(cells[at])
        fields += own
        names = [name.text for name, _ in fields[: 2 * _MOST_FIELDS]]
        width = width or (names.index(names[0], 1) if names and names[0] in names[1:] else 0)
        repeats = all(
            fields[k][0].text == fields[k - width][0].text
            for k in range(max(len(fields) - len(own), width), len(fields))
        )
        if not own or not repeats or (not width and len(fields) > _MOST_FIELDS):
            break
        if width and len(fields) % width == 0:
            taken, count = at - start + 1, len(fields)
    if width < 2 or not taken:
        return [], 0
    columns = [Column(fields[at][0], [value for _, value in fields[at:count:width]]) for at in range(width)]
    return [Grid(columns, "lines")], taken


def _lists(cells: Sequence[Cell], start: int) -> Found:
    """Lists with their labels. The last may wrap onto the next lines, unless either part is a whole board."""
    lists, end = lists_in(cells[start]), start + 1
    if len(lists) == 1 and len(lists[0][1]) == 2 and prices_in(cells[start]):
        return [], 0  # "Match 1 → 3x"
    while lists and end < len(cells) and len(more := lists_in(cells[end])) == 1:
        (labels, figures), before = more[0], values_of(lists[-1][1][:200])
        if labels or is_mirrored(values_of(figures)) or (is_mirrored(before) and before == before[::-1]):
            break
        lists[-1][1].extend(figures)
        end += 1
    return [_list_grid(labels, figures) for labels, figures in lists], end - start


def _list_grid(labels: Row, figures: Row) -> Grid:
    return list_grid(labels[-1] if labels else blank(figures[0]), figures, "lines", labels[:-1])


def _cards(cells: Sequence[Cell], start: int) -> Found:
    """A label and a figure on lines of their own, over and over, either way round."""
    is_figure_first = kind_of(cells[start]) in AMOUNTS
    pairs: list[tuple[Cell, Cell]] = []
    for at in range(start, len(cells) - 1, 2):
        figure, name = (cells[at], cells[at + 1]) if is_figure_first else (cells[at + 1], cells[at])
        is_short = len(name.text) <= _LONGEST_CARD and kind_of(name) is Kind.TEXT
        if kind_of(figure) not in AMOUNTS or not is_short or (pairs and _template(name) != _template(pairs[0][0])):
            break
        pairs.append((name, figure))
    if len(pairs) < 2:
        return [], 0
    return [Grid([Column(blank(column[0]), column) for column in zip(*pairs, strict=True)], "lines")], 2 * len(pairs)


def _template(name: Cell) -> str:
    """The same for "1 gem" and "12 gems", and for all labels without a number."""
    match = re.search(r"([^\W\d]{0,3})[^\W\d]* ?\d+ ?([^\W\d]{0,3})", name.text.lower())
    return "#".join(match.groups()) if match else ""


def _column(cells: Sequence[Cell], start: int) -> Found:
    """A list that runs down the page, with a figure to a line."""
    end = start
    while end < len(cells) and kind_of(cells[end]) in AMOUNTS:
        end += 1
    return ([_list_grid([], list(cells[start:end]))], end - start) if end > start + 1 else ([], 0)


def _prices(cells: Sequence[Cell], start: int) -> Found:
    """Lines that each label a figure, in the same way. One alone may just as well be a fact, and stays a line."""
    rows, end = prices_in(cells[start]), start + 1
    while rows and end < len(cells) and (more := prices_in(cells[end])) and _are_alike(rows[0], more[0]):
        rows += more
        end += 1
    if len(rows) < 2 and not (rows and rows[0].is_counted and kind_of(rows[0].figure) is not Kind.WHOLE):
        return [], 0
    return [Grid([column for column in _columns_of(rows) if filled(column.cells)], "lines")], end - start


def _columns_of(rows: list[Priced]) -> Iterator[Column]:
    gap = blank(rows[0].figure)
    for cells in zip(*((row.head or gap, row.label, row.figure) for row in rows), strict=True):
        yield Column(gap, cells)
    beside = [{row.beside[0].text: row.beside[1]} if row.beside else {} for row in rows]
    for name in sorted(set().union(*beside)):
        yield Column(gap._replace(text=name), [own.get(name, gap) for own in beside])


def _are_alike(one: Priced, other: Priced) -> bool:
    """A count of the same thing, or else a payout that is quoted in the same way."""
    if one.is_marked and other.is_marked and not (one.is_counted or other.is_counted):
        return True
    return _template(one.label) == _template(other.label) or (
        one.is_marked and other.is_marked and one.is_odds == other.is_odds and bool(one.is_odds or one.head)
    )


def lists_in_rows(rows: list[Row]) -> list[Grid]:
    """Rows with no header, as a list each. None if they may as well be a table whose header is missing."""
    lists = [each for row in rows for each in lists_in(*filled(row)) or [_row_as_list(row)]]
    for labels, figures in lists:
        if len(figures) < 2 or not (labels or kind_of(figures[0]) is not Kind.WHOLE or is_shaped(values_of(figures))):
            return []
    return [replace(_list_grid(labels, figures), group=id(rows)) for labels, figures in lists]


def _row_as_list(row: Row) -> tuple[Row, Row]:
    """Up to three labels, and then the figures. A gap among those is kept, since it may be a figure that is missing."""
    cells = filled(row)
    if ":" in cells[0].text and (lists := lists_in(cells[0]._replace(text=f"{cells[0].text}, 0"))):
        cells = [*lists[0][0], lists[0][1][0], *cells[1:]]  # "Low: 5.6, 2.1" as CSV
    count = max((at for at, cell in enumerate(cells[:-1][:3], 1) if kind_of(cell) is Kind.TEXT), default=0)
    is_spaced = cells[count] in row and not row[0].location.box  # on a page a gap is only layout
    figures = row[row.index(cells[count]) :] if is_spaced else cells[count:]
    figures = trimmed(figures, lambda cell: kind_of(cell) in (Kind.BLANK, Kind.TEXT) and cell.text not in ELLIPSES)
    return cells[:count], unpacked(figures)
