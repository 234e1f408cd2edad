"""Coin ladders and towers: every step is passed with the same chance."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from paytable_audit.games.axes import MODE, UNNAMED, Axis
from paytable_audit.games.base import Grid, Ladder, NoSuchBetError, Odds, OddsUnstatedError, require, whole, won_by
from paytable_audit.model import limits
from paytable_audit.model.table import Bet, Key, Printed

if TYPE_CHECKING:
    from numpy.random import Generator
    from numpy.typing import NDArray


class Streak(Ladder):
    name = "streak"
    title = "Tower/Coin Flip"
    titles = ("streak", "coin")
    signs = ({"step", MODE}, {"step", "chance"})
    keys = ("level", "step")
    axes = (
        Axis("level", (MODE,), "the level", example="hard"),
        Axis(
            "step",
            ("step", "level", "rows", "picks", "opened", "hits", "after", "depth"),
            "each figure's step",
            limits.STEPS,
            least=0,
        ),
    )
    given = "chances"
    setting_noun = "level"

    def chance_implied_by(self, concepts: Collection[str]) -> str | None:
        return "1/2" if "coin" in concepts else None

    def own_odds(self, keys: Sequence[Key], printed: Sequence[Printed | None], stated: Odds) -> list[Odds]:
        first = [each.quantity for key, each in zip(keys, printed, strict=True) if each and key[1] == 1]
        return [stated or tuple(first[:1])] * len(keys)

    def chances(self, key: Key, grid: Grid, figures: int, given: Odds) -> tuple[Fraction, ...] | None:
        require("step", whole(key[1]), limits.STEPS)
        if not given:
            raise OddsUnstatedError(
                f"the chance of passing one step of {self.describe_setting(key[:1])} is not stated",
                f"game: streak, chances: {{{key[0]}: 1/2}}",
            )
        if not 0 < given[0].value < 1:
            raise NoSuchBetError(f"the chance of passing a step must lie between 0 and 1, not {given[0].text}")
        return (given[0].value ** whole(key[1]),)

    def chance_at(self, bet: Bet, depth: int) -> Fraction | None:
        return bet.given[0].value ** depth if depth >= 0 else None

    def chance_bounds(self, bet: Bet) -> tuple[Fraction, Fraction] | None:
        # 66.67% stands for 2/3, and the difference grows with every step. 50% and 62.5% stand for themselves.
        chance, step = bet.given[0], whole(bet.key[1])
        if chance.low == chance.high or chance.value.denominator <= 25:
            return None
        return chance.low**step, chance.high**step

    def describe(self, key: Key) -> str:
        return f"step {key[1]}" + ("" if key[0] == UNNAMED else f" of {key[0]}")

    def describe_setting(self, setting: Key) -> str:
        return "the ladder" if setting[0] == UNNAMED else f"level {setting[0]}"

    def explain_chance(self, bet: Bet, grid: Grid) -> str:
        return f"the stated chance of one step, once for each step: ({bet.given[0].text})^{bet.key[1]}"

    def play(self, bet: Bet, grid: Grid, rounds: int, generator: "Generator") -> "NDArray[Any]":
        import numpy as np

        alive = np.arange(rounds)
        for _ in range(whole(bet.key[1])):
            alive = alive[generator.random(len(alive)) < float(bet.given[0].value)]
        return won_by(alive, rounds)
