"""Jacks or Better, against the returns that are published for its usual tables."""

import json

import pytest
from helpers import alarms, observed, problems, run, site_of

HANDS = ["Royal Flush", "Straight Flush", "4 of a Kind", "Full House", "Flush", "Straight", "3 of a Kind", "Two Pairs"]
HANDS += ["Jacks or Better"]


def pays(full_house, flush, royal=800):
    return dict(zip(HANDS, [royal, 50, 25, full_house, flush, 4, 3, 2, 1], strict=True))


def table(rows):
    return "Video poker\nHand,Pays\n" + "".join(f"{hand},{figure}\n" for hand, figure in rows.items())


def percents(site):
    assert problems(site) == ""
    return [round(100 * bet["rtp"], 4) for each in site["tables"] for bet in each["bets"]]


@pytest.mark.parametrize(("full_house", "flush", "rtp"), [(9, 6, 99.5439), (8, 5, 97.2984), (6, 5, 94.9961)])
def test_published_returns_in_either_order(full_house, flush, rtp):
    rows = pays(full_house, flush)
    assert percents(site_of("a.csv", table(dict(reversed(rows.items()))))) == [rtp]
    assert percents(site_of("a.json", json.dumps({"game": "video poker", "payouts": rows}))) == [rtp]


def test_a_column_for_each_number_of_coins():
    rows = "".join(f"{hand},{one},{5 * pays(9, 6)[hand]}\n" for hand, one in pays(9, 6, royal=250).items())
    assert percents(site_of("a.csv", f"Jacks or Better\nHand,1 coin,5 coins\n{rows}")) == [98.3735, 99.5439]


@pytest.mark.parametrize("rows", [pays(9, 6) | {"Four Aces": 80}, dict(list(pays(9, 6).items())[1:])])
def test_another_game_s_hands_or_too_few_are_declined(rows):
    site = site_of("a.csv", table(rows))
    assert (site["verdict"], site["tables"], alarms(site)) == ("incomplete", [], [])


def test_extraction_and_simulation():
    site_of("a.csv", table(pays(9, 6)))
    assert percents(site_of("site.yaml", run("extract", "a.csv").stdout)) == [99.5439]
    assert observed("a.csv") == pytest.approx(0.9954, abs=0.03)
