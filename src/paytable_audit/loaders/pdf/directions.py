"""A page's glyphs as lines, whichever way the page and its labels are turned."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from statistics import median
from typing import NamedTuple

from paytable_audit.loaders import boxes
from paytable_audit.loaders.geometry import Line, Word, is_figure, level, lines_of
from paytable_audit.loaders.pages import Rule
from paytable_audit.loaders.pdf.glyphs import words_of
from paytable_audit.loaders.pdf.marks import Glyph, Paint, upright_box
from paytable_audit.model.place import Location

_SHORTEST_RULE = 4  # points
_HEADER_GAP = 3  # type heights between a turned header's foot and the first row


class Block(NamedTuple):
    """The lines that run in one direction."""

    angle: int
    lines: list[Line]
    rules: list[Rule]  # that run across


def blocks(glyphs: Sequence[Glyph], rules: Sequence[Paint], where: Location) -> tuple[list[Block], list[Word]]:
    """The blocks, with the page's main one last, and the words of watermarks."""
    turned: dict[int, list[Glyph]] = defaultdict(list)
    for glyph in glyphs:
        turned[glyph.angle].append(glyph)
    found, watermarks = [], []
    for angle, own in turned.items():
        across, down = _rules(rules, angle) if angle % 90 == 0 else ([], [])
        text, stamps = _without_stamps(own)
        watermarks += words_of(stamps, [], where)
        found.append(Block(angle, lines_of(words_of(text, down, where)), across))
    level_blocks = []
    for block in _with_labels_lent(found):
        if block.angle % 90:
            watermarks += chain(*block.lines)
        else:
            level_blocks.append(block)
    return level_blocks, watermarks


def _with_labels_lent(found: list[Block]) -> list[Block]:
    found = sorted(found, key=lambda block: (block.angle % 90 == 0, sum(map(len, block.lines)), block.angle == 0))
    if not found or found[-1].angle % 90:
        return found
    *others, main = found
    return [*(block if _is_table(block) else _lend_labels(block, main) for block in others), main]


def _without_stamps(glyphs: list[Glyph]) -> tuple[list[Glyph], list[Glyph]]:
    sizes = _stamp_sizes(glyphs)
    return [g for g in glyphs if round(g.size) not in sizes], [g for g in glyphs if round(g.size) in sizes]


def _rules(paints: Sequence[Paint], angle: int) -> tuple[list[Rule], list[Rule]]:
    across, down = [], []
    for paint in paints:
        left, top, right, bottom = upright_box(paint.box, angle)
        if right - left > _SHORTEST_RULE:
            across += [(top, left, right), (bottom, left, right)]
        elif bottom - top > _SHORTEST_RULE:
            down.append(((left + right) / 2, top, bottom))
    return across, down


def _stamp_sizes(glyphs: list[Glyph]) -> set[int]:
    """The sizes of type so large that it lies over other text."""
    usual = median(glyph.size for glyph in glyphs)
    large = [(glyph.size, glyph.extent()) for glyph in glyphs if glyph.size > 1.8 * usual][:200]
    small = [glyph.centre for glyph in glyphs if large and glyph.size < 1.5 * usual and not glyph.text.isspace()]
    return {round(size) for size, box in large if any(boxes.holds(box, centre) for centre in small)}


def _is_table(block: Block) -> bool:
    return sum(len(line) > 1 and any(map(is_figure, line)) for line in block.lines) > 1 or any(
        sum(map(is_figure, line)) > 3 for line in block.lines
    )


def _lend_labels(block: Block, main: Block) -> Block:
    """Move turned words that label the main block's columns or rows into its lines. The rest stay."""
    words = [word for line in block.lines for word in line]
    shown = {_as_shown(word, block.angle, main.angle): word for word in words}
    lent: list[Word] = []
    for row in _side_by_side(list(shown)):
        if _add_header(row, main.lines):
            lent += row
    if block.angle % 90 == 0:
        lent += [label for label in shown if label not in lent and _add_row_label(label, main.lines)]
    return block._replace(lines=lines_of([word for label, word in shown.items() if label not in lent]))


def _as_shown(word: Word, angle: int, main: int) -> Word:
    """A turned word's extent in the main direction. A slanted one stands over the column at its foot."""
    assert word.cell.location.box is not None
    left, top, right, bottom = upright_box(word.cell.location.box, main)
    if angle % 90:
        rises = (angle - main) % 180 < 90
        left, right = (left, left + word.height) if rises else (right - word.height, right)
    return Word(word.cell, left, top, right, bottom)


def _side_by_side(labels: list[Word]) -> list[list[Word]]:
    rows: list[list[Word]] = []
    for label in sorted(labels, key=lambda label: label.top):
        if rows and label.top < rows[-1][0].bottom:
            rows[-1].append(label)
        else:
            rows.append([label])
    return [sorted(row, key=lambda label: label.left) for row in rows]


def _add_header(labels: list[Word], lines: list[Line]) -> bool:
    """Turned labels side by side, just above a row, are a header. Level words among them are its corner."""
    left, top, right, bottom = boxes.union(label.box for label in labels)
    start, first = (bisect_right(lines, edge, key=level) for edge in (top, bottom))
    if len({label.cell.text for label in labels}) < 2 or first == len(lines) or len(lines[first]) < 2:
        return False
    height, corner = lines[first][0].height, list(chain(*lines[start:first]))
    is_crossed = any(word.right > left and word.left < right for word in corner)
    if is_crossed or lines[first][0].top - bottom > _HEADER_GAP * height:
        return False
    header = [word._replace(top=bottom - height, bottom=bottom) for word in (*corner, *labels)]
    lines[start:first] = [sorted(header, key=lambda word: word.left)]
    return True


def _add_row_label(label: Word, lines: list[Line]) -> bool:
    """A label turned beside some rows names their axis if the corner above is empty, and otherwise their setting."""
    rows = [
        at for at, line in enumerate(lines) if len(line) > 1 and abs(level(line) - label.middle) < 2 * line[0].height
    ]
    if not rows:
        return False
    at = min(rows, key=lambda at: abs(level(lines[at]) - label.middle))
    key = lines[at][0]
    if not 0 < key.left - label.right < 12 * key.height:
        return False
    head = at
    while head > 0 and is_figure(lines[head][0]) and lines[head][0].left < key.right:
        head -= 1
    if len(lines[head]) > 1 and lines[head][0].left > key.right:
        at, label = head, label._replace(left=key.left, right=key.right)
    elif lines[head][0].left > label.right:  # no column is headed for it
        return False
    lines[at].insert(0, label._replace(top=lines[at][0].top, bottom=lines[at][0].bottom))
    return True
