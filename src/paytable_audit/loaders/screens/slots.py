"""Find the row of pills under a field of pegs, by the even beat of its text. Their colours and shapes are free."""

from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from paytable_audit.loaders.ocr.ink import Pixels, Rect
from paytable_audit.loaders.screens.pegs import Pegs

PITCH = 120  # pixels from peg to peg, to which the band under the pegs is enlarged

_DEPTH = 3.2  # pitches under the last pegs, within which the pills lie
_OVERHANG = 1.3  # pitches by which the pills may reach past the last pegs
_FEWEST = 5  # pills
_FAINTEST = 0.12  # of the usual pill's detail: with less, a place holds no text


class Band(NamedTuple):
    """The enlarged strip of a picture under its pegs."""

    pixels: Pixels
    left: int
    top: int
    zoom: float

    def in_picture(self, rect: Rect) -> tuple[float, float, float, float]:
        left, top, right, bottom = (side / self.zoom for side in rect)
        return left + self.left, top + self.top, right + self.left, bottom + self.top


def band_under(picture: Pixels, pegs: Pegs) -> Band | None:
    left, right = max(int(pegs.left - _OVERHANG * pegs.pitch), 0), int(pegs.right + _OVERHANG * pegs.pitch)
    top = int(pegs.y + pegs.radius + 1.5)
    strip, zoom = picture[top : int(top + _DEPTH * pegs.pitch), left:right], PITCH / pegs.pitch
    if strip.shape[0] < 6:
        return None
    how = cv2.INTER_CUBIC if zoom > 1 else cv2.INTER_AREA
    return Band(cv2.resize(strip, None, fx=zoom, fy=zoom, interpolation=how), left, top, zoom)


def slot_rows(band: Band, pegs: Pegs, shift: float) -> list[list[Rect]]:
    """Each even row that spans the pegs: for each pill, its share of the width, at the height of its text.

    Text is sought about `shift` pitches aside from each peg, away from the corners of the pills.
    """
    detail = _detail(band)
    middle, width = ((pegs.left + pegs.right) / 2 - band.left) * band.zoom, (pegs.right - pegs.left) * band.zoom
    rows = []
    beat = (np.arange(detail.shape[1]) - (pegs.left - band.left) * band.zoom) / PITCH - shift
    for top, bottom in _text_lines(detail[:, np.cos(2 * np.pi * beat) > 0.3]):
        cuts = _cuts(detail[top:bottom].mean(axis=0), middle)
        is_centred = len(cuts) > _FEWEST and abs((cuts[0] + cuts[-1]) / 2 - middle) < 0.3 * PITCH
        if is_centred and abs(cuts[-1] - cuts[0] - width) < 1.5 * PITCH:
            rows.append([(left, top, right, bottom) for left, right in pairwise(cuts)])
    return rows


def _detail(band: Band) -> Pixels:
    """How much the picture changes both across and down. Glyphs do, and the straight sides of a pill do not."""
    soft = cv2.GaussianBlur(band.pixels.astype(np.float32), (0, 0), 1.5)
    return np.asarray(np.abs(cv2.Sobel(cv2.cvtColor(soft, cv2.COLOR_BGR2GRAY), cv2.CV_32F, 1, 1, ksize=5)))


def _text_lines(detail: Pixels) -> list[tuple[int, int]]:
    profile = cv2.blur(detail.mean(axis=1, keepdims=True), (1, PITCH // 8)).ravel()
    floor = float(np.percentile(profile, 10))
    lines: list[tuple[int, int]] = []
    free = profile - floor
    for _ in range(6):  # the strongest lines, since a button or a caption may lie in the band too
        peak = int(free.argmax())
        weak = np.flatnonzero(free < 0.3 * free[peak])
        top, bottom = int(weak[weak < peak].max(initial=-1)) + 1, int(weak[weak > peak].min(initial=len(free)))
        if free[peak] > 0.3 * (profile.max() - floor) and 0.1 * PITCH < bottom - top < 0.8 * PITCH:
            lines.append((top, bottom))
        free[max(top - (bottom - top) // 3, 0) : bottom + (bottom - top) // 3] = 0
    return sorted(lines)


def _cuts(detail: Pixels, middle: float) -> list[int]:
    """Where one pill's share of a line ends and the next begins."""
    inked = cv2.blur(np.minimum(detail, np.percentile(detail, 70))[None], (PITCH // 8, 1)).ravel()
    xs, pitches = np.arange(len(inked)), PITCH * np.arange(0.7, 1.4, 0.002)
    beats = np.exp(2j * np.pi * xs / pitches[:, None]) @ (inked - inked.mean())
    best = int(np.abs(beats).argmax())
    pitch = float(pitches[best])
    pitch = PITCH if abs(pitch - PITCH) < 0.015 * PITCH else pitch
    edge = (np.angle(np.exp(2j * np.pi * xs / pitch) @ (inked - inked.mean())) / (2 * np.pi) - 0.5) * pitch
    halves = (edge - middle) / (pitch / 2)  # the middle of the pegs is that of a pill, or lies between two
    start = (middle + round(halves) * pitch / 2 if abs(halves - round(halves)) < 0.3 else edge) % pitch - pitch
    cuts = np.arange(start, len(inked) + pitch / 2, pitch).clip(0, len(inked)).astype(int)
    cores = [detail[a + (b - a) // 4 : b - (b - a) // 4].sum() for a, b in pairwise(cuts)]
    filled = np.flatnonzero(np.array(cores) > _FAINTEST * np.median(cores))
    return cuts[filled[0] : filled[-1] + 2].tolist() if len(filled) else []
