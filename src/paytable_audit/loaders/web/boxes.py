"""Tables that are made of styled boxes: a grid, a definition list, or siblings set in a row."""

import re
from collections.abc import Callable

from paytable_audit.loaders.geometry import FIGURE
from paytable_audit.loaders.web.dom import Element, Text
from paytable_audit.loaders.web.text import NO_TEXT, Seen, takes_no_room

_BOXES = {"div", "span", "li", "button", "b", "strong", "p", "input", "label", "small"}
_NEVER_IN_A_CELL = {"table", "pre", "ul", "ol", "dl", "h1", "h2", "h3"}
_LONGEST_CELL = 40

Read = Callable[[Element], Seen]


def rows_of(element: Element, read: Read) -> list[list[Seen]] | None:
    """None if the element's children are to be read one after another."""
    if element.names_inside & _NEVER_IN_A_CELL or _has_own_text(element):
        return None
    if element.name == "dl":
        return _definitions(element, read)
    boxes = _items(element)
    if len(boxes) < 2:
        return None
    if element.get("role") == "row" or element.style.display == "table-row":
        return [list(map(read, boxes))]
    if element.style.columns and len(boxes) > element.style.columns and all(map(_is_one_text, boxes)):
        return _grid(boxes, element.style.columns, read)
    row = _siblings(boxes, read)
    return [row] if row else None


def _items(element: Element) -> list[Element]:
    items = []
    for child in element.elements:
        if child.style.display == "contents":
            items += _items(child)
        elif child.name not in NO_TEXT:
            items.append(child)
    return items


def _is_one_text(box: Element) -> bool:
    """A box that may be wrapped or decorated, but holds no row of its own."""
    for _ in range(4):
        inner = [child for child in box.elements if _may_show_text(child)]
        if len(inner) != 1:
            return not inner
        box = inner[0]
    return False


def _may_show_text(element: Element) -> bool:
    is_filled = bool(element.children) or element.name == "input"
    return is_filled and not (element.style.hidden or element.style.struck or element.name in ("sup", "svg"))


def _grid(boxes: list[Element], columns: int, read: Read) -> list[list[Seen]] | None:
    cells = list(map(read, boxes))
    if any(len(seen.cell.text) > _LONGEST_CELL and box.style.span == 1 for box, seen in zip(boxes, cells, strict=True)):
        return None
    if all(FIGURE.fullmatch(seen.cell.text) and re.search("[x×X]", seen.cell.text) for seen in cells):
        return [cells]  # one strip of multipliers, wrapped to fit
    rows: list[list[Seen]] = [[]]
    filled = 0
    for box, seen in zip(boxes, cells, strict=True):
        span = 0 if takes_no_room(box) else min(box.style.span, columns)
        if filled + span > columns:
            rows.append([])
            filled = 0
        filled += span
        rows[-1] += [seen, *[Seen(seen.cell, [], [])] * (span - 1 if span < columns else 0)]
    return rows


def _siblings(boxes: list[Element], read: Read) -> list[Seen] | None:
    shown = [box for box in boxes if not takes_no_room(box)]
    if len(shown) < 2 or not all(box.name in _BOXES and _is_one_text(box) for box in shown):
        return None
    row = list(map(read, boxes))
    texts = [seen.cell.text for seen in row if seen.takes_room]
    return row if _is_row(texts, may_be_header=shown[0].name not in ("li", "p")) else None


def _is_row(texts: list[str], may_be_header: bool) -> bool:
    """Short texts that are mostly figures, or that may head such texts."""
    if not any(texts) or max(map(len, texts)) > _LONGEST_CELL:
        return False
    figures = sum(bool(FIGURE.fullmatch(text)) for text in texts)
    return 2 * figures >= len(texts) or (may_be_header and not any(re.search(": |%", text) for text in texts))


def _definitions(element: Element, read: Read) -> list[list[Seen]] | None:
    """Each term with its descriptions, which a `div` may hold together."""
    rows: list[list[Seen]] = []
    for child in element.elements:
        is_group = child.name == "div"
        if is_group and (child.style.hidden or child.style.struck or _has_own_text(child)):
            return None
        for entry in child.elements if is_group else [child]:
            if entry.name != "dd" or not rows:
                rows.append([])
            rows[-1].append(read(entry))
    return rows


def _has_own_text(element: Element) -> bool:
    return any(isinstance(child, Text) and child.text.strip() for child in element.children)
