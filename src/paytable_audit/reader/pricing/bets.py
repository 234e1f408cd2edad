"""Sort a binding's figures into ladders or boards, each under its own terms, and price them."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import chain, repeat
from typing import Any

from paytable_audit.games.axes import MODE, UNNAMED
from paytable_audit.games.base import Board, Ladder, SizedBoard
from paytable_audit.games.odds import Odds
from paytable_audit.model.display import quoted
from paytable_audit.model.document import Cell
from paytable_audit.model.place import Remark, UnreadableError
from paytable_audit.model.table import Measure, Rank
from paytable_audit.reader import hints
from paytable_audit.reader.advice import RefusedError
from paytable_audit.reader.binding.axes import word_in_force
from paytable_audit.reader.choice import Binding
from paytable_audit.reader.facts.context import Context
from paytable_audit.reader.hints import Fact
from paytable_audit.reader.ledger import Ledger
from paytable_audit.reader.pricing.beside import Column, Companions, companions
from paytable_audit.reader.pricing.origin import Origin
from paytable_audit.reader.pricing.series import Entry, Form, Series
from paytable_audit.reader.pricing.tables import Priced, price
from paytable_audit.reader.pricing.terms import Offer, Offers, Terms, unstated_stake, with_stake_of_mode
from paytable_audit.reader.pricing.units import Payout, read_payout, read_payouts
from paytable_audit.reader.text.cells import AMOUNTS, filled, kind_of
from paytable_audit.reader.text.numbers import evident_mark, read_amount, read_quantity, settle_mark
from paytable_audit.reader.text.phrases import read_phrase
from paytable_audit.reader.text.runs import values_of
from paytable_audit.reader.text.vocabulary import words_of

Setting = dict[str, Any]


class Pricer:
    def __init__(self, binding: Binding, context: Context, ledger: Ledger, file_mark: Callable[[], str | None]) -> None:
        self.game, self.proposal, self.axes = binding.game, binding.proposal, binding.axes
        self.labels, self.context, self.ledger, self.file_mark = binding.said.labels, context, ledger, file_mark
        self.cells = self.proposal.figure_cells()
        self.offers = Offers(self.game, context, self.cells)
        self.in_force = self._settings_in_force()
        self.origin = Origin.of(binding, context, self.in_force)
        self.run = self.game.run_axis.name if self.game.run_axis else None
        self.form = self._form()

    def priced(self) -> Iterator[Priced]:
        self.ledger.notices += self._overruled()
        for setting, rows in self._groups():
            cells = [cell for row in rows for cell in self.proposal.figures[row]]
            try:
                if priced := self._price(setting, rows, cells):
                    yield priced
            except RefusedError as error:
                self.ledger.refuse(cells, error.about(cells[0].location, self.origin.selector), error.kind)
            except UnreadableError as error:
                self.ledger.decline(cells, error.problem)

    def _overruled(self) -> Iterator[Remark]:
        """A setting from a flag or a site file does not relabel figures that have labels of their own."""
        for axis in self.game.axes:
            given, bound = self.context.hints.facts.get(axis.concept), self.axes.get(axis.name)
            if given and bound and given.value not in bound.values:
                message = f"the table's own labels give {axis.noun}, which overrules the {given.rank}'s {given.value}"
                yield Remark(message, self.proposal.location)

    def _settings_in_force(self) -> dict[str, Fact]:
        """What headings and flags give of the axes that the table's own labels leave open."""
        found = {}
        for axis in self.game.axes:
            is_open = axis.name not in self.axes and not (self.proposal.is_listed and axis is self.game.run_axis)
            if is_open and (word := word_in_force(axis, self.context)) and (fact := self.context.setting(word)):
                found[axis.name] = fact
            elif is_open and axis.is_mode:
                found[axis.name] = Fact(UNNAMED, Rank.DEFAULT)
        return found

    def _form(self) -> Form:
        titles = [*(dimension.title for dimension in self.proposal.dimensions), self.proposal.headers[0]]
        own_half = next(filter(None, (read_phrase(title).half for title in titles)), None)
        half, start, order = map(self.context.peek, (hints.HALF, hints.STARTS_AT, hints.ORDER))
        is_half_given = hints.HALF in self.context.hints.facts
        modes = self.axes.get(self.game.mode_axis.name) if self.game.mode_axis else None
        return Form(
            is_listed=self.proposal.is_listed,
            is_counted=any(bound.word == "count" for bound in self.axes.values()),
            has_every_figure=self.proposal.has_every_figure,
            opens_with_stake=self.proposal.opens_with_stake,
            modes=list(filter(None, dict.fromkeys(modes.values))) if modes else [],
            half=half.value if half and (is_half_given or not own_half) else own_half,
            starts_at=start.value if start else None,
            order=order.value if order else None,
        )

    def _groups(self) -> Iterator[tuple[Setting, list[int]]]:
        """The rows of each ladder or board, with its setting. A list is one by itself."""
        columns = {name: bound.values for name, bound in self.axes.items() if name != self.run}
        if hints.CLAIM in self.labels:
            columns[hints.CLAIM] = [claim or False for claim in self.labels[hints.CLAIM]]
        apart = range(len(self.proposal.figures)) if self.proposal.is_listed else repeat(0, len(self.proposal.figures))
        groups: dict[tuple[Any, ...], list[int]] = defaultdict(list)
        for row, key in enumerate(zip(*columns.values(), apart, strict=True)):
            groups[key].append(row)
        fixed = {name: fact.value for name, fact in self.in_force.items()}
        return ((fixed | dict(zip(columns, key, strict=False)), rows) for key, rows in groups.items())

    def _price(self, setting: Setting, rows: list[int], cells: list[Cell]) -> Priced | None:
        if not self.proposal.has_every_figure and not filled(cells):
            return None
        if None in setting.values():
            name = next(name for name, value in setting.items() if value is None)
            raise UnreadableError(*self._unlabelled(name, rows[0])[:2])
        beside = companions(self.game, self._columns(setting, cells), rows, len(cells))
        self.ledger.notices += beside.unchecked
        offer = self.offers.of(self._sized(setting, cells), self.proposal.headers[rows[0]], cells[0], beside.claim)
        payouts, terms = self._payouts(setting, rows, cells, offer)
        entries = self._entries(setting, rows, cells, payouts, beside)
        given = self._step_chance(setting, rows[0], beside)
        series = Series(
            self.game, offer.grid, {**setting, **offer.grid}, entries, self.form, given, tuple(beside.whole)
        )
        return price(series, terms, self.origin, self.ledger)

    @cached_property
    def _mark(self) -> str | None:
        """The decimal mark: as stated, as the payouts or their neighbours prove it, or as the rest of the file does."""
        beside = (cell for each in self.proposal.beside for cells in each.cells for cell in cells)
        return self._own_mark(self.cells) or settle_mark(beside) or self.file_mark()

    def _own_mark(self, cells: list[Cell]) -> str | None:
        return self.context.hints.decimal_mark or settle_mark(cells) or evident_mark(cells)

    @cached_property
    def _beside(self) -> list[Column]:
        columns = self.proposal.beside
        return [Column(each, self._own_mark(list(chain.from_iterable(each.cells))) or self._mark) for each in columns]

    def _columns(self, setting: Setting, cells: list[Cell]) -> list[Column]:
        """The columns beside one series, knowing what their counts are out of."""
        if not self._beside or all(each.measure is Measure.CHANCE for each in self.proposal.odds):
            return self._beside
        sizes = map(self.context.peek, words_of("tallied"))
        stated = self.context.term(hints.TICKETS, self.offers.scope(setting)) or next(filter(None, sizes), None)
        if self.game.has_row_bets:
            is_whole = len(self.proposal.dimensions) <= 1
        else:
            is_whole = 0 in values_of(cells) or not AMOUNTS.issuperset(map(kind_of, cells))
        tickets, is_told = (stated.value, stated.rank is Rank.SITE_FILE) if stated else (None, False)
        return [Column(column.beside, column.mark, tickets, is_whole, is_told) for column in self._beside]

    def _unlabelled(self, name: str, row: int) -> Remark:
        source = self.axes[name].source
        label = source.labels[row] if source else self.proposal.figures[row][0]
        noun = next(axis.noun for axis in self.game.all_axes if axis.name == name)
        cause = f"the label {quoted(label.text)} does not give {noun}" if label.text else f"this row lacks {noun}"
        return Remark(label.doubt or f"{cause}; correct it, or ignore it in a site file", label.location)

    def _sized(self, setting: Setting, cells: list[Cell]) -> Setting:
        """A whole board gives its size by its length, and a claim may be made for that size."""
        if not isinstance(self.game, SizedBoard) or self.game.sparse:
            return setting
        return {self.game.size_axis.name: len(filled(cells)) - self.game.extra_outcomes} | setting

    def _payouts(
        self, setting: Setting, rows: list[int], cells: list[Cell], offer: Offer
    ) -> tuple[Sequence[Payout], Terms]:
        """The figures in their unit, which may be given for each row."""
        terms, _, unit = with_stake_of_mode(offer, self.game, setting, self.context.hints)
        per = terms.get(hints.PER)
        is_staked = self.proposal.stakes and not read_phrase(self.proposal.headers[rows[0]]).has("multiplier")
        if is_staked and not (per and per.rank > Rank.FLAG):
            stakes = [self.proposal.stakes[row] for row in rows for _ in self.proposal.figures[row]]
            units = [unit._replace(per=read_amount(stake, self._mark)) for stake in stakes]
            per = Fact(units[0].per, Rank.DECLARED, stakes[0].location)
            return list(map(read_payout, cells, repeat(self._mark), units)), terms | {hints.PER: per}
        if unit.sign == "$" and not per:
            raise unstated_stake()
        return read_payouts(cells, self._mark, unit), terms

    def _entries(
        self, setting: Setting, rows: list[int], cells: list[Cell], payouts: Sequence[Payout], beside: Companions
    ) -> list[Entry]:
        if self.run is None or self.proposal.is_listed:
            return list(map(Entry, cells, payouts, repeat(None), beside.each))
        bound = self.axes.get(self.run)
        places = [bound.values[row] for row in rows] if bound else [setting.get(self.run)] * len(cells)
        entries = list(map(Entry, cells, payouts, places, beside.each))
        if None not in places:
            return entries
        for row, entry in zip(rows, entries, strict=True):
            if entry.place is None and entry.payout is not None:
                if isinstance(self.game, Board):  # a board that has lost an outcome must not be judged on the rest
                    raise UnreadableError(*self._unlabelled(self.run, row)[:2])
                self.ledger.decline([entry.cell], self._unlabelled(self.run, row))
        return [entry for entry in entries if entry.place is not None]

    def _step_chance(self, setting: Setting, row: int, beside: Companions) -> Odds:
        """From the site file, the ladder's label, a column with one chance for it all, or its heading."""
        if self.game.mode_axis is None or not isinstance(self.game, Ladder):
            return ()
        stated, mode = self.context.hints.step_chances, setting[self.game.mode_axis.name]
        if given := stated.get(mode) or stated.get(UNNAMED):
            return (given,)
        where = self.proposal.figures[row][0].location
        if hints.CHANCE in self.labels and self.labels[hints.CHANCE][row]:
            return (read_quantity(Cell(self.labels[hints.CHANCE][row], where), None),)
        if chances := [each.quantity for each in beside.whole if each.kind is Measure.CHANCE]:
            return (chances[0],)
        fact = None if self._is_outside_heading(mode) else self.context.setting(hints.CHANCE)
        fact = fact or self.context.term(hints.CHANCE, self.offers.scope(setting))
        return (read_quantity(Cell(fact.value, fact.location or where), None),) if fact else ()

    def _is_outside_heading(self, mode: str) -> bool:
        """Whether the table's own labels give another mode than the one that its heading speaks of."""
        around, axis = self.context.around.get(MODE), self.game.mode_axis
        return bool(around and axis and axis.name in self.axes and around.value != mode)
