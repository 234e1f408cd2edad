"""One way to read a block. It is held by column, since a batch reads millions of figures."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from paytable_audit.model.document import Cell
from paytable_audit.model.place import Location, Remark
from paytable_audit.model.table import Measure
from paytable_audit.reader.facts.fields import Field
from paytable_audit.reader.selection import Path, selector_of


class Dimension(NamedTuple):
    """One label for each figure: a column of keys, a row of headers, or a level of a tree."""

    title: str
    labels: Sequence[Cell]
    concept: str | None = None  # what its title says that the labels count or name
    may_name: bool = True  # whether a word that we do not know may be the name of a mode
    is_implied: bool = False  # positions in a list, which count only what a site file says they do


class Beside(NamedTuple):
    """One chance, weight, return or win for each figure."""

    measure: Measure
    title: str
    cells: Sequence[tuple[Cell, ...]]  # one cell each, or a list for each list
    is_shared: bool = False  # one cell stands beside a whole row of numbered columns


class Spare(NamedTuple):
    """Cells that are no payouts if this reading is right."""

    reason: str
    cells: Sequence[Cell]


class Unplaced(NamedTuple):
    """Cells that this reading cannot place."""

    problem: Remark
    cells: Sequence[Cell]


@dataclass
class Proposal:
    shape: str
    figures: Sequence[tuple[Cell, ...]]  # one cell each, or a whole list each
    dimensions: list[Dimension]
    headers: Sequence[str] = ()  # the words over each figure, which may give its unit
    is_listed: bool = False
    says_it_pays: bool = False  # by a word or a sign, and not merely by its form
    is_nested: bool = False  # its dimensions come outermost first
    has_every_figure: bool = False  # so a blank is a figure that is missing, and not a bet that is not offered
    is_excerpt: bool = False  # "…" stands for some of its rows
    opens_with_stake: bool = False  # its lists begin with what is paid before anything is risked
    beside: list[Beside] = field(default_factory=list)
    stakes: Sequence[Cell] = ()
    spare: list[Spare] = field(default_factory=list)
    unplaced: list[Unplaced] = field(default_factory=list)
    headings: list[Cell] = field(default_factory=list)
    fields: tuple[tuple[Field, ...], ...] = ()
    path: Path | None = None
    excuse: str | None = None  # why these are no payouts, though they are called so
    obstacle: tuple[str, str] | None = None  # why it cannot stand, and the site-file keys that would mend that

    @property
    def location(self) -> Location:
        return self.figures[0][0].location

    @property
    def odds(self) -> list[Beside]:
        """The columns that give each figure's odds."""
        return [each for each in self.beside if each.measure.is_odds and not each.is_shared]

    def figure_cells(self) -> list[Cell]:
        return list(chain.from_iterable(self.figures))

    def label_cells(self) -> Iterator[Cell]:
        labels = (each.labels for each in self.dimensions if not each.is_implied)
        beside = (chain.from_iterable(each.cells) for each in self.beside)
        return chain(self.headings, self.stakes, *labels, *beside)

    @cached_property
    def selector(self) -> str:
        return selector_of(chain(self.figure_cells(), self.label_cells()), self.path)
