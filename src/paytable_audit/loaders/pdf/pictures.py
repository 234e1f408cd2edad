"""The pictures on a page: which may hold a table, and how a scan compares with its invisible text."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import pypdfium2 as pdfium

from paytable_audit.loaders import boxes
from paytable_audit.loaders.geometry import Word, is_figure
from paytable_audit.model.display import quoted
from paytable_audit.model.document import Row
from paytable_audit.model.place import Box, Remark

_SMALLEST = 60, 10  # points, along the longer and the shorter side: a smaller picture is an icon or a rule
_MOST_APART = 50  # a page with more pictures than this is read as one


def areas(pictures: Sequence[Box]) -> list[Box]:
    """Where the page shows pictures, from the top down. Pictures that touch are one, as scans come in strips."""
    joined: list[Box] = []
    for picture in sorted(pictures, key=lambda box: box[1]):
        touching = [box for box in joined if boxes.area(boxes.common(box, boxes.grown(picture, 1)))]
        joined = [*(box for box in joined if box not in touching), boxes.union([picture, *touching])]
        if len(joined) > _MOST_APART:
            return [boxes.union(pictures)]
    return sorted(filter(_is_large, joined), key=lambda box: box[1])


def _is_large(box: Box) -> bool:
    sides = box[2] - box[0], box[3] - box[1]
    return max(sides) >= _SMALLEST[0] and min(sides) >= _SMALLEST[1]


@contextmanager
def without_text(page: pdfium.PdfPage) -> Iterator[None]:
    """Draw the page without its text, so that a table over a backdrop is not taken for a part of it."""
    texts = list(page.get_objects(filter=[pdfium.raw.FPDF_PAGEOBJ_TEXT]))
    for text in texts:
        pdfium.raw.FPDFPageObj_SetIsActive(text, False)
    try:
        yield
    finally:
        for text in texts:
            pdfium.raw.FPDFPageObj_SetIsActive(text, True)


def disagreements(rows: Sequence[Row], layer: Sequence[Word]) -> Iterator[Remark]:
    """Figures that a scan's invisible text gives otherwise than its picture does."""
    cells = [cell for row in rows for cell in row if _digits(cell.text) and not cell.doubt]
    for word in filter(is_figure, layer):
        assert word.cell.location.box is not None
        centre = boxes.centre(word.cell.location.box)
        shown = next((c for c in cells if c.location.box and boxes.holds(boxes.grown(c.location.box, 2), centre)), None)
        if shown and not set(_digits(word.cell.text)) <= set(_digits(shown.text)):
            yield Remark(
                f"the picture shows {quoted(shown.text)} where the scan's invisible text says "
                f"{quoted(word.cell.text)}; the picture was read",
                shown.location,
            )


def _digits(text: str) -> list[str]:
    return re.findall(r"[0-9]+(?:[.,][0-9]+)*", text)
