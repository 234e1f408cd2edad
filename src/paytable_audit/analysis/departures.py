"""Given a candidate engine, sort the rungs that it does not explain by the shape of their departure."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from paytable_audit.analysis.precision import Precision
from paytable_audit.analysis.slips import likely_slip
from paytable_audit.analysis.spans import (
    ROUNDINGS,
    SCALE,
    Rung,
    Span,
    best_overlap,
    digits,
    distance,
    scaled,
    simplest,
    spans_of,
)
from paytable_audit.games.base import Ladder, whole
from paytable_audit.model.formula import Engine


class Shift(NamedTuple):
    """Rungs that show the figure of the rung `by` places further on."""

    by: int
    rungs: list[Rung]


class Rate(NamedTuple):
    """Rungs of one ladder that follow a factor of their own, overall or at each step."""

    factor: Fraction
    rungs: list[Rung]


@dataclass
class Departures:
    """Every rung is in exactly one of these."""

    explained: list[Rung] = field(default_factory=list)
    near: list[Rung] = field(default_factory=list)  # unexplained, but by an immaterial gap
    capped: list[Rung] = field(default_factory=list)
    shifts: list[Shift] = field(default_factory=list)
    compounding: list[Rate] = field(default_factory=list)
    settings: list[Rate] = field(default_factory=list)
    tails: list[list[Rung]] = field(default_factory=list)
    strays: list[Rung] = field(default_factory=list)

    def complexity(self, factor: Fraction) -> int:
        """How much has to be assumed to tell the table's story this way, with a lone slip counting 100."""
        total = 100 * len(self.strays) + 20 * len(self.near) + 110 * len(self.shifts)
        total += sum(100 + 25 * len(tail) for tail in self.tails)
        total += 80 * len({rate.factor for rate in self.compounding}) + 5 * len(self.compounding)
        total += 100 * len({rate.factor for rate in self.settings})
        return total + sum(30 if rate.factor > factor else 5 for rate in self.settings)


def ladders_of(rungs: Sequence[Rung]) -> list[list[Rung]]:
    """Rungs by setting, each ladder in order of depth."""
    ordered = sorted(rungs, key=lambda rung: rung.bet.key)
    return [list(ladder) for _, ladder in groupby(ordered, key=lambda rung: rung.bet.key[:-1])]


def step_root(span: Span, steps: int, anchor: Fraction = Fraction(1)) -> Fraction:
    """The simplest factor that, charged `steps` times on `anchor`, lands in a span. A proposal, checked by callers."""
    low, high = ((Decimal(max(bound, 0)) / max(scaled(anchor), 1)) ** (Decimal(1) / steps) for bound in span)
    return simplest((int(low * SCALE), int(high * SCALE) + 1))


class Sorter:
    def __init__(self, game: Ladder, engine: Engine, precision: Precision, tolerance: Fraction) -> None:
        self.game, self.engine, self.precision = game, engine, precision
        self.rounding = ROUNDINGS.index(engine.rounding)
        self.factor = scaled(engine.factor)
        self.tolerance = max(scaled(tolerance), 1)

    def sort(self, ladders: list[list[Rung]]) -> Departures:
        found = Departures()
        tails = []
        for ladder in ladders:
            open_rungs, off = self._sieve(ladder, found)
            if off:
                off = self._take_pattern(open_rungs, off, found, alone=len(ladders) == 1)
            if tail := self._tail(open_rungs, off):
                tails.append(tail)
                off = off[: -len(tail)]
            found.strays += off
        self._join_short_ladders(ladders, tails, found)
        for tail in tails:
            if self._is_deliberate(tail, tails):
                found.tails.append(tail)
            else:
                found.strays += tail
        return found

    def _sieve(self, ladder: list[Rung], found: Departures) -> tuple[list[Rung], list[Rung]]:
        """File the rungs that need no story. Returns the rungs below the cap, and those materially off."""
        open_rungs: list[Rung] = []
        off: list[Rung] = []
        for rung in ladder:
            gap = distance(rung.spans[self.rounding], self.factor)
            if gap and rung.bet.value == self.engine.cap and rung.rtp < self.engine.factor:
                found.capped.append(rung)
                continue
            open_rungs.append(rung)
            (found.explained if not gap else found.near if gap < self.tolerance else off).append(rung)
        return open_rungs, off

    def _take_pattern(self, ladder: list[Rung], off: list[Rung], found: Departures, alone: bool) -> list[Rung]:
        taken: list[Rung] = []
        if shift := self._shift(ladder, off):
            found.shifts.append(shift)
            taken = shift.rungs
        elif not alone and (rate := self._own_factor(ladder, off)):
            found.settings.append(rate)
            taken = rate.rungs
        elif rate := self._compounding(ladder, off):
            found.compounding.append(rate)
            taken = rate.rungs
        gone = set(map(id, taken))
        return [rung for rung in off if id(rung) not in gone]

    def _fits(self, rung: Rung, factor: int) -> bool:
        return distance(rung.spans[self.rounding], factor) < self.tolerance

    def _shift(self, ladder: list[Rung], off: list[Rung]) -> Shift | None:
        if self.game.chance_at(ladder[0].bet, 1) is None:
            return None
        best = None
        for by in (1, -1, 2, -2):
            moved = [rung for rung in off if self._belongs_at(rung, whole(rung.bet.key[-1]) + by)]
            if not moved or (best and len(moved) <= len(best.rungs)):
                continue
            stretch = [rung for rung in ladder if moved[0].bet.key <= rung.bet.key <= moved[-1].bet.key]
            ends_ladder = moved[-1] is ladder[-1] and by == 1 and len(ladder) > 1
            if (len(moved) > 1 or ends_ladder) and 3 * len(moved) >= 2 * len(stretch):
                best = Shift(by, moved)
        return best

    def _belongs_at(self, rung: Rung, depth: int) -> bool:
        if depth == 0:
            return rung.bet.value == 1
        chance = self.game.chance_at(rung.bet, depth)
        if chance is None:
            return False
        if rung.bet.value == self.engine.cap:
            return self.engine.price(chance) == self.engine.cap
        return distance(spans_of(rung.bet.value, chance, self.precision)[self.rounding], self.factor) < self.tolerance

    def _own_factor(self, ladder: list[Rung], off: list[Rung]) -> Rate | None:
        agreeing, shared = best_overlap([rung.spans[self.rounding] for rung in ladder])
        if agreeing < 2 or 5 * agreeing < 4 * len(ladder):
            return None
        factor = simplest(shared)
        own = scaled(factor)
        if any(self._fits(rung, self.factor) and not self._fits(rung, own) for rung in ladder):
            return None  # it starts at the table's rate, so this is a tail
        rungs = [rung for rung in off if self._fits(rung, own)]
        return Rate(factor, rungs) if len(rungs) > 1 or (rungs and digits(factor) == 2 and len(ladder) > 2) else None

    def _compounding(self, ladder: list[Rung], off: list[Rung]) -> Rate | None:
        if self.game.chance_at(ladder[0].bet, 1) is None or off[-1].rtp > self.engine.factor:
            return None
        for first, step in self._compounding_guesses(ladder, off):
            fitting = {
                id(rung) for rung in ladder if self._fits(rung, scaled(first * step ** (whole(rung.bet.key[-1]) - 1)))
            }
            if step < 1 and 10 * len(fitting) >= 9 * len(ladder) and (rungs := [r for r in off if id(r) in fitting]):
                return Rate(step, rungs)
        if len(off) > 2 and self.engine.factor < 1 and all(self._follows(*pair) for pair in pairwise(ladder)):
            return Rate(self.engine.factor, off)
        return None

    def _compounding_guesses(self, ladder: list[Rung], off: list[Rung]) -> Iterator[tuple[Fraction, Fraction]]:
        """The return of the first rung and the factor of each later one. A few rungs would fit any free guess."""
        yield self.engine.factor, self.engine.factor
        if len(ladder) >= 4 and len(off) >= 3:
            span, depth = ladder[-1].spans[self.rounding], whole(ladder[-1].bet.key[-1])
            step = step_root(span, depth)
            yield step, step
            yield self.engine.factor, step_root(span, depth - 1, self.engine.factor)

    def _follows(self, before: Rung, rung: Rung) -> bool:
        """Whether a rung is the rounded figure before it with the edge charged again, as a game loop would do it."""
        return self._fits(rung, scaled(before.rtp * self.engine.factor))

    def _tail(self, ladder: list[Rung], off: list[Rung]) -> list[Rung]:
        """The low rungs that end a ladder which began well."""
        low = {id(rung) for rung in off if rung.rtp < self.engine.factor}
        tail = list(takewhile(lambda rung: id(rung) in low, reversed(ladder)))[::-1]
        only_full_clear = len(tail) == 1 and self.game.is_last(tail[0].bet.key)
        return tail if len(tail) < len(ladder) or only_full_clear else []

    def _join_short_ladders(self, ladders: list[list[Rung]], tails: list[list[Rung]], found: Departures) -> None:
        """A ladder of one rung shows no factor of its own, but it may share another ladder's."""
        factors = sorted({rate.factor for rate in found.settings})
        for (rung,) in (ladder for ladder in ladders if len(ladder) == 1):
            factor = next((factor for factor in factors if self._fits(rung, scaled(factor))), None)
            if factor is not None and ([rung] in tails or rung in found.strays):
                found.settings.append(Rate(factor, [rung]))
                tails[:] = [tail for tail in tails if tail != [rung]]
                found.strays = [stray for stray in found.strays if stray is not rung]

    def _is_deliberate(self, tail: list[Rung], tails: list[list[Rung]]) -> bool:
        """One low figure at the end of a ladder is a slip, unless other ladders agree or no slip would make it."""
        if len(tail) > 1 or any(len(other) > 1 for other in tails):
            return True
        rung = tail[0]
        if any(other is not tail and self._fits(rung, scaled(other[0].rtp)) for other in tails):
            return True
        if likely_slip(self.precision.cleaned(rung.bet.value), self.engine.price(rung.chance)):
            return False
        return len(tails) > 1 or self.game.is_last(rung.bet.key) or bool(rung.bet.given)
