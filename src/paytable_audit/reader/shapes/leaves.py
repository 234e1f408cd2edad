"""The figures at the ends of a tree's branches, and which of them may be payouts."""

import re
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from paytable_audit.games.axes import MODE
from paytable_audit.games.names import is_name
from paytable_audit.model.document import Cell
from paytable_audit.reader.facts.fields import Field
from paytable_audit.reader.selection import Path
from paytable_audit.reader.shapes.odds import ODDS_WORDS
from paytable_audit.reader.shapes.parallel import Odds
from paytable_audit.reader.text.cells import AMOUNTS, Kind, kind_of, text_kind
from paytable_audit.reader.text.phrases import Phrase, read_phrase
from paytable_audit.reader.text.runs import is_board_shaped, values_of
from paytable_audit.reader.text.vocabulary import OTHER_MATTERS

_NO_PAYOUTS = (*ODDS_WORDS, "fair", *OTHER_MATTERS, "cost", "fee", "max", "min", "rtp", "edge", "next")
_FEWEST_TICKETS = 4


class Step(NamedTuple):
    label: Cell
    concept: str | None  # what the key above says that this one counts
    may_name: bool = False
    is_implied: bool = False


@dataclass(frozen=True)
class Trail:
    """All that lies between the top of the tree and a node."""

    path: Path = ()
    steps: tuple[Step, ...] = ()
    fields: tuple[tuple[Field, ...], ...] = ()
    header: str = ""  # the nearest key that is a word for payouts
    odds: Odds = ()  # weights or chances that lie alongside
    is_in_round: bool = False

    @property
    def keys(self) -> list[Phrase]:
        return [read_phrase(step.label.text) for step in self.steps if not step.is_implied]

    @property
    def own(self) -> Phrase:
        """The nearest key."""
        return self.keys[-1] if self.keys else read_phrase("")


class Leaf(NamedTuple):
    trail: Trail
    figures: tuple[Cell, ...]
    is_listed: bool
    padding: tuple[Cell, ...] = ()


def is_of_other_figures(key: Phrase) -> bool:
    """`betMultipliers` may be the sizes of stakes, and `betMinesMultipliers` are what that game pays."""
    return key.has(*_NO_PAYOUTS) or (key.has("stake") and not (key.pays and (key.games or key.axes)))


def paying(leaves: list[Leaf]) -> list[Leaf]:
    """`bombs20: [5, 30, 230]` is known by `bombs3: [1.14, 1.3]`, so lists with like keys stand or fall together."""
    families: dict[object, list[Leaf]] = {}
    for leaf in leaves:
        families.setdefault((leaf.is_listed, *map(_stem, leaf.trail.steps)), []).append(leaf)
    kept: set[int] = set()
    for family in families.values():
        if _is_index(family):
            continue
        sure = {id(leaf) for leaf in family if _may_pay(leaf)}
        kept |= sure
        if (sure and family[0].is_listed) or _is_triangle(family):
            kept.update(id(leaf) for leaf in family if not AMOUNTS.isdisjoint(map(kind_of, leaf.figures)))
    return [leaf for leaf in leaves if id(leaf) in kept]


def _stem(step: Step) -> str:
    key = read_phrase(step.label.text)
    return MODE if key.mode and not key.unknown and not is_of_other_figures(key) else re.sub(r"\d+", "#", key.text)


def _is_index(family: list[Leaf]) -> bool:
    """`{low: 0, medium: 1, high: 2}`."""
    texts = [leaf.figures[0].text for leaf in family if not leaf.is_listed and leaf.trail.own.mode]
    return len(texts) > 2 and texts == [str(at) for at in range(len(family))]


def _is_triangle(family: list[Leaf]) -> bool:
    """Lists that each hold one figure more than the last, and rise from next to nothing, are a chart of tickets."""
    lists = [values_of(leaf.figures) for leaf in family]
    if len(lists) < _FEWEST_TICKETS or any(map(is_of_other_figures, family[0].trail.keys)):
        return False
    grows = all(len(after) == len(before) + 1 for before, after in pairwise(lists))
    return grows and 0 in lists[1] and all(len(values) < values[-1] == max(values) for values in lists[1:])


def opening_with_the_stake(leaves: list[Leaf]) -> set[str]:
    """The headers under which every list opens with ×1. One figure cannot be the price of three different risks."""
    firsts: dict[str, list[bool]] = {}
    for leaf in leaves:
        if leaf.is_listed:
            firsts.setdefault(leaf.trail.header, []).append(values_of(leaf.figures[:1]) == [1])
    return {header for header, ones in firsts.items() if len(ones) >= 3 and all(ones)}


def _may_pay(leaf: Leaf) -> bool:
    """Whether the keys above some figures, or their own form, say that they may be payouts."""
    values = values_of(leaf.figures)
    if is_board_shaped(values):
        return _board_may_pay(leaf.trail, min(values))
    is_an_end = leaf.trail.header and leaf.trail.own.text.lower() in ("max", "min")  # as the name of a mode
    if any(map(is_of_other_figures, leaf.trail.keys)) and not is_an_end:
        return False
    kinds = set(map(kind_of, leaf.figures))
    return _list_may_pay(leaf.trail, kinds) if leaf.is_listed else _single_may_pay(leaf.trail, kinds)


def _board_may_pay(trail: Trail, least: Decimal) -> bool:
    """Sizes and fair odds are mirrored too, but have no losing slot."""
    if least < 1:
        return True
    is_named = bool(trail.header) or any(key.settings or key.games or key.text.isdecimal() for key in trail.keys)
    return (is_named or least == 1) and not any(key.has("fair") for key in trail.keys)


def _list_may_pay(trail: Trail, kinds: set[Kind]) -> bool:
    own = trail.own
    if own.axes and not own.pays and not own.has("slot") and kinds <= {Kind.WHOLE, Kind.TEXT}:
        return False  # "rows": [8, 12, 16]
    return bool(kinds & AMOUNTS or own.settings) and bool(trail.header or _is_keyed(trail, kinds))


def _single_may_pay(trail: Trail, kinds: set[Kind]) -> bool:
    own = trail.own
    is_labelled = _is_number(own) or own.counts or own.mode or (len(own.tokens) == 1 and own.pays)
    if kinds == {Kind.TEXT} or not (is_labelled or (trail.header and is_name(own.text))):
        return False
    if trail.header:
        return True
    return len(trail.keys) > 1 and (_is_keyed(trail, kinds) or sum(map(_is_number, trail.keys)) > 1)


def _is_number(key: Phrase) -> bool:
    return text_kind(key.text) is Kind.WHOLE


def _is_keyed(trail: Trail, kinds: set[Kind]) -> bool:
    """With no word for payouts above them, figures need keys that could name bets, and a decimal or a sign."""
    names_bets = any(_is_number(key) or key.settings or key.games or key.has("slot") for key in trail.keys)
    return names_bets and bool(kinds & {Kind.NUMBER, Kind.MARKED})
