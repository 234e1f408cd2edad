"""A grid may hold several tables: side by side, or told apart by a column of games."""

from collections.abc import Iterator
from typing import NamedTuple

from paytable_audit.model.document import Row
from paytable_audit.reader.blocks import Grid
from paytable_audit.reader.facts.fields import Field
from paytable_audit.reader.hints import Hints
from paytable_audit.reader.selection import Path
from paytable_audit.reader.text.cells import filled
from paytable_audit.reader.text.phrases import read_phrase


class Subgrid(NamedTuple):
    grid: Grid
    fields: tuple[tuple[Field, ...], ...] = ()
    path: Path | None = None


def tables_in(grid: Grid, hints: Hints) -> Iterator[Subgrid]:
    header, body = grid.header, grid.body
    if not header and hints.numbers_columns:
        header = [cell._replace(text="", doubt=None) for cell in max(body, key=len)]
    for part in _side_by_side(*_without_side_title(header, body)):
        yield from _by_game(part)


def _without_side_title(header: Row, body: list[Row]) -> tuple[Row, list[Row]]:
    """An axis title set beside the rows, in a merged cell, is the header of the column that follows it."""
    if len(header) < 3 or header[1].text or len(body) < 2 or any(len(row) < 2 for row in body):
        return header, body
    titles = list({row[0].text: row[0] for row in body if row[0].text}.values())
    if len(titles) != 1 or not read_phrase(titles[0].text).axes:
        return header, body
    return [*titles, *header[2:]], [row[1:] for row in body]


def _side_by_side(header: Row, body: list[Row]) -> Iterator[Grid]:
    """A long table folded into several runs of the same columns."""
    names = [cell.text.split(", ")[-1] for cell in header]
    lead = next(filter(None, names), "")
    starts = [at for at, name in enumerate(names) if name == lead]
    if len(starts) < 2 or starts[1] == starts[0] + 1 or not read_phrase(lead).axes:
        yield Grid(header, body)
        return
    for start, end in zip(starts, [*starts[1:], len(header)], strict=True):
        if rows := [row[start:end] for row in body if filled(row[start:end])]:
            yield Grid(header[start:end], rows)


def _by_game(grid: Grid) -> Iterator[Subgrid]:
    at = next((at for at, cell in enumerate(grid.header) if read_phrase(cell.text).concepts == ("game",)), None)
    groups = {} if at is None else _grouped(grid.body, at)
    if at is None or "" in groups or not any(read_phrase(name).games for name in groups):
        yield Subgrid(grid)
        return
    for rows in groups.values():
        if own := _used_columns(Grid(grid.header, rows), but=at):
            yield Subgrid(own, (((grid.header[at], rows[0][at]),),))


def _grouped(rows: list[Row], at: int) -> dict[str, list[Row]]:
    groups: dict[str, list[Row]] = {}
    for row in rows:
        groups.setdefault(row[at].text if at < len(row) else "", []).append(row)
    return groups


def _used_columns(grid: Grid, but: int) -> Grid | None:
    """One game leaves blank the columns of another."""
    width = len(grid.header)
    used = [at for at in range(width) if at != but and any(filled(row[at : at + 1]) for row in grid.body)]
    body = [[row[at] for at in used if at < len(row)] + row[width:] for row in grid.body]
    return Grid([grid.header[at] for at in used], body, numbering=[at + 1 for at in used]) if used else None
