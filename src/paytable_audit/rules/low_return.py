from collections.abc import Iterator
from statistics import median

from paytable_audit.model.finding import Fault, Severity
from paytable_audit.rules.base import Draft, Rule
from paytable_audit.rules.case import Case
from paytable_audit.rules.wording import at_worst, rate, returned


def check(case: Case) -> Iterator[Draft]:
    if case.claim:
        return
    line = 1 - case.policy.tolerances.unclaimed_edge
    low = [bet for bet in case.returning_under(line) if bet.key not in case.settled]
    if not low:
        return
    middle = median(case.net(bet) for bet in case.table.bets if bet.rtp is not None)
    if middle < line:
        faults = [Fault(bet, line, net=case.net(bet) if case.table.fee else None) for bet in low]
        yield Draft(
            f"No return is advertised, and the median bet returns {returned(case, middle, line)}, which is under "
            f"{rate(line)}. {at_worst(case, faults)}",
            faults,
            Severity.WARNING,
            settles=False,
        )


RULE = Rule(
    id="low-return",
    summary="The table claims no return, and its median bet returns under 85%.",
    headline="returns little, and advertises no return",
    explanation="A table can follow its own formula perfectly and still keep half of every stake. With no claim to "
    "hold it to, a median return under 85%, after any stated fee, is a warning. A table that advertises its low "
    "return is judged against that claim instead.",
    bad="game: mines\nmultipliers:\n  5: [1.00, 1.26, 1.61, 2.09, 2.74]",
    good="game: mines\nadvertised_rtp: 80%\nmultipliers:\n  5: [1.00, 1.26, 1.61, 2.09, 2.74]",
    check=check,
)
