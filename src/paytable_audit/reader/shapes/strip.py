"""A strip is a table on its side: its first column holds what would be the header."""

from itertools import zip_longest

from paytable_audit.reader.blocks import Grid
from paytable_audit.reader.headers import counted_in
from paytable_audit.reader.text.cells import Kind, filled, kind_of
from paytable_audit.reader.text.phrases import Phrase, read_phrase

_MOST_ROWS = 100


def turned(grid: Grid) -> Grid | None:
    """The grid stood upright, if it is a strip."""
    if len(grid.body) > _MOST_ROWS or any(kind_of(row[0]) is not Kind.TEXT for row in grid.body):
        return None
    if not (_is_headed_strip(grid) if grid.header else _is_bare_strip(grid)):
        return None
    rows = [grid.header, *grid.body] if grid.header else grid.body
    header, *body = (
        [cell or row[0]._replace(text="", doubt=None) for cell, row in zip(column, rows, strict=True)]
        for column in zip_longest(*rows)
    )
    return Grid(header, body) if body else None


def _pays(label: Phrase) -> bool:
    return label.pays and not label.has("max", "min")


def _is_headed_strip(grid: Grid) -> bool:
    """`Gems, 1, 2, 3` over rows such as `Payout` and `Chance`."""
    labels = [read_phrase(row[0].text) for row in grid.body]
    corner, others = read_phrase(grid.header[0].text), filled(grid.header[1:])
    is_labelled = 2 * sum(counted_in(c) is not None or bool(read_phrase(c.text).settings) for c in others) > len(others)
    names_rows = any(_pays(label) or label.has("chance", "weight", "fair") for label in labels)
    return names_rows and len(corner.axes) <= 1 and (is_labelled or corner.axes == ["slot"])


def _is_bare_strip(grid: Grid) -> bool:
    labels = [read_phrase(row[0].text) for row in grid.body]
    pays = any(_pays(label) and not label.settings for label in labels)
    counts = any(label.axes or label.has("chance", "weight") for label in labels if not label.pays)
    return pays and counts and all(len(filled(row)) > 2 for row in grid.body)
