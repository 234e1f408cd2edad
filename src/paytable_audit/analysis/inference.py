"""Recover the engine behind a ladder from its figures.

Each rung allows a span of return factors. Where all spans share a factor, that is the engine. Where they do not, a
handful of candidates are tried, and the one that leaves the simplest story for the remaining rungs is kept.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from operator import attrgetter, itemgetter

from paytable_audit.analysis.departures import Departures, Sorter, ladders_of, step_root
from paytable_audit.analysis.spans import (
    ROUNDINGS,
    SCALE,
    Precision,
    Rung,
    Span,
    best_overlap,
    digits,
    precisions,
    rungs_of,
    scaled,
    simplest,
)
from paytable_audit.games.base import Ladder, whole
from paytable_audit.model.display import significant_digits
from paytable_audit.model.formula import Engine, Formula
from paytable_audit.model.table import Table


@dataclass(frozen=True)
class Fit:
    """A table's rungs, and the formula that they follow if there is one."""

    rungs: list[Rung]
    decimals: int
    formula: Formula | None
    departures: Departures


def infer(game: Ladder, table: Table, tolerance: Fraction) -> Fit:
    values = [bet.figures[0].value for bet in table.bets if bet.rtp is not None]
    if not values:
        return Fit([], 0, None, Departures())
    searches = []
    for precision in precisions(values, table.bets[0].figures[0].coarseness):
        search = _Search(game, table, precision, tolerance)
        if fit := search.whole_table():
            return fit
        searches.append(search)
    finest, *coarser = (search.simplest_story() for search in searches)
    # Fewer decimals explain more of any table, so they must explain nearly all of it to be believed.
    believed = [story for story in coarser if 5 * len(story[1].departures.explained) >= 4 * len(values)]
    return min([finest, *believed], key=lambda story: story[0])[1]


def _shared(rungs: Sequence[Rung]) -> list[Span]:
    """For each rounding, the factors common to all these rungs. Low exceeds high where there are none."""
    spans = [rung.spans for rung in rungs]
    shared = []
    for column in map(itemgetter, range(len(ROUNDINGS) if rungs else 0)):
        for sample in (spans[:24], spans):  # the first rungs mostly rule a rounding out
            own = list(map(column, sample))
            low, high = max(map(itemgetter(0), own)), min(map(itemgetter(1), own))
            if low > high:
                break
        shared.append((low, high))
    return shared


class _Search:
    def __init__(self, game: Ladder, table: Table, precision: Precision, tolerance: Fraction) -> None:
        self.game, self.table, self.precision, self.tolerance = game, table, precision, tolerance
        self.rungs = rungs_of(game, table.bets, precision)
        self.claimed = sorted({table.claim.high, table.claim.low}, reverse=True) if table.claim else []

    def whole_table(self) -> Fit | None:
        """The engine that explains every rung, if one does."""
        engines = self._engines_for_all(self.rungs, self.table.cap)
        return self._fit(engines[0], Departures(explained=self.rungs), engines[1:]) if engines else None

    def _engines_for_all(self, rungs: Sequence[Rung], cap: Decimal | None) -> list[Engine]:
        engines = [
            Engine(self._pick(span), rounding, self.precision.decimals, cap)
            for rounding, span in zip(ROUNDINGS, _shared(rungs), strict=True)
            if span[0] <= span[1]
        ]
        return sorted(engines, key=lambda engine: self._oddity(engine.factor))

    def _pick(self, span: Span) -> Fraction:
        inside = [claim for claim in self.claimed if span[0] <= scaled(claim) <= span[1]]
        return inside[0] if inside else simplest(span)

    def _oddity(self, factor: Fraction) -> int:
        """How unlikely an operator is to have chosen this factor, on the scale of `Departures.complexity`."""
        if factor in self.claimed:
            return 0
        outside = bool(self.claimed) and not self.claimed[-1] <= factor <= self.claimed[0]
        return 10 + 30 * min(digits(factor) - 2, 3) + 40 * outside + 120 * (factor > 1)

    def simplest_story(self) -> tuple[int, Fit]:
        cap = self._cap()
        below_cap = [rung for rung in self.rungs if rung.bet.value != cap] or self.rungs
        ladders = ladders_of(self.rungs)
        stories: dict[Engine, tuple[int, Departures]] = {}
        waiting = self._candidates(below_cap, cap)
        for engine in waiting:
            if engine in stories:
                continue
            found = Sorter(self.game, engine, self.precision, self.tolerance).sort(ladders)
            stories[engine] = found.complexity(engine.factor) + self._oddity(engine.factor), found
            if len(stories) <= 8 and (better := max((rate.factor for rate in found.settings), default=None)):
                waiting.append(engine._replace(factor=max(better, engine.factor)))
        engine = min(stories, key=lambda engine: (stories[engine][0], -len(stories[engine][1].explained)))
        cost, found = stories[engine]
        if not self._is_established(engine, found):
            return cost + 100 * len(self.rungs), Fit(self.rungs, self.precision.decimals, None, Departures())
        return cost, self._fit(engine if found.capped else engine._replace(cap=self.table.cap), found)

    def _cap(self) -> Decimal | None:
        """The figure at which the table may be cut off: the stated one, a plateau, or a round top figure."""
        top = max(rung.bet.value for rung in self.rungs)
        if self.table.cap is not None and any(rung.bet.value == self.table.cap for rung in self.rungs):
            return self.table.cap
        if self.game.chance_at(self.rungs[0].bet, 1) is None:
            return None  # a target is chosen by the player, and is round for that reason
        plateau = {rung.chance for rung in self.rungs if rung.bet.value == top}
        is_round = top >= 20 and significant_digits(top) <= 2 and int(top) == top and int(top) % 5 == 0
        # Two equal figures at the top may be one copied onto the other, so they must look chosen.
        return top if is_round or len(plateau) > (1 if significant_digits(top) <= 3 and top >= 10 else 2) else None

    def _candidates(self, rungs: list[Rung], cap: Decimal | None) -> list[Engine]:
        if engines := self._engines_for_all(rungs, cap):
            return engines
        decimals = self.precision.decimals
        overlaps = [best_overlap([rung.spans[i] for rung in rungs]) for i in range(len(ROUNDINGS))]
        most = max(agreeing for agreeing, _ in overlaps)
        if len(rungs) >= 40 and 20 * most >= 17 * len(rungs):  # a clear majority needs no rival
            return [
                Engine(self._pick(span), rounding, decimals, cap)
                for rounding, (agreeing, span) in zip(ROUNDINGS, overlaps, strict=True)
                if agreeing == most
            ]
        firsts = [ladder[0] for ladder in ladders_of(rungs)]
        deepest = max(rungs, key=lambda rung: rung.bet.key[-1])
        for i, rounding in enumerate(ROUNDINGS):
            commonest = self._pick(overlaps[i][1])
            factors = [*self.claimed, commonest, round(commonest, 2), round(commonest, 3)]
            factors.append(self._pick(best_overlap([rung.spans[i] for rung in firsts])[1]))
            if self.game.chance_at(deepest.bet, 1) is not None:
                factors.append(step_root(deepest.spans[i], whole(deepest.bet.key[-1])))
            engines += [Engine(factor, rounding, decimals, cap) for factor in factors]
        return engines

    def _is_established(self, engine: Engine, found: Departures) -> bool:
        """Whether enough rungs vouch for the engine to call the others wrong."""
        total, in_tails = len(self.rungs) - len(found.capped), sum(map(len, found.tails))
        following = total - in_tails - len(found.strays)
        if 3 * following >= 2 * total or (engine.factor in self.claimed and 2 * following >= total):
            return True
        return len(found.explained) >= 3 and 4 * following >= total and 10 * len(found.strays) <= total

    def _fit(self, engine: Engine, found: Departures, others: Sequence[Engine] = ()) -> Fit:
        factor = scaled(engine.factor)
        shared = _shared(found.explained) or [(factor, factor)] * len(ROUNDINGS)
        fitting = {
            rounding: span for rounding, span in zip(ROUNDINGS, shared, strict=True) if span[0] <= factor <= span[1]
        }
        low, high = fitting[engine.rounding]
        steps = [rate.factor for rate in found.compounding]
        dearest = min(found.explained, key=attrgetter("level"), default=None)
        cost = None
        if dearest and dearest.rtp < engine.factor:
            cost = engine.factor - dearest.rtp, self.game.describe(dearest.bet.key)
        formula = Formula(
            engine=engine,
            roundings=tuple(fitting),
            interval=(Fraction(max(low, 0), SCALE), Fraction(high, SCALE)),
            explained=len(found.explained) + len(found.capped),
            rungs=len(self.rungs),
            alternatives=tuple(other for other in others if other.rounding not in fitting),
            step_factor=max(steps, key=steps.count) if steps else None,
            rounding_cost=cost,
        )
        return Fit(self.rungs, engine.decimals, formula, found)
