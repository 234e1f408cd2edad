"""Speed and memory through the installed command, each against its yardstick in the same run.

python benchmarks/speed.py [batch] [cold] [pdf] [scale] [simulate] [odds] [reports]
"""

import random
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from decimal import Decimal
from pathlib import Path
from statistics import median

import psutil
from engines import ROUNDINGS, long_csv, mines_chart

COMMAND = shutil.which("paytable-audit", path=Path(sys.executable).parent)

PLAIN_SCRIPT = """
import sys
from math import comb
from pathlib import Path
import pandas as pd
flagged = 0
for path in sorted(Path(sys.argv[1]).glob("*.csv")):
    table = pd.read_csv(path)
    chance = {}
    flagged += int(((table["multiplier"] * chance - 0.99).abs() > 0.001).sum())
print(flagged)
"""
PLAIN_CHANCES = {
    "apply": "table.apply(lambda r: comb(25 - int(r.mines), int(r.picks)) / comb(25, int(r.picks)), axis=1)",
    "comprehension": "pd.Series([comb(25 - m, k) / comb(25, k) for m, k in zip(table.mines, table.picks)])",
}
EXTRACT_TABLES = "import pdfplumber, sys; [page.extract_tables() for page in pdfplumber.open(sys.argv[1]).pages]"


def run(*command, statuses=(0, 1)):
    """Seconds, and the peak of the memory held by the process and its workers together, in MB."""
    start = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    watched, peak = psutil.Process(process.pid), 0
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(p.memory_info().rss for p in (watched, *watched.children(recursive=True))))
        time.sleep(0.02 if time.perf_counter() - start < 3 else 0.2)
    assert process.returncode in statuses, command
    return time.perf_counter() - start, peak / 1e6


def seconds(*commands, times=5):
    """The median time of each command. They take turns, so that a slow minute costs them all alike."""

    def once(command):
        start = time.perf_counter()
        status = subprocess.run(list(map(str, command)), capture_output=True, check=False).returncode
        assert status in (0, 1), command
        return time.perf_counter() - start

    return [median(column) for column in zip(*([*map(once, commands)] for _ in range(times)), strict=True)]


def write_tables(folder, count):
    """Different 300-rung CSVs: every rounding at 250 factors, and a typo in one file of ten."""
    rng = random.Random(1)
    folder.mkdir()
    engines = [(Decimal(9900 - 4 * step) / 10_000, rounding) for step in range(250) for rounding in ROUNDINGS]
    charts = [mines_chart(factor=factor, rounding=rounding) for factor, rounding in engines[:count]]
    for number in range(count):
        chart = dict(charts[number % len(charts)])
        if number % 10 == 0:
            chart[rng.choice(list(chart))] *= 2
        (folder / f"site-{number:05}.csv").write_text(long_csv(chart))
    return folder


def batch(work):
    folder = write_tables(work / "batch", 1000)
    scripts = ([sys.executable, "-c", PLAIN_SCRIPT.format(chance), folder] for chance in PLAIN_CHANCES.values())
    ours, *others = seconds([COMMAND, "check", folder], *scripts)
    for name, plain in zip(PLAIN_CHANCES, others, strict=True):
        print(f"1,000 CSVs: {ours:.2f} s against {plain:.2f} s for the {name} script, ratio {ours / plain:.2f}")


def cold(work):
    (work / "one.csv").write_text(long_csv(mines_chart()))
    ours, plain = seconds([COMMAND, "check", work / "one.csv"], [sys.executable, "-c", "import pandas"], times=11)
    print(f"One CSV, cold: {ours:.2f} s against {plain:.2f} s for importing pandas, ratio {ours / plain:.2f}")


def write_rules(path, pages):
    from reportlab.lib.styles import getSampleStyleSheet
    from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate, Table

    style, chart, story = getSampleStyleSheet()["Normal"], mines_chart(), []
    clause = "A query about a statement is answered within {} working days, and the answer is kept on file for a year. "
    for page in range(pages):
        if page % 40 == 25:
            rows = [[picks, *(chart.get((m, picks), "-") for m in range(1, 7))] for picks in range(1, 25)]
            story += [
                Paragraph("Mines: RTP 99%", style),
                Table([["Gems", *(f"{m} mines" for m in range(1, 7))], *rows]),
            ]
        else:
            story += [Paragraph(f"{page + 1}.{n} " + clause.format(n) * 2, style) for n in range(1, 15)]
        story.append(PageBreak())
    SimpleDocTemplate(str(path)).build(story)
    return path


def pdf(work):
    path = write_rules(work / "rules.pdf", 40)
    ours, plain = seconds([COMMAND, "check", path], [sys.executable, "-c", EXTRACT_TABLES, path], times=3)
    peak = run(COMMAND, "check", path)[1]
    print(f"40 pages: {ours:.2f} s against {plain:.2f} s for extract_tables, ratio {ours / plain:.2f}; {peak:.0f} MB")


def scale(work):
    """One input at its usual size and at ten and a hundred times that."""
    for rungs, tiles in ((300, 25), (3_000, 78), (30_000, 246)):
        (work / "large.csv").write_text(long_csv(mines_chart(tiles), f"Mines on {tiles} tiles"))
        print("About {:,} rungs: {:.2f} s, {:.0f} MB".format(rungs, *run(COMMAND, "check", work / "large.csv")))
    for pages in (40, 400):
        print("{} pages: {:.2f} s, {:.0f} MB".format(pages, *run(COMMAND, "check", write_rules(work / "r.pdf", pages))))


def simulate(work):
    (work / "one.csv").write_text(long_csv(mines_chart()))
    (work / "board.txt").write_text(
        "Plinko\nHigh: 1000, 130, 26, 9, 4, 2, 0.2, 0.2, 0.2, 0.2, 0.2, 2, 4, 9, 26, 130, 1000"
    )
    for name, bet in (("one.csv", ["--mines", 10, "--picks", 1]), ("board.txt", [])):
        (took,) = seconds([COMMAND, "simulate", work / name, *bet, "--rounds", 10**6])
        print(f"A million rounds of {name}: {took:.2f} s")


def odds(work):
    rng = random.Random(1)
    rows = (f"{at},{rng.randrange(1, 10**12)},{10 * rng.randrange(10_000)}\n" for at in range(10**6))
    (work / "lookup.csv").write_text("".join(rows))
    entries = {
        "A million lookup rows": "game: prizes, file: lookup.csv, per: 100, "
        "columns: {1: ignore, 2: weight, 3: multiplier}",
        "Jacks or Better": "game: video-poker, multipliers: [800, 50, 25, 9, 6, 4, 3, 2, 1]",
    }
    for name, entry in entries.items():
        (work / "site.yaml").write_text(f"games: [{{{entry}}}]")
        print("{}: {:.2f} s, {:.0f} MB".format(name, *run(COMMAND, "check", work / "site.yaml")))


def reports(work):
    times = []
    for count in (1000, 10_000):
        took, peak = run(COMMAND, "check", write_tables(work / f"in{count}", count), "--report", work / f"out{count}")
        times.append(took)
        print(f"{count:,} sites with reports: {took:.1f} s, {peak:.0f} MB")
    print(f"Ratio {times[1] / times[0]:.1f}")


if __name__ == "__main__":
    for benchmark in (batch, cold, pdf, scale, simulate, odds, reports):
        if benchmark.__name__ in sys.argv or not sys.argv[1:]:
            with tempfile.TemporaryDirectory() as scratch:
                benchmark(Path(scratch))
