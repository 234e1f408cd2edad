"""Sort a binding's figures into ladders or boards, each under its own terms, and price them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import repeat
from typing import Any

from paytable_audit.games.axes import MODE, UNNAMED
from paytable_audit.games.base import Board, Ladder, SizedBoard
from paytable_audit.games.fixed_odds import FixedOdds
from paytable_audit.games.odds import Odds
from paytable_audit.model.display import plain, quoted
from paytable_audit.model.document import Cell
from paytable_audit.model.place import Remark, UnreadableError
from paytable_audit.model.question import Trouble
from paytable_audit.model.table import Measure, Printed, Rank, Unsure
from paytable_audit.reader import hints
from paytable_audit.reader.advice import FormError, RefusedError
from paytable_audit.reader.binding import Binding
from paytable_audit.reader.hints import Fact
from paytable_audit.reader.ledger import Ledger
from paytable_audit.reader.pricing.beside import Companions, Counts, claim_beside, companions
from paytable_audit.reader.pricing.origin import Origin
from paytable_audit.reader.pricing.prizes import with_ties
from paytable_audit.reader.pricing.runs import Entry, Form, Run
from paytable_audit.reader.pricing.tables import Priced, price
from paytable_audit.reader.pricing.terms import Offer, Offers, Terms
from paytable_audit.reader.pricing.units import Payout, read_payout, read_payouts
from paytable_audit.reader.roles.columns import Role
from paytable_audit.reader.series import Beside
from paytable_audit.reader.text.cells import AMOUNTS, Kind, filled, kind_of
from paytable_audit.reader.text.numbers import evident_mark, read_amount, read_quantity, settle_mark
from paytable_audit.reader.text.phrases import read_phrase
from paytable_audit.reader.text.runs import values_of
from paytable_audit.reader.text.vocabulary import words_of

Setting = dict[str, Any]


class Pricer:
    def __init__(self, binding: Binding, ledger: Ledger, file_mark: Callable[[], str | None]) -> None:
        self.game, self.series, self.axes, self.context = binding.game, binding.series, binding.axes, binding.context
        self.binding, self.ledger, self._file_mark = binding, ledger, file_mark
        self.offers = Offers(self.game, self.context, self.series, self._mark)
        self.in_force = self._settings_in_force()
        self.origin = Origin.of(binding, self.in_force)
        self.run = self.game.run_axis.name if self.game.run_axis else None
        self.refusals: list[tuple[list[Cell], RefusedError]] = []

    def priced(self) -> list[Priced]:
        """A `FormError` ends it all. Other refusals each cost one ladder or board, and are left in `refusals`."""
        found = []
        for setting, rows in self._groups():
            cells = [self.series.figures[row] for row in rows]
            try:
                found += self._price(setting, rows, cells)
            except FormError:
                raise
            except RefusedError as error:
                self.refusals.append((cells, error))
            except UnreadableError as error:
                self.ledger.decline(cells, error.problem)
        return self._with_ties(found)

    def _settings_in_force(self) -> dict[str, Fact]:
        """What headings and flags give of the axes that the table's own labels leave open. They relabel no others."""
        found = {}
        for axis in self.game.axes:
            given, bound = self.context.hints.facts.get(axis.concept), self.axes.get(axis.name)
            if given and bound and given.value not in bound.values:
                message = f"the table's own labels give {axis.noun}, which overrules the {given.rank}'s {given.value}"
                self.ledger.notices.append(Remark(message, self.series.figures[0].location))
            if bound or (self.binding.is_listed and axis is self.game.run_axis):
                continue
            if (word := self.context.word_for(axis)) and (fact := self.context.setting(word)):
                found[axis.name] = fact
            elif axis.is_mode:
                found[axis.name] = Fact(UNNAMED, Rank.DEFAULT)
        return found

    @cached_property
    def _form(self) -> Form:
        series, facts = self.series, map(self.context.peek, (hints.HALF, hints.STARTS_AT, hints.ORDER))
        half, start, order = (fact and fact.value for fact in facts)
        if hints.HALF not in self.context.hints.facts:
            titles = [*(dimension.title for dimension in series.dimensions), series.headers[0]]
            half = next(filter(None, (read_phrase(title).half for title in titles)), half)
        modes = self.axes.get(self.game.mode_axis.name) if self.game.mode_axis else None
        kin = [strand.paid.values for strand in series.kin] if self.binding.is_listed else []
        return Form(
            is_listed=self.binding.is_listed,
            is_counted=any(bound.word == "count" for bound in self.axes.values()),
            has_every_figure=len(series.strands) == 1 and not series.variables[0].labels_bets,
            shortest_paying=min(map(len, filter(any, kin)), default=0),
            all_open_with_one=len(kin) > 2 and all(1 in each[:1] for each in kin),
            modes=list(filter(None, dict.fromkeys(modes.values))) if modes else [],
            half=half,
            starts_at=start,
            order=order,
        )

    def _groups(self) -> Iterator[tuple[Setting, list[int]]]:
        """The rows of each ladder or board, with its setting. A list is one by itself."""
        game, series = self.game, self.series
        columns = {name: bound.values for name, bound in self.axes.items() if name != self.run}
        if isinstance(game, Board) and game.has_row_bets:  # several rows may price one bet
            quotes = map(game.quotes_in, columns[game.keys[0]], (cell.text for cell in series.figures), repeat({}))
            columns[game.keys[0]] = [own[0].bet if own else "" for own in quotes]
        if claims := self.binding.meanings.known.get(hints.CLAIM):
            columns[hints.CLAIM] = [claim or False for claim in claims.values]
        is_by_list = self.binding.is_listed or (series.lists and not columns)
        lists = series.lists if is_by_list else [0] * len(series.figures)
        groups: dict[tuple[Any, ...], list[int]] = defaultdict(list)
        for row, key in enumerate(zip(*columns.values(), lists, strict=True)):
            groups[key].append(row)
        fixed = {name: fact.value for name, fact in self.in_force.items()}
        return ((fixed | dict(zip(columns, key, strict=False)), rows) for key, rows in groups.items())

    def _check_labels(self, setting: Setting, first: int) -> None:
        for name in (name for name, value in setting.items() if value is None):
            raise UnreadableError(*self._unlabelled(name, first)[:2])
        if self._stray_outcome:
            raise UnreadableError(*self._stray_outcome[:2])

    @cached_property
    def _stray_outcome(self) -> Remark | None:
        """A row that lacks its setting may be an outcome of any board whose outcomes run as the rows do."""
        outcomes = self.axes.get(self.run or "")
        for name, bound in self.axes.items() if isinstance(self.game, Board) and not self.binding.is_listed else ():
            may_stray = self._form.has_every_figure or (outcomes and outcomes.is_within == bound.is_within)
            rows = (row for row, value in enumerate(bound.values) if value is None and self.series.figures[row].text)
            for row in rows if may_stray and bound is not outcomes else ():
                return self._unlabelled(name, row)
        return None

    def _places(self, setting: Setting, rows: list[int]) -> Iterable[Any]:
        name = self.game.keys[0] if self.game.has_row_bets else self.run or ""
        return map(self.axes[name].values.__getitem__, rows) if name in self.axes else repeat(setting.get(name))

    def _placed(self, entries: list[Entry], rows: list[int]) -> list[Entry]:
        """Less the rungs that have no number. A board that has lost an outcome must not be judged on the rest."""
        if self.run not in self.axes or None not in self.axes[self.run].values:
            return entries
        for row, entry in zip(rows, entries, strict=True):
            if entry.place is None and entry.payout is not None:
                if isinstance(self.game, Board):
                    raise UnreadableError(*self._unlabelled(self.run, row)[:2])
                self.ledger.decline([entry.cell], self._unlabelled(self.run, row))
        return [entry for entry in entries if entry.place is not None]

    def _unlabelled(self, name: str, row: int) -> Remark:
        label = source.cells[row] if (source := self.axes[name].source) else self.series.figures[row]
        cause = f"the label {quoted(label.text)} does not give" if label.text else "this row lacks"
        noun = next(axis.noun for axis in self.game.all_axes if axis.name == name)
        return Remark(label.doubt or f"{cause} {noun}; correct it, or set it aside", label.location)

    def _price(self, setting: Setting, rows: list[int], cells: list[Cell]) -> list[Priced]:
        game = self.game
        rows, cells = self._selected(rows, cells) if self.context.hints.selection else (rows, cells)
        if not cells or not (self._form.has_every_figure or filled(cells)):
            return []
        self._check_labels(setting, rows[0])
        claim = next(filter(None, (claim_beside(game, each, rows) for each in self.series.beside)), None)
        size = {}  # a whole board gives it by its length, and a claim may be made for that size
        if isinstance(game, SizedBoard) and (self.binding.is_listed or not game.sparse):
            size[game.size_axis.name] = len(filled(cells)) - game.extra_outcomes
        offer = self.offers.of(size | setting, rows[0], claim)
        beside = companions(game, self._beside, rows, lambda: self._counts(offer, cells))
        self.ledger.notices += beside.unchecked
        payouts, terms = self._payouts(rows, cells, offer)
        entries = self._placed(list(map(Entry, cells, payouts, self._places(setting, rows), beside.each)), rows)
        given = self._step_chance(setting, rows[0], offer, beside)
        whole = (*beside.whole, *self._overall_odds(offer, rows))
        run = Run(game, offer.grid, {**setting, **offer.grid}, entries, self._form, offer.unit, given, whole)
        return price(run, terms, self.origin, self.ledger)

    def _selected(self, rows: list[int], cells: list[Cell]) -> tuple[list[int], list[Cell]]:
        """Less those that a site file leaves out. A board is never judged on a part of its figures."""
        excluding = self.context.hints.selection.excluding
        kept = {row: cell for row, cell in zip(rows, cells, strict=True) if cell.text and not excluding(cell.location)}
        if len(kept) == len(filled(cells)):
            return rows, cells
        if all(kind_of(cell) is Kind.BLANK for cell in kept.values()):
            return [], []
        if self.binding.is_listed or (isinstance(self.game, Board) and not self.game.has_row_bets):
            cause = "the site file leaves out some of these figures, and the rest make no whole bet"
            raise RefusedError(Trouble.UNEXPLAINED, cause)
        return list(kept), list(kept.values())

    def _counts(self, offer: Offer, cells: list[Cell]) -> Counts:
        sizes = map(self.context.peek, words_of("tallied"))
        stated = self.context.term(hints.TICKETS, self.game, offer.bets) or next(filter(None, sizes), None)
        own = self.game.equal_outcomes(offer.grid) if isinstance(self.game, Board) else None
        has_losses = 0 in values_of(cells) or not AMOUNTS.issuperset(map(kind_of, cells))
        is_whole = len(self.series.keys) <= 2 if self.game.has_row_bets else has_losses
        return Counts(own or (stated and stated.value), is_whole, stated is not None and stated.rank is Rank.SITE_FILE)

    @cached_property
    def _mark(self) -> str | None:
        """The decimal mark: as stated, as the payouts or their neighbours prove it, or as the rest of the file does."""
        beside = (cell for each in self.series.beside for cell in each.cells)
        return self._mark_of(self.series.figures) or settle_mark(beside) or self._file_mark()

    @cached_property
    def _beside(self) -> list[tuple[Beside, str | None]]:
        return [(each, self._mark_of(each.cells) or self._mark) for each in self.series.beside]

    def _mark_of(self, cells: Sequence[Cell]) -> str | None:
        return self.context.hints.decimal_mark or settle_mark(cells) or evident_mark(cells)

    def _payouts(self, rows: list[int], cells: list[Cell], offer: Offer) -> tuple[Sequence[Payout], Terms]:
        """The figures in their unit, which may be given for each row."""
        per = offer.terms.get(hints.PER)
        is_settled = (per and per.rank > Rank.FLAG) or read_phrase(self.series.headers[rows[0]]).has("multiplier")
        for stakes in (each.cells for each in self.series.beside if each.holds is Role.STAKE and not is_settled):
            units = [offer.unit._replace(per=read_amount(stakes[row], self._mark)) for row in rows]
            per = Fact(units[0].per, Rank.DECLARED, stakes[rows[0]].location)
            return list(map(read_payout, cells, units)), offer.terms | {hints.PER: per}
        if offer.unit.sign == "$" and not per:
            nearby = offer.terms.get(hints.STAKE_NEARBY)
            answers = ({hints.PER: stake} for stake in dict.fromkeys(["1", plain(nearby.value) if nearby else "1"]))
            cause = "these wins are in money, and the stake that wins them is stated nowhere"
            raise RefusedError(Trouble.UNSTATED, cause, *answers)
        return read_payouts(cells, offer.unit), offer.terms

    def _step_chance(self, setting: Setting, row: int, offer: Offer, beside: Companions) -> Odds:
        """From the site file, the ladder's label, a column with one chance for it all, or its heading."""
        if self.game.mode_axis is None or not isinstance(self.game, Ladder):
            return ()
        stated, mode = self.context.hints.step_chances, setting[self.game.mode_axis.name]
        if given := stated.get(mode) or stated.get(UNNAMED):
            return (given,)
        where, labelled = self.series.figures[row].location, self.binding.meanings.known.get(hints.CHANCE)
        if labelled and labelled.values[row]:
            return (read_quantity(Cell(labelled.values[row], where), None),)
        if chances := [each.quantity for each in beside.whole if each.kind is Measure.CHANCE]:
            return (chances[0],)
        heading = self.context.around.get(MODE)
        fact = self.context.setting(hints.CHANCE) if not heading or heading.value == mode else None
        fact = fact or self.context.term(hints.CHANCE, self.game, offer.bets)
        return (read_quantity(Cell(fact.value, fact.location or where), None),) if fact else ()

    def _overall_odds(self, offer: Offer, rows: list[int]) -> Iterator[Printed]:
        """The chance of any prize, where a sentence gives it beside a table of one ticket."""
        if isinstance(self.game, SizedBoard) and self.game.sparse and len(rows) == len(self.series.figures):
            for each in self.context.beside(hints.OVERALL_ODDS, self.game, offer.bets)[:1]:
                chance = read_quantity(Cell(each.value, each.location), self._mark)
                yield Printed(Measure.CHANCE, "overall odds", chance)

    def _with_ties(self, priced: list[Priced]) -> list[Priced]:
        """Where a tie gives the stake back and no row gives its chance, a return is only the least that it can be."""
        if not isinstance(self.game, FixedOdds) or not (stated := self.context.reaching(hints.TIE, self.game, {})):
            return priced
        if tied := with_ties(self.game, [bet for each in priced for bet in each.bets], stated[0].sentence):
            return [each._replace(bets=[tied.get(bet.key, bet) for bet in each.bets]) for each in priced]
        unsure = Fact((Unsure(hints.TIE, None, stated[0].sentence, stated[0].location),), Rank.SUGGESTED)
        return [each._replace(terms={hints.UNSURE: unsure} | each.terms) for each in priced]
