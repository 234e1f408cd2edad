"""Take one document through the reader's steps, until each series is priced, set aside or unread."""

from collections import defaultdict
from dataclasses import replace
from functools import cached_property
from pathlib import PurePath

from paytable_audit.games.worded import VARIANT
from paytable_audit.model.document import Document, Part
from paytable_audit.reader import suspicion
from paytable_audit.reader.advice import FormError, RefusedError
from paytable_audit.reader.binding import Binding, explained
from paytable_audit.reader.choice import by_printed_odds, choose
from paytable_audit.reader.facts.context import Context, Facts
from paytable_audit.reader.facts.statements import Declared
from paytable_audit.reader.hints import Hints
from paytable_audit.reader.labelling import blocks_of
from paytable_audit.reader.ledger import Ledger, Reason
from paytable_audit.reader.pricing.bets import Pricer
from paytable_audit.reader.pricing.tables import Priced
from paytable_audit.reader.roles.labels import read_labels
from paytable_audit.reader.selection import Selection
from paytable_audit.reader.series import Series, series_in
from paytable_audit.reader.text.cells import Kind, filled, kind_of, unpacked
from paytable_audit.reader.text.numbers import settle_mark
from paytable_audit.reader.text.phrases import read_phrase
from paytable_audit.reader.unread import unexplained


class Study:
    def __init__(self, document: Document, hints: Hints, file: str) -> None:
        hints = replace(hints, selection=hints.selection.within(document))
        self._document, self._selection, self._file = document, hints.selection, file
        self.ledger = Ledger(hints.selection)
        self.blocks = blocks_of(_selected(document.parts, hints.selection), hints.numbers_columns)
        self._series, stating_rows = series_in(self.blocks, hints, self.ledger)
        self._meanings = {each: explained(each, read_labels(each.dimensions, hints.axes)) for each in self._series}
        self._tables = set(filter(self._is_a_table, self._series))
        self.facts = Facts(Declared(self.blocks, {series.block for series in self._tables}, stating_rows), hints, file)

    def _is_a_table(self, series: Series) -> bool:
        """A unit test's data are none."""
        names = (
            [read_phrase(PurePath(self._file).stem), *series.variables[0].names] if series.block.shape == "tree" else []
        )
        is_of_a_test = any(name.has("test") for name in names)
        return self._is_told(series) or (not is_of_a_test and suspicion.may_be_priced(series, self._meanings[series]))

    def _is_told(self, series: Series) -> bool:
        """Whether a site file says that these are payouts, by selecting them or by naming their column."""
        is_selected = self._selection.chosen is not None and series.block.shape != "sentence"
        return (is_selected or any(each.is_told for each in series.variables)) and not series.is_of_fields

    def priced(self) -> list[Priced]:
        kin: dict[int, list[Series]] = defaultdict(list)
        for series in self._series:
            kin[id(series.kin)].append(series)
        priced: list[Priced] = []
        for family in kin.values():
            try:
                priced += [each for series in family for each in self._settle(series)]
            except FormError as error:  # the lists that seem to make sense may be written in the same way
                for series in family:
                    self._refuse(series, error)
        return priced

    def _settle(self, series: Series) -> list[Priced]:
        meanings, first = self._meanings[series], series.variables[0]
        labels = [label.cell for label in first.grid.labels[len(series.block.labels) :]]
        labels += [first.column.name] * (series.block.shape != "grid")
        context = Context(self.facts, self.facts.declared.standings[series.block], series.figures[0].location, labels)
        if not self._is_told(series) and (reason := suspicion.excuse(series, context)):
            return self._set_aside(series, reason)
        is_tried = series in self._tables
        chosen = choose(series, meanings, context) if is_tried else unexplained(series, context)
        chosen = series.strands[0].obstacle or chosen
        if isinstance(chosen, Binding):
            return self._price(chosen)
        if not self._is_told(series) and (reason := suspicion.reason_against(series, meanings, context, self._tables)):
            return self._set_aside(series, reason)
        return self._refuse(series, chosen)

    def _price(self, binding: Binding) -> list[Priced]:
        series, doubt = binding.series, None if self._is_told(binding.series) else suspicion.doubt_about(binding)
        if doubt:
            return self._set_aside(series, doubt) if isinstance(doubt, Reason) else self._refuse(series, doubt)
        pricer = Pricer(binding, self.ledger, lambda: self._decimal_mark)
        priced = pricer.priced()
        if not priced and _may_fall_back(pricer) and isinstance(other := by_printed_odds(binding), Binding):
            return self._price(other)
        self.ledger.use(series.labels)
        for cells, error in pricer.refusals:
            self.ledger.refuse(cells, error.about(cells, series.part, len(self.facts.declared.mentioned) > 1))
        return priced

    def _set_aside(self, series: Series, reason: Reason) -> list[Priced]:
        """Single figures in lines and trees are left to the ledger, since they may be facts."""
        if series.block.shape == "grid" or (series.block.is_list and series.block.shape != "sentence"):
            self.ledger.set_aside(
                (each for each in series.figures if each.location not in self.facts.stated_at), reason
            )
        return []

    def _refuse(self, series: Series, error: RefusedError) -> list[Priced]:
        if cells := [cell for cell in filled(series.figures) if not self._selection.excluding(cell.location)]:
            self.ledger.refuse(cells, error.about(cells, series.part))
            self.ledger.set_aside(series.labels if series.block.shape == "grid" else (), Reason.UNUSED_LABEL)
        return []

    @cached_property
    def _decimal_mark(self) -> str | None:
        cells = (cell for row in self._document.rows if len(row) > 1 for cell in row)
        return settle_mark(unpacked(cells)) or self._document.decimal_mark


def _may_fall_back(pricer: Pricer) -> bool:
    """Printed odds can stand in for a game's rules, but not for a prize that is unknown or that a variant changes."""
    is_a_variant = any(VARIANT.name in answer for _, error in pricer.refusals for answer in error.question.answers)
    return pricer.game.falls_back and not is_a_variant and Kind.TEXT not in map(kind_of, pricer.series.figures)


def _selected(parts: list[Part], selection: Selection) -> list[Part]:
    """Rows cut to what is selected. A line of text outside it still speaks for it, unless it is ignored."""
    if not selection:
        return parts
    outside = Selection(selection.chosen)
    kept: list[Part] = []
    for part in parts:
        if not isinstance(part, list):
            kept.append(part)
        elif len(filled(part)) == 1:
            kept.append([cell for cell in part if not selection.ignoring(cell.location)])
        elif all(selection.excluding(cell.location) for cell in filled(part)):
            kept.append([])
        else:
            kept.append([cell for cell in part if not outside.excluding(cell.location)])
    return kept
