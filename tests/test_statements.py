"""What a report says of a named business is so, and fit to print."""

import json
import re
from pathlib import Path

import openpyxl
import pytest
from engines import long_csv, mines_chart
from helpers import LOW_BOARD, SAMPLES, THREE_MINES, WITH_A_TYPO, as_site_file, run, site_of, write
from pages import entry_page, index_words, league, page_of, words

CAPPED = (
    "game: mines\nadvertised_rtp: 99%\nmax_multiplier: 1000\n"
    "multipliers: {18: [3.54, 14.14, 65.06, 357.81, 1000, 1000, 1000]}"
)
TOWER = "game: streak\nadvertised_rtp: 98%\nchances: {hard: 1/2}\nmultipliers: {hard: [1.96, 3.84, 7.53, 14.76]}"
LIMBO = "game: target\nadvertised_rtp: 99%\nchances: {2.00: 49.50%, 10.00: 9.900%, 1000000.00: 0.000099%}"


def terminal(*arguments):
    return " ".join(run("check", *arguments).stdout.split())


def test_the_sum_gives_the_printed_figure_and_each_cost_has_its_own_name():
    text = words(page_of(SAMPLES / "gilded-otter.yaml"))
    assert "= ×1.0761, or ×1.08 once rounded. The table prints ×1.04" in text
    assert "Average loss per 10,000 wagered 432" in text
    assert ("Extra cost per 10,000" in text, "an extra 332.00" in text, "Cost per" in text) == (True, True, False)


def test_the_sum_takes_off_a_fee_before_it_gives_the_gap():
    text = words(entry_page(f"game: plinko\nadvertised_rtp: 99%\nfee: 5%\nmultipliers: {{8: {{low: [{LOW_BOARD}]}}}}"))
    assert "each payout: 94.04% Gap 99.00% − 94.04% = 4.96 points" in text


def test_the_headline_quotes_the_error_that_costs_the_player_most():
    entry = "game: mines\nadvertised_rtp: 99%\nmultipliers: {5: [1.20, 1.52, 1.94, 2.51, 3.29], 24: [24.00, 48.00]}"
    assert "Test: The Mines table returns less than advertised" in terminal(write("a.yaml", as_site_file(entry)))


def test_an_incomplete_site_s_headline_gives_its_error():
    page = page_of(write("a.csv", WITH_A_TYPO.replace("1.29", "#REF!")))
    assert "it returns 105.37%" in re.search('class="sentence">(.*)', page)[1]
    assert "it returns 105.37%" in terminal("a.csv", write("b.csv", THREE_MINES))


@pytest.mark.parametrize(
    ("name", "content", "caveat"),
    [("a.yaml", as_site_file(CAPPED), "with warnings"), ("a.csv", THREE_MINES, "no claim")],
)
def test_a_pass_carries_its_caveat_wherever_it_is_shown(name, content, caveat):
    formats = ("text", "markdown", "github", "csv", "json")
    done = run("check", write(name, content), "--report", "out", *(f"--write={form}=as.{form}" for form in formats))
    assert (done.returncode, json.loads(Path("as.json").read_text())["verdict"]) == (0, "pass")
    assert f"({caveat}):" in Path("as.text").read_text().splitlines()[0]
    assert all(f"pass ({caveat})" in Path(f"as.{form}").read_text() for form in ("markdown", "github"))
    assert Path("as.csv").read_text().endswith(f",{caveat}\n")
    assert f"Pass, {caveat}" in words(next(Path("out/sites").iterdir()).read_text())
    assert (index_words().count(f"Pass, {caveat}"), league()[0]["caveats"]) == (2, caveat)


def test_the_league_ranks_by_shortfall_and_shows_overpayment_apart():
    write("in/a.csv", WITH_A_TYPO)
    write("in/b.csv", THREE_MINES.replace("2.79", "27.9").replace("1.71", "0.71"))
    run("check", "in", "--rtp", "99%", "--report", "out")
    gaps = [
        (row["site"], round(float(row["worst_gap_points"])), round(float(row["overpaid_points"]))) for row in league()
    ]
    assert gaps == [("b.csv", -58, 891), ("a.csv", 0, 6)]


def test_float_noise_is_not_printed_as_a_return():
    entry = "game: mines\nadvertised_rtp: 99.9%\nmultipliers: {3: [1.1352272727272728, 1.2974025974025973]}"
    text = words(entry_page(entry)) + index_words()
    assert ("Implied by the table 99.90% Worst" in text, re.findall(r"\.\d{5,}%|[−-]0\.00\b", text)) == (True, [])


def test_a_heat_map_holds_plain_figures():
    text = words(page_of(write("a.csv", long_csv(mines_chart(), "RTP 99%")))) + index_words()
    assert re.findall(r"[<>]99|[−+-]0\.00\b", text) == []


@pytest.mark.parametrize("entry", [TOWER, LIMBO, "game: mines\nmultipliers: {20: [4.95, 29.70, 227.70, 2504.70]}"])
def test_an_open_formula_is_told_in_plain_words(entry):
    text = terminal(write("a.yaml", as_site_file(entry)))
    assert re.findall(r"or floored|or rounded|from (?P<f>[\d.]+) to (?P=f)\b|Dearest|Cheapest", text) == []


def test_the_worst_and_the_best_bet_keep_their_json_keys():
    assert "Worst: 3 mines and 4 picks. Best: 3 mines and 1 pick." in terminal(write("a.csv", THREE_MINES))
    assert site_of("a.csv")["tables"][0]["dearest"]["picks"] == 4


def test_a_site_file_s_keys_are_set_as_code():
    page = entry_page("game: mines\nmultiplyers: {3: [1.13]}", "--write", "markdown=out.md")
    assert ("<code>multipliers</code>" in page, "`" in words(page)) == (True, False)
    assert "did you mean `multipliers`" in Path("out.md").read_text()


def test_reports_use_the_operator_s_title_as_text():
    page = entry_page(f"title: <b>Chicken\n{TOWER}", "--write", "markdown=out.md", "--write", "junit=out.xml")
    assert "The <b>Chicken table charges" in words(page)
    assert "<b>Chicken" in index_words()
    assert "<b>Chicken" not in page + Path("out.md").read_text() + Path("out.xml").read_text()
    write("new.yaml", Path("site.yaml").read_text().replace("1.96", "1.95"))
    assert "<b>Chicken, step 1 of hard" in run("diff", "site.yaml", "new.yaml").stdout


def test_a_game_without_a_title_is_called_what_a_player_calls_it():
    for name in ("a", "b"):
        write(f"in/{name}.yaml", as_site_file(TOWER) + "\n  - " + LIMBO.replace("\n", "\n    "))
    text = (
        terminal("in", "--report", "out", "--verbose")
        + index_words()
        + words(next(Path("out/sites").iterdir()).read_text())
    )
    assert ("Limbo/Dice" in text, re.findall(r"Streak|streak :|Target\b(?! →)", text)) == (True, [])


def test_like_for_like_compares_only_bets_with_the_same_odds():
    for name, chance in {"a": "1/2", "b": "1/2", "c": "1/3"}.items():
        write(f"in/{name}.yaml", as_site_file(TOWER.replace("1/2", chance)).replace("Test", name))
    run("check", "in", "--report", "out")
    header, *rows = openpyxl.load_workbook("out/league.xlsx")["Like for like"].iter_rows(values_only=True)
    assert sorted(row[0] for row in rows) == ["a", "b"]
    assert header[-1].endswith("step 1 of hard (won 1 in 2)")


def test_sites_of_one_name_are_told_apart():
    files = [write(f"{name}.yaml", as_site_file(TOWER)) for name in ("north", "south")]
    text = terminal(*files, "--report", "out", "--write", "markdown=out.md")
    assert all(file in said for file in files for said in (text, index_words(), Path("out.md").read_text()))


def test_the_workbook_shows_returns_as_percentages():
    run("check", write("a.csv", THREE_MINES), write("b.csv", THREE_MINES), "--report", "out")
    book = openpyxl.load_workbook("out/league.xlsx")
    formats = {header.value: cell.number_format for header, cell in zip(*book["League"][1:2], strict=True)}
    assert (formats["min_rtp"], formats["worst_gap_points"]) == ("0.00%", "#,##0.00")
    assert book["Like for like"]["C2"].number_format == "0.00%"
