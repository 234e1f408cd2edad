from collections.abc import Iterator

from paytable_audit.model.display import count
from paytable_audit.model.finding import Fault, Severity
from paytable_audit.rules.base import Draft, Rule
from paytable_audit.rules.case import Case


def check(case: Case) -> Iterator[Draft]:
    faults = [Fault(bet) for bet in case.table.bets if bet.rtp is None and bet.key not in case.settled]
    if case.ladder and faults:
        first = f"{'the first ' if faults[1:] else ''}at {case.game.describe(faults[0].bet.key)}"
        yield Draft(
            f"The table prices {count(len(faults), 'rung')} that cannot be reached, {first}: "
            f"{case.game.explain_chance(faults[0].bet, case.table.grid)}.",
            faults,
            Severity.ERROR,
        )


RULE = Rule(
    id="impossible-rung",
    summary="The table prices a rung that cannot be reached.",
    headline="prices a rung that cannot be reached",
    explanation="With m mines on 25 tiles there are only 25 − m safe picks. A figure beyond them has no chance and no "
    "RTP, so this is an error. If the game is played on a larger grid, state it with `tiles`.",
    bad="game: mines\nmultipliers:\n  23: [12.38, 297.00, 594.00]",
    good="game: mines\nmultipliers:\n  23: [12.38, 297.00]",
    check=check,
)
