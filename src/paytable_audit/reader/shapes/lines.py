"""Labelled lines, in text or in a grid with no header: `Low risk: 5.6x, 2.1x, 1.1x`, `3 gems = 1.48x`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby, pairwise

from paytable_audit.model.document import Cell, Row
from paytable_audit.reader.blocks import Block, Grid, Line
from paytable_audit.reader.hints import Hints
from paytable_audit.reader.shapes import strip
from paytable_audit.reader.shapes.odds import ODDS_WORDS
from paytable_audit.reader.shapes.proposal import Beside, Dimension, Proposal, Spare
from paytable_audit.reader.text.cells import AMOUNTS, ELLIPSES, FIGURES, Kind, filled, kind_of, text_kind, unpacked
from paytable_audit.reader.text.phrases import Phrase, read_phrase
from paytable_audit.reader.text.runs import LEAST, is_board_shaped, is_mirrored, is_shaped, values_of
from paytable_audit.reader.text.vocabulary import OTHER_MATTERS

_LONGEST_LABEL = 100
_MARK = re.compile(r" ?(?:[:=→]|->| [-–—] ) ?")
_WORD = re.compile(r"[^\W\d]{3}")
_GAP = re.compile(r"(?<=[^\W\d]|\)) (?=[\[x×]?\d)")
_NEXT_LABEL = re.compile(r"(?<=[\dx×\]]) ?[|;] ?(?=[^\W\dxX][^:=|;]{0,30}[:=])")
_TAIL = re.compile(r"(?:[ ,;]*(?:\(|[-–—|] |(?=RTP))[^()]{0,12}[^\W\d]{3}[^()]{0,30}%[^()]{0,12}\)?)$")
_REMARK = re.compile(r"(?<=\])[,;]? (?:\(|//|#)(?:\D*+[\d.]++){0,2}\D*+$")  # with too few figures to be another list
_NO_PAYOUTS = ("chance", "weight", "fair", "stake", *OTHER_MATTERS, "cost", "fee", "next", "example", "rtp", "edge")


@dataclass
class _Run:
    """A label, which may be blank, and its figures."""

    position: int
    labels: list[Cell]
    figures: list[Cell]
    is_in_grid: bool = False
    is_captioned: bool = False  # the line above it gives a setting
    remarks: tuple[Cell, ...] = ()

    @property
    def label(self) -> str:
        return ", ".join(cell.text for cell in self.labels)


def propose(blocks: Sequence[Block], hints: Hints) -> Iterator[tuple[int, Proposal]]:
    runs = [run for position, block in enumerate(blocks) for run in _runs_in(block, position, hints)]
    runs = [run for run in runs if not hints.selection.excluding(run.figures[0].location)]
    runs = list(_rejoined(_with_card_labels(runs, blocks)))
    following = {id(run): after for run, after in pairwise(runs) if after.position <= run.position + 1}
    for position, rows in groupby(filter(_has_keys, runs), key=lambda run: run.position):
        yield position, unheaded([run.figures for run in rows])
    for _, group in groupby(_numbered([run for run in runs if not _has_keys(run)]), key=lambda pair: pair[0]):
        together = [run for _, run in group]
        if len(together[0].figures) > 1:
            lists = ((run, _list(run, hints)) for run in together)
            yield from ((run.position, _with_odds(found, run, following)) for run, found in lists if found)
        elif found := _singles(together):
            yield together[0].position, found


def _runs_in(block: Block, position: int, hints: Hints) -> Iterator[_Run]:
    if isinstance(block, Line):
        if not block.is_fields and not block.cell.heading:
            yield from _in_text(block.cells, position)
    elif isinstance(block, Grid) and not block.header and not strip.turned(block):
        yield from filter(None, (_in_row(row, position) for row in block.body if not hints.numbers_columns))


def _in_text(cells: list[Cell], position: int) -> Iterator[_Run]:
    """Several lists may share a line, and the number that opens it: `8 low=5.6:2.1 | high=29:4`."""
    lead: list[Cell] = []
    for whole in (cell for cell in cells if any(map(str.isdigit, cell.text))):
        for number, text in enumerate(_NEXT_LABEL.split(whole.text), 1):
            cell = whole._replace(location=whole.location.part(number))
            if clauses := _clauses(cell, text, position):
                yield from clauses
                continue
            remark = _REMARK.search(text[-_LONGEST_LABEL:])
            if not (parts := split_line(text.removesuffix(remark[0]) if remark else text)):
                continue
            label, figures = parts
            if match := _leading_key(label):
                lead, label = [cell._replace(text=match[1])], match[2]
            labels = [*lead, cell._replace(text=label)] if label else lead
            remarks = (cell._replace(text=remark[0].strip(",; ")),) if remark else ()
            yield _Run(position, labels, unpacked([cell._replace(text=figures)]), remarks=remarks)


def _clauses(cell: Cell, text: str, position: int) -> list[_Run]:
    """`Pick 2: match 1 pays 1.2x, match 2 pays 4.5x` is a labelled figure for each clause."""
    head, _, rest = text.lstrip("-*•· ").partition(": ")
    clauses = rest.removesuffix(".").split(", ") if len(head) < _LONGEST_LABEL and _WORD.search(rest) else []
    if len(clauses) < 2 or not read_phrase(head).counts or read_phrase(head).unknown:
        return []
    runs = []
    for number, clause in enumerate(clauses, 1):
        label, figure = split_line(clause) or ("", "")
        if not read_phrase(label).counts or read_phrase(label).unknown or text_kind(figure) not in AMOUNTS:
            return []
        own = cell._replace(location=cell.location.part(number))
        runs.append(_Run(position, [cell._replace(text=head), own._replace(text=label)], [own._replace(text=figure)]))
    return runs


def _leading_key(label: str) -> re.Match[str] | None:
    """The 8 of "8 low", but not the 17 of "17 multipliers", which counts the figures."""
    match = re.fullmatch(r"(\d{1,3})\b[ ,/]*(.*)", label)
    return match if match and not read_phrase(label).counts and not read_phrase(match[2]).pays else None


def split_line(text: str) -> tuple[str, str] | None:
    """A line's label, with any return that closes the line, and its figures."""
    text = text.lstrip("-*•· ") if text[1:2] == " " else text
    if text_kind(text) in AMOUNTS | {Kind.LIST} and not re.match(r"\d+: ", text):
        return "", text
    tail = _TAIL.search(text[-80:])
    text = text.removesuffix(tail[0]) if tail else text
    head = text[:_LONGEST_LABEL]
    for match in (*list(_MARK.finditer(head))[:4], *list(_GAP.finditer(head))[:4]):
        label, figures = text[: match.start()].strip(), text[match.end() :].strip(' "')
        if text_kind(figures) in AMOUNTS | {Kind.LIST, Kind.DAMAGED} and not _continues(label):
            return f"{label} ({tail[0].strip(' ,;|()-–—')})" if tail else label, figures
    return None


def _continues(label: str) -> bool:
    """Whether the line was cut inside its run of figures."""
    return bool(re.search(r"(?:\d\.\d+|\d[x×])[x×]?$", label))


def _in_row(row: Row, position: int) -> _Run | None:
    if len(row) > 2 and (parts := split_line(row[0].text)) and parts[0] and ":" in row[0].text:
        row = [row[0]._replace(text=parts[0]), row[0]._replace(text=parts[1]), *row[1:]]  # "Low: 5.6, 2.1" as CSV
    cells = filled(row)
    words = [at for at, cell in enumerate(cells[:-1][:3]) if kind_of(cell) is Kind.TEXT or cell.text.endswith(":")]
    count = words[-1] + 1 if words else 0
    rest = cells[count + 1 :]
    is_keyed = bool(rest) and (kind_of(rest[0]) is Kind.LIST or _is_exact_board(rest))
    count += is_keyed and kind_of(cells[count]) is Kind.WHOLE
    figures = cells[count:] if row[0].location.box else row[row.index(cells[count]) :]  # on a page a gap is layout
    while figures and _is_trailing(figures[-1]):
        figures = figures[:-1]
    return _Run(position, cells[:count], unpacked(figures), is_in_grid=True) if figures else None


def _is_exact_board(cells: list[Cell]) -> bool:
    values = values_of(cells)
    return is_board_shaped(values) and values == values[::-1]


def _is_trailing(cell: Cell) -> bool:
    return not cell.doubt and kind_of(cell) in (Kind.BLANK, Kind.TEXT, Kind.SHARE) and cell.text not in ELLIPSES


def _with_card_labels(runs: list[_Run], blocks: Sequence[Block]) -> list[_Run]:
    """A card has its label on the line above its figure: "Gem 1", then "1.13x"."""
    by_position = {run.position: run for run in runs}
    for run in runs:
        above = blocks[run.position - 1] if run.position else None
        if run.labels or not isinstance(above, Line):
            continue
        phrase = read_phrase(above.cell.text)
        run.is_captioned = bool(phrase.settings or phrase.games or phrase.pays) and phrase.unknown <= 2
        below = by_position.get(run.position + 1)
        is_alone = len(run.figures) == 1 and not (below and not below.labels)
        if is_alone and phrase.counts and not (phrase.numbers or phrase.unknown or above.cell.heading):
            run.labels = [above.cell]
            by_position.pop(run.position - 1, None)
    return [run for run in runs if run.position in by_position]


def _rejoined(runs: list[_Run]) -> Iterator[_Run]:
    """A list that wraps, or that runs down the page with a figure to a line, is one list."""
    last: _Run | None = None
    end, is_column = -2, False
    for run in runs:
        if last and not run.labels and run.position <= end + 1 and _wraps(last, run, is_column):
            is_column = is_column or len(last.figures) == 1
            last.figures += run.figures
        else:
            yield from filter(None, [last])
            last, is_column = run, False
        end = run.position
    yield from filter(None, [last])


def _wraps(last: _Run, run: _Run, is_column: bool) -> bool:
    if len(last.figures) == 1 or is_column:
        return len(run.figures) == 1 and not last.labels
    before, own = values_of(last.figures[:200]), values_of(run.figures)
    if is_mirrored(own) or (is_mirrored(before) and before == before[::-1]):
        return False
    return bool(last.labels) or not run.is_in_grid or is_mirrored(before + own)


def _numbered(runs: list[_Run]) -> Iterator[tuple[int, _Run]]:
    """Single figures on lines that follow one another, with labels of one kind, share a number."""
    number, before = 0, None
    for run in runs:
        kind = len(run.figures) == 1 and frozenset(read_phrase(run.label).settings)
        follows = before is not None and kind == before[0] and run.position <= before[1] + 2
        number += not follows
        before = kind, run.position
        yield number, run


def _is_of_other_things(label: Phrase, values: list[Decimal]) -> bool:
    if is_board_shaped(values):
        return False
    is_gain_and_loss = len(values) < 3 and min(values, default=0) < 0
    is_odds = label.has(*ODDS_WORDS, "fair", "example")
    return is_gain_and_loss or is_odds or (label.has(*_NO_PAYOUTS) and not label.settings)


def _may_pay(run: _Run, values: list[Decimal], kinds: set[Kind]) -> bool:
    """By its label, its length, its place under a caption, or its shape."""
    label = read_phrase(run.label)
    if (label.settings or label.pays or run.label.isdecimal()) and label.unknown <= 1:
        return True
    if len(values) >= LEAST and label.unknown <= 2 and kinds != {Kind.WHOLE} and not label.axes:
        return True
    is_bare = (
        not run.labels
        and len(run.figures) > (1 if kinds == {Kind.MARKED} else 2)
        and (run.is_captioned or run.is_in_grid)
    )
    return (is_bare and bool(kinds & {Kind.MARKED, Kind.NUMBER})) or is_board_shaped(values)


def _list(run: _Run, hints: Hints) -> Proposal | None:
    phrase, values, kinds = read_phrase(run.label), values_of(run.figures), set(map(kind_of, run.figures))
    if not kinds & AMOUNTS or _is_of_other_things(phrase, values):
        return None
    if not (hints.selection.chosen or _may_pay(run, values, kinds)):
        return None
    dimensions = [Dimension("", [label], may_name=phrase.unknown <= 2) for label in run.labels]
    proposal = Proposal("lines", [tuple(run.figures)], dimensions, [run.label], is_listed=True, is_nested=True)
    proposal.says_it_pays = phrase.pays or Kind.MARKED in kinds
    proposal.spare = [Spare("a remark after a list", run.remarks)]
    return proposal


def _with_odds(proposal: Proposal, run: _Run, following: dict[int, _Run]) -> Proposal:
    """The next line may give the odds of each figure: "Weights: 55, 25, 15, 5"."""
    after = following.get(id(run))
    if after and len(after.figures) == len(run.figures) and not is_board_shaped(values_of(after.figures)):
        measures = [measure for word, measure in ODDS_WORDS.items() if read_phrase(after.label).has(word)]
        proposal.beside += [Beside(measure, after.label, [tuple(after.figures)]) for measure in measures[:1]]
    return proposal


def _has_keys(run: _Run) -> bool:
    """With no label and no header, a leading whole number may be a key or a payout."""
    if run.labels or len(run.figures) < 2:
        return False
    is_alternating = len(run.figures) > 3 and [cell.text for cell in run.figures[:4:2]] == ["1", "2"]
    opens_whole = run.is_in_grid and kind_of(run.figures[0]) is Kind.WHOLE and not is_shaped(values_of(run.figures))
    return is_alternating or opens_whole


def unheaded(rows: list[Row]) -> Proposal:
    proposal = Proposal("lines", list(map(tuple, rows)), [], [""] * len(rows), is_listed=True)
    proposal.obstacle = "these figures have no header or label that says which bets they price", ""
    return proposal


def _singles(runs: list[_Run]) -> Proposal | None:
    phrases = [read_phrase(run.label) for run in runs]
    figures = [run.figures[0] for run in runs]
    kinds = set(map(kind_of, figures))
    if not (phrases[0].counts or "depth" in phrases[0].settings) or not kinds & FIGURES - {Kind.DAMAGED, Kind.SHARE}:
        return None
    is_plain = min(phrase.unknown for phrase in phrases) <= (len(runs) > 2)
    is_rungs = kinds != {Kind.WHOLE} or len(runs) > 1
    if not (is_plain and is_rungs) or all(
        phrase.has(*_NO_PAYOUTS, "max", "cap", "up_to", "mention") for phrase in phrases
    ):
        return None
    labels = [run.labels[-1]._replace(text=run.label) for run in runs]
    proposal = Proposal("lines", list(zip(figures)), [Dimension("", labels)], [run.label for run in runs])
    proposal.says_it_pays = phrases[0].pays or Kind.MARKED in kinds
    proposal.headings = [cell for run in runs for cell in run.labels]
    return proposal
