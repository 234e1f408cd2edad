"""Figures whose labels have the same names go together. A series is held by column, since a batch reads millions."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, takewhile
from typing import NamedTuple

from paytable_audit.games.axes import MODE
from paytable_audit.model.document import Cell
from paytable_audit.model.question import Keys
from paytable_audit.model.table import Measure
from paytable_audit.reader.advice import part_of
from paytable_audit.reader.hints import Hints
from paytable_audit.reader.labelling.form import Block, Grid, Label, Line, blank
from paytable_audit.reader.ledger import Ledger
from paytable_audit.reader.roles import rows
from paytable_audit.reader.roles.columns import ODDS, Holds, Role, Variable, corner_of, variables_in
from paytable_audit.reader.roles.labels import Dimension
from paytable_audit.reader.roles.strands import Strand, strands_in_grid, strands_in_lists
from paytable_audit.reader.selection import Path
from paytable_audit.reader.text.cells import Kind, counted_in
from paytable_audit.reader.text.phrases import Phrase, read_phrase
from paytable_audit.reader.text.runs import counts_up
from paytable_audit.reader.text.vocabulary import words_of

Placed = tuple[Grid, Strand]


class Beside(NamedTuple):
    """One chance, weight, return, win or stake for each figure. Blank where a figure has none."""

    holds: Holds
    title: str
    cells: Sequence[Cell]
    is_shared: bool = False  # one cell stands beside a whole row of numbered columns


@dataclass(eq=False)
class Series:
    block: Grid  # the first that it comes from
    strands: list[Strand]
    kin: list[Strand]  # its own, and all others with labels of the same kinds. They stand or fall together
    figures: list[Cell] = field(default_factory=list)
    headers: list[str] = field(default_factory=list)  # the words over each figure, which may give its unit
    lists: list[int] = field(default_factory=list)  # which list each figure is in, if their order may mean something
    dimensions: list[Dimension] = field(default_factory=list)  # outermost first
    beside: list[Beside] = field(default_factory=list)

    @property
    def variables(self) -> list[Variable]:
        return [strand.paid for strand in self.strands]

    @property
    def keys(self) -> list[Variable]:
        return self.strands[0].keys

    @cached_property
    def row_labels(self) -> list[Phrase]:
        """The innermost keys of its first rows."""
        return [read_phrase(cell.text) for key in self.keys[-1:] for cell in key.cells[:100]]

    @property
    def odds(self) -> list[Beside]:
        """The columns that give each figure's odds."""
        return [each for each in self.beside if each.holds in ODDS and not each.is_shared]

    @property
    def is_of_fields(self) -> bool:
        """Whether its mapping holds other things too. It is never priced, since any of those may be a bet."""
        return self.block.shape == "tree" and self.block.is_excerpt

    @cached_property
    def is_called_payouts(self) -> bool:
        """By a word or a sign, and not merely by its form."""
        signs = (Kind.MARKED, Kind.MONEY) if self.odds else (Kind.MARKED,)
        is_called = any(each.role is Role.PAYS or each.kind in signs for each in self.variables)
        return is_called or any(corner.phrase.pays for corner in self.keys[:1])

    @property
    def labels(self) -> Iterator[Cell]:
        keys = (each.cells for each in self.dimensions if not each.is_position and (each.is_within or each.title))
        headers = (strand.paid.column.name for strand in self.strands)
        above = (label.cell for strand in self.strands for label in strand.paid.grid.labels if not label.is_position)
        return chain(self.block.printed_header, headers, above, *keys, *(each.cells for each in self.beside))

    @cached_property
    def part(self) -> Keys:
        """The keys by which a site file would select it, with any lists of keys beside it."""
        paths = [each.grid.path for each in self.variables if each.grid.path is not None]
        paths += [key.grid.path for key in self.keys if key.grid.path is not None]
        shared = takewhile(lambda keys: len(set(keys)) == 1, zip(*paths, strict=False))
        return part_of(chain(self.figures, self.labels), tuple(keys[0] for keys in shared))

    def with_counts_as_odds(self) -> "Series":
        """ "Count" or "Segments" beside a payout may say how often it is won."""
        words = ("count", *words_of("tallied"))
        counts = [each for each in self.dimensions if each.concept in words and each.is_within]
        if len(counts) != 1 or self.odds or counts_up(counts[0].cells):
            return self
        others = [each for each in self.dimensions if each is not counts[0]]
        return replace(self, dimensions=others, beside=[*self.beside, Beside(Measure.WINNERS, *counts[0][:2])])


def series_in(blocks: Sequence[Block], hints: Hints, ledger: Ledger) -> tuple[list[Series], dict[Grid, list[Line]]]:
    """Also returns the rows of each grid that state facts."""
    facts: dict[Grid, list[Line]] = defaultdict(list)
    with_text = {tuple(map(id, block.section)) for block in blocks if isinstance(block, Line)}
    kin: dict[object, list[Strand]] = defaultdict(list)
    together: dict[object, Series] = {}
    for block, strand in _strands_in([block for block in blocks if isinstance(block, Grid)], hints, ledger, facts):
        if hints.selection and all(hints.selection.excluding(cell.location) for cell in strand.paid.cells):
            continue
        kind, sections = _kind_of_labels(strand), tuple(map(id, block.section))
        kin[kind].append(strand)
        while sections and sections not in with_text:
            sections = sections[:-1]  # figures with no field or comment between them have the same facts
        key = kind, sections if block.shape == "tree" else id(strand.paid.grid)
        together.setdefault(key, Series(block, [], kin[kind])).strands.append(strand)
    return [_Joiner(each).joined(hints.selection.path) for each in together.values()], facts


def _strands_in(grids: list[Grid], hints: Hints, ledger: Ledger, facts: dict[Grid, list[Line]]) -> list[Placed]:
    strands: dict[Grid, list[Strand]] = defaultdict(list)
    lists: dict[object, list[Variable]] = defaultdict(list)
    for block in grids:
        if len(block.columns) == 1:
            lists[block.group or block] += variables_in(block, hints)
            continue
        for variables in (variables_in(grid, hints) for grid in rows.upright(block)):
            facts[block] += rows.keep_bets(variables, ledger)
            if variables[0].cells:
                rows.fill_merged_cells(variables)
                strands[block] += strands_in_grid(variables, ledger)
    for strand in chain.from_iterable(map(strands_in_lists, lists.values())):
        strands[strand.paid.grid].append(strand)
    return [(block, strand) for block in grids for strand in strands[block]]


def _kind_of_labels(strand: Strand) -> object:
    grid = strand.paid.grid
    if grid.group is None or (grid.shape != "tree" and not grid.is_list):
        return id(grid)
    is_named = len(grid.columns) == 1 or strand.paid.phrase.pays
    labels = (*grid.labels, Label(strand.paid.column.name)) if is_named else grid.labels
    keys = tuple(key.own_name.text for key in strand.keys)
    return grid.group, grid.is_list, tuple(map(_kind_of_label, labels)), keys


def _kind_of_label(label: Label) -> object:
    """A word for payouts or a game's title is a name that all must share. Any other word, or a number, may vary."""
    phrase = read_phrase(label.cell.text)
    if label.is_position or counted_in(label.cell.text) is not None:
        return label.is_position
    if phrase.counts or (phrase.mode and phrase.numbers):
        return frozenset(phrase.counts)
    if (phrase.pays or phrase.games or phrase.has("next")) and not phrase.mode:
        return phrase.text
    return bool(phrase.text) and "word"


class _Joiner:
    """Lays the strands of a series end to end, and gives each figure the labels and the odds of its row."""

    def __init__(self, series: Series) -> None:
        self._series, self._strands = series, series.strands
        in_lists = any(each.kind is Kind.LIST for each in series.variables) and not series.block.is_list
        self._rows = [self._add_figures(strand, in_lists) for strand in series.strands]

    def _add_figures(self, strand: Strand, in_lists: bool) -> Sequence[int]:
        """Returns the row that each of the strand's figures stands in."""
        series, paid, start = self._series, strand.paid, len(self._series.figures)
        own: Sequence[int] = range(len(paid.cells))
        if in_lists:
            own = [row for row, figures in enumerate(paid.column.lists) for _ in figures]
            series.figures += chain.from_iterable(paid.column.lists)
            series.lists += [start + row for row in own]
        else:
            series.figures += paid.cells
            series.lists += [start] * (len(own) if paid.grid.is_list else 0)
        corner = [key.phrase.text for key in strand.keys[:1] if key.phrase.pays]
        header = f"{paid.phrase.text} ({corner[0]})" if corner else paid.called.text
        series.headers += [paid.phrase.text if paid.phrase.has("money") else header] * len(own)
        return own

    def joined(self, selected: Path) -> Series:
        series, strands, first, above = self._series, self._strands, self._strands[0], ""
        for at, (key, is_position) in enumerate(first.paid.grid.labels):
            phrase = read_phrase(key.text)  # it names a mode if it says nothing else, or if its fellows differ in it
            is_named = selected[-1:] == (key.text,) or (phrase.mode and not phrase.unknown)
            differs = any(each.paid.grid.labels[at].cell.text != key.text for each in series.kin)
            cells = self._over_each(strand.paid.grid.labels[at].cell for strand in strands)
            series.dimensions.append(_of_keys(cells, above, differs or bool(is_named), is_position))
            above = "" if is_position else key.text
        for at, column in enumerate(first.keys):
            cells = self._along(strand.keys[at] for strand in strands)
            series.dimensions.append(_of_column(column, cells, "" if first.keys[1:] else above, first.paid))
        headers = self._over_each(each.name or each.paid.column.name for each in strands)
        series.dimensions.append(_of_headers(series, headers))
        series.beside += self._beside()
        return series

    def _beside(self) -> Iterator[Beside]:
        """The strands' measures go together by what they hold, and by their rank among those that hold the same."""
        paid = self._series.variables
        is_shared = len(paid) > 1 and any(each.labels_bets and not each.phrase.mode for each in paid)
        slots: dict[tuple[Holds, int], dict[int, Variable]] = defaultdict(dict)
        for at, strand in enumerate(self._strands):
            for rank, each in enumerate(strand.beside):
                slots[each.role, [other.role for other in strand.beside[:rank]].count(each.role)][at] = each
        for (holds, _), columns in slots.items():
            owner, *others = columns.values()
            cells = self._along(map(columns.get, range(len(paid))))
            yield Beside(holds, owner.called.text, cells, is_shared and others[:1] == [owner])
        if footer := paid[0].footer:
            cells = self._over_each(each.footer[1] if each.footer else blank(each.column.name) for each in paid)
            yield Beside(Measure.RETURN, footer[0].text, cells)

    def _over_each(self, cells: Iterable[Cell]) -> list[Cell]:
        return list(chain.from_iterable([cell] * len(own) for cell, own in zip(cells, self._rows, strict=True)))

    def _along(self, variables: Iterable[Variable | None]) -> list[Cell]:
        cells: list[Cell] = []
        for variable, strand, own in zip(variables, self._strands, self._rows, strict=True):
            if variable is None:
                cells += [blank(strand.paid.cells[0])] * len(own)
            elif isinstance(own, range):
                cells += variable.cells
            elif list(map(len, variable.column.lists)) == list(map(len, strand.paid.column.lists)):
                cells += chain.from_iterable(variable.column.lists)
            else:
                cells += [variable.cells[row] for row in own]
        return cells


def _of_headers(series: Series, headers: list[Cell]) -> Dimension:
    """A corner that names two things, as "Mines / Gems" does, names the headers too."""
    first = series.strands[0]
    is_a_label = series.block.shape == "lines" and first.paid.phrase.unknown <= 2
    may_name = len(series.strands) > 1 or first.paid.labels_bets or is_a_label
    if may_name and first.keys and not first.keys[0].is_told and (both := corner_of(first.keys[0].phrase)):
        return Dimension(first.keys[0].phrase.text, headers, both[1])
    return Dimension("", headers, first.concept, may_name)


def _of_keys(cells: list[Cell], above: str, may_name: bool, is_position: bool) -> Dimension:
    """The key above may say what these count: `rows: {8: …}`. A function's long name says nothing of its figures."""
    axes, own = read_phrase(above).axes, read_phrase(cells[0].text)
    is_counted = len(axes) == 1 and not is_position and (cells[0].text.isdecimal() or axes == [MODE]) and not own.pays
    if not may_name and own.unknown > 1 and not own.counts:
        cells = list(map(blank, cells[:1])) * len(cells)
    return Dimension("", cells, axes[0] if is_counted else None, may_name, is_position)


def _of_column(key: Variable, cells: list[Cell], above: str, paid: Variable) -> Dimension:
    is_within = paid.kind is not Kind.LIST
    if not key.own_name.text and key.grid.shape == "tree" and not key.is_told:
        return _of_keys(cells, above, may_name=True, is_position=False)._replace(is_within=True)
    concept = "count" if key.role is Role.COUNT else key.concept
    is_leading = key.column is key.grid.columns[0] and len(key.grid.columns) > 1
    may_name = (is_leading or not key.own_name.text or concept is not None) and not (concept == "colour" and is_within)
    return Dimension(key.own_name.text or " ", cells, concept, may_name, is_within=is_within)
