"""Hold a reading against its ink where the model is known to be wrong in every reading alike.

It takes a dotted or slashed zero for an 8, a 7 for a 1, and a 1 that touches its point for a bare 1. Measuring the
ink can only add a doubt.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

import cv2
import numpy as np

from paytable_audit.loaders.geometry import FIGURE
from paytable_audit.loaders.ocr.glyphs import glyphs_of
from paytable_audit.loaders.ocr.ink import Pixels
from paytable_audit.model.display import quoted

_REMEDY = "use a larger picture, or `extract` and type it"
_WAIST = 0.23  # of full ink: blurred marked zeros come up to this, and few eights fall below it
_SLIGHT_WAIST = 0.1  # enough for an 8 in a type whose zeros are hollow
_DEEP_WAIST = 0.3  # too much for any zero
_HOLLOW = 0.35  # of full ink, in the middle of a zero
_FEWEST_HOLLOW = 3
_TOE = 0.2  # of a digit's height: a point adds 0.3 or more, and blur up to 0.1
_LEAN = 0.19  # of a digit's height: more than an italic 1, and less than most sevens
_LONGEST = 40  # characters: in a longer line the cuts between glyphs are not reliable

_Glyph = tuple[str, Pixels]


def doubts(readings: Sequence[tuple[str, Pixels]]) -> list[str | None]:
    """For each text of one picture, with its ink black on white, why the ink does not bear it out."""
    cut = [_glyphs(text.replace(" ", ""), shape) for text, shape in readings]
    least = _SLIGHT_WAIST if _zeros_are_hollow([glyph for glyphs in cut for glyph in glyphs]) else _WAIST
    return [_doubt(text, glyphs, least) for (text, _), glyphs in zip(readings, cut, strict=True)]


def _doubt(text: str, glyphs: list[_Glyph], least: float) -> str | None:
    for character, ink in glyphs:
        if (character == "8" and _waist(ink) < least) or (character == "0" and _waist(ink) > _DEEP_WAIST):
            return f"OCR read this as {quoted(text)}, but 0 and 8 cannot be told apart in it; {_REMEDY}"
        if character == "1" and FIGURE.fullmatch(text) and _lean(ink) > _LEAN:
            return f"OCR read this as {quoted(text)}, but 1 and 7 cannot be told apart in it; {_REMEDY}"
    for (character, ink), (following, _) in pairwise(glyphs):
        if character == "1" and following.isdecimal() and "." not in text and _toe(ink) > _TOE:
            return f"OCR read this as {quoted(text)}, but a point seems to touch its 1; {_REMEDY}"
    return None


def _glyphs(text: str, shape: Pixels) -> list[_Glyph]:
    if len(text) > _LONGEST or not re.search("[018]", text):
        return []
    return list(zip(text, glyphs_of(shape, text), strict=False))


def _toe(ink: Pixels) -> float:
    """How much further the foot of a 1 reaches to the right of its stem than to the left. A serif reaches both ways."""
    stem, foot = _columns(ink, 0.45, 0.65), _columns(ink, 0.8, 1)
    return float(foot[-1] - stem[-1] - (stem[0] - foot[0])) / len(ink) if len(stem) and len(foot) else 0.0


def _lean(ink: Pixels) -> float:
    """How far the head of a glyph reaches to the right of its lower stem."""
    head, stem = _columns(ink, 0, 0.25), _columns(ink, 0.68, 0.78)
    return float(head[-1] - stem[-1]) / len(ink) if len(head) and len(stem) else 0.0


def _columns(ink: Pixels, top: float, bottom: float) -> Pixels:
    """Those that hold ink between these shares of a glyph's height."""
    return np.flatnonzero((ink[int(top * len(ink)) : int(bottom * len(ink))] > ink.max(initial=0) / 2).any(axis=0))


def _standard(glyph: Pixels) -> Pixels:
    """20 by 32 pixels, with its darkest ink as 1."""
    if not glyph.size:
        return np.zeros((32, 20), np.float32)
    scaled = cv2.resize(glyph, (20, 32))
    return np.asarray(scaled / scaled.max())


def _waist(ink: Pixels) -> float:
    """How much less ink the sides hold at half height than above and below. No mark inside a zero changes that."""
    glyph = _standard(ink)
    sides = (glyph[:, :4].mean(axis=1) + glyph[:, -4:].mean(axis=1)) / 2
    return float(min(sides[4:12].max(), sides[19:28].max()) - sides[12:19].min())


def _zeros_are_hollow(glyphs: list[_Glyph]) -> bool:
    """Whether nearly all that may be a zero, whatever it was read as, is empty inside."""
    zeros = [_standard(ink) for digit, ink in glyphs if digit == "0" or (digit == "8" and _waist(ink) < _WAIST)]
    hollow = sum(bool(glyph[11:21, 8:12].mean(axis=1).max() < _HOLLOW) for glyph in zeros)
    return hollow >= max(_FEWEST_HOLLOW, 0.75 * len(zeros))
