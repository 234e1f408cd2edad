"""Make a report, and read its pages as text."""

import csv
import html
import re
from pathlib import Path

from helpers import as_site_file, run, write


def page_of(*arguments):
    run("check", *arguments, "--report", "out")
    (page,) = Path("out/sites").iterdir()
    return page.read_text()


def entry_page(entry, *arguments):
    return page_of(write("site.yaml", as_site_file(entry)), *arguments)


def words(page):
    return " ".join(html.unescape(re.sub(r"(?s)<(style|script)>.*?</\1>|<[^>]+>", " ", page)).split())


def marks(page):
    return [html.unescape(text) for text in re.findall("<mark>(.*?)</mark>", page)]


def index_words():
    return words(Path("out/index.html").read_text())


def league():
    return list(csv.DictReader(Path("out/league.csv").read_text("utf-8-sig").splitlines()))
