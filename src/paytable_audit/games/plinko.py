"""Plinko: a ball bounces left or right at each row of pins."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from math import comb
from typing import TYPE_CHECKING, Any

from paytable_audit.games.axes import MODE, RISK, Axis, Form
from paytable_audit.games.base import Grid, SizedBoard, require, risk_words, stated_chances, whole
from paytable_audit.games.odds import Odds, draw, explain
from paytable_audit.model import limits
from paytable_audit.model.display import count
from paytable_audit.model.table import Bet, Key

if TYPE_CHECKING:
    from numpy.random import Generator
    from numpy.typing import NDArray

_RIGHT = ("r", "right", "1", "true")


@cache
def _binomial(rows: int) -> tuple[Fraction, ...]:
    return tuple(Fraction(comb(rows, slot), 2**rows) for slot in range(rows + 1))


class Plinko(SizedBoard):
    name = "plinko"
    title = "Plinko"
    titles = ("plinko",)
    signs = ({"slot"}, {"rows", MODE}, {"mirrored"})
    keys = ("rows", "risk")
    size_axis = Axis(
        "rows",
        ("rows",),
        "the number of rows",
        limits.ROWS,
        example="16",
        flag=True,
        form=Form("Rows of pegs", "How many rows of pegs are there?", "8 12 16"),
    )
    axes = (size_axis, RISK)
    outcome_axis = Axis(
        "slot", ("slot",), "each figure's slot", limits.ROWS + 1, least=-limits.ROWS, form=Form("Slots")
    )
    given = ("weights", "chances")
    symmetric = True

    def chances(self, key: Key, grid: Grid, figures: int, given: Odds) -> tuple[Fraction, ...] | None:
        rows = whole(key[0])
        require("rows", rows, limits.ROWS)
        if figures != rows + 1:
            return None
        return stated_chances(given, figures, self.describe(key)) if given else _binomial(rows)

    def counts_in_round(self, lists: Mapping[str, Sequence[str]]) -> dict[str, int]:
        path = lists.get("path", ())
        if not path or not {"l", "left", "0", "-1", "false", *_RIGHT}.issuperset(path):
            return {}
        return {"rows": len(path), "slot": sum(bounce in _RIGHT for bounce in path)}

    def describe(self, key: Key) -> str:
        return count(whole(key[0]), "row") + risk_words(key[1])

    def explain_chance(self, bet: Bet, grid: Grid) -> str:
        if bet.given:
            return explain(bet.given)
        return f"the paths that end in each slot, out of 2^{bet.key[0]} = {2 ** whole(bet.key[0]):,} equally likely"

    def play(self, bet: Bet, grid: Grid, rounds: int, generator: "Generator") -> "NDArray[Any]":
        import numpy as np

        if bet.given:
            return draw(bet.given, rounds, generator)
        slots = np.zeros(rounds, dtype=np.int8)
        for _ in range(whole(bet.key[0])):
            slots += generator.integers(2, size=rounds, dtype=np.bool_)
        return slots
