"""What the ledger made of each figure, and which bet each payout belongs to."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from paytable_audit.desk.advice import cause_of
from paytable_audit.desk.questions import Question
from paytable_audit.games import GAMES
from paytable_audit.model.display import percent
from paytable_audit.model.place import Location
from paytable_audit.model.result import AuditedTable, SiteResult
from paytable_audit.model.tally import numbers_in

USED, ASIDE, UNREAD = "used", "aside", "unread"


class Mark(NamedTuple):
    text: str
    location: Location
    state: str
    says: str
    link: str = ""  # to its bet, or to the question about it


class BetView(NamedTuple):
    id: str
    name: str
    pays: str
    returns: str
    severity: str


class TableView(NamedTuple):
    audited: AuditedTable
    title: str
    bets: list[BetView]


def marks_of(site: SiteResult, questions: Sequence[Question]) -> tuple[list[Mark], list[TableView]]:
    """Where entries that share a file differ about a figure, the later state here prevails."""
    tally = site.tally
    reasons = {question.location: question.cause for question in questions}
    doubts = {cell.location: cause_of(cell.doubt or "") for cell in tally.doubted}
    marks = [Mark(each.text, each.location, ASIDE, f"Set aside: {each.reason}") for each, _ in tally.set_aside]
    marks += [
        Mark(*cell, USED, "Used: a key, chance, claim or limit") for cell in tally.used_cells if numbers_in(cell[0])
    ]
    facts = {each.location: each for audited in site.tables for each in audited.table.statements}
    for mark in [mark for mark in marks if mark.location in facts]:  # a heading outside a part still speaks for it
        marks.append(mark._replace(state=USED, says=f"Used: it states the {facts[mark.location].fact}"))
    for text, place in tally.unread_cells:
        reason = doubts.get(place) or reasons.get(place, "it may be a payout; see what is to settle")
        marks += [Mark(text, place, UNREAD, f"Unread: {reason}")] if text or place in doubts else []
    tables = []
    for number, audited in enumerate(site.tables):
        bets = list(_bets(audited, number))
        tables.append(TableView(audited, GAMES[audited.table.game].title, bets))
        for bet, view in zip(audited.table.bets, bets, strict=True):
            for figure in bet.figures:
                says = f"Used: {view.name}. Return: {view.returns}" + ". Typed by the reviewer" * figure.location.typed
                marks.append(Mark(figure.text, figure.location, USED, says, view.id))
    return _linked(list({(mark.text, mark.location): mark for mark in marks}.values()), questions), tables


def _linked(marks: list[Mark], questions: Sequence[Question]) -> list[Mark]:
    """A question leads to the figure at its place, or else to those on its line."""
    places = {question.location.cell: f"q{number}" for number, question in enumerate(questions, 1)}
    marked = {mark.location.cell for mark in marks}
    lines = {_line_of(place): link for place, link in places.items() if place.line and place not in marked}
    return [
        mark._replace(link=mark.link or places.get(mark.location.cell) or lines.get(_line_of(mark.location), ""))
        for mark in marks
    ]


def _line_of(place: Location) -> tuple[object, ...]:
    return place.file, place.sheet, place.page, place.line


def _bets(audited: AuditedTable, number: int) -> Iterator[BetView]:
    table, by_severity = audited.table, sorted(audited.findings, key=lambda finding: finding.severity)
    worst = {fault.bet.key: str(finding.severity) for finding in by_severity for fault in finding.faults}
    lines = (table.claim.low, table.claim.high) if table.claim else ()
    for at, bet in enumerate(table.bets):
        pays = " ".join(figure.text for figure in bet.figures[:3]) + " …" * bool(bet.figures[3:])
        returns = "none" if bet.rtp is None else percent(bet.rtp, *lines)
        if (net := table.net_return(bet)) is not None and net != bet.rtp:
            returns += f" ({percent(net, *lines)} after the fee)"
        yield BetView(f"{number}-{at}", GAMES[table.game].describe(bet.key), pays, returns, worst.get(bet.key, ""))
