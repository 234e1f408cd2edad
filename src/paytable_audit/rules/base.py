"""What a rule is, and what it hands back."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from paytable_audit.model.finding import Fault, Severity
from paytable_audit.model.place import Location
from paytable_audit.rules.case import Case


class Draft(NamedTuple):
    """One cause, before the policy has had its say."""

    message: str
    faults: Sequence[Fault]
    severity: Severity
    worst: Fault | None = None  # the bet to show; by default the one furthest from its reference
    location: Location | None = None  # by default the worst bet's figure
    related: Sequence[Location | None] = ()
    settles: bool = True  # whether its bets are then out of reach of less specific rules
    headline: str | None = None  # by default its rule's
    workings: Sequence[tuple[str, str]] = ()


@dataclass(frozen=True)
class Rule:
    id: str
    summary: str
    headline: str  # completes "The Mines table …" in a verdict
    explanation: str
    bad: str  # a site-file entry that raises it, and one that does not; the tests run both
    good: str
    check: Callable[[Case], Iterable[Draft]]
    policy: str = ""  # what the examples need in the policy file
    histories: tuple[str, str] = ("", "")  # the rounds that go with the bad and the good example, as CSV
