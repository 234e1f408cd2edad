"""Lines on pages to rows: rejoin wrapped cells, and tables whose rows or columns run over pages."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median

from paytable_audit.loaders.corners import with_whole_corners
from paytable_audit.loaders.geometry import (
    FIGURE,
    Column,
    Line,
    Word,
    columns_of,
    fits,
    is_figure,
    level,
    merged,
    place,
    regions,
)
from paytable_audit.loaders.spaced import split_spaced
from paytable_audit.model.document import Row
from paytable_audit.model.place import SetAside

Rule = tuple[float, float, float]
"""A ruling line: where it lies, and from where to where it runs."""


def unwrap(lines: list[Line], rules: Sequence[Rule]) -> list[Line]:
    """Join the lines of each table row whose cells wrap."""
    bands = _bands(with_whole_corners(lines), rules)
    return _with_centred_labels([line for band in bands for line in _rejoined(band)])


def _with_centred_labels(lines: list[Line]) -> list[Line]:
    """A label that is centred beside several rows may fall between two of them. It joins the upper one."""
    joined = lines[:1]
    for line, below in zip(lines[1:], [*lines[2:], []], strict=False):
        above, height = joined[-1], line[0].bottom - line[0].top
        is_between = len(line) < len(above) > 1 and len(below) > 1 and level(below) - level(above) < 2.6 * height
        if is_between and not any(w.left < o.right and o.left < w.right for w in line for o in (*above, *below)):
            joined[-1] = sorted([*above, *line], key=lambda word: word.left)
        else:
            joined.append(line)
    return joined


def _bands(lines: list[Line], rules: Sequence[Rule]) -> Iterator[list[Line]]:
    """Lines between the same two rules or, without rules, set closer together than rows are."""
    levels = [level(line) for line in lines]
    steps = [b - a for (a, one), (b, other) in pairwise(zip(levels, lines, strict=True)) if len(one) > 1 < len(other)]
    pitch = sorted(steps)[len(steps) * 2 // 3] if steps else 0
    numbers, number = [0], 0
    for (above, one), (below, other) in pairwise(zip(levels, lines, strict=True)):
        left, right = min(one[0].left, other[0].left), max(one[-1].right, other[-1].right)
        across = [y for y, start, end in rules if start < right and end > left]
        height = median(word.bottom - word.top for word in other)
        if len(across) >= 4 and min(across) < above and max(across) > below:
            number += any(above < y < below for y in across)
        else:
            number += below - above > min(0.85 * pitch, 1.35 * height)
        numbers.append(number)
    for _, band in groupby(zip(numbers, lines, strict=False), key=lambda pair: pair[0]):
        yield [line for _, line in band]


def _rejoined(band: list[Line]) -> list[Line]:
    stacks = _stacks(band) if 1 < len(band) <= 7 else []
    line = [word for word in map(_as_one_cell, stacks) if word]
    if len(stacks) < 2 or len(line) < len(stacks):
        return band
    are_rows = all(len(stack) > 1 for stack in stacks) and len(band[0]) == len(band[-1]) and is_figure(band[-1][-1])
    return band if are_rows else [line]


def _stacks(band: list[Line]) -> list[list[Word]]:
    """Words that stand over one another, from the top down."""
    stacks: list[list[Word]] = []
    for word in sorted((word for line in band for word in line), key=lambda word: word.left):
        if stacks and word.left < max(other.right for other in stacks[-1]):
            stacks[-1].append(word)
        else:
            stacks.append([word])
    return [sorted(stack, key=lambda word: word.top) for stack in stacks]


def _as_one_cell(stack: list[Word]) -> Word | None:
    """A wrapped figure, list or label. None if these are cells of several rows."""
    texts = [word.cell.text for word in stack]
    if len(stack) > 1 and FIGURE.fullmatch("".join(texts)):
        return merged(stack, "")
    is_list = all(text.endswith((",", "·", ";")) and " " in text for text in texts[:-1])
    is_words = not any(map(FIGURE.fullmatch, texts[1:])) and all(re.search(r"[^\W\dxX]", t) for t in texts[1:])
    return merged(stack, " ") if is_list or is_words else None


class Pages:
    """Takes pages in order, and gives the rows of them all."""

    def __init__(self) -> None:
        self.set_aside: list[SetAside] = []
        self._rows: list[Row] = []
        self._last: _Table | None = None

    def add_text(self, rows: list[Row]) -> None:
        self._rows += rows
        self._last = None

    def add(self, lines: list[Line]) -> None:
        numbers = [line for line in (*lines[:1], *lines[1:][-1:]) if _is_page_number(line)]
        self.set_aside += [SetAside("a page number", line[0].cell.text, line[0].cell.location) for line in numbers]
        found = list(regions([line for line in lines if line not in numbers]))
        carried, self._last = self._last, None
        for at, region in enumerate(found):
            if len(region) == 1 and (len(region[0]) == 1 or (at in (0, len(found) - 1) and _is_furniture(region[0]))):
                self._rows.append([merged(region[0], "  ").cell])
                continue
            if carried and carried.widen(region):
                self._last = carried
            else:
                columns = carried.columns if carried and carried.columns and fits(region, carried.columns) else None
                self._last = _Table(region, columns or columns_of(region))
                self._rows += self._last.rows
            carried = None

    def rows(self) -> list[Row]:
        return split_spaced(self._rows)


def _is_page_number(line: Line) -> bool:
    return len(line) == 1 and line[0].cell.text.strip("-– ") == str(line[0].cell.location.page)


def _is_furniture(line: Line) -> bool:
    """A page header or footer in two or three parts."""
    return len(line) <= 3 and not any(is_figure(word) and not word.cell.text.isdecimal() for word in line)


class _Table:
    def __init__(self, lines: list[Line], columns: list[Column] | None) -> None:
        self.columns = columns
        self.rows = place(lines, columns)
        self._depths = [level(line) - level(lines[0]) for line in lines]

    def widen(self, lines: list[Line]) -> bool:
        """Take on further columns, printed on the next page without the row labels."""
        numbers = [_number(cell.text) for cell in (self.rows[0][-1], *(word.cell for word in lines[0]))]
        if None in numbers or len(self.rows) < 2 or len(self.rows[0]) < 3:
            return False
        if any(b != (a or 0) + 1 for a, b in pairwise(numbers)):
            return False
        columns = columns_of(lines)
        slack = (self._depths[1] - self._depths[0]) / 3
        depths = [level(line) - level(lines[0]) for line in lines]
        homes = [next((at for at, own in enumerate(self._depths) if abs(own - d) < slack), -1) for d in depths]
        if columns is None or len(columns) != len(lines[0]) or -1 in homes:
            return False
        width = len(self.rows[0])
        for home, more in zip(homes, place(lines, columns), strict=True):
            row = self.rows[home]
            row += [row[0]._replace(text="", doubt=None)] * (width - len(row)) + more
        self.columns = None
        return True


def _number(header: str) -> int | None:
    numbers = re.findall(r"[0-9][0-9.,]*", header)
    return int(numbers[0]) if len(numbers) == 1 and numbers[0].isdecimal() and len(numbers[0]) < 4 else None
