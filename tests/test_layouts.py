"""Tables as people really publish them, and the cases that must be declined."""

import re

import pytest
from helpers import HIGH_BOARD, LOW_BOARD, ROOT, alarms, entry_of, figures, numbers, problems, site_of, write

LADDER = {(25, 3, 1): numbers("1.13"), (25, 3, 2): numbers("1.29"), (25, 3, 3): numbers("1.48")}
BOARDS = {(8, "low"): numbers(LOW_BOARD), (8, "high"): numbers(HIGH_BOARD)}
BODY = "Picks,Multiplier\n1,1.13\n2,1.29\n3,1.48\n"
EXAMPLES = re.findall(
    r"<!-- (\S+): (\d+) bets? -->\n```\w*\n(.*?)```", (ROOT / "docs/layouts.md").read_text(), re.DOTALL
)


@pytest.mark.parametrize(("name", "bets", "text"), EXAMPLES, ids=[name for name, _, _ in EXAMPLES])
def test_each_documented_layout_is_read_whole_and_is_honest(name, bets, text):
    site = site_of(name, text)
    assert (problems(site), len(figures(site)), alarms(site)) == ("", int(bets), [])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "sep=;\nMULTIPLIER;picks;Mines\n1,13;1;3\n1,29;2.0;3\n\n1,48;3;3\n"),
        ("a.csv", "Acme help,v2\n\nmines,picks,multiplier\n-,(count),x\n3,1,1.13\n,2,1.29\n,3,1.48\nTotal,,3.9\n"),
        ("a.csv", ",Mines\nPicks,3\n0,1.00\n1,1.13\n2,1.29\n3,1.48\n23,0\n24,-\n"),
        ("a.csv", 'mines,picks,multiplier\n3,1,="1.13"\n3,2,\'1.29\n3,3,0.148E+01\nSource: the help page\n'),
        ("a.csv", "Game,Mines\nBombs,3\nGems,Fair odds,Paid,Safe tiles left\n1,1.14,1.13,21\n2,1.30,1.29,20\n3,1.49,1.48,19"),
        ("a.csv", "Минное поле\nМины;Ходы;Коэффициент\n3;1;1,13\n3;2;1,29\n3;3;1,48\n".encode("cp1251")),
        ("a.csv", "Mayın;Seçim;Çarpan\n3;1;1,13×\n3;2;1,29×\n3;3;1,48×\n".encode("cp1254")),
        ("a.csv", "mines,picks,multiplier\n3,1,1.13\n3,2,1.29\n3,3,1.48\n".encode("utf-16-le")),
        ("a.md", "## Three mines\n|Gems|Payout|\n|-|-|\n|1|**1.13x**|\n|…|…|\n|2|1.29x¹|\n|3|`1.48x`|\n"),
        ("a.md", "|Gems|Payout|\n|-|-|\n|1|1.13|\n|2|1.29|\n|3|1.48|\n\n*Table 1: 3 mines*\n"),
        ("a.txt", "Mines Picks Multiplier\n3 1 1.13\n3 2 1.29\n3 3 1.48\n"),
        ("a.csv", "Bombs,After 1 tile,After 2 tiles,After 3 tiles\n3,1.13,1.29,1.48\n"),
        ("a.csv", "Gems → Mines ↓,1,2,3\n3,1.13,1.29,1.48\n"),
        ("a.csv", "Picks,1,2,3\n3 mines,1.13,1.29,1.48\n"),
        ("a.txt", "mines: 3, picks: 1, pays: 1.13\nmines: 3, picks: 2, pays: 1.29\nmines: 3, picks: 3, pays: 1.48\n"),
        ("a.md", "Payouts exclude your stake.\n\nGems|3 mines\n-|-\n1|0.13\n2|0.29\n3|0.48\n"),
        ("mines.json", '{"3": [0, 1.13, 1.29, 1.48]}'),
        ("a.csv", "💣,💎,Payout\n3,1,1.13\n3,2,1.29\n3,3,1.48\n"),
        ("a.txt", "With 3 mines\n- 1 gem: 1.13x\n- 2 gems: 1.29x\n- 3 gems: 1.48x\n"),
        ("a.html", "<table><tr><th>Mines<th>Gems<th>Pays<tr><td rowspan=3>3<td>1<td>1.13<sup>1</sup><tr><td>2<td>1.29<tr><td>3<td><b>1.</b><i>48</i></table>"),
        ("a.html", "<script>x=[9.1,9.2]</script><h2>3 mines</h2><div><span>1.13x</span><span>1.29x</span><span>1.48x</span></div>"),
        ("a.json", '{"mines": {"3": {"1": 1.13, "2": 1.29, "3": 1.48}}}'),
        ("a.json", '[{"bombs": 3, "coefficients": ["1.13", "1.29", "1.48"], "minBet": 0.1}]'),
    ],
)  # fmt: skip
def test_one_ladder_in_many_guises(name, text):
    site = site_of(name, text)
    assert (problems(site), figures(site)) == ("", LADDER)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", f"Rows,Risk,Multipliers\n8,Low risk,{LOW_BOARD}\n8,High (x29),{HIGH_BOARD}\n"),
        ("a.csv", f"Plinko\nLow: {LOW_BOARD}\nHigh: {HIGH_BOARD}\n"),
        ("a.md", "Plinko\n\n|Risk|Payouts (left to right)|\n|-|-|\n" + f"|Low|{LOW_BOARD}|\n|High|{HIGH_BOARD}|".replace(", ", "; ").replace(".", ",")),
        ("a.csv", "Plinko: 8 rows\nDistance from centre,Low,High\n0,0.5,0.2\n1,1,0.3\n2,1.1,1.5\n3,2.1,4\n4,5.6,29\n"),
        ("a.csv", "Plinko: 8 rows\nOffset,Low,High\n0,0.5,0.2\n±1,1,0.3\n±2,1.1,1.5\n±3,2.1,4\n±4,5.6,29\n"),
        ("a.txt", "Plinko, 8 rows, left half\nLow: 5.6, 2.1, 1.1, 1, 0.5\nHigh: 29, 4, 1.5, 0.3, 0.2\n"),
        ("a.csv", f"Plinko\nRisk: Low,Rows: 8\n{LOW_BOARD}\nRisk,Rows\nHigh,8\n{HIGH_BOARD}\n"),
        ("a.txt", "Plinko: 8 rows, from the centre to the edge\nLow: 0.5, 1, 1.1, 2.1, 5.6\nHigh: 0.2, 0.3, 1.5, 4, 29\n"),
        ("a.csv", "8 rows\nSlot,Low,High,Chance\nEdge,5.6,29,0.39%\n+1,2.1,4,3.13%\n+2,1.1,1.5,10.94%\n+3,1,0.3,21.88%\nCentre,0.5,0.2,27.34%\nRTP,98.98%,99.06%,\n"),
    ],
)  # fmt: skip
def test_two_boards_in_many_guises(name, text):
    site = site_of(name, text)
    assert (problems(site), figures(site), alarms(site)) == ("", BOARDS, [])


@pytest.mark.parametrize(
    ("others", "printed", "value"),
    [
        ("1,13", "18,975×", "18.975"),
        ("1,13", "2.277×", "2277"),
        ("1.13", "18,975×", "18975"),
        ("1.13", "2.277×", "2.277"),
        ("1.13", "1K", "1000"),
        ("1.13", "1.2M", "1200000"),
        ("1.13", "5.15×10⁶", "5150000"),
        ("1.13", "52’598.70", "52598.70"),
    ],
)
def test_the_table_settles_its_own_convention_whatever_the_formula_expects(others, printed, value):
    site = site_of("a.csv", f"mines;picks;multiplier\n3;1;{others}\n3;2;{others.replace('13', '29')}\n3;15;{printed}\n")
    assert figures(site)[25, 3, 15] == numbers(value)


@pytest.mark.parametrize(
    ("text", "kind", "low", "high"),
    [
        ("RTP — 97%", "exact", 0.97, 0.97),
        ("House edge: 2,5 %", "exact", 0.975, 0.975),
        ("This game has a 3% house edge.", "exact", 0.97, 0.97),
        ("Return to player\n97.00%", "exact", 0.97, 0.97),
        ("RTP %97", "exact", 0.97, 0.97),
        ("The RTP ranges from 96% to 99%.", "range", 0.96, 0.99),
        ("RTP up to 99%", "up-to", 0.99, 0.99),
        ("Vantagem da casa de 1%", "exact", 0.99, 0.99),
    ],
)
def test_claims_in_the_surrounding_text(text, kind, low, high):
    claim = site_of("a.txt", f"{text}\n3 mines: 1.13, 1.29, 1.48\n")["tables"][0]["claim"]
    assert (claim["kind"], claim["low"], claim["high"]) == (kind, low, high)


@pytest.mark.parametrize(
    "text", ["Unlike slots, with their 96% RTP, this is fair.", "Blackjack\nRTP 99.5%\nMines", "100% bonus"]
)
def test_another_game_s_return_is_not_the_claim(text):
    assert site_of("a.txt", f"{text}\n3 mines: 1.13, 1.29, 1.48\n")["tables"][0]["claim"] is None


def test_each_game_keeps_its_own_facts_and_says_where_they_stood():
    text = f"Mines\nOn a 6x6 grid\nRTP 97%\nMax win 5,000x\n3 mines: 1.06, 1.16\n\nPlinko\nLow: {LOW_BOARD}\nRTP 99%\n"
    mines, plinko = site_of("a.txt", text)["tables"]
    stated = {fact["fact"]: (fact["value"], fact["location"]["line"]) for fact in mines["stated"]}
    assert stated == {
        "game": ("mines", 1),
        "title": ("Mines", 1),
        "tiles": ("36", 2),
        "claim": ("97%", 3),
        "max_multiplier": ("5000", 4),
    }
    assert (plinko["advertised_rtp"], plinko["max_multiplier"]) == (0.99, None)


def test_flags_supply_only_what_the_file_does_not_say():
    assert figures(site_of("a.csv", BODY, mines=3)) == LADDER
    table = site_of("a.csv", f"3 mines\nRTP 99%\n{BODY}", mines=5, rtp="90%")["tables"][0]
    assert (table["advertised_rtp"], table["bets"][0]["key"]["mines"]) == (0.99, 3)


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        (BODY, "--mines"),
        ("Mines,Gems,Multiplier\n1,24,1.03\n3,22,1.13\n5,20,1.24\n", "--picks"),
        ("mines;picks;multiplier\n3;22;2.277\n", "--decimal-mark"),
        ("Mines\n,1,2,3\n1,1.03,1.08,1.13\n2,1.08,1.17,1.29\n", "axes: [mines, picks]"),
        ("Plinko\nLow,5.6,2.1,1.1,1,0.5\n", "--rows"),
        ("Plinko: 8 rows\nLow,5.6,2.1,1.1,1,0.5\n", "half_boards"),
        ("Mines\n3,1,1.13\n3,2,1.29\n3,3,1.48\n3,4,1.71\n3,5,2.00\n", "columns: {1:"),
        ("3 mines\nPicks,Old multiplier,New multiplier\n1,1.13,1.12\n", "columns: {Old multiplier: multiplier}"),
        ("Casino,Mines,Picks,Multiplier\nA,3,1,1.13\nB,3,1,1.10\nA,3,2,1.29\nB,3,2,1.26\n", "several tables"),
        ("Mines/Picks,1,2,3\n22,8.25,99.00,2,277.00\n", "quotes"),
        ("Keno\nPicks,0,1\n1,0,3.96\n", "--numbers"),
        ("Tower\nFloor,Easy,Hard\n1,1.31,1.96\n", "chances"),
        ("Level,Prize\n1,1.5x\n2,2.5x\n3,4x\n4,8x\n5,9x\n6,12x\n", "--game"),
        ('mines,picks,multiplier\n3,1,"1.13\n3,2,1.29\n3,3,1.48\n', "close the quote"),
    ],
)
def test_what_is_ambiguous_is_declined_with_its_remedy(text, remedy):
    site = site_of("a.csv", text)
    assert (site["verdict"], figures(site)) == ("incomplete", {})
    assert remedy in problems(site)


@pytest.mark.parametrize(
    "cell", ["1.2.9", "1,29", "#REF!", "01-Feb", "1.29%", "-1.29", "l.29", "1.29 1.30", "$1.29", "", "soon"]
)
def test_a_damaged_cell_is_declined_by_name_and_the_rest_audited(cell):
    site = site_of("a.csv", f"mines;picks;multiplier\n3;1;1.13\n3;2;{cell}\n3;3;1.48\n3;4;1.71\n")
    assert (site["verdict"], list(figures(site)), alarms(site)) == ("incomplete", [(25, 3, k) for k in (1, 3, 4)], [])
    assert site["problems"][0]["location"] == {"file": "a.csv", "line": 3, "column": 3}


@pytest.mark.parametrize("row", ["8,low,3,oops", "8,low,three?,1", "8,low,3,"])
def test_a_board_with_an_unread_slot_is_not_judged_on_the_others(row):
    rows = [f"8,low,{slot},{pays}" if slot != 3 else row for slot, pays in enumerate(numbers(LOW_BOARD))]
    site = site_of("a.csv", "\n".join(["rows,risk,slot,multiplier", *rows]))
    assert (site["verdict"], site["tables"]) == ("incomplete", [])


@pytest.mark.parametrize(
    "text", ["Mines,Pick 1,Later pick,Pick 3\n3,1.13,2.79,1.48\n", "Mines/Picks,1,NaN,3\n3,1.13,2.79,1.48\n"]
)
def test_a_header_that_names_no_bet_costs_only_its_own_column(text):
    site = site_of("a.csv", text)
    assert list(figures(site)) == [(25, 3, 1), (25, 3, 3)]
    assert (site["verdict"], "does not give the number of picks" in problems(site)) == ("incomplete", True)


def test_a_second_table_under_the_same_heading_is_not_a_conflict():
    site = site_of("a.csv", f"3 mines\n{BODY}\n{BODY.replace('1.13', '1.24')}")
    assert (alarms(site), "nothing tells this table from" in problems(site)) == ([], True)


def test_boards_whose_labels_are_out_of_sight_are_declined():
    tables = "".join(f"Slot,0,1,2,3,4,5,6,7,8\nMultiplier,{board}\n" for board in (LOW_BOARD, HIGH_BOARD))
    site = site_of("a.csv", f"Plinko: 8 rows\n{tables}")
    assert (site["tables"], "nothing tells this table from" in problems(site)) == ([], True)


def test_a_site_file_can_name_the_columns():
    write("a.csv", "B,Z,W\n3,1,1.13\n3,2,1.29\n3,3,1.48\n")
    assert figures(entry_of("game: mines\nfile: a.csv\ncolumns: {B: mines, z: picks, 3: multiplier}")) == LADDER
