"""Price a bet whose outcomes have no order: prizes with their odds, named hands, or a row's own payouts."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from paytable_audit.games.base import Board, Quote
from paytable_audit.games.fixed_odds import FixedOdds
from paytable_audit.model.table import Bet, Figure, Key
from paytable_audit.reader.pricing.runs import Entry, Prices, Run, board_bet
from paytable_audit.reader.pricing.units import read_payout
from paytable_audit.reader.text.phrases import read_phrase


def price_prizes(game: Board, run: Run) -> Prices:
    prices = Prices()
    for key, entries in _bets(game, run, prices):
        paying = [entry for entry in entries if entry.payout]
        if not prices.decline_if_damaged(game.describe(key), entries, needs_all=True) and paying:
            prices.bets.append(board_bet(game, run, key, paying))
    return prices


def _bets(game: Board, run: Run, prices: Prices) -> Iterator[tuple[Key, list[Entry]]]:
    """One bet may take several rows. An outcome that comes again starts a second pricing of it."""
    if not game.has_row_bets:
        is_named = game.has_named_outcomes and not run.form.is_listed
        entries = [each for _, each in _quoted(game, run, prices)] if is_named else run.entries
        yield run.key(game.keys), list(map(_with_losses, entries))
        return
    bets: list[tuple[str, dict[str, Entry]]] = []
    for quote, entry in _quoted(game, run, prices):
        outcomes = next((own for name, own in bets[::-1] if name == quote.bet), None)
        if outcomes is None or quote.outcome in outcomes:
            bets.append((quote.bet, outcomes := {}))
        outcomes[quote.outcome] = entry
    yield from (((name,), list(outcomes.values())) for name, outcomes in bets)


def _quoted(game: Board, run: Run, prices: Prices) -> Iterator[tuple[Quote, Entry]]:
    """A row may quote several payouts, or none."""
    for entry in run.entries:
        quotes = game.quotes_in(str(entry.place), entry.cell.text, run.grid)
        prices.padding += [] if quotes else [entry.cell]
        for number, quote in enumerate(quotes, 1):
            cell, payout = entry.cell, entry.payout
            if quote.text.lower() != cell.text.lower():
                cell = cell._replace(text=quote.text, location=cell.location.part(number))
                payout = read_payout(cell, run.unit)
            payout = payout._replace(outcome=quote.outcome) if isinstance(payout, Figure) else payout
            yield quote, Entry(cell, payout, None, entry.printed if number == 1 else ())


def _with_losses(entry: Entry) -> Entry:
    """A dash, or "No prize", pays nothing."""
    if isinstance(entry.payout, Figure) or not entry.cell.text or entry.cell.doubt:
        return entry
    is_loss = entry.payout is None or read_phrase(entry.cell.text).concepts in (("nothing",), ("losing",))
    return entry._replace(payout=Figure(Decimal(0), entry.cell.text, entry.cell.location)) if is_loss else entry


def with_ties(game: FixedOdds, bets: Sequence[Bet], sentence: str) -> dict[Key, Bet]:
    """The bets to which a sentence says that a tie gives the stake back: those that it names, or else all."""
    tie = next((bet for bet in bets if read_phrase(str(bet.key[0])).concepts == ("tie",)), None)
    others = [bet for bet in bets if bet is not tie and len(bet.figures) == 1]
    named = [bet for bet in others if re.search(rf"(?i)\b{re.escape(str(bet.key[0]))}\b", sentence)]
    return {bet.key: game.with_tie(bet, tie.given[0]) for bet in named or others} if tie else {}
