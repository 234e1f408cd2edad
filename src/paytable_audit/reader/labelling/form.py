"""The one form that every spelling of a table takes: columns of figures, with the labels around them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from paytable_audit.model.document import Cell, Picture
from paytable_audit.reader.selection import Path
from paytable_audit.reader.text.cells import Kind, common_kind, items_of
from paytable_audit.reader.text.runs import values_of

Section = tuple[Cell, ...]
"""The headings of a page, and then the keys of a tree, that something stands under. Outermost first."""


class Label(NamedTuple):
    """A key that stands over a whole grid."""

    cell: Cell
    is_position: bool = False  # a place in a list, counted from 1, which no file prints


@dataclass(eq=False)
class Column:
    name: Cell  # its header, key or label; blank where it has none
    cells: Sequence[Cell]
    runs_on: Sequence[Sequence[Cell]] = ()  # a list for each row, where the figures have a cell each

    @cached_property
    def kind(self) -> Kind:
        return Kind.LIST if self.runs_on else common_kind(self.cells)

    @cached_property
    def values(self) -> list[Decimal]:
        """Enough of its figures to show their shape: of its first list, if it holds lists."""
        return values_of(self.lists[0] if self.kind is Kind.LIST else self.cells[:100])

    @cached_property
    def lists(self) -> Sequence[Sequence[Cell]]:
        """The figures in each row."""
        return self.runs_on or [items_of(cell) for cell in self.cells]


@dataclass(eq=False)
class Grid:
    """Columns of one length, whose rows go together. A lone list is a grid of one column."""

    columns: list[Column]
    shape: str  # "grid", "lines" or "tree"; or "sentence" for figures that prose only quotes
    section: Section = ()
    labels: tuple[Label, ...] = ()
    group: object = None  # the same for the grids of one tree, or of one run of lines
    path: Path | None = None
    is_list: bool = False  # the order of its rows may mean something
    is_excerpt: bool = False  # "…" stands for some of its rows, or they are not plain figures
    printed_header: list[Cell] = field(default_factory=list)
    lines: Sequence["Line"] = ()  # those that it was found in, which may state facts too

    @property
    def rows(self) -> list[tuple[Cell, ...]]:
        return list(zip(*(column.cells for column in self.columns), strict=True))


@dataclass(eq=False)
class Line:
    """Text that is no part of a grid: a heading, a sentence, a comment, or a field's value."""

    cell: Cell
    section: Section = ()
    name: Cell | None = None  # the field's
    joined: tuple[Cell, ...] = ()  # the lines of the file that it is made of, where there are several
    game: str = ""  # the name in its row of a list of games, where no known word gives it


Block = Grid | Line | Picture


def blank(cell: Cell) -> Cell:
    return cell._replace(text="", doubt=None, heading=0)


def list_grid(name: Cell, figures: Sequence[Cell], shape: str, labels: Sequence[Cell] = ()) -> Grid:
    return Grid([Column(name, figures)], shape, labels=tuple(map(Label, labels)), is_list=True)
