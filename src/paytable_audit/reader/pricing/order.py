"""Which way a bare list of payouts runs."""

from itertools import pairwise

from paytable_audit.games.base import Game, Ladder, SizedBoard
from paytable_audit.model.table import Figure
from paytable_audit.reader.advice import RefusedError
from paytable_audit.reader.hints import ASCENDING, DESCENDING, ORDER
from paytable_audit.reader.pricing.series import Series

_LEAST = 3  # figures; two that fall may be a slip


def ascending(series: Series) -> Series:
    """The series from its easiest outcome up. A list that only falls is turned round when the user says so."""
    if not series.form.is_listed or not _has_direction(series.game):
        return series
    if series.form.order == DESCENDING:
        return series._replace(entries=series.entries[::-1])
    if series.form.order is None and not series.form.is_literal and _falls(series):
        raise RefusedError(
            f"this list only falls, so it may run from the top prize down (`{ORDER}: {ASCENDING}` says it does not)",
            f"{ORDER}: {DESCENDING}",
        )
    return series


def _has_direction(game: Game) -> bool:
    return game.run_axis is not None if isinstance(game, Ladder) else isinstance(game, SizedBoard) and game.sparse


def _falls(series: Series) -> bool:
    values = [entry.payout.value for entry in series.entries if isinstance(entry.payout, Figure)]
    if isinstance(series.game, Ladder):  # zeros fill out its row
        values = [value for value in values if value]
    if len(values) < 2 or values[0] <= values[-1]:
        return False
    return (len(values) >= _LEAST or not values[-1]) and all(a >= b for a, b in pairwise(values))
