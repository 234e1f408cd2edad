from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from paytable_audit.analysis.departures import ladders_of
from paytable_audit.analysis.slips import likely_slip
from paytable_audit.analysis.spans import Rung, scaled
from paytable_audit.games.base import Ladder
from paytable_audit.model.display import count, times
from paytable_audit.model.finding import Fault, Severity
from paytable_audit.model.table import Bet
from paytable_audit.rules.base import Draft, Rule
from paytable_audit.rules.case import Case
from paytable_audit.rules.wording import at_worst, return_range


def check(case: Case) -> Iterator[Draft]:
    departures, game = case.departures, case.ladder
    if not game or not (departures.strays or departures.settings or departures.near):
        return
    rungs = departures.strays + [rung for own in departures.settings if own.factor <= 1 for rung in own.rungs]
    lengths = Counter(rung.bet.key[:-1] for rung in case.fit.rungs)
    misrounded = []
    for ladder in ladders_of(rungs):
        faults = case.faults(ladder)
        if len(faults) >= 3 and 2 * len(faults) > lengths[ladder[0].bet.key[:-1]]:
            yield _whole_ladder(case, game, faults)
            continue
        for rung in ladder:
            if _is_misrounded(case, rung):
                misrounded.append(rung)
            else:
                yield from (_slip(case, game, fault) for fault in case.faults([rung]))
    if faults := case.faults(misrounded):
        lead = f"{count(len(faults), 'figure is', 'figures are')} rounded the other way from the rest of the table."
        yield Draft(f"{lead} {at_worst(case, faults)}", faults, Severity.WARNING)
    if faults := case.faults(departures.near):
        lead = f"{count(len(faults), 'figure is', 'figures are')} off the formula by too little to matter."
        yield Draft(f"{lead} {at_worst(case, faults)}", faults, Severity.NOTE, settles=False)


def _is_misrounded(case: Case, rung: Rung) -> bool:
    exact = case.engine.factor / rung.chance
    within_a_unit = abs(Fraction(rung.bet.value) - exact) * 10**case.engine.decimals < 1
    return within_a_unit and not rung.off_by(scaled(case.engine.factor), None)


def _whole_ladder(case: Case, game: Ladder, faults: list[Fault]) -> Draft:
    setting = faults[0].bet.key[:-1]
    message = (
        f"With {game.describe_setting(setting)}, {count(len(faults), game.rung)} do not follow the table's formula, "
        f"and return {return_range(case, [fault.bet for fault in faults])}."
    )
    for other in dict.fromkeys(key[:-1] for key in case.by_key if key[:-1] != setting):
        twins = [case.by_key.get((*other, fault.bet.key[-1])) for fault in faults]
        if all(twin and twin.value == fault.bet.value for twin, fault in zip(twins, faults, strict=True)):
            message += f" They repeat the figures for {game.describe_setting(other)}."
    return Draft(f"{message} {at_worst(case, faults)}", faults, case.severity(faults))


def _slip(case: Case, game: Ladder, fault: Fault) -> Draft:
    assert fault.expected is not None
    message = at_worst(case, [fault])
    if game.is_rounded(fault.bet) and (
        slip := likely_slip(case.fit.precision.cleaned(fault.bet.value), fault.expected)
    ):
        message += f" It may be {slip}."
    if mirror := _mirror(case, game, fault.bet):
        message += f" Its mirror, {game.describe(mirror.key)}, has the same odds and pays {times(mirror.value)}."
    related = [mirror.location] if mirror else []
    return Draft(message, [fault], case.severity([fault], Severity.WARNING), related=related)


def _mirror(case: Case, game: Ladder, bet: Bet) -> Bet | None:
    key = game.mirror(bet.key)
    return case.by_key.get(key) if key else None


RULE = Rule(
    id="off-pattern-rung",
    summary="A rung is off the table's own formula.",
    headline="has a figure off its own formula",
    explanation="The finding names the figure that the formula gives and, where one fits, the slip: swapped digits, "
    "one wrong digit, a lost decimal point. In Mines it cites the mirror rung, since m mines and k picks have the "
    "odds of k mines and m picks. A ladder that is mostly off gets one finding. A figure that is only rounded the "
    "other way is a warning, and a gap under 0.1 points is a note.",
    bad="game: mines\nmultipliers:\n  3: [1.13, 1.29, 1.48, 1.71, 2.00, 2.35, 2.97, 3.35]",
    good="game: mines\nmultipliers:\n  3: [1.13, 1.29, 1.48, 1.71, 2.00, 2.35, 2.79, 3.35]",
    check=check,
)
