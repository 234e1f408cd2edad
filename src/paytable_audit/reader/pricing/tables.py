"""Gather priced ladders and boards into tables. Blocks of one game, grid, claim and name are one table."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from itertools import chain
from typing import NamedTuple, cast

from paytable_audit.games.axes import UNNAMED
from paytable_audit.games.base import Board, Game, Grid, Ladder, SizedBoard
from paytable_audit.model.display import decimals_of
from paytable_audit.model.document import Cell
from paytable_audit.model.place import Remark
from paytable_audit.model.question import Trouble
from paytable_audit.model.table import Bet, Key, Rank, Stakes, Statement, Table
from paytable_audit.reader import hints
from paytable_audit.reader.advice import RefusedError
from paytable_audit.reader.hints import Fact, shown
from paytable_audit.reader.ledger import Ledger, Reason
from paytable_audit.reader.pricing.boards import price_board
from paytable_audit.reader.pricing.ladders import price_ladder
from paytable_audit.reader.pricing.origin import Origin
from paytable_audit.reader.pricing.prizes import price_prizes
from paytable_audit.reader.pricing.runs import Run, ascending, without_stray_fractions
from paytable_audit.reader.pricing.terms import Terms


class Priced(NamedTuple):
    game: Game
    grid: Grid
    terms: Terms
    bets: list[Bet]
    origin: Origin
    name: str = ""  # where only this tells it from another table of the same bets


def price(run: Run, terms: Terms, origin: Origin, ledger: Ledger) -> list[Priced]:
    game, run = run.game, ascending(without_stray_fractions(run))
    if isinstance(game, Board):
        prices = price_board(game, run) if isinstance(game, SizedBoard) else price_prizes(game, run)
    else:
        prices = price_ladder(cast(Ladder, game), run)
    ledger.set_aside(prices.padding, Reason.PADDING)
    for name, problem, cells in prices.declined:
        cause = re.sub('"[^"]*"', "", problem.message)  # a column of NaN, or of dates, has one
        message = f"{name} (not audited): {problem.message}" if name else problem.message
        ledger.decline(cells, problem._replace(message=message), cause)
    for capped in [bet.figures[0] for bet in prices.bets if bet.figures[0].is_cap][:1]:
        terms = {hints.CAP: Fact(capped.value, Rank.DECLARED, capped.location), **terms}
    return [Priced(run.game, run.grid, terms, prices.bets, origin)] if prices.bets else []


def tables_of(priced: Sequence[Priced], stakes: Stakes, ledger: Ledger) -> list[Table]:
    if len({each.origin for each in priced}) > 1 or any(bet.location.hidden for each in priced for bet in each.bets):
        priced = _in_sight(_told_apart(priced), ledger)
    drafts: dict[object, _Draft] = {}
    for each in priced:
        values = (each.terms[name].value if name in each.terms else None for name in (hints.CLAIM, hints.FEE))
        key = (each.game.name, *each.grid.items(), each.name, *values)
        if key not in drafts:
            drafts[key] = _Draft(each)
        drafts[key].add(each, ledger)
    return [draft.table(stakes, ledger) for draft in drafts.values() if draft.bets]


def _cells(bets: Iterable[Bet]) -> list[Cell]:
    return [Cell(figure.text, figure.location) for bet in bets for figure in bet.figures]


def _clashes(priced: Iterable[Priced], others: Iterable[Priced]) -> Iterator[tuple[Origin, Origin]]:
    """The origins that price one bet differently."""
    known: dict[object, tuple[Bet, Origin]] = {}
    for each in others:
        for bet in each.bets:
            known.setdefault((each.game.name, *each.grid.values(), each.name, *bet.key), (bet, each.origin))
    for each in priced:
        for bet in each.bets:
            other, origin = known.get((each.game.name, *each.grid.values(), each.name, *bet.key), (bet, each.origin))
            if not agree(bet, other):
                yield each.origin, origin


def _told_apart(priced: Sequence[Priced]) -> list[Priced]:
    """Tables that differ only by their name, tab or label are told apart by it: as their mode, where they have none."""
    clashes = [pair for pair in _clashes(priced, priced) if pair[0].name != pair[1].name]
    telling = {(origin.facts[hints.GAME].value, origin.name) for pair in clashes for origin in pair if origin.name}
    return [_named(each) if (each.game.name, each.origin.name) in telling else each for each in priced]


def _named(priced: Priced) -> Priced:
    name, key = priced.origin.name, priced.bets[0].key
    if name in key:
        return priced
    if UNNAMED not in key:
        return priced._replace(name=name)
    bets = [bet._replace(key=tuple(name if part == UNNAMED else part for part in bet.key)) for bet in priced.bets]
    return priced._replace(bets=bets)


def _in_sight(priced: Sequence[Priced], ledger: Ledger) -> list[Priced]:
    """A hidden block is read where it prices bets that nothing visible does, and set aside where it disagrees."""
    visible, hidden = (
        [each._replace(bets=bets) for each in priced if (bets := [b for b in each.bets if b.location.hidden is side])]
        for side in (False, True)
    )
    outdated = {origin for origin, _ in _clashes(hidden, visible)}
    for each in (each for each in hidden if each.origin in outdated):
        ledger.set_aside(_cells(each.bets), Reason.OUTDATED)
        message = "set aside a hidden table that disagrees with the visible one"
        ledger.notices.append(Remark(message, each.origin.layout.location))
    return visible + [each for each in hidden if each.origin not in outdated]


def agree(one: Bet, other: Bet) -> bool:
    if len(one.figures) != len(other.figures):
        return False
    if len(one.figures) > 1 or one.value == other.value:
        same = [a.value for a in one.figures] == [b.value for b in other.figures]
        return same and all(a.low <= b.high and b.low <= a.high for a, b in zip(one.given, other.given, strict=False))
    coarse, fine = sorted((one.value, other.value), key=decimals_of)
    shortened = decimals_of(coarse) < decimals_of(fine) and (decimals_of(coarse) > 1 or coarse >= 100)
    return shortened and abs(Fraction(coarse) - Fraction(fine)) < Fraction(10) ** -decimals_of(coarse)


@dataclass
class _Draft:
    first: Priced
    bets: dict[Key, Bet] = field(default_factory=dict)
    parts: dict[Key, Priced] = field(default_factory=dict)  # that each bet came with
    conflicts: list[tuple[Bet, Bet]] = field(default_factory=list)
    added: list[Priced] = field(default_factory=list)

    def add(self, each: Priced, ledger: Ledger) -> None:
        self.added.append(each)
        for bet in each.bets:
            if bet.key in self.parts:
                self._add_again(bet, each, ledger)
            else:
                self.bets[bet.key] = bet
                self.parts[bet.key] = each

    def _add_again(self, bet: Bet, each: Priced, ledger: Ledger) -> None:
        first, origin = self.bets.get(bet.key), each.origin
        if first and agree(first, bet):
            ledger.set_aside(_cells([bet]), Reason.REPEAT)
        elif first and origin.is_told_from(self.parts[bet.key].origin):
            self.conflicts.append((first, bet))
        else:
            name = min(origin.in_force, key=lambda name: origin.in_force[name].rank)
            axis = next(axis for axis in each.game.axes if axis.name == name)
            lacks_mode = origin.in_force[name].rank is Rank.DEFAULT
            withdrawn = [self.bets.pop(bet.key)] if first and len(bet.figures) > 1 and lacks_mode else []
            answer = {"risk" if axis.is_mode else axis.name: axis.example or "NAME"}
            error = RefusedError(Trouble.UNSTATED, "nothing tells this table from an earlier one", answer)
            ledger.decline(_cells([bet, *withdrawn]), error.about(_cells([bet]), origin.part))

    def table(self, stakes: Stakes, ledger: Ledger) -> Table:
        """Each term is that of the first part that has it. One mode's stake is not the table's."""
        game, bets = self.first.game, tuple(self.bets.values())
        terms = {name: fact for each in reversed(self.added) for name, fact in (each.origin.facts | each.terms).items()}
        for name in (hints.UNSURE, *[hints.PER] * (hints.PER_RISK in terms)):
            terms.pop(name, None)
        ledger.use_payouts([*bets, *(later for _, later in self.conflicts)])
        values = {name: fact.value for name, fact in terms.items()}
        claim, fee, title = terms.get(hints.CLAIM), values.get(hints.FEE), values.get(hints.TITLE)
        cap, caps = self._caps(terms.get(hints.CAP))
        unsure = (each.terms[hints.UNSURE].value for each in self.added if hints.UNSURE in each.terms)
        return Table(
            game=game.name,
            grid=dict(self.first.grid),
            bets=bets,
            claim=claim and replace(claim.value, location=claim.location),
            cap=cap,
            caps=caps,
            stakes=stakes.over(Stakes(None, values.get(hints.MAX_WIN), values.get(hints.MAX_PROFIT))),
            conflicts=tuple(self.conflicts),
            statements=tuple(Statement(name, shown(f.value), f.location, f.rank) for name, f in terms.items()),
            floor=values.get(hints.FLOOR),
            title=f"{title or game.title} ({self.first.name})" if self.first.name else title,
            fee=fee if fee and fee.share else None,
            layouts=tuple(dict.fromkeys(each.origin.layout for each in self.added if each.origin.series)),
            unsure=tuple(dict.fromkeys(chain.from_iterable(unsure))),
        )

    def _caps(self, first: Fact | None) -> tuple[Decimal | None, dict[Key, Decimal]]:
        """The maximum that holds for every bet, or else that of each bet. A rung's own "(cap)" holds for all."""
        if first is None:
            return None, {}
        caps = {key: self.parts[key].terms[hints.CAP].value for key in self.bets if hints.CAP in self.parts[key].terms}
        is_noted = isinstance(self.first.game, Ladder) and first.location in [b.location for b in self.bets.values()]
        is_one = len(set(caps.values())) == 1 and (len(caps) == len(self.bets) or is_noted)
        return (first.value, {}) if is_one else (None, caps)
