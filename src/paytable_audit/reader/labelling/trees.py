"""Label the figures of a tree: by the keys above them, their places in lists, and the fields of their records."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise
from typing import NamedTuple

from paytable_audit.model.document import Cell, Mapping, Node, Row, Series
from paytable_audit.model.patterns import pattern
from paytable_audit.reader.labelling import lines
from paytable_audit.reader.labelling.form import Column, Grid, Label, Line, Section, blank
from paytable_audit.reader.selection import Path
from paytable_audit.reader.text.cells import FIGURES, Kind, items_of, kind_of
from paytable_audit.reader.text.runs import LEAST, values_of

_NAMES = pattern(r"(?<![^\W\d])(?:[^\W\d]+, ?){1,3}[^\W\d]+")
_WIDEST_TUPLE = 4


class _Place(NamedTuple):
    """All that lies between the top of the tree and a node."""

    root: Node
    section: Section
    labels: tuple[Label, ...] = ()
    path: Path = ()

    def under(self, key: Cell) -> "_Place":
        return _Place(self.root, (*self.section, key), (*self.labels, Label(key)), (*self.path, key.text))

    def at(self, index: int, item: Node) -> "_Place":
        position = Label(Cell(str(index + 1), item.location), is_position=True)
        section = (*self.section, Cell("", item.location))
        return _Place(self.root, section, (*self.labels, position), (*self.path, str(index)))

    def grid(self, columns: list[Column], is_list: bool) -> Grid:
        return Grid(columns, "tree", self.section, self.labels, id(self.root), self.path, is_list)

    def lone_list(self, figures: Sequence[Cell]) -> Grid:
        return self.grid([Column(blank(figures[0]), figures)], is_list=True)


def label(root: Series | Mapping, section: Section) -> Iterator[Grid | Line]:
    return _walk(root, _Place(root, (*section, Cell("", root.location))))


def _walk(node: Node, place: _Place) -> Iterator[Grid | Line]:
    if isinstance(node, Cell):
        yield from _of_text(node, place)
        return
    if node.comment:
        yield from (Line(node.comment._replace(text=text), place.section) for text in node.comment.text.split("\n"))
    yield from _of_mapping(node, place) if isinstance(node, Mapping) else _of_list(node, place)


def _of_text(cell: Cell, place: _Place) -> Iterator[Grid]:
    """A string may hold a list, or quote one. A name whose value is worked out is a list of one damaged figure."""
    if kind_of(cell) is Kind.LIST or cell.doubt:
        yield place.lone_list(items_of(cell))
    elif kind_of(cell) is Kind.TEXT:
        yield from (_placed(grid, place) for grid in lines.quoted_in(cell))


def _placed(grid: Grid, place: _Place) -> Grid:
    grid.section, grid.labels, grid.path = place.section, (*place.labels, *grid.labels), place.path
    return grid


def _of_mapping(node: Mapping, place: _Place) -> Iterator[Grid | Line]:
    yield from (Line(value, place.section, name=key) for key, value in _plain(node) if kind_of(key) is Kind.TEXT)
    keys, children = [key for key, _ in node.pairs], [value for _, value in node.pairs]
    if len(children) > 1 and (records := _records(children)):
        yield place.grid([Column(blank(keys[0]), keys), *records], is_list=False)
        blocks = (block for key, value in node.pairs for block in _walk(value, place.under(key)))
        yield from (block for block in blocks if isinstance(block, Line))
    else:
        yield from _of_pairs(node, children, place)


def _of_pairs(node: Mapping, children: list[Node], place: _Place) -> Iterator[Grid | Line]:
    keyed = {id(value): (key, value) for key, value in _keyed_figures(_plain(node), len(children))}
    if keyed:
        grid = place.grid([Column(blank(cells[0]), cells) for cells in zip(*keyed.values(), strict=True)], False)
        yield replace(grid, is_excerpt=len(keyed) < len(children) and grid.columns[0].kind is not Kind.WHOLE)
    for at, (key, child) in enumerate(node.pairs):
        if headed := _under_names(child, children[max(at - 1, 0) : at + 2]):
            yield place.under(key).grid(headed, is_list=False)
        elif id(child) not in keyed:
            yield from _walk(child, place.under(key))


def _keyed_figures(values: list[tuple[Cell, Cell]], size: int) -> list[tuple[Cell, Cell]]:
    """The values under numbers, or else the figures of a mapping that holds several, or nothing else."""
    figures = [(key, value) for key, value in values if kind_of(value) in FIGURES]
    if len(figures) < size and any(kind_of(key) is Kind.WHOLE for key, _ in figures):
        return [(key, value) for key, value in values if kind_of(key) is Kind.WHOLE]
    return figures if len(figures) >= min(size, LEAST) else []


def _plain(node: Mapping) -> list[tuple[Cell, Cell]]:
    return [(key, value) for key, value in node.pairs if isinstance(value, Cell) and kind_of(value) is not Kind.LIST]


def _records(nodes: Sequence[Node], doubt: str | None = None) -> list[Column]:
    """Mappings of plain values that share a key, as columns."""
    records = [node for node in nodes if isinstance(node, Mapping) and _is_record(node)]
    if not records or len(records) < len(nodes):
        return []
    fields = [_fields(record, doubt) for record in records]
    names = {key.text: key for record in records for key, _ in _plain(record)}
    gaps = [Cell("", record.location) for record in records]
    columns = ([own.get(name, gap) for own, gap in zip(fields, gaps, strict=True)] for name in names)
    return list(map(Column, names.values(), columns)) if set(names).intersection(*fields) else []


def _is_record(node: Mapping) -> bool:
    """A detail such as `span: [0, 14]` is left out of one."""
    plain = _plain(node)
    details = sum([cell.text.isdecimal() for cell in _cells_of(value)] == [True, True] for _, value in node.pairs)
    return len(plain) + details == len(node.pairs) > 2 * details and all(kind_of(key) != Kind.WHOLE for key, _ in plain)


def _fields(record: Mapping, doubt: str | None) -> dict[str, Cell]:
    fields: dict[str, Cell] = {}
    for key, value in _plain(record):
        own = "this record repeats a key; keep one" if key.text in fields else doubt
        fields[key.text] = value._replace(doubt=own) if own else value
    return fields


def _cells_of(node: Node) -> Row:
    """The items of a list that holds nothing but plain values."""
    items = node.items if isinstance(node, Series) else []
    cells = [item for item in items if isinstance(item, Cell)]
    return cells if len(cells) == len(items) else []


def _rows_of(node: Node) -> list[Row]:
    """The items of a list, where they are all lists of one length that hold plain values."""
    rows = list(map(_cells_of, node.items)) if isinstance(node, Series) else []
    return rows if all(rows) and len(set(map(len, rows))) == 1 else []


def _under_names(node: Node, neighbours: Sequence[Node]) -> list[Column]:
    """Rows of one length, under a list of as many words: their own first row, or a list beside them."""
    rows = _rows_of(node)
    for names in (*map(_cells_of, neighbours), rows[0]) if rows else ():
        body, kinds = rows[names is rows[0] :], list(map(kind_of, names))
        if body and len(names) == len(rows[0]) and kinds[0] is Kind.TEXT and {Kind.TEXT, Kind.WHOLE} >= set(kinds):
            return [Column(name, cells) for name, *cells in zip(names, *body, strict=True)]
    return []


def _of_list(node: Series, place: _Place) -> Iterator[Grid | Line]:
    """An item that code works out leaves the records around it without their places."""
    cells = [item for item in node.items if isinstance(item, Cell)]
    nested = [item for item in node.items if not isinstance(item, Cell)]
    if all(cell.doubt for cell in cells) and (columns := _records(nested, cells[0].doubt if cells else None)):
        yield place.grid(columns, is_list=True)
    elif cells and (not nested or sum(map(bool, values_of(cells))) > max(len(nested), 2)):
        yield from _of_cells(list(map(_as_cell, node.items)), place)
        for index, item in enumerate(node.items):
            if not isinstance(item, Cell) and len(_cells_of(item)) != 1:  # it may hold a table of its own
                yield from _walk(item, place.at(index, item))
    else:
        yield from _of_rows(node, _rows_of(node), place)


def _as_cell(item: Node) -> Cell:
    doubt = "this item of a list of figures is no figure; write it as the others are"
    return item if isinstance(item, Cell) else Cell("", item.location, doubt=doubt)


def _of_rows(node: Series, rows: list[Row], place: _Place) -> Iterator[Grid | Line]:
    if columns := _under_names(node, ()) or _tuples(rows, node.comment):
        yield place.grid(columns, is_list=False)
    else:
        for index, item in enumerate(_unpadded(rows) or _unpadded(list(zip(*rows, strict=True))) or node.items):
            yield from _walk(item, place.at(index, item))


def _of_cells(cells: Row, place: _Place) -> Iterator[Grid]:
    kinds = list(map(kind_of, cells))
    if 2 * kinds.count(Kind.LIST) > len(cells):
        yield from (place.at(index, cell).lone_list(items_of(cell)) for index, cell in enumerate(cells))
    elif kinds.count(Kind.TEXT) == len(cells) and (grids := lines.grids_in(cells)):
        yield from (_placed(grid, place) for grid in grids)
    else:
        yield place.lone_list(cells)


def _tuples(rows: list[Row], comment: Cell | None) -> list[Column]:
    """Short rows that each open with counts or names of their own, under the names in a comment if it has them."""
    keys = {tuple(cell.text for cell in row[:-1]) for row in rows}
    if not rows or not 1 < len(rows[0]) <= _WIDEST_TUPLE or len(keys) < len(rows):
        return []
    is_counted = all(map(str.isdecimal, chain.from_iterable(keys))) and rows[-1][0].text != "0"
    header = (comment and _names_in(comment, len(rows[0]))) or map(blank, rows[0])
    columns = [Column(name, cells) for name, *cells in zip(header, *rows, strict=True)]
    return columns if is_counted or Kind.TEXT in map(kind_of, rows[0]) else []


def _names_in(comment: Cell, count: int) -> Row:
    lists = (text.split(",") for text in reversed(_NAMES.findall(comment.text)))
    return [comment._replace(text=name.strip()) for name in next((each for each in lists if len(each) == count), [])]


def _unpadded(rows: Sequence[Sequence[Cell]]) -> list[Node]:
    """Rows of one length that each hold one figure more than the last are a triangle, less its padding of zeros."""
    lengths = [max((at for at, cell in enumerate(row, 1) if values_of([cell]) != [0]), default=0) for row in rows]
    used = list(filter(None, lengths))
    if len(used) < 3 or any(after != before + 1 for before, after in pairwise(used)):
        return []
    return [Series(list(row[:length]), row[0].location) for row, length in zip(rows, lengths, strict=True)]
