"""What a release wrote keeps opening, and a game is named only where games are declared."""

import ast
import json
import shutil

import pytest
from helpers import ROOT, figures, run

from paytable_audit import audit
from paytable_audit.games import AXES, GAMES

SOURCE = ROOT / "src" / "paytable_audit"
SITES = ["copper-kettle.yaml", "paper-lantern.yaml", "pointing.yaml"]


@pytest.fixture
def released():
    shutil.copytree(ROOT / "tests/released/0.1.0", ".", dirs_exist_ok=True)
    with open("result.json", encoding="utf-8") as stream:  # noqa: PTH123
        return json.load(stream)


def test_released_site_and_policy_files_give_the_released_bets_and_verdicts(released):
    now = audit(SITES, config="policy.yaml").to_dict()
    assert now["verdict"] == released["verdict"] == "pass"
    for old, new in zip(released["sites"], now["sites"], strict=True):
        assert figures(new) == figures(old)
        assert [f["rule"] for f in new["findings"] if f["waiver"]] == [
            f["rule"] for f in old["findings"] if f["waiver"]
        ]
        assert old.keys() <= new.keys()
        assert old["tables"][0].keys() <= new["tables"][0].keys()


def test_a_released_result_opens_in_diff(released):
    run("check", *SITES, "--config", "policy.yaml", "--format", "json", "-o", "now.json")
    assert run("diff", "result.json", "now.json").returncode == 0


def test_no_code_outside_games_names_a_game_or_its_axes():
    released_flags = {"api.py", "cli/ladder.py"}
    everyday = {"target", "level", "slot", "step", "rows", "numbers", "bet", "risk"}  # words of the vocabulary too
    names = (GAMES.keys() | AXES.keys()) - everyday
    found = {
        (str(path.relative_to(SOURCE)), node.value)
        for path in SOURCE.rglob("*.py")
        if path.parent.name != "games" and str(path.relative_to(SOURCE)) not in released_flags
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Constant) and node.value in names
    }
    assert found == set()
