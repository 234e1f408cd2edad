"""Hilo, money wheels and their like: each row is a bet of its own, printed with its chance."""

from fractions import Fraction
from typing import TYPE_CHECKING, Any

from paytable_audit.games import odds
from paytable_audit.games.axes import BET, CHOICE
from paytable_audit.games.base import Board, Grid, OddsUnstatedError, stated_chances
from paytable_audit.games.odds import Odds
from paytable_audit.model.table import Bet, Key

if TYPE_CHECKING:
    from numpy.random import Generator
    from numpy.typing import NDArray


class FixedOdds(Board):
    name = "fixed-odds"
    title = "Fixed odds"
    titles = ()
    signs = ({CHOICE, "odds_beside"},)
    keys = ("bet",)
    axes = (BET,)
    given = ("chances",)
    is_generic = True

    def chances(self, key: Key, grid: Grid, figures: int, given: Odds) -> tuple[Fraction, ...] | None:
        if not given:
            raise OddsUnstatedError("no column gives the chance of each bet", "columns: {HEADER: chance}")
        return stated_chances(given, figures, self.describe(key))

    def describe(self, key: Key) -> str:
        return f"the bet “{key[0]}”"

    def explain_chance(self, bet: Bet, grid: Grid) -> str:
        return odds.explain(bet.given)

    def play(self, bet: Bet, grid: Grid, rounds: int, generator: "Generator") -> "NDArray[Any]":
        return odds.draw(bet.given, rounds, generator)
