"""The pictures on a page: which may hold a table, and how a scan compares with its invisible text."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import pypdfium2 as pdfium

from paytable_audit.loaders import boxes
from paytable_audit.loaders.geometry import Line, Word, is_figure
from paytable_audit.model.display import quoted
from paytable_audit.model.document import Cell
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


def parted(lines: list[Line], area: Box) -> tuple[list[Line], list[Line], list[Line]]:
    """The text above a picture, the text on it, and the rest."""
    above, on, rest = [], [], []
    for line in lines:
        on.append([word for word in line if boxes.holds(area, _centre(word))])
        off = [word for word in line if word not in on[-1]]
        if off and _centre(off[0])[1] < area[1]:
            above.append(off)
        elif off:
            rest.append(off)
    return above, on, rest


def unread(lines: list[Line], cells: Sequence[Cell]) -> list[Line]:
    """The text on a picture that OCR did not find there."""
    missed = ([word for word in line if not _shown_at(word, cells)] for line in lines)
    return [line for line in missed if line]


def disagreements(cells: Sequence[Cell], layer: Sequence[Word]) -> Iterator[Remark]:
    """Figures that a scan's invisible text gives otherwise than its picture does."""
    figures = [cell for cell in cells if _digits(cell.text) and not cell.doubt]
    for word in filter(is_figure, layer):
        shown = _shown_at(word, figures)
        if shown and not set(_digits(word.cell.text)) <= set(_digits(shown.text)):
            yield Remark(
                f"the picture shows {quoted(shown.text)} where the scan's invisible text says "
                f"{quoted(word.cell.text)}; the picture was read",
                shown.location,
            )


def _shown_at(word: Word, cells: Sequence[Cell]) -> Cell | None:
    own = word.cell.location.box or word.box
    for cell in cells:
        box = cell.location.box
        if box and max(boxes.share_within(box, own), boxes.share_within(own, box)) > 0.4:
            return cell
    return None


def _centre(word: Word) -> boxes.Point:
    return boxes.centre(word.cell.location.box or word.box)


def _digits(text: str) -> list[str]:
    return re.findall(r"[0-9]+(?:[.,][0-9]+)*", text)
