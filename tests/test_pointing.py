"""Figure ids, and site files that point at figures, through the command and the real loaders."""

import io
import json
import re
from fractions import Fraction
from math import comb

import jsonschema
import pytest
from click.testing import CliRunner
from helpers import ROOT, figures, problems, site_of, write
from reportlab.pdfgen.canvas import Canvas

from paytable_audit.auditor.schemas import schema_of
from paytable_audit.cli import commands

LADDER = ["1.13", "1.29", "1.48", "1.71", "2.00", "2.35", "2.79"]
RETURNS = [Fraction(pays) * Fraction(comb(22, k), comb(25, k)) for k, pays in enumerate(LADDER, 1)]
ROWS = list(enumerate(LADDER, 1))


def as_pdf():
    canvas = Canvas(stream := io.BytesIO(), pagesize=(400, 300))
    for at, pays in ROWS:
        canvas.drawString(50, 280 - 20 * at, f"Door {at}")
        canvas.drawString(200, 280 - 20 * at, f"{pays}x")
    canvas.save()
    return stream.getvalue()


SOURCES = {
    "cards.html": "".join(f'<div class="c{at}"><h3>Door {at}</h3><p><b>{pays}×</b></p></div>' for at, pays in ROWS),
    "min.js": "function p(k){" + "".join(f"if(k=={at})return {pays};" for at, pays in ROWS) + "}",
    "prose.txt": ", ".join(f"door {at} gives {pays}x" for at, pays in ROWS) + ".",
    "rows.csv": "door,gift\n" + "".join(f"{at},{pays}\n" for at, pays in ROWS),
    "records.json": json.dumps({"doors": [{"n": at, "g": pays} for at, pays in ROWS]}),
    "doors.pdf": as_pdf(),
}


def inspect(name, content=None):
    done = CliRunner().invoke(commands, ["inspect", write(name, content) if content else name, "--format=json"])
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout)["figures"]


def payouts(name):
    return [figure for figure in inspect(name, SOURCES[name]) if "." in figure["text"]]


def pointing(name, ladder, **keys):
    content = {"site": "Test", "games": [{"file": name, "game": "mines", "multipliers": {"3": ladder}, **keys}]}
    jsonschema.validate(content, schema_of("site"))
    return site_of("site.yaml", json.dumps(content))


def each(found):
    return [{"figure": figure["id"]} for figure in found]


def returns(site):
    return [Fraction(bet["rtp_exact"]) for table in site["tables"] for bet in table["bets"]]


@pytest.mark.parametrize("name", SOURCES)
def test_any_layout_is_settled_by_pointing_and_a_finding_points_at_the_source(name):
    found = payouts(name)
    site = pointing(name, each(found), advertised_rtp="99%")
    assert (site["verdict"], returns(site)) == ("pass", RETURNS), problems(site)
    assert [figure["state"] for figure in inspect("site.yaml") if "." in figure["text"]] == ["used"] * 7
    findings = pointing(name, each(found), advertised_rtp="95%")["findings"]
    assert findings
    assert all(finding["location"] in [figure["location"] for figure in found] for finding in findings)


@pytest.mark.parametrize("name", [name for name in SOURCES if name != "min.js"])
def test_the_rest_of_a_pattern_is_unread_until_it_is_pointed_at_or_ignored(name):
    found = payouts(name)
    assert pointing(name, each(found[:5]))["verdict"] == "incomplete"
    assert [f["text"][:4] for f in inspect("site.yaml") if f["state"] == "unread" and "." in f["text"]] == LADDER[5:]
    site = pointing(name, each(found[:5]), ignore={"figures": [f["id"] for f in found[5:]], "reason": "withdrawn"})
    assert (site["verdict"], returns(site)) == ("pass", RETURNS[:5]), problems(site)


@pytest.mark.parametrize("name", [name for name in SOURCES if name != "doors.pdf"])
def test_a_source_that_changes_under_its_references_is_incomplete(name):
    found = payouts(name)
    write(name, SOURCES[name].replace("1.48", "1.84"))
    site = pointing(name, each(found))
    assert site["verdict"] == "incomplete"
    assert f'no figure {found[2]["id"]} (that place now reads "1.84' in problems(site)
    assert [f["id"] for f in inspect(name) if "." in f["text"]][3:] == [f["id"] for f in found[3:]]


def test_a_run_is_written_by_its_ends_and_must_have_the_stated_length():
    found = payouts("cards.html")
    run = {"from": found[0]["id"], "to": found[-1]["id"], "count": 7, "every": 2}
    assert returns(pointing("cards.html", run)) == RETURNS
    assert returns(pointing("cards.html", {"figures": [figure["id"] for figure in found]})) == RETURNS
    assert "does not fit" in problems(pointing("cards.html", run | {"every": 1}))


def test_a_half_board_is_mirrored_by_a_run_that_goes_backwards():
    ids = [figure["id"] for figure in inspect("half.txt", "the doors give 5.6 / 2.1 / 1.1 / 1 / 0.5")]
    board = [{"from": ids[0], "to": ids[4], "count": 5}, {"from": ids[3], "to": ids[0], "count": 4}]
    site = pointing("half.txt", [], game="plinko", multipliers={"8": board})
    assert (site["verdict"], returns(site)) == ("pass", [Fraction(1267, 1280)]), problems(site)


def test_keys_chances_stakes_and_claims_may_be_pointed_at():
    a, b, c = (figure["id"] for figure in inspect("t.txt", "aim at 2.00 and be right 49.50 in a hundred; we keep 1%"))
    entry = {"chances": {f"{{figure: {a}}}": {"figure": b, "unit": "%"}}, "house_edge": {"figure": c}}
    site = site_of("site.yaml", json.dumps({"games": [{"file": "t.txt", "game": "target", **entry}]}))
    assert (site["verdict"], returns(site), site["tables"][0]["advertised_rtp"]) == ("pass", [Fraction(99, 100)], 0.99)
    stake, *wins = inspect("m.txt", "Put down $10 and the doors give $11.30, then $12.90, then $14.80")
    assert "give the stake" in problems(pointing("m.txt", each(wins)))
    assert returns(pointing("m.txt", each(wins), per={"figure": stake["id"]})) == RETURNS[:3]


def test_odds_that_give_the_stake_first_are_turned_round():
    ids = [figure["id"] for figure in inspect("r.txt", "one number gives 1:35, and two give 1:17")]
    bets = {
        name: {"figure": each, "unit": "stake-first"} for name, each in zip(("straight", "split"), ids, strict=True)
    }
    assert returns(pointing("r.txt", [], game="roulette", pockets=37, multipliers=bets)) == [Fraction(36, 37)] * 2


def test_a_table_that_is_read_unasked_is_still_audited_beside_one_that_is_pointed_at():
    text = "Plinko\n8 rows, low risk: 5.6, 2.1, 1.1, 1, 0.5, 1, 1.1, 2.1, 5.6\n\n# Doors\n\n" + SOURCES["prose.txt"]
    site = pointing("both.md", each([f for f in inspect("both.md", text) if f["text"].endswith("x")]))
    assert (site["verdict"], len(figures(site))) == ("pass", 8), problems(site)


def test_a_table_that_is_pointed_at_is_held_to_the_claim_and_the_fee_that_its_file_declares():
    text = "# Mines\n\nRTP: 99%\n\nA 5% commission is taken from all winnings.\n\n" + SOURCES["prose.txt"]
    ladder = each([figure for figure in inspect("fee.md", text) if figure["text"].endswith("x")])
    site = pointing("fee.md", ladder)
    assert (site["verdict"], site["tables"][0]["advertised_rtp"]) == ("fail", 0.99), problems(site)
    assert [figure["state"] for figure in inspect("site.yaml")[:2]] == ["used", "used"]
    assert pointing("fee.md", ladder, fee="0%")["verdict"] == "pass"


def test_each_setting_that_is_pointed_at_gets_the_claim_that_is_made_for_it():
    text = "# Mines\n\n## 3 mines\n\nRTP: 99%\n\n1.13x or 1.29x\n\n## 5 mines\n\nRTP: 97%\n\n1.21x or 1.53x\n"
    found = [figure for figure in inspect("two.md", text) if figure["text"].endswith("x")]
    site = pointing("two.md", [], multipliers={"3": each(found[:2]), "5": each(found[2:])})
    claims = {table["bets"][0]["key"]["mines"]: table["advertised_rtp"] for table in site["tables"]}
    assert (site["verdict"], claims) == ("pass", {3: 0.99, 5: 0.97}), problems(site)


def test_a_hidden_old_copy_of_a_table_that_is_pointed_at_accuses_nobody():
    def table(ladder):
        return (
            "<table><tr><th>Gems<th>Payout"
            + "".join(f"<tr><td>{k}<td>{x}x" for k, x in enumerate(ladder, 1))
            + "</table>"
        )

    page = f"<h1>Mines, 3 mines</h1><p>RTP 99%</p>{table(LADDER)}<div hidden>{table(['1.01', '1.10', '1.20'])}</div>"
    site = pointing("old.html", each([figure for figure in inspect("old.html", page) if "x" in figure["text"]][:7]))
    assert (site["verdict"], returns(site)) == ("pass", RETURNS), problems(site)


def test_a_list_that_the_code_changes_is_audited_only_when_told_and_then_with_a_notice():
    found = inspect("cut.js", f"const MINES_PAYOUTS = applyHouseEdge([{', '.join(LADDER)}]);")
    assert pointing("cut.js", each(found))["verdict"] == "incomplete"
    site = pointing("cut.js", {"figures": [figure["id"] for figure in found], "as_printed": True})
    assert (site["verdict"], returns(site)) == ("pass", RETURNS), problems(site)
    assert "audited as printed" in site["notices"][0]["message"]


def test_an_ignored_figure_moves_no_other_to_its_rung():
    found = inspect("list.txt", "Mines, 3 mines: " + ", ".join(LADDER))
    ignore = {"figures": [found[3]["id"]], "reason": "smudged"}
    site = site_of("site.yaml", json.dumps({"games": [{"file": "list.txt", "ignore": ignore}]}))
    assert set(returns(site)) <= set(RETURNS) - {RETURNS[2]}
    assert inspect("site.yaml")[3]["reason"] == "ignored: smudged"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Straight pays 35 to 1, split 17:1 (1 in 18.5)", ["35 to 1", "17:1", "1 in 18.5"]),
        (
            "on a 5x5 grid: x1.5, 2,277.00×, 1.2k, $40 and 97.5 %",
            ["5", "5", "x1.5", "2,277.00×", "1.2k", "$40", "97.5 %"],
        ),
        ("gives 0,0,2,65 or 1,13 or 3: 1.48", ["0", "0", "2", "65", "1,13", "3", "1.48"]),
        ("slots 2/1/0.5/1/2, from 1-18", ["2", "1", "0.5", "1", "2", "1", "18"]),
    ],
)
def test_a_figure_takes_in_its_unit_and_its_odds(text, expected):
    assert [figure["text"] for figure in inspect("t.md", text)] == expected


def test_ids_are_the_same_in_every_release():
    sources = ("cards.html", "min.js", "rows.csv", "doors.pdf")
    assert [payouts(name)[0]["id"] for name in sources] == [
        "L1C38-ftjaosdk",
        "L1C30-mtyjlntq",
        "L2C2-mltom5h3",
        "P1X200Y30-ulow6brl",
    ]


def test_struck_text_comments_and_keys_are_listed_with_their_states():
    page = "<h1>Mines, 3 mines</h1><!-- 9.99 --><table><tr><th>Gems<th>Payout<tr><td>1<td><s>1.20</s> 1.13</table>"
    states = {figure["text"]: figure["state"] for figure in inspect("p.html", page)}
    assert states == {"3": "used", "9.99": "set aside", "1": "used", "1.20": "set aside", "1.13": "used"}


def test_the_example_in_the_docs_runs_as_shown():
    page, _, listed, site = re.findall(r"```\w+\n(.*?)```", (ROOT / "docs/pointing.md").read_text(), re.DOTALL)[:4]
    shown = CliRunner().invoke(commands, ["inspect", write("doors.html", page)]).stdout
    assert [line.split()[0] for line in shown.splitlines()] == [line.split()[0] for line in listed.splitlines()]
    result = site_of("site.yaml", site)
    assert (result["verdict"], returns(result)) == ("pass", RETURNS[:3]), problems(result)


@pytest.mark.parametrize("last", ["9.9", "0"])
def test_an_ignored_figure_at_the_end_of_a_board_is_no_padding(last):
    found = inspect("p.txt", f"Plinko RTP 99%\n\n8 rows low: 5.6, 2.1, 1.1, 1, 0.5, 1, 1.1, 2.1, 5.6, {last}\n")
    ignore = [{"figures": [found[-1]["id"]], "reason": "a misprint"}]
    site = site_of("site.yaml", json.dumps({"site": "Test", "games": [{"file": "p.txt", "ignore": ignore}]}))
    assert (site["verdict"], "leaves out one of its figures" in problems(site)) == ("incomplete", True)
