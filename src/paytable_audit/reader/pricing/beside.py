"""The chances, weights, returns and wins that stand beside payouts."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from paytable_audit.games.base import Board, Game
from paytable_audit.model.document import Cell
from paytable_audit.model.place import Remark, UnreadableError
from paytable_audit.model.table import Basis, Measure, Printed, Quantity, Rank
from paytable_audit.reader.hints import Fact
from paytable_audit.reader.pricing import odds
from paytable_audit.reader.shapes.proposal import Beside
from paytable_audit.reader.text.cells import Kind, kind_of
from paytable_audit.reader.text.claims import find_claim
from paytable_audit.reader.text.numbers import read_quantity
from paytable_audit.reader.text.phrases import read_phrase
from paytable_audit.reader.text.terms import stake_in
from paytable_audit.reader.text.vocabulary import words_of

_COUNTS = (Measure.WEIGHT, Measure.WINNERS)


class Column(NamedTuple):
    beside: Beside
    mark: str | None  # its decimal mark
    tickets: int | None = None  # what its counts are out of, where that is stated
    is_whole: bool = False  # its counts cover every outcome, the losing ones too
    is_told_tickets: bool = False  # a site file gives `tickets`, so that even weights are out of that


@dataclass
class Companions:
    """What stands beside one ladder or board."""

    each: list[tuple[Printed, ...]]  # for each of its figures
    whole: list[Printed] = field(default_factory=list)  # for all of them together
    claim: Fact | None = None
    unchecked: list[Remark] = field(default_factory=list)


def companions(game: Game, columns: Sequence[Column], rows: Sequence[int], count: int) -> Companions:
    """`rows` make the series, which has `count` figures."""
    found = Companions([()] * count)
    for column in columns:
        _add(game, column, [cell for row in rows for cell in column.beside.cells[row]], found)
    return found


def _add(game: Game, column: Column, cells: list[Cell], found: Companions) -> None:
    """A column may give a claim, one figure for the whole series, or one for each payout."""
    beside, count = column.beside, len(found.each)
    stated = [cell for cell in cells if kind_of(cell) is not Kind.BLANK]
    is_constant = len({cell.text for cell in stated}) == 1
    is_one = count > 1 and len({cell.location for cell in stated}) == 1
    may_claim = is_constant and (isinstance(game, Board) or len(stated) > 1 or is_one)
    if may_claim and (claim := _claim(beside, stated[0])):
        found.claim = found.claim or claim
    elif is_one:
        found.whole += filter(None, _printed(game, column, stated[:1], found))
    elif len(cells) == count and not beside.is_shared:
        printed = _printed(game, column, cells, found)
        found.each = [(*old, new) if new else old for old, new in zip(found.each, printed, strict=True)]
    elif stated:
        _refuse_misfit(beside.measure, stated, count)


def _refuse_misfit(measure: Measure, stated: list[Cell], payouts: int) -> None:
    """A return rests on its weights. Chances are only checked, unless there are several lists to choose from."""
    are_rivals = measure.is_odds and len(stated) >= 2 * payouts > 2
    if measure in _COUNTS or are_rivals:
        what = "weights" if measure in _COUNTS else "chances"
        raise UnreadableError(f"{len(stated)} {what} stand beside {payouts} payouts; give one each", stated[0].location)


def _claim(column: Beside, cell: Cell) -> Fact | None:
    """A return that is printed once for a board, or alike for a whole ladder, is the claim for it."""
    title = read_phrase(column.title)
    if column.measure is not Measure.RETURN or cell.doubt or title.has("fair"):
        return None
    if not title.has("rtp", "edge") and "%" not in cell.text + column.title:
        return None
    claim = find_claim(read_phrase(f"{'house edge' if title.has('edge') else 'RTP'}: {cell.text}").tokens)
    return Fact(claim, Rank.DECLARED, cell.location) if claim else None


def _printed(game: Game, column: Column, cells: Sequence[Cell], found: Companions) -> list[Printed | None]:
    measure, title = column.beside.measure, column.beside.title
    stake = stake_in(read_phrase(title))
    quantities = [_quantity(game, column, cell, found) for cell in cells]
    known = [each for each in quantities if each]
    if not known or (measure is Measure.WIN and stake is None):
        return [None] * len(cells)
    if measure.is_odds:
        known = _as_odds(game, column, known)
        measure = Measure.WEIGHT if known[0].basis is Basis.WEIGHT else Measure.CHANCE
    worked = iter(known)
    return [each and Printed(measure, title, next(worked), stake=Fraction(stake or 0) or None) for each in quantities]


def _as_odds(game: Game, column: Column, printed: list[Quantity]) -> list[Quantity]:
    """Chances or weights, however they were put."""
    measure = column.beside.measure
    if measure is Measure.STEP_CHANCE:
        return [each._replace(basis=Basis.STEP) for each in printed]
    if measure is Measure.LOSING_CHANCE:
        return list(map(odds.complement, printed))
    if measure is Measure.CUMULATIVE and isinstance(game, Board):
        return odds.differences(printed, column.tickets) or printed
    if measure not in _COUNTS:
        is_losing = read_phrase(column.beside.title).has("danger", "losing")
        return [each._replace(basis=Basis.LOSS) for each in printed] if is_losing else printed
    if column.tickets and (measure is Measure.WINNERS or game.has_row_bets or column.is_told_tickets):
        return odds.out_of(printed, Fraction(column.tickets))
    counts_all = column.is_whole or read_phrase(column.beside.title).has(*words_of("tallied"))
    if measure is Measure.WINNERS and not counts_all:
        raise odds.unstated_tickets("these counts leave out the outcomes that win nothing")
    if not game.has_row_bets:
        return odds.as_weights(printed)
    everything = (cell for cells in column.beside.cells for cell in cells if kind_of(cell) is not Kind.BLANK)
    return odds.out_of(printed, odds.sum_of([read_quantity(cell, column.mark) for cell in everything]))


def _quantity(game: Game, column: Column, cell: Cell, found: Companions) -> Quantity | None:
    """A figure that is only there to be checked may be damaged; one that the return rests on may not."""
    title, kind = column.beside.title, kind_of(cell)
    if kind is Kind.BLANK:
        return None
    if "1 in" in title.lower() and kind is not Kind.SHARE:
        cell = cell._replace(text=f"1 in {cell.text}")
    try:
        return read_quantity(cell, column.mark, percent="%" in title and kind is not Kind.MARKED)
    except UnreadableError as error:
        if column.beside.measure in _COUNTS or (column.beside.measure.is_odds and game.is_generic):
            raise
        found.unchecked.append(Remark(f"not checked: {error.problem.message}", cell.location))
        return None
