"""Bet histories, played by a casino that shares no code with the product."""

import json
import math
import random
from decimal import Decimal
from functools import partial
from pathlib import Path

import histories as casino
import pytest
from helpers import THREE_MINES, alarms, problems, run, site_of, write
from histories import CENT, as_csv, floored

from paytable_audit import UsageError, audit

MISPAID, UNLIKELY = [("mispaid-rounds", "error")], [("unlikely-outcomes", "error")]


def played(game="mines", rounds=300, seed=1, pay=floored, stakes=casino.STAKES, **bias):
    return casino.history(random.Random(seed), partial(casino.GAMES[game], **bias), rounds, pay, stakes)


def mixed():
    return [row | {"id": f"{game}{row['id']}"} for game in casino.GAMES for row in played(game, 60)]


def checked(rows, name="rounds.csv", games=(), terms=None, entry="", **options):
    """`entry` is what the site file says of the history."""
    write(name, as_csv(rows) if isinstance(rows, list) else rows)
    text = casino.site_file(*games, **terms or {}) + f"rounds: {{file: {name}, {entry}}}\n"
    return site_of("site.yaml", text, **options)


def is_clean(site, rounds):
    assert (site["verdict"], alarms(site), problems(site)) == ("pass", [], "")
    return (site["rounds"]["read"], site["rounds"]["checked"], site["rounds"]["mispaid"]) == (rounds, rounds, 0)


def renamed(rows, **names):
    return [{names.get(key, key): value for key, value in row.items()} for row in rows]


def account(site):
    return site["rounds"]["tables"][0]["currencies"][0]


def unrounded(stake, multiplier, row):
    return stake * casino.as_decimal(casino.mines_odds(row["mines"], row["picks"])) if multiplier else Decimal(0)


def dumped(value):
    return json.dumps(value, default=float)


# Reading


def test_every_game_in_one_history():
    site = checked(mixed())
    assert is_clean(site, 360)
    assert [table["untested"] for table in site["rounds"]["tables"]] == [None] * 6


@pytest.mark.parametrize(
    "names",
    [
        {"id": "Bet ID", "stake": "Bet Amount", "payout": "Win Amount", "mines": "Bombs", "picks": "Gems"},
        {"id": "roundId", "stake": "wager", "payout": "returned", "mines": "minesCount", "picks": "tilesRevealed"},
        {"stake": "Stake (USD)", "payout": "Paid (USD)", "result": "status", "picks": "safe_picks", "game": "game_id"},
        {"stake": "Einsatz", "payout": "Auszahlung", "mines": "Minen", "picks": "Züge", "game": "Spiel"},
        {"stake": "apuesta", "payout": "pago", "mines": "minas", "picks": "diamantes", "result": "resultado"},
        {"stake": "bet", "payout": "win", "result": "outcome", "mines": "num_mines", "picks": "number of picks"},
    ],
)
def test_field_names(names):
    assert is_clean(checked(renamed(played(), **names)), 300)


def nested(row):
    state = {key: value for key, value in row.items() if key not in ("id", "game", "stake", "payout")}
    money = {"stake": {"amount": row["stake"], "currency": "eur"}, "payout": {"amount": row["payout"]}}
    return {"id": row["id"], "user": {"id": 7, "name": "Ann"}, "game": {"name": row["game"]}, **money, "state": state}


@pytest.mark.parametrize(
    "written",
    [
        dumped,
        lambda rows: "\n".join(map(dumped, rows)),
        lambda rows: dumped({"total": 360, "data": {"bets": [{"node": row} for row in rows]}}),
        lambda rows: dumped({row["id"]: row for row in rows}),
        lambda rows: dumped([{"page": 1, "items": rows[:100]}, {"page": 2, "items": rows[100:]}]),
        lambda rows: dumped({"items": rows[:100]}) + "\n" + dumped({"items": rows[100:]}),
    ],
)
def test_nestings(written):
    site = checked(written(list(map(nested, mixed()))), "rounds.json")
    assert is_clean(site, 360)
    assert account(site)["currency"] == "EUR"


def test_what_stands_around_a_list_is_said_of_its_rounds():
    rows = [{key: row[key] for key in ("slot", "stake", "payout")} for row in played("plinko", board=(8, "high"))]
    text = dumped({"game": "plinko", "settings": {"rows": 8, "risk": "High"}, "stake": 1, "payout": 2, "drops": rows})
    assert is_clean(checked(text, "rounds.json"), 300)


def test_a_workbook_gives_what_it_stores_and_not_what_it_shows():
    import openpyxl

    book, rows = openpyxl.Workbook(), played(pay=unrounded)
    for row in [["My bets"], [], list(rows[0]), *(list(row.values()) for row in rows)]:
        book.active.append(row)
    for cell in book.active["G"]:
        cell.number_format = "0.0"
    book.save("saved.xlsx")
    assert is_clean(checked(Path("saved.xlsx").read_bytes(), "rounds.xlsx"), 300)
    assert "--rounds" in problems(site_of("saved.xlsx"))


def test_decimal_commas_and_currencies_beside_amounts():
    rows = [row | {key: f"{row[key]} €".replace(".", ",") for key in ("stake", "payout")} for row in played()]
    site = checked(as_csv(rows, delimiter=";").encode("cp1252"))
    assert is_clean(site, 300)
    assert (account(site)["currency"], Decimal(account(site)["paid"])) == ("€", sum(r["payout"] for r in played()))


@pytest.mark.parametrize("joined", ["".join, ",".join, lambda path: str([int(each == "R") for each in path])])
def test_a_path_gives_the_rows_and_the_slot(joined):
    rows = played("plinko")
    for row in rows:
        size, slot = row.pop("rows"), row.pop("slot")
        row["path"] = joined(random.Random(row["id"]).sample("R" * slot + "L" * (size - slot), size))
    assert is_clean(checked(rows), 300)


def test_hits_are_counted_from_the_ticket_and_the_draw():
    rows = played("keno")
    for row in rows:
        picks, hits = row.pop("picks"), row.pop("hits")
        row |= {
            "selectedNumbers": list(range(1, picks + 1)),
            "drawnNumbers": [*range(1, hits + 1), *range(21, 31 - hits)],
        }
    assert is_clean(checked(dumped(rows), "rounds.json"), 300)


def test_a_roll_is_compared_with_its_target():
    rows = [row | {"result": row["target"] + Decimal("0.3" if row["payout"] else "-0.3")} for row in played("target")]
    assert is_clean(checked(rows), 300)
    next(row for row in rows if row["payout"])["payout"] = 0
    assert checked(rows)["rounds"]["tables"][0]["cause"] == "unpaid-wins"


def test_a_multiplier_stands_in_for_a_missing_slot_and_never_for_the_payout():
    rows = played("plinko")
    assert is_clean(checked([row | {"multiplier": 7} for row in rows]), 300)
    for row in rows:
        row["multiplier"] = casino.PLINKO[row["rows"], row["risk"]][row.pop("slot")]
    assert is_clean(checked(rows), 300)


def test_lost_rounds_that_pay():
    boards = [row | {"result": "won" if row["payout"] > row["stake"] else "lost"} for row in played("plinko")]
    assert is_clean(checked(boards), 300)
    rows = played()
    next(row for row in rows if not row["picks"])["payout"] = 5
    site = checked(rows)
    assert (alarms(site), account(site)["overpaid"]) == (MISPAID, "5")


def test_profit_and_minor_units():
    rows = [row | {"payout": row["payout"] - row["stake"]} for row in played()]
    assert is_clean(checked(renamed(rows, payout="profit")), 300)
    cents = [row | {key: int(row[key] * 100) for key in ("stake", "payout")} for row in played()]
    assert is_clean(checked(cents), 300)
    for site in checked(cents, entry="per: 100"), checked(renamed(cents, stake="stake_cents", payout="payoutCents")):
        assert Decimal(account(site)["paid"]) == sum(row["payout"] for row in played())


def test_a_site_file_names_fields_and_settings():
    rows = renamed(played(count=3), stake="a", payout="b", picks="c", mines="d", game="e")
    assert "fields" in problems(checked(rows))
    assert is_clean(checked(rows, entry="game: mines, mines: 3, fields: {a: stake, b: payout, c: picks}"), 300)
    assert "no field" in problems(checked(played(), entry="fields: {zz: id}"))
    assert "did you mean `stake`" in problems(checked(played(), entry="fields: {a: stak}"))


def test_every_row_is_accounted_for():
    rows = played()
    rows += [*rows[:7], rows[0] | {"id": "x", "game": "Blackjack"}, rows[0] | {"id": "y", "mines": 7}]
    rows += [rows[0] | {"id": "z", "result": "pending"}, rows[0] | {"id": "free", "stake": 0, "payout": 0}]
    site = checked(rows)
    counts = {key: site["rounds"][key] for key in ("read", "duplicates", "checked", "unchecked", "free")}
    assert (site["verdict"], counts) == (
        "pass",
        {"read": 304, "duplicates": 7, "checked": 301, "unchecked": 3, "free": 1},
    )


def test_ids_that_start_again_make_no_duplicates():
    rows = played("plinko", 2000, stakes=["1"], board=(8, "high"))
    assert is_clean(checked([row | {"id": at % 20} for at, row in enumerate(rows)]), 2000)


def test_overlapping_files_are_one_history():
    rows = played()
    files = [write("a.csv", as_csv(rows[:200])), write("b.jsonl", "\n".join(map(dumped, rows[150:])))]
    site = site_of("site.yaml", casino.site_file("mines"), rounds=files)
    assert is_clean(site, 300)
    assert site["rounds"]["duplicates"] == 50


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (played("plinko"), "no table for the game"),
        (renamed(played(), mines="m1"), "states no `mines`"),
        (renamed(played(), picks="p1"), "states no `picks`"),
        ([*played(), played()[0] | {"id": "x", "payout": "12,3,4"}], "line 302"),
        ([*played(), played()[0] | {"id": "x", "stake": "1e999"}], "stake is not"),
        (as_csv(played()) + "x,Mines,3,1,won,10,11,30\n", "more cells"),
        (as_csv(played()) + "x,Mines,3,1,won,10", "payout is blank"),
        (as_csv(played()) + 'x,"Mines,3,1,won,10,11.30\n', "quotation mark"),
        ([row | {"Stake": 1} for row in played()], "could each be the stake"),
        ("", "no rounds"),
        ('[{"stake": 1, "payout": 2},', "not valid JSON"),
        ("[" * 100_000, "nest"),
        ("stake,payout\n" + "\n" * 3_000_100, "at most 3,000,000"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_what_was_not_read_never_passes(rows, words):
    site = checked(rows, games=["mines"])
    assert (site["verdict"], alarms(site)) == ("incomplete", [])
    assert words in problems(site) + f"line {site['problems'][0]['location'].get('line')}"


# Payments


@pytest.mark.parametrize(
    ("pay", "rule"),
    [
        (floored, ("printed", "floor", "0.01")),
        (lambda s, m, row: (s * m).quantize(CENT, "ROUND_HALF_EVEN"), ("printed", "nearest", "0.01")),
        (lambda s, m, row: float(s) * float(m), ("printed", None, None)),
        (lambda s, m, row: math.floor(float(s) * float(m) * 100) / 100, ("printed", "floor", "0.01")),
        (lambda *each: unrounded(*each).quantize(CENT, "ROUND_FLOOR"), ("unrounded", "floor", "0.01")),
        (lambda *each: unrounded(*each).quantize(Decimal("1e-8")), ("unrounded", "nearest", "0.00000001")),
        (lambda *each: float(f"{unrounded(*each):.8g}"), ("unrounded", None, None)),
    ],
)
def test_the_payment_rule_is_recovered(pay, rule):
    site = checked(played(pay=pay), games=["mines"])
    assert is_clean(site, 300)
    assert tuple(account(site)["rule"][key] for key in ("basis", "rounding", "unit")) == rule
    (note,) = site["findings"]
    assert ("only the display is rounded" in note["message"]) == (rule[0] == "unrounded")


def test_each_currency_has_its_own_unit_and_shortfall():
    rows = []
    for seed, (currency, unit, stakes) in enumerate(
        [("JPY", "1", ["150", "333"]), ("BTC", "1e-8", ["0.00000137", "0.001"]), ("USD", "0.01", casino.STAKES)]
    ):
        own = played(seed=seed, stakes=stakes, pay=lambda s, m, _, u=unit: (s * m).quantize(Decimal(u), "ROUND_FLOOR"))
        rows += [row | {"id": currency + row["id"], "currency": currency} for row in own]
    assert is_clean(checked(rows), 900)
    next(row for row in rows if row["currency"] == "BTC" and row["payout"])["payout"] -= Decimal("5e-8")
    found = {each["currency"]: each["shortfall"] for each in checked(rows)["rounds"]["tables"][0]["currencies"]}
    assert found == {"JPY": "0", "BTC": "0.00000005", "USD": "0"}


FAULTS = {
    "flat-skim": lambda s, m, row: floored(s, m * Decimal("0.97"), row),
    "edge-grows-with-stake": lambda s, m, row: floored(s, m * (1 - Decimal("0.02") * (s >= 10) * (1 + (s > 50))), row),
    "unstated-cap": lambda s, m, row: min(floored(s, m, row), Decimal(25)),
    "different-table": lambda s, m, row: floored(s, m and m - Decimal("0.1") * (row["picks"] == 2), row),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_what_is_left_is_named_and_summed(cause):
    stakes = casino.STAKES[2:]
    honest, rows = played(stakes=stakes), played(pay=FAULTS[cause], stakes=stakes)
    gaps = [a["payout"] - b["payout"] for a, b in zip(honest, rows, strict=True) if a != b]
    site = checked(rows)
    assert (alarms(site), site["rounds"]["tables"][0]["cause"]) == (MISPAID, cause)
    assert site["rounds"]["mispaid"] == len(gaps)
    assert abs(Decimal(account(site)["shortfall"]) - sum(gaps)) < (1 if account(site)["rule"] is None else CENT)


def test_a_lone_error_among_many_rounds_accuses_its_own_bet():
    rows = played(rounds=5000)
    row = [row for row in rows if (row["mines"], row["picks"], row["payout"]) == (3, 1, Decimal("11.30"))][3]
    row["payout"] = Decimal("9.00")
    site = checked(rows, games=["mines"])
    finding = site["findings"][0]
    assert (finding["bets"], finding["location"]["line"]) == (
        [{"tiles": 25, "mines": 3, "picks": 1}],
        rows.index(row) + 2,
    )
    assert f"round {row['id']}: 3 mines and 1 pick owes 10.00 × 1.13 = 11.30, and paid 9.00" in finding["message"]
    assert finding["bets"][0] not in site["rounds"]["tables"][0]["confirmed"]


@pytest.mark.parametrize(
    ("pay", "stakes"),
    [
        (lambda s, m, row: m and floored(s, m, row) - CENT, ["1.00", "2.00"]),
        (lambda s, m, row: (s * m // 1).quantize(CENT), ["10.00", "20.00"]),
        (lambda s, m, row: (s * m).quantize(Decimal("0.001"), "ROUND_FLOOR"), ["0.001", "0.002"]),
    ],
)
def test_rounding_is_no_excuse_for_a_skim(pay, stakes):
    assert alarms(checked(played(pay=pay, stakes=stakes))) == MISPAID


@pytest.mark.parametrize(
    ("terms", "pay"),
    [
        ({"max_win": 25}, FAULTS["unstated-cap"]),
        ({"max_profit": 20}, lambda s, m, row: min(floored(s, m, row), s + 20)),
        ({"max_multiplier": 2}, lambda s, m, row: floored(s, min(m, 2), row)),
        ({"fee": "3%"}, FAULTS["flat-skim"]),
    ],
)
def test_stated_terms_explain_payments(terms, pay):
    assert checked(played(pay=pay), games=["mines"], terms=terms)["rounds"]["mispaid"] == 0


@pytest.mark.parametrize(
    ("game", "change", "words"),
    [
        ("mines", lambda row: {"payout": max(row["payout"] - row["stake"], 0)}, "profit"),
        ("mines", lambda row: {"stake": int(row["stake"] * 100)}, "100 times"),
        ("plinko", lambda row: {"slot": row["slot"] + 1}, "starts_at"),
    ],
)
def test_the_reading_is_doubted_before_the_operator(game, change, words):
    site = checked([row | change(row) for row in played(game, stakes=["10.00", "30.00"])])
    assert (site["verdict"], alarms(site)) == ("incomplete", [])
    assert words in problems(site)


def test_slots_from_one():
    assert is_clean(checked([row | {"slot": row["slot"] + 1} for row in played("plinko")], entry="starts_at: 1"), 300)


# Outcomes


@pytest.mark.parametrize("game", casino.GAMES)
def test_bent_odds_are_caught_and_honest_ones_are_not(game):
    assert is_clean(checked(played(game, 2000)), 2000)
    rows = played(game, 2000, **{"inward": 0.1} if game == "plinko" else {"rigged": 0.3})
    assert alarms(checked(rows)) == UNLIKELY
    assert is_clean(checked(rows, entry="selection: true"), 2000)


def test_landings_and_their_expectation():
    rows = played("plinko", 512, board=(8, "high"))
    (table,) = checked(rows)["rounds"]["tables"]
    assert [(each["observed"], each["expected"]) for each in table["outcomes"][0]["landings"]] == [
        (sum(row["slot"] == slot for row in rows), 2 * math.comb(8, slot)) for slot in range(9)
    ]
    assert table["observed_rtp"]["mean"] == pytest.approx(float(sum(r["payout"] / r["stake"] for r in rows)) / 512)
    assert table["observed_rtp"]["margin"] == pytest.approx(1.96 * 2.67 / 512**0.5, rel=0.01)


def test_an_e_value_averages_one_over_all_that_can_happen():
    mean = 0
    for wins in range(7):
        rows = [
            {"difficulty": "hard", "step": int(at < wins), "stake": 1, "payout": 1.98 * (at < wins)} for at in range(6)
        ]
        (test,) = checked(rows, games=["streak"])["rounds"]["tables"][0]["outcomes"]
        mean += math.comb(6, wins) / 64 * 10 ** test["log10_e_value"]
    assert mean == pytest.approx(1 / 2, rel=0.01)  # the other half of the weight lies on steps that were never tried


@pytest.mark.parametrize(
    "lost", [lambda row: {"picks": row["picks"] + 1}, lambda row: {"picks": ""}, lambda row: {"mines": ""}]
)
def test_lost_rounds_that_are_told_differently_accuse_nobody(lost):
    site = checked([row if row["payout"] else row | lost(row) for row in played(rounds=2000)])
    assert (site["verdict"], alarms(site)) == ("pass", [])
    assert site["rounds"]["tables"][0]["untested"]


# The command


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", as_csv(played())),
        ("a.csv", as_csv(played("plinko", 40))),
        ("a.csv", as_csv([{k: v for k, v in row.items() if k != "id"} for row in played("plinko")])),
        ("a.json", dumped({"bets": list(map(nested, played()))})),
        ("a.jsonl", "\n".join(map(dumped, played()))),
        ("a.csv", as_csv(played("plinko", 300)) + "b,Plinko,8,high,4,1,0.2\n" * 50_000),
    ],
    ids=range(6),
)
def test_a_history_is_no_table(name, text):
    site = site_of(name, text)
    assert (site["tables"], site["sources"], len(site["problems"])) == ([], [], 1)
    assert "--rounds" in problems(site)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "Mines,Picks,Bet,Payout\n3,1,10,11.30\n3,2,10,12.90\n3,3,10,14.80\n3,4,10,17.10\n"),
        ("a.csv", "id,Mines,Picks,Bet,Payout\n1,3,1,10,11.30\n2,3,2,10,12.90\n3,3,3,10,14.80\n4,3,4,10,17.10\n"),
        ("a.md", f"# Mines\n\n```csv\n{THREE_MINES}```\n\nA sample round:\n\n```json\n{dumped(played()[0])}\n```\n"),
    ],
    ids=range(3),
)
def test_a_table_with_stakes_is_no_history(name, text):
    site = site_of(name, text)
    assert site["tables"]
    assert "--rounds" not in problems(site)


def test_a_history_belongs_to_one_site():
    write("folder/table.csv", THREE_MINES)
    write("folder/rounds.csv", as_csv(played()))
    assert audit("folder", rounds="folder/rounds.csv").verdict == "pass"
    with pytest.raises(UsageError, match="one site"):
        audit(["folder", write("other.csv", THREE_MINES)], rounds="folder/rounds.csv")
    write("folder/site.yaml", "site: A\nrounds: rounds.csv\ngames:\n  - file: table.csv\n")
    assert audit("folder").verdict == "pass"


def test_every_format_has_the_finding_and_nothing_personal():
    rows = [row | {"user": "ann@secret.example", "server_seed": "secret"} for row in played(pay=FAULTS["flat-skim"])]
    arguments = [write("site.yaml", casino.site_file("mines")), "--rounds", write("mine/rounds.csv", as_csv(rows))]
    forms = ["json", "sarif", "junit", "github", "markdown", "csv", "text"]
    done = run("check", *arguments, *(f"--write={form}={form}.out" for form in forms), "--report", "out", "--evidence")
    assert done.returncode == 1
    assert "whole bet history" in done.stderr
    for path in [*Path().glob("*.out"), *Path("out/sites").iterdir()]:
        assert "mispaid-rounds" in path.read_text()
        assert "secret" not in path.read_text()
    rerun = Path("out/RERUN.txt").read_text().replace("\\\n", "").splitlines()[-1].split()
    assert run(*rerun[1:], cwd="out").returncode == 1
    assert run("waive", *arguments, "--reason", "refunded").returncode == 0
    assert run("check", *arguments).returncode == 0


def test_a_plain_check_does_not_import_the_package():
    import subprocess
    import sys

    code = f"import sys, paytable_audit as p; p.audit({write('a.csv', THREE_MINES)!r}).to_dict(); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"paytable_audit.rounds", "numpy"} & set(modules)


def test_values_name_a_field_whose_name_is_unknown():
    rows = renamed(mixed(), game="kind", result="ended", risk="temper")
    assert is_clean(checked([{"index": at, **row} for at, row in enumerate(rows)]), 360)


def test_a_round_that_names_no_game_is_not_checked_against_another_game():
    rows = [{key: value for key, value in row.items() if key != "game"} for row in played()]
    assert is_clean(checked(rows), 300)
    text = "site: A\ngames:\n  - {game: streak, chances: {default: 1/2}, multipliers: {default: [1.98, 3.96]}}\n"
    site = site_of("site.yaml", text, rounds="rounds.csv")
    assert (site["verdict"], alarms(site)) == ("incomplete", [])


def test_a_wheel_that_is_given_by_counts_has_no_order_to_hold_segments_to():
    table = "Wheel, low risk, 10 segments\nMultiplier,Count\n0,2\n1.2,7\n1.5,1\n"
    site = site_of("wheel.csv", table, rounds=write("rounds.csv", as_csv(played("wheel"))))
    assert (len(site["tables"]), site["verdict"], alarms(site)) == (1, "incomplete", [])


def test_a_history_in_which_no_win_is_paid():
    assert alarms(checked(played(pay=lambda *_: 0))) == MISPAID


def test_damaged_histories_never_crash():
    rng = random.Random(1)
    texts = [as_csv(mixed()[::6]), dumped(list(map(nested, mixed()[::6])))]
    pieces = ["", ",", "\n", '"', "-", "1e40", "9" * 40, "null", "[]", "٣", "0", ".", "x", "\0", "²"]
    for attempt in range(60):
        text = texts[attempt % 2]
        for _ in range(3):
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice(pieces) + text[at + rng.randrange(3) :]
        checked(text, "rounds.txt")
