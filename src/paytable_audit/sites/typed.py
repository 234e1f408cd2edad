"""Figures that a reviewer typed in place of those that OCR doubted. No other figure can be replaced."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from paytable_audit.model.document import Cell, Document, Node
from paytable_audit.model.place import Remark, UnreadableError
from paytable_audit.reader.selection import Part
from paytable_audit.reader.text.numbers import scan
from paytable_audit.sites.fields import cell_in, fields_of, items_in
from paytable_audit.sites.parts import part_in


class Typed(NamedTuple):
    part: Part
    figure: Cell


def typed_in(node: Node) -> tuple[Typed, ...]:
    found = []
    for item in items_in(node, "`typed`"):
        fields = fields_of(item, "each entry of `typed`", ("sheet", "pages", "region", "figure"))
        part = part_in(fields)
        if part is None or part.region is None or "figure" not in fields:
            raise UnreadableError(
                "each entry of `typed` needs a region and a figure; write it like "
                "{region: [40, 80, 96, 100], figure: 1.13}",
                item.location,
            )
        figure = cell_in(fields["figure"], "`figure`")
        if not scan(figure.text):
            raise UnreadableError("`figure` must be one number; type it as it is printed", figure.location)
        found.append(Typed(part, figure))
    return tuple(found)


def type_into(document: Document, typed: Sequence[Typed], pages: Collection[int]) -> None:
    """`pages` are those that were loaded, if not all were."""
    for part, figure in typed:
        if pages and part.pages and not set(part.pages) & set(pages):
            continue
        places = [(row, at) for row in document.rows for at, cell in enumerate(row) if _is_doubted(cell, part)]
        cells = {row[at] for row, at in places}  # a merged cell stands in several columns
        if len(cells) != 1:
            message = f"this region must hold one figure that OCR doubted, and holds {len(cells)}; correct or remove it"
            document.problems.append(Remark(message, figure.location))
            continue
        doubted = cells.pop()
        cell = doubted._replace(text=figure.text, doubt=None, location=doubted.location._replace(typed=True))
        for row, at in places:
            row[at] = cell
        message = f"the figure {figure.text} was typed into the site file, where OCR doubted what it read"
        document.notices.append(Remark(message, cell.location))


def _is_doubted(cell: Cell, part: Part) -> bool:
    return bool(cell.doubt) and cell.location.ocr and part.holds(cell.location)
