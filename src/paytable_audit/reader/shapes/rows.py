"""Which rows of a grid price bets, and the keys of those that a merged cell has left blank."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import compress, pairwise
from math import comb

from paytable_audit.model.document import Cell, Row
from paytable_audit.model.place import Remark
from paytable_audit.reader.shapes.proposal import Spare, Unplaced
from paytable_audit.reader.text.cells import AMOUNTS, FIGURES, Kind, filled, kind_of, whole_in
from paytable_audit.reader.text.phrases import Phrase, read_phrase
from paytable_audit.reader.text.runs import is_board_shaped, is_mirrored, values_of
from paytable_audit.reader.text.vocabulary import words_of


@dataclass
class Rows:
    bets: list[Row]
    spare: list[Spare] = field(default_factory=list)
    unplaced: list[Unplaced] = field(default_factory=list)
    returns: Row | None = None


def sort_rows(body: list[Row], keys: list[int], paying: list[int], width: int | None) -> Rows:
    """`keys` and `paying` are the positions of the columns that name bets and that may price them."""
    if all(row[0].text.isdecimal() and len(row) == width for row in body):
        return Rows(body)
    rows = Rows([])
    is_padded = 2 * sum(len(row) == width for row in body) > len(body) and len(paying) > 1
    for row in filter(filled, body):
        figures = [row[at] for at in paying if at < len(row) and kind_of(row[at]) is not Kind.BLANK]
        if _gives_returns(row, figures):
            rows.returns = row
        elif reason := _why_no_bet(row, figures, rows.bets, keys, paying):
            rows.spare.append(Spare(reason, filled(row)))
        elif width and _overflows(row, width, is_padded):
            rows.unplaced.append(_overflow(row, width))
            doubt = rows.unplaced[-1].problem.message
            rows.bets.append([c._replace(doubt=doubt) if at in paying else c for at, c in enumerate(row[:width])])
        else:
            rows.bets.append(row)
    return rows


def switch_off(rows: Rows, header: Row) -> None:
    """Prizes under `enabled: false` are out of the draw. Where most rows are so, it marks something else."""
    for at, title in enumerate(header):
        name = "".join(filter(str.isalpha, title.text.lower())).removeprefix("is")
        marks = (
            words_of("no") if name in words_of("enabled") else words_of("yes") if name in words_of("disabled") else ()
        )
        are_off = [at < len(row) and row[at].text.lower() in marks for row in rows.bets]
        if 0 < 2 * sum(are_off) <= len(are_off):
            rows.spare += [Spare("a prize that is switched off", filled(row)) for row in compress(rows.bets, are_off)]
            rows.bets = [row for row, is_off in zip(rows.bets, are_off, strict=True) if not is_off]


def _gives_returns(row: Row, figures: list[Cell]) -> bool:
    label = read_phrase(filled(row)[0].text)
    is_return = label.has("rtp", "return") or "house edge" in (token.text for token in label.tokens)
    if not is_return or label.settings or not figures or is_board_shaped(values_of(figures)):
        return False
    are_near_one = all(Decimal("0.5") < value < Decimal("1.1") or 50 < value < 110 for value in values_of(figures))
    return are_near_one and all(kind_of(cell) in (Kind.SHARE, Kind.NUMBER, Kind.WHOLE) for cell in figures)


def _why_no_bet(row: Row, figures: list[Cell], above: list[Row], keys: list[int], paying: list[int]) -> str | None:
    """A label is no reason by itself: the figures must bear it out."""
    first = filled(row)[0]
    label = read_phrase(first.text)
    if len(filled(row)) == 1 or kind_of(first) is not Kind.TEXT or label.settings or row.index(first) in paying:
        return None
    kinds = set(map(kind_of, figures))
    is_footnote = len(filled(row)) <= 2 and kinds <= {Kind.TEXT} and bool(above) and whole_in(above[-1][0]) is not None
    if is_footnote or (not kinds and label.has("total", "half")):
        return "a remark under the table"
    if kinds == {Kind.SHARE} and not any(kind_of(other[paying[0]]) is Kind.SHARE for other in above[:1] or [row]):
        return "a row of percentages"
    if _counts_paths(label, values_of(figures)):
        return "a row of counts, which peak where a board pays least"
    if label.has("half") and not kinds & AMOUNTS:
        return "a remark under the table"
    return "a sum or a mean of its column" if label.has("total") and _sums_up(row, above, paying) else None


def _counts_paths(label: Phrase, values: list[Decimal]) -> bool:
    """By its label, or by being a row of Pascal's triangle."""
    if not is_mirrored(values) or values[len(values) // 2] != max(values) or label.has("weight", "chance"):
        return False
    return label.has("unrelated", "count") or all(v == comb(len(values) - 1, at) for at, v in enumerate(values))


def _sums_up(row: Row, above: list[Row], paying: list[int]) -> bool:
    if any(kind_of(cell) is Kind.LIST for cell in row):
        return False
    for at in (at for at in paying if at < len(row) and kind_of(row[at]) in AMOUNTS):
        (printed,), values = values_of([row[at]]), values_of(other[at] for other in above if at < len(other))
        total = sum(values, Decimal())
        candidates = (total, total / len(values)) if values else ()
        if not any(abs(printed - value) <= abs(value) / 100 for value in candidates):
            return False
    return True


def _overflows(row: Row, width: int, is_padded: bool) -> bool:
    """An unquoted 2,277.00 makes two cells, and shows only in the length of its row."""
    beyond = row[width:]
    return any(kind_of(cell) in FIGURES for cell in beyond) or (is_padded and bool(beyond) and not filled(beyond))


def _overflow(row: Row, width: int) -> Unplaced:
    message = (
        f"this row has {len(row)} cells under a header of {width}, so its figures cannot be placed; complete the "
        "header, and in a CSV file put quotes around any figure that holds a comma"
    )
    return Unplaced(Remark(message, row[width].location), filled(row[width:]))


def fill_merged_cells(body: list[Row], keys: list[int]) -> list[Row]:
    """A merged cell prints its key once for several rows: in the first of them or, on a page, in the middle one."""
    for outer, inner in reversed(list(pairwise(keys))):
        if all(len(row) <= inner or row[outer].text for row in body):
            continue
        body = [list(row) for row in body]
        rows = [row for row in body if len(row) > inner]
        from_the_top = bool(rows[0][outer].text) and rows[0][outer].location.box is None
        for group in _at_labels(rows, outer) if from_the_top else _at_restarts(rows, inner):
            labels = list({row[outer].text: row[outer] for row in group if row[outer].text}.values())
            for row in group if len(labels) == 1 else ():
                row[outer] = labels[0]
    return body


def _at_labels(rows: list[Row], outer: int) -> Iterator[list[Row]]:
    starts = [at for at, row in enumerate(rows) if row[outer].text]
    return (rows[start:end] for start, end in zip(starts, [*starts[1:], len(rows)], strict=True))


def _at_restarts(rows: list[Row], inner: int) -> Iterator[list[Row]]:
    """A group ends where the inner key starts over."""
    group: list[Row] = []
    earlier: list[Cell] = []
    for row in rows:
        if row[inner].text and earlier and _starts_over(earlier, row[inner]):
            yield group
            group, earlier = [], []
        group.append(row)
        earlier += filled([row[inner]])
    yield group


def _starts_over(earlier: list[Cell], cell: Cell) -> bool:
    before, number = whole_in(earlier[-1]), whole_in(cell)
    if before is not None and number is not None:
        return number < before
    return cell.text != earlier[-1].text and any(cell.text == other.text for other in earlier)
