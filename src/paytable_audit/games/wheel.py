"""Wheel: every segment is equally likely, unless the operator prints other odds."""

from fractions import Fraction
from itertools import groupby, pairwise
from typing import TYPE_CHECKING, Any

from paytable_audit.games.axes import RISK, Axis, Form, Labels
from paytable_audit.games.base import Grid, SizedBoard, require, risk_words, stated_chances, whole
from paytable_audit.games.odds import Odds, draw, explain
from paytable_audit.model import limits
from paytable_audit.model.display import count
from paytable_audit.model.table import Bet, Key

if TYPE_CHECKING:
    from numpy.random import Generator
    from numpy.typing import NDArray


class Wheel(SizedBoard):
    name = "wheel"
    title = "Wheel"
    titles = ("wheel",)
    signs = ({"segments"},)
    keys = ("risk", "segments")
    size_axis = Axis(
        "segments",
        ("segments",),
        "the number of segments",
        limits.SEGMENTS,
        example="10",
        form=Form("Wheel segments", usual="10 20 30 40 50"),
    )
    axes = (RISK, size_axis)
    outcome_axis = Axis("slot", ("slot", "count"), "each figure's segment", limits.SEGMENTS, least=0)
    given = ("weights", "chances")
    extra_outcomes = 0

    def relabel(self, labels: Labels, is_listed: bool) -> Labels:
        """Beside single multipliers, "Segments" numbers the segments, or counts those that pay so much."""
        if is_listed or "segments" not in labels or labels.keys() & {"slot", "count"}:
            return labels
        numbers = [number for number, _ in groupby(labels["segments"])]  # a row may have a figure for each risk
        climbing = sum(isinstance(a, int) and b == a + 1 for a, b in pairwise(numbers))
        meaning = "slot" if 2 * climbing > len(numbers) else "count"
        return {meaning if word == "segments" else word: values for word, values in labels.items()}

    def chances(self, key: Key, grid: Grid, figures: int, given: Odds) -> tuple[Fraction, ...] | None:
        segments = whole(key[1])
        require("segments", segments, limits.SEGMENTS)
        if figures != segments:
            return None
        return stated_chances(given, figures, self.describe(key)) if given else (Fraction(1, segments),) * segments

    def numbers_outcomes(self, bet: Bet) -> bool:
        """Not where the table counts the segments that pay each prize, and so gives no order."""
        return len({figure.location for figure in bet.figures}) == self.outcomes(bet.key)

    def describe(self, key: Key) -> str:
        return count(whole(key[1]), "segment") + risk_words(key[0])

    def explain_chance(self, bet: Bet, grid: Grid) -> str:
        return explain(bet.given) if bet.given else f"1/{bet.key[1]} for each segment"

    def play(self, bet: Bet, grid: Grid, rounds: int, generator: "Generator") -> "NDArray[Any]":
        return draw(bet.given, rounds, generator) if bet.given else generator.integers(len(bet.figures), size=rounds)
