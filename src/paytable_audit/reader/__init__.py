"""Located text to tables of bets. Knows no format, and names no game. docs/architecture.md describes the steps."""

from dataclasses import dataclass, field, replace
from functools import cache, partial

from paytable_audit.model.document import Document, Part
from paytable_audit.model.place import Remark
from paytable_audit.model.table import Table
from paytable_audit.model.tally import Tally
from paytable_audit.reader import shapes
from paytable_audit.reader.blocks import blocks_of
from paytable_audit.reader.choice import Binding, NoPayouts, Refusal, choose
from paytable_audit.reader.facts.context import Context, Facts
from paytable_audit.reader.facts.statements import gather
from paytable_audit.reader.hints import Hints
from paytable_audit.reader.ledger import Ledger
from paytable_audit.reader.pricing.bets import Pricer
from paytable_audit.reader.pricing.tables import Priced, tables_of
from paytable_audit.reader.selection import Selection
from paytable_audit.reader.text.cells import filled, unpacked
from paytable_audit.reader.text.numbers import settle_mark


@dataclass
class Reading:
    tables: list[Table] = field(default_factory=list)
    problems: list[Remark] = field(default_factory=list)
    notices: list[Remark] = field(default_factory=list)
    tally: Tally = field(default_factory=Tally)


def read_tables(document: Document, hints: Hints, file: str) -> Reading:
    """Every table in a document, and what became of every other number in it."""
    hints = replace(hints, selection=hints.selection.within(document))
    ledger = Ledger()
    blocks = blocks_of(_selected(document.parts, hints.selection))
    proposals = sorted(shapes.propose(blocks, hints), key=lambda pair: pair[0])
    facts = Facts(gather(blocks, {position for position, _ in proposals}), hints, file)
    file_mark = cache(partial(_decimal_mark, document))
    priced: list[Priced] = []
    for position, rivals in proposals:
        context = Context(facts, position, rivals[0].fields, rivals[0].location)
        chosen = choose(rivals, context)
        _account_for(chosen, ledger)
        if isinstance(chosen, Binding):
            priced += Pricer(chosen, context, ledger, file_mark).priced()
    tables = tables_of(priced, hints.stakes, ledger)
    tally = ledger.close(document, hints.selection, facts.relied_on)
    unexcused = [problem for problem in document.problems if not hints.selection.excluding(problem.location)]
    problems = [*unexcused, *facts.declared.doubts, *ledger.problems]
    notices = dict.fromkeys([*document.notices, *facts.notices, *ledger.notices])
    return Reading(tables, problems, list(notices), tally)


def _selected(parts: list[Part], selection: Selection) -> list[Part]:
    """Rows cut to what is selected. A line of text outside it still speaks for it, unless it is ignored."""
    if not selection:
        return parts
    kept: list[Part] = []
    for part in parts:
        if not isinstance(part, list):
            kept.append(part)
        else:
            reason = selection.ignoring if len(filled(part)) == 1 else selection.excluding
            kept.append([cell for cell in part if not reason(cell.location)])
    return kept


def _decimal_mark(document: Document) -> str | None:
    cells = (cell for row in document.rows if len(row) > 1 for cell in row)
    return settle_mark(unpacked(cells)) or document.decimal_mark


def _account_for(chosen: Binding | Refusal | NoPayouts, ledger: Ledger) -> None:
    """All but the payouts of a binding, which count as used only once they stand in a table."""
    proposal = chosen.proposal
    if isinstance(chosen, NoPayouts):
        ledger.set_aside([*proposal.figure_cells(), *proposal.label_cells()], chosen.reason)
    elif isinstance(chosen, Binding):
        ledger.use(proposal.label_cells())
    else:
        problem = chosen.error.about(proposal.location, proposal.selector)
        if not chosen.is_certain:
            ledger.explain(proposal.figure_cells(), problem, chosen.error.kind, proposal.selector)
            return
        ledger.refuse(proposal.figure_cells(), problem, chosen.error.kind)
        ledger.set_aside(proposal.label_cells(), "labels figures that were not audited")
    for reason, cells in proposal.spare:
        ledger.set_aside(cells, reason)
    for problem, cells in proposal.unplaced:
        ledger.decline(cells, problem)
