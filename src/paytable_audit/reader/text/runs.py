"""What a run of figures looks like. This says that a run may be payouts, and never what they are worth."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise

from paytable_audit.model.document import Cell
from paytable_audit.reader.text.numbers import scan, scan_odds

LEAST = 5  # figures; shorter runs take either shape by chance


def values_of(cells: Iterable[Cell]) -> list[Decimal]:
    """Each plain figure, under whichever reading it has."""
    return [value for cell in cells if (value := _value(cell.text)) is not None]


@lru_cache(maxsize=65536)
def _value(text: str) -> Decimal | None:
    numeral = scan(text)
    if numeral is None and (odds := scan_odds(text)) and odds.per == 1:
        numeral = odds.pays
    return numeral.readings[0] if numeral and numeral.unit != "%" else None


def is_mirrored(values: Sequence[Decimal]) -> bool:
    """Whether it reads the same from both ends, but for one slip in a longer run."""
    slips = sum(a != b for a, b in zip(values, reversed(values), strict=True)) // 2
    return len(values) >= LEAST and len(set(values)) > 1 and slips <= (len(values) > LEAST + 1)


def is_board_shaped(values: Sequence[Decimal]) -> bool:
    """Mirrored, and dearer at the ends than in the middle, where chances and weights peak."""
    if not is_mirrored(values):
        return False
    middle, end = values[len(values) // 2], max(values[0], values[-1])
    is_dished = middle <= 1 < end or 2 * end > 5 * middle > 5  # the second, for figures in hundredths
    return min(values) >= 0 and is_dished and len(set(values)) > 2


def is_ladder_shaped(values: Sequence[Decimal]) -> bool:
    """Climbing from a little over 1 by uneven figures, as tiers and scales do not, but for slips and new starts."""
    if len(values) < LEAST or not 1 <= values[0] < 30 or min(values) < 1:
        return False
    return sum(a >= b for a, b in pairwise(values)) <= len(values) // LEAST and 5 * _uneven(values) >= 2 * len(values)


def climbs(values: Sequence[Decimal]) -> bool:
    """Whether even a short run could be a ladder: rising from about 1, by figures that are not all round."""
    is_rising = len(values) > 1 and all(a < b for a, b in pairwise(values)) and 1 <= values[0] < 30
    return is_ladder_shaped(values) or (is_rising and 2 * _uneven(values) >= len(values))


def rises(values: Sequence[Decimal]) -> bool:
    """Ever higher from a little over 1, as even a ladder of whole numbers does."""
    return len(values) >= LEAST and 1 < values[0] < 30 and all(a < b for a, b in pairwise(values))


def _uneven(values: Sequence[Decimal]) -> int:
    return sum(value * 20 % 1 != 0 for value in values if value < 10**20)


def is_humped(values: Sequence[Decimal]) -> bool:
    """Mirrored, and highest in the middle, as a board's chances and counts of paths are."""
    return is_mirrored(values) and values[len(values) // 2] == max(values) > 4 * values[0] > 0


def are_shares(values: Sequence[Decimal]) -> bool:
    """Unequal parts that make up one, ten, a hundred and so on, or a full turn. Decimals may have been rounded."""
    total = sum(values, Decimal())
    total = round(total, 2) if any(value % 1 for value in values if value < 1) and total < 2 else total
    is_whole = total == 360 or (total >= 1 and total.normalize().as_tuple().digits == (1,))
    return is_whole and min(values) >= 0 and len(set(values)) > 1 and list(values) != list(range(1, len(values) + 1))


def is_steep(values: Sequence[Decimal]) -> bool:
    """Trebling twice running, up or down, as prizes do and as counts and the numbers of a card do not."""
    steps = zip(values, values[1:], values[2:], strict=False)
    return any(0 < 9 * min(a, c) <= 3 * b <= max(a, c) for a, b, c in steps)


def is_ticket_shaped(values: Sequence[Decimal]) -> bool:
    """Nothing for the fewest hits, and then prizes that climb tenfold or more."""
    least = min(filter(None, values), default=0)
    return list(values[:2]) == [0, 0] and list(values) == sorted(values) and values[-1] >= 10 * least > 0


def is_shaped(values: Sequence[Decimal]) -> bool:
    return is_board_shaped(values) or is_ladder_shaped(values)


def are_returns(values: Iterable[Decimal]) -> bool:
    """Near one, or near a hundred."""
    return all(Decimal("0.5") < value < Decimal("1.1") or 50 < value < 110 for value in values)


def counts_up(cells: Sequence[Cell]) -> bool:
    return [cell.text for cell in cells[:3]] in (list("012"), list("123"))
