"""Find a field of pegs: rows of like dots, evenly spaced, each row set half a step aside from the one above."""

from collections import Counter
from itertools import pairwise
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np

from paytable_audit.loaders.ocr.ink import Pixels

_LONGEST_SIDE = 1800  # pixels, at which pegs are sought
_CONTRAST = 30  # of 255
_FEWEST_ROWS = 5  # the points of a table's figures line up too, but are not staggered for so long
_CLOSEST = 9  # pixels: closer dots are a halftone, and would leave no room for type
_MOST_DOTS = 5_000


class Pegs(NamedTuple):
    """The lowest row, and where the highest lies, in pixels."""

    left: float
    right: float
    y: float
    pitch: float
    radius: float
    top: float
    top_width: float


class _Dot(NamedTuple):
    x: float
    y: float
    size: int


def find_pegs(picture: Pixels) -> Pegs | None:
    shrink = min(_LONGEST_SIDE / max(picture.shape), 1.0)
    if min(picture.shape[:2]) * shrink < _FEWEST_ROWS * _CLOSEST:
        return None
    small = cv2.resize(picture, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    blue, green, red = cv2.split(small)
    light, dark = np.maximum(np.maximum(blue, green), red), 255 - np.minimum(np.minimum(blue, green), red)
    for shades in (light, dark):
        dots = _dots(shades)
        for size, _ in Counter(dot.size for dot in dots).most_common(3) if len(dots) < _MOST_DOTS else ():
            if pegs := _field([dot for dot in dots if abs(dot.size - size) <= max(1, 0.2 * size)], size):
                return Pegs(*(measure / shrink for measure in pegs))
    return None


def paint_out(picture: Pixels, pegs: Pegs) -> None:
    """Cover the field with its own ground. Pegs and balls would be read as hundreds of zeros."""
    middle, margin = (pegs.left + pegs.right) / 2, pegs.radius + 2
    upper, lower = pegs.top_width / 2 + 2 * margin, (pegs.right - pegs.left) / 2 + 2 * margin
    top, bottom = pegs.top - margin, pegs.y + margin
    outline = [(middle - upper, top), (middle + upper, top), (middle + lower, bottom), (middle - lower, bottom)]
    ground = np.median(picture[int(pegs.top) : int(pegs.y), int(middle)], axis=0)
    cv2.fillConvexPoly(picture, np.array(outline, np.int32), ground.tolist())


def _dots(shades: Pixels) -> list[_Dot]:
    """Round spots that stand alone, as a decimal point among its digits does not."""
    widest = max(shades.shape) // 40 | 1
    raised = cv2.morphologyEx(shades, cv2.MORPH_TOPHAT, np.ones((widest, widest), np.uint8))
    peaks = cv2.dilate(raised, np.ones((9, 9), np.uint8))  # half of a dot's own height leaves out its glow
    mask = ((raised > _CONTRAST) & (raised > peaks // 2)).astype(np.uint8)
    _, _, stats, centres = cv2.connectedComponentsWithStats(mask)
    dots = []
    for (x, y, width, height, area), centre in zip(stats[1:].tolist(), centres[1:].tolist(), strict=True):
        is_round = (
            abs(width - height) <= max(2 if 3 <= width <= 5 else 1, 0.2 * width) and area >= 0.55 * width * height
        )
        if is_round and 2 <= width <= widest and mask[y + height // 2, x + width // 2]:  # a zero is hollow
            reach = max(5, width * 3 // 4)
            around = mask[max(y - reach, 0) : y + height + reach, max(x - reach, 0) : x + width + reach]
            if around.sum() < 1.5 * area:
                dots.append(_Dot(centre[0], centre[1], max(width, height)))
    return dots


def _field(dots: list[_Dot], size: int) -> Pegs | None:
    rows = _rows(dots, size)
    gaps = [b.x - a.x for row in rows for a, b in pairwise(row) if b.x - a.x >= max(_CLOSEST, 1.5 * size)]
    if not gaps:
        return None
    commonest = Counter(map(round, gaps)).most_common(1)[0][0]
    pitch = float(np.mean([gap for gap in gaps if abs(gap - commonest) <= max(1.5, 0.06 * commonest)]))
    stacks: list[list[list[_Dot]]] = []
    for chain in filter(None, (_chain(row, pitch) for row in rows)):
        stack = next((stack for stack in stacks if _is_staggered(stack[-1], chain, pitch)), None)
        if stack:
            stack.append(chain)
        else:
            stacks.append([chain])
    field = max(stacks, key=len, default=[])
    if len(field) < _FEWEST_ROWS:
        return None
    middle = median((row[0].x + row[-1].x) / 2 for row in field)  # a ball may hide a peg at one end
    reach = max(middle - field[-1][0].x, field[-1][-1].x - middle)
    return Pegs(
        middle - reach, middle + reach, field[-1][0].y, pitch, size / 2, field[0][0].y, field[0][-1].x - field[0][0].x
    )


def _rows(dots: list[_Dot], size: int) -> list[list[_Dot]]:
    rows: list[list[_Dot]] = []
    for dot in sorted(dots, key=lambda dot: dot.y):
        if rows and dot.y - rows[-1][-1].y <= max(1, 0.15 * size):
            rows[-1].append(dot)
        else:
            rows.append([dot])
    return [sorted(row) for row in rows if len(row) >= 3]


def _chain(row: list[_Dot], pitch: float) -> list[_Dot]:
    """The longest run of dots that lie whole steps apart. Balls may hide two in a row."""
    chains: list[list[_Dot]] = []
    for dot in row:
        steps = [(dot.x - chain[-1].x) / pitch for chain in chains[-5:]]
        fitting = [at for at, step in enumerate(steps) if 0.5 < step < 3.5 and abs(step - round(step)) < 0.12]
        if fitting:
            chains[-5:][fitting[0]].append(dot)
        else:
            chains.append([dot])
    longest = max(chains, key=len)
    return longest if len(longest) >= 3 else []


def _is_staggered(upper: list[_Dot], lower: list[_Dot], pitch: float) -> bool:
    shift = min(abs(dot.x - upper[0].x) for dot in lower) / pitch
    is_full = 2 * len(lower) >= len(upper)  # and not a few stray dots, such as the points of the figures below
    return is_full and 0.25 < (lower[0].y - upper[0].y) / pitch < 2.2 and abs(shift % 1 - 0.5) < 0.15 and shift < 3
