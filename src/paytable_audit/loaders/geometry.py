"""Put words that know their boxes into rows and columns. Serves PDFs, OCR and text laid out with spaces."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from paytable_audit.model.document import Cell, Row
from paytable_audit.model.place import Box

FIGURE = re.compile(r"[xX×]? ?[-+]?[0-9]+(?:[,.'’ \u00a0\u2009\u202f][0-9]{3})*(?:[.,][0-9]+)? ?[kKM]?[xX×%]?")
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
"""A footnote's digit is written so, that it may never pass for a part of the figure before it."""


class Word(NamedTuple):
    """A cell, and its extent on a page that has been turned upright."""

    cell: Cell
    left: float
    top: float
    right: float
    bottom: float

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def box(self) -> Box:
        return self.left, self.top, self.right, self.bottom


Line = list[Word]
Column = tuple[float, float]


def level(line: Line) -> float:
    return median(word.middle for word in line)


def is_figure(word: Word) -> bool:
    return bool(FIGURE.fullmatch(word.cell.text))


def lines_of(words: Sequence[Word]) -> list[Line]:
    lines: list[Line] = []
    for word in sorted(words, key=lambda word: word.middle):
        last = lines[-1] if lines else None
        if last and word.middle - last[len(last) // 2].middle < 0.4 * min(word.height, last[0].height):
            last.append(word)
        else:
            lines.append([word])
    return [sorted(line, key=lambda word: word.left) for line in lines]


def regions(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """Runs of lines that may form one table. A line of text stands alone."""
    run: list[Line] = []
    for line in lines:
        is_text = len(line) == 1 and not is_figure(line[0]) and not (run and line[0].cell.doubt)
        far = bool(run) and line[0].top - run[-1][0].bottom > 3 * line[0].height
        wordy = not any(is_figure(word) or word.cell.doubt for word in line)
        if run and (is_text or far or (wordy and any(map(is_figure, run[-1])) and len(line) > 1)):
            yield run
            run = []
        if is_text:
            yield [line]
        else:
            run.append(line)
    if run:
        yield run


def aligned_rows(lines: Sequence[Line]) -> list[Row]:
    return [row for region in regions(lines) for row in place(region, columns_of(region))]


def _overlap(word: Word, column: Column) -> float:
    return min(word.right, column[1]) - max(word.left, column[0])


def _touched(word: Word, columns: Sequence[Column]) -> list[int]:
    return [at for at, column in enumerate(columns) if _overlap(word, column) > 0]


def _home(word: Word, columns: Sequence[Column]) -> int:
    return max(range(len(columns)), key=lambda at: _overlap(word, columns[at]))


def columns_of(lines: Sequence[Line]) -> list[Column] | None:
    """The columns that these lines share; None where they are ragged."""
    columns: list[Column] = []
    for line in sorted(lines, key=lambda line: (-sum(map(is_figure, line)), -len(line))):
        touched = [_touched(word, columns) for word in line]
        if len(line) == len(columns) and all(hit in ([], [at]) for at, hit in enumerate(touched)):
            touched = [[at] for at in range(len(line))]  # a header set left over figures set right
        alone = [hit[0] for hit in touched if len(hit) == 1]
        if len(set(alone)) < len(alone) and 2 * sum(map(is_figure, line)) > len(line):
            return None
        for word, hit in zip(line, touched, strict=True):
            if len(hit) == 1:
                columns[hit[0]] = min(word.left, columns[hit[0]][0]), max(word.right, columns[hit[0]][1])
        columns = sorted([*columns, *((w.left, w.right) for w, hit in zip(line, touched, strict=True) if not hit)])
    return columns


def fits(lines: Sequence[Line], columns: Sequence[Column]) -> bool:
    """Whether every word stands in exactly one of these columns, and alone."""
    for line in lines:
        hits = [_touched(word, columns) for word in line]
        if any(len(hit) != 1 for hit in hits) or len({hit[0] for hit in hits}) < len(line):
            return False
    return True


def place(lines: Sequence[Line], columns: Sequence[Column] | None) -> list[Row]:
    """Each line as a row, with an empty cell where it skips a column."""
    rows = []
    for line in lines:
        cells = [word.cell for word in line]
        if columns is None or len(line) == len(columns) or (len(lines) == 1 and len(columns) == 1):
            rows.append(cells)
            continue
        homes = [_home(word, columns) for word in line]
        if any(a >= b for a, b in pairwise(homes)) and any(map(is_figure, line)):
            rows.append(cells)
            continue
        row = [Cell("", cells[0].location)] * len(columns)
        for home, cell in zip(homes, cells, strict=True):
            row[home] = cell._replace(text=f"{row[home].text} {cell.text}".strip(), doubt=cell.doubt or row[home].doubt)
        rows.append(row)
    return rows


def merged(words: Sequence[Word], glue: str) -> Word:
    """Several words as one, with a box around them all."""
    boxes = [word.cell.location.box for word in words if word.cell.location.box]
    location = words[0].cell.location
    if boxes:
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        location = location._replace(box=(min(lefts), min(tops), max(rights), max(bottoms)))
    doubt = next((word.cell.doubt for word in words if word.cell.doubt), None)
    _, lefts, tops, rights, bottoms = zip(*words, strict=True)
    cell = Cell(glue.join(word.cell.text for word in words), location, doubt)
    return Word(cell, min(lefts), min(tops), max(rights), max(bottoms))
