"""Tell the runs of figures on a screen apart: a board of numbers, a table, and a strip of past results."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from paytable_audit.loaders import boxes
from paytable_audit.loaders.geometry import Line, Word, is_figure, lines_of

_FEWEST_TILES = 10  # with both neighbours read, of a board's 25 or more
_FEWEST_IN_A_RUN = 5


def screen_lines(words: list[Word]) -> list[Line]:
    """Lines of words whose extents are their ink alone, and so differ with their letters."""
    padded = {
        word._replace(top=word.top - word.height / 3, bottom=word.bottom + word.height / 3): word for word in words
    }
    return [[padded[word] for word in line] for line in lines_of(list(padded))]


def number_board(words: list[Word]) -> list[Word]:
    """The words on a board whose tiles count up across and then down, such as 1 to 80 in rows of ten."""
    tiles: dict[int, list[Word]] = defaultdict(list)
    for word in words:
        if re.fullmatch("[0-9]{1,2}", word.cell.text):
            tiles[int(word.cell.text)].append(word)
    corners = max((list(_corners(tiles, across)) for across in range(4, 21)), key=len)
    if len(corners) < _FEWEST_TILES:
        return []
    area = boxes.union(tile.box for corner in corners for tile in corner)
    return [word for word in words if boxes.holds(area, boxes.centre(word.box))]


def _corners(tiles: dict[int, list[Word]], across: int) -> Iterator[tuple[Word, Word, Word]]:
    """Each tile with the one beside it and the one under it, if rows are this long."""
    for number, same in tiles.items():
        for tile in same:
            beside = next((other for other in tiles.get(number + 1, []) if _is_beside(tile, other)), None)
            under = next((other for other in tiles.get(number + across, []) if _is_under(tile, other)), None)
            if beside and under:
                yield tile, beside, under


def _is_beside(one: Word, other: Word) -> bool:
    return abs(one.middle - other.middle) < one.height and 0 < other.left - one.right < 8 * one.height


def _is_under(one: Word, other: Word) -> bool:
    return one.left < other.right and other.left < one.right and 0 < other.top - one.bottom < 7 * one.height


def has_wide_table(words: list[Word]) -> bool:
    """Whether several lines hold many figures each. Numbers that only count up are tiles or buttons."""
    counts = [
        sum(is_figure(word) and not _counts_up(before, word) for before, word in pairwise(line))
        for line in screen_lines(words)
    ]
    return sum(count >= _FEWEST_IN_A_RUN for count in counts) > 1


def _counts_up(before: Word, word: Word) -> bool:
    texts = before.cell.text, word.cell.text
    return all(map(str.isdecimal, texts)) and 0 < int(texts[1]) - int(texts[0]) <= 2


def has_columns(words: list[Word]) -> bool:
    """Whether figures stand in a table's columns, or in one column in order of size."""
    figures = [word for word in words if is_figure(word)]
    turned = [Word(word.cell, word.top, word.left, word.bottom, word.right) for word in figures]
    columns = [column for column in screen_lines(turned) if len(column) >= _FEWEST_IN_A_RUN - 1]
    return len(columns) > 1 or any(map(_is_ordered, columns))


def ordered_strip(words: list[Word]) -> list[Word]:
    """The one evenly spaced line of multipliers that rises, falls or mirrors itself. Past results do none of these."""
    strips = []
    for line in screen_lines([word for word in words if is_figure(word) or word.cell.doubt]):
        strips += [run for run in _even_runs(line) if len(run) >= _FEWEST_IN_A_RUN and _is_ordered(run)]
    marked = [strip for strip in strips if sum(not word.cell.text.isdecimal() for word in strip) > 1]  # not stakes
    return max(marked, key=len, default=[])


def labels_of(strip: list[Word], words: list[Word]) -> list[Word]:
    """The counts just over or under a strip, which say where a ladder that has been scrolled begins."""
    left, top, right, bottom = boxes.union(word.box for word in strip)
    area = boxes.grown((left, top, right, bottom), 3 * (bottom - top))
    near = [word for word in words if word not in strip and boxes.holds(area, boxes.centre(word.box))]
    labels = max(screen_lines([word for word in near if re.search(r"\d", word.cell.text)]), key=len, default=[])
    return labels if 2 * len(labels) > len(strip) else []


def _even_runs(line: Line) -> list[Line]:
    """A line, split where a gap is too wide for one figure to have been missed in it."""
    steps = [boxes.centre(b.box)[0] - boxes.centre(a.box)[0] for a, b in pairwise(line)]
    found = [line[:1]]
    for step, word in zip(steps, line[1:], strict=True):
        if step > 2.5 * median(steps):
            found.append([])
        elif step > 1.6 * median(steps):
            doubt = "OCR found no figure in the gap before this one; crop the picture to the table"
            word = word._replace(cell=word.cell._replace(doubt=doubt))
        found[-1].append(word)
    return found


def _is_ordered(run: Line) -> bool:
    """Allows for one figure out of place, which may be the typo that an audit is to find."""
    values = [
        float(number[0]) for word in run if (number := re.search(r"[0-9]+(\.[0-9]+)?", word.cell.text.replace(",", "")))
    ]
    slips = int(len(values) > _FEWEST_IN_A_RUN + 1)
    rises, falls = (sum(a < b for a, b in pairwise(order)) for order in (values, values[::-1]))
    unmatched = sum(a != b for a, b in zip(values, values[::-1], strict=True)) // 2
    return max(rises, falls) >= len(values) - 1 - slips or (unmatched <= slips and len(set(values)) > 2)
