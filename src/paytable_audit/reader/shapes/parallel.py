"""Lists of weights or chances that run parallel to lists of payouts, and which goes with which."""

from paytable_audit.model.document import Cell, Mapping, Node, Series
from paytable_audit.model.table import Measure
from paytable_audit.reader.shapes.odds import ODDS_WORDS
from paytable_audit.reader.text.phrases import read_phrase
from paytable_audit.reader.text.runs import is_board_shaped, values_of
from paytable_audit.reader.text.vocabulary import MARK, PAYING

Odds = tuple[tuple[Measure, Node], ...]

_NO_NAME = frozenset({*PAYING, *ODDS_WORDS, "filler", MARK})


class ParallelOdds:
    """The odds in one mapping, or else those that lay beside the mapping and are keyed as it is."""

    def __init__(self, node: Mapping, around: Odds) -> None:
        self._around = around
        self._by_name: dict[frozenset[str], list[tuple[Measure, Node]]] = {}
        self._private: set[int] = set()  # lists such as `font_weights`, which reach no further than their neighbours
        others = []
        for key, value in node.pairs:
            if measure := _measure_of(key, value):
                self._by_name.setdefault(_name_in(key), []).append((measure, value))
                self._private.update([id(value)] if _is_list(value) and read_phrase(key.text).unknown else [])
            elif not isinstance(value, Cell):
                others.append(key)
        taken = set(map(_name_in, others)) - {frozenset()} if self._by_name else set()
        self._unclaimed = [odds for name, same in self._by_name.items() if name not in taken for odds in same]

    def of(self, key: Cell, value: Node) -> Odds:
        """`high_weights` go with `high_payouts`. Odds that are named for nothing here may go with any."""
        if not self._by_name:
            return tuple((measure, child) for measure, other in self._around for child in _for(other, key, value))
        if own := self._by_name.get(_name_in(key)):
            return tuple(own)
        return tuple(odds for odds in self._unclaimed if _is_list(value) or id(odds[1]) not in self._private)


def odds_beside(odds: Odds, measure: Measure, figures: int) -> tuple[Cell, ...]:
    """The list that gives one to each figure. Rivals are taken together, so that they fit none and are declined."""
    lists = [node.items for kind, node in odds if kind is measure and isinstance(node, Series)]
    fitting = [items for items in lists if len(items) == figures] or lists[:1]
    return tuple(item for items in fitting for item in items if isinstance(item, Cell))


def _name_in(key: Cell) -> frozenset[str]:
    return frozenset(token.text for token in read_phrase(key.text).tokens if token.concept not in _NO_NAME)


def _measure_of(key: Cell, value: Node) -> Measure | None:
    phrase = read_phrase(key.text)
    is_board = isinstance(value, Series) and is_board_shaped(values_of(c for c in value.items if isinstance(c, Cell)))
    if isinstance(value, Cell) or is_board:
        return None
    return next((measure for word, measure in ODDS_WORDS.items() if phrase.has(word)), None)


def shared_lists(odds: Odds) -> Odds:
    """Those that are plain lists, and so hold for every record of a list too."""
    return tuple((measure, node) for measure, node in odds if _is_list(node))


def _is_list(node: Node) -> bool:
    return isinstance(node, Series) and all(isinstance(item, Cell) for item in node.items)


def _for(odds: Node, key: Cell, value: Node) -> list[Node]:
    """The odds under the same key, or one list that every board of its length shares."""
    if isinstance(odds, Mapping):
        return [child for name, child in odds.pairs if name.text.lower() == key.text.lower()]
    if not isinstance(odds, Series) or not _is_list(odds):
        return []
    is_other_length = isinstance(value, Series) and _is_list(value) and len(value.items) != len(odds.items)
    return [] if is_other_length or isinstance(value, Cell) else [odds]
