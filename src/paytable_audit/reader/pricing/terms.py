"""The terms under which some bets are offered: their grid, claim, limits, fee and unit."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from paytable_audit.games.base import Game, Grid
from paytable_audit.model.display import quoted
from paytable_audit.model.document import Cell
from paytable_audit.model.place import Location
from paytable_audit.model.table import Rank
from paytable_audit.reader import hints
from paytable_audit.reader.advice import RefusedError, unstated
from paytable_audit.reader.facts.context import Context, Setting
from paytable_audit.reader.hints import Fact, Hints
from paytable_audit.reader.pricing.units import Unit
from paytable_audit.reader.text.cells import Kind, common_kind
from paytable_audit.reader.text.phrases import Phrase, read_phrase
from paytable_audit.reader.text.terms import TO_ONE, pays_in, scale_in, stake_in

Terms = dict[str, Fact]

OFFERED_UNDER = (hints.CLAIM, hints.CAP, hints.FLOOR, hints.MAX_WIN, hints.MAX_PROFIT, hints.FEE)


class Offer(NamedTuple):
    terms: Terms
    grid: Grid
    unit: Unit


class Offers:
    """The terms of one block's ladders or boards, looked up once for all those that no statement tells apart."""

    def __init__(self, game: Game, context: Context, cells: Sequence[Cell]) -> None:
        self._game, self._context, self._kind = game, context, common_kind(cells)
        if self._kind is Kind.WHOLE and any("." in cell.text for cell in cells):
            self._kind = Kind.NUMBER
        self._scoping = [axis for axis in game.axes if axis.concept in context.scoping]
        self._own = (hints.CLAIM, *(axis.name for axis in game.grid_axes))
        self._telling = (*self._own, *(axis.name for axis in self._scoping))
        self._known: dict[object, Offer] = {}

    def of(self, setting: Mapping[str, Any], header: str, first: Cell, claim: Fact | None) -> Offer:
        """`first` is the first of the figures, and `claim` a return that is printed beside them."""
        key = *map(setting.get, self._telling), header, claim and claim.value
        if key not in self._known:
            own = {hints.CLAIM: claim} if claim else {}
            own |= {name: Fact(setting[name], Rank.DECLARED, first.location) for name in self._own if setting.get(name)}
            terms = _terms_of(self._game, self._context, self.scope(setting), own)
            unit, quoting = _unit_of(self._context, self.scope(setting), header, first, self._kind)
            grid = {axis.name: terms[axis.name].value for axis in self._game.grid_axes}
            self._known[key] = Offer(terms | quoting, grid, unit)
        return self._known[key]

    def scope(self, setting: Mapping[str, Any]) -> Setting:
        """Some bets, as statements speak of them."""
        words = {axis.concept: setting[axis.name] for axis in self._scoping if axis.name in setting}
        return {hints.GAME: self._game.name, **words}


def _terms_of(game: Game, context: Context, bets: Setting, own: Terms) -> Terms:
    """`own` is what the table's own labels and columns declare, which is narrower than anything around it."""
    terms = {}
    for name in (*(axis.name for axis in game.grid_axes), *OFFERED_UNDER):
        if fact := context.term(name, bets, own.get(name)):
            terms[name] = fact
    return with_grid(game, terms)


def with_grid(game: Game, terms: Terms) -> Terms:
    defaults = {axis.name: Fact(axis.default, Rank.DEFAULT) for axis in game.grid_axes if axis.default}
    if lacking := [axis for axis in game.grid_axes if axis.name not in terms and not axis.default]:
        raise unstated(*lacking)
    return defaults | terms


def _unit_of(context: Context, bets: Setting, header: str, first: Cell, kind: Kind) -> tuple[Unit, Terms]:
    """How the figures under one header are quoted, and the facts that say so."""
    sign = ""
    if kind is Kind.MONEY:
        sign = "$"
    elif kind is Kind.SHARE and "%" in first.text:
        sign = "%"
    figures = _Figures(read_phrase(header), first.location, kind, sign)
    terms = _stake_of(context, bets, figures)
    if pays := context.term(hints.PAYS, bets, _pays_by_header(figures), in_text=kind is not Kind.MARKED):
        terms[hints.PAYS] = pays
    stake = terms[hints.PER].value if hints.PER in terms else Decimal(1)
    return Unit(stake, pays is not None and pays.value == TO_ONE, sign), terms


class _Figures(NamedTuple):
    header: Phrase
    location: Location
    kind: Kind
    sign: str

    def declare(self, value: object) -> Fact | None:
        return Fact(value, Rank.DECLARED, self.location) if value else None


def _stake_of(context: Context, bets: Setting, figures: _Figures) -> Terms:
    """The stake that is stated, or else a scale for whole numbers. Failing both, any that is merely mentioned."""
    is_multiplier = figures.header.has("multiplier") and not figures.sign
    own = figures.declare(_stake_by_header(figures))
    per = context.term(hints.PER, bets, own, plainly=figures.sign != "$", in_text=not is_multiplier)
    may_be_scaled = figures.kind is Kind.WHOLE and (per is None or per.rank is Rank.FLAG)
    if may_be_scaled and (scale := context.term(hints.SCALE, bets, figures.declare(scale_in(figures.header)))):
        per = context.term(hints.PER, bets, scale)
    if per:
        return {hints.PER: per}
    nearby = None if is_multiplier else context.mentioned(hints.PER, bets)
    return {hints.STAKE_NEARBY: nearby} if nearby else {}


def _stake_by_header(figures: _Figures) -> Decimal | None:
    if figures.sign == "%" or ("%" in figures.header.text and not figures.header.numbers):
        return Decimal(100)
    return Decimal(1) if figures.kind is Kind.MARKED else stake_in(figures.header)


def _pays_by_header(figures: _Figures) -> Fact | None:
    if stated := figures.declare(pays_in(figures.header)):
        return stated
    if figures.header.has("profit") and not figures.header.has("multiplier"):
        return Fact(TO_ONE, Rank.SUGGESTED, figures.location)  # it is also loosely said of the whole payout
    return None


def with_stake_of_mode(offer: Offer, game: Game, setting: Mapping[str, Any], given: Hints) -> Offer:
    """A mode may be a stake: by the word of a site file, or by its own name, as "5 coins" is."""
    if game.mode_axis is None:
        return offer
    mode = setting[game.mode_axis.name]
    if by_mode := given.facts.get(hints.PER_RISK):
        if mode not in by_mode.value:
            raise RefusedError(f"`{hints.PER_RISK}` gives no stake for {quoted(mode)}; add it")
        stake = by_mode._replace(value=by_mode.value[mode])
        terms = offer.terms | {hints.PER: stake, hints.PER_RISK: by_mode}
        return Offer(terms, offer.grid, offer.unit._replace(per=stake.value))
    if game.mode_axis.is_stake and hints.PER not in offer.terms and (coins := re.match("[1-9][0-9]*", mode)):
        return offer._replace(unit=offer.unit._replace(per=Decimal(coins[0])))
    return offer


def unstated_stake() -> RefusedError:
    cause = "these wins are in money, and the stake that wins them is stated nowhere"
    return RefusedError(cause, "per: 1", "--per 1 with the right stake")
