"""A long table: one column of payouts, and a row for each."""

from collections.abc import Iterator, Sequence

from paytable_audit.games.axes import MODE
from paytable_audit.model.display import quoted
from paytable_audit.model.document import Cell
from paytable_audit.model.table import Measure
from paytable_audit.reader.selection import yaml_text
from paytable_audit.reader.shapes.columns import Columns
from paytable_audit.reader.shapes.odds import by_choice, by_mode, with_counts_as_odds
from paytable_audit.reader.shapes.proposal import Beside, Dimension, Proposal, Spare
from paytable_audit.reader.shapes.roles import Column, Role
from paytable_audit.reader.text.cells import Kind
from paytable_audit.reader.text.runs import are_shares, values_of
from paytable_audit.reader.text.terms import stake_in
from paytable_audit.reader.text.vocabulary import PAYING


def propose(columns: Columns) -> Iterator[Proposal]:
    """One reading for each column that has the best claim to be the payouts."""
    for proposal in by_choice(list(_for_each_column(columns))):
        yield by_mode(proposal)
        yield from with_counts_as_odds(proposal)


def _for_each_column(columns: Columns) -> Iterator[Proposal]:
    for paid in payout_columns(columns):
        proposal = Proposal(
            shape="long",
            figures=paid.figures(),
            dimensions=key_dimensions(columns),
            headers=[paid.header.text] * len(paid.cells),
            is_listed=paid.kind is Kind.LIST,
            says_it_pays=True,
            has_every_figure=True,
            spare=list(columns.spare),
            unplaced=columns.unplaced,
            excuse="a list of rounds that were played" if columns.are_of_rounds else None,
        )
        for column in columns.all:
            if column is not paid and column.role not in (Role.KEY, Role.COUNT):
                _place(column, proposal)
        proposal.obstacle = None if proposal.odds or proposal.is_listed else _unnamed_odds(columns, paid)
        if columns.returns and (at := columns.all.index(paid)) < len(columns.returns):
            proposal.beside.append(
                Beside(Measure.RETURN, columns.returns[0].text, [(columns.returns[at],)] * len(paid.cells))
            )
        yield proposal


def _unnamed_odds(columns: Columns, paid: Column) -> tuple[str, str] | None:
    """Beside prizes, a column such as "Angle" or "Share" that makes up a whole may say how often each is won."""
    if any(column.concept not in (None, "slot", MODE) for column in columns.of(Role.KEY)):
        return None
    for column in columns.of(Role.UNKNOWN):
        if column is not paid and are_shares(values_of(column.cells)):
            title = column.header.text
            cause = f"the figures under {quoted(title)} make up a whole, so they may be the odds of these prizes"
            return cause, f"columns: {{{yaml_text(title)}: weight}}"
    return None


def payout_columns(columns: Columns) -> list[Column]:
    """None, where the headers of the figures are themselves labels."""
    paying = columns.of(Role.PAYS, Role.UNKNOWN)
    named = [column for column in paying if column.is_named]
    plain = [column for column in paying if _weight(column) and not column.labels_bets]
    if named:
        return named if len(named) == 1 else []
    if any(column.labels_bets and not column.phrase.unknown and column.kind is not Kind.BLANK for column in paying):
        return []
    if any(map(_is_plainly_paid, plain)):  # beside "Pays", "Odds" are those against winning
        plain = [column for column in plain if set(column.phrase.concepts) & PAYING != {"odds"}]
    best = max(map(_weight, plain), default=0)
    rivals = [column for column in plain if _weight(column) == best]
    is_one_table = len({stake_in(column.phrase) for column in rivals}) == len(rivals)  # the same wins on other stakes
    return rivals[:1] if is_one_table else rivals


def _is_plainly_paid(column: Column) -> bool:
    return column.phrase.has("payout") and column.kind is not Kind.MONEY and not stake_in(column.phrase)


def _weight(column: Column) -> int:
    """How surely a header names the figure that is paid."""
    phrase = column.phrase
    if column.role is not Role.PAYS or phrase.has("max", "min"):
        return 3 * (column.kind is Kind.LIST and phrase.has("slot"))
    if phrase.has("actual", "target"):
        return 5
    if phrase.has("multiplier"):
        return 4
    return 3 if column.kind in (Kind.MARKED, Kind.LIST) else 2 if phrase.has("payout") else 1


def key_dimensions(columns: Columns, times: int = 1) -> list[Dimension]:
    """`times` is how many figures each row holds."""
    found = []
    for column in columns.of(Role.KEY, Role.COUNT):
        concept = "count" if column.role is Role.COUNT else column.concept
        may_name = column is columns.all[0] or not column.header.text or concept is not None
        found.append(
            Dimension(
                column.header.text, column.cells if times == 1 else each_times(column.cells, times), concept, may_name
            )
        )
    return found


def each_times(cells: Sequence[Cell], times: int) -> list[Cell]:
    return [cell for cell in cells for _ in range(times)]


def _place(column: Column, proposal: Proposal) -> None:
    title = column.header.text
    if isinstance(column.role, Measure):
        proposal.beside.append(Beside(column.role, title, column.figures()))
    elif column.role is Role.STAKE:
        proposal.stakes = column.cells
    elif (
        column.role is Role.PAYS
        and column.kind is not Kind.LIST
        and stake_in(column.phrase)
        and not column.phrase.has("max")
    ):
        proposal.beside.append(Beside(Measure.WIN, title, column.figures()))
    else:
        proposal.spare.append(spare_column(column))


def spare_column(column: Column) -> Spare:
    if column.is_named:
        return Spare("a column that the site file ignores", column.cells)
    has_header = column.header.text or column.role is Role.OTHER
    return Spare(f"another column, headed {quoted(column.header.text)}", column.cells if has_header else ())
