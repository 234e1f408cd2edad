from collections.abc import Iterator

from paytable_audit.model.display import trimmed
from paytable_audit.model.finding import Severity
from paytable_audit.model.table import ClaimKind
from paytable_audit.rules.base import Draft, Rule
from paytable_audit.rules.case import Case
from paytable_audit.rules.wording import at_worst


def check(case: Case) -> Iterator[Draft]:
    rates = case.departures.compounding
    faults = case.faults(rung for rate in rates for rung in rate.rungs) if rates else []
    if not faults:
        return
    listed, ladders = {fault.bet.key for fault in faults}, {fault.bet.key[:-1] for fault in faults}
    short = (gap for gap in case.gaps() if (gap.cost or 0) > 0)  # first rungs, where even one charge misses the claim
    faults = [gap for gap in short if gap.bet.key[:-1] in ladders and gap.bet.key not in listed] + faults
    steps = sorted({rate.factor for rate in rates})
    factors = " to ".join(dict.fromkeys(trimmed(step, 4) for step in (steps[0], steps[-1])))
    claim = case.claim
    disclosed = claim is not None and claim.kind is ClaimKind.PER_STEP and claim.high - steps[0] < case.material
    yield Draft(
        f"The edge is charged again on every rung{', as the operator states' if disclosed else ''}: each further "
        f"rung multiplies the return by {factors}. {at_worst(case, faults)}",
        faults,
        Severity.WARNING if disclosed else case.severity(faults),
    )


RULE = Rule(
    id="compounding-edge",
    summary="The table charges its edge again on every rung.",
    headline="charges its edge again on every rung",
    explanation="A coin ladder that pays ×1.96 a rung returns 98% at rung 1 and 0.98^10 = 81.71% at rung 10. Against "
    "a flat claim that is an error. Where the claim says so (`98% per step`) it is a warning.",
    bad="game: streak\nadvertised_rtp: 98%\nchances: {coin: 1/2}\nmultipliers: {coin: [1.96, 3.84, 7.53, 14.76]}",
    good="game: streak\nadvertised_rtp: 98%\nchances: {coin: 1/2}\nmultipliers: {coin: [1.96, 3.92, 7.84, 15.68]}",
    check=check,
)
