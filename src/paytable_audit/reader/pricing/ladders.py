"""Number a ladder's rungs, and price each."""

from collections.abc import Iterator, Sequence
from typing import Any

from paytable_audit.games.axes import LAST
from paytable_audit.games.base import Ladder, NoSuchBetError, OddsUnstatedError, share_of_return
from paytable_audit.model.place import Remark
from paytable_audit.model.question import Trouble
from paytable_audit.model.table import Basis, Bet, Figure, Key, Measure, Printed
from paytable_audit.reader.advice import FormError, RefusedError, unstated
from paytable_audit.reader.hints import STARTS_AT
from paytable_audit.reader.pricing.runs import Entry, Prices, Run, checks_among, missing, refusal_of
from paytable_audit.reader.text.cells import PLACEHOLDERS


def price_ladder(game: Ladder, run: Run) -> Prices:
    prices = Prices()
    rungs = list(_rungs(game, run, prices))
    beside = [_chance_beside(entry) if entry.printed else None for _, _, entry in rungs]
    odds = game.own_odds([key for key, _, _ in rungs], beside, run.given)
    for (key, figure, entry), given in zip(rungs, odds, strict=True):
        try:
            chances = game.chances(key, run.grid, 1, given)
        except OddsUnstatedError as error:
            raise refusal_of(error, run) from None
        except NoSuchBetError as error:
            prices.declined.append(("", Remark(str(error), figure.location), [entry.cell]))
            continue
        if chances or figure.value:
            rtp = share_of_return(figure, chances[0]) if chances else None
            checks = entry.printed and checks_among(entry.printed, given)
            prices.bets.append(Bet(key, (figure,), chances, rtp, given, checks))
        else:
            prices.padding.append(entry.cell)  # a zero beyond the last rung
    return prices


def _rungs(game: Ladder, run: Run, prices: Prices) -> Iterator[tuple[Key, Figure, Entry]]:
    setting = run.key(game.keys[:-1])
    words = (isinstance(entry.payout, Remark) and not entry.cell.doubt for entry in run.entries)
    if run.form.is_listed and not run.form.is_literal and 2 * sum(words) > len(run.entries):
        raise RefusedError(Trouble.UNEXPLAINED, "most of this list is not payouts, so the rest cannot be numbered")
    for entry, depth in zip(run.entries, _depths(game, run, setting), strict=True):
        if isinstance(entry.payout, Figure) and (depth != 0 or not game.axes):
            yield (*setting, depth), entry.payout, entry
        else:
            _pass_over(game, run, entry, (*setting, depth), prices)


def _chance_beside(entry: Entry) -> Printed | None:
    chances = [each for each in entry.printed if each.kind is Measure.CHANCE and each.quantity.basis is not Basis.LOSS]
    return min(chances, key=lambda each: each.quantity.basis is not Basis.STEP, default=None)


def _depths(game: Ladder, run: Run, setting: Key) -> Sequence[Any]:
    if game.run_axis is None:
        return [entry.payout.value if isinstance(entry.payout, Figure) else None for entry in run.entries]
    if run.form.is_listed:
        start = _first_of_list(game, run, setting)
        return range(start, start + len(run.entries))
    depths = [entry.place for entry in run.entries]
    if LAST in depths:
        if (last := game.last_rung(setting)) is None:
            raise unstated(game.run_axis)
        depths = [last if depth == LAST else depth for depth in depths]
    if 0 not in depths:
        return depths
    if run.form.starts_at:
        return [depth + run.form.starts_at for depth in depths]
    zero = run.entries[depths.index(0)].payout
    if isinstance(zero, Figure) and zero.value > 1:
        cause = f"this ladder pays {zero.text} at {game.run_axis.name} 0, so it may be numbered from 0 and not from 1"
        raise FormError(Trouble.AMBIGUOUS, cause, {STARTS_AT: 1})
    return depths


def _first_of_list(game: Ladder, run: Run, setting: Key) -> int:
    """A list runs from the first rung on, unless it opens with what is paid for not playing."""
    first = run.entries[0].payout
    if run.form.starts_at is not None:
        return run.form.starts_at
    if run.form.is_literal or not isinstance(first, Figure) or first.value not in (0, 1):
        return 1
    last = game.last_rung(setting)
    if first.value == 0 or (last is not None and len(run.entries) == last + 1):
        return 0
    if last is not None and game.may_open_at_one(setting):
        return 1
    if run.form.all_open_with_one:  # three risks cannot have one price
        return 0
    cause = f"this list opens with {first.text}, which may be the first {game.rung} or stand before it"
    raise FormError(Trouble.AMBIGUOUS, cause, {STARTS_AT: 0}, {STARTS_AT: 1})


def _pass_over(game: Ladder, run: Run, entry: Entry, key: Key, prices: Prices) -> None:
    """A cell that prices no rung: rung 0, a blank, or a damaged figure."""
    depth, payout = key[-1], entry.payout
    last = game.last_rung(key[:-1]) if game.axes else None
    is_beyond = isinstance(depth, int) and last is not None and depth > last
    if payout is None and not entry.cell.text and run.form.has_every_figure and not is_beyond:
        payout = missing(entry.cell)
    if isinstance(payout, Remark) and depth != 0 and not (is_beyond and entry.cell.text.lower() in PLACEHOLDERS):
        prices.declined.append((game.describe(key) if game.axes else f"a {game.rung}", payout, [entry.cell]))
    else:
        prices.padding.append(entry.cell)
