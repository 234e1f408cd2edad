"""Roulette: a bet wins on the numbers that it covers, out of 37 or 38 pockets."""

import re
from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from paytable_audit.games.axes import BET, Axis, Form
from paytable_audit.games.base import Board, Grid, NoSuchBetError, OddsUnstatedError, require, won_by
from paytable_audit.games.names import name_of
from paytable_audit.games.odds import Odds
from paytable_audit.model.display import count, quoted
from paytable_audit.model.table import Bet, Key

if TYPE_CHECKING:
    from numpy.random import Generator
    from numpy.typing import NDArray

_ONE_ZERO, _TWO_ZEROS = 37, 38
_COVERED = {"straight": 1, "split": 2, "street": 3, "corner": 4, "six line": 6, "dozen": 12, "even money": 18}


class Roulette(Board):
    name = "roulette"
    title = "Roulette"
    titles = ("roulette",)
    signs = ()
    keys = ("bet",)
    grid_axes = (
        Axis(
            "pockets",
            ("pockets",),
            "the number of pockets",
            _TWO_ZEROS,
            _ONE_ZERO,
            None,
            "37",
            flag=True,
            form=Form("Roulette pockets", usual="37 38"),
        ),
    )
    axes = (BET,)

    def grid_in(self, counts: Mapping[str, int], concepts: Collection[str]) -> dict[str, int]:
        stated = {counts.get(word) for word in ("pockets", "slot", "numbers")} & {_ONE_ZERO, _TWO_ZEROS}
        named = {size for word, size in (("one_zero", _ONE_ZERO), ("two_zeros", _TWO_ZEROS)) if word in concepts}
        sizes = [size for size in stated | named if size]
        return {"pockets": sizes[0]} if len(sizes) == 1 else {}

    def chances(self, key: Key, grid: Grid, figures: int, given: Odds) -> tuple[Fraction, ...] | None:
        require("pockets", grid["pockets"], _TWO_ZEROS, least=_ONE_ZERO)
        if figures != 1:
            raise NoSuchBetError(f"{self.describe(key)} has one payout, not {figures}")
        return (Fraction(_covered(key, grid), grid["pockets"]),)

    def describe(self, key: Key) -> str:
        return f"the bet “{key[0]}”"

    def explain_chance(self, bet: Bet, grid: Grid) -> str:
        return f"{count(_covered(bet.key, grid), 'number')} covered, of {grid['pockets']} pockets"

    def play(self, bet: Bet, grid: Grid, rounds: int, generator: "Generator") -> "NDArray[Any]":
        spins = generator.integers(grid["pockets"], size=rounds)
        return won_by((spins < _covered(bet.key, grid)).nonzero()[0], rounds)


def _covered(key: Key, grid: Grid) -> int:
    """By the bet's name, less any remark in brackets. Where a label joins several bets, they must agree."""
    label = re.sub(r"\(.*?\)|\bbets?\b", "", str(key[0]))
    whole = name_of("roulette", label)
    names = {whole} if whole else {name_of("roulette", part) for part in re.split(r" or |[/,&]| and ", label)}
    covered = _COVERED | {"top line": 5 if grid["pockets"] == _TWO_ZEROS else 4}
    sizes = {covered.get(name or "") for name in names}
    if len(sizes) != 1 or not (size := sizes.pop()):
        cause = f"{quoted(str(key[0]))} is not a bet whose numbers are known"
        raise OddsUnstatedError(cause, "game: fixed-odds, columns: {HEADER: chance}")
    return size
