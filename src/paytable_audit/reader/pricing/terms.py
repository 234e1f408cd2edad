"""The terms under which some bets are offered: their grid, claim, limits, fee and unit."""

import re
from collections.abc import Mapping
from decimal import Decimal
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from paytable_audit.games.base import Game, Grid
from paytable_audit.model.display import quoted
from paytable_audit.model.document import Cell
from paytable_audit.model.question import Trouble
from paytable_audit.model.table import Rank
from paytable_audit.reader import hints
from paytable_audit.reader.advice import RefusedError, unstated
from paytable_audit.reader.facts.context import Bets, Context
from paytable_audit.reader.hints import Fact
from paytable_audit.reader.pricing.units import Unit, puts_the_stake_first
from paytable_audit.reader.series import Series
from paytable_audit.reader.text.cells import Kind, common_kind
from paytable_audit.reader.text.phrases import Phrase, read_phrase
from paytable_audit.reader.text.terms import TO_ONE, pays_in, scale_in, stake_in

Terms = dict[str, Fact]

OFFERED_UNDER = (hints.CLAIM, hints.CAP, hints.FLOOR, hints.MAX_WIN, hints.MAX_PROFIT, hints.FEE)


class Offer(NamedTuple):
    terms: Terms
    grid: Grid
    unit: Unit
    bets: Bets  # as statements speak of them


def declared_terms(game: Game, context: Context, bets: Bets, own: Terms) -> Terms:
    """`own` is what the table's own labels and columns declare, which is narrower than anything around it."""
    rules = context.rules(game, bets) if game.has_own_wording else {}
    grid = [axis.name for axis in game.grid_axes]
    terms = with_defaults(game, context.terms(grid, game, bets, rules | own))
    bets = {**bets, **{name: fact.value for name, fact in terms.items()}}
    terms |= context.terms(OFFERED_UNDER, game, bets, own)
    explained = {fact.location for fact in rules.values()}  # a banker's commission is no fee on every win
    if hints.FEE in terms and terms[hints.FEE].location in explained:
        del terms[hints.FEE]
    names = [name for name in (hints.CLAIM, hints.FEE, *grid) if name not in own]
    unsure = chain.from_iterable(context.unsure(name, game, bets, terms.get(name)) for name in names)
    if found := tuple(each for each in unsure if each.fact == hints.CLAIM or each.location not in explained):
        terms[hints.UNSURE] = Fact(found, Rank.SUGGESTED)
    return terms


def with_defaults(game: Game, terms: Terms) -> Terms:
    return {axis.name: Fact(axis.default, Rank.DEFAULT) for axis in game.grid_axes if axis.default} | terms


def grid_of(game: Game, terms: Terms) -> Grid:
    if lacking := [axis for axis in game.grid_axes if axis.name not in terms and not axis.is_optional]:
        raise unstated(*lacking)
    return {axis.name: terms[axis.name].value for axis in game.grid_axes if axis.name in terms}


class Offers:
    """The terms of one series' ladders or boards, looked up once for all those that no statement tells apart."""

    def __init__(self, game: Game, context: Context, series: Series, mark: str | None) -> None:
        self._game, self._context, self._series = game, context, series
        self._kind = common_kind(series.figures)
        if self._kind is Kind.WHOLE and any("." in cell.text for cell in series.figures):
            self._kind = Kind.NUMBER
        self._unit = Unit(mark=mark, is_stake_first=self._kind is Kind.SHARE and puts_the_stake_first(series.figures))
        counted = [axis.name for axis in game.axes if not axis.is_mode]
        words = {axis.concept: axis.name for axis in game.axes} | dict(zip([hints.NUMBER], counted, strict=False))
        self._scoping = {word: name for word, name in words.items() if word in context.facts.scoping}
        self._own = (hints.CLAIM, *(axis.name for axis in game.grid_axes))
        self._telling = (*self._own, *self._scoping.values(), *(axis.name for axis in game.axes if axis.is_mode))
        self._known: dict[object, Offer] = {}

    def of(self, setting: Mapping[str, Any], row: int, claim: Fact | None) -> Offer:
        """`row` is that of the first of the figures, and `claim` a return that is printed beside them."""
        header, where = self._series.headers[row], self._series.figures[row].location
        key = *map(setting.get, self._telling), header, claim and claim.value
        if key not in self._known:
            own = {hints.CLAIM: claim} if claim else {}
            own |= {name: Fact(setting[name], Rank.DECLARED, where) for name in self._own if setting.get(name)}
            bets = {word: setting[name] for word, name in self._scoping.items() if name in setting}
            terms = declared_terms(self._game, self._context, bets, own)
            grid = grid_of(self._game, terms)
            unit, quoting = self._unit_of(setting, bets, read_phrase(header), self._series.figures[row])
            self._known[key] = Offer(terms | quoting, grid, unit, bets)
        return self._known[key]

    def _unit_of(self, setting: Mapping[str, Any], bets: Bets, header: Phrase, first: Cell) -> tuple[Unit, Terms]:
        """How the figures under one header are quoted, and the facts that say so."""
        is_marked = self._kind is Kind.MARKED
        is_money = self._kind is Kind.MONEY or (header.has("money") and not header.numbers and not is_marked)
        sign = "$" if is_money else "%" if self._kind is Kind.SHARE and "%" in first.text else ""
        terms = self._stake_of_mode(setting) or self._stake(bets, header, sign, first)
        pays = _declared(pays_in(header), first)
        if not pays and header.has("profit") and not header.has("multiplier"):
            pays = Fact(TO_ONE, Rank.SUGGESTED, first.location)  # it is also loosely said of the whole payout
        unit = self._unit._replace(sign=sign, per=terms[hints.PER].value if hints.PER in terms else Decimal(1))
        if pays := self._context.term(hints.PAYS, self._game, bets, pays, in_text=not is_marked):
            is_for_one = pays.value != TO_ONE and pays.rank is Rank.SITE_FILE and ":" in first.text
            return unit._replace(returns_stake=pays.value == TO_ONE, is_for_one=is_for_one), terms | {hints.PAYS: pays}
        return unit, terms

    def _stake(self, bets: Bets, header: Phrase, sign: str, first: Cell) -> Terms:
        """The stake that is stated. Failing that, a column's coins, or any that is merely mentioned."""
        in_text, axis = bool(sign) or not header.has("multiplier"), self._game.mode_axis
        coins = re.match("[1-9][0-9]*", header.text) if axis and axis.is_stake else None
        if per := self._stated(bets, header, sign, first, in_text) or _declared(coins and Decimal(coins[0]), first):
            return {hints.PER: per}
        nearby = (each for name in (hints.PER, hints.PRICE) for each in self._context.reaching(name, self._game, bets))
        facts = [Fact(each.value, Rank.SUGGESTED, each.location) for each in nearby]
        return {hints.STAKE_NEARBY: facts[0]} if facts and in_text else {}

    def _stated(self, bets: Bets, header: Phrase, sign: str, first: Cell, in_text: bool) -> Fact | None:
        """As a stake, or else as a ticket's price or a scale for whole numbers."""
        term = partial(self._context.term, game=self._game, bets=bets)
        is_percent = sign == "%" or ("%" in header.text and not header.numbers)
        own = Decimal(100) if is_percent else Decimal(1) if self._kind is Kind.MARKED else stake_in(header)
        per = term(hints.PER, own=_declared(own, first), in_text=in_text)
        if per and per.rank is not Rank.FLAG:
            return per
        scale = term(hints.SCALE, own=_declared(scale_in(header), first)) if self._kind is Kind.WHOLE else None
        return term(hints.PER, own=term(hints.PRICE) if sign == "$" else scale, in_text=False)

    def _stake_of_mode(self, setting: Mapping[str, Any]) -> Terms:
        """A site file may say that each mode is a stake."""
        by_mode = self._context.hints.facts.get(hints.PER_RISK)
        if by_mode is None or self._game.mode_axis is None:
            return {}
        if (mode := setting[self._game.mode_axis.name]) not in by_mode.value:
            cause = f"the site file gives no stake for {quoted(mode)}"
            raise RefusedError(Trouble.UNSTATED, cause, {hints.PER_RISK: {**by_mode.value, mode: 1}})
        return {hints.PER: by_mode._replace(value=by_mode.value[mode]), hints.PER_RISK: by_mode}


def _declared(value: object, cell: Cell) -> Fact | None:
    return Fact(value, Rank.DECLARED, cell.location) if value else None
