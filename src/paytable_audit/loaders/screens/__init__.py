"""Tell a game's whole screen from a picture of a table, and take from a screen only its title, settings and table.

A screen is known by its field of pegs, its board of numbers or its betting controls. Anything else is passed on whole.
"""

import re
from itertools import chain
from typing import NamedTuple

from paytable_audit.loaders import boxes
from paytable_audit.loaders.geometry import Line, Word, columns_of, lines_of, place
from paytable_audit.loaders.ocr import Origin, Sight
from paytable_audit.loaders.ocr.cells import read_cells
from paytable_audit.loaders.ocr.engine import DETECTOR_PIXELS
from paytable_audit.loaders.ocr.ink import Pixels
from paytable_audit.loaders.options import Options
from paytable_audit.loaders.screens import lists, panel, pills, runs
from paytable_audit.loaders.screens.pegs import Pegs, find_pegs, paint_out
from paytable_audit.model.document import Row
from paytable_audit.model.place import Remark, SetAside

_PANEL_PIXELS = 1_200_000  # enough to find the larger type of a bet panel, in half the time
_CONTROL = "a control, balance or history on a game's screen"
_BOARD = "a number on a game's board"
_NO_PILLS = "the figures under the pegs do not form one even row; crop the picture to the table, or type it"


class _Table(NamedTuple):
    rows: list[Row]
    used: list[Word]
    problem: str | None = None


def read(picture: Pixels, origin: Origin, options: Options) -> Sight:
    pegs = find_pegs(picture)
    rows = pills.rows_under(picture, pegs, origin) if pegs else []
    if pegs and rows:
        picture = picture.copy()
        paint_out(picture, pegs)
    lines = read_cells(picture, origin, options.progress, _PANEL_PIXELS if rows else DETECTOR_PIXELS)
    words = [_in_pixels(word, origin) for line in lines for word in line]
    board = runs.number_board(words)
    table = _pills(rows, pegs, words, origin) if pegs else _other_table(words, board)
    if table is None:
        return Sight(lines=lines)
    rest = _without(words, [*board, *table.used])
    problems = [Remark(table.problem, origin.where)] if table.problem else []
    if runs.has_wide_table(rest):  # a page of rules, with a picture of the game beside its table
        return Sight([[], *table.rows], _only(lines, rest), _set_aside(_BOARD, board), problems)
    heads, controls = _title_and_settings(rest, picture, options)
    return Sight([*heads, *table.rows], [], _set_aside(_BOARD, board) + _set_aside(_CONTROL, controls), problems)


def _other_table(words: list[Word], board: list[Word]) -> _Table | None:
    """The table of a screen without pegs, which may be empty. None if the picture is no screen."""
    if board:
        return _Table(*lists.payout_list(_without(words, board)))
    if panel.has_controls(words) and not runs.has_columns(words):
        strip = runs.ordered_strip(words)
        lines = [line for line in (runs.labels_of(strip, words), strip) if line] if strip else []
        return _Table(place(lines, columns_of(lines)), list(chain(*lines)))
    return None


def _title_and_settings(words: list[Word], picture: Pixels, options: Options) -> tuple[list[Row], list[Word]]:
    """These as rows, and the words that are left."""
    settings, used = panel.settings(words, picture, options)
    titles = panel.titles(_without(words, used), options)
    return [[word.cell] for word in titles] + [[cell] for cell in settings], _without(words, used + titles)


def _in_pixels(word: Word, origin: Origin) -> Word:
    """The word with the extent of its ink in the picture."""
    assert word.cell.location.box is not None
    return Word(word.cell, *origin.pixels(word.cell.location.box))


def _without(words: list[Word], taken: list[Word]) -> list[Word]:
    gone = {word.box for word in taken}
    return [word for word in words if word.box not in gone]


def _pills(rows: list[Row], pegs: Pegs, words: list[Word], origin: Origin) -> _Table:
    if not rows:
        band = pegs.left, pegs.y, pegs.right, pegs.y + 3 * pegs.pitch
        digits = sum(
            len(re.findall(r"\d", word.cell.text)) for word in words if boxes.share_within(word.box, band) > 0.5
        )
        return _Table([], [], _NO_PILLS if digits > 4 else None)
    area = boxes.union(origin.pixels(cell.location.box) for row in rows for cell in row if cell.location.box)
    used = [word for word in words if boxes.holds(boxes.grown(area, pegs.pitch / 8), boxes.centre(word.box))]
    if len(rows) > 1:
        return _Table(
            [], used, f"{len(rows)} rows of pills lie under the pegs, and none is named; type them in a site file"
        )
    return _Table(rows, used)


def _only(lines: list[Line], words: list[Word]) -> list[Line]:
    kept = {word.cell for word in words}
    return lines_of([word for line in lines for word in line if word.cell in kept])


def _set_aside(reason: str, words: list[Word]) -> list[SetAside]:
    cells = [word.cell for word in words]
    return [SetAside(reason, cell.text, cell.location) for cell in cells if re.search(r"\d", cell.text)]
