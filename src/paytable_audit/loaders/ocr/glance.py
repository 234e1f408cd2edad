"""Tell cheaply whether a picture in a document may hold a table, from one reading of a sample of its text."""

import re
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from PIL.Image import Image

from paytable_audit.loaders.ocr import Origin
from paytable_audit.loaders.ocr.engine import detect, recognise
from paytable_audit.loaders.ocr.ink import Rect, pixels_of
from paytable_audit.loaders.screens.pegs import find_pegs
from paytable_audit.loaders.screens.pills import rows_under
from paytable_audit.model.place import Location

_PIXELS = 1_000_000  # at which type that is legible on a page is still found
_SAMPLE = 60  # pieces of text
_WIDEST = 12  # heights: of a longer line only the end is read, where a row has its figures
_FEWEST = 4  # figures in a table, and ticks on an axis
_NUMBER = re.compile(r"(?<![^\W\dxX])[0-9]+(?:[.,][0-9]+)*")


class _Figure(NamedTuple):
    value: float
    x: float
    y: float
    height: float


def shows_figures(picture: Image) -> bool:
    """A chart's figures are the ticks of its axes, and a photograph has none."""
    pixels = pixels_of(picture)
    pegs = find_pegs(pixels)
    if pegs and rows_under(pixels, pegs, Origin(Location(""))):
        return True
    found = sorted(detect(pixels, _PIXELS), key=lambda box: box[1])
    sample = found[:: len(found) // _SAMPLE + 1]
    crops = [
        pixels[top:bottom, max(left, right - _WIDEST * (bottom - top)) : right] for left, top, right, bottom in sample
    ]
    texts = [text for text, _ in recognise(crops)]
    figures = [figure for box, text in zip(sample, texts, strict=True) for figure in _figures(text, box)]
    turned = [figure._replace(x=figure.y, y=figure.x) for figure in figures]
    ticks = _longest_axis(figures, reach=0.5) + _longest_axis(turned, reach=1.5)  # ticks down a side are set right
    return len(figures) - ticks >= _FEWEST


def _figures(text: str, box: Rect) -> list[_Figure]:
    left, top, right, bottom = box
    numbers = [re.sub(r",(?=[0-9]{3})", "", number).replace(",", ".") for number in _NUMBER.findall(text)]
    width = (right - left) / max(len(numbers), 1)
    return [
        _Figure(float(".".join(number.split(".")[:2])), left + (at + 0.5) * width, (top + bottom) / 2, bottom - top)
        for at, number in enumerate(numbers)
    ]


def _longest_axis(figures: list[_Figure], reach: float) -> int:
    """How many figures stand in the longest row whose values keep step with their places."""
    rows = ([other for other in figures if abs(other.y - one.y) < reach * one.height] for one in figures)
    return max((len(row) for row in rows if _is_axis(sorted(row, key=lambda figure: figure.x))), default=0)


def _is_axis(row: list[_Figure]) -> bool:
    if len(row) < _FEWEST:
        return False
    slopes = [abs(b.value - a.value) / max(b.x - a.x, 1) for a, b in pairwise(row)]
    usual = median(slopes)
    return usual > 0 and sum(abs(slope - usual) < 0.2 * usual for slope in slopes) >= 0.7 * len(slopes)
