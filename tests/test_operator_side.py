"""A site file can record the operator's replies, and its word that figures are rounded for display only."""

import json

import jsonschema
import pytest
import yaml
from helpers import alarms, as_site_file, problems, run, site_of, write
from pages import league, page_of, words

TWO_TYPOS = as_site_file(
    "game: mines\nadvertised_rtp: 99%\nmultipliers: {3: [1.13, 1.29, 1.84, 1.71, 2.00, 2.35, 2.97, 3.35, 4.07, 5.00]}"
)
FLOORED = as_site_file("game: mines\nadvertised_rtp: 99%\nmultipliers: {3: [1.1, 1.2, 1.4, 1.7, 1.9, 2.3, 2.7, 3.3]}")
REPLY = "\nreplies:\n  - {rule: off-pattern-rung, bet: {picks: 7}, date: 2026-12-04, text: <i>A typo</i>}"
DISPLAY_ONLY = "\nrounded_for_display: true"


def test_a_reply_stands_beside_its_finding_and_changes_no_verdict():
    site = site_of("a.yaml", TWO_TYPOS + REPLY)
    answered = [finding["bets"][0]["picks"] for finding in site["findings"] if finding["replies"]]
    assert (site["verdict"], answered, site["replies"]) == ("fail", [7], [])
    (article,) = (part for part in page_of("a.yaml").split("<article") if "&lt;i&gt;A typo" in part)
    assert "3 mines and 7 picks" in words(article)
    for form in ("text", "markdown", "github"):
        assert "replied on 2026-12-04" in " ".join(run("check", "a.yaml", "-v", "--format", form).stdout.split())


@pytest.mark.parametrize(
    ("keys", "notices"),
    [("", []), ("rule: payout-cap, ", ["no finding"]), ("rule: off-patern, ", ["off-pattern-rung"])],
)
def test_a_reply_to_no_finding_stays_with_the_site(keys, notices):
    site = site_of("a.yaml", f"{TWO_TYPOS}\nreplies: [{{{keys}text: We disagree}}]")
    assert all(text in notice["message"] for text, notice in zip(notices, site["notices"], strict=True))
    assert "reply: We disagree" in words(page_of("a.yaml"))


@pytest.mark.parametrize(
    ("keys", "remedy"),
    [("replies: [{rule: payout-cap}]", "add `text`"), ("rounded_for_display: [mine]", "did you mean `mines`")],
)
def test_a_wrong_key_is_a_problem(keys, remedy):
    assert remedy in problems(site_of("a.yaml", f"{TWO_TYPOS}\n{keys}"))


def test_rounding_for_display_gets_both_readings_and_no_price():
    assert alarms(site_of("a.yaml", FLOORED)) == [("rounding-cost", "warning")]
    site = site_of("a.yaml", FLOORED + DISPLAY_ONLY)
    (finding,) = site["findings"]
    assert (finding["severity"], {price["cost_per_10000"] for price in finding["prices"]}) == ("note", {None})
    second = site["tables"][0]["bets"][1]
    assert (second["rtp"], second["unrounded_rtp"]) == (0.924, 0.99)
    text = words(page_of("a.yaml"))
    assert "loses part of its return" not in text
    assert all(part in text for part in ("92.40%", "99.00% before rounding", "Average loss per 10,000 wagered 100 "))
    assert ("costs up to" in text, "costs the player" in text, float(league()[0]["worst_gap_points"])) == (
        False,
        False,
        0,
    )


def test_a_real_shortfall_is_still_an_error_and_is_priced_without_the_rounding():
    entry = "game: mines\nadvertised_rtp: 99%\nmultipliers: {5: [1.20, 1.52, 1.94, 2.51, 3.29]}"
    finding = site_of("a.yaml", as_site_file(entry) + DISPLAY_ONLY)["findings"][0]
    assert (finding["severity"], {price["cost_per_10000"] for price in finding["prices"]}) == ("error", {300})
    assert "96.00% before rounding (" in finding["message"]


def test_rounding_for_display_excuses_no_slip_and_no_other_game():
    assert alarms(site_of("a.yaml", TWO_TYPOS + DISPLAY_ONLY)) == [("off-pattern-rung", "error")] * 2
    assert alarms(site_of("a.yaml", FLOORED + "\nrounded_for_display: [streak]")) == [("rounding-cost", "warning")]


def test_the_schemas_know_these_keys():
    text = TWO_TYPOS + REPLY + DISPLAY_ONLY
    as_json = json.loads(json.dumps(yaml.safe_load(text), default=str))
    jsonschema.validate(as_json, json.loads(run("schema", "site").stdout))
    result = run("check", write("a.yaml", text), "--format", "json").stdout
    jsonschema.validate(json.loads(result), json.loads(run("schema", "result").stdout))


@pytest.mark.parametrize("games", ["true", "[mines]"])
def test_extract_keeps_the_operator_s_side(games):
    general = '\n  - {text: "We disagree: see #4, and [the rules]"}'
    before = site_of("a.yaml", f"{TWO_TYPOS}{REPLY}{general}\nrounded_for_display: {games}")
    after = site_of("copy.yaml", run("extract", "a.yaml").stdout)
    assert after["replies"] == [{"text": "We disagree: see #4, and [the rules]", "date": None}]
    assert [finding["replies"] for finding in after["findings"]] == [each["replies"] for each in before["findings"]]
    assert after["tables"][0]["rounded_for_display"]
