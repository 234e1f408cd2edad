"""Every threshold, just inside and just outside. Each table is built to return an exact figure, given in percent."""

from decimal import Decimal

import pytest
from helpers import accused, alarms, entry_of, write

BELOW, ABOVE = "rtp-below-claim", "rtp-above-claim"


def claimed(claim):
    return f"advertised_rtp: {claim}\n" if claim else ""


def plinko(*returns, claim="99%", more=""):
    """Boards of two rows, which return the mean of an edge slot and the centre."""
    boards = ", ".join(
        f"{risk}: [1.5, {Decimal(rtp) / 50 - Decimal('1.5')}, 1.5]"
        for risk, rtp in zip(("low", "medium", "high"), returns, strict=False)
    )
    return entry_of(f"game: plinko\n{claimed(claim)}{more}multipliers: {{2: {{{boards}}}}}")


def keno(rtp):
    """One pick, which hits a quarter of the time."""
    grid = "numbers: 40\ndrawn: 10\n"
    return entry_of(f"game: keno\n{claimed('99%')}{grid}multipliers: {{classic: {{1: [0, {Decimal(rtp) / 25}]}}}}")


def coin(*returns, claim="99%", more=""):
    """A coin ladder to eight decimals, so that rounding explains nothing."""
    pays = ", ".join(f"{Decimal(rtp) / 100 * 2**step + Decimal('1E-8'):f}" for step, rtp in enumerate(returns, 1))
    return entry_of(f"game: streak\n{claimed(claim)}{more}chances: {{c: 1/2}}\nmultipliers: {{c: [{pays}]}}")


@pytest.mark.parametrize(
    ("rtp", "expected"),
    [
        ("98.8", []),
        ("98.799", [(BELOW, "warning")]),
        ("98.5", [(BELOW, "warning")]),
        ("98.499", [(BELOW, "error")]),
        ("99.2", []),
        ("99.201", [(ABOVE, "warning")]),
        ("100", [(ABOVE, "warning")]),
        ("100.001", [("player-edge", "error")]),
    ],
)
def test_a_board(rtp, expected):
    assert alarms(plinko(rtp)) == expected


@pytest.mark.parametrize(
    ("rtp", "expected"),
    [
        ("98.6", []),
        ("98.599", [(BELOW, "warning")]),
        ("98.5", [(BELOW, "warning")]),
        ("98.499", [(BELOW, "error")]),
        ("99.4", []),
        ("99.401", [(ABOVE, "warning")]),
    ],
)
def test_keno_has_a_tolerance_of_its_own(rtp, expected):
    assert alarms(keno(rtp)) == expected


@pytest.mark.parametrize(
    ("rtp", "claim", "expected"),
    [
        ("100.2", "100%", []),
        ("100.201", "100%", [("player-edge", "error")]),
        ("100.001", "99.9%", [("player-edge", "error")]),
        ("100", None, []),
        ("100.001", None, [("player-edge", "error")]),
    ],
)
def test_only_a_board_that_claims_100_percent_may_scatter_above_it(rtp, claim, expected):
    assert alarms(plinko(rtp, claim=claim)) == expected


@pytest.mark.parametrize(
    ("rtp", "claim", "expected"),
    [
        ("95.8", "96-99%", []),
        ("95.799", "96-99%", [(BELOW, "warning")]),
        ("99.2", "96-99%", []),
        ("99.201", "96-99%", [(ABOVE, "warning")]),
    ],
)
def test_a_range_is_judged_at_its_ends(rtp, claim, expected):
    assert alarms(plinko(rtp, claim=claim)) == expected


@pytest.mark.parametrize(("best", "severity"), [("98.5", "warning"), ("98.499", "error")])
def test_up_to_is_an_error_only_if_no_bet_reaches_it(best, severity):
    assert alarms(plinko(best, "90", claim="up to 99%")) == [(BELOW, severity)]


@pytest.mark.parametrize(
    ("rtp", "expected"),
    [("98.8", []), ("98.799", ["warning"]), ("94", ["warning"]), ("93.999", ["error"])],
)
def test_with_no_claim_a_board_is_held_to_the_median(rtp, expected):
    assert alarms(plinko("99", "99", rtp, claim=None)) == [("costly-setting", severity) for severity in expected]


@pytest.mark.parametrize(
    ("rtp", "claim", "expected"),
    [
        ("98.901", "99%", []),
        ("98.899", "99%", [(BELOW, "error")]),
        ("99.099", "99%", []),
        ("99.101", "99%", [(ABOVE, "warning")]),
        ("100.099", None, []),
        ("100.101", None, [("player-edge", "error")]),
    ],
)
def test_a_ladder_s_factor(rtp, claim, expected):
    assert alarms(coin(*[rtp] * 5, claim=claim)) == expected


@pytest.mark.parametrize(("rtp", "expected"), [("98.901", []), ("98.899", [("off-pattern-rung", "error")])])
def test_one_rung(rtp, expected):
    assert alarms(coin("99", "99", rtp, "99", "99", "99")) == expected


@pytest.mark.parametrize(("claim", "expected"), [("97%", []), ("97.001%", [("rounding-cost", "warning")])])
def test_rounding_is_a_warning_past_two_points(claim, expected):
    ladder = "chances: {c: 1/2}\nmultipliers: {c: [1.9, 3.8, 7.7, 15.5]}"  # floored, and 95% on the first rungs
    assert alarms(entry_of(f"game: streak\n{claimed(claim)}{ladder}")) == expected


@pytest.mark.parametrize(("cap", "expected"), [("1.499", []), ("1.498", [("payout-cap", "warning")])])
def test_a_cap_in_play_counts_from_a_tenth_of_a_point(cap, expected):
    assert alarms(plinko("99", more=f"max_multiplier: {cap}\n")) == expected


@pytest.mark.parametrize(("minimum", "expected"), [("99%", []), ("99.000001%", [("below-minimum", "error")])])
def test_a_bet_at_the_policy_s_minimum_passes(minimum, expected):
    write("paytable-audit.yaml", f"minimum_rtp: {minimum}")
    assert alarms(plinko("99")) == expected
    assert alarms(entry_of("game: streak\nchances: {c: 1/2}\nmultipliers: {c: [1.98, 3.96]}")) == expected


@pytest.mark.parametrize(("rtp", "expected"), [("85", []), ("84.999", [("low-return", "warning")])])
def test_a_low_return(rtp, expected):
    assert alarms(plinko(rtp, claim=None)) == expected
    assert alarms(coin(*[rtp] * 4, claim=None)) == expected
    assert alarms(plinko(rtp, claim="85%")) == []


def test_a_low_return_is_that_of_the_median_bet_after_any_fee():
    assert alarms(plinko("85.1", "85.1", "84.95", claim=None)) == []
    assert accused(plinko("85.1", "84.95", "84.95", claim=None)) == {(2, "medium"), (2, "high")}
    assert alarms(plinko("86", claim=None, more="fee: 2%\n")) == [("low-return", "warning")]


def test_a_low_return_that_has_a_cause_is_not_reported_twice():
    pays = ", ".join(f"{1.9**step:.2f}" for step in range(1, 11))
    site = entry_of(f"game: streak\nchances: {{c: 1/2}}\nmultipliers: {{c: [{pays}]}}")
    assert alarms(site) == [("compounding-edge", "error")]


@pytest.mark.parametrize(("edge", "expected"), [("10", []), ("9.9", [("low-return", "warning")])])
def test_the_policy_moves_the_line_of_a_low_return(edge, expected):
    write("paytable-audit.yaml", f"tolerances: {{unclaimed_edge: {edge}}}")
    assert alarms(plinko("90", claim=None)) == expected


@pytest.mark.parametrize(
    ("printed", "real", "is_honest"),
    [
        ("33.3%", 0.33395, True),
        ("33.3%", 0.33205, True),
        ("33.3%", 0.3345, False),
        ("33.3%", 0.3315, False),
        ("50%", 0.5, True),
        ("50%", 0.505, False),
    ],
)
def test_a_rounded_step_chance_may_be_off_by_a_unit_in_its_last_digit(printed, real, is_honest):
    pays = ", ".join(f"{0.99 / real**step:.4f}" for step in range(1, 7))
    site = entry_of(f"game: streak\n{claimed('99%')}chances: {{c: {printed}}}\nmultipliers: {{c: [{pays}]}}")
    assert (alarms(site) == []) is is_honest


@pytest.mark.parametrize(("chance", "expected"), [("9.89%", []), ("9.87%", [("off-pattern-rung", "error")])])
def test_so_may_a_target_s(chance, expected):
    targets = f"2.00: 49.50%, 3.00: 33.00%, 10.00: {chance}, 20.00: 4.95%"
    assert alarms(entry_of(f"game: target\n{claimed('99%')}chances: {{{targets}}}")) == expected
