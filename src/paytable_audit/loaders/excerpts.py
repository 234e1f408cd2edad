"""Show a place as it stands in its source: the lines around it, its row of a sheet, or a crop of its page."""

import io
import re
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from paytable_audit.loaders import format_of
from paytable_audit.loaders.decoding import decode
from paytable_audit.loaders.delimited import separator_of, start_of_field
from paytable_audit.model.document import Row
from paytable_audit.model.place import Box, Location, UnreadableError, column_letters
from paytable_audit.model.result import Source

if TYPE_CHECKING:
    from PIL.Image import Image

    from paytable_audit.loaders.office import Contents

_REACH = 110  # characters either side
_PDF_SCALE = 2.0
_OFFICE = ("workbook", "docx")


class SourceLine(NamedTuple):
    label: str
    before: str
    marked: str = ""
    after: str = ""


class Excerpt(NamedTuple):
    lines: tuple[SourceLine, ...] = ()
    png: bytes = b""
    size: tuple[int, int] = (0, 0)


def excerpt(source: Source, place: Location, text: str = "") -> Excerpt | None:
    """`text` is what stands at the place, to be marked."""
    try:
        if place.box:
            return _crop(*_picture(source, place.page, place.picture), place.box, _turn(source, place, place.box))
        if place.line and format_of(source) in _OFFICE:
            return Excerpt(tuple(_cells(source, place, place.line, place.column or 1)))
        if place.line and format_of(source) not in ("pdf", "image"):
            return Excerpt(tuple(_lines(source, place.line, character_of(source, place) - 1, text)))
    except UnreadableError:
        pass  # the problem that says so needs no exhibit
    return None


@lru_cache(maxsize=2)
def _text(source: Source) -> list[str]:
    return decode(source.content, source.file).split("\n")


def character_of(source: Source, place: Location) -> int:
    """Where a place in a text file lies in its line, as an editor counts."""
    if place.character or not (place.line and place.column) or format_of(source) in _OFFICE:
        return place.character or 1
    lines = _text(source)
    separator = separator_of("\n".join(lines[:200]), strict=format_of(source) != "delimited") or ","
    return start_of_field(lines[place.line - 1], separator, place.column)


def _lines(source: Source, number: int, start: int, text: str) -> list[SourceLine]:
    lines = _text(source)
    if number > len(lines):
        return []
    found = lines[number - 1].find(text, start) if text else -1
    line = lines[number - 1]
    start, end = (
        (found, found + len(text))
        if found >= 0
        else (start, start + len(re.split("[,;|\t<]", line[start : start + 60])[0]))
    )
    shown = [SourceLine(str(number), _clipped(line[:start][::-1])[::-1], line[start:end], _clipped(line[end:]))]
    for at in (number - 1, number + 1):
        if 0 < at <= len(lines) and 0 < len(lines[at - 1].strip()) < 80:
            shown.insert(0 if at < number else len(shown), SourceLine(str(at), lines[at - 1]))
    return shown


def _clipped(text: str) -> str:
    """Cut at a separator, so that half a figure is never shown as a whole one."""
    return text if len(text) <= _REACH else re.sub(r"[\w.]*$", "", text[:_REACH]) + "…"


@lru_cache(maxsize=1)
def _office(source: Source) -> "Contents":
    from paytable_audit.loaders import office

    return office.contents_of(source.content, source.file)


@lru_cache(maxsize=1)
def _rows(source: Source) -> dict[tuple[str | None, int | None], Row]:
    """An office file's rows by sheet and line. A cell that is merged from above has an earlier line."""
    rows = (row for row in _office(source).items if isinstance(row, list) and row)
    return {(row[0].location.sheet, max(cell.location.line or 0 for cell in row)): row for row in rows}


def _cells(source: Source, place: Location, line: int, column: int) -> list[SourceLine]:
    row = _rows(source).get((place.sheet, line), [])
    shown = []
    for at, cell in enumerate(row, 1):
        label = str(line) if place.sheet is None else f"{column_letters(at)}{line}"
        if at == 1 or abs(at - column) <= 1:
            text = _clipped(cell.text)
            shown.append(SourceLine(label, "", text) if at == column else SourceLine(label, text))
    return shown


@lru_cache(maxsize=1)
def _picture(source: Source, page: int | None, number: int | None) -> tuple["Image", float]:
    if page is None:
        from paytable_audit.loaders.image import open_image

        content = source.content
        if number:
            content = [item.content for item in _office(source).items if not isinstance(item, list)][number - 1]
        return open_image(content, source.file), 1.0
    from paytable_audit.loaders.pdf import surface

    with surface.opened(source.content, source.file) as document:
        return surface.render(document[page - 1], _PDF_SCALE)


def _turn(source: Source, place: Location, box: Box) -> int:
    """Degrees anticlockwise that set the text at a place upright."""
    if place.page is None or place.ocr:
        return 0
    from paytable_audit.loaders.pdf import surface

    with surface.opened(source.content, source.file) as document:
        return surface.turn_at(document[place.page - 1], box)


def _crop(picture: "Image", scale: float, box: Box, turn: int) -> Excerpt:
    """The cell, outlined, among enough of its neighbours to place it."""
    from PIL import ImageDraw

    left, top, right, bottom = (side * scale for side in box)
    for _ in range(turn // 90):
        left, top, right, bottom = top, picture.width - right, bottom, picture.width - left
        picture = picture.rotate(90, expand=True)
    unit = max(min(bottom - top, right - left), 10)
    x, y = int(max(left - 18 * unit, 0)), int(max(top - 4 * unit, 0))
    far = min(right + 12 * unit, picture.width), min(bottom + 4 * unit, picture.height)
    crop = picture.crop((x, y, max(int(far[0]), x + 1), max(int(far[1]), y + 1)))
    pad = unit / 4
    outline = (left - x - pad, top - y - pad, right - x + pad, bottom - y + pad)
    ImageDraw.Draw(crop).rectangle(outline, outline=(213, 94, 0), width=max(round(unit / 7), 2))
    crop.thumbnail((900, 900))
    stream = io.BytesIO()
    crop.quantize(128).save(stream, "PNG")
    return Excerpt(png=stream.getvalue(), size=crop.size)
