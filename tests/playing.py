"""Bet histories from a casino that shares no code with the product, and their audits."""

import json
import random
from decimal import Decimal
from functools import partial

import histories as casino
from helpers import alarms, problems, site_of, write
from histories import as_csv, floored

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


def renamed(rows, /, **names):
    return [{names.get(key, key): value for key, value in row.items()} for row in rows]


def account(site):
    return site["rounds"]["tables"][0]["currencies"][0]


def unrounded(stake, multiplier, row):
    return stake * casino.as_decimal(casino.mines_odds(row["mines"], row["picks"])) if multiplier else Decimal(0)


def dumped(value):
    return json.dumps(value, default=float)


def nested(row):
    state = {key: value for key, value in row.items() if key not in ("id", "game", "stake", "payout")}
    money = {"stake": {"amount": row["stake"], "currency": "eur"}, "payout": {"amount": row["payout"]}}
    return {"id": row["id"], "user": {"id": 7, "name": "Ann"}, "game": {"name": row["game"]}, **money, "state": state}


FAULTS = {
    "flat-skim": lambda s, m, row: floored(s, m * Decimal("0.97"), row),
    "edge-grows-with-stake": lambda s, m, row: floored(s, m * (1 - Decimal("0.02") * (s >= 10) * (1 + (s > 50))), row),
    "unstated-cap": lambda s, m, row: min(floored(s, m, row), Decimal(25)),
    "different-table": lambda s, m, row: floored(s, m and m - Decimal("0.1") * (row["picks"] == 2), row),
}
