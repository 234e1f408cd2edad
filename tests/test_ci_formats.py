"""Each CI format is parsed by a reader that is not ours."""

import csv
import json
import os
import re
import subprocess
from pathlib import Path
from urllib.parse import unquote

import pytest
import yaml
from helpers import COMMAND, ROOT, THREE_MINES, WITH_A_TYPO, as_site_file, run, write
from junitparser import Error, Failure, JUnitXml, Skipped
from markdown_it import MarkdownIt
from sarif_pydantic import Sarif

HOSTILE = "=1+1 <b>|[a](http://x.example) @all 50%, a::b"
ODD_FILE = "in/a, 100%: b.csv"


@pytest.fixture
def outputs():
    write(ODD_FILE, WITH_A_TYPO)
    write("in/broken.csv", THREE_MINES.replace("1.29", "<i>\x1b]]>").replace("1.48", "?"))
    entry = f"game: plinko\nmultipliers: {{2: {{{json.dumps(HOSTILE)}: [1, 2]}}}}"
    write("in/site.yaml", as_site_file(entry).replace("Test", json.dumps(HOSTILE)))
    write("in/waived.csv", WITH_A_TYPO)
    run("waive", "in/waived.csv", "--reason", "known")
    names = ("sarif", "junit", "github", "markdown", "csv")
    assert run("check", Path("in").absolute(), *(f"--write={name}=out.{name}" for name in names)).returncode == 3
    return {name: Path(f"out.{name}").read_text() for name in names}


def test_sarif_has_what_code_scanning_requires(outputs):
    assert Sarif.model_validate_json(outputs["sarif"]).version == "2.1.0"
    (analysis,) = json.loads(outputs["sarif"])["runs"]
    rules = analysis["tool"]["driver"]["rules"]
    assert all(
        0 < len(rule[part]["text"]) <= 1024
        for rule in rules
        for part in ("shortDescription", "fullDescription", "help")
    )
    results = analysis["results"]
    assert all(rules[result["ruleIndex"]]["id"] == result["ruleId"] for result in results)
    assert len({json.dumps(result["partialFingerprints"]) for result in results}) == len(results)
    place = results[0]["locations"][0]["physicalLocation"]
    assert unquote(place["artifactLocation"]["uri"]) == ODD_FILE
    assert place["region"] == {"startLine": 8, "startColumn": 5, "endLine": 8, "endColumn": 6}


def test_sarif_leaves_the_line_hash_to_the_uploader(outputs):
    assert "primaryLocationLineHash" not in outputs["sarif"]


def test_sarif_leaves_out_waived_findings_and_says_so(outputs):
    (analysis,) = json.loads(outputs["sarif"])["runs"]
    assert [result["ruleId"] for result in analysis["results"] if "waived.csv" in str(result)] == ["rounding-cost"]
    assert "waived by the policy: 1 finding" in json.dumps(analysis["invocations"])


def test_sarif_keeps_the_worst_of_too_many_results_and_says_what_was_cut():
    write("in/a.yaml", "site: A\ngames: []\nunread:\n" + "".join(f"  - figure {at}\n" for at in range(5_100)))
    write("in/z.csv", WITH_A_TYPO)
    (analysis,) = json.loads(run("check", "in", "--format", "sarif").stdout)["runs"]
    assert (len(analysis["results"]), analysis["results"][0]["ruleId"]) == (5_000, "off-pattern-rung")
    (notice,) = analysis["invocations"][0]["toolExecutionNotifications"]
    assert (notice["level"], "101 unread-input" in notice["message"]["text"]) == ("warning", True)


def test_the_ten_annotations_that_github_keeps_are_the_worst_and_say_so():
    for at in range(12):
        write(f"in/{at:02}.csv", THREE_MINES.replace("2.79", f"{2.6 - at / 100:.2f}"))
    lines = run("check", "in", "--rtp", "99%", "--format", "github").stdout.splitlines()
    errors = [line for line in lines if line.startswith("::error")]
    assert [re.search(r"in/(\d+)", line)[1] for line in errors[:3]] == ["11", "10", "09"]
    assert (len(errors), errors[9].endswith("The log holds 3 more errors.")) == (13, True)


def test_a_fingerprint_survives_moved_lines():
    def fingerprint(text):
        result = json.loads(run("check", write("a.csv", text), "--format", "sarif").stdout)["runs"][0]["results"][0]
        return result["partialFingerprints"]

    assert fingerprint(WITH_A_TYPO) == fingerprint("A new title\n\n" + WITH_A_TYPO)


def test_junit(outputs):
    report = JUnitXml.fromstring(outputs["junit"].encode())
    cases = [case for suite in report for case in suite]
    assert len({case.name for case in cases}) == len(cases) == report.tests
    kinds = [type(result) for case in cases for result in case.result]
    assert [kinds.count(kind) for kind in (Failure, Error, Skipped)] == [report.failures, report.errors, 1] == [2, 1, 1]


def test_github_annotations(outputs):
    *commands, verdict = outputs["github"].splitlines()
    parsed = [re.fullmatch(r"::(error|warning|notice) ([^:]*)::(.*)", line) for line in commands]
    assert all(parsed)
    properties = {name: unquote(value) for name, value in (pair.split("=") for pair in parsed[0][2].split(","))}
    assert properties == {"file": ODD_FILE, "line": "8", "col": "5", "title": "off-pattern-rung"}
    assert "returns 105.37%:" in unquote(parsed[0][3])
    assert ("\x1b" in outputs["github"], verdict.startswith("paytable-audit: incomplete")) == (False, True)


def test_markdown_keeps_users_text_as_text(outputs):
    tokens = MarkdownIt("commonmark").enable("table").parse(outputs["markdown"])
    inline = [child for token in tokens for child in token.children or ()]
    assert sum(token.type == "tr_open" for token in tokens) == 5
    assert not [
        child
        for child in inline
        if child.type == "link_open" or (child.type == "html_inline" and child.content != "<br>")
    ]
    assert HOSTILE in [child.content.replace("\u2060", "") for child in inline]
    assert "@all" not in outputs["markdown"]


def test_csv_has_a_row_for_each_bet_and_no_formula(outputs):
    rows = list(csv.DictReader(outputs["csv"].splitlines()))
    assert (sum(bool(row["game"]) for row in rows), sum(bool(row["problem"]) for row in rows)) == (7 + 5 + 1 + 7, 1)
    assert not [cell for row in rows for cell in row.values() if cell.startswith(("=", "@"))]
    assert (rows[6]["multipliers"], rows[6]["rules"]) == ("2.97", "off-pattern-rung")


def test_the_action_s_audit_step(tmp_path):
    write("my tables/a.csv", WITH_A_TYPO)
    write("b.csv", THREE_MINES)
    Path("paytable-audit/bin").mkdir(parents=True)
    Path("paytable-audit/bin/paytable-audit").symlink_to(COMMAND)
    action = yaml.safe_load((ROOT / "action.yml").read_text())
    step = action["runs"]["steps"][-1]
    inputs = {name: spec.get("default") for name, spec in action["inputs"].items()}
    inputs |= {"paths": "my tables\nb.csv\n", "sarif": "out.sarif"}
    inputs["python-path"] = "python/bin/python"
    env = {name: inputs[re.search(r"puts\.([\w-]+)", value)[1]] for name, value in step["env"].items()}
    env |= {"RUNNER_TEMP": str(tmp_path), "GITHUB_STEP_SUMMARY": "summary.md"}
    done = subprocess.run(
        ["bash", "-eo", "pipefail", "-c", step["run"]],
        env=os.environ | env,
        capture_output=True,
        text=True,
        check=False,
    )
    assert (done.returncode, done.stdout.startswith("::error file=my tables/a.csv,line=8")) == (1, True)
    assert "2 sites: 1 failed and 1 passed" in Path("summary.md").read_text()
    assert Path("out.sarif").exists()


def test_the_pre_commit_hook_s_command():
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    write("tables/a.CSV", WITH_A_TYPO)
    assert run(*hook["entry"].split()[1:], *hook["args"]).returncode == 1


def test_the_pre_commit_hook_runs_when_a_table_is_only_deleted():
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    assert hook.get("always_run")


def program(name, script):
    Path(write(name, f"#!/bin/sh\n{script}\n")).chmod(0o755)


def test_the_action_s_python_finds_its_own_library(tmp_path):
    for name in ("python/bin/python", "paytable-audit/bin/pip", "paytable-audit/bin/paytable-audit"):
        program(name, f'case "$LD_LIBRARY_PATH" in "{tmp_path}/python/lib"*) ;; *) exit 127;; esac')
    for step in yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"][1:]:
        env = {name: f"{tmp_path}/python/bin/python" * ("python-path" in value) for name, value in step["env"].items()}
        env |= {"RUNNER_TEMP": str(tmp_path), "GITHUB_ACTION_PATH": "."}
        assert subprocess.run(["bash", "-e", "-c", step["run"]], env=os.environ | env, check=False).returncode == 0


def test_the_recipe_suits_a_private_repository_and_uses_no_deprecated_action():
    recipe = re.search(r"```yaml\n(on:.*?)```", (ROOT / "docs/ci.md").read_text(), re.DOTALL)[1]
    job = yaml.safe_load(recipe)["jobs"]["tables"]
    assert job["permissions"] == {"actions": "read", "contents": "read", "security-events": "write"}
    versions = dict(re.findall(r"([\w-]+)@v(\d+)", recipe + (ROOT / "action.yml").read_text()))
    first_on_node_24 = {"checkout": 5, "setup-python": 6, "upload-sarif": 4}
    assert all(int(versions[name]) >= least for name, least in first_on_node_24.items())


def test_the_readme_s_install_line_does_without_an_onnxruntime_wheel(tmp_path):
    program("bin/pip", 'case "$*" in *ocr*) exit 1;; esac')
    line = re.search(r"(?m)^pip install.*", (ROOT / "README.md").read_text())[0]
    assert subprocess.run(["/bin/sh", "-c", line], env={"PATH": str(tmp_path / "bin")}, check=False).returncode == 0
