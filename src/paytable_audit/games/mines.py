"""Mines: pick tiles one by one, and cash out before finding a mine."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import TYPE_CHECKING, Any

from paytable_audit.games.axes import MODE, Axis, Form, Labels
from paytable_audit.games.base import Grid, Ladder, require, whole, won_by
from paytable_audit.games.odds import Odds
from paytable_audit.model import limits
from paytable_audit.model.display import count
from paytable_audit.model.table import Bet, Key

if TYPE_CHECKING:
    from numpy.random import Generator
    from numpy.typing import NDArray

_TILES = Axis(
    "tiles",
    ("tiles", "area", "size"),
    "the size of the grid",
    limits.TILES,
    2,
    25,
    "36",
    flag=True,
    form=Form("Tiles in the grid", "How many tiles has the grid?", "25 36 49 64"),
)
_MINES = Axis(
    "mines",
    ("mines",),
    "the mine count",
    limits.TILES,
    example="3",
    flag=True,
    form=Form("Mine counts", "How many mines are there?", "1 3 5 10 24"),
)
_PICKS = Axis(
    "picks",
    ("picks", "opened", "gems", "step", "hits", "level", "after", "depth", "safe"),
    "the number of picks (`all` for full clears)",
    limits.TILES,
    least=0,
    example="1",
    flag=True,
    form=Form("Picks made", "How many picks? (“all” for full clears)", "1 5 10 all"),
)
_LONGEST_SIDE = 8  # a "size" up to this is the side of the grid, and so few "tiles" are no grid at all
_LARGEST_SIZE = 100  # a larger one is in pixels
_FULL_LADDERS = 3  # fewer could have the right length by chance
_POPULAR_MINES, _POPULAR_PICKS = (3, 5, 1, 10), (1, 3, 5)


@lru_cache(maxsize=8192)
def _survival(tiles: int, mines: int, picks: int) -> tuple[Fraction] | None:
    require("tiles", tiles, limits.TILES, least=2)
    require("mines", mines, limits.TILES)
    require("picks", picks, limits.TILES, least=0)
    if mines + picks > tiles:
        return None
    return (Fraction(comb(tiles - mines, picks), comb(tiles, picks)),)


class Mines(Ladder):
    name = "mines"
    title = "Mines"
    titles = ("mines_game", "mines", "lane_game")
    signs = ({"mines"}, {"gems"}, {"mines", "step", MODE}, {"mines", "step", "chance"})
    keys = ("tiles", "mines", "picks")
    grid_axes = (_TILES,)
    axes = (_MINES, _PICKS)
    setting_noun = "mine count"

    def chances(self, key: Key, grid: Grid, figures: int, given: Odds) -> tuple[Fraction, ...] | None:
        return _survival(*key)

    def chance_at(self, bet: Bet, depth: int) -> Fraction | None:
        chances = _survival(*bet.key[:2], depth) if 0 <= depth <= limits.TILES else None
        return chances[0] if chances else None

    def mirror(self, key: Key) -> Key | None:
        tiles, mines, picks = key
        return None if mines == picks else (tiles, picks, mines)

    def last_rung(self, setting: Key) -> int | None:
        return whole(setting[0]) - whole(setting[1])

    def may_open_at_one(self, setting: Key) -> bool:
        return 10 * whole(setting[1]) <= whole(setting[0])

    def grid_in(self, counts: Mapping[str, int], concepts: Collection[str]) -> dict[str, int]:
        if "mines" in counts and "safe" in counts:  # "3 mines (22 safe tiles)"
            return {"tiles": counts["mines"] + counts["safe"]}
        if counts.keys() & {"tiles", "area"} or "size" not in counts:
            return {axis: tiles for axis, tiles in super().grid_in(counts, concepts).items() if tiles > _LONGEST_SIDE}
        return {"tiles": _tiles_of(counts["size"])} if counts["size"] <= _LARGEST_SIZE else {}

    def other_grids(self) -> Iterator[dict[str, int]]:
        squares = [side * side for side in range(3, 21)]
        return ({"tiles": tiles} for tiles in dict.fromkeys([*squares, *range(6, 101)]))

    def grid_filled_by(self, bets: Sequence[Bet]) -> dict[str, int]:
        """A full ladder ends when the safe tiles do."""
        ends = {whole(mines): whole(picks) for _, mines, picks in sorted(bet.key for bet in bets)}
        totals = {mines + picks for mines, picks in ends.items()}
        return {"tiles": totals.pop()} if len(totals) == 1 and len(ends) >= _FULL_LADDERS else {}

    def relabel(self, labels: Labels, is_listed: bool) -> Labels:
        labels = dict(labels)
        for word in ("safe", "gems"):  # beside the mines, these may be all that the board holds
            if total := _constant_sum(labels.get("mines"), labels.get(word)):
                labels["tiles"] = [total] * len(labels.pop(word))
        if "size" in labels:
            labels["size"] = [size and _tiles_of(size) for size in labels["size"]]
        depth, tiles = _PICKS.word_in(labels), labels.get("tiles", [])
        if depth and _constant_sum(labels[depth], tiles):
            del labels["tiles"]  # those that are left
        elif not depth and not is_listed and {1, 2, 3}.intersection(tiles):
            labels["picks"] = labels.pop("tiles")  # no grid is so small
        return labels

    def explain_numbers(self, numbers: Sequence[Sequence[int]], lengths: Sequence[int]) -> Labels:
        """A full ladder has a rung for each safe tile, which bears out a grid, or its side, over a mine count."""
        if len(numbers) != 2:
            return {}
        for tiles in (list(numbers[0]), [side * side for side in numbers[0]]):
            spare = [total - mines - length for total, mines, length in zip(tiles, numbers[1], lengths, strict=True)]
            full = [total for total, left in zip(tiles, spare, strict=True) if not left]
            if min(spare) == 0 and len(full) >= _FULL_LADDERS and set(full) == set(tiles):
                return {"tiles": tiles, "mines": list(numbers[1])}
        return {}

    def popular(self, bets: Sequence[Bet]) -> list[Bet]:
        chosen = [bet for bet in bets if bet.key[1] in _POPULAR_MINES and bet.key[2] in _POPULAR_PICKS]
        return sorted(chosen, key=lambda bet: (_POPULAR_MINES.index(whole(bet.key[1])), bet.key[2]))

    def describe(self, key: Key) -> str:
        return f"{self.describe_setting(key[:2])} and {count(whole(key[2]), 'pick')}"

    def describe_setting(self, setting: Key) -> str:
        return count(whole(setting[1]), "mine")

    def explain_chance(self, bet: Bet, grid: Grid) -> str:
        tiles, mines, picks = map(whole, bet.key)
        if bet.chances is None:
            return f"{tiles} tiles less {count(mines, 'mine')} leave {max(tiles - mines, 0)} to pick, not {picks}"
        steps = [f"{tiles - mines - i}/{tiles - i}" for i in range(picks)]
        if picks > 8:
            steps[3:-1] = ["…"]
        return f"the safe tiles left over the tiles left, at each pick: {' × '.join(steps)}"

    def play(self, bet: Bet, grid: Grid, rounds: int, generator: "Generator") -> "NDArray[Any]":
        """Lay each mine on a random free tile. The picked tiles are numbered first, and a mine on one ends it."""
        import numpy as np

        tiles, mines, picks = map(whole, bet.key)
        alive = np.arange(rounds)
        for laid in range(mines):
            alive = alive[generator.integers(tiles - laid, size=len(alive), dtype=np.int16) >= picks]
        return won_by(alive, rounds)


def _tiles_of(size: int) -> int:
    return size * size if size <= _LONGEST_SIDE else size


def _constant_sum(one: list[Any] | None, other: list[Any] | None) -> int | None:
    """What two columns of counts add up to in every row, if that could be a grid."""
    if not one or not other:
        return None
    pairs = {(a, b) for a, b in zip(one, other, strict=True) if isinstance(a, int) and isinstance(b, int)}
    sums = {a + b for a, b in pairs}
    return sums.pop() if len(sums) == 1 and len(pairs) > 1 and min(sums) >= 9 else None
