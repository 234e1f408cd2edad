"""Cut the ink of a text into its glyphs, given what it was read as."""

from itertools import pairwise

import cv2
import numpy as np

from paytable_audit.loaders.ocr.ink import Pixels

HEIGHT = 32  # pixels, to which a text and each of its glyphs are scaled
_INK = 0.45  # of full black
_WIDEST = 2 * HEIGHT  # a glyph with the space beside it
_POINTS = ".,"


def glyphs_of(shape: Pixels, text: str) -> list[Pixels]:
    """For each character of a text without spaces, its ink from 0 to 1. Empty if the ink cannot be so many glyphs."""
    ink = _trimmed(1 - shape.astype(np.float32) / 255)
    if not ink.size:
        return []
    width = max(round(ink.shape[1] * HEIGHT / ink.shape[0]), 1)
    ink = np.asarray(cv2.resize(ink, (width, HEIGHT), interpolation=cv2.INTER_LINEAR))
    if text.strip("17.,x"):  # sevens alone would pass for italic ones
        ink = _upright(ink)
    cuts = _cuts(ink, text)
    return [_trimmed(ink[:, left:right]) for left, right in pairwise(cuts)]


def _trimmed(ink: Pixels) -> Pixels:
    left, top, width, height = cv2.boundingRect((ink > _INK).astype(np.uint8))
    return ink[top : top + height, left : left + width]


def _upright(ink: Pixels) -> Pixels:
    """Italics stood up, if that makes the columns of ink clearly sharper."""
    sheared = cv2.warpAffine(ink, np.array([[1, 0.2, 0], [0, 1, 0]]), (ink.shape[1] + HEIGHT // 4, HEIGHT))
    before, after = (float((view.sum(axis=0) ** 2).sum()) for view in (ink, sheared))
    return _trimmed(sheared) if after > 1.02 * before else ink


def _cuts(ink: Pixels, text: str) -> list[int]:
    """The columns that cross the least ink, and leave each character a likely width and height."""
    width = ink.shape[1]
    columns = np.arange(width + 1)
    is_inked = ink.max(axis=0) > _INK
    starts = np.maximum(columns[:, None] - np.arange(1, _WIDEST + 1), 0)  # of a glyph that ends at each column

    def within(marks: Pixels) -> Pixels:
        sums = np.concatenate([[0], np.cumsum(marks)])
        return np.asarray((sums[:, None] - sums[starts]) / HEIGHT)

    inked, high = within(is_inked), within(ink[: HEIGHT * 3 // 5].max(axis=0) > _INK)
    crossed = np.append(ink.mean(axis=0), 0)
    usual = is_inked.sum() / HEIGHT / sum(map(_breadth, text))
    costs, choices = np.where(columns == 0, 0.0, np.inf), []
    for character in text:
        misfit = 4 * (inked - usual * _breadth(character)) ** 2 + (2 * high if character in _POINTS else 0)
        totals = costs[starts] + misfit + (inked == 0)
        choices.append(starts[columns, totals.argmin(axis=1)])
        costs = totals.min(axis=1) + crossed
    cuts = [width]
    for choice in reversed(choices):
        cuts.append(int(choice[cuts[-1]]))
    return cuts[::-1] if np.isfinite(costs[-1]) else []


def _breadth(character: str) -> float:
    """The width of a character's ink, in digits."""
    for characters, breadth in ((_POINTS + ":;!|'", 0.35), ("iljI()", 0.45), ("1tfr/-", 0.75), ("mwMW%", 1.45)):
        if character in characters:
            return breadth
    return 1.0
