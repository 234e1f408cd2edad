"""The chances, weights, returns and wins that stand beside payouts."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from paytable_audit.games.base import Board, Game
from paytable_audit.model.document import Cell
from paytable_audit.model.place import Remark, UnreadableError
from paytable_audit.model.table import Basis, Measure, Printed, Quantity, Rank
from paytable_audit.reader.hints import Fact
from paytable_audit.reader.shapes.proposal import Beside
from paytable_audit.reader.text.cells import Kind, kind_of
from paytable_audit.reader.text.claims import find_claim
from paytable_audit.reader.text.numbers import read_quantity
from paytable_audit.reader.text.phrases import read_phrase
from paytable_audit.reader.text.terms import stake_in


@dataclass
class Companions:
    """What stands beside one ladder or board."""

    each: list[tuple[Printed, ...]]  # for each of its figures
    whole: list[Printed] = field(default_factory=list)  # for all of them together
    claim: Fact | None = None
    unchecked: list[Remark] = field(default_factory=list)


def companions(game: Game, columns: Sequence[tuple[Beside, str | None]], rows: Sequence[int], count: int) -> Companions:
    """Each column comes with its decimal mark. `rows` make the series, which has `count` figures."""
    found = Companions([()] * count)
    for column, mark in columns:
        cells = [cell for row in rows for cell in column.cells[row]]
        stated = [cell for cell in cells if kind_of(cell) is not Kind.BLANK]
        is_constant = len({cell.text for cell in stated}) == 1
        is_one = len({cell.location for cell in stated}) == 1 and count > 1
        if (
            is_constant
            and (isinstance(game, Board) or len(stated) > 1 or is_one)
            and (claim := _claim(column, stated[0]))
        ):
            found.claim = found.claim or claim
        elif is_one:
            found.whole += filter(None, [_printed(column, stated[0], mark, found)])
        elif len(cells) == count and not column.is_shared:
            beside = [None if kind_of(cell) is Kind.BLANK else _printed(column, cell, mark, found) for cell in cells]
            found.each = [(*old, new) if new else old for old, new in zip(found.each, beside, strict=True)]
        elif stated and column.measure is Measure.WEIGHT:
            raise UnreadableError(
                f"{len(stated)} weights stand beside {count} payouts; give one each", cells[0].location
            )
    return found


def _claim(column: Beside, cell: Cell) -> Fact | None:
    """A return that is printed once for a board, or alike for a whole ladder, is the claim for it."""
    title = read_phrase(column.title)
    if column.measure is not Measure.RETURN or cell.doubt or title.has("fair"):
        return None
    if not title.has("rtp", "edge") and "%" not in cell.text + column.title:
        return None
    claim = find_claim(read_phrase(f"{'house edge' if title.has('edge') else 'RTP'}: {cell.text}").tokens)
    return Fact(claim, Rank.DECLARED, cell.location) if claim else None


def _printed(column: Beside, cell: Cell, mark: str | None, found: Companions) -> Printed | None:
    title = read_phrase(column.title)
    try:
        quantity = _quantity(column, cell, mark)
    except UnreadableError as error:
        if column.measure is Measure.WEIGHT:
            raise
        found.unchecked.append(Remark(f"not checked: {error.problem.message}", cell.location))
        return None
    stake = stake_in(title)
    if column.measure is Measure.WIN and stake is None:
        return None
    return Printed(column.measure, column.title, quantity, stake=Fraction(stake) if stake else None)


def _quantity(column: Beside, cell: Cell, mark: str | None) -> Quantity:
    if "1 in" in column.title.lower() and kind_of(cell) is not Kind.SHARE:
        cell = cell._replace(text=f"1 in {cell.text}")
    quantity = read_quantity(cell, mark, percent="%" in column.title)
    return quantity._replace(basis=Basis.WEIGHT) if column.measure is Measure.WEIGHT else quantity
