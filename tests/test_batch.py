import json
import os
import signal
import subprocess
import time
from pathlib import Path

import psutil
import pytest
from engines import long_csv, mines_chart
from helpers import COMMAND, THREE_MINES, WITH_A_TYPO, run, write
from speed import write_rules

from paytable_audit.auditor.discovery import Input
from paytable_audit.batch import pool


def check(*arguments):
    return json.loads(run("check", *arguments, "--format", "json").stdout)


def many_tables(count, text=None):
    for number in range(count):
        write(f"in/{number % 3}/{number:03}.csv", text or (WITH_A_TYPO if number % 5 == 0 else THREE_MINES))


def test_the_order_is_stable_whatever_the_workers():
    many_tables(80)
    one, several = check("in", "--jobs", 1), check("in", "--jobs", 3)
    assert one == several
    assert [site["file"] for site in one["sites"]] == sorted(map(str, Path("in").rglob("*.csv")))


def test_unrelated_files_are_listed_and_do_not_make_the_run_incomplete():
    write("in/a.csv", THREE_MINES)
    unrelated = {
        "README.md": "# Our Mines tables\nSee a.csv for the multipliers.",
        "paytable-audit.yaml": "rules: {}",
        "chart.yaml": "name: {{ broken",
        "staff.csv": "name,desk\nA,4\nB,7\n",
        "run.py": "print(1)",
    }
    for name, text in unrelated.items():
        write(f"in/{name}", text)
    formats = {"json": "json", "markdown": "md", "csv": "csv", "text": "txt"}
    run("check", "in", "--report", "in/report", "--evidence", *(f"--write={f}=in/out.{s}" for f, s in formats.items()))
    result = check("in")
    assert (result["verdict"], len(result["sites"])) == ("pass", 1)
    passed = {Path(note["location"]["file"]).name for note in result["passed_over"]}
    assert passed == {*unrelated, "report", *(f"out.{suffix}" for suffix in formats.values())}


def test_a_named_file_or_one_that_looks_like_a_table_is_never_passed_over():
    write("in/a.csv", THREE_MINES)
    for name, text in {
        "b.csv": "Gems,Multiplier\n1,1.13\n",
        "c.csv": "mines,picks,multiplier\n",
        "plinko.xls": "?",
    }.items():
        write(f"in/{name}", text)
    result = check("in", write("in/README.md", "Hello"))
    assert sorted(site["verdict"] for site in result["sites"]) == ["incomplete"] * 4 + ["pass"]


def test_a_folder_with_no_table_does_not_pass():
    write("in/README.md", "Hello")
    Path("empty").mkdir()
    assert [check(folder)["verdict"] for folder in ("in", "empty")] == ["incomplete", "incomplete"]


def slow_input():
    """Takes far longer than any limit or wait in these tests."""
    write_rules(Path("rules.pdf"), 26)
    return write("in/slow.yaml", "games:\n" + "  - {game: mines, file: ../rules.pdf}\n" * 2000)


def test_a_file_past_its_time_limit_costs_that_input_only():
    many_tables(3)
    slow_input()
    sites = check("in", "--time-limit", 3)["sites"]
    assert [site["verdict"] for site in sites] == ["incomplete", "fail", "pass", "pass"]
    assert "time limit of 3 s" in sites[0]["problems"][0]["message"]


def started(*arguments):
    """The command, once a worker of its is busy."""
    process = subprocess.Popen(
        [COMMAND, "check", *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits it ignored
    )
    while process.poll() is None:
        if busy := [child for child in psutil.Process(process.pid).children() if child.cpu_times().user > 0.3]:
            return process, busy
        time.sleep(0.05)
    raise AssertionError(process.communicate())


def test_a_crashed_worker_costs_its_input_only():
    many_tables(3)
    slow_input()
    process, (worker,) = started("in", "--jobs", "1", "--format", "json")
    worker.kill()
    sites = json.loads(process.communicate()[0])["sites"]
    assert (process.returncode, [site["verdict"] for site in sites]) == (3, ["incomplete", "fail", "pass", "pass"])
    assert "crashed" in sites[0]["problems"][0]["message"]


def _fragile(item):
    if item.file == "13":
        os._exit(1)
    return item.file


def test_a_crash_within_a_lot_is_traced_to_its_input():
    inputs = [Input(str(number)) for number in range(100)]
    results = list(pool.in_workers(_fragile, lambda _item, _reason: "lost", inputs, 1, 60))
    assert results == ["lost" if number == 13 else str(number) for number in range(100)]


@pytest.fixture
def as_a_background_job():
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    yield
    signal.signal(signal.SIGINT, handler)


@pytest.mark.usefixtures("as_a_background_job")
def test_ctrl_c_stops_the_run_and_leaves_nothing_half_written():
    many_tables(20, long_csv(mines_chart()))
    slow_input()
    write("out.json", "the last result")
    process, workers = started("in", "--report", "report", "--format", "json", "--output", "out.json")
    os.killpg(process.pid, signal.SIGINT)
    assert (process.communicate()[1], process.returncode) == (b"Interrupted.\n", 130)
    assert not psutil.wait_procs(workers, timeout=10)[1]
    assert sorted(path.name for path in Path().iterdir()) == ["in", "out.json", "rules.pdf"]
    assert Path("out.json").read_text() == "the last result"


def test_no_more_ocr_engines_than_memory_allows(monkeypatch):
    monkeypatch.setattr(pool, "free_memory", lambda: 4_000_000_000)
    assert pool.worker_count(8, [Input("a.png", may_need_ocr=True)] * 20) == 2
    assert pool.worker_count(8, [Input("a.csv")] * 20) == 8
