"""Tables that invite a wrong reading. Each is read rightly, or asked about."""

import json

import pytest
from helpers import HIGH_BOARD, LOW_BOARD, THREE_MINES, alarms, figures, numbers, problems, site_file_in, site_of

PLINKO = f"# Plinko\n\nRTP 99%\n\nLow: {LOW_BOARD}\n\n"


def returns(site):
    return [bet["rtp_exact"] for table in site["tables"] for bet in table["bets"]]


def test_digits_in_a_name_are_no_count_of_segments():
    site = site_of("wheel.js", "const payouts98 = [1.4, 1.2, 1.2, 1.2, 0, 1.2, 1.2, 1.2, 1.2, 0];")
    assert (returns(site), alarms(site)) == (["49/50"], [])


def test_down_to_one_hit_is_no_unit():
    text = "// Pays down to one hit\nconst PAYOUTS = {1: [0, 3.96], 2: [0, 1.9, 4.5]};"
    assert figures(site_of("keno.js", text, numbers=40, drawn=10))["default", 1] == numbers("0, 3.96")


def test_odds_that_all_put_the_stake_first():
    site = site_of("a.csv", "European roulette\nBet,Pays\nStraight,1:35\nSplit,1:17\nDozen,1:2\nRed,1:1\n")
    assert returns(site) == ["36/37"] * 4


def test_tickets_from_the_top_prize_down_are_asked_about():
    site = site_of("keno.json", '{"payouts": {"1": [3.96, 0], "2": [4.5, 1.9, 0]}}', numbers=40, drawn=10)
    assert (site["tables"], "list_order: descending" in problems(site)) == ([], True)


def test_a_heading_of_examples_still_gives_the_mine_count():
    site = site_of("a.md", "## Example payouts (5 mines)\n\n| Gems | Payout |\n|-|-|\n| 1 | 1.24 |\n| 2 | 1.56 |\n")
    assert list(figures(site)) == [(25, 5, 1), (25, 5, 2)]


def test_a_column_of_profits_is_no_chance():
    site = site_of("a.csv", "RTP 99%\nMines,Gems,Multiplier,Profit\n3,1,1.13,13%\n3,2,1.29,29%\n3,3,1.48,48%\n")
    assert (site["verdict"], alarms(site)) == ("pass", [])


def test_a_board_that_only_its_shape_names_must_return_as_such_boards_do():
    site = site_of("a.js", "const SNAKES = [4, 2.5, 1.4, 1.1, 0, 0, 0, 1.1, 1.4, 2.5, 4];")
    assert (site["verdict"], site["tables"]) == ("incomplete", [])


def test_a_unit_test_s_figures_are_not_audited():
    site = site_of("mines.test.js", "const payouts = {3: [1.5, 2.25, 3.37, 5.06, 7.59]};")
    assert (site["verdict"], site["tables"]) == ("incomplete", [])


def test_a_second_tab_is_a_table_of_its_own():
    site = site_of("a.md", f"{PLINKO}## Turbo\n\nLow: {LOW_BOARD.replace('0.5', '0.2')}\n")
    assert (site["verdict"], len(site["tables"])) == ("fail", 2)


def test_a_tie_that_gives_the_stake_back_is_part_of_the_return():
    rows = "Bet,Chance,Payout\nLeft,45%,1.98\nRight,45%,1.98\nTie,10%,9.9\n"
    site = site_of("a.csv", f"RTP 99%\nA tie gives the stake back on Left and Right.\n{rows}", game="fixed-odds")
    assert returns(site) == ["991/1000", "991/1000", "99/100"]


def test_rounded_shares_under_an_unknown_name_may_be_the_odds():
    prizes = [{"reward": pays, "ratio": share} for pays, share in ((0, 0.33333), (1, 0.55555), (4, 0.11111))]
    site = site_of("wheel.json", json.dumps({"wheel": prizes}))
    assert (site["tables"], "ratio: weight" in problems(site)) == ([], True)


def test_two_columns_of_payouts_are_asked_about_whatever_else_they_are_called():
    rows = "3,1,1.13,1.15\n3,2,1.29,1.31\n3,3,1.48,1.51\n"
    assert "could each be the payouts" in problems(site_of("a.csv", f"mines,picks,old payout,vip payout\n{rows}"))


def test_rules_that_disagree_are_asked_about():
    text = "# Baccarat\n\nThe shoe holds 8 decks. The shoe holds 6 decks.\n\n| Bet | Pays |\n|-|-|\n| Player | 1 to 1 |"
    assert "declared as 8 here, and as 6" in problems(site_of("a.md", text))


def test_a_sentence_under_a_game_s_heading_names_no_other_game():
    rows = "| Bet | Pays |\n|-|-|\n| Straight | 35 to 1 |\n| Split | 17 to 1 |\n"
    assert returns(site_of("a.md", f"# European roulette\n\nThe wheel has a single zero.\n\n{rows}")) == ["36/37"] * 2


def test_a_title_and_a_claim_may_share_a_row():
    site = site_of("a.csv", "European Roulette,RTP 97.3%\nBet,Pays\nStraight,35 to 1\nSplit,17 to 1\n")
    assert (returns(site), site["tables"][0]["advertised_rtp"]) == (["36/37"] * 2, 0.973)


def test_a_mine_count_may_open_with_a_word_of_passing():
    site = site_of(
        "mines.js", "const defaultData = {3: [1.13, 1.29, 1.48, 1.71, 2.00], 23: [12.38, 297], 24: [24.75]};"
    )
    assert len(figures(site)) == 8


@pytest.mark.parametrize(
    "rest",
    [
        "".join(f"### Door {at}\n\nPays {pays}×\n\n" for at, pays in enumerate((1.13, 1.29, 1.48), 1)),
        "# Hilo\n\n| Card | Higher or same | Lower or same |\n|-|-|-|\n| 2 | 1.0725 | 6.435 |\n| 3 | 1.17 | 4.29 |\n",
        "# Fruit slots\n\n| Symbol | 3 | 4 | 5 |\n|-|-|-|-|\n| Cherry | 5x | 20x | 100x |\n| Bell | 10x | 50x | 250x |",
        "".join(f"- Roll {at}0 - {at}9: Win {pays}x\n" for at, pays in enumerate((0, 0.25, 0.5, 1, 2, 5))),
        "```python\nsegments = [('Skull', 50, 0.01), ('Cherry', 2, 0.3), ('Lose', 0, 0.69)]\n```",
    ],
)
def test_figures_beside_a_good_table_do_not_pass_unread(rest):
    assert site_of("a.md", PLINKO + rest)["verdict"] == "incomplete"


def test_the_colours_of_multipliers_are_none():
    site = site_of("plinko.py", f"PAYOUTS = [{LOW_BOARD}]\nMULTIPLIER_COLOR = (255, 0, 102, 255)")
    assert (site["verdict"], len(figures(site))) == ("pass", 1)


def test_a_selected_key_excuses_nothing():
    site_of("a.json", '{"tickets": {"1": [0, 3.96], "2": [0, 1.9, 4.5]}}')
    site = site_of("site.yaml", "games: [{game: keno, file: a.json, path: tickets, numbers: 40, drawn: 10}]")
    assert returns(site) == ["99/100", "103/104"]


def test_a_worded_row_heads_the_rows_after_a_field():
    assert figures(site_of("a.csv", "RTP,99%\n" + THREE_MINES)) == figures(site_of("b.csv", THREE_MINES))


def test_the_number_on_a_die_is_no_multiplier():
    rows = "50%,1.98x,5000\n25%,3.96x,7500\n10%,9.90x,9000\n"
    assert returns(site_of("dice.csv", f"Win chance,Multiplier,Target\n{rows}")) == ["99/100"] * 3


def test_figures_that_return_ten_stakes_are_asked_about():
    site = site_of("dice.csv", "Target,Win chance\n50.5,49.5%\n75.25,24.75%\n40.5,59.5%\n")
    assert (site["verdict"], site["tables"]) == ("incomplete", [])


def test_keys_that_fit_no_board_count_no_rows():
    site = site_of("plinko.py", f"PAYOUTS = {{1: [{LOW_BOARD}], 2: [{HIGH_BOARD}]}}")
    assert (list(figures(site)), alarms(site)) == ([(8, "1"), (8, "2")], [])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "Gems,1 mine,5 mines\n1,960,800\n3,880,496\n5,800,292\n"),
        ("limbo.csv", "Check,Expected chance,Actual\nTwo,0.495,0.494\nTen,0.099,0.098\nFifty,0.0198,0.0197\n"),
        ("a.ts", "const RISKS = {low: {hitRate: 0.4, multiplier: 0.65}, high: {hitRate: 0.1, multiplier: 0.2}}"),
    ],
)
def test_figures_of_another_kind_accuse_nobody(name, text):
    site = site_of(name, text)
    assert (site["verdict"], site["tables"]) == ("incomplete", [])


def test_cards_with_a_word_before_each_payout_do_not_pass_unread():
    cards = "".join(
        f"<div><h3>Door {at}</h3><p>Pays {pays}×</p></div>" for at, pays in enumerate((1.13, 1.29, 1.48), 1)
    )
    assert site_of("a.html", f"<div>{cards}</div><p>8 rows, low risk: {LOW_BOARD}</p>")["verdict"] == "incomplete"


@pytest.mark.parametrize(
    "text",
    [
        "Plinko\nSlot,Multiplier\n" + "".join(f"{at},{pays}\n" for at, pays in enumerate(LOW_BOARD.split(", "))),
        "Mines,Picks,Payout\n3,1,1.13\n3,2,0.5\n3,3,1.48\n",
    ],
)
def test_a_fraction_among_multipliers_is_not_taken_for_betting_odds(text):
    site = site_of("a.csv", text.replace("0.5", "1/2"), rtp="99%")
    assert (site["verdict"], alarms(site), '"1/2" may be a fraction' in problems(site)) == ("incomplete", [], True)


def test_whole_prizes_that_climb_from_nothing_do_not_pass_under_any_name():
    text = f"const PLINKO = {{low: [{LOW_BOARD}]}};\nconst data = {{3: [0, 0, 2, 45], 5: [0, 0, 0, 3, 12, 800]}};"
    assert "(0, 0, 2, …) may be payouts" in problems(site_of("a.ts", text))


def test_figures_that_are_set_as_headings_are_figures():
    cards = "".join(f"<div><h4>{pays}x</h4></div>" for pays in LOW_BOARD.split(", "))
    assert returns(site_of("a.html", f"<h1>Plinko</h1>{cards}")) == ["1267/1280"]


def test_one_figure_among_words_is_no_rung():
    site = site_of("a.csv", 'Edges,Coinflip,"2%,",Dice,"2%,",99x,"1%,",Keno,"3%,"\n')
    assert (site["verdict"], site["tables"]) == ("incomplete", [])


def test_a_column_that_measures_each_bet_does_not_name_it():
    rows = "2.00x,49.5%,0.99 coins (a 1% loss)\n3.00x,33%,0.99 coins (about 1% lost)\n"
    site = site_of("a.csv", f"Crash\nCash out at,Chance,Expected return per bet\n{rows}")
    assert [(table["game"], len(table["bets"])) for table in site["tables"]] == [("target", 2)]


def test_a_hidden_table_has_its_own_title_however_far_out_that_stands():
    table = "<h3>3 mines</h3><table><tr><th>Gems<th>Pays<tr><td>1<td>{}<tr><td>2<td>{}</table>"
    turbo = f"<div hidden><h2>Turbo mode</h2>{table.format('1.06x', '1.22x')}</div>"
    site = site_of("a.html", f"<h1>Mines</h1><p>RTP 99%</p>{table.format('1.13x', '1.29x')}{turbo}")
    assert (site["verdict"], len(site["tables"])) == ("fail", 2)


def test_a_list_of_zeros_is_a_ticket_unless_it_comes_before_all_that_pay():
    tickets = {"1": [0, 0], "2": [0, 1.9, 4.5], "3": [0, 0, 0, 0]}
    site = site_of("keno.json", json.dumps({"payouts": tickets}), numbers=40, drawn=10, rtp="99%")
    assert (site["verdict"], list(figures(site))) == ("fail", [("default", 2), ("default", 3)])


@pytest.mark.parametrize(
    "text",
    [
        "Keno: 10 numbers are drawn from 40\nTop prizes only:\nPicks,Hits,Payout\n2,2,4.5x\n3,3,10.4x\n",
        "The top prizes are:\nMultiplier,Chance\n10x,4.00%\n2x,21.00%\n",
    ],
)
def test_top_prizes_are_judged_only_once_they_are_said_to_be_all(text):
    site = site_of("a.csv", text, rtp="99%")
    assert (site["tables"], "only the top prizes" in problems(site)) == ([], True)
    assert site_of("site.yaml", site_file_in(site), rtp="99%")["verdict"] == "fail"


@pytest.mark.parametrize("more", ["## Lucky Hour\n\n2, 3, 5, 9, 20\n", "# Blackjack\n\nBlackjack pays 6 to 5.\n"])
def test_figures_under_a_heading_of_their_own_do_not_pass(more):
    assert site_of("a.md", PLINKO + more)["verdict"] == "incomplete"


def test_even_a_short_ladder_may_be_for_another_grid():
    site = site_of("a.csv", "mines,picks,multiplier\n3,1,1.08\n3,2,1.18\n3,3,1.30\n3,4,1.43\n", rtp="99%")
    assert (site["tables"], "--tiles 36" in problems(site)) == ([], True)


def test_a_range_of_returns_may_have_spaces_round_its_dash():
    site = site_of("a.md", PLINKO.replace("RTP 99%", "The ball goes up. RTP 97.30% - 99.00%."))
    assert (site["verdict"], site["tables"][0]["advertised_rtp"]) == ("pass", 0.99)


@pytest.mark.parametrize(
    ("sentence", "table", "key"),
    [
        ("You pick 7 numbers on each ticket.", "Match,Prize\n6,$5000000\n5,$10000\n", "ticket_size"),
        ("Each prize is shared.", "Match,Prize,Odds\n6,$5000000,1 in 13983816\n5,$10000,1 in 54201\n", "variant"),
        ("", "Match,Prize,Odds\n6,Jackpot,1 in 13983816\n5,$10000,1 in 54201\n", "jackpot"),
    ],
)
def test_a_lottery_that_its_pools_do_not_settle_is_asked_about(sentence, table, key):
    site = site_of("a.csv", f"Lottery\n6 numbers are drawn from 49. A ticket costs $2. {sentence}\n{table}")
    assert (site["tables"], f"{key}: " in problems(site)) == ([], True)


def test_a_wheel_s_legend_is_not_taken_for_its_segments():
    site = site_of("wheel.txt", "Wheel\n\nx0.0\nx1.2\nx1.5\nx3.0\n")
    assert (site["tables"], "may be a legend" in problems(site)) == ([], True)
    assert returns(site_of("site.yaml", site_file_in(site))) == ["57/40"]


def test_ladders_that_all_open_with_the_stake_start_before_the_first_pick():
    site = site_of("mines.json", '{"3": [1.00, 1.13, 1.29], "5": [1.00, 1.24], "8": [1.00, 1.46]}')
    assert list(figures(site)) == [(25, 3, 1), (25, 3, 2), (25, 5, 1), (25, 8, 1)]


def test_two_boards_without_labels_are_asked_for_a_risk():
    assert "--risk" in problems(site_of("a.txt", f"Plinko, 8 rows\n{LOW_BOARD}\n{HIGH_BOARD}\n"))


def test_a_column_called_fair_that_draws_away_from_the_payouts_is_not_excused():
    site = site_of("a.csv", "Gems,3 mines,Fair\n1,1.13,1.24\n2,1.29,1.56\n3,1.48,2.00\n4,1.71,2.58\n")
    assert site["verdict"] == "incomplete"


def test_two_totals_under_one_header_are_no_ratio():
    assert returns(site_of("a.md", "# Sic bo\n\nTotal|Pays\n-|-\n4 or 17|60 to 1\n5 or 16|30 to 1\n")) == [
        "61/72",
        "31/36",
    ]


@pytest.mark.parametrize(
    "rest",
    [
        "function init() { payTable[0].push(Rate(0, 1)); payTable[0].push(Rate(5, 2)); payTable[1].push(Rate(9, 1)); }",
        "const kenoPayouts = {default: {2: [0, 1, 9], 3: [0, 1, 2, 45]}};",
        "function setPaytables() { let m = []; m[1] = 2 * ONE; m[2] = 10 * ONE; setDefault(2, m); }",
        "export default [[{label: 'Top'}, 250, 500, 750, 4000], [{label: 'Next'}, 50, 100, 150, 250]];",
        "function payout(kind) { switch (kind) { case Kind.very_best_of_them: return 800; case Kind.b: return 50;"
        " case Kind.c: return 25; case Kind.d: return 9; case Kind.e: return 6; } }",
    ],
)
def test_whole_prizes_in_a_program_s_own_structures_do_not_pass_beside_a_board(rest):
    assert site_of("paytables.js", f"const PLINKO = {{low: [{LOW_BOARD}]}};\n{rest}")["verdict"] == "incomplete"


def test_multipliers_in_the_same_words_over_and_over_do_not_pass():
    cards = "".join(
        f"Stop at row {at}:\n\nYour stake: x{pays}\n\n" for at, pays in enumerate(["1.3", "2", "3.1", "4", "6"])
    )
    assert "(x1.3, x2, x3.1, …) may be payouts" in problems(site_of("a.md", f"{PLINKO}# Climb\n\n{cards}"))


def test_records_among_computed_items_do_not_pass():
    segments = ", blank(), ".join(f"{{multiplier: {pays}, weight: 2}}" for pays in (1.2, 1.5, 1.2, 3))
    text = f"const PLINKO = {{low: [{LOW_BOARD}]}};\nconst WHEEL = [{segments}];"
    assert site_of("a.js", text)["verdict"] == "incomplete"


def test_a_wheel_that_would_return_many_stakes_is_asked_about_its_odds():
    site = site_of("wheel.js", "const LABELS = ['0x', '1.5x', '0x', '3x', '0x', '10x', '0x', '50x'];")
    assert (site["tables"], "may have other odds" in problems(site)) == ([], True)
    assert returns(site_of("site.yaml", site_file_in(site))) == ["129/16"]


def test_prizes_written_as_ratios_may_include_the_stake():
    site = site_of("keno.csv", "Picks,Hits,Pays\n1,1,3.96:1\n", numbers=40, drawn=10)
    assert (site["tables"], "--pays" in problems(site)) == ([], False)
    assert returns(site_of("site.yaml", site_file_in(site), numbers=40, drawn=10)) == ["99/100"]


def test_binomial_coefficients_are_no_payouts():
    text = f"const COEFFICIENTS = [1, 8, 28, 56, 70, 56, 28, 8, 1];\nconst PAYOUTS = [{LOW_BOARD}];"
    site = site_of("plinko.js", text)
    assert (site["verdict"], returns(site)) == ("pass", ["1267/1280"])


def test_an_equation_is_no_ladder():
    assert site_of("a.md", "# Coin flip\n\n- `1.5` = 1.5x your bet\n")["tables"] == []


@pytest.mark.parametrize("claim", ["The house edge is at least 1%.", "There is a 1% house edge floor."])
def test_a_least_edge_is_a_greatest_return(claim):
    boards = f"Low: {LOW_BOARD}\n\nHigh: {HIGH_BOARD.replace('0.2', '0.1')}\n"
    site = site_of("a.md", f"# Plinko\n\n{claim}\n\n{boards}")
    assert (site["verdict"], site["tables"][0]["advertised_rtp"]) == ("pass", 0.99)


def test_hard_coded_is_no_difficulty():
    site = site_of("a.md", f"# Plinko\n\nHard-coded payouts\n\n{LOW_BOARD}\n")
    assert list(figures(site)) == [(8, "default")]


def test_boards_that_only_their_position_tells_apart_are_no_conflict():
    text = f"const PAYOUTS = [\n[\n[{LOW_BOARD}], // rows: 8\n],\n[\n[{HIGH_BOARD}], // rows: 8\n],\n];"
    site = site_of("plinko.js", text)
    assert (site["tables"], alarms(site), "nothing tells this table" in problems(site)) == ([], [], True)


def test_a_card_s_label_does_not_take_the_next_card_s_figure():
    cards = {"1%": "House edge", "45%": "Hit frequency"}
    page = "".join(f"<div><div>{figure}</div><div>{label}</div></div>" for figure, label in cards.items())
    site = site_of("a.html", f"<h1>Plinko</h1><p>Low: {LOW_BOARD}</p>{page}")
    assert ([table["advertised_rtp"] for table in site["tables"]], alarms(site)) in (([None], []), ([0.99], []))


def test_a_ticket_is_not_judged_without_a_row_whose_label_is_damaged():
    text = "Picks,Hits,Low,High\n2,1,1.9,0\n2.x,2,4.5,17.1\n1,1,3.96,3.96\n"
    site = site_of("keno.csv", text, numbers=40, drawn=10)
    assert (site["tables"], "does not give the number of picks" in problems(site)) == ([], True)


@pytest.mark.parametrize(
    "other",
    [
        "- Number: 35:1\n- Colour: 1:1 (green = 35:1)\n- Range: 1:1",
        "- 0, 00, one number: 35 to 1\n- even, odd, 1/2: 1 to 1\n- three in a row: 11 to 1 (such as 5, 8, 11)",
        "|Hand|Bet one|Bet five|\n|-|-|-|\n|Royal flush|250|4000|\n|Full house|9|45|\n|Flush|6|30|\n|Two pair|2|10|",
        "Two cards of one value. Payout 1\n\nTwo pairs of cards. Payout 2\n\nThree cards of one value. Payout 3",
        '```json\n{"roulette": {"name": "A", "straight": 35, "split": 17, "street": 11, "corner": 8, "red": 1}}\n```',
        '```json\n[{"value": 0, "weight": 19}, {"value": 0.3, "weight": 50}, {"value": 4, "weight": 7}]\n```',
    ],
)
def test_payouts_of_which_no_table_is_made_do_not_pass_beside_one_that_is(other):
    assert site_of("a.md", PLINKO)["verdict"] == "pass"
    assert site_of("a.md", f"{PLINKO}# More\n\n{other}\n")["verdict"] == "incomplete"


def test_a_list_of_multipliers_that_never_loses_is_no_ticket():
    site = site_of("a.md", "# Keno\n\nMultipliers: 1x, 2x, 3x, 5x, 10x\n", numbers=80, drawn=20)
    assert (site["tables"], "--picks" in problems(site)) == ([], True)


@pytest.mark.parametrize("item", [{"multiplier": 1.48, "badge": "hot"}, [1.48]])
def test_an_item_that_is_no_figure_keeps_its_place_in_a_list(item):
    site = site_of("a.json", json.dumps({"game": "mines", "payouts": {"3": [1.13, 1.29, item, 1.71, 2.0]}}))
    assert (site["verdict"], alarms(site)) == ("incomplete", [])
    assert [picks for _, _, picks in figures(site)] == [1, 2, 4, 5]


@pytest.mark.parametrize(
    "text",
    [
        "Mines,Picks,Multiplier (2 dp)\n3,1,1.13\n3,2,1.29\n3,3,1.48\n",
        "Mines payouts (2025)\nMines,Picks,Payout\n3,1,1.13\n3,2,1.29\n3,3,1.48\n",
        "Mines / Gems,1,2,3,Max\n3,1.13,1.29,1.48,1.48\n",
        "Mines,Picks,Multiplier\n,1,1.13\n3,2,1.29\n,3,1.48\n,1,1.24\n5,2,1.56\n,3,2.00\n",
        "Gems,3 mines\n1,1.13\n2,1.29\n3,1.48\nAverage,1.30\n",
        '"The RTP is 99%, raised from 97%."\nGems,3 mines\n1,1.13\n2,1.29\n3,1.48\n',
    ],
)
def test_figures_around_an_honest_ladder_change_none_of_it(text):
    site = site_of("mines.csv", text, rtp="99%")
    assert (site["verdict"], site["tables"][0]["advertised_rtp"]) == ("pass", 0.99)
    assert [figures(site)[25, 3, picks] for picks in (1, 2, 3)] == [numbers(each) for each in ("1.13", "1.29", "1.48")]


@pytest.mark.parametrize("label", ["House edge", "house_edge", "houseEdge"])
def test_a_row_of_edges_is_the_claim_however_its_label_is_written(label):
    site = site_of("a.csv", f"Gems,3 mines,5 mines\n1,1.08,1.19\n2,1.23,1.50\n3,1.42,1.92\n{label},1%,1%\n")
    assert ("rtp-below-claim", "error") in alarms(site)


def test_a_computed_table_is_unread_whatever_else_it_is_called():
    text = "const PAYOUTS = {3: [1.13, 1.29, 1.48]};\nconst DEFAULT_PAYOUTS = build(5);"
    assert "computed by code" in problems(site_of("mines.js", text))


def test_digits_in_the_name_of_a_maximum_are_not_the_maximum():
    text = "const MAX_MULTIPLIER_E18 = 300e18;\nconst PAYOUTS = {3: [1.13, 1.29, 1.48]};"
    assert site_of("mines.js", text)["tables"][0]["max_multiplier"] is None


def test_payouts_named_for_the_outside_are_not_a_board_s_extremes():
    inside, outside = {"straight": 36, "split": 18, "street": 12}, {"red": 1.8, "dozen": 2.5, "column": 2.5}
    text = json.dumps({"game": "European roulette", "insidePayouts": inside, "outsidePayouts": outside})
    assert len(figures(site_of("a.json", text))) == 6


def test_a_field_after_some_lines_of_records_costs_none_of_them():
    lines = "".join(f"mines=3 picks={picks} multiplier={pays}\n" for picks, pays in enumerate((1.03, 1.19, 1.28), 1))
    site = site_of("a.txt", f"Mines RTP 99%\n\n5 mines: 1.24x, 1.56x, 2.00x\n\n{lines}Max win: 10000x\n")
    assert (site["verdict"], len(figures(site))) == ("fail", 6)


@pytest.mark.parametrize("red", [{"pays": 1.5}, "even money less a tenth"])
def test_named_bets_are_not_judged_without_one_that_is_written_otherwise(red):
    payouts = {"straight": 36, "split": 18, "street": 12, "corner": 9, "line": 6, "red": red}
    site = site_of("a.json", json.dumps({"game": "European roulette", "payouts": payouts}))
    assert (site["tables"], "among other fields" in problems(site)) == ([], True)
    assert site_of("site.yaml", "games: [{file: a.json, path: [payouts], game: roulette}]")["verdict"] == "incomplete"


def test_settings_beside_a_table_are_no_payouts():
    settings = {"game": "plinko", "rtp": 99, "rows": 8, "slots": 9, "minBet": 0.1, "maxBet": 100}
    text = json.dumps({"paytable": {**settings, "multipliers": json.loads(f"[{LOW_BOARD}]")}})
    assert site_of("a.json", text)["verdict"] == "pass"


def test_a_count_of_tiles_far_from_the_word_grid_is_not_the_grid():
    text = "# Mines\n\nRTP 99%\n\nClear 16 tiles on the grid for a badge.\n\n3 mines: 1.13x, 1.29x, 1.48x\n"
    assert site_of("a.md", text)["verdict"] == "pass"


def test_a_wheel_is_not_judged_without_the_rows_that_lack_their_risk():
    text = "Wheel: RTP 99%\nRisk,Multiplier,Segments\nLow,0x,2\n-,1.2x,7\n-,1.5x,1\n"
    assert site_of("a.csv", text)["tables"] == []


def test_a_damaged_outcome_costs_only_its_own_ticket():
    site = site_of("keno.csv", "Picks,Hits,Multiplier\n1,1,3.96\n2,1,1.9\n2,?,4.5\n", numbers=40, drawn=10)
    assert (site["verdict"], list(figures(site))) == ("incomplete", [("default", 1)])


def test_an_amount_among_unknown_words_is_no_stake():
    site = site_of("a.md", "# Mines\n\nWin for only $5\n\n|Mines|Gems|Win|\n|-|-|-|\n|3|1|$11.30|\n|3|2|$12.90|\n")
    assert (site["tables"], "the stake that wins them" in problems(site)) == ([], True)
