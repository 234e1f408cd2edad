"""A source as the desk shows it: lines, sheets or pictures, with its figures marked. A web page is only text."""

import io
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import TYPE_CHECKING, NamedTuple

from paytable_audit.desk.inline import png_address
from paytable_audit.desk.marks import ASIDE, Mark
from paytable_audit.loaders import delimited, format_of
from paytable_audit.loaders.decoding import decode
from paytable_audit.model.document import Row
from paytable_audit.model.place import Box, Location, UnreadableError, column_letters
from paytable_audit.model.result import Source

if TYPE_CHECKING:
    from PIL.Image import Image

LINES = 5_000  # or rows; beyond these, only the ones with a figure that was used or is unread
PAGES = 12
_PDF_SCALE = 2.0
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")

Run = tuple[str, Mark | None]


class Line(NamedTuple):
    number: int
    runs: list[Run]


class Sheet(NamedTuple):
    name: str | None
    rows: list[tuple[int, list[list[Run]]]]

    @property
    def letters(self) -> list[str]:
        return [column_letters(at + 1) for at in range(max(len(cells) for _, cells in self.rows))]


class Picture(NamedTuple):
    page: int | None
    address: str
    width: float
    height: float
    boxes: list[tuple[Box, Mark]]


@dataclass
class SourceView:
    file: str
    kind: str | None
    lines: list[Line] = field(default_factory=list)
    sheets: list[Sheet] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)
    unplaced: list[Mark] = field(default_factory=list)  # such as decoded text, which is not spelt so in the file
    note: str = ""


def view_of(source: Source, marks: Sequence[Mark]) -> SourceView:
    view = SourceView(source.file, format_of(source))
    wholes = {mark.location.cell for mark in marks if mark.location.item}
    marks = sorted((mark for mark in marks if mark.location not in wholes), key=_reading_order)
    try:
        if view.kind == "pdf":
            _pages(view, source, marks)
        elif view.kind == "image":
            view.pictures.append(_image(source.content, source.file, marks))
        elif view.kind in ("workbook", "docx"):
            _office(view, source, marks)
        elif view.kind == "delimited" and (rows := _records(source)):
            _grid(view, rows, marks)
        else:
            _text(view, source, marks)
    except UnreadableError as error:
        view.note = f"This file cannot be shown: {error.problem.message}."
    placed = set(_placed(view))
    view.unplaced = [mark for mark in marks if mark.text and mark not in placed]
    return view


def _reading_order(mark: Mark) -> tuple[object, ...]:
    place = mark.location
    left, top = place.box[:2] if place.box else (0, 0)
    return place.page or 0, place.line or 0, round(top / 6), left, place.column or 0, place.item


def _placed(view: SourceView) -> Iterator[Mark | None]:
    yield from (mark for line in view.lines for _, mark in line.runs)
    yield from (mark for sheet in view.sheets for _, cells in sheet.rows for runs in cells for _, mark in runs)
    yield from (mark for picture in view.pictures for _, mark in picture.boxes)


def _runs(text: str, marks: Sequence[Mark]) -> list[Run]:
    """Marks come in the order of the text. Where markup breaks a mark's words up, its numbers are painted alone."""
    runs: list[Run] = []
    done = 0
    for mark, following in zip_longest(marks, marks[1:]):
        start = max(done, (mark.location.character or 1) - 1)
        is_whole = _pattern(mark.text).search(text, start) is not None
        end = following.location.character if following and not is_whole else None
        for words in [mark.text] if is_whole else _NUMBER.findall(mark.text):
            if words.strip() and (found := _pattern(words).search(text, max(start, done), end or len(text))):
                runs += [(text[done : found.start()], None), (found[0], mark)]
                done = found.end()
    return [*runs, (text[done:], None)]


def _pattern(words: str) -> re.Pattern[str]:
    """It never begins or ends inside a longer number."""
    spaced = r"\s*".join(map(re.escape, words.split()))
    return re.compile(rf"(?<!\d)(?<!\d\.){spaced}(?!\.?\d)")


def _grouped(marks: Sequence[Mark], key: Callable[[Location], object]) -> dict[object, list[Mark]]:
    groups: dict[object, list[Mark]] = defaultdict(list)
    for mark in marks:
        groups[key(mark.location)].append(mark)
    return groups


def _matters(marks: Sequence[Mark]) -> bool:
    return any(mark.state != ASIDE for mark in marks)


def _text(view: SourceView, source: Source, marks: Sequence[Mark]) -> None:
    by_line = _grouped(marks, lambda place: None if place.box else place.line)
    for number, line in enumerate(decode(source.content, source.file).removesuffix("\n").split("\n"), 1):
        if number <= LINES or _matters(by_line[number]):
            view.lines.append(Line(number, _runs(line, by_line[number])))
        else:
            view.note = f"After line {LINES:,}, only lines with used or unread figures are shown."


def _records(source: Source) -> list[Row]:
    """Empty if the file is better shown as text."""
    text = decode(source.content, source.file)
    try:
        return delimited.load(text, source.file, separator).rows if (separator := delimited.separator_of(text)) else []
    except UnreadableError:
        return []


def _grid(view: SourceView, rows: Sequence[Row], marks: Sequence[Mark]) -> None:
    by_cell = _grouped(marks, lambda place: None if place.picture else (place.sheet, place.line, place.column))
    numbered = (row for row in rows if any(cell.location.line for cell in row))  # a sheet's name comes as a row
    for count, row in enumerate(numbered):
        own = [by_cell.pop((cell.location.sheet, cell.location.line, cell.location.column), []) for cell in row]
        if count >= LINES and not any(map(_matters, own)):
            view.note = f"After row {LINES:,}, only rows with used or unread figures are shown."
            continue
        if not view.sheets or view.sheets[-1].name != row[0].location.sheet:
            view.sheets.append(Sheet(row[0].location.sheet, []))
        cells = [_runs(cell.text, its) for cell, its in zip(row, own, strict=True)]
        view.sheets[-1].rows.append((max(cell.location.line or 0 for cell in row), cells))


def _office(view: SourceView, source: Source, marks: Sequence[Mark]) -> None:
    from paytable_audit.loaders.office import contents_of

    items = contents_of(source.content, source.file).items
    _grid(view, [item for item in items if isinstance(item, list)], marks)
    by_picture = _grouped(marks, lambda place: place.picture)
    for number, picture in enumerate((item for item in items if not isinstance(item, list)), 1):
        if by_picture[number]:
            view.pictures.append(_image(picture.content, source.file, by_picture[number]))


def _pages(view: SourceView, source: Source, marks: Sequence[Mark]) -> None:
    from paytable_audit.loaders.pdf import surface

    by_page = _grouped(marks, lambda place: place.page)
    with surface.opened(source.content, source.file) as document:
        ranked = sorted(range(1, len(document) + 1), key=lambda page: (not _matters(by_page[page]), not by_page[page]))
        for page in sorted(ranked[:PAGES]):
            view.pictures.append(_picture(*surface.render(document[page - 1], _PDF_SCALE), page, by_page[page]))
    if ranked[PAGES:]:
        view.note = f"{PAGES} of {len(ranked):,} pages are shown; those with figures were chosen first."


def _image(content: bytes, file: str, marks: Sequence[Mark]) -> Picture:
    from paytable_audit.loaders.image import open_image

    return _picture(open_image(content, file), 1.0, None, marks)


def _picture(image: "Image", scale: float, page: int | None, marks: Sequence[Mark]) -> Picture:
    width, height, stream = image.width / scale, image.height / scale, io.BytesIO()
    image.thumbnail((2000, 8000))
    image.save(stream, "PNG", compress_level=3)
    boxes = [(mark.location.box, mark) for mark in marks if mark.location.box]
    return Picture(page, png_address(stream.getvalue()), width, height, boxes)
