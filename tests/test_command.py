"""The installed command, and the Python interface."""

import csv
import inspect
import io
import json
import os
import pty
import subprocess
import sys
import zipfile
from decimal import Decimal
from pathlib import Path

import pytest
from engines import ROUNDINGS, long_csv, mines_chart
from helpers import COMMAND, ROOT, SAMPLES, THREE_MINES, WITH_A_TYPO, alarms, figures, run, rungs, site_of, write

import paytable_audit
from paytable_audit.cli.check import check
from paytable_audit.reports import FORMATS


@pytest.mark.parametrize("form", FORMATS)
def test_the_exit_status_is_the_same_in_every_format(form):
    good, bad, broken = write("good.csv", THREE_MINES), write("bad.csv", WITH_A_TYPO), write("broken.csv", "")
    for paths, status in (([good], 0), ([bad], 1), ([bad, broken], 3)):
        done = run("check", *paths, "--format", form)
        assert (done.returncode, bool(done.stdout), done.stderr) == (status, True, "")


@pytest.mark.parametrize(("level", "status"), [("never", 0), ("error", 0), ("warning", 1), ("note", 1)])
def test_fail_on(level, status):
    assert run("check", write("a.csv", THREE_MINES), "--rtp", "97%", "--fail-on", level).returncode == status


@pytest.mark.parametrize(
    "flags",
    [
        ["--rtp", "lots"],
        ["--tiles", "0"],
        ["--stake", "1,000"],
        ["--config", "gone.yaml"],
        ["--write", "pdf=a.pdf"],
        ["--evidence"],
        ["--output", "a.csv"],
        ["--output", "a.csv/b.json"],
        ["--output", "b.txt", "--write", "json=b.txt"],
    ],
)
def test_a_wrong_command_line_is_status_2_and_harms_nothing(flags):
    done = run("check", write("a.csv", THREE_MINES), *flags)
    assert (done.returncode, done.stdout, "Error" in done.stderr) == (2, "", True)
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"a.csv": THREE_MINES}


def test_a_table_in_an_input_folder_is_never_overwritten_but_a_result_is():
    write("in/a.csv", THREE_MINES)
    assert run("check", "in", "--format", "csv", "--output", "in/a.csv").returncode == 2
    assert [run("check", "in", "--format", "csv", "--output", "in/out.csv").returncode for _ in range(2)] == [0, 0]


def test_an_unreadable_file_is_named_and_the_others_are_still_audited():
    result = json.loads(run("check", "gone.csv", write("a.csv", THREE_MINES), "--format", "json").stdout)
    assert [(site["name"], site["verdict"]) for site in result["sites"]] == [
        ("gone.csv", "incomplete"),
        ("a.csv", "pass"),
    ]
    assert "no such file" in result["sites"][0]["problems"][0]["message"]


@pytest.mark.parametrize(
    "name", ["tables/blue-puffer-mines.csv", "tables/gilded-otter-rules.pdf", "paper-lantern.yaml"]
)
def test_standard_input(name):
    with (SAMPLES / name).open("rb") as stream:
        (site,) = json.loads(run("check", "-", "--format", "json", stdin=stream).stdout)["sites"]
    assert figures(site) == figures(site_of(SAMPLES / name))


def test_the_summary_fits_one_screen_with_the_verdict_first():
    chart = mines_chart()
    write("a.csv", long_csv(chart | {(mines, 2): chart[mines, 2] * 3 for mines in range(1, 20, 2)}))
    for paths, verdict in ((["a.csv"], "FAIL"), ([SAMPLES, "a.csv"], "INCOMPLETE")):
        lines = run("check", *paths, env=os.environ | {"COLUMNS": "80"}).stdout.splitlines()
        assert (lines[0].split()[0], len(lines) <= 24) == (verdict, True)
    assert run("check", "a.csv", "--verbose").stdout.count("off-pattern-rung") == 10


def on_a_terminal(*arguments, **environment):
    ours, theirs = pty.openpty()
    env = os.environ | {"TERM": "xterm"} | environment
    with (
        subprocess.Popen([COMMAND, *map(str, arguments)], stdout=theirs, stderr=theirs, env=env),
        io.FileIO(ours) as screen,
    ):
        os.close(theirs)
        shown = b""
        try:
            while chunk := screen.read(4096):
                shown += chunk
        except OSError:  # how Linux says that the other end has closed
            pass
    return shown.decode()


def test_colour_and_progress_only_where_they_are_wanted():
    write("a.csv", WITH_A_TYPO)
    assert "\x1b[31m" in on_a_terminal("check", "a.csv")
    assert "\x1b" not in on_a_terminal("check", "a.csv", NO_COLOR="1")
    assert "Auditing" in on_a_terminal("check", SAMPLES)
    assert "\x1b" not in run("check", "a.csv").stdout


def test_users_text_cannot_drive_the_terminal_or_a_ci_log():
    write("a.yaml", 'site: "\\e[2J\\n::error::x ##[group]"\ngames: [{game: mines, multipliers: {3: [1.13]}}]')
    shown = on_a_terminal("check", "a.yaml", NO_COLOR="1")
    assert not any(danger in shown for danger in ("\x1b", "::", "##["))


def test_a_closed_pipe_keeps_the_exit_status():
    write("a.csv", long_csv(mines_chart(60, factor="0.9")))
    command = [COMMAND, "check", "a.csv", "--tiles", "60", "--rtp", "99%", "--format", "json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 1)


def test_a_closed_pipe_for_progress_keeps_it_too():
    command = [COMMAND, "extract", write("a.csv", THREE_MINES.replace("1.29", "1.2.9"))]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        process.stdout.close()
        assert process.wait() == 3


def test_shell_completion():
    env = os.environ | {
        "_PAYTABLE_AUDIT_COMPLETE": "bash_complete",
        "COMP_WORDS": "paytable-audit rules costly",
        "COMP_CWORD": "2",
    }
    assert run(env=env).stdout.split() == ["plain,costly-setting", "plain,costly-tail"]


def test_one_csv_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "paytable_audit", "check", write("a.csv", THREE_MINES)]
    imported = {
        line.split()[-1]
        for line in subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    }
    assert "click" in imported
    assert imported.isdisjoint({"pandas", "numpy", "pdfplumber", "jinja2", "yaml", "rich", "openpyxl", "pebble", "PIL"})


@pytest.mark.parametrize("rounding", ROUNDINGS)
@pytest.mark.parametrize("form", ["csv", "yaml"])
def test_ladder_prints_what_an_independent_engine_gives(rounding, form):
    run(
        "ladder",
        "--edge",
        "3%",
        "--rounding",
        rounding,
        "--tiles",
        16,
        "--cap",
        5000,
        "--format",
        form,
        "-o",
        f"a.{form}",
    )
    site = site_of(f"a.{form}")
    expected = {key: min(value, 5000) for key, value in mines_chart(16, factor="0.97", rounding=rounding).items()}
    assert (figures(site), alarms(site)) == (rungs(expected, 16), [("payout-cap", "warning")])


def test_with_no_edge_the_ladder_is_the_reciprocal_of_survival():
    rows = list(
        csv.reader(run("ladder", "--edge", "0%", "--mines", 3, "--decimals", 8, "--format", "csv").stdout.splitlines())
    )
    assert [float(row[2]) * float(row[3]) for row in rows[3:]] == pytest.approx([1] * 22)
    assert "×7.84" in run("ladder", "--game", "streak", "--rtp", "98%").stdout


@pytest.mark.parametrize(
    ("entry", "bet"),
    [
        ("game: mines, multipliers: {3: {5: 2.00, 6: 2.35}}", ["--mines", 3, "--picks", 5]),
        ("game: plinko, multipliers: {4: {low: [4, 1, 0.2, 1, 3]}}", []),
        ("game: plinko, multipliers: {2: [3, 0.5, 1]}, weights: {2: [1, 6, 2]}", []),
        ("game: streak, chances: {easy: 3/4}, multipliers: {easy: [1.3, 1.7]}", ["--level", "Easy", "--step", 2]),
        ("game: target, chances: {2.00: 49.5%, 3: 33%}", ["--target", 2]),
        ("game: keno, numbers: 40, drawn: 10, multipliers: {classic: {3: [0, 1, 3.1, 10.4]}}", []),
        ("game: wheel, multipliers: {low: {4: [0, 1.2, 0, 2.7]}}", []),
    ],
)
def test_playing_a_bet_agrees_with_its_exact_return(entry, bet):
    trial = json.loads(
        run("simulate", write("a.yaml", f"games: [{{{entry}}}]"), *bet, "--rounds", 10**6, "--format", "json").stdout
    )
    assert abs(trial["observed_rtp"] - trial["rtp"]) < 4 * trial["standard_deviation"] / 1000


def test_simulate_is_seeded_and_reports_the_rounds_to_tell_and_ruin():
    write("a.yaml", "games: [{game: target, advertised_rtp: 99%, chances: {2: 48%}}]")
    flags = ["simulate", "a.yaml", "--bankroll", 50, "--stake", 10, "--session", 100, "--format", "json"]
    first, again, other = (json.loads(run(*flags, "--seed", seed).stdout) for seed in (1, 1, 2))
    assert first == again != other
    assert first["rounds_to_tell"] == pytest.approx(2.8**2 * 4 * 0.48 * 0.52 / 0.03**2, abs=1)
    balances = {5: 1.0}  # the same walk, worked exactly
    for _ in range(100):
        moves = [(b + step, p * odds) for b, p in balances.items() if b for step, odds in ((1, 0.48), (-1, 0.52))]
        balances = {b: sum(p for other, p in moves if other == b) for b, _ in moves if b}
    assert first["ruin"]["share"] == pytest.approx(1 - sum(balances.values()), abs=0.05)
    assert "name one" in run("simulate", write("a.csv", THREE_MINES)).stderr


def test_the_python_interface():
    result = paytable_audit.audit([Path(write("a.csv", WITH_A_TYPO))], rtp=0.99, stake=Decimal(1))
    frame = result.to_frame().set_index("picks")
    assert (result.verdict, result.exit_status, len(frame)) == ("fail", 1, 7)
    assert frame.loc[7, ["rtp_exact", "severity", "rules"]].tolist() == ["15147/14375", "error", "off-pattern-rung"]
    assert paytable_audit.__all__ == ["AuditResult", "UsageError", "__version__", "audit"]


def test_python_takes_every_flag_that_says_what_a_file_does_not():
    of_the_output = {"form", "output", "write", "report", "templates", "evidence", "verbose", "explain"}
    flags = {parameter.name for parameter in check.params} - of_the_output - {"jobs", "time_limit"}
    assert flags == set(inspect.signature(paytable_audit.audit).parameters)
    frame = paytable_audit.audit(write("a.csv", "Roulette\nbet,multiplier\nRed,2\nSplit,18\n"), pockets=38).to_frame()
    assert set(frame["rtp_exact"]) == {"18/19"}


def test_simulate_says_that_it_leaves_out_a_fee():
    write("a.yaml", "games: [{game: target, advertised_rtp: 99%, fee: 5%, chances: {2: 49.5%}}]")
    text = " ".join(run("simulate", "a.yaml").stdout.split())
    assert ("after which the bet returns 94.05%" in text, "returns what is claimed" in text) == (True, False)


def test_the_wheel_holds_all_that_a_report_needs():
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", Path.cwd()], cwd=ROOT, check=True)
    zipfile.ZipFile(next(Path().glob("*.whl"))).extractall("installed")
    script = "import paytable_audit.cli as cli; assert 'installed' in cli.__file__; cli.main()"
    for arguments in (["check", write("a.csv", THREE_MINES), "--report", "out"], ["schema", "site"]):
        subprocess.run(
            [sys.executable, "-c", script, *arguments], env=os.environ | {"PYTHONPATH": "installed"}, check=True
        )
    assert Path("out/index.html").exists()
