"""The chances, weights, returns and wins that stand beside payouts."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import chain
from typing import NamedTuple

from paytable_audit.games.base import Board, Game
from paytable_audit.model.document import Cell
from paytable_audit.model.place import Remark, UnreadableError
from paytable_audit.model.table import Basis, Measure, Printed, Quantity, Rank
from paytable_audit.reader.hints import Fact
from paytable_audit.reader.pricing import odds
from paytable_audit.reader.series import Beside
from paytable_audit.reader.text.cells import Kind, kind_of
from paytable_audit.reader.text.claims import find_claim
from paytable_audit.reader.text.numbers import read_quantity, scan_odds
from paytable_audit.reader.text.phrases import Phrase, read_phrase
from paytable_audit.reader.text.terms import stake_in
from paytable_audit.reader.text.vocabulary import words_of

Marked = tuple[Beside, str | None]
"""A column with its decimal mark."""

_COUNTS = (Measure.WEIGHT, Measure.WINNERS)


class Counts(NamedTuple):
    """What counts of winners are out of."""

    tickets: int | None = None
    is_whole: bool = False  # they cover every outcome, the losing ones too
    is_told: bool = False  # a site file gives `tickets`, so that even weights are out of that


@dataclass
class Companions:
    """What stands beside one ladder or board."""

    each: list[tuple[Printed, ...]]  # for each of its figures
    whole: list[Printed] = field(default_factory=list)  # for all of them together
    unchecked: list[Remark] = field(default_factory=list)


def claim_beside(game: Game, column: Beside, rows: Sequence[int]) -> Fact | None:
    """A return that is printed once for a board, or alike for a whole ladder, is the claim for it."""
    stated = [column.cells[row] for row in rows if kind_of(column.cells[row]) is not Kind.BLANK]
    if column.holds is not Measure.RETURN or len({cell.text for cell in stated}) != 1 or stated[0].doubt:
        return None
    title, text = read_phrase(column.title), stated[0].text
    is_named = title.has("rtp", "edge") or "%" in text + column.title
    if not is_named or title.has("fair") or not (stated[1:] or isinstance(game, Board)):
        return None
    claim = find_claim(read_phrase(f"{'house edge' if title.has('edge') else 'RTP'}: {text}"))
    return Fact(claim, Rank.DECLARED, stated[0].location) if claim else None


def companions(game: Game, columns: Sequence[Marked], rows: Sequence[int], counts: Callable[[], Counts]) -> Companions:
    """A column may give a figure for the whole run, or one for each payout."""
    found = Companions([()] * len(rows))
    for column, mark in columns:
        if not isinstance(column.holds, Measure) or claim_beside(game, column, rows):
            continue
        reader = _ColumnReader(game, column, column.holds, read_phrase(column.title), mark, counts, found.unchecked)
        cells = [column.cells[row] for row in rows]
        stated = [cell for cell in cells if kind_of(cell) is not Kind.BLANK]
        if len({cell.location for cell in stated}) == 1 < len(stated):
            found.whole += chain(*reader.printed(stated[:1]))
        elif not column.is_shared:
            found.each = [old + new for old, new in zip(found.each, reader.printed(cells), strict=True)]
    return found


class _ColumnReader(NamedTuple):
    game: Game
    column: Beside
    measure: Measure
    title: Phrase
    mark: str | None
    counts: Callable[[], Counts]
    unchecked: list[Remark]

    def printed(self, cells: Sequence[Cell]) -> list[tuple[Printed, ...]]:
        """One for each cell, or none."""
        measure, stake = self.measure, Fraction(stake_in(self.title) or 0) or None
        quantities = [None if kind_of(cell) is Kind.BLANK else self._quantity(cell) for cell in cells]
        known = [each for each in quantities if each]
        if not known or (measure is Measure.WIN and stake is None):
            return [()] * len(cells)
        if measure.is_odds:
            known = self._as_odds(known)
            measure = Measure.WEIGHT if known[0].basis is Basis.WEIGHT else Measure.CHANCE
        worked = iter(known)
        return [
            (Printed(measure, self.column.title, next(worked), stake=stake),) if each else () for each in quantities
        ]

    def _quantity(self, cell: Cell) -> Quantity | None:
        """A figure that is only there to be checked may be damaged; one that the return rests on may not."""
        kind, ratio = kind_of(cell), None if re.search("^1 ?:|/", cell.text) else scan_odds(cell.text)
        try:
            if self.title.has("one_in") and kind is not Kind.SHARE:
                cell = cell._replace(text=f"1 in {cell.text}")
            elif self.measure is Measure.CHANCE and self.title.has("odds") and ratio:
                return odds.chance_against(cell, ratio, self.mark)
            return read_quantity(cell, self.mark, percent="%" in self.title.text and kind is not Kind.MARKED)
        except UnreadableError as error:
            if self.measure in _COUNTS or (self.measure.is_odds and self.game.is_generic):
                raise
            self.unchecked.append(Remark(f"not checked: {error.problem.message}", cell.location))
            return None

    def _as_odds(self, printed: list[Quantity]) -> list[Quantity]:
        """Chances or weights, however they were put."""
        if self.measure is Measure.STEP_CHANCE:
            return [each._replace(basis=Basis.STEP) for each in printed]
        if self.measure is Measure.LOSING_CHANCE:
            return list(map(odds.complement, printed))
        if self.measure is Measure.CUMULATIVE and isinstance(self.game, Board):
            return odds.differences(printed, self.counts().tickets) or printed
        if self.measure in _COUNTS:
            return self._as_counts(printed, *self.counts())
        return [each._replace(basis=Basis.LOSS) for each in printed] if self.title.has("danger", "losing") else printed

    def _as_counts(self, printed: list[Quantity], tickets: int | None, is_whole: bool, is_told: bool) -> list[Quantity]:
        if tickets and (self.measure is Measure.WINNERS or self.game.has_row_bets or is_told):
            return odds.out_of(printed, Fraction(tickets))
        if self.measure is Measure.WINNERS and not (is_whole or self.title.has(*words_of("tallied"))):
            raise odds.unstated_tickets("these counts leave out the outcomes that win nothing")
        if not self.game.has_row_bets:
            return [each._replace(basis=Basis.WEIGHT) for each in printed]
        everything = (read_quantity(cell, self.mark) for cell in self.column.cells if kind_of(cell) is not Kind.BLANK)
        return odds.out_of(printed, sum((each.value for each in everything), Fraction()))
