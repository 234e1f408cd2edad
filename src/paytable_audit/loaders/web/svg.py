"""The texts of a drawing, put into rows and columns by where they stand."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from paytable_audit.loaders.decoding import too_many_cells
from paytable_audit.loaders.geometry import Word, aligned_rows, lines_of
from paytable_audit.loaders.positions import Passage
from paytable_audit.loaders.web.dom import Element, Text
from paytable_audit.loaders.web.text import left_out, seen
from paytable_audit.model import limits
from paytable_audit.model.document import Document

_NUMBER = re.compile(r"[-+]?(?:[0-9]{1,12}(?:\.[0-9]*)?|\.[0-9]+)")
_TRANSFORM = re.compile(r"(translate|scale|matrix|rotate) ?\(([^()]*)\)")
_LETTER_WIDTH = 0.5  # of the font size: a little under most fonts' digits, so that neighbours do not overlap
_SHARE_BEFORE_ANCHOR = {"middle": 0.5, "end": 1.0}
_MOST_TEXTS = 5 * limits.COLUMNS

Matrix = tuple[float, ...]  # a, b, c, d, e, f as in SVG


class _Pen(NamedTuple):
    """What an element inherits."""

    matrix: Matrix = (1, 0, 0, 1, 0, 0)
    size: float = 16
    anchor: str = "start"


def read(passage: Passage, drawing: Element) -> Document:
    document = Document()
    words = list(_words(passage, drawing.elements, _pen(drawing, _Pen()), document))
    lines = lines_of(words)
    if len(words) > _MOST_TEXTS or any(len(line) > limits.COLUMNS for line in lines):
        raise too_many_cells(passage.file)
    document.parts += [*aligned_rows(lines), []]
    return document


def _words(passage: Passage, elements: list[Element], outer: _Pen, document: Document) -> Iterator[Word]:
    for element in elements:
        if element.style.hidden or element.style.struck or element.name in ("defs", "symbol"):
            reason = "struck out" if element.style.struck else "hidden in its drawing"
            document.set_aside += left_out(passage, element, reason)
        elif element.name in ("text", "foreignObject"):
            yield from _runs(passage, element, _pen(element, outer), document)
        else:
            yield from _words(passage, element.elements, _pen(element, outer), document)


def _runs(passage: Passage, text: Element, pen: _Pen, document: Document) -> Iterator[Word]:
    """A text is one run, but for each `tspan` that has a place of its own."""
    x, y = _length(text, "x", pen), _length(text, "y", pen) + _length(text, "dy", pen)
    runs: list[tuple[float, float, list[Element | Text]]] = [(x, y, [])]
    for child in text.children:
        if isinstance(child, Element) and (child.get("x") or child.get("y")):
            x, y = _length(child, "x", pen, x), _length(child, "y", pen, y) + _length(child, "dy", pen)
            runs.append((x, y, []))
        runs[-1][2].append(child)
    a, b, c, d, e, f = pen.matrix
    size = pen.size * math.hypot(a, b) or 1
    for x, y, nodes in runs:
        cell, set_aside, *_ = seen(passage, nodes, text)
        document.set_aside += set_aside
        width = len(cell.text) * size * _LETTER_WIDTH
        left, base = a * x + c * y + e - width * _SHARE_BEFORE_ANCHOR.get(pen.anchor, 0), b * x + d * y + f
        if cell.text:
            yield Word(cell, left, base - size, left + width, base)


def _length(element: Element, name: str, pen: _Pen, default: float = 0) -> float:
    value = _property(element, name)
    number = _NUMBER.match(value)
    return float(number[0]) * (pen.size if value.endswith("em") else 1) if number else default


def _property(element: Element, name: str) -> str:
    styled = re.search(rf"(?<![\w-]){name}:([^;]*)", element.get("style") or "")
    return (styled[1] if styled else element.get(name) or "").strip()


def _pen(element: Element, outer: _Pen) -> _Pen:
    matrix = outer.matrix
    for kind, arguments in _TRANSFORM.findall(element.get("transform") or ""):
        matrix = _product(matrix, _matrix(kind, [float(number) for number in _NUMBER.findall(arguments)] or [0]))
    if element.name == "svg":
        matrix = _product(matrix, (1, 0, 0, 1, _length(element, "x", outer), _length(element, "y", outer)))
    size = abs(_length(element, "font-size", outer, outer.size))
    return _Pen(matrix, size, _property(element, "text-anchor") or outer.anchor)


def _matrix(kind: str, numbers: list[float]) -> Matrix:
    first, second, third = [*numbers, 0, 0][:3]
    if kind == "translate":
        return 1, 0, 0, 1, first, second
    if kind == "scale":
        return first, 0, 0, numbers[-1], 0, 0
    if kind == "rotate":
        cos, sin = math.cos(math.radians(first)), math.sin(math.radians(first))
        return cos, sin, -sin, cos, second - cos * second + sin * third, third - sin * second - cos * third
    return tuple(numbers) if len(numbers) == 6 else _Pen().matrix


def _product(outer: Matrix, inner: Matrix) -> Matrix:
    a, b, c, d, e, f = outer
    g, h, i, j, k, m = inner
    return a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, a * k + c * m + e, b * k + d * m + f
