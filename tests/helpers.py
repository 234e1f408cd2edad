"""Tests go through the real loaders: they write a file, audit it, and look at the JSON result."""

import json
import re
import shutil
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

from paytable_audit import audit

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "configs" / "sites"
COMMAND = shutil.which("paytable-audit", path=Path(sys.executable).parent)

THREE_MINES = "mines,picks,multiplier\n3,1,1.13\n3,2,1.29\n3,3,1.48\n3,4,1.71\n3,5,2.00\n3,6,2.35\n3,7,2.79\n"
WITH_A_TYPO = THREE_MINES.replace("2.79", "2.97")
LOW_BOARD = "5.6, 2.1, 1.1, 1, 0.5, 1, 1.1, 2.1, 5.6"
HIGH_BOARD = "29, 4, 1.5, 0.3, 0.2, 0.3, 1.5, 4, 29"


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


def site_of(name, content=None, **options):
    (site,) = audit(name if content is None else write(name, content), **options).to_dict()["sites"]
    assert not any("internal error" in problem["message"] for problem in site["problems"]), site["problems"]
    return site


def as_site_file(entry):
    return "site: Test\ngames:\n  - " + entry.replace("\n", "\n    ")


def entry_of(entry, **options):
    """Audit one entry of a site file's `games`."""
    return site_of("site.yaml", as_site_file(entry), **options)


def figures(site):
    """Each bet's multipliers by its key."""
    return {
        tuple(bet["key"].values()): [Decimal(text) for text in bet["multipliers"]]
        for table in site["tables"]
        for bet in table["bets"]
    }


def numbers(text):
    return [Decimal(word) for word in text.replace(",", " ").split()]


def rungs(chart, tiles=25):
    return {(tiles, *key): [value] for key, value in chart.items()}


def alarms(site):
    return [(f["rule"], f["severity"]) for f in site["findings"] if f["severity"] != "note"]


def accused(site):
    return {tuple(key.values()) for f in site["findings"] if f["severity"] != "note" for key in f["bets"]}


def problems(site):
    return " | ".join(problem["message"] for problem in site["problems"])


def site_file_in(site):
    """The site file that a refusal advises."""
    return re.search(r"`(games: .*?)`", problems(site))[1]


def run(*arguments, **options):
    done = subprocess.run([COMMAND, *map(str, arguments)], capture_output=True, text=True, check=False, **options)
    assert "Traceback" not in done.stderr, done.stderr
    return done


def observed(file, *key):
    """The return of 200,000 simulated rounds of one bet."""
    return json.loads(run("simulate", file, *key, "--rounds", 200_000, "--format", "json").stdout)["observed_rtp"]
