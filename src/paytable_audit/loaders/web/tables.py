"""The rows of a `<table>`, with a cell that spans columns or rows repeated in each."""

from collections.abc import Iterator

from paytable_audit.loaders.decoding import too_many_cells
from paytable_audit.loaders.web.dom import Element
from paytable_audit.model import limits
from paytable_audit.model.document import Cell, Row

_FRAMED = {"table", "pre"}
_PAGE_LIKE = {"h1", "h2", "h3", "h4", "ul", "ol", "dl", "p", "br", "div"}


def cells_of(row: Element) -> list[Element]:
    return [child for child in row.elements if child.name in ("td", "th")]


def is_layout(row: Element) -> bool:
    """Whether a row only frames other content, as in a page that is laid out with tables."""
    cells = cells_of(row)
    is_one_panel = len(cells) == 1 and cells[0].get("colspan") is None and row.names_inside & _PAGE_LIKE
    return bool(row.names_inside & _FRAMED or is_one_panel)


class Spans:
    """Places each row's cells around those that hang down from the rows above."""

    def __init__(self) -> None:
        self.hanging: dict[int, tuple[Cell, int]] = {}  # by column, with the rows that are left

    def row(self, boxes: Iterator[tuple[Element, Cell]], blank: Cell) -> Row:
        cells = {column: cell for column, (cell, _) in self.hanging.items()}
        self.hanging = {column: (cell, left - 1) for column, (cell, left) in self.hanging.items() if left > 1}
        column = 0
        for box, cell in boxes:
            below = _span(box, "rowspan") - 1
            for _ in range(_span(box, "colspan")):
                while column in cells:
                    column += 1
                cells[column] = cell
                if below:
                    self.hanging[column] = cell, below
            if column >= limits.COLUMNS:
                raise too_many_cells(blank.location.file)
        return [cells.get(at, blank) for at in range(max(cells, default=-1) + 1)]


def _span(box: Element, name: str) -> int:
    value = (box.get(name) or "").strip()
    if name == "rowspan" and value == "0":  # to the end of its group
        return limits.CELLS
    return min(max(int(value), 1), limits.COLUMNS) if value.isdecimal() and len(value) < 9 else 1
