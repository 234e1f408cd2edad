"""A waiver pins a bet's return as well as its multipliers."""

import re
from pathlib import Path

import pytest
from helpers import ROOT, as_site_file, run, site_of, write

from paytable_audit import audit
from paytable_audit.model.place import UsageError

RELEASED = ROOT / "tests" / "released" / "0.1.0"
BOARD = "game: plinko\nadvertised_rtp: 99%\nmultipliers: {2: {low: [1.48, 0.48, 1.48]}}\n"
KENO = "game: keno\nadvertised_rtp: 99%\nnumbers: 40\ndrawn: 10\nmultipliers: {classic: {1: [0, 3.8]}}\n"
CHANGES = {
    "weights are cut": (BOARD + "weights: {2: {low: [1, 2, 1]}}", BOARD + "weights: {2: {low: [1, 3, 1]}}"),
    "weights appear": (BOARD, BOARD + "weights: {2: {low: [1, 3, 1]}}"),
    "a fee appears": (BOARD, BOARD + "fee: 5%"),
    "fewer are drawn": (KENO, KENO.replace("drawn: 10", "drawn: 9")),
}


def waived(entry):
    run("waive", write("site.yaml", as_site_file(entry)), "--reason", "known")
    return Path("paytable-audit.yaml").read_text()


def result_of(entry):
    return audit(write("site.yaml", as_site_file(entry))).to_dict()


@pytest.mark.parametrize(("before", "after"), CHANGES.values(), ids=CHANGES)
def test_a_waiver_lapses_when_the_return_changes(before, after):
    waived(before)
    same, changed = result_of(before), result_of(after)
    assert (same["verdict"], same["idle_waivers"], same["sites"][0]["notices"]) == ("pass", [], [])
    assert (changed["verdict"], "odds have changed" in changed["idle_waivers"][0]["message"]) == ("fail", True)


@pytest.mark.parametrize(("before", "after"), CHANGES.values(), ids=CHANGES)
def test_a_waiver_without_a_return_holds_with_a_notice(before, after):
    write("paytable-audit.yaml", re.sub(r", rtp: [\d.]+%", "", waived(before)))
    (site,) = result_of(after)["sites"]
    (notice,) = site["notices"]
    assert (site["verdict"], "no return" in notice["message"]) == ("pass", True)
    assert notice["location"]["file"].endswith("paytable-audit.yaml")


@pytest.mark.parametrize(("pinned", "verdict"), [("98%", "pass"), ("98.0%", "pass"), ("98.000001%", "fail")])
def test_a_return_is_compared_as_finely_as_it_is_written(pinned, verdict):
    policy = waived(BOARD)
    assert "multipliers: [1.48, 0.48, 1.48], rtp: 98.000000%}" in policy
    write("paytable-audit.yaml", policy.replace("98.000000%", pinned))
    assert result_of(BOARD)["verdict"] == verdict


def test_a_pinned_return_must_be_a_percentage():
    write("paytable-audit.yaml", waived(BOARD).replace("98.000000%", "0.98"))
    with pytest.raises(UsageError, match="is not a return"):
        result_of(BOARD)


def test_a_bet_that_has_no_return_can_be_waived():
    entry = "game: mines\nmultipliers: {24: [24.75, 50]}"
    assert "rtp" not in waived(entry)
    assert (result_of(entry)["verdict"], result_of(entry)["sites"][0]["notices"]) == ("pass", [])


@pytest.mark.parametrize(("name", "loose"), [("copper-kettle.yaml", ["compounding-edge"]), ("paper-lantern.yaml", [])])
def test_released_waivers_hold_and_only_those_on_stated_odds_get_a_notice(name, loose):
    site = site_of(RELEASED / name, config=RELEASED / "policy.yaml", fail_on="warning")
    assert site["verdict"] == "pass"
    assert [notice["message"].split()[3] for notice in site["notices"]] == loose
