"""The terms under which some bets are offered: their grid, claim, limits, fee and unit."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from paytable_audit.games.base import Game, Grid
from paytable_audit.model.document import Cell
from paytable_audit.model.table import Rank
from paytable_audit.reader import hints
from paytable_audit.reader.advice import RefusedError, unstated
from paytable_audit.reader.facts.context import Context, Setting
from paytable_audit.reader.hints import Fact
from paytable_audit.reader.pricing.units import Unit
from paytable_audit.reader.text.cells import Kind, common_kind
from paytable_audit.reader.text.phrases import read_phrase
from paytable_audit.reader.text.terms import FOR_ONE, TO_ONE, pays_in, scale_in, stake_in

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
    phrase = read_phrase(header)
    sign = "%" if kind is Kind.SHARE and "%" in first.text else "$" if kind is Kind.MONEY else ""
    is_percent = sign == "%" or ("%" in header and not phrase.numbers)
    per = Decimal(100) if is_percent else Decimal(1) if kind is Kind.MARKED else stake_in(phrase)
    own = {
        name: Fact(value, Rank.DECLARED, first.location)
        for name, value in {hints.PER: per, hints.PAYS: pays_in(phrase)}.items()
        if value
    }
    if phrase.has("profit") and not phrase.has("multiplier"):  # which is also loosely said of the whole payout
        own.setdefault(hints.PAYS, Fact(TO_ONE, Rank.SUGGESTED, first.location))
    is_multiplier = phrase.has("multiplier") and not sign
    facts = {
        hints.PER: context.term(hints.PER, bets, own.get(hints.PER), plainly=sign != "$", in_text=not is_multiplier),
        hints.PAYS: context.term(hints.PAYS, bets, own.get(hints.PAYS), in_text=kind is not Kind.MARKED),
    }
    terms = {name: fact for name, fact in facts.items() if fact}
    is_open = hints.PER not in terms or terms[hints.PER].rank is Rank.FLAG
    named = Fact(factor, Rank.DECLARED, first.location) if (factor := scale_in(phrase)) else None
    if is_open and kind is Kind.WHOLE and (scale := context.term(hints.SCALE, bets, named)):
        terms[hints.PER] = context.term(hints.PER, bets, scale) or scale
    if hints.PER not in terms and not is_multiplier and (nearby := context.mentioned(hints.PER, bets)):
        terms[hints.STAKE_NEARBY] = nearby
    stake = terms[hints.PER].value if hints.PER in terms else Decimal(1)
    return Unit(stake, terms.get(hints.PAYS, Fact(FOR_ONE, Rank.DEFAULT)).value == TO_ONE, sign), terms


def unstated_stake() -> RefusedError:
    cause = "these wins are in money, and the stake that wins them is stated nowhere"
    return RefusedError(cause, "per: 1", "--per 1 with the right stake")
