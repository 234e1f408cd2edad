"""Which cells of a document stand together: in a row, a column, a run of lines, a list or a mapping."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from paytable_audit.games.names import games_named_by, is_name
from paytable_audit.model.document import Cell, Document, Mapping, Node, Picture, Row, Series
from paytable_audit.reader.selection import Path, cells_in, children_of
from paytable_audit.reader.text.cells import Kind, filled, kind_of
from paytable_audit.reader.text.phrases import read_phrase

_MOST_FELLOWS = 50


class Group(NamedTuple):
    cells: Sequence[Cell]
    title: str  # its own header, label or keys
    heading: str  # the nearest short line above it
    has_game: bool  # whether a game has been named above it
    block: str  # the same for all the groups of one table
    is_text: bool = False  # its cells are whole lines
    path: Path | None = None
    alongside: Sequence[Cell] = ()  # the lines next to it, or the lists like it in the same mapping
    names_bets: bool = False  # its keys are the names of a game's own bets or hands
    is_whole_section: bool = False  # it is the one line between its heading and the next
    is_scattered: bool = False  # over several lists, so that its cells make no run


class _Above(NamedTuple):
    heading: str = ""
    has_game: bool = False


def cells_of(document: Document) -> list[Cell]:
    cells: list[Cell] = []
    for part in document.parts:
        if isinstance(part, list):
            cells += part
        elif not isinstance(part, Picture):
            cells += cells_in(part)
    return cells


def groups_of(document: Document) -> Iterator[Group]:
    above, run = _Above(), list[Row]()
    for part in (*document.parts, None):
        if run and not _carries_on(run, part):
            yield from _of_lines(run, above, _ends_section(part)) if len(run[0]) == 1 else _of_table(run, above)
            above, run = _after(run, above), []
        if isinstance(part, Series | Mapping):
            yield from _of_tree(part, (), above)
            yield from _across_lists(part, above)
        elif isinstance(part, list) and filled(part):
            run.append(part if len(filled(part)) > 1 or (run and len(run[0]) > 1) else filled(part))


def _carries_on(run: list[Row], part: object) -> bool:
    """Lines run on to the next heading. A table runs on to a blank row, or to another header."""
    if not isinstance(part, list):
        return False
    cells = filled(part)
    if len(run[0]) == 1:
        return not cells or (len(cells) == 1 and not cells[0].heading)
    return len(part) > 1 and any(kind_of(cell) is not Kind.TEXT for cell in cells)


def _ends_section(part: object) -> bool:
    return part is None or (isinstance(part, list) and any(cell.heading for cell in part))


def _after(run: list[Row], above: _Above) -> _Above:
    lines = [row[0].text for row in run if len(row) == 1]
    short = [text for text in lines if len(text) < 80]
    has_game = above.has_game or any(read_phrase(text).games for text in short)
    return _Above(short[-1] if short else above.heading, has_game)


def _of_lines(rows: list[Row], above: _Above, ends_section: bool) -> Iterator[Group]:
    lines = [row[0] for row in rows]
    after = _after(rows, above)
    heading = lines[0].text if len(lines[0].text) < 80 and kind_of(lines[0]) is Kind.TEXT else above.heading
    for at, line in enumerate(lines):
        near = lines[max(at - 1, 0) : at + 2]
        is_alone = ends_section and len(lines) == 2 and at == 1 and bool(lines[0].heading)
        group = Group([line], "", heading, after.has_game, str(line.location), is_text=True, alongside=near)
        yield group._replace(is_whole_section=is_alone)
    if len(lines) > 1:
        yield Group(lines, "", heading, after.has_game, str(lines[0].location), is_text=True)


def _of_table(rows: list[Row], above: _Above) -> Iterator[Group]:
    block = str(rows[0][0].location)
    columns = [filled(list(filter(None, column))) for column in zip_longest(*rows)]
    titles = [column[0].text if column and kind_of(column[0]) is Kind.TEXT else "" for column in columns]
    for title, column in zip(titles, columns, strict=True):
        yield Group(column, title, *above, block)
    is_headed = sum(map(bool, titles)) > 1 and not any(read_phrase(title).settings for title in titles)
    for row in rows:
        label = row[0].text if kind_of(row[0]) is Kind.TEXT else ""
        for title, cell in zip(titles, row, strict=False):
            if kind_of(cell) in (Kind.LIST, Kind.TEXT):
                yield Group([cell], f"{label} {title}" if cell is not row[0] else "", *above, block, is_text=True)
        yield Group(row, " ".join([label, *titles[1:]]) if is_headed else label, *above, block)


def _of_tree(node: Node, path: Path, above: _Above, alongside: Sequence[Cell] = ()) -> Iterator[Group]:
    title = " ".join(key for key in path[-3:] if not key.isdecimal())
    group = Group((), title, *above, f"{node.location.file} {path[:1]}", path=path)
    if isinstance(node, Cell):
        yield group._replace(cells=[node], is_text=True)
        return
    children = children_of(node)
    values = [(key, child) for key, child in children if isinstance(child, Cell)]
    if isinstance(node, Series) or all(any(map(str.isdigit, key)) for key, _ in children):
        yield group._replace(cells=[cell for _, cell in values], alongside=alongside)
    elif games_named_by(named := {key: cell for key, cell in values if is_name(key)}):
        yield group._replace(cells=list(named.values()), names_bets=True)
    for key, column in _across_records(node).items():
        yield group._replace(cells=column, title=f"{title} {key}")
    for (key, child), fellows in zip(children, _fellows(children, path), strict=True):
        yield from _of_tree(child, (*path, key), above, fellows)


def _fellows(children: list[tuple[str, Node]], path: Path) -> Iterator[list[Cell]]:
    """For each child, the first figures of the lists that are like it: in length, or in key but for its digits."""
    likenesses = [_likenesses(key, child, path) if isinstance(child, Series) else [] for key, child in children]
    openings: dict[object, list[Cell]] = defaultdict(list)
    for (_, child), own in zip(children, likenesses, strict=True):
        if isinstance(child, Series) and child.items and isinstance(child.items[0], Cell):
            for likeness in own:
                openings[likeness].append(child.items[0])
    return ([cell for likeness in own for cell in openings[likeness][:_MOST_FELLOWS]] for own in likenesses)


def _across_lists(root: Node, above: _Above) -> Iterator[Group]:
    """The values at one place in each record of a list, where that place lies in a list of the record's own."""
    places: dict[Path, list[Cell]] = {}
    waiting: list[tuple[Path, Node]] = [((), root)]
    for path, node in waiting:
        if isinstance(node, Cell):
            places.setdefault(path, []).append(node)
        waiting += [((*path, "*" if isinstance(node, Series) else key), child) for key, child in children_of(node)]
    for path, cells in places.items():
        if sum(key == "*" != after for key, after in pairwise(path)) + (path[-1] == "*") > 1:
            yield Group(cells, "", *above, f"{root.location.file} {path[:1]}", path=path, is_scattered=True)


def _likenesses(key: str, child: Series, path: Path) -> list[object]:
    """At the top of a program, lists of one length have nothing to do with each other."""
    stem = re.sub(r"\d+", "#", key)
    return [*([stem] if stem != key else []), *([len(child.items)] if path else [])]


def _across_records(node: Node) -> dict[str, list[Cell]]:
    """The values that one key has in each of several mappings."""
    columns: dict[str, list[Cell]] = {}
    for _, record in children_of(node):
        for key, value in record.pairs if isinstance(record, Mapping) else ():
            if isinstance(value, Cell):
                columns.setdefault(key.text, []).append(value)
    return {key: cells for key, cells in columns.items() if len(cells) > 1}
