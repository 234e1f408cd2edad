from collections.abc import Iterator
from itertools import pairwise

from paytable_audit.analysis.departures import ladders_of
from paytable_audit.analysis.slips import likely_slip
from paytable_audit.analysis.spans import Rung
from paytable_audit.model.display import times
from paytable_audit.model.finding import Severity
from paytable_audit.rules.base import Draft, Rule
from paytable_audit.rules.case import Case
from paytable_audit.rules.wording import at_worst


def check(case: Case) -> Iterator[Draft]:
    if not case.ladder:
        return
    departures = case.departures
    loose = [*departures.strays, *(tail[0] for tail in departures.tails if len(departures.tails) == len(tail) == 1)]
    if case.formula and not loose:
        return
    falls = [
        (before, rung)
        for ladder in ladders_of(case.fit.rungs)
        for before, rung in pairwise(ladder)
        if rung.bet.value <= before.bet.value and rung.bet.value != case.table.cap
    ]
    if case.formula:
        keys = {rung.bet.key for rung in loose}
        for before, rung in falls:
            if rung.bet.key in keys and (rungs := _at_fault(case, before, rung)):
                yield from _draft(case, before, rung, rungs)
    elif falls := [(a, b) for a, b in falls if case.engine.price(b.chance) > case.engine.price(a.chance)]:
        yield from _draft(case, *falls[0], [rung for _, rung in falls])


def _at_fault(case: Case, before: Rung, rung: Rung) -> list[Rung]:
    """Nothing where a slip accounts for the figure, since that is the more telling diagnosis."""
    expected = case.engine.price(rung.chance)
    if before.bet.value == expected and rung.bet.value == case.engine.price(before.chance):
        return [before, rung]
    if rung.bet.value != before.bet.value and likely_slip(case.fit.precision.cleaned(rung.bet.value), expected):
        return []
    return [rung] if rung.bet.value < expected else []


def _draft(case: Case, before: Rung, rung: Rung, rungs: list[Rung]) -> Iterator[Draft]:
    if faults := case.faults(rungs):
        yield Draft(
            f"{case.game.describe(rung.bet.key).capitalize()} takes more risk than "
            f"{case.game.describe(before.bet.key)}, and pays no more than its {times(before.bet.value)}. "
            + at_worst(case, faults),
            faults,
            case.severity(faults, least=Severity.WARNING),
            related=[before.bet.location],
        )


RULE = Rule(
    id="ladder-falls",
    summary="The table pays no more for more risk.",
    headline="pays no more for more risk",
    explanation="A rung repeats or undercuts the one before it, or two neighbours have changed places. Equal figures "
    "that rounding or a cap explains are not reported here.",
    bad="game: mines\nmultipliers:\n  5: [1.24, 1.56, 2.00, 2.00, 3.39, 4.52, 6.14]",
    good="game: mines\nmultipliers:\n  5: [1.24, 1.56, 2.00, 2.58, 3.39, 4.52, 6.14]",
    check=check,
)
