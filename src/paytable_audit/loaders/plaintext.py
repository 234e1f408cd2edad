"""Lines of text as rows: pipe tables, tabs, aligned columns and labelled lines."""

import re
from collections.abc import Callable

from paytable_audit.loaders.decoding import too_many_cells
from paytable_audit.loaders.geometry import Word, aligned_rows
from paytable_audit.loaders.pasted import rejoined
from paytable_audit.loaders.positions import Passage
from paytable_audit.loaders.spaced import split_spaced
from paytable_audit.model import limits
from paytable_audit.model.document import Cell, Row

_RULE = re.compile(r"[\s|:+=_*─━┼├┤┌┐└┘┬┴═╪╞╡>-]{3,}")
_BARS = re.compile(r"(?<!\\)[|│]")
_RUN = re.compile(r"[^ ]+(?:(?:(?<=[,;:]) +| )[^ ]+)*")
_LEAD = re.compile(r"\s*(?:>\s*)*(?:[*+•]\s+|-\s+(?=[^\s-]))?")
_QUOTED = re.compile(r'"([^"]*)"')

Span = tuple[int, int]
Unmark = Callable[[Cell], Cell]


def _as_it_is(cell: Cell) -> Cell:
    return cell


def rows_of(passage: Passage, unmark: Unmark = _as_it_is) -> list[Row]:
    """`unmark` takes the markup out of a cell."""
    refuse_too_many(passage)
    rows: list[Row] = []
    columned: list[list[Word]] = []  # a run of lines laid out with spaces
    tabs = set()  # the rows that were nothing but tabs
    offset = 0
    for number, line in enumerate(passage.text.split("\n")):
        start, offset = offset, offset + len(line) + 1
        if is_rule(line):
            continue
        spans = _spans(line)
        row = cells_at(passage, start, spans, unmark)
        if len(row) > 1 and "\t" not in line and not _BARS.search(line):
            columned.append(
                [Word(c, a, number, a + len(c.text), number + 1) for c, (a, _) in zip(row, spans, strict=True)]
            )
            continue
        rows += aligned_rows(columned)
        if row and line.isspace():
            tabs.add(len(rows))
        rows.append(row if len(row) != 1 or row[0].text else [])
        columned = []
    return split_spaced(rejoined(rows + aligned_rows(columned), tabs))


def is_rule(line: str) -> bool:
    return bool(_RULE.fullmatch(line) and line.strip())


def refuse_too_many(passage: Passage) -> None:
    if len(re.findall(r"[|\t\n]|  +", passage.text)) > limits.CELLS:
        raise too_many_cells(passage.file)


def cells_at(passage: Passage, offset: int, spans: list[Span], unmark: Unmark) -> Row:
    """The cells of the line that starts at `offset`."""
    if len(spans) > limits.COLUMNS:
        raise too_many_cells(passage.file)
    row = []
    for start, end in spans:
        text = passage.text[offset + start : offset + end]
        location = passage.locate(offset + end - len(text.lstrip()))
        quoted = _QUOTED.fullmatch(text.strip())
        row.append(unmark(Cell((quoted[1] if quoted else text).strip(), location)))
    return row


def between_bars(line: str) -> list[Span]:
    """The outer bars are optional."""
    spans = _between(line, _lead(line), [match.start() for match in _BARS.finditer(line)])
    is_blank = [not line[start:end].strip() for start, end in (spans[0], spans[-1])]
    return spans[is_blank[0] : len(spans) - is_blank[1]]


def _spans(line: str) -> list[Span]:
    is_barred = line.lstrip().startswith("|")
    if "\t" in line and not is_barred:
        return _between(line, 0, [match.start() for match in re.finditer("\t", line)])
    if _BARS.search(line) and (is_barred or ": " not in line.partition("|")[0]):
        return between_bars(line)
    return [match.span() for match in _RUN.finditer(line, _lead(line))] if line.strip() else []


def _lead(line: str) -> int:
    lead = _LEAD.match(line)
    return lead.end() if lead else 0


def _between(line: str, start: int, cuts: list[int]) -> list[Span]:
    return list(zip([start, *(cut + 1 for cut in cuts)], [*cuts, len(line)], strict=True))
