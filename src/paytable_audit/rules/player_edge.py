from collections.abc import Iterator
from fractions import Fraction

from paytable_audit.model.finding import Fault, Severity
from paytable_audit.rules.base import Draft, Rule
from paytable_audit.rules.case import Case
from paytable_audit.rules.wording import at_worst, how_many, origin


def check(case: Case) -> Iterator[Draft]:
    if case.formula and case.formula.engine.factor <= 1 and not (case.departures.settings or case.table.floor):
        return
    bets = [bet for bet in case.open_bets() if case.favours_player(bet)]
    if not bets:
        return
    mark = min(case.claim.high, Fraction(1)) if case.claim else Fraction(1)
    engine = case.engine._replace(factor=mark, minimum=None)
    faults = [Fault(bet, mark, engine.price(bet.chances[0]) if case.ladder and bet.chances else None) for bet in bets]
    yield Draft(
        f"{how_many(case, faults, 'return')} over 100%.{origin(case)} {at_worst(case, faults)}", faults, Severity.ERROR
    )


RULE = Rule(
    id="player-edge",
    summary="A bet returns over 100%, beyond rounding.",
    headline="pays out more than it takes in",
    explanation="A game that paid this would lose money on every wager, so the table is unlikely to be what is really "
    "paid. It is an error with or without a claim.",
    bad="game: plinko\nmultipliers:\n  8: {low: [5.6, 2.1, 1.1, 1, 0.7, 1, 1.1, 2.1, 5.6]}",
    good="game: plinko\nmultipliers:\n  8: {low: [5.6, 2.1, 1.1, 1, 0.5, 1, 1.1, 2.1, 5.6]}",
    check=check,
)
