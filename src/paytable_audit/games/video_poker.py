"""Jacks or Better: five cards and one draw from 52, holding whatever returns most under the table at hand.

A card is 4 × rank + suit. The hands that hold some cards and none of those discarded are counted by inclusion and
exclusion, from a census of the hands that contain each set of up to five cards.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations
from math import comb, gcd, lcm
from typing import TYPE_CHECKING, Any

from paytable_audit.games.axes import MODE, UNNAMED, Axis, Form
from paytable_audit.games.base import Board, Grid, NoSuchBetError, share_of_return
from paytable_audit.games.names import name_of
from paytable_audit.games.odds import Odds, total
from paytable_audit.model.display import listing, quoted
from paytable_audit.model.table import Bet, Figure, Key, Printed

if TYPE_CHECKING:
    from numpy.random import Generator
    from numpy.typing import NDArray

    Array = NDArray[Any]

HANDS = (
    *("royal flush", "straight flush", "four of a kind", "full house", "flush"),
    *("straight", "three of a kind", "two pair", "jacks or better"),
)
_LOSS, _JACK, _ACE = len(HANDS), 9, 12
_HOLDS = [tuple(at for at in range(5) if hold >> at & 1) for hold in range(32)]
_COMMON = lcm(*(comb(47, drawn) for drawn in range(6)))
_SHARES = [_COMMON // comb(47, 5 - len(held)) for held in _HOLDS]  # of _COMMON, for one draw to each hold
_LARGEST_PAY = 10**10  # in the table's own smallest unit, so that sums stay within 64 bits
_BATCH = 50_000


class VideoPoker(Board):
    name = "video-poker"
    title = "Video poker"
    titles = ("video_poker",)
    signs = ({"video-poker names"},)
    keys = ("bet",)
    axes = (Axis("bet", (MODE,), "the number of coins", is_stake=True),)
    outcome_axis = Axis("hand", ("hand",), "each payout's hand", form=Form("Poker hands"))

    def order(self, labels: Sequence[str]) -> Sequence[int]:
        names = [name_of(self.name, label) for label in labels]
        if None in names or len(set(names)) < len(names):
            odd = next(label for label, name in zip(labels, names, strict=True) if not name or names.count(name) > 1)
            raise NoSuchBetError(f"only Jacks or Better is audited, with one row a hand, and {quoted(odd)} is no such")
        if missing := [hand for hand in HANDS if hand not in names]:
            raise NoSuchBetError(f"this table has no row for {listing(missing)}; give all nine hands")
        return [names.index(hand) for hand in HANDS]

    def chances(self, key: Key, grid: Grid, figures: int, given: Odds) -> tuple[Fraction, ...] | None:
        """There are none apart from the payouts, which decide what is held."""
        return None

    def bet(
        self, key: Key, grid: Grid, figures: tuple[Figure, ...], given: Odds = (), printed: tuple[Printed, ...] = ()
    ) -> Bet:
        chances = _best_play(_pays(figures))
        return Bet(key, figures, chances, total(list(map(share_of_return, figures, chances))), (), printed)

    def outcome_name(self, position: int) -> str:
        return HANDS[position]

    def describe(self, key: Key) -> str:
        return "Jacks or Better" + ("" if key[0] == UNNAMED else f" at {key[0]}")

    def explain_chance(self, bet: Bet, grid: Grid) -> str:
        return "every one of the 2,598,960 deals, each held so as to return most, and every draw to it"

    def play(self, bet: Bet, grid: Grid, rounds: int, generator: "Generator") -> "NDArray[Any]":
        import numpy as np

        outcomes = []
        for start in range(0, rounds, _BATCH):
            deck = generator.permuted(np.tile(np.arange(52, dtype=np.int8), (min(_BATCH, rounds - start), 1)), axis=1)
            dealt = np.sort(deck[:, :5], axis=1)
            is_held = _best_holds(dealt, _pays(bet.figures))[:, None] >> np.arange(5) & 1
            outcomes.append(_ranked(np.sort(np.where(is_held, dealt, deck[:, 5:10]), axis=1)))
        ranked = np.concatenate(outcomes)
        return np.where(ranked == _LOSS, -1, ranked)


def _pays(figures: Sequence[Figure]) -> tuple[int, ...]:
    """The smallest whole numbers in the same proportions, with 0 for a loss."""
    if len(figures) != len(HANDS):
        raise NoSuchBetError(f"Jacks or Better needs {len(HANDS)} payouts, from the royal flush down")
    exact = [figure.pays for figure in figures]
    whole = [int(pays * lcm(*(each.denominator for each in exact))) for pays in exact]
    smallest = [pays // (gcd(*whole) or 1) for pays in whole]
    if max(smallest) > _LARGEST_PAY:
        raise NoSuchBetError("these payouts have too many digits for every hold to be compared exactly")
    return (*smallest, 0)


def _ranked(hands: "Array") -> "Array":
    """The position in HANDS of each hand, whose cards are in rising order."""
    import numpy as np

    ranks, suits = hands.T >> 2, hands.T & 3
    pairs = sum((ranks[a] == ranks[b]).astype(np.int8) for a, b in combinations(range(5), 2))
    flush = (suits[1:] == suits[0]).all(axis=0)
    straight = (pairs == 0) & ((ranks[4] - ranks[0] == 4) | ((ranks[3] == 3) & (ranks[4] == _ACE)))
    high_pair = ((ranks[1:] == ranks[:-1]) & (ranks[1:] >= _JACK)).any(axis=0)
    best = [straight & flush & (ranks[0] == _ACE - 4), straight & flush, pairs == 6, pairs == 4, flush, straight]
    return np.select([*best, pairs == 3, pairs == 2, high_pair], np.arange(_LOSS, dtype=np.int8), np.int8(_LOSS))


def _sets(size: int) -> "Array":
    """Every set of so many cards, in the order in which `_index` numbers them."""
    import numpy as np

    sets = np.zeros((1, 0), dtype=np.int8)
    for smaller in range(size):
        tops = range(smaller, 52)
        sets = np.concatenate([np.insert(sets[: comb(top, smaller)], smaller, top, axis=1) for top in tops])
    return sets


def _index(cards: "Array", held: Sequence[int]) -> "Array":
    import numpy as np

    index = np.zeros(len(cards), dtype=np.int32)
    for size, at in enumerate(held, 1):
        index += np.array([comb(card, size) for card in range(52)], dtype=np.int32)[cards[:, at]]
    return index


@cache
def _census() -> list["Array"]:
    """By size, and then by set of cards: how many hands of each kind contain that set."""
    import numpy as np

    hands, kinds = _sets(5), _LOSS + 1
    ranked = _ranked(hands)
    fours = (_index(hands, held) * kinds + ranked for held in combinations(range(5), 4))
    counts = np.sum([np.bincount(each, minlength=comb(52, 4) * kinds).astype(np.int8) for each in fours], axis=0)
    census = [counts.reshape(-1, kinds), np.eye(kinds, dtype=np.int8)[ranked]]
    for size in (3, 2, 1, 0):
        larger, counts = _sets(size + 1), np.zeros((comb(52, size), kinds), dtype=np.int64)
        for held in combinations(range(size + 1), size):
            np.add.at(counts, _index(larger, held), census[0])
        census.insert(0, counts // (5 - size))  # a hand was met once for each of its other cards
    return census


@cache
def _deals() -> tuple["Array", "Array"]:
    """One deal of each pattern, and how many deals differ from it only in the names of the suits."""
    import numpy as np

    hands = _sets(5)
    by_suit = np.zeros((len(hands), 4), dtype=np.int16)
    for cards in hands.T:
        by_suit[np.arange(len(hands)), cards & 3] += np.int16(1) << (cards >> 2)
    by_suit.sort(axis=1)
    _, first, alike = np.unique(by_suit.view(np.int64)[:, 0], return_index=True, return_counts=True)
    return hands[first], alike


def _containing(hands: "Array") -> Iterator["Array"]:
    return (_census()[len(held)][_index(hands, held)] for held in _HOLDS)


def _best_holds(hands: "Array", pays: tuple[int, ...]) -> "Array":
    import numpy as np

    worth = np.array([counts @ np.array(pays, dtype=np.int64) for counts in _containing(hands)])
    for card in (1, 2, 4, 8, 16):
        for hold in (hold for hold in range(32) if not hold & card):
            worth[hold] -= worth[hold | card]
    best: Array = (worth * np.array(_SHARES, dtype=np.int64)[:, None]).argmax(axis=0)
    return best


@lru_cache(maxsize=64)
def _best_play(pays: tuple[int, ...]) -> tuple[Fraction, ...]:
    import numpy as np

    hands, alike = _deals()
    holds = _best_holds(hands, pays)
    weights = alike * np.array(_SHARES, dtype=np.int64)[holds]
    ends = [0] * (_LOSS + 1)
    for cards, counts in enumerate(_containing(hands)):
        signs = np.array([0 if hold & ~cards else (-1) ** (cards ^ hold).bit_count() for hold in range(32)])
        ends = [end + int(more) for end, more in zip(ends, (weights * signs[holds]) @ counts, strict=True)]
    return tuple(Fraction(end, comb(52, 5) * _COMMON) for end in ends[:_LOSS])
