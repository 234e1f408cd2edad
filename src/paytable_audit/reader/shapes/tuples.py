"""A list of tuples such as `(3, 1, 1.13)` is a long table, whose header is a comment or is missing."""

import re

from paytable_audit.model.document import Cell, Mapping, Row, Series
from paytable_audit.reader.blocks import Grid
from paytable_audit.reader.shapes.keyed import keyed
from paytable_audit.reader.text.cells import Kind, common_kind
from paytable_audit.reader.text.phrases import read_phrase

_FEWEST = 4  # rows
_WIDTHS = ({3}, {4})
_NAMES = re.compile(r"(?<![^\W\d])(?:[^\W\d]+, ?){2,3}[^\W\d]+")


def as_tuples(node: Series | Mapping) -> Grid | None:
    """Counts that name each row once, and then a figure."""
    if not isinstance(node, Series) or len(node.items) < _FEWEST:
        return None
    lists = [item.items if isinstance(item, Series) else [] for item in node.items]
    if set(map(len, lists)) not in _WIDTHS:
        return None
    rows = [[cell for cell in items if isinstance(cell, Cell)] for items in lists]
    keys = {tuple(cell.text for cell in row[:-1]) for row in rows}
    if rows != lists or len(keys) < len(rows) or not all(text.isdecimal() for key in keys for text in key):
        return None
    if header := _header_in(node.comment, len(rows[0])):
        return Grid(header, rows)
    is_priced = common_kind([row[-1] for row in rows]) is Kind.NUMBER and all(key[0] != "0" for key in keys)
    return Grid([], rows) if is_priced and keyed(node) is node else None


def _header_in(comment: Cell | None, width: int) -> Row:
    """`# (picks, mines, multiplier)`."""
    for match in _NAMES.finditer(comment.text) if comment else ():
        *keys, paid = names = [read_phrase(name.strip()) for name in match[0].split(",")]
        if comment and len(names) == width and paid.pays and all(key.axes for key in keys):
            return [comment._replace(text=name.text) for name in names]
    return []
