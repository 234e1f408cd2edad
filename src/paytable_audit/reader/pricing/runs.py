"""The figures of one ladder or one board, ready to be priced."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import pairwise
from typing import Any, NamedTuple

from paytable_audit.games.axes import UNNAMED
from paytable_audit.games.base import (
    EACH_MODE,
    Board,
    Game,
    Grid,
    Ladder,
    NoSuchBetError,
    OddsUnstatedError,
    SizedBoard,
)
from paytable_audit.games.odds import Odds
from paytable_audit.model.display import quoted
from paytable_audit.model.document import Cell
from paytable_audit.model.place import Remark
from paytable_audit.model.question import Trouble
from paytable_audit.model.record import Record
from paytable_audit.model.table import Bet, Figure, Key, Measure, Printed
from paytable_audit.reader.advice import DamageError, FormError, RefusedError
from paytable_audit.reader.hints import ASCENDING, DESCENDING, ORDER
from paytable_audit.reader.pricing.units import Payout, Unit
from paytable_audit.reader.text.numbers import LEFT_OUT, scan, scan_odds

_FEWEST_FALLING = 3  # figures; two that fall may be a slip


class Entry(Record, frozen=True):
    cell: Cell
    payout: Payout
    place: Any = None  # its rung, slot, count or name; None in a list
    printed: tuple[Printed, ...] = ()


class Form(NamedTuple):
    """How the runs of one series are set out."""

    is_listed: bool = False
    is_literal: bool = False  # from a site file, where nothing is open to interpretation
    is_counted: bool = False  # each place says how many outcomes pay that figure
    has_every_figure: bool = False  # so a blank is a figure that is missing, and not a bet that is not offered
    shortest_paying: int = 0  # the length of the shortest list that has a prize
    all_open_with_one: bool = False  # as three or more lists that are written as these are do
    modes: Sequence[str] = ()
    half: str | None = None
    starts_at: int | None = None
    order: str | None = None


class Run(Record, frozen=True):
    game: Game
    grid: Grid
    setting: dict[str, Any]  # by axis, the grid's too
    entries: Sequence[Entry]
    form: Form
    unit: Unit
    given: Odds = ()  # stated for all of it
    printed: tuple[Printed, ...] = ()  # beside all of it

    def key(self, names: Sequence[str]) -> Key:
        return tuple(map(self.setting.__getitem__, names))


@dataclass
class Prices:
    """What became of a run."""

    bets: list[Bet] = field(default_factory=list)
    padding: list[Cell] = field(default_factory=list)
    declined: list[tuple[str, Remark, Sequence[Cell]]] = field(default_factory=list)  # a bet, why, and its cells

    def decline_if_damaged(self, bet: str, entries: Sequence[Entry], needs_all: bool) -> bool:
        """A bet that has lost one of its figures must not be judged on the rest."""
        cells = [entry.cell for entry in entries]
        faults = [entry.payout for entry in entries if isinstance(entry.payout, Remark)]
        faults += [missing(entry.cell) for entry in entries if needs_all and not (entry.payout or entry.cell.text)]
        cause = "the site file leaves out one of its figures; leave out all"
        faults += [Remark(cause, cell.location) for cell in cells if LEFT_OUT in cell.text]
        self.declined += [(bet, fault, cells) for fault in faults]
        return bool(faults)


def without_stray_fractions(run: Run) -> Run:
    """Among plain multipliers, `1/2` may be half the stake as well as betting odds."""
    entries = list(run.entries)
    strays = {at: each.cell for at, each in enumerate(entries) if "/" in each.cell.text and scan_odds(each.cell.text)}
    if not strays or len(strays) > sum(scan(entry.cell.text) is not None for entry in entries):
        return run
    for at, cell in strays.items():
        cause = f"{quoted(cell.text)} may be a fraction of the stake or betting odds; write it as a decimal"
        entries[at] = entries[at]._replace(payout=Remark(cause, cell.location))
    return run._replace(entries=entries)


def ascending(run: Run) -> Run:
    """The run from its easiest outcome up. A list that only falls is turned round when the user says so."""
    game, form = run.game, run.form
    if not (isinstance(game, Ladder) or (isinstance(game, SizedBoard) and game.sparse and form.is_listed)):
        return run
    if form.order == DESCENDING and form.is_listed:
        return run._replace(entries=run.entries[::-1])
    if form.order or form.is_literal or not _only_falls(run):
        return run
    if form.is_listed:
        cause = "this list only falls, so it may run from the top prize down"
        raise FormError(Trouble.AMBIGUOUS, cause, {ORDER: DESCENDING}, {ORDER: ASCENDING})
    raise FormError(Trouble.UNEXPLAINED, "these figures fall with every rung, as payouts do not", {ORDER: ASCENDING})


def _only_falls(run: Run) -> bool:
    places = [entry.place for entry in run.entries[:2] if isinstance(entry.place, int)]
    if not run.form.is_listed and not (places[1:] and places[0] < places[1]):
        return False
    values = payouts_of(run.entries)
    values = list(filter(None, values)) if isinstance(run.game, Ladder) else values  # zeros fill out its row
    is_long = len(values) >= _FEWEST_FALLING or values[1:] == [0]
    return is_long and values[0] > values[-1] and all(a >= b for a, b in pairwise(values))


def payouts_of(entries: Sequence[Entry]) -> list[Decimal]:
    return [entry.payout.value for entry in entries if isinstance(entry.payout, Figure)]


def board_bet(game: Board, run: Run, key: Key, entries: Sequence[Entry]) -> Bet:
    """`entries` are every outcome, in order."""
    figures = tuple(entry.payout for entry in entries if isinstance(entry.payout, Figure))
    printed = [each._replace(outcome=at) for at, entry in enumerate(entries) for each in entry.printed]
    try:
        given = run.given or game.own_odds(key, run.grid, len(figures), printed)
        return game.bet(key, run.grid, figures, given, run.printed + checks_among(printed, given))
    except NoSuchBetError as error:
        raise refusal_of(error, run) from None


def checks_among(printed: Sequence[Printed], given: Odds) -> tuple[Printed, ...]:
    """The odds that a bet is priced from are no check on it."""
    used = {each.location for each in given}
    return tuple(each for each in printed if each.kind is not Measure.WEIGHT and each.quantity.location not in used)


def refusal_of(error: NoSuchBetError, run: Run) -> RefusedError:
    if not isinstance(error, OddsUnstatedError):
        return DamageError(str(error))
    modes = run.form.modes or [run.setting.get(run.game.mode_axis.name, UNNAMED) if run.game.mode_axis else UNNAMED]
    keys = {
        key: dict.fromkeys(modes, value[EACH_MODE]) if isinstance(value, dict) and EACH_MODE in value else value
        for key, value in error.remedy.items()
    }
    return RefusedError(Trouble.UNSTATED, str(error), keys)


def missing(cell: Cell) -> Remark:
    return Remark("the payout is missing; fill it in, or put a dash if there is no such bet", cell.location)
