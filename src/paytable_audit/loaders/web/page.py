"""Walk a page in reading order, and turn each block into rows, a tree or a picture."""

import re
from collections.abc import Mapping, Sequence
from functools import partial

from paytable_audit.loaders import snippets
from paytable_audit.loaders.combining import extend
from paytable_audit.loaders.decoding import too_many_cells
from paytable_audit.loaders.options import Options
from paytable_audit.loaders.positions import Passage
from paytable_audit.loaders.web import boxes, svg, tables
from paytable_audit.loaders.web.dom import Element, Text, parse
from paytable_audit.loaders.web.pictures import Pictures
from paytable_audit.loaders.web.styles import apply_styles
from paytable_audit.loaders.web.text import INLINE, NO_TEXT, Child, Seen, left_out, preformatted, seen, seen_in
from paytable_audit.model import limits
from paytable_audit.model.document import Cell, Document, Row
from paytable_audit.model.place import SetAside

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_SENTENCES = ("p", "dt", "dd", "summary", "caption", "figcaption", *_HEADINGS)
_ICONS = {"svg", "path", "use", "g", "circle", "rect", "line", "polyline", "polygon", "title", "option", "optgroup"}


def load(
    passage: Passage, options: Options, sheets: Sequence[str] = (), saved: Mapping[str, bytes] | None = None
) -> Document:
    """`sheets` and `saved` are the style sheets and other files that were saved with the page."""
    return read(passage, Pictures(options, saved or {}), sheets)


def read(passage: Passage, pictures: Pictures, sheets: Sequence[str] = (), heading: str = "") -> Document:
    root, comments = parse(passage)
    apply_styles(root, sheets)
    page = _Page(passage, pictures, heading)
    for element in root.elements:  # `html` and `body` are often hidden until a script has run
        page.flow(element, passage)
    page.document.set_aside += [
        SetAside("in a comment", " ".join(text.split()), passage.locate(offset))
        for text, offset in comments
        if re.search("[0-9]", text)
    ]
    return page.document


def load_drawing(passage: Passage) -> Document:
    """The texts of an SVG file."""
    root, _ = parse(passage)
    apply_styles(root)
    drawing = next(root.iter("svg"), None)
    return svg.read(passage, drawing) if drawing and "text" in drawing.names_inside else Document()


class _Page:
    """Each method takes the passage anew, because inside a hidden block it marks its locations as hidden."""

    def __init__(self, passage: Passage, pictures: Pictures, heading: str) -> None:
        self.pictures, self.heading = pictures, heading
        self.hidden = passage.hidden()
        self.document = Document()
        self.cells = 0

    def block(self, element: Element, passage: Passage) -> None:
        passage = self.hidden if element.style.hidden else passage
        if element.style.struck:
            self.document.set_aside += left_out(passage, element, "struck out")
        elif element.name == "nav" and "table" not in element.names_inside:
            self.document.set_aside += left_out(passage, element, "in a menu")
        elif element.name == "table":
            self._table(element, passage, tables.Spans())
            self.document.parts.append([])
        elif element.name in ("pre", "textarea"):
            self._listing(element, passage)
        elif element.name == "svg" and "text" in element.names_inside:
            extend(self.document, svg.read(passage, element))
        elif element.name in _HEADINGS and "table" not in element.names_inside:
            self._sentence(element.children, element, passage)
        else:
            self._container(element, passage)

    def _container(self, element: Element, passage: Passage) -> None:
        rows = boxes.rows_of(element, partial(seen_in, passage))
        if rows is None:
            self.flow(element, passage)
            return
        for row in rows:
            self._add_row([box.cell for box in row if box.takes_room], row)
        self._add_embedded([box for row in rows for box in row], passage)
        if len(rows) > 1:
            self.document.parts.append([])

    def flow(self, element: Element, passage: Passage) -> None:
        is_folded = element.name == "details" and element.get("open") is None
        run: list[Child] = []
        for child in sorted(element.children, key=lambda child: getattr(child, "name", "") != "figcaption"):
            if isinstance(child, Text) or _is_inline(child, element):
                run.append(child)
                continue
            self._sentence(run, element, self.hidden if is_folded else passage)
            self.block(child, self.hidden if is_folded and child.name != "summary" else passage)
            run = []
        self._sentence(run, element, self.hidden if is_folded else passage)

    def _sentence(self, nodes: Sequence[Child], holder: Element, passage: Passage) -> None:
        if all(isinstance(node, Text) and node.text.isspace() for node in nodes):
            return
        sentence = seen(passage, nodes, holder)
        level = _HEADINGS.get(holder.name, 0)
        self._add_row([sentence.cell._replace(heading=level)], [sentence])
        if level:
            self.heading = sentence.cell.text
        self._add_embedded([sentence], passage)

    def _table(self, group: Element, passage: Passage, spans: tables.Spans) -> None:
        """A table, or its head, a body or its foot."""
        read: list[Seen] = []
        for child in sorted(
            group.elements, key=lambda child: {"caption": 0, "thead": 1, "tfoot": 3}.get(child.name, 2)
        ):
            inner = self.hidden if child.style.hidden else passage
            if child.style.struck or child.name in ("caption", "template"):
                self.block(child, passage)
            elif child.name in ("thead", "tbody", "tfoot"):
                self._table(child, inner, tables.Spans())
            elif child.name != "tr":
                read.append(seen_in(passage, child))
                self._add_row([], read[-1:])
            elif tables.is_layout(child):
                self.flow(child, inner)
            else:
                read += self._table_row(child, inner, spans)
        self._add_embedded(read, passage)

    def _table_row(self, line: Element, passage: Passage, spans: tables.Spans) -> list[Seen]:
        read = [(box, seen_in(passage, box)) for box in line.elements]
        cells = ((box, found.cell) for box, found in read if found.takes_room and box.name in ("td", "th"))
        row = spans.row(cells, Cell("", passage.locate(line.offset)))
        self._add_row(row, [found for _, found in read])
        return [found for _, found in read if found.embedded]

    def _listing(self, element: Element, passage: Passage) -> None:
        text, rest = preformatted(passage, element)
        classes = " ".join(inner.get("class") or "" for inner in (element, *element.elements[:1]))
        language = re.search(r"\blang(?:uage)?-([\w#]+)", classes)
        extend(self.document, snippets.listing(text, language[1] if language else ""))
        self.document.set_aside += rest.set_aside
        self._add_embedded([rest], passage)

    def _add_row(self, row: Row, read: Sequence[Seen]) -> None:
        self.cells += len(row)
        if self.cells > limits.CELLS or len(row) > limits.COLUMNS:
            raise too_many_cells(self.hidden.file)
        if any(cell.text for cell in row):
            self.document.parts.append(row)
        self.document.set_aside += [aside for found in read for aside in found.set_aside]

    def _add_embedded(self, read: Sequence[Seen], passage: Passage) -> None:
        for element in (element for found in read for element in found.embedded):
            if element.name == "img":
                extend(self.document, self.pictures.read(element, passage.locate(element.offset), self.heading))
            else:
                pieces = [(child.text, child.offset) for child in element.children if isinstance(child, Text)]
                start = element.content_offset
                source = self.hidden.part(start, start + sum(len(text) for text, _ in pieces))
                extend(self.document, snippets.script(source, element.get("type") or ""))


def _is_inline(element: Element, parent: Element) -> bool:
    """Whether an element is part of the sentence around it."""
    if element.name in NO_TEXT or element.name in ("script", "select", "datalist"):
        return True
    if element.name == "svg":
        return "text" not in element.names_inside
    if element.style.columns or (element.style.display == "block" and element.name != "img"):
        return False
    is_small = element.name in INLINE or (parent.name in _SENTENCES and element.name == "button")
    return is_small and element.names_inside - _ICONS <= INLINE
