"""The way in to OCR, which is an optional extra."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from typing import TYPE_CHECKING, NamedTuple

from paytable_audit.loaders.geometry import Line
from paytable_audit.loaders.options import Options
from paytable_audit.loaders.pages import Pages
from paytable_audit.model.document import Document, Row
from paytable_audit.model.place import Box, Location, Remark, SetAside, UnreadableError

if TYPE_CHECKING:
    from PIL.Image import Image

# onnxruntime's official builds report usage unless this is set before they load. Every import of it comes through here.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

_INSTALL = 'run pip install "paytable-audit[ocr]", or pip install ".[ocr]" in a clone'
_FEWEST_STROKES = 45  # a glyph has about three, so this is a handful of figures, and more than a logo's one word
_CONTRAST = 40  # of 255, between pixels two apart


class Origin(NamedTuple):
    """Where a picture stands in its file."""

    where: Location
    scale: float = 1.0  # the picture's pixels for each unit of a location's box
    left: float = 0.0
    top: float = 0.0

    def locate(self, pixels: Box) -> Location:
        shifts = (self.left, self.top) * 2
        x0, y0, x1, y1 = (round(float(side) / self.scale + by, 1) for side, by in zip(pixels, shifts, strict=True))
        return self.where._replace(box=(x0, y0, x1, y1), ocr=True)

    def pixels(self, box: Box) -> Box:
        x0, y0, x1, y1 = ((side - by) * self.scale for side, by in zip(box, (self.left, self.top) * 2, strict=True))
        return x0, y0, x1, y1


class Sight(NamedTuple):
    """What a picture shows: a game's screen gives finished rows, and any other picture gives lines."""

    rows: Sequence[Row] = ()
    lines: Sequence[Line] = ()
    set_aside: Sequence[SetAside] = ()
    problems: Sequence[Remark] = ()

    def add_to(self, pages: Pages, document: Document) -> None:
        if self.lines:
            pages.add(list(self.lines))
        if self.rows:
            pages.add_text(list(self.rows))
        document.set_aside += self.set_aside
        document.problems += self.problems


def is_installed() -> bool:
    return bool(find_spec("rapidocr") and find_spec("onnxruntime"))


def require_engine(where: Location, cause: str) -> None:
    if not is_installed():
        raise UnreadableError(f"{cause}, and reading it needs OCR; {_INSTALL}", where)


@contextmanager
def _starting(where: Location) -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise UnreadableError(f"the OCR engine does not start ({error}); {_INSTALL}", where) from None


def read(picture: "Image", origin: Origin, options: Options) -> Sight:
    with _starting(origin.where):
        from paytable_audit.loaders import screens
        from paytable_audit.loaders.ocr.ink import pixels_of

    return screens.read(pixels_of(picture), origin, options)


def has_print(picture: "Image") -> bool:
    """Whether a picture has enough sharp strokes to hold a table. Needs no engine, and dismisses most logos."""
    import numpy as np

    grey = picture.convert("L")
    grey.thumbnail((2400, 2400))
    shades = np.asarray(grey, np.int16)
    edges = np.abs(shades[:, 2:] - shades[:, :-2]) > _CONTRAST
    above = edges[:-1, :-2] | edges[:-1, 1:-1] | edges[:-1, 2:]
    starts = edges[1:, 1:-1] & ~above & ~edges[1:, :-2]
    return int(starts.sum()) >= _FEWEST_STROKES


def may_hold_table(picture: "Image", where: Location, document: Document) -> bool:
    """Glance at a picture that a document shows. One that is not to be read leaves a notice or a problem."""
    try:
        require_engine(where, "this is a picture that may hold a table")
        with _starting(where):
            from paytable_audit.loaders.ocr.glance import shows_figures
    except UnreadableError as error:
        document.problems.append(error.problem)
        return False
    if shows_figures(picture):
        return True
    document.notices.append(Remark("passed over a picture that shows no table", where))
    return False
