"""Which way a grid's rows run, which of them price bets, and the keys that merged cells have left blank."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import groupby, pairwise

from paytable_audit.games.axes import MODE
from paytable_audit.model.document import Cell
from paytable_audit.reader.facts.declarations import declared_in
from paytable_audit.reader.labelling.form import Column, Grid, Label, Line, blank
from paytable_audit.reader.ledger import Ledger, Reason
from paytable_audit.reader.roles.columns import Role, Variable
from paytable_audit.reader.text.cells import Kind, counted_in, filled, kind_of
from paytable_audit.reader.text.phrases import Phrase, read_phrase
from paytable_audit.reader.text.runs import are_returns, is_humped, values_of
from paytable_audit.reader.text.vocabulary import PAYING, Token, words_of

_MOST_TURNED = 100  # rows


def upright(grid: Grid) -> Iterator[Grid]:
    """A grid whose first column holds what would be its header is turned. A column of games makes a grid of each."""
    games = next((column for column in grid.columns if read_phrase(column.name.text).concepts == ("game",)), None)
    if grid.shape == "lines":
        yield _with_verbs_as_header(grid)
    elif _is_strip(grid):
        corner = grid.columns[0].name
        corner = blank(corner) if MODE in read_phrase(corner.text).axes else corner
        names = Column(corner, [column.name for column in grid.columns[1:]])
        yield replace(grid, columns=[names, *(Column(name, cells) for name, *cells in grid.rows)])
    elif games and any(read_phrase(cell.text).games for cell in games.cells):
        for rows in (list(run) for _, run in groupby(range(len(games.cells)), lambda row: games.cells[row].text)):
            columns = [_with_rows(column, rows) for column in grid.columns]
            yield replace(grid, columns=columns, labels=(*grid.labels, Label(games.cells[rows[0]])))
    else:
        yield grid


def _with_verbs_as_header(grid: Grid) -> Grid:
    """In "Split pays 17 to 1", the word for paying heads the figure, and is no part of the bet's name."""
    for labels, figures in pairwise(grid.columns):
        splits = (cell.text.rpartition(" ") for cell in labels.cells)
        names = {f"{a} {verb}": (a.rstrip(" ,:"), verb) for a, _, verb in splits if a and read_phrase(verb).pays}
        if names and not figures.name.text and figures.kind is not Kind.TEXT:
            labels.cells = [cell._replace(text=names.get(cell.text, [cell.text])[0]) for cell in labels.cells]
            figures.name = figures.name._replace(text=max(verb for _, verb in names.values()))
    return grid


def _is_strip(grid: Grid) -> bool:
    """`Gems, 1, 2, 3` over rows such as `Payout` and `Chance`."""
    first, *others = grid.columns
    if grid.shape != "grid" or first.kind is not Kind.TEXT or len(first.cells) > _MOST_TURNED or len(others) < 2:
        return False
    labels, axes = [read_phrase(cell.text) for cell in first.cells], read_phrase(first.name.text).axes
    names_figures = any(each.has(*PAYING, "chance", "weight", "fair") and not each.has("max", "min") for each in labels)
    headed = [each for each in others if counted_in(each.name.text) is not None or read_phrase(each.name.text).settings]
    return names_figures and len(axes) <= 1 and (2 * len(headed) > len(others) or axes == ["slot"])


def _with_rows(column: Column, rows: Sequence[int]) -> Column:
    return Column(column.name, [column.cells[at] for at in rows], [column.runs_on[at] for at in rows if column.runs_on])


def keep_bets(variables: list[Variable], ledger: Ledger) -> list[Line]:
    """Take out the rows that price no bet. Those that state a fact are returned as lines."""
    facts, dropped = [], _switched_off(variables)
    ledger.set_aside((each.cells[at] for each in variables for at in dropped), Reason.SWITCHED_OFF)
    for at, labels, paying in _worded_rows(variables):
        label, cells = labels.cells[at], filled([each.cells[at] for each in variables])
        if _gives_returns(read_phrase(label.text), [each.cells[at] for each in paying]):
            for each in paying:
                each.footer = label, each.cells[at]
        elif _states_a_fact(cells):
            facts.append(Line(cells[1], labels.grid.section, name=label))
        elif _describes_the_others(labels, at, paying, dropped):
            ledger.set_aside(cells, Reason.SUMMARY)
        else:
            continue
        dropped.add(at)
    for each in variables if dropped else ():
        each.column = _with_rows(each.column, [at for at in range(len(each.cells)) if at not in dropped])
    return facts


def _worded_rows(variables: list[Variable]) -> Iterator[tuple[int, Variable, list[Variable]]]:
    """Those that open with a word that is no setting, each with its column of labels and the columns of payouts."""
    first = next((each for each in variables if each.kind is not Kind.BLANK), variables[0])
    paying = [each for each in variables if each.role in (Role.PAYS, Role.UNKNOWN)]
    for at, label in enumerate(first.cells if paying and first.role is Role.KEY else ()):
        if not label.text.isdecimal() and kind_of(label) is Kind.TEXT and not read_phrase(label.text).settings:
            yield at, first, paying


def _gives_returns(label: Phrase, cells: list[Cell]) -> bool:
    kinds = set(map(kind_of, cells)) - {Kind.BLANK}
    is_return = label.has("rtp", "return") or Token("edge", "house edge") in label.tokens
    return is_return and set() < kinds <= {Kind.SHARE, Kind.NUMBER, Kind.WHOLE} and are_returns(values_of(cells))


def _states_a_fact(cells: list[Cell]) -> bool:
    is_named = read_phrase(cells[0].text).has("rtp", "edge", "max", "min", "cap", "fee", "cost")
    is_plain = len(cells) == 2 and kind_of(cells[1]) is not Kind.LIST
    return is_named and is_plain and bool(declared_in(f"{cells[0].text}: {cells[1].text}"))


def _switched_off(variables: list[Variable]) -> set[int]:
    """Prizes under `enabled: false` are out of the draw. Where most rows are so, it marks something else."""
    for each in variables if any(each.gives_odds for each in variables) else ():
        name = "".join(filter(str.isalpha, each.phrase.text.lower())).removeprefix("is")
        for names, marks in (("enabled", "no"), ("disabled", "yes")):
            if name in words_of(names):
                off = {at for at, cell in enumerate(each.cells) if cell.text.lower() in words_of(marks)}
                return off if 2 * len(off) <= len(each.cells) else set()
    return set()


def _describes_the_others(labels: Variable, at: int, paying: list[Variable], dropped: set[int]) -> bool:
    """A label is no reason by itself: the figures must bear it out."""
    label, cells = read_phrase(labels.cells[at].text), [each.cells[at] for each in paying]
    kinds = set(map(kind_of, cells)) - {Kind.BLANK}
    if Kind.LIST in kinds or paying[-1].column.runs_on:
        return False
    if kinds <= {Kind.TEXT}:  # a remark
        return label.has("total", "half") or labels.kind is not Kind.TEXT
    if kinds == {Kind.SHARE}:
        return paying[0].kind is not Kind.SHARE and ":" not in cells[0].text
    return is_humped(values_of(cells)) or (label.has("total") and all(_sums_up(each, at, dropped) for each in paying))


def _sums_up(variable: Variable, at: int, dropped: set[int]) -> bool:
    """Whether a figure is the sum or the mean of those above it."""
    above = values_of(cell for row, cell in enumerate(variable.cells[:at]) if row not in dropped)
    total = sum(above, Decimal())
    right = (total, total / max(len(above), 1))
    return all(any(abs(value - each) <= abs(each) / 100 for each in right) for value in values_of([variable.cells[at]]))


def fill_merged_cells(variables: list[Variable]) -> None:
    """A merged cell prints its key once for several rows: in the first of them or, on a page, in the middle one."""
    keys = [each for each in variables if each.role is Role.KEY and each.grid.shape == "grid"]
    for outer, inner in reversed(list(pairwise(keys))):
        if all(cell.text for cell in outer.cells):
            continue
        is_at_top = bool(outer.cells[0].text) and outer.cells[0].location.box is None
        starts = [at for at, cell in enumerate(outer.cells) if cell.text] if is_at_top else _restarts(inner.cells)
        cells = list(outer.cells)
        for start, end in pairwise([*starts, len(cells)]):
            labels = list({cell.text: cell for cell in cells[start:end] if cell.text}.values())
            if len(labels) == 1:
                cells[start:end] = labels * (end - start)
        outer.column = Column(outer.column.name, cells)


def _restarts(keys: Sequence[Cell]) -> list[int]:
    """The rows at which an inner key starts over."""
    starts, last = [0], ""
    seen: set[str] = set()
    for at, text in enumerate(cell.text for cell in keys):
        falls = text.isdecimal() and last.isdecimal() and int(text) < int(last)
        if falls or (text in seen and text != last):
            starts.append(at)
            seen.clear()
        if text:
            seen.add(last := text)
    return starts
