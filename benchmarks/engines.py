"""Reference engines and boards for the benchmarks, the tests and the samples.

Written apart from the product, and in floats where real engines use them, so that the two can check each other.
"""

import math
import struct
from decimal import Decimal
from fractions import Fraction
from functools import cache

ROUNDINGS = ("nearest", "floor", "ceiling", "floor-twice")
TWO_STEP = ("nearest-twice", "nearest-then-floor", "floor-then-nearest", "nearest-then-ceiling", "ceiling-twice")

# The widely copied 99% boards, from the edge to the centre.
HALF_BOARDS = {
    (8, "low"): "5.6 2.1 1.1 1 0.5",
    (8, "medium"): "13 3 1.3 0.7 0.4",
    (8, "high"): "29 4 1.5 0.3 0.2",
    (12, "low"): "10 3 1.6 1.4 1.1 1 0.5",
    (12, "medium"): "33 11 4 2 1.1 0.6 0.3",
    (12, "high"): "170 24 8.1 2 0.7 0.2 0.2",
    (16, "low"): "16 9 2 1.4 1.4 1.2 1.1 1 0.5",
    (16, "medium"): "110 41 10 5 3 1.5 1 0.5 0.3",
    (16, "high"): "1000 130 26 9 4 2 0.2 0.2 0.2",
}
BOARDS = {key: [*map(Decimal, half.split() + half.split()[-2::-1])] for key, half in HALF_BOARDS.items()}


@cache
def survival(tiles, mines, picks):
    return (
        survival(tiles, mines, picks - 1) * Fraction(tiles - mines - picks + 1, tiles - picks + 1)
        if picks
        else Fraction(1)
    )


def single(value):
    return struct.unpack("f", struct.pack("f", value))[0]


# How a rounded figure looks once it has been held in a float and dumped.
DUMPS = {
    "single": lambda value: repr(single(value)),
    "single, 10 decimals": lambda value: f"{single(value):.10f}",
    "single, 6 decimals": lambda value: f"{single(value):f}",
    "single, 9 digits": lambda value: f"{single(value):.9g}",
    "double": lambda value: f"{value:.17g}",
    "double, 20 decimals": lambda value: f"{value:.20f}",
}


def to_units(value, way, decimals):
    """How many units of the last decimal a float or a fraction is rounded to."""
    units = value * 10**decimals if decimals >= 0 else value / 10**-decimals
    return math.ceil(units) if way == "ceiling" else math.floor(units + type(value)(0.5 * (way == "nearest")))


def price(chance, factor="0.99", rounding="nearest", decimals=2, floats=False, **habits):
    """`habits` may hold `fair_decimals`, `digits`, `taper` (decimals by starting size), `minimum` and `dump`."""
    number = float if floats else Fraction
    ways = [rounding.removesuffix("-twice")] * 2 if rounding.endswith("-twice") else rounding.split("-then-")
    fair = 1 / number(chance)
    if len(ways) == 2:
        places = habits.get("fair_decimals", decimals)
        fair = number(to_units(fair, ways[0], places)) / 10**places
    exact = fair * number(Fraction(factor))
    if "digits" in habits:
        decimals = habits["digits"] - 1 - math.floor(math.log10(exact))
    for start, fewer in habits.get("taper", {}).items():
        decimals = fewer if exact >= start else decimals
    value = Decimal(f"{Decimal(f'{to_units(exact, ways[-1], decimals)}E{-decimals}'):f}")
    value = max(value, Decimal(habits.get("minimum", 0)))
    return Decimal(DUMPS[habits["dump"]](float(value))) if "dump" in habits else value


def mines_chart(tiles=25, mine_counts=None, **engine):
    """Multipliers by (mines, picks)."""
    return {
        (mines, picks): price(survival(tiles, mines, picks), **engine)
        for mines in mine_counts or range(1, tiles)
        for picks in range(1, tiles - mines + 1)
    }


def board_rtp(multipliers):
    rows = len(multipliers) - 1
    return sum(Fraction(math.comb(rows, slot), 2**rows) * Fraction(pays) for slot, pays in enumerate(multipliers))


def tuned_board(rng, rows, factor):
    """A random symmetric board whose centre is set, as a designer would set it, to return about `factor`."""
    while True:
        half = sorted((Decimal(f"{rng.uniform(0.3, 1.2) * 1.7**i:.1f}") for i in range(rows // 2)), reverse=True)
        for centre in range(300):
            left = [*half, Decimal(centre) / 100]
            board = left + left[: (rows + 1) // 2][::-1]
            gap = board_rtp(board) - Fraction(factor)
            if abs(gap) <= Fraction(9, 10_000) and board_rtp(board) <= 1:
                return board
            if gap > 0:
                break


def long_csv(chart, title=""):
    lines = [f"{mines},{picks},{value:f}\n" for (mines, picks), value in chart.items()]
    return (f"{title}\n" if title else "") + "mines,picks,multiplier\n" + "".join(lines)
