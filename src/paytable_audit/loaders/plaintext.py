"""Plain text and Markdown: pipe tables, tabs, aligned columns and labelled lines."""

import html
import re

from paytable_audit.loaders.decoding import too_many_cells
from paytable_audit.loaders.geometry import Word, aligned_rows
from paytable_audit.loaders.spaced import split_spaced
from paytable_audit.model import limits
from paytable_audit.model.document import Cell, Document, Row
from paytable_audit.model.place import Location

_RULE = re.compile(r"[\s|:+=_*─━┼├┤┌┐└┘┬┴═╪╞╡-]{3,}|\s*(?:```|~~~).*")
_BARS = re.compile(r"(?<!\\)[|│]")
_RUN = re.compile(r"[^ ]+(?:(?:(?<=[,;:]) +| )[^ ]+)*")
_LEAD = re.compile(r"\s*(?:>\s*)*(?:#{1,6}\s+|[*+•]\s+|-\s+(?=[^\s-]))?")
_INLINE = (
    (re.compile(r"~~[^~]{1,200}~~"), ""),
    (re.compile(r"\*\*|__|`|</?(?:b|i|em|strong|code|span)\b[^<>]{0,200}>"), ""),
    (re.compile(r"(?<![\w*])[*_]([^*_]{1,200})[*_](?![\w*])"), r"\1"),
    (re.compile(r"!?\[([^\[\]]{0,200})\]\([^()]{0,500}\)"), r"\1"),
    (re.compile(r"<br ?/?>"), " "),
    (re.compile(r"\\([|*_#.])"), r"\1"),
)


def load(text: str, file: str, first_line: int = 1) -> Document:
    if len(re.findall(r"[|\t\n]|  +", text)) > limits.CELLS:
        raise too_many_cells(file)
    rows: list[Row] = []
    columned: list[list[Word]] = []  # a run of lines laid out with spaces
    for number, line in enumerate(text.split("\n"), first_line):
        if _RULE.fullmatch(line) and line.strip():
            continue
        row = _row(line, file, number)
        if len(row) > limits.COLUMNS:
            raise too_many_cells(file)
        if len(row) > 1 and "\t" not in line and not _BARS.search(line):
            columned.append([_word(cell, number) for cell in row])
            continue
        rows += aligned_rows(columned)
        rows.append(row)
        columned = []
    return Document([*split_spaced(rows + aligned_rows(columned))])


def _word(cell: Cell, number: int) -> Word:
    left = cell.location.column or 0
    return Word(cell, left, number, left + len(cell.text), number + 1)


def _row(line: str, file: str, number: int) -> Row:
    def cell(start: int, text: str) -> Cell:
        start += len(text) - len(text.lstrip()) + 1
        return Cell(_unmarked(text), Location(file, number, start, start))

    lead = _LEAD.match(line)
    start = lead.end() if lead and "\t" not in line else 0
    is_list = ": " in line.split("|")[0] and not line.lstrip().startswith("|")
    if "\t" in line or (_BARS.search(line) and not is_list):
        cuts = [match.start() for match in (re.finditer("\t", line) if "\t" in line else _BARS.finditer(line))]
        row = [cell(a + 1, line[a + 1 : b]) for a, b in zip([start - 1, *cuts], [*cuts, len(line)], strict=True)]
        if "\t" not in line:  # the outer bars are optional
            row = row[not row[0].text : len(row) - (not row[-1].text)]
        return row
    if not line.strip():
        return []
    if line.lstrip().startswith("#") and start:
        return [cell(start, re.sub(" +", " ", line[start:].rstrip("# ")))]
    return [cell(match.start(), match[0]) for match in _RUN.finditer(line, start)]


def _unmarked(text: str) -> str:
    text = re.sub(r'^"([^"]*)"$', r"\1", text.strip())
    if re.search(r"[~*_`<\[\\&]", text):
        for pattern, replacement in _INLINE:
            text = pattern.sub(replacement, text)
        text = html.unescape(text)
    return text.strip()
