"""Saved HTML: tables, rows of styled boxes, and the text around them. No script is run and nothing is fetched."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser

from paytable_audit.loaders.decoding import too_many_cells
from paytable_audit.loaders.geometry import FIGURE
from paytable_audit.loaders.plaintext import load as load_text
from paytable_audit.model import limits
from paytable_audit.model.document import Cell, Document, Row
from paytable_audit.model.place import Location, UnreadableError

_VOID = {"br", "hr", "img", "input", "meta", "link", "col", "wbr", "source", "area", "base", "embed", "track"}
_UNSEEN = {"script", "style", "template", "svg", "nav", "select", "del", "s", "strike", "noscript"}
_INLINE = {"a", "b", "i", "u", "em", "strong", "span", "small", "sup", "sub", "code", "abbr", "font", "mark", "bdi"}
_CLOSES = {  # an opening tag, the open elements that it ends, and where to stop looking
    "td": ({"td", "th"}, {"tr", "table"}),
    "th": ({"td", "th"}, {"tr", "table"}),
    "tr": ({"tr"}, {"table"}),
    "tbody": ({"thead", "tbody", "caption"}, {"table"}),
    "tfoot": ({"thead", "tbody"}, {"table"}),
    "li": ({"li"}, {"ul", "ol"}),
    "p": ({"p"}, {"div", "td", "li"}),
    "dt": ({"dt", "dd"}, {"dl"}),
    "dd": ({"dt", "dd"}, {"dl"}),
}
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_DEPTH = 5 * limits.NESTING


@dataclass
class _Element:
    tag: str
    location: Location
    attributes: dict[str, str | None] = field(default_factory=dict)
    children: list["_Element | Cell"] = field(default_factory=list)

    @property
    def elements(self) -> list["_Element"]:
        return [child for child in self.children if isinstance(child, _Element)]

    def span(self, name: str) -> int:
        value = (self.attributes.get(name) or "").strip()
        return min(max(int(value), 1), limits.COLUMNS) if value.isdecimal() and len(value) < 9 else 1


class _Parser(HTMLParser):
    def __init__(self, file: str, first_line: int) -> None:
        super().__init__()
        self.file, self.first_line = file, first_line
        self.open = [_Element("html", Location(file))]

    def _here(self) -> Location:
        line, offset = self.getpos()
        return Location(self.file, self.first_line + line - 1, offset + 1, offset + 1)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._close(*_CLOSES.get(tag, (set(), set())))
        element = _Element(tag, self._here(), dict(attrs))
        if tag not in _UNSEEN:
            self.open[-1].children.append(element)
        if tag not in _VOID:
            self.open.append(element)
        if len(self.open) > _DEPTH:
            raise UnreadableError(f"elements may nest at most {_DEPTH} deep; save the table alone", self._here())

    def handle_endtag(self, tag: str) -> None:
        self._close({tag}, set() if tag == "table" else {"table"})

    def _close(self, tags: set[str], barriers: set[str]) -> None:
        for depth in range(len(self.open) - 1, 0, -1) if tags else ():
            if self.open[depth].tag in tags:
                del self.open[depth:]
                return
            if self.open[depth].tag in barriers:
                return

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(Cell(data, self._here()))


def load_mixed(text: str, file: str) -> Document:
    """Markdown with HTML tables in it."""
    rows: list[Row] = []
    line = 1
    for part in re.split(r"(?is)(<table\b.*?(?:</table>|\Z))", text):
        rows += (load if part[:6].lower() == "<table" else load_text)(part, file, line).rows
        line += part.count("\n")
    return Document([*rows])


def load(text: str, file: str, first_line: int = 1) -> Document:
    if text.count("<") > 2 * limits.CELLS:
        raise too_many_cells(file)
    parser = _Parser(file, first_line)
    parser.feed(text)
    parser.close()
    return Document(list(_rows(parser.open[0])))


def _pieces(node: _Element | Cell) -> Iterator[Cell]:
    if isinstance(node, Cell):
        yield node
        return
    gap = Cell(" ", node.location)
    previous = None
    for child in node.children:
        if isinstance(child, _Element) and child.tag == "sup":
            yield from (piece._replace(text=piece.text.translate(_RAISED)) for piece in _pieces(child))
        elif isinstance(child, _Element) and child.tag not in _INLINE:
            yield from (gap._replace(text="\n"), *_pieces(child), gap._replace(text="\n"))
        else:
            if isinstance(child, _Element) and isinstance(previous, _Element) and _are_apart(previous, child):
                yield gap._replace(text="\n")
            yield from _pieces(child)
        previous = child


def _are_apart(one: _Element, other: _Element) -> bool:
    """Two styled boxes with nothing between them, as opposed to the two halves of `<b>1.</b><i>03</i>`."""
    last, first = one.children[-1:], other.children[:1]
    texts = [child.text for child in (*last, *first) if isinstance(child, Cell)]
    return len(texts) < 2 or not (texts[0].endswith((".", ",")) or texts[0] in "x×" or texts[1][:1] in ".,x×X%")


def _cell(nodes: list[_Element | Cell], location: Location) -> Cell:
    pieces = list(_pieces(_Element("span", location, children=nodes)))
    parts = [
        part for part in re.split(r"[ \t\f]*\n[ \t\n\f]*", "".join(piece.text for piece in pieces).strip()) if part
    ]
    glue = " · " if len(parts) > 1 and all(map(FIGURE.fullmatch, parts)) else " "  # two figures must not become one
    text = re.sub("[ \t]+", " ", glue.join(parts))
    return Cell(text, next((piece.location for piece in pieces if piece.text.strip()), location))


def _rows(element: _Element) -> Iterator[Row]:
    if element.tag == "table" and not _holds_table(element):
        yield from (*_table(element), [])
    elif element.tag == "pre":
        text = "".join(piece.text for piece in _pieces(element))
        yield from load_text(text, element.location.file, first_line=element.location.line or 1).rows
    elif row := _boxes(element):
        yield row
    else:
        run: list[_Element | Cell] = []
        children = sorted(element.children, key=lambda child: getattr(child, "tag", "") != "figcaption")
        for child in (*children, _Element("br", element.location)):
            if isinstance(child, Cell) or (child.tag in _INLINE and all(e.tag in _INLINE for e in child.elements)):
                run.append(child)
                continue
            if run and (cell := _cell(run, element.location)).text:
                yield [cell]
            run = []
            if child.children:
                yield from _rows(child)


def _holds_table(element: _Element) -> bool:
    return any(child.tag == "table" or _holds_table(child) for child in element.elements)


def _boxes(element: _Element) -> Row | None:
    """Sibling boxes of short text, which a style sheet sets in a row."""
    boxes = element.elements
    if len(boxes) < 2 or any(isinstance(child, Cell) and child.text.strip() for child in element.children):
        return None
    if any(box.tag not in ("div", "span", "li", "button", "b", "strong") or len(box.elements) > 1 for box in boxes):
        return None
    if any(len(inner.elements) > 1 or inner.tag == "table" for box in boxes for inner in box.elements):
        return None
    row = [_cell(box.children, box.location) for box in boxes]
    figures = sum(bool(FIGURE.fullmatch(cell.text)) for cell in row)
    is_header = boxes[0].tag != "li" and not any(re.search(": |%", cell.text) for cell in row)
    return row if all(len(cell.text) <= 40 for cell in row) and (2 * figures >= len(row) or is_header) else None


def _table(table: _Element) -> Iterator[Row]:
    lines = [
        row for part in table.elements for row in (part.elements if part.tag != "tr" else [part]) if row.tag == "tr"
    ]
    yield from ([_cell(part.children, part.location)] for part in table.elements if part.tag == "caption")
    hanging: dict[int, tuple[Cell, int]] = {}  # cells that span rows, by column
    total = 0
    for line in lines:
        cells = {column: cell for column, (cell, _) in hanging.items()}
        hanging = {column: (cell, left - 1) for column, (cell, left) in hanging.items() if left > 1}
        column = 0
        for box in (box for box in line.elements if box.tag in ("td", "th")):
            cell = _cell(box.children, box.location)
            for _ in range(box.span("colspan")):
                while column in cells:
                    column += 1
                cells[column] = cell
                if box.span("rowspan") > 1:
                    hanging[column] = cell, box.span("rowspan") - 1
            if column >= limits.COLUMNS:
                raise too_many_cells(table.location.file)
        total += len(cells)
        if total > limits.CELLS:
            raise too_many_cells(table.location.file)
        yield [cells.get(at, Cell("", line.location)) for at in range(max(cells, default=-1) + 1)]
