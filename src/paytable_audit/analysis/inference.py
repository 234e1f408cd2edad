"""Recover the engine behind a ladder from its figures.

Each rung allows a span of return factors. Where all spans share a factor, that is the engine. Where they do not, a
handful of candidates are tried, and the one that leaves the simplest story for the remaining rungs is kept.

Rarer engines, such as those that round the fair odds first, are tried only where the common ones leave something to
explain, and they start with a handicap: the more engines are tried, the likelier it is that one fits by accident.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from operator import attrgetter, itemgetter
from typing import NamedTuple

from paytable_audit.analysis.departures import Departures, Sorter, ladders_of, step_root
from paytable_audit.analysis.precision import Precision, Precisions
from paytable_audit.analysis.rounded_chances import ChanceGap, gaps_from_rounded_chances, not_among
from paytable_audit.analysis.spans import (
    ROUNDINGS,
    SCALE,
    Rung,
    Span,
    best_overlap,
    digits,
    roundings_at,
    rungs_of,
    scaled,
    simplest,
)
from paytable_audit.games.base import Ladder, whole
from paytable_audit.model.display import significant_digits
from paytable_audit.model.formula import Engine, Formula, Noise, Rounding
from paytable_audit.model.table import Table

_HANDICAP = 35  # of a rarer engine, on the scale of `Departures.complexity`
_LONG = 40  # rungs: enough to tell engines apart beyond accident


@dataclass(frozen=True)
class Fit:
    """A table's rungs, and the formula that they follow if there is one."""

    rungs: list[Rung]
    precision: Precision
    formula: Formula | None
    departures: Departures
    chance_gaps: Sequence[ChanceGap] = ()  # among the explained rungs

    @property
    def decimals(self) -> int:
        return self.precision.decimals


NO_FIT = Fit([], Precision(0), None, Departures())


class _Story(NamedTuple):
    cost: int
    fit: Fit

    def explains(self, share: Fraction) -> bool:
        found = self.fit.departures
        return self.fit.formula is not None and len(found.explained) >= share * (
            len(self.fit.rungs) - len(found.capped)
        )


def infer(game: Ladder, table: Table, tolerance: Fraction) -> Fit:
    values = [bet.figures[0].value for bet in table.bets if bet.rtp is not None]
    if not values:
        return NO_FIT
    if table.floor is not None:  # the minimum was chosen, not rounded
        values = [value for value in values if value != table.floor] or values
    precisions = Precisions(values, table.bets[0].figures[0].coarseness)
    best = _common_story(game, table, precisions, tolerance)
    if best.cost <= _HANDICAP or (len(values) >= _LONG and best.explains(Fraction(49, 50))):
        return best.fit
    rarer = (_Search(game, table, precision, tolerance).rare_story() for precision in _rarer(precisions))
    return min([best, *filter(None, rarer)], key=attrgetter("cost")).fit


def _common_story(game: Ladder, table: Table, precisions: Precisions, tolerance: Fraction) -> _Story:
    as_printed, unpadded = list[_Search](), list[_Search]()
    for searches, candidates in ((as_printed, precisions.as_printed()), (unpadded, precisions.unpadded())):
        for precision in candidates:
            searches.append(_Search(game, table, precision, tolerance))
            if story := searches[-1].whole_table():
                return story
    stories = [search.simplest_story() for search in as_printed]
    # Fewer decimals explain more of any table, so they must explain nearly all of it to be believed.
    stories += [story for search in unpadded if (story := search.simplest_story()).explains(Fraction(4, 5))]
    return min(stories, key=attrgetter("cost"))


def _rarer(precisions: Precisions) -> Iterator[Precision]:
    for precision in precisions.as_printed():
        if precision.noise is None:  # single precision may show only in the largest figures
            yield precision._replace(noise=Noise.SINGLE)
    for precision in (*precisions.as_printed(), *precisions.unpadded()):
        if precision.decimals <= 6:
            yield precision._replace(fair_decimals=precision.decimals)
        if precision.decimals > 2:
            yield precision._replace(fair_decimals=2)


def _column(rungs: Sequence[Rung], rounding: Rounding) -> list[Span]:
    return list(map(itemgetter(ROUNDINGS.index(rounding)), map(attrgetter("spans"), rungs)))


def _shared(rungs: Sequence[Rung], rounding: Rounding) -> Span | None:
    """The factors that print all of these rungs, if there are any."""
    for sample in (rungs[:24], rungs):  # the first rungs mostly rule a rounding out
        spans = _column(sample, rounding)
        low, high = max(map(itemgetter(0), spans)), min(map(itemgetter(1), spans))
        if low > high:
            return None
    return low, high


def _minimum(table: Table) -> Decimal | None:
    """The stated minimum, unless it is all that the table prints and no claim says what it was raised from."""
    if table.floor is None or (table.claim is None and all(bet.value == table.floor for bet in table.bets)):
        return None
    return table.floor


class _Search:
    """The engines of one precision."""

    def __init__(self, game: Ladder, table: Table, precision: Precision, tolerance: Fraction) -> None:
        self.game, self.table, self.precision, self.tolerance = game, table, precision, tolerance
        self.roundings = roundings_at(precision)
        self.minimum = _minimum(table)
        self.rungs = rungs_of(game, table.bets, precision, self.minimum)
        if self.minimum and any(precision.cleaned(rung.bet.value) < self.minimum for rung in self.rungs):
            self.minimum = None  # it may hold in play, but the printed figures ignore it
        self.claimed = sorted({table.claim.high, table.claim.low}, reverse=True) if table.claim else []

    def whole_table(self) -> _Story | None:
        """The engine that explains every rung, if one does."""
        engines = self._engines_for_all(self.rungs, self.table.cap)
        if not engines:
            return None
        fit = self._fit(engines[0], Departures(explained=self.rungs), engines[1:])
        return _Story(self._oddity(engines[0].factor), fit)

    def rare_story(self) -> _Story | None:
        """The story of a rarer engine, if most rungs vouch for it. A few will fit some factor, but not the claim."""
        share, cap = Fraction(3, 5), self._cap()
        below_cap = [rung for rung in self.rungs if rung.bet.value != cap]
        if all(best_overlap(_column(below_cap, each))[0] < share * len(below_cap) for each in self.roundings):
            return None
        story = self.whole_table() or self.simplest_story()
        formula = story.fit.formula
        if formula and story.explains(share) and (formula.explained >= 6 or formula.engine.factor in self.claimed):
            return story._replace(cost=story.cost + _HANDICAP)
        return None

    def _engine(self, factor: Fraction, rounding: Rounding, cap: Decimal | None) -> Engine:
        decimals, taper, _, fair_decimals = self.precision
        own = fair_decimals if fair_decimals != decimals else None
        return Engine(factor, rounding, decimals, cap, self.minimum, taper, own)

    def _engines_for_all(self, rungs: Sequence[Rung], cap: Decimal | None) -> list[Engine]:
        engines = [
            self._engine(self._pick(span), rounding, cap)
            for rounding in self.roundings
            if (span := _shared(rungs, rounding))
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

    def simplest_story(self) -> _Story:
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
        # An edge is charged again only if some rung shows it being charged once.
        told = [engine for engine, (_, found) in stories.items() if found.explained or not found.compounding]
        engine = min(told or stories, key=lambda engine: (stories[engine][0], -len(stories[engine][1].explained)))
        cost, found = stories[engine]
        if not told or not self._is_established(engine, found):
            return _Story(cost + 100 * len(self.rungs), Fit(self.rungs, self.precision, None, Departures()))
        return _Story(cost, self._fit(engine if found.capped else engine._replace(cap=self.table.cap), found))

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
        overlaps = {rounding: best_overlap(_column(rungs, rounding)) for rounding in self.roundings}
        most = max(agreeing for agreeing, _ in overlaps.values())
        if len(rungs) >= _LONG and 20 * most >= 17 * len(rungs):  # a clear majority needs no rival
            return [
                self._engine(self._pick(span), rounding, cap)
                for rounding, (agreeing, span) in overlaps.items()
                if agreeing == most
            ]
        firsts = [ladder[0] for ladder in ladders_of(rungs)]
        deepest = max(rungs, key=lambda rung: rung.bet.key[-1])
        for rounding, (_, span) in overlaps.items():
            commonest = self._pick(span)
            factors = [*self.claimed, commonest, round(commonest, 2), round(commonest, 3)]
            factors.append(self._pick(best_overlap(_column(firsts, rounding))[1]))
            if self.game.chance_at(deepest.bet, 1) is not None:
                factors.append(step_root(deepest.spans[ROUNDINGS.index(rounding)], whole(deepest.bet.key[-1])))
            engines += [self._engine(factor, rounding, cap) for factor in factors]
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
        shared = {
            each: _shared(found.explained, each) if found.explained else (factor, factor) for each in self.roundings
        }
        fitting = {rounding: span for rounding, span in shared.items() if span and span[0] <= factor <= span[1]}
        low, high = fitting[engine.rounding]
        steps = [rate.factor for rate in found.compounding]
        chance_gaps = gaps_from_rounded_chances(self.game, self.table, engine, self.precision, found.explained)
        dearest = min(not_among(found.explained, chance_gaps), key=attrgetter("level"), default=None)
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
            noise=self.precision.noise,
        )
        return Fit(self.rungs, self.precision, formula, found, chance_gaps)
