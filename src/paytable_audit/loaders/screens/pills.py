"""Read a row of pills. Their type is tiny, so each is read several ways, and all the readings must agree."""

import re
from collections.abc import Iterator
from itertools import combinations, pairwise
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np

from paytable_audit.loaders.geometry import FIGURE
from paytable_audit.loaders.ocr import Origin, lookalikes
from paytable_audit.loaders.ocr.cells import SMALLEST, TOO_SMALL, tidied
from paytable_audit.loaders.ocr.engine import recognise
from paytable_audit.loaders.ocr.ink import Pixels, Rect
from paytable_audit.loaders.screens.pegs import Pegs
from paytable_audit.loaders.screens.slots import Band, band_under, slot_rows
from paytable_audit.model.display import quoted
from paytable_audit.model.document import Cell, Row

_REMEDY = "use a larger screenshot with no ball in the way, or `extract` and type it"
_INK = 0.45  # of the strongest contrast in a pill
_FAINTEST = 15  # of 255: a pill with less contrast is blank
_SMALL = 8  # pixels of a digit's height: below it the readings now and then agree on a wrong digit
_LOOKALIKES = str.maketrans("lIO", "110")
_LUMA = np.array([0.114, 0.587, 0.299])


class _Text(NamedTuple):
    rect: Rect  # of its ink, in the band
    crop: Pixels  # as it appears, on its pill's colour
    shape: Pixels  # its ink alone, black on white


def rows_under(picture: Pixels, pegs: Pegs, origin: Origin) -> list[Row]:
    """The rows of figures under the pegs. Pills mostly lie between two pegs, and now and then under one."""
    band = band_under(picture, pegs)
    if band is None:
        return []
    for shift in (0.5, 0):
        rows = [_read(band, _recentred(band.pixels, slots), origin) for slots in slot_rows(band, pegs, shift)]
        if figures := [
            row for row in rows if 2 * sum(bool(re.search(r"\d[^%]*$", cell.text)) for cell in row) > len(row)
        ]:
            return figures
    return []


def _read(band: Band, slots: list[Rect], origin: Origin) -> Row:
    texts = [_text_in(band.pixels, slot) for slot in slots]
    found = [text for text in texts if text]
    if not found:
        return []
    top, bottom = (median(text.rect[side] for text in found) for side in (1, 3))
    figures = iter(_figures(found, bottom - top))
    row = []
    for slot, text in zip(slots, texts, strict=True):
        figure, doubt = next(figures) if text else ("?", None)
        if bottom - top < SMALLEST * band.zoom:
            doubt = TOO_SMALL
        elif not text or _offset(text.rect, slot, top, bottom) > 0.35 * (bottom - top):
            doubt = f"something hides or has moved the figure on this pill; {_REMEDY}"
        row.append(Cell(figure, origin.locate(band.in_picture(text.rect if text else slot)), doubt))
    return _doubting_lone_figures(row) if bottom - top < _SMALL * band.zoom else row


def _doubting_lone_figures(row: Row) -> Row:
    """Small type needs a witness: the pill opposite. One that differs is declined, and never made to match."""
    doubt = f"these digits are too small to be sure that this pill differs from the one opposite; {_REMEDY}"
    return [
        cell
        if cell.doubt or other.doubt or cell.text.strip("x") == other.text.strip("x")
        else cell._replace(doubt=doubt)
        for cell, other in zip(row, reversed(row), strict=True)
    ]


def _offset(ink: Rect, slot: Rect, top: float, bottom: float) -> float:
    """How far ink lies from the middle of its slot, or from the line of the others. A lost glyph shows as this."""
    return max(abs(ink[0] + ink[2] - slot[0] - slot[2]) / 2, abs(ink[1] - top), abs(ink[3] - bottom))


def _ends_low(text: _Text) -> bool:
    """Whether the last glyph is as short as a times sign, which small type turns into an 8."""
    ink = text.shape[:, :, 0] < 150
    rows, columns = np.flatnonzero(ink.any(axis=1)), np.flatnonzero(ink.any(axis=0))
    height = text.rect[3] - text.rect[1]
    last = ink[:, max(columns[-1] - height // 2, 0) :]
    return bool(np.flatnonzero(last.any(axis=1))[0] - rows[0] > 0.17 * height)


def _text_in(band: Pixels, slot: Rect) -> _Text | None:
    left, top, right, bottom = slot
    margin = (bottom - top) // 2
    y = max(top - margin, 0)
    area = band[y : bottom + margin, left:right]
    line, quarter = slice(top - y, bottom - y), (right - left) // 4
    ground = _commonest(area[line, quarter // 2 : -quarter // 2].reshape(-1, 3))
    strength = np.abs(area @ _LUMA - ground @ _LUMA)
    peak = float(np.percentile(strength[line, quarter:-quarter], 98))
    mask = strength > _INK * peak
    ink = _glyphs(mask, line)
    if peak < _FAINTEST or not ink.any():
        return None
    x0, y0, width, height = cv2.boundingRect(ink.astype(np.uint8))
    if (mask & ~ink)[y0 : y0 + height, x0 : x0 + width].mean() > 0.02:  # a ball lies among the glyphs
        return None
    pad = max(height // 6, 2)
    window = slice(max(y0 - pad, 0), y0 + height + pad), slice(max(x0 - pad, 0), x0 + width + pad)
    rim = (cv2.dilate((mask & ~ink).astype(np.uint8), np.ones((5, 5), np.uint8)) > 0) & ~ink
    crop = np.where(rim[..., None], ground.astype(np.uint8), area)[window]
    shape = 255 - np.clip(np.where(rim, 0, strength)[window] * 255 / peak, 0, 255).astype(np.uint8)
    return _Text((left + x0, y + y0, left + x0 + width, y + y0 + height), crop, cv2.cvtColor(shape, cv2.COLOR_GRAY2BGR))


def _glyphs(mask: Pixels, line: slice) -> Pixels:
    """What of a slot's ink is text. What is taller than the line, or as wide as the slot, is the pill's rim."""
    slack = (line.stop - line.start) // 5
    walls = mask[max(line.start - slack, 0) : line.stop + slack].mean(axis=0) > 0.95
    floors = mask.mean(axis=1, keepdims=True) > 0.9
    _, labels, stats, _ = cv2.connectedComponentsWithStats((mask & ~walls & ~floors).astype(np.uint8))
    walls[[0, -1]] = True
    parts = []
    for name, (x, y, width, height, _) in enumerate(stats.tolist()[1:], 1):
        is_in_line = max(line.start - slack, 1) <= y and y + height <= line.stop + slack
        is_sliver = width <= slack and walls[max(x - 2, 0) : x + width + 2].any()
        if is_in_line and line.start < y + height / 2 < line.stop + slack / 2 and not is_sliver:
            parts.append(name)
    return np.isin(labels, parts)


def _recentred(band: Pixels, slots: list[Rect]) -> list[Rect]:
    """The even slots that best fit the ink, whose beat may differ a little from that of the pegs."""
    inks = {at: text.rect for at, slot in enumerate(slots) if (text := _text_in(band, slot))}
    if len(inks) < 3:
        return slots
    middles = {at: (rect[0] + rect[2]) / 2 for at, rect in inks.items()}
    pitch = median((middles[b] - middles[a]) / (b - a) for a, b in combinations(middles, 2))
    start = median(middle - (at + 0.5) * pitch for at, middle in middles.items())
    top, bottom = (int(median(rect[side] for rect in inks.values())) for side in (1, 3))
    cuts = [min(max(round(start + at * pitch), 0), band.shape[1]) for at in range(len(slots) + 1)]
    slack = (bottom - top) // 8
    fitted = [(left, max(top - slack, 0), right, bottom + slack) for left, right in pairwise(cuts)]
    return fitted if all(right - left > pitch / 2 for left, _, right, _ in fitted) else slots


def _commonest(colours: Pixels) -> Pixels:
    """The colour of the pill, though bold type may cover half of it."""
    shades = colours @ _LUMA
    usual = np.convolve(np.bincount(shades.astype(int), minlength=256), np.ones(13), "same").argmax()
    return np.asarray(np.median(colours[np.abs(shades - usual) <= 7], axis=0))


def _figures(texts: list[_Text], height: float) -> list[tuple[str, str | None]]:
    """Each text's figure, and its doubt."""
    readings = list(_readings(texts, height))
    fullest = [max(ways, key=len).translate(_LOOKALIKES) for ways in readings]
    unlike = lookalikes.doubts([(reading, text.shape[:, :, 0]) for reading, text in zip(fullest, texts, strict=True)])
    agreed = map(_agreed, readings, texts)
    return [(figure, doubt or other) for (figure, doubt), other in zip(agreed, unlike, strict=True)]


def _readings(texts: list[_Text], height: float) -> Iterator[list[str]]:
    """Each text as it appears, as ink alone, and larger but narrower."""
    views = (
        recognise([_framed(text.crop, 28 / height, 1.0) for text in texts]),
        recognise([_framed(text.shape, 32 / height, 1.1) for text in texts]),
        recognise([_framed(text.crop, 34 / height, 0.85) for text in texts]),
    )
    return ([tidied(reading) for reading, _ in readings] for readings in zip(*views, strict=True))


def _framed(crop: Pixels, zoom: float, widening: float) -> Pixels:
    """At the model's height of 48 pixels, with a margin of the crop's own ground."""
    scaled = cv2.resize(
        crop, None, fx=zoom * widening, fy=zoom, interpolation=cv2.INTER_CUBIC if zoom > 1 else cv2.INTER_AREA
    )
    pad = max((48 - scaled.shape[0]) // 2, 0)
    ground = np.median(np.concatenate([scaled[0], scaled[-1]]), axis=0).tolist()
    return np.asarray(cv2.copyMakeBorder(scaled, pad, pad, 10, 10, cv2.BORDER_CONSTANT, value=ground))


def _agreed(readings: list[str], text: _Text) -> tuple[str, str | None]:
    """The figure, and the doubt if there is one. A reading may give l or O where another gives the digit."""
    bare = {re.sub(r"^[x×*+]|[x×*+]$", "", reading.replace(" ", "")) for reading in readings}
    figure, *others = {reading.translate(_LOOKALIKES) for reading in bare}
    if others or figure not in bare or not FIGURE.fullmatch(figure) or re.match("0[0-9]", figure):
        shown = " and as ".join(map(quoted, dict.fromkeys(readings)))
        return readings[0] or "?", f"OCR read this pill as {shown}; {_REMEDY}"
    if "x" in "".join(readings):
        return f"{figure}x", None
    if figure[-1].isdecimal() and _ends_low(text):
        return figure, f"OCR read this pill as {quoted(figure)}, but its last glyph is too short for a digit; {_REMEDY}"
    return figure, None
