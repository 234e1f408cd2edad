"""XLSX. openpyxl gives the cells and their styles; what it drops while streaming is taken from the sheet's XML."""

import io
import re
from collections.abc import Iterator
from contextlib import closing
from typing import Any
from xml.etree.ElementTree import Element

import openpyxl
from openpyxl.cell.rich_text import CellRichText
from openpyxl.utils.cell import coordinate_to_tuple

from paytable_audit.loaders.decoding import too_many_cells
from paytable_audit.loaders.office.package import Package
from paytable_audit.loaders.office.sheets import INVISIBLE, STRUCK, Merge, Sheet, Stored, TextRun, styled
from paytable_audit.model import limits

_CELL = re.compile(rb"<(?:\w+:)?c[ >]")
_PICTURES_IN_CELLS = "xl/richData/richValueRel.xml"
_TRUE = ("1", "true")
_WHITE = ("rgb", "FFFFFF"), ("theme", 0), ("indexed", 9)


def sheets(package: Package) -> Iterator[Sheet]:
    if sum(len(_CELL.findall(package.read(part))) for part in package if "sheets/" in part) > limits.CELLS:
        raise too_many_cells(package.file)
    book, links = package.xml(package.main), package.links(package.main)
    parts = {sheet.attrib["name"]: links[sheet.attrib["id"]].part for sheet in book.iterfind("sheets/sheet[@id]")}
    awaits_calculation = any(setting.get("fullCalcOnLoad") in _TRUE for setting in book.iter("calcPr"))
    stream = io.BytesIO(package.content)
    with closing(openpyxl.load_workbook(stream, read_only=True, data_only=True, rich_text=True)) as opened:
        for source in opened.worksheets:
            sheet = Sheet(source.title, is_hidden=source.sheet_state != "visible")
            markup = package.xml(parts[source.title])
            _add_cells(sheet, source, markup, package.file)
            _add_layout(sheet, markup)
            _add_formulas(sheet, markup, awaits_calculation)
            _add_drawings(sheet, package, parts[source.title])
            yield sheet
    if in_cells := package.linked(_PICTURES_IN_CELLS, "image"):
        yield Sheet(None, pictures=list(map(package.read, in_cells)))


def _add_cells(sheet: Sheet, source: Any, markup: Element, file: str) -> None:
    is_restyled = any(markup.find(tag) is not None for tag in ("conditionalFormatting", "tableParts", "extLst"))
    source.reset_dimensions()  # writers often state them wrongly
    visited = 0
    for row, cells in enumerate(source.iter_rows(), 1):
        visited += len(cells)
        if visited > 10 * limits.CELLS:  # blanks are cheap, but openpyxl makes every one up to a row's last cell
            raise too_many_cells(file)
        for column, cell in enumerate(cells, 1):
            if cell.value is not None:
                sheet.cells[row, column] = _stored(cell, is_restyled)


def _stored(cell: Any, is_restyled: bool) -> Stored:
    if isinstance(cell.value, CellRichText):
        fonts = [getattr(run, "font", cell.font) for run in cell.value]
        runs = zip(map(str, cell.value), fonts, strict=True)
        return styled(TextRun(text, bool(font.strike), font.vertAlign == "superscript") for text, font in runs)
    unseen = None
    if cell.font.strike:
        unseen = STRUCK
    elif not is_restyled and _matches_its_fill(cell):
        unseen = INVISIBLE
    return Stored(cell.value, cell.number_format or "", unseen, is_error=cell.data_type == "e")


def _matches_its_fill(cell: Any) -> bool:
    ink, pattern = cell.font.color, getattr(cell.fill, "patternType", "gradient")
    if ink is None or "[" in (cell.number_format or ""):  # a format may name a colour of its own
        return False
    if pattern is None:
        return _shade(ink) in _WHITE
    ground = _shade(cell.fill.fgColor) if pattern == "solid" else None
    return _shade(ink) == ground or (_shade(ink) in _WHITE and ground in _WHITE)


def _shade(colour: Any) -> tuple[Any, ...]:
    value = colour.value[-6:].upper() if colour.type == "rgb" else colour.value
    return (colour.type, value, colour.tint) if colour.tint else (colour.type, value)


def _add_layout(sheet: Sheet, markup: Element) -> None:
    sheet.hidden_rows = {number for number, row in _rows(markup) if row.get("hidden") in _TRUE or _is_zero(row, "ht")}
    for column in markup.iterfind("cols/col"):
        if column.get("hidden") in _TRUE or _is_zero(column, "width"):
            last = min(int(column.attrib["max"]), limits.COLUMNS)
            sheet.hidden_columns.update(range(max(int(column.attrib["min"]), 1), last + 1))
    for merge in markup.iter("mergeCell"):
        start, _, end = merge.attrib["ref"].partition(":")
        sheet.merges.append(Merge(*coordinate_to_tuple(start), *coordinate_to_tuple(end or start)))


def _is_zero(element: Element, size: str) -> bool:
    return float(element.get(size, 1)) == 0


def _rows(markup: Element) -> Iterator[tuple[int, Element]]:
    number = 0
    for row in markup.iterfind("sheetData/row"):
        number = int(row.get("r", number + 1))
        yield number, row


def _formulas(markup: Element) -> Iterator[tuple[tuple[int, int], Element]]:
    for number, row in _rows(markup):
        column = 0
        for cell in row.iterfind("c"):
            column = coordinate_to_tuple(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
            if cell.find("f") is not None:
                yield (number, column), cell


def _add_formulas(sheet: Sheet, markup: Element, awaits_calculation: bool) -> None:
    """A program that cannot calculate stores nothing, or stores 0 and asks for the workbook to be calculated."""
    results = {place: cell.findtext("v") or "" for place, cell in _formulas(markup) if cell.get("t") != "str"}
    is_all_zero = len(results) > 1 and set(results.values()) == {"0"}  # as when such a file was only converted
    for place, result in results.items():
        if not result or (result == "0" and (awaits_calculation or is_all_zero)):
            sheet.cells[place] = sheet.cells.get(place, Stored(None))._replace(is_uncalculated=True)


def _add_drawings(sheet: Sheet, package: Package, part: str) -> None:
    for drawing in package.linked(part, "drawing"):
        sheet.pictures += map(package.read, package.linked(drawing, "image"))
        for paragraph in package.xml(drawing).iterfind(".//txBody/p"):
            runs = (run for run in paragraph.iter("r") if run.find("rPr[@strike='sngStrike']") is None)
            if text := "".join(run.findtext("t", "") for run in runs).strip():
                sheet.text_boxes.append(text)
