"""A matrix: several columns of payouts, whose headers say which bets they price."""

from collections.abc import Iterator
from itertools import chain, pairwise

from paytable_audit.games.axes import MODE
from paytable_audit.model.document import Cell
from paytable_audit.model.table import Measure
from paytable_audit.reader.headers import counted_in
from paytable_audit.reader.selection import yaml_text
from paytable_audit.reader.shapes.columns import Columns
from paytable_audit.reader.shapes.long import each_times, key_dimensions, payout_columns, spare_column
from paytable_audit.reader.shapes.proposal import Beside, Dimension, Proposal
from paytable_audit.reader.shapes.roles import Column, Role, corner_of
from paytable_audit.reader.text.cells import Kind
from paytable_audit.reader.text.phrases import read_phrase
from paytable_audit.reader.text.runs import is_board_shaped, values_of
from paytable_audit.reader.text.vocabulary import words_of


def propose(columns: Columns) -> Iterator[Proposal]:
    if payout_columns(columns):
        return
    paid, repeats = _paid(columns)
    if all(column.kind is Kind.BLANK for column in paid):
        return
    rest = Columns([column for column in columns.all if column not in (*paid, *repeats)])
    proposal = _row_by_row(columns, paid)
    proposal.spare = [*columns.spare, *map(spare_column, [*rest.of(Role.OTHER), *repeats])]
    if stakes := rest.of(Role.STAKE):
        proposal.stakes = each_times(stakes[0].cells, len(paid))
    if not (proposal.says_it_pays or any(map(_speaks_for_itself, paid))):
        name = yaml_text(paid[0].header.text or str(columns.all.index(paid[0]) + 1))
        proposal.obstacle = "no column of this table is headed as its payouts", f"columns: {{{name}: multiplier}}"
    for measure in Measure:
        _place(measure, rest.of(measure), paid, proposal)
    if columns.returns:
        row = columns.returns + [_blank(columns.returns[0])] * len(columns.all)
        cells = [(row[columns.all.index(column)],) for column in paid] * len(paid[0].cells)
        proposal.beside.append(Beside(Measure.RETURN, row[0].text, cells))
    yield proposal


def _row_by_row(columns: Columns, paid: list[Column]) -> Proposal:
    keys, corner = key_dimensions(columns, len(paid)), columns.all[0].phrase
    across = _across(columns, keys, [column.header for column in paid] * len(paid[0].cells))
    return Proposal(
        shape="matrix",
        figures=list(chain.from_iterable(zip(*(column.figures() for column in paid), strict=True))),
        dimensions=[*keys, across._replace(may_name=len(paid) > 1 or paid[0].labels_bets)],
        headers=[f"{label.text} ({corner.text})" if corner.pays else label.text for label in across.labels],
        is_listed=any(column.kind is Kind.LIST for column in paid),
        says_it_pays=corner.pays or any(column.role is Role.PAYS or column.kind is Kind.MARKED for column in paid),
        unplaced=columns.unplaced,
    )


def _paid(columns: Columns) -> tuple[list[Column], list[Column]]:
    """The columns of payouts, and any that only repeats each row's largest or smallest."""
    paid = [column for column in columns.of(Role.PAYS, Role.UNKNOWN) if column.kind is not Kind.SHARE]
    if named := [column for column in paid if column.is_named]:
        return named, []
    labelled = [column for column in paid if column.labels_bets]
    repeats = [column for column in paid if column not in labelled and _repeats_extreme(column, labelled)]
    kept = [c for c in columns.all if c in paid or (c.role is not Role.KEY and _is_one_of(c, labelled, columns))]
    return [column for column in kept if column not in repeats], repeats


def _repeats_extreme(column: Column, labelled: list[Column]) -> bool:
    if len(labelled) < 3 or not column.phrase.has("max", "min"):
        return False
    rows = zip(column.cells, *(other.cells for other in labelled), strict=True)
    return all(set(values_of([cell])) <= set(values_of(others)) for cell, *others in rows)


def _is_one_of(column: Column, labelled: list[Column], columns: Columns) -> bool:
    """A header is no reason by itself to leave a column out: not one among the payouts, or that climbs as they do."""
    if column.is_named or column.kind not in (Kind.NUMBER, Kind.MARKED) or not labelled or column.phrase.settings:
        return False
    if column.role is Measure.FAIR and not _are_numbered(labelled):
        return False  # it will be checked
    at, values = columns.all.index(column), values_of(column.cells)
    is_among = columns.all.index(labelled[0]) < at < columns.all.index(labelled[-1]) and len(labelled) > 2
    climbs = len(values) > 1 and all(1 <= a < b for a, b in pairwise(values)) and not 50 < values[0] < values[-1] < 110
    return is_among or climbs or any(values == values_of(other.cells) for other in labelled)


def _are_numbered(paid: list[Column]) -> bool:
    counted = (column.phrase.settings.keys() - {MODE} or counted_in(column.header) is not None for column in paid)
    return len(paid) > 1 and any(counted)


def _speaks_for_itself(column: Column) -> bool:
    values = values_of(column.cells[:100])
    return column.labels_bets or column.kind is Kind.LIST or is_board_shaped(values)


def _across(columns: Columns, keys: list[Dimension], headers: list[Cell]) -> Dimension:
    """The headers. The corner names them too if it names two things, points at them, or does not suit the rows."""
    corner = columns.all[0].phrase
    if both := corner_of(corner):
        return Dimension(corner.text, headers, both[1])
    if not keys or keys[0].concept is None or columns.all[0].is_named:
        return Dimension("", headers)
    rows = read_phrase(keys[0].labels[0].text).settings
    points_across = "→" in corner.text and "↓" not in corner.text
    misfits = rows and keys[0].concept not in (*rows, MODE, "level") and rows.keys().isdisjoint(words_of("things"))
    if points_across or (misfits and counted_in(headers[0]) is not None):
        concept, keys[0] = keys[0].concept, keys[0]._replace(concept=None)
        return Dimension(corner.text, headers, concept)
    return Dimension("", headers)


def _blank(cell: Cell) -> Cell:
    return cell._replace(text="", doubt=None)


def _place(measure: Measure, measured: list[Column], paid: list[Column], proposal: Proposal) -> None:
    """A column of chances or returns goes with the payouts that share its label, or with all if it has none."""
    are_numbered = _are_numbered(paid)
    for column in measured:
        own = column.phrase.settings
        partners = [not own or own.items() <= other.phrase.settings.items() for other in paid]
        if len(paid) == 1 and not paid[0].phrase.settings:
            partners = [True]
        if not any(partners) or counted_in(column.header) is not None:
            proposal.spare.append(spare_column(column))
            continue
        cells = [figure if is_partner else () for figure in column.figures() for is_partner in partners]
        proposal.beside.append(Beside(measure, column.header.text, cells, are_numbered and not own))
