"""Facts come only from declarations, hold for what they name, and conflict openly. Units are divided out."""

import json
from decimal import Decimal
from fractions import Fraction

import pytest
from helpers import (
    HIGH_BOARD,
    LOW_BOARD,
    THREE_MINES,
    accused,
    alarms,
    entry_of,
    figures,
    numbers,
    problems,
    site_file_in,
    site_of,
    write,
)

HONEST = "3 mines: 1.13, 1.29, 1.48, 1.71, 2.00, 2.35, 2.79\n"
AT_97 = "6 mines: 1.28, 1.70, 2.30, 3.17, 4.43, 6.33, 9.25\n"
ON_36 = "3 mines: 1.08, 1.18, 1.30, 1.43, 1.57, 1.74, 1.93, 2.16\n"
KENO = "Picks / Hits,0,1,2\n1,0,3.96,\n2,0,1.9,4.5\n"


def claims(site):
    return [table["advertised_rtp"] for table in site["tables"]]


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("Return to player: 97 percent", 0.97),
        ("There is zero house edge.", 1),
        ("What is the house edge?\nIt is 3%.", 0.97),
        ("We have raised the RTP from 95% to 97%.", 0.97),
        ("A 97% RTP, which is higher than most games offer.", 0.97),
        ("Unlike slots, Mines returns 97% of stakes.", 0.97),
        ("RTP 97%, plus 5% rakeback.", 0.97),
        ("RTP by game:\nKeno: 95%\nMines: 97%", 0.97),
        ("Game\tHouse edge\nMines\t3%\nLucky Stars\t6%\n", 0.97),
        ("RTP 96-99%\nRTP 97%", 0.97),
        ("The house keeps only 3% of every bet.", 0.97),
        ("The house edge is three per cent.", 0.97),
        ("RTP is now 97% (it was 94% until March).", 0.97),
        ("RTP 97%\nPlayers' actual RTP over the last 7 days: 96.2%", 0.97),
        ("In demo mode the RTP is 95%.", None),
        ("If the RTP were 100%, the house would earn nothing.", None),
        ("Observed RTP this week: 101.2%", None),
        ("Members get back 10% of the house edge.", None),
    ],
)
def test_only_a_declaration_is_the_claim(text, claim):
    assert claims(site_of("a.txt", f"{text}\nMines\n{HONEST}")) == [claim]


def test_a_claim_holds_for_the_setting_that_it_names():
    for text in (
        f"RTP is 99% with 3 mines and 97% with 6 mines.\n{HONEST}{AT_97}",
        f"Mines\tRTP\n3\t99%\n6\t97%\n\n{HONEST}{AT_97}",
        f"RTP 99%\n{HONEST}RTP 97%\n{AT_97}",
        f"{HONEST}RTP 99%\n{AT_97}RTP 97%\n",
    ):
        site = site_of("a.txt", text)
        assert (claims(site), alarms(site), problems(site)) == ([0.99, 0.97], [], ""), text


def test_a_return_in_a_board_s_row_is_its_claim():
    rows = f"Low,{LOW_BOARD},98.98%\nHigh,{HIGH_BOARD.replace('29', '20')},99.06%\n"
    site = site_of("a.csv", "Plinko\nRisk,0,1,2,3,4,5,6,7,8,RTP\n" + rows)
    assert (claims(site), alarms(site), accused(site)) == (
        [0.9898, 0.9906],
        [("rtp-below-claim", "error")],
        {(8, "high")},
    )


def test_a_maximum_holds_for_its_own_section():
    text = f"# Plinko\n## Low risk\nMax win 5.6x\n\n{LOW_BOARD}\n## High risk\nMax win 20x\n\n{HIGH_BOARD}\n"
    site = site_of("a.md", text)
    assert (len(site["tables"]), alarms(site), accused(site)) == (1, [("payout-cap", "warning")], {(8, "high")})


def test_two_declarations_that_disagree_are_both_named():
    site = site_of("a.txt", f"RTP 99%\nThe RTP is 95%.\n{HONEST}")
    assert (site["verdict"], figures(site), site["problems"][0]["location"]["line"]) == ("incomplete", {}, 1)
    assert "99% here, and as 95% at line 2" in problems(site)


def test_a_site_file_outranks_the_file_which_outranks_a_flag():
    write("a.txt", f"RTP 99%\n{HONEST}")
    flagged = site_of("a.txt", rtp="90%")
    assert (claims(flagged), "overrules --rtp 90%" in flagged["notices"][0]["message"]) == ([0.99], True)
    (table,) = entry_of("file: a.txt\nadvertised_rtp: 98%", rtp="90%")["tables"]
    ranks = {fact["fact"]: fact["rank"] for fact in table["stated"]}
    assert (table["advertised_rtp"], ranks["claim"], ranks["tiles"]) == (0.98, "site file", "default")


@pytest.mark.parametrize(
    "text", ["Played on a 6x6 grid.", "The board has 36 tiles.", "Grid size: 6", "Three mines hide among 36 tiles."]
)
def test_a_declared_grid(text):
    site = site_of("a.txt", f"{text}\n{ON_36}")
    assert (site["tables"][0]["grid"], alarms(site)) == ({"tiles": 36}, [])


@pytest.mark.parametrize(
    "text",
    [
        "40 numbers, 10 drawn",
        "10 balls are drawn from 40.",
        "Pick up to 10 numbers from 40. The house then draws 10 numbers.",
        "Ziehung: 10 aus 40 Zahlen",
    ],
)
def test_a_declared_pool_and_draw(text):
    assert site_of("a.csv", f'Keno\n"{text}"\n{KENO}')["tables"][0]["grid"] == {"numbers": 40, "drawn": 10}


def test_a_fee_leaves_the_figures_as_printed_and_the_net_return_is_judged():
    site = site_of("a.txt", f"RTP 99%\n{HONEST}A 5% commission is taken from all winnings.\n")
    bet = site["tables"][0]["bets"][0]
    assert (bet["multipliers"], Fraction(bet["rtp_exact"])) == (["1.13"], Fraction(113, 100) * Fraction(22, 25))
    assert Fraction(bet["net"]["rtp_exact"]) == Fraction(bet["rtp_exact"]) * Fraction(95, 100)
    assert alarms(site) == [("rtp-below-claim", "error")]


@pytest.mark.parametrize(
    "table", ["3 mines: 1.18, 1.35, 1.56, 1.80, 2.10, 2.47", "Low: 6, 2.2, 1.16, 1.05, 0.53, 1.05, 1.16, 2.2, 6"]
)
def test_a_table_that_is_honest_after_its_fee_is_not_accused(table):
    assert alarms(site_of("a.txt", f"RTP 99%\nPayouts are subject to a 5% fee.\n{table}\n")) == []


@pytest.mark.parametrize(
    ("header", "cells", "options"),
    [
        ("Pays (to 1)", "0.13 0.29 0.48", {}),
        ("Profit", "0.13 0.29 0.48", {}),
        ("Payout", "0.13 0.29 0.48", {"pays": "to-1"}),
        ("Payout", "0.13:1 0.29:1 0.48:1", {}),
        ("Payout", "1.13_for_1 1.29_times 12_to_25", {}),
        ("Payout", "113% 129% 148%", {}),
        ("Payout (%)", "113 129 148", {}),
        ("Payout", "113 129 148", {"per": 100}),
        ("Win on a $20 bet", "$22.60 $25.80 $29.60", {}),
        ("Win on 0.50 EUR", "0.565 0.645 0.74", {"per": 100}),
    ],
)
def test_units_are_divided_out(header, cells, options):
    rows = "".join(f"3,{picks},{cell.replace('_', ' ')}\n" for picks, cell in enumerate(cells.split(), 1))
    site = site_of("a.csv", f"mines,picks,{header}\n{rows}", **options)
    assert (problems(site), [pays for (pays,) in figures(site).values()]) == ("", numbers("1.13 1.29 1.48"))


def test_a_stake_that_does_not_divide_evenly_keeps_the_return_exact_and_accuses_nobody():
    wins = zip(range(1, 7), ["3.38", "3.86", "4.44", "5.14", "5.99", "7.05"], strict=True)
    site = site_of(
        "a.csv", "RTP 99%\nPayouts are for a $3 bet.\nmines,picks,win\n" + "".join(f"3,{k},{w}\n" for k, w in wins)
    )
    exact = Fraction(site["tables"][0]["bets"][0]["rtp_exact"])
    assert (exact, alarms(site)) == (Fraction(338, 300) * Fraction(22, 25), [])


def in_hundredths(board):
    return ", ".join(str(int(100 * value)) for value in numbers(board))


@pytest.mark.parametrize(
    ("text", "flag", "confirming"),
    [
        (ON_36, {"tiles": 36}, {"tiles": 25}),
        (f"Plinko\nLow: {in_hundredths(LOW_BOARD)}\n", {"per": 100}, {"per": 1}),
        ("3 mines: 0.13, 0.29, 0.48, 0.71, 1.00, 1.35, 1.79\n", {"pays": "to-1"}, {"pays": "for-1"}),
        (THREE_MINES.replace("multiplier", "profit"), {"pays": "for-1"}, {"pays": "to-1"}),
    ],
)
def test_the_reading_is_doubted_before_the_operator(text, flag, confirming):
    ((name, value),) = flag.items()
    site = site_of("a.txt", text)
    assert (site["tables"], f"pass --{name} {value}," in problems(site)) == ([], True)
    settled = site_of("a.txt", rtp="99%", **flag)
    assert (settled["verdict"], alarms(settled)) == ("pass", [])
    assert site_of("a.txt", rtp="99%", **confirming)["verdict"] == "fail"


def at_stakes(stakes, board=LOW_BOARD):
    boards = {str(at): [float(stake * value) for value in numbers(board)] for at, stake in enumerate(stakes, 1)}
    return json.dumps({"game": "plinko", "rows": 8, "payouts": {"risk": boards}})


@pytest.mark.parametrize(("stakes", "flags"), [((1, 2, 5), {}), ((100, 200, 300), {}), ((100, 200), {"per": 100})])
def test_bet_levels_are_not_accused_as_risk_settings(stakes, flags):
    site = site_of("a.json", at_stakes(stakes), **flags)
    assert (site["tables"], len(site["problems"])) == ([], 1)
    advised = site_of("site.yaml", site_file_in(site), **flags)
    assert (advised["verdict"], alarms(advised)) == ("pass", [])
    assert list(figures(advised).values()) == [numbers(LOW_BOARD)] * len(stakes)


def test_numbered_settings_on_one_stake_are_judged():
    write("a.json", at_stakes((1, 2)))
    assert ("player-edge", "error") in alarms(entry_of("file: a.json\nper_risk: {1: 1, 2: 1}"))
    assert 'no stake for "2"' in problems(entry_of("file: a.json\nper_risk: {1: 1}"))
    assert ("player-edge", "error") in alarms(site_of("b.json", at_stakes((1, 2)).replace("11.2", "11")))


def test_a_stated_fact_is_not_doubted_and_nor_is_a_table_that_no_other_reading_mends():
    assert site_of("a.txt", f"25 tiles\nRTP 99%\n{ON_36}")["verdict"] == "fail"
    halved = ", ".join(str(value * Decimal("0.3")) for value in numbers(LOW_BOARD))
    assert site_of("a.txt", f"Plinko, RTP 99%\nLow: {halved}\n")["verdict"] == "fail"


def test_a_claim_for_one_size_reaches_a_board_that_gives_its_size_by_its_length():
    assert claims(site_of("a.txt", f"Plinko\nThe RTP with 8 rows is 99%.\nLow: {LOW_BOARD}\n")) == [0.99]


def test_recent_draws_are_not_the_size_of_the_draw():
    site = site_of("a.csv", f"Keno\nThe last 20 draws are shown.\n{KENO}", numbers=40, drawn=10)
    assert site["tables"][0]["bets"][0]["rtp"] == 0.99


def test_a_list_of_odds_to_one_is_a_ladder():
    site = site_of("a.txt", "7 mines: 0.38 to 1, 0.94 to 1, 1.79 to 1\n")
    assert [bet["multipliers"] for bet in site["tables"][0]["bets"]] == [["1.38"], ["1.94"], ["2.79"]]


def test_wins_among_statistics_are_no_payouts():
    site = site_of("a.csv", "mines,picks,wins,observed_rtp\n3,1,880102,0.9945\n3,2,769870,0.9931\n")
    assert (site["tables"], site["verdict"]) == ([], "incomplete")


def test_a_stake_that_only_stands_nearby_is_suggested_and_not_adopted():
    site = site_of("a.json", '{"game": "mines", "stake": 200, "payouts": {"3": [226, 258, 296, 342, 400, 470]}}')
    assert (site["tables"], "--per 200" in problems(site)) == ([], True)


def test_copied_cells_whose_signs_show_their_columns():
    site = site_of("a.txt", "Limbo\nTarget\nWin chance\n2.00x\n49.50%\n3.00x\n33.00%\n5.00x\n19.80%\n")
    assert [bet["rtp"] for bet in site["tables"][0]["bets"]] == [0.99] * 3


def test_a_flag_that_a_column_overrules_is_pointed_out():
    site = site_of("a.csv", "Mines,Picks,Multiplier\n3,1,1.13\n3,2,1.29\n", mines=5)
    assert "overrules the flag's 5" in site["notices"][0]["message"]


@pytest.mark.parametrize(
    "other",
    [
        "| Property | Value |\n|---|---|\n| RTP | 99% |\n| Max picks | 22 |\n| Max multiplier | 5,000x |\n| By | Us |",
        "| State | Actions |\n|---|---|\n| Cash-out | None |\n| Won | None |",
        '- Win/loss text: "+$2.00" or "-$1.00"',
        "Mines is not like a lottery (Keno: 80 tiles).",
    ],
)
def test_the_rest_of_a_specification_is_no_table(other):
    site = site_of("a.md", f"# Mines\n\n{HONEST}\n{other}\n")
    assert (site["verdict"], len(figures(site))) == ("pass", 7)


def test_a_column_for_each_advertised_return():
    site = site_of("a.csv", "5 mines\nPicks,RTP 99%,RTP 96%\n1,1.238x,1.200x\n2,1.563x,1.516x\n3,1.997x,1.937x\n")
    assert (claims(site), alarms(site), problems(site)) == ([0.99, 0.96], [], "")


def test_a_repository_s_table_is_found_and_its_other_arrays_are_not_spoken_of():
    others = "const COLORS = [255, 128, 64, 128, 255], SIZES = [8, 12, 16], DELAYS = [100, 250, 500];"
    slip = "[29, 4, 1.5, 0.3, 0.2, 0.3, 1.5, 1.4, 29]"
    write("src/game.ts", f"{others}\n// RTP 99%\nexport const PLINKO = {{8: {{low: [{LOW_BOARD}], high: {slip}}}}};")
    write("src/motion.ts", "export const ease = [0.1, 0.4, 0.9, 1.0, 1.3];")
    site = site_of(".")
    assert (problems(site), list(figures(site)), accused(site)) == ("", [(8, "low"), (8, "high")], {(8, "high")})


@pytest.mark.parametrize(
    "line",
    [
        "Prize: $100",
        "Jackpot payout: 4000 coins",
        "Win $50 on your first bet",
        "Bonus: 40 coins (payout)",
        "$100 prize",
    ],
)
def test_a_prize_is_no_stake(line):
    site = site_of("a.md", f"Plinko\n\n{line}\n\nLow: {LOW_BOARD}\n")
    assert list(figures(site).values()) == [numbers(LOW_BOARD)]


@pytest.mark.parametrize("line", ["Payouts for a $100 bet", "Payouts: $100 stake", "Prizes (100 EUR)"])
def test_a_caption_gives_the_stake(line):
    site = site_of("a.md", f"Plinko\n\n{line}\n\nLow: {in_hundredths(LOW_BOARD)}\n")
    assert list(figures(site).values()) == [numbers(LOW_BOARD)]


def test_a_heading_gives_a_chance_as_a_decimal():
    site = site_of("a.md", "# Tower\n## Easy (p = 0.75)\n| Floor | Pays |\n|-|-|\n| 1 | 1.32x |\n| 2 | 1.76x |\n")
    assert [bet["rtp_exact"] for bet in site["tables"][0]["bets"]] == ["99/100"] * 2


@pytest.mark.parametrize("word", ["zu", "contre", "a", "para", "к"])
def test_to_one_in_other_languages(word):
    site = site_of("a.csv", f"Roulette\nBet,Payout\nPlein,35 {word} 1\nRouge,1 {word} 1\n", pockets=37)
    assert list(figures(site).values()) == [[36], [2]]


def test_a_word_that_may_name_a_game_by_chance_does_not_overrule_the_flag():
    site = site_of("a.txt", f"Cases : multiplicateurs positionnels fixes\n{LOW_BOARD}\n", game="plinko")
    assert list(figures(site).values()) == [numbers(LOW_BOARD)]
