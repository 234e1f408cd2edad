"""Price a bet whose outcomes have no order: prizes with their odds, or a single payout."""

from decimal import Decimal

from paytable_audit.games.base import Board, NoSuchBetError
from paytable_audit.games.names import name_of
from paytable_audit.model.place import Remark
from paytable_audit.model.table import Figure
from paytable_audit.reader.advice import RefusedError
from paytable_audit.reader.pricing.series import Entry, Prices, Series, board_bet, missing
from paytable_audit.reader.text.phrases import read_phrase


def price_prizes(game: Board, series: Series) -> Prices:
    prices, key = Prices(), series.key(game.keys)
    entries = list(series.entries) if game.has_row_bets else list(map(_with_losses, series.entries))
    faults = [entry.payout for entry in entries if isinstance(entry.payout, Remark)]
    faults += [missing(entry.cell) for entry in entries if entry.payout is None and not entry.cell.text]
    if faults:  # a bet that has lost one of its prizes must not be judged on the rest
        prices.declined += [(game.describe(key), fault, [entry.cell for entry in entries]) for fault in faults]
    elif game.has_row_bets:
        prices.bets += [board_bet(game, series, key, [entry]) for entry in entries if entry.payout]
    else:
        prices.padding += [entry.cell for entry in entries if _is_the_rest(game, entry)]
        paying = [entry for entry in entries if not _is_the_rest(game, entry)]
        prices.bets.append(board_bet(game, series, key, _in_order(game, series, paying)))
    return prices


def _is_the_rest(game: Board, entry: Entry) -> bool:
    """Among named outcomes, a row such as "High card: 0" or "Junk: 0" stands for all those that lose."""
    pays_nothing = isinstance(entry.payout, Figure) and not entry.payout.value
    is_named = pays_nothing and game.outcome_axis is not None
    return is_named and name_of(game.name, str(entry.place)) in ("nothing", None)


def _in_order(game: Board, series: Series, entries: list[Entry]) -> list[Entry]:
    if game.outcome_axis is None or series.form.is_literal:
        return entries
    try:
        return [entries[at] for at in game.order([str(entry.place or "") for entry in entries])]
    except NoSuchBetError as error:
        raise RefusedError(str(error)) from None


def _with_losses(entry: Entry) -> Entry:
    """A dash, or "No prize", pays nothing."""
    if isinstance(entry.payout, Figure) or not entry.cell.text or entry.cell.doubt:
        return entry
    is_loss = entry.payout is None or read_phrase(entry.cell.text).concepts in (("nothing",), ("losing",))
    return entry._replace(payout=Figure(Decimal(0), entry.cell.text, entry.cell.location)) if is_loss else entry
