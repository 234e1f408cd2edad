from collections.abc import Iterator
from fractions import Fraction

from paytable_audit.model.display import count, plain, times, trimmed
from paytable_audit.model.finding import Fault, Severity
from paytable_audit.model.table import Bet
from paytable_audit.rules.base import Draft, Rule
from paytable_audit.rules.case import Case
from paytable_audit.rules.wording import at_worst, in_money, returned


def check(case: Case) -> Iterator[Draft]:
    yield from _printed_at_the_cap(case)
    yield from _boards_at_the_cap(case)
    yield from _capped_in_play(case)


def _boards_at_the_cap(case: Case) -> Iterator[Draft]:
    """A board has no formula, so the cap is its cause only where the boards below the cap return what they should."""
    cap = case.table.cap
    if not case.board or cap is None:
        return
    faults = [fault for fault in case.gaps() if (fault.cost or 0) > 0]
    tops = {max(figure.value for figure in fault.bet.figures) for fault in faults}
    if tops == {cap} and len(faults) < len(case.open_bets()):
        lead = f"The stated maximum of {times(cap)} cuts off {count(len(faults), 'board')}."
        yield Draft(f"{lead} {at_worst(case, faults)}", faults, Severity.WARNING)


def _printed_at_the_cap(case: Case) -> Iterator[Draft]:
    engine = case.engine._replace(cap=None) if case.departures.capped else None
    if engine is None:
        return
    faults = [
        Fault(rung.bet, engine.factor, engine.price(rung.chance))
        for rung in case.departures.capped
        if engine.factor - rung.rtp >= case.material and rung.bet.key not in case.settled
    ]
    if faults:
        cap = faults[0].bet.value
        declared = case.table.cap_of(faults[0].bet)
        stated = declared is not None and cap >= declared
        source = f"The stated maximum of {times(cap)}" if stated else f"An unstated maximum of {times(cap)}"
        if declared is not None and not stated:
            source += f", lower than the stated {times(declared)},"
        yield Draft(
            f"{source} cuts off {count(len(faults), 'rung')}. {at_worst(case, faults)}",
            faults,
            Severity.WARNING if stated else case.severity(faults),
            related=[fact.location for fact in case.table.statements if fact.fact == "max_multiplier"],
        )


def _capped_in_play(case: Case) -> Iterator[Draft]:
    """Figures that are printed in full, but that a stated maximum keeps from being paid."""
    stake = case.table.stakes.stake
    if case.table.cap is None and not case.table.caps and stake is None:
        return
    paid = [(bet, rtp) for bet in case.table.bets if (rtp := _under_cap(case, bet)) is not None]
    losses = [
        (bet.rtp - rtp, rtp, bet) for bet, rtp in paid if bet.rtp and bet.rtp - rtp >= case.policy.tolerances.ladder
    ]
    if not losses:
        return
    loss, rtp, worst = max(losses, key=lambda entry: entry[0])
    limit = (
        f"At a stake of {plain(stake)}, the maximum win"
        if stake
        else f"The stated maximum of {times(case.table.cap_of(worst) or worst.value)}"
    )
    binds = case.payments[worst.key].capped_from if worst.key in case.payments else None
    futile = sum(payment.futile for payment in case.payments.values())
    yield Draft(
        f"{limit} keeps {count(len(losses), 'bet')} from paying as printed. At worst, {case.game.describe(worst.key)} "
        f"returns {returned(case, rtp)} as paid and {returned(case, rtp + loss)} as printed, {in_money(loss)}."
        + (f" That bet is capped at any stake above {trimmed(binds, 8)}." if binds is not None else "")
        + (f" On {count(futile, 'rung')}, playing on can no longer raise the win." if futile else ""),
        [Fault(bet) for _, _, bet in losses],
        Severity.WARNING,
        worst=Fault(worst),
        settles=False,
    )


def _under_cap(case: Case, bet: Bet) -> Fraction | None:
    """The return of a bet on which a maximum binds."""
    if case.table.stakes.stake is not None:
        payment = case.payments.get(bet.key)
        return payment.rtp if payment and payment.capped else None
    cap = case.table.cap_of(bet)
    if cap is None or bet.chances is None or all(figure.value <= cap for figure in bet.figures):
        return None
    return sum((p * Fraction(min(f.value, cap)) for p, f in zip(bet.chances, bet.figures, strict=True)), Fraction())


RULE = Rule(
    id="payout-cap",
    summary="The table is cut off by a maximum win, stated or inferred.",
    headline="is cut off by a maximum win",
    explanation="Past a cap the risk keeps growing and the prize does not. What a stated maximum costs is a warning, "
    "whether the table prints the cap, prints more than it, or meets it in money at the given stake. A cap that is "
    "stated nowhere is inferred from a plateau or a round top figure, and weighed like any other shortfall.",
    bad="game: mines\nadvertised_rtp: 99%\nmultipliers:\n  18: [3.54, 14.14, 65.06, 357.81, 1000, 1000, 1000]",
    good="game: mines\nadvertised_rtp: 99%\nmultipliers:\n  18: [3.54, 14.14, 65.06, 357.81, 2504.70, 25047, 475893]",
    check=check,
)
