"""Key the bets of a game that counts nothing: one for each row, or one for each group of prizes."""

from collections import Counter
from fractions import Fraction

from paytable_audit.games.axes import UNNAMED
from paytable_audit.games.base import Game
from paytable_audit.model.place import UnreadableError
from paytable_audit.model.table import Measure
from paytable_audit.reader.binding.labels import Said
from paytable_audit.reader.shapes.proposal import Proposal
from paytable_audit.reader.text.numbers import read_quantity
from paytable_audit.reader.text.phrases import read_phrase

_ABOUT_ONE = (Fraction(98, 100), Fraction(102, 100))
_SEVERAL = Fraction(3, 2)


def row_names(proposal: Proposal) -> list[str]:
    """All of a row's labels, or else its payout. Two rows with one name are one bet, priced twice."""
    naming = (each for each in proposal.dimensions if each.may_name or each.title or proposal.is_nested)
    labels = ([cell.text.lower() for cell in each.labels] for each in naming if not each.is_implied)
    columns = [texts for texts in labels if len(set(texts)) > 1 or len(texts) == 1]
    names = [" ".join(filter(None, parts)) for parts in zip(*_needed(columns), strict=True)]
    if names and all(names):
        return names
    seen: Counter[str] = Counter()
    for cell, *_ in proposal.figures:
        seen[cell.text] += 1
        names.append(cell.text.lower() if seen[cell.text] == 1 else f"{cell.text.lower()} ({seen[cell.text]})")
    return names[-len(proposal.figures) :]


def _needed(columns: list[list[str]]) -> list[list[str]]:
    """The first columns that tell the rows apart, so that a description is no part of a name."""
    apart = len(set(zip(*columns, strict=True)))
    return next(
        (columns[:n] for n in range(1, len(columns)) if len(set(zip(*columns[:n], strict=True))) == apart), columns
    )


def group_names(game: Game, proposal: Proposal, said: Said) -> list[str] | None:
    """The label that sorts prizes into bets. A colour or a rarity only describes a prize, as the odds then show."""
    assert game.mode_axis is not None
    stated = [said.labels[word] for word in game.mode_axis.words if word in said.labels]
    unknown = [each.values for each in said.words if each.dimension.may_name]
    if proposal.is_listed:
        names = next(iter(stated or unknown[::-1]), None)
    else:
        whole = _sum_of_chances(proposal)
        is_one_bet = whole is not None and _ABOUT_ONE[0] <= whole <= _ABOUT_ONE[1]
        candidates = [*stated, *(unknown if whole is not None and whole > _SEVERAL else ())]
        groups = (values for values in candidates if min(Counter(values).values()) > 1)
        names = next((values for values in groups if not is_one_bet or len(set(values)) == 1), None)
    return names and [name or UNNAMED for name in names]


def _sum_of_chances(proposal: Proposal) -> Fraction | None:
    column = next((each for each in proposal.odds if each.measure is Measure.CHANCE), None)
    if column is None or read_phrase(column.title).has("one_in"):
        return None
    try:
        cells = (cell._replace(text=cell.text.replace(",", ".")) for cells in column.cells for cell in cells)
        whole = sum((read_quantity(cell, ".", "%" in column.title).value for cell in cells), Fraction())
    except UnreadableError:
        return None
    return whole / 100 if whole > 50 else whole
