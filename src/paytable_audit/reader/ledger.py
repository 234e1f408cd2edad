"""Every number in a file is used, set aside for a reason, or unread.

The ledger is told what became of figures, and then goes through the document itself to find the rest. It knows no
shape, so no shape can hide a figure from it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cached_property

from paytable_audit.model.display import listing
from paytable_audit.model.document import Cell, Document
from paytable_audit.model.place import Location, Remark, Remedy, SetAside
from paytable_audit.model.table import Bet, Figure
from paytable_audit.model.tally import Mark, Tally, mark_of, numbers_in
from paytable_audit.reader.neighbours import Group, cells_of, groups_of
from paytable_audit.reader.selection import Selection, ignoring_lines, selector_of, site_lines
from paytable_audit.reader.suspicion import pictures_in, quotes_a_run, reason_for, suspects
from paytable_audit.reader.text.cells import Kind, kind_of
from paytable_audit.reader.text.numbers import tidy
from paytable_audit.reader.text.runs import values_of

_DIGITS = re.compile(r"\d+")
_REPEAT = 3  # figures; fewer match a ladder by chance


class Ledger:
    def __init__(self) -> None:
        self.notices: list[Remark] = []
        self._problems: dict[str, dict[Location, Remark]] = {}  # by cause
        self._payouts: list[Figure] = []
        self._labels: list[Cell] = []
        self._unread: set[Mark] = set()
        self._aside: dict[Mark, str] = {}
        self._explained: dict[Location, tuple[Remark, str]] = {}
        self._refused: list[tuple[Sequence[Cell], Remark, str]] = []
        self._read: list[Bet] = []

    @property
    def problems(self) -> list[Remark]:
        return [_merged(*same.values()) for same in self._problems.values()]

    def use_payouts(self, bets: Sequence[Bet]) -> None:
        self._read += bets
        self._payouts += [figure for bet in bets for figure in bet.figures]

    def use(self, cells: Iterable[Cell]) -> None:
        """Keys, headers and the figures that are checked beside the payouts."""
        self._labels += cells

    def set_aside(self, cells: Iterable[Cell], reason: str) -> None:
        for cell in cells:
            self._aside[mark_of(cell)] = reason

    def decline(self, cells: Iterable[Cell], problem: Remark, cause: str | None = None) -> None:
        """One cause gives one message."""
        self._unread.update(map(mark_of, cells))
        self._problems.setdefault(cause or problem.message, {}).setdefault(problem.location, problem)

    def refuse(self, cells: Sequence[Cell], problem: Remark, cause: str) -> None:
        """Payouts whose bets are unknown. They are unread, unless they only repeat some that were read."""
        self._refused.append((cells, problem, cause))

    def explain(self, cells: Iterable[Cell], problem: Remark, cause: str, selector: str) -> None:
        """What to say of these cells if they turn out to be unread."""
        problem = problem._replace(message=f"{problem.message}, or {_or_ignore(problem.location, selector)}")
        self._explained.update((cell.location.cell, (problem, cause)) for cell in cells)

    def close(self, document: Document, selection: Selection, relied_on: Collection[Location]) -> Tally:
        """`relied_on` are the places of the statements that gave a table one of its facts."""
        self._settle_refusals()
        cells = cells_of(document)
        left = self._unaccounted(cells)
        open_cells = set(map(mark_of, left))
        for cell in left if selection else ():
            if reason := selection.excluding(cell.location):
                open_cells.discard(mark_of(cell))
                if cell.location in relied_on and not quotes_a_run(cell):
                    self.use([cell])
                else:
                    self.set_aside([cell], reason)
        for group in groups_of(document) if open_cells else ():
            self._examine(group, open_cells, relied_on)
        for picture, message in pictures_in(document):
            if not selection.excluding(picture.location):
                advice = _or_ignore(picture.location, selector_of([picture]))
                self.decline([], Remark(f"{message}, or {advice}", picture.location))
        for cell in (cell for cell in left if mark_of(cell) in open_cells):
            if cell.location in relied_on:
                self.use([cell])
            else:
                self.set_aside([cell], reason_for(cell))
        doubted = tuple(cell for cell in cells if cell.doubt and cell.location.ocr)
        return replace(self.tally(document.set_aside), doubted=doubted)

    def _settle_refusals(self) -> None:
        for cells, problem, cause in self._refused:
            if self._is_repeat(cells):
                self.set_aside(cells, "repeats payouts that were read")
            else:
                self.decline(cells, problem, cause)
        self._refused = []

    def tally(self, unseen: Sequence[SetAside] = ()) -> Tally:
        """A payout counts as used whatever else was said of it, and a label only if nothing else was."""
        others = self._unread | self._aside.keys()
        paid = set(map(mark_of, self._payouts)) if others else set()
        labels = [cell for cell in self._labels if mark_of(cell) not in others] if others else self._labels
        aside = [*unseen, *(SetAside(why, *mark) for mark, why in self._aside.items() if mark not in paid)]
        counted = tuple((each, numbers) for each in aside if (numbers := numbers_in(each.text)))
        return Tally((*self._payouts, *labels), frozenset(self._unread - paid), counted)

    def _unaccounted(self, cells: list[Cell]) -> list[Cell]:
        """The cells with a number of which nothing has been said, either as a whole or piece by piece."""
        labels = set(map(id, self._labels))  # most are the document's own cells and places, and need not be compared
        paid = {id(figure.location): figure.text for figure in self._payouts}
        left = [c for c in cells if id(c) not in labels and paid.get(id(c.location)) != c.text and _may_count(c)]
        if not left:
            return []
        known = {*map(mark_of, self._payouts), *map(mark_of, self._labels), *self._unread, *self._aside}
        left = [cell for cell in left if mark_of(cell) not in known]
        pieces: dict[Location, Counter[str]] = {cell.location: Counter() for cell in left}
        for text, location in known:
            if location.cell in pieces:
                pieces[location.cell].update(_digits(text))
        places = {location.cell for _, location in known}
        return [c for c in left if c.location not in places or Counter(_digits(c.text)) - pieces[c.location]]

    @cached_property
    def _payout_places(self) -> set[Location]:
        return {figure.location.cell for figure in self._payouts}

    def _examine(self, group: Group, open_cells: set[Mark], relied_on: Collection[Location]) -> None:
        own = [cell for cell in group.cells if mark_of(cell) in open_cells]
        if not own:
            return
        is_beside = any(cell.location in self._payout_places for cell in (*group.cells, *group.alongside))
        if len(group.cells) > 1:
            own = [cell for cell in own if cell.location not in relied_on]
        is_beside = is_beside and not (group.is_text and own and own[0].location in relied_on)
        run = suspects(group, own, is_beside)
        if not run:
            return
        places = {cell.location.cell for cell in run}
        whole = [cell for cell in own if cell.location in places]
        open_cells.difference_update(map(mark_of, whole))
        if not is_beside and self._is_repeat(run):
            self.set_aside(whole, "repeats payouts that were read")
        else:
            self.decline(whole, *self._explained.get(run[0].location.cell) or _unexplained(run, group, is_beside))

    def _is_repeat(self, cells: Sequence[Cell]) -> bool:
        """Whether these figures stand, in this order, in one ladder or board that was read."""
        cells = [cell for cell in cells if kind_of(cell) is not Kind.BLANK]
        values = values_of(cells)
        if len(set(values)) < _REPEAT or len(values) < len(cells):
            return False
        series: dict[object, list[Decimal]] = defaultdict(list)
        for at, bet in enumerate(self._read):
            series[at if bet.figures[1:] else bet.key[:-1]] += [figure.value for figure in bet.figures]
        rest = (iter(figures) for figures in series.values())
        return any(all(any(_is_same(value, figure) for figure in figures) for value in values) for figures in rest)


def _merged(first: Remark, *others: Remark) -> Remark:
    places = dict.fromkeys(other.location.within_file for other in others if other.location.cell != first.location.cell)
    more = f". The same goes for {listing((f'({place})' for place in places), most=4)}" if places else ""
    return first._replace(message=first.message + more)


def _digits(text: str) -> list[str]:
    return _DIGITS.findall(tidy(text))


def _is_same(printed: Decimal, read: Decimal) -> bool:
    return printed == read or (printed >= 100 and printed == printed.to_integral_value() and abs(printed - read) < 1)


def _may_count(cell: Cell) -> bool:
    return bool(_DIGITS.search(cell.text) or cell.doubt) or kind_of(cell) is Kind.DAMAGED


def _or_ignore(where: Location, selector: str) -> str:
    return f"say why it is no payout table: {ignoring_lines(where.file, selector)}"


def _unexplained(run: Sequence[Cell], group: Group, is_beside: bool) -> tuple[Remark, str]:
    where, selector = run[0].location, selector_of(run, group.path)
    if run[0].doubt:
        return Remark(f"{run[0].doubt}, or in a site file {_or_ignore(where, selector)}", where), run[0].doubt
    shown = ", ".join(cell.text[:20] for cell in run[:3]) + ", …" * bool(run[3:])
    why = "stand beside payouts that were read" if is_beside else "may be payouts"
    return Remark(
        f"these figures ({shown}) {why}, but nothing says which bets they price; in a site file, select them and add "
        f"their game and setting: {site_lines(where.file, selector, 'game: GAME')}, or {_or_ignore(where, selector)}",
        where,
        Remedy(f"these figures ({shown}) {why}, but nothing says which bets they price", "game: GAME", selector),
    ), group.block
