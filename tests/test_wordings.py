"""Tables and facts as people word them in help pages and notes."""

import pytest
from helpers import LOW_BOARD, alarms, figures, numbers, problems, site_of

LOW = {(8, "low"): numbers(LOW_BOARD)}
THREE = {(25, 3, 1): numbers("1.13"), (25, 3, 2): numbers("1.29"), (25, 3, 3): numbers("1.48")}
TWO_PICKS = "| Picks | Hits | Pays |\n|-|-|-|\n| 2 | 1 | 1.9 |\n| 2 | 2 | 4.5 |\n"


def read_whole(text, name="help.md"):
    site = site_of(name, text)
    assert not problems(site)
    assert not alarms(site)
    return site


@pytest.mark.parametrize(
    "form", ["- {} ({}:1): a bet on the layout", "{} pays {} to 1", "1. {} - {}:1", "* **{}** ..... {} to 1"]
)
def test_lines_that_open_with_the_name_of_a_bet(form):
    bets = {"Straight up": 35, "Split": 17, "Street": 11, "Corner": 8, "Six line": 5}
    (table,) = read_whole("# European roulette\n\n" + "\n".join(form.format(*bet) for bet in bets.items()))["tables"]
    assert [bet["rtp_exact"] for bet in table["bets"]] == ["36/37"] * 5


def test_a_menu_of_games_declares_none_of_them():
    site = read_whole("Mines\nPlinko\nKeno\nRoulette\n\n3 mines: 1.13x, 1.29x, 1.48x\n", "page.txt")
    assert figures(site) == THREE


def test_chinese_labels_need_no_spaces():
    assert figures(read_whole("地雷数量,翻开格数,倍率\n3,1,1.13\n3,2,1.29\n3,3,1.48\n", "a.csv")) == THREE


def test_a_colour_for_each_slot_is_no_mode():
    rows = zip(
        LOW_BOARD.split(", "),
        ["red", "orange", "yellow", "green", "blue", "green", "yellow", "orange", "red"],
        strict=True,
    )
    text = "Plinko: 8 rows\nSlot,Multiplier,Colour\n" + "".join(f"{at},{a},{b}\n" for at, (a, b) in enumerate(rows))
    assert figures(read_whole(text, "a.csv")) == {(8, "default"): numbers(LOW_BOARD)}


def test_a_count_of_the_figures_is_no_setting():
    assert figures(read_whole(f"# Plinko, low risk\n\n9 multipliers: {LOW_BOARD}")) == LOW


def test_a_picture_beside_a_multiplier_is_decoration():
    assert figures(read_whole("Mines,Gems,Pays\n3,1,💎 1.13x\n3,2,1.29x 🎉\n3,3,⭐1.48x\n", "a.csv")) == THREE


def test_a_percent_sign_in_a_header_leaves_multipliers_alone():
    assert figures(read_whole("Mines,Gems,Payout (99% RTP)\n3,1,1.13x\n3,2,1.29x\n3,3,1.48x\n", "a.csv")) == THREE


@pytest.mark.parametrize("remark", ["(in hundredths)", "(units are percent; e.g., 900 = 9.0x).", "// 100 = 1x"])
def test_a_remark_after_a_list_may_give_its_unit(remark):
    text = f"# Plinko\n\n- Low risk multipliers: `[560, 210, 110, 100, 50, 100, 110, 210, 560]` {remark}"
    assert figures(read_whole(text)) == LOW


@pytest.mark.parametrize(
    "rules",
    [
        "Pick numbers from 1 to 40. Then 10 numbers are drawn.",
        "Choose up to ten numbers (1-40). Then 10 numbers will be drawn. You win if all 2 numbers are drawn.",
    ],
)
def test_the_pool_and_the_draw_in_a_sentence(rules):
    (table,) = read_whole(f"# Keno\n\n{rules}\n\n{TWO_PICKS}")["tables"]
    assert table["bets"][0]["rtp_exact"] == "103/104"


def test_a_tower_row_in_words():
    text = "# Tower\n\nEasy: 4 tiles, 1 bomb.\n\n| Floor | Easy |\n|-|-|\n| 1 | 1.31x |\n| 2 | 1.74x |\n"
    (table,) = read_whole(text)["tables"]
    assert [bet["rtp_exact"] for bet in table["bets"]] == ["393/400", "783/800"]


@pytest.mark.parametrize("arrow", ["←", "<-", "<--"])
def test_a_remark_that_points_at_a_payout_leaves_it_as_it_is(arrow):
    rows = f"| 1 | 1.13x |\n| 2 | **1.29x** {arrow} most players stop here |\n| 3 | 1.48x |\n"
    site = site_of("a.md", f"# Mines with 3 mines\n\n| Picks | Multiplier |\n|---|---|\n{rows}")
    assert not problems(site)
    assert figures(site)[25, 3, 2] == numbers("1.29")
