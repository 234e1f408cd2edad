"""The figures of one ladder or one board, ready to be priced."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from paytable_audit.games.base import Game, Grid, Odds
from paytable_audit.model.document import Cell
from paytable_audit.model.place import Remark
from paytable_audit.model.table import Bet, Key, Printed
from paytable_audit.reader.pricing.units import Payout


class Entry(NamedTuple):
    cell: Cell
    payout: Payout
    place: Any = None  # its rung, slot or count; None in a list
    printed: tuple[Printed, ...] = ()


@dataclass
class Series:
    game: Game
    grid: Grid
    setting: dict[str, Any]  # by axis, the grid's too
    entries: Sequence[Entry]
    is_listed: bool = False
    is_literal: bool = False  # from a site file, where nothing is open to interpretation
    is_counted: bool = False  # each place says how many outcomes pay that figure
    has_every_figure: bool = False
    given: Odds = ()  # stated for all of it
    printed: tuple[Printed, ...] = ()  # beside all of it
    half: str | None = None
    starts_at: int | None = None

    def key(self, names: Sequence[str]) -> Key:
        return tuple(self.setting[name] for name in names)


@dataclass
class Prices:
    """What became of a series."""

    bets: list[Bet] = field(default_factory=list)
    padding: list[Cell] = field(default_factory=list)
    declined: list[tuple[str, Remark, Sequence[Cell]]] = field(default_factory=list)  # a bet, why, and its cells


def missing(cell: Cell) -> Remark:
    return Remark("the payout is missing; fill it in, or put a dash if there is no such bet", cell.location)
