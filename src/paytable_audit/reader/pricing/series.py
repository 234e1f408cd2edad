"""The figures of one ladder or one board, ready to be priced."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from paytable_audit.games.base import Board, Game, Grid, NoSuchBetError, OddsUnstatedError
from paytable_audit.games.odds import Odds
from paytable_audit.model.document import Cell
from paytable_audit.model.place import Remark
from paytable_audit.model.table import Bet, Figure, Key, Measure, Printed
from paytable_audit.reader.advice import RefusedError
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
    modes: Sequence[str] = ()  # those of its whole table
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


def is_among(printed: Printed, given: Odds) -> bool:
    """Whether a figure is one of the odds that a bet is priced from, and so no check on them."""
    return any(each.location == printed.quantity.location for each in given)


def board_bet(game: Board, series: Series, key: Key, entries: Sequence[Entry]) -> Bet:
    """`entries` are every outcome, in order."""
    figures = tuple(entry.payout for entry in entries if isinstance(entry.payout, Figure))
    printed = [each._replace(outcome=at) for at, entry in enumerate(entries) for each in entry.printed]
    try:
        given = series.given or game.own_odds(key, series.grid, len(figures), printed)
        used = {each.location for each in given}
        checks = (each for each in printed if each.kind is not Measure.WEIGHT and each.quantity.location not in used)
        return game.bet(key, series.grid, figures, given, (*series.printed, *checks))
    except OddsUnstatedError as error:
        raise RefusedError(str(error), error.remedy) from None
    except NoSuchBetError as error:
        raise RefusedError(str(error)) from None


def missing(cell: Cell) -> Remark:
    return Remark("the payout is missing; fill it in, or put a dash if there is no such bet", cell.location)
