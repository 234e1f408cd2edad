from collections.abc import Iterator

from paytable_audit.model.finding import Fault, Severity
from paytable_audit.rules.base import Draft, Rule
from paytable_audit.rules.case import Case
from paytable_audit.rules.wording import at_worst, how_many, rate


def check(case: Case) -> Iterator[Draft]:
    minimum = case.policy.minimum_rtp
    if minimum is None:
        return
    low = case.returning_under(minimum)
    if faults := [Fault(bet, minimum, net=case.net(bet) if case.table.fee else None) for bet in low]:
        lead = f"{how_many(case, faults, 'return')} less than the policy's minimum of {rate(minimum)}."
        yield Draft(f"{lead} {at_worst(case, faults)}", faults, Severity.ERROR)


RULE = Rule(
    id="below-minimum",
    summary="A bet returns less than the policy's minimum RTP.",
    headline="returns less than the policy's minimum",
    explanation="Raised only where the policy file sets `minimum_rtp`. It judges the return as printed, less any "
    "stated fee, whatever explains it, and is an error.",
    bad="game: mines\nmultipliers:\n  5: [1.13, 1.42, 1.82, 2.35]",
    good="game: mines\nmultipliers:\n  5: [1.24, 1.56, 2.00, 2.58]",
    check=check,
    policy="minimum_rtp: 95%",
)
