"""Name the bets of a game that counts nothing: one for each row, or one for each group of prizes."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import count

from paytable_audit.games.axes import MODE, UNNAMED
from paytable_audit.games.base import Game
from paytable_audit.model.place import UnreadableError
from paytable_audit.model.question import Trouble
from paytable_audit.model.table import Measure
from paytable_audit.reader.advice import ANY_GAME, RefusedError, unheaded
from paytable_audit.reader.roles.labels import Dimension, Meanings
from paytable_audit.reader.series import Series
from paytable_audit.reader.text.numbers import read_quantity
from paytable_audit.reader.text.phrases import read_phrase


def row_labels(game: Game, series: Series) -> list[str]:
    """The labels that tell the rows apart, so that a description is no part of a name. Or else the payouts."""
    names = [""] * len(series.figures)
    for each in (each for each in series.dimensions if not each.is_position and (each.may_name or each.title)):
        longer = [f"{name} {_titled(each, cell.text)}".strip() for name, cell in zip(names, each.cells, strict=True)]
        if len(set(longer)) > len(set(names)) or (names == [""] and each.is_within):
            names = longer
    if not all(names):
        texts = [cell.text for cell in series.figures]
        counts = defaultdict[str, Iterator[int]](lambda: count(1))
        return [text if (number := next(counts[text])) == 1 else f"{text} ({number})" for text in texts]
    if 2 * len(set(names)) < len(names):
        raise unheaded("nothing tells these rows apart", game.keys[0], Trouble.UNEXPLAINED)
    return names


def _titled(labels: Dimension, label: str) -> str:
    """ "4 or 17" is a bet only with the header over it."""
    return f"{labels.title} {label}" if labels.may_name and re.fullmatch(r"[\d, ]+ or \d+", label) else label


def bet_names(game: Game, series: Series, meanings: Meanings) -> list[str] | None:
    """The label that sorts prizes into bets. A colour or a rarity only describes a prize, as the odds then show."""
    stated = [meanings.known[word] for word in game.axes[0].words if word in meanings.known]
    whole = _sum_of_chances(series)
    is_one_bet = abs(whole - 1) <= Fraction(2, 100)
    for each in (*stated, *(each for each in meanings.words[::-1] if each.may_name)):
        if not each.is_within or ((each in stated or whole > Fraction(3, 2)) and _groups(each.values, is_one_bet)):
            return [name or UNNAMED for name in each.values]
        if each.word == MODE and series.block.shape == "tree" and not (series.block.is_list or is_one_bet):
            cause = "these are the figures of several modes, and not one bet's prizes"
            raise RefusedError(Trouble.UNEXPLAINED, cause, ANY_GAME)
    return None


def _groups(labels: list[str], is_one_bet: bool) -> bool:
    sizes = Counter(labels).values()
    return min(sizes) > 1 and (len(sizes) == 1 or not is_one_bet)


def _sum_of_chances(series: Series) -> Fraction:
    """0 where they are not printed as such."""
    for column in series.odds:
        if column.holds is Measure.CHANCE and not read_phrase(column.title).has("one_in"):
            with suppress(UnreadableError):
                cells = (cell._replace(text=cell.text.replace(",", ".")) for cell in column.cells)
                whole = sum((read_quantity(cell, ".", "%" in column.title).value for cell in cells), Fraction())
                return whole / 100 if whole > 50 else whole
    return Fraction()
