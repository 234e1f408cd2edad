"""The ways in which odds stand beside payouts, other than as one plain column."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from paytable_audit.games.axes import CHOICE, MODE
from paytable_audit.model.table import Measure
from paytable_audit.reader.shapes.proposal import Beside, Dimension, Proposal
from paytable_audit.reader.text.phrases import read_phrase
from paytable_audit.reader.text.vocabulary import WORD, words_of

ODDS_WORDS = {
    "cumulative": Measure.CUMULATIVE,
    "threshold": Measure.CUMULATIVE,
    "weight": Measure.WEIGHT,
    "chance": Measure.CHANCE,
    "winners": Measure.WINNERS,
}
"""What a list that lies beside a list of payouts is, by the first of these words that its label has."""


def by_mode(proposal: Proposal) -> Proposal:
    """One column of prizes with a column of odds for each difficulty is a table for each."""
    odds = proposal.odds
    modes = [read_phrase(each.title).mode for each in odds]
    if len(odds) < 2 or None in modes or len(set(modes)) < len(modes):
        return proposal
    times, rows = len(odds), len(proposal.figures)
    named = [proposal.figures[0][0]._replace(text=mode or "") for mode in modes for _ in range(rows)]
    joined = Beside(odds[0].measure, odds[0].title, list(chain.from_iterable(each.cells for each in odds)))
    return replace(
        proposal,
        figures=[*proposal.figures] * times,
        dimensions=[*(d._replace(labels=[*d.labels] * times) for d in proposal.dimensions), Dimension("", named, MODE)],
        headers=[*proposal.headers] * times,
        stakes=[*proposal.stakes] * times,
        beside=[joined, *(each._replace(cells=[*each.cells] * times) for each in proposal.beside if each not in odds)],
    )


def by_choice(rivals: list[Proposal]) -> list[Proposal]:
    """Columns of payouts that each have a column of odds, as "Higher" and "Lower" may, are all bets."""
    names = [_own_words(each.headers[0]) for each in rivals]
    own = [[odds for odds in rivals[0].odds if _own_words(odds.title) == name] for name in names]
    if len(rivals) < 2 or len(set(names)) < len(names) or not all(names) or any(len(odds) != 1 for odds in own):
        return rivals
    return [_end_to_end(rivals, names, [odds for (odds,) in own])]


def _end_to_end(rivals: list[Proposal], names: list[str], odds: list[Beside]) -> Proposal:
    first, times = rivals[0], len(rivals)
    labels = [cell._replace(text=name) for name, each in zip(names, rivals, strict=True) for cell, *_ in each.figures]
    rows = [each._replace(labels=[*each.labels] * times) for each in first.dimensions]
    return replace(
        first,
        figures=[figure for each in rivals for figure in each.figures],
        dimensions=[*rows, Dimension("", labels, CHOICE)],
        headers=[header for each in rivals for header in each.headers],
        stakes=[*first.stakes] * times,
        beside=[odds[0]._replace(cells=[cell for each in odds for cell in each.cells])],
        spare=[spare for spare in first.spare if all(spare in each.spare for each in rivals)],
    )


def _own_words(header: str) -> str:
    return " ".join(token.text for token in read_phrase(header).tokens if token.concept == WORD)


def with_counts_as_odds(proposal: Proposal) -> Iterator[Proposal]:
    """ "Count" or "Segments" beside a payout may say how often it is won."""
    counts = [each for each in proposal.dimensions if each.concept in ("count", *words_of("tallied"))]
    if len(counts) == 1 and not proposal.odds and not proposal.is_listed:
        (count,) = counts
        numbers = [cell.text for cell in count.labels]
        if numbers[:3] not in (list("012"), list("123")):
            winners = Beside(Measure.WINNERS, count.title, list(zip(count.labels)))
            others = [each for each in proposal.dimensions if each is not count]
            yield replace(proposal, dimensions=others, beside=[*proposal.beside, winners])
