"""Lines that each give one payout and its chance, in any order: `Green: 2% chance, pays 15x`."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from paytable_audit.games.axes import MODE
from paytable_audit.model.document import Cell, Row
from paytable_audit.reader.blocks import Grid
from paytable_audit.reader.facts.declarations import is_in_passing
from paytable_audit.reader.text.phrases import read_phrase
from paytable_audit.reader.text.vocabulary import words_of

_FEWEST = 3
_LONGEST = 100
_PAYOUT = re.compile(r"(?<![\w.,])(?:\d[\d,.]*[x×]|[x×]\d(?:[\d,.]*\d)?|\d[\d,.]* (?:to|for) 1)(?!\w|[.,]\d)")
_CHANCE = re.compile(r"(?<![\w.,])(?:\d[\d,.]* ?%|\d+/\d+|1 in \d(?:[\d,.]*\d)?)(?!\w|[.,]\d)")
_LABEL = re.compile(r"\W*(.+?) ?(?:[:=→(]| [-–—] )")


def grids_in(lines: Sequence[tuple[int, Cell]]) -> Iterator[tuple[int, Grid]]:
    """Each run of such lines, as the table that it amounts to. `lines` come with their positions."""
    rows = [(position, row) for position, line in lines if (row := _row(line))]
    for _, adjacent in groupby(enumerate(rows), key=lambda each: each[1][0] - each[0]):
        run = [each for _, each in adjacent]
        if len(run) >= _FEWEST:
            position, (first, *_) = run[0]
            header = [first._replace(text=text) for text in ("", "chance", "multiplier")]
            yield position, Grid(header, [row for _, row in run])


def _row(line: Cell) -> Row | None:
    if len(line.text) > _LONGEST or line.heading:
        return None
    payouts, chances = list(_PAYOUT.finditer(line.text)), list(_CHANCE.finditer(line.text))
    if len(payouts) != 1 or len(chances) != 1:
        return None
    phrase = read_phrase(line.text)
    if not phrase.has("chance", "one_in") or phrase.has("rtp", "edge", "losing", "max") or is_in_passing(phrase):
        return None
    if phrase.settings.keys() - {MODE, *words_of("things")}:
        return None  # it speaks of a bet whose odds follow from its game
    label = _LABEL.match(line.text[: min(payouts[0].start(), chances[0].start())])
    texts = label[1] if label else "", chances[0][0], payouts[0][0]
    return [line._replace(text=text, location=line.location.part(at)) for at, text in enumerate(texts, 1)]
