"""A full disk, a killed run, an edited page and several threads."""

import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pypdfium2
import pytest
from helpers import COMMAND, SAMPLES, THREE_MINES, run, write

from paytable_audit import audit


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="no /dev/full")
def test_a_full_disk_on_standard_output_is_no_verdict():
    with Path("/dev/full").open("w") as full:
        command = [COMMAND, "check", write("a.csv", THREE_MINES)]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert (done.returncode, len(done.stderr.splitlines()), "no space left" in done.stderr) == (2, 1, True)


def test_a_rerun_keeps_an_edited_page_and_says_so():
    arguments = "check", write("a.csv", THREE_MINES), "--report", "out"
    run(*arguments)
    original = Path("out/index.html").read_text()
    for number in (1, 2):
        write("out/index.html", f"{original}note {number}")
        assert f"kept as index.edited-{number}.html" in run(*arguments).stderr
    assert [path.read_text()[-6:] for path in sorted(Path("out").glob("*.edited-*"))] == ["note 1", "note 2"]
    assert (Path("out/index.html").read_text(), "edited" in run(*arguments).stderr) == (original, False)


def test_a_rerun_clears_the_staging_folder_of_a_killed_run_only():
    with subprocess.Popen([sys.executable, "-c", ""]) as ended:
        ended.wait()
    kept = [f".staging-{os.getpid()}-abcd1234", ".staging-notes"]
    for name in (*kept, f".staging-{ended.pid}-abcd1234", ".staging-abcd1234"):
        write(f"out/{name}/page.html", "half")
    run("check", write("a.csv", THREE_MINES), "--report", "out")
    assert sorted(path.name for path in Path("out").glob(".staging-*")) == kept


def test_two_threads_are_never_in_pdfium_together(monkeypatch):
    both_inside, met, open_document = threading.Barrier(2), [], pypdfium2.PdfDocument.__init__

    def wait_for_the_other(*arguments):
        with suppress(threading.BrokenBarrierError):
            met.append(both_inside.wait(timeout=1))
        if met:
            raise RuntimeError("stop before PDFium is harmed")
        open_document(*arguments)

    monkeypatch.setattr(pypdfium2.PdfDocument, "__init__", wait_for_the_other)
    with ThreadPoolExecutor(2) as threads:
        verdicts = [result.verdict for result in threads.map(audit, [SAMPLES / "tables/gilded-otter-rules.pdf"] * 2)]
    assert (met, verdicts) == ([], ["fail", "fail"])
