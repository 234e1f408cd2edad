"""The terms under which some bets are offered: their grid, claim, limits, fee and unit."""

from decimal import Decimal

from paytable_audit.games.base import Game
from paytable_audit.model.document import Cell
from paytable_audit.model.table import Rank
from paytable_audit.reader import hints
from paytable_audit.reader.advice import RefusedError, unstated
from paytable_audit.reader.facts.context import Context, Setting
from paytable_audit.reader.hints import Fact
from paytable_audit.reader.pricing.units import Unit
from paytable_audit.reader.text.cells import Kind
from paytable_audit.reader.text.phrases import read_phrase
from paytable_audit.reader.text.terms import FOR_ONE, TO_ONE, pays_in, stake_in

Terms = dict[str, Fact]

OFFERED_UNDER = (hints.CLAIM, hints.CAP, hints.FLOOR, hints.MAX_WIN, hints.MAX_PROFIT, hints.FEE)


def terms_of(game: Game, context: Context, bets: Setting, own: Terms) -> Terms:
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


def unit_of(context: Context, bets: Setting, header: str, first: Cell, kind: Kind) -> tuple[Unit, Terms]:
    """How the figures under one header are quoted, and the facts that say so."""
    phrase = read_phrase(header)
    sign = "%" if kind is Kind.SHARE and "%" in first.text else "$" if kind is Kind.MONEY else ""
    is_percent = sign == "%" or ("%" in header and not phrase.numbers)
    per = Decimal(100) if is_percent else Decimal(1) if kind is Kind.MARKED else stake_in(phrase)
    pays = pays_in(phrase) or (TO_ONE if phrase.has("profit") and not phrase.has("multiplier") else None)
    own = {
        name: Fact(value, Rank.DECLARED, first.location)
        for name, value in {hints.PER: per, hints.PAYS: pays}.items()
        if value
    }
    is_multiplier = phrase.has("multiplier") and not sign
    facts = {
        hints.PER: context.term(hints.PER, bets, own.get(hints.PER), plainly=sign != "$", in_text=not is_multiplier),
        hints.PAYS: context.term(hints.PAYS, bets, own.get(hints.PAYS), in_text=kind is not Kind.MARKED),
    }
    terms = {name: fact for name, fact in facts.items() if fact}
    if hints.PER not in terms and not is_multiplier and (nearby := context.mentioned(hints.PER, bets)):
        terms[hints.STAKE_NEARBY] = nearby
    stake = terms[hints.PER].value if hints.PER in terms else Decimal(1)
    return Unit(stake, terms.get(hints.PAYS, Fact(FOR_ONE, Rank.DEFAULT)).value == TO_ONE, sign), terms


def unstated_stake() -> RefusedError:
    cause = "these wins are in money, and the stake that wins them is stated nowhere"
    return RefusedError(cause, "per: 1", "--per 1 with the right stake")
