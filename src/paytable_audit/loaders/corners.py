"""Rejoin a table's corner cell, such as `Mines / Gems`, where it wraps above or below the rest of its header."""

import re
from collections.abc import Iterable
from itertools import takewhile

from paytable_audit.loaders.geometry import Line, Word, is_figure, level, merged

_TWO_AXES = re.compile(r"[^\W\d].*[/\\].*[^\W\d].*")
_LEADING = 1.6  # type heights: the lines of one cell are never further apart
_REACH = 2  # lines, above and below


def with_whole_corners(lines: list[Line]) -> list[Line]:
    joined: list[Line] = []
    at = 0
    while at < len(lines):
        line = lines[at]
        above, below = _wrapped(line, joined[-_REACH:], lines[at + 1 : at + _REACH + 2])
        if above or below:
            own = line[:1] if _is_label(line[0]) else []
            corner = merged([*above, *own, *below], " ")
            line = [corner._replace(top=line[-1].top, bottom=line[-1].bottom), *line[len(own) :]]
            del joined[len(joined) - len(above) :]
        joined.append(line)
        at += 1 + len(below)
    return joined


def _wrapped(header: Line, before: list[Line], after: list[Line]) -> tuple[list[Word], list[Word]]:
    """The words above and below a header that belong to its corner. A title or a subheading does not."""
    if len(header) < 3 or not any(len(line) > 1 for line in after):
        return [], []
    own = header[:1] if _is_label(header[0]) else []
    above = _stacked(reversed(before), header, header[len(own)].left)[::-1]
    below = _stacked(after[:_REACH], header, header[len(own)].left)
    if _names_two_axes(own):
        return [], []
    for count in range(min(len(below), len(above)), len(above) + 1):  # centred, or else as few as will do
        if _names_two_axes([*above[len(above) - count :], *own, *below]):
            return above[len(above) - count :], below
    if _names_two_axes([*own, *below]):
        return [], below
    is_centred = not own and above and below and below[0].middle - above[-1].middle < _LEADING * below[0].height
    return (above[-1:], below[:1]) if is_centred else ([], [])


def _stacked(lines: Iterable[Line], header: Line, edge: float) -> list[Word]:
    """Lone labels, one close upon the other, that stay to the left of the header's first column."""
    stack: list[Word] = []
    last = level(header)
    for (word,) in takewhile(lambda line: len(line) == 1, lines):
        if not _is_label(word) or word.right > edge or abs(word.middle - last) > _LEADING * word.height:
            break
        stack.append(word)
        last = word.middle
    return stack


def _is_label(word: Word) -> bool:
    return not is_figure(word) and not word.cell.text[:1].isdecimal()


def _names_two_axes(words: list[Word]) -> bool:
    return bool(_TWO_AXES.fullmatch(" ".join(word.cell.text for word in words)))
