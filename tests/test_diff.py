import json
from pathlib import Path

import pytest
from engines import long_csv, mines_chart
from helpers import ROOT, SAMPLES, THREE_MINES, WITH_A_TYPO, as_site_file, run, write


def diff(*arguments):
    done = run("diff", *arguments, "--format", "json")
    return done.returncode, json.loads(done.stdout)


def test_a_quiet_cut():
    write("old.csv", long_csv(mines_chart(), "RTP 99%"))
    write("new.csv", long_csv(mines_chart(factor="0.97"), "RTP 99%"))
    status, result = diff("old.csv", "new.csv")
    (site,) = result["sites"]
    assert (status, len(site["changed"]), site["new_findings"][0].split(":")[0]) == (1, 300, "rtp-below-claim")
    assert [term["text"] for term in site["terms"]] == ["Mines return factor: 0.99 → 0.97, claim unchanged"]
    first = site["changed"][0]
    assert (first["old"]["multipliers"], first["new"]["multipliers"], first["rtp_change"]) == (
        ["1.03"],
        ["1.01"],
        -0.0192,
    )
    assert "0.99 → 0.97, claim unchanged" in run("diff", "old.csv", "new.csv").stdout
    assert "0.99 → 0.97, claim unchanged" in run("diff", "old.csv", "new.csv", "--format", "html").stdout


def test_a_new_fee_is_a_change():
    entry = "game: mines\nmultipliers: {3: [1.13, 1.29, 1.48]}"
    status, result = diff(write("a.yaml", as_site_file(entry)), write("b.yaml", as_site_file(entry + "\nfee: 2%")))
    assert (status, [term["text"] for term in result["sites"][0]["terms"]]) == (
        1,
        ["Mines fee: none → 2% of each payout"],
    )


def test_the_same_figures_in_another_format_are_no_change():
    write("help.txt", "3 mines: 1.13x, 1.29x, 1.48x, 1.71x, 2x, 2.35x, 2.79x")
    assert diff(write("game.csv", THREE_MINES), "help.txt")[0] == 0


def test_a_help_page_that_shows_only_some_bets():
    write("game.csv", long_csv(mines_chart()))
    status, result = diff("game.csv", write("help.csv", THREE_MINES))
    assert (status, len(result["sites"][0]["removed"]), result["sites"][0]["changed"]) == (1, 293, [])
    assert diff("game.csv", "help.csv", "--common")[0] == 0


def test_a_saved_result_against_today_s_folder():
    run("check", SAMPLES / "copper-kettle.yaml", SAMPLES / "gilded-otter.yaml", "--format", "json", "-o", "saved.json")
    assert diff("saved.json", "saved.json")[0] == 0
    result = diff("saved.json", SAMPLES)[1]
    assert {site["name"] for site in result["sites"] if site["compared"] and not site["changed"]} == {
        "Copper Kettle",
        "Gilded Otter",
    }
    write("cut.json", Path("saved.json").read_text()[:500])
    assert diff("cut.json", "saved.json")[0] == 3


def test_folders_pair_their_sites_and_report_claims_and_fixed_findings():
    for name, text in {"old/a/t.csv": WITH_A_TYPO, "new/a/t.tsv": THREE_MINES.replace(",", "\t")}.items():
        write(name, text)
    write("old/b/t.csv", "RTP 99%\n" + THREE_MINES)
    write("new/b/t.csv", "RTP 96-99%\n" + THREE_MINES)
    sites = {site["name"]: site for site in diff("old", "new")[1]["sites"]}
    assert [text.split(":")[0] for text in sites["new/a/t.tsv"]["fixed_findings"]] == ["off-pattern-rung"]
    assert [term["text"] for term in sites["new/b/t.csv"]["terms"]] == ["Mines claim: 99% → 96-99%"]


def test_an_unread_cell_is_neither_removed_nor_unchanged():
    status, result = diff(write("a.csv", THREE_MINES), write("b.csv", THREE_MINES.replace("1.29", "#REF!")))
    assert (status, result["sites"][0]["removed"]) == (3, [])


def test_a_site_that_was_not_captured_has_not_fixed_its_findings():
    for name in ("old/a.csv", "new/a.csv"):
        write(name, THREE_MINES)
    write("old/b.csv", WITH_A_TYPO)
    page = run("diff", "old", "new", "--format", "html").stdout
    assert ("1 site was not captured" in page, "Fixed findings" in page, "Removed" in page) == (True, False, False)
    status, result = diff("old", "new")
    assert (status, [site["not_captured"] for site in result["sites"]]) == (1, [False, True])


def test_a_finding_whose_bet_is_gone_is_not_fixed_unless_the_bet_could_not_exist():
    (site,) = diff(write("a.csv", WITH_A_TYPO), write("b.csv", WITH_A_TYPO.replace("3,7,2.97\n", "")))[1]["sites"]
    assert (site["fixed_findings"], len(site["unchecked_findings"])) == ([], 1)
    (site,) = diff(write("a.csv", THREE_MINES + "3,23,9000\n"), write("b.csv", THREE_MINES))[1]["sites"]
    assert [text.split(":")[0] for text in site["fixed_findings"]] == ["impossible-rung"]


def test_an_unreadable_capture_is_not_called_the_same():
    done = run("diff", write("a.csv", THREE_MINES), write("b.csv", "nothing here"))
    assert (done.returncode, "Nothing could be compared" in done.stdout, "same" in done.stdout) == (3, True, False)


@pytest.mark.parametrize(
    ("weights", "words"),
    [("1, 6, 1", "slot 1 ×0.5 at a chance of 75.00%"), ("3, 4, 1", "slot 0 ×1.5 at a chance of 37.50%")],
)
def test_changed_odds_are_named_even_where_the_return_stays(weights, words):
    board = "game: plinko\nmultipliers: {2: {low: [1.5, 0.5, 1.5]}}"
    write("new.yaml", as_site_file(f"{board}\nweights: {{2: {{low: [{weights}]}}}}"))
    done = run("diff", write("old.yaml", as_site_file(board)), "new.yaml")
    text = " ".join(done.stdout.split())
    assert (done.returncode, "1 with changed odds" in text, words in text, "same" in text) == (1, True, True, False)


def test_a_result_saved_by_the_first_release_opens():
    saved = ROOT / "tests/released/0.1.0/result.json"
    status, result = diff(saved, saved)
    assert (status, all(site["compared"] for site in result["sites"])) == (0, True)
