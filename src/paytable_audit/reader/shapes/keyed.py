"""Mappings that a program writes another way: as tuples, by position, or as parallel lists."""

from collections.abc import Sequence
from itertools import groupby

from paytable_audit.model.document import Cell, Mapping, Node, Series
from paytable_audit.reader.shapes.records import names_payout
from paytable_audit.reader.text.phrases import read_phrase
from paytable_audit.reader.text.runs import values_of
from paytable_audit.reader.text.vocabulary import words_of

_FEWEST_TRIPLES = 4


def keyed(node: Series | Mapping) -> Series | Mapping:
    """A mapping that is written another way: as a list of pairs, or as a list of keys beside a list of payouts."""
    if isinstance(node, Series):
        pairs = _as_pairs(node) or _as_triples(node) or _by_top_count(node)
        return Mapping(pairs, node.location, node.comment) if pairs else node
    counted = [(key, counts) for key, value in node.pairs if (counts := _counts_under(key, value))]
    if len(counted) != 1:
        return node
    ((name, counts),) = counted
    return node._replace(pairs=[(key, _by_count(key, value, name, counts)) for key, value in node.pairs])


def _as_pairs(node: Series) -> list[tuple[Cell, Node]]:
    """`[(2, 1), (3, 40)]`: counts that run on, each with a figure, the largest last."""
    rows = [item.items for item in node.items if isinstance(item, Series) and len(item.items) == 2]
    pairs = [(key, value) for key, value in rows if isinstance(key, Cell) and isinstance(value, Cell)]
    if not pairs or len(pairs) < len(node.items) or not _are_counts([key for key, _ in pairs]):
        return []
    values = values_of(value for _, value in pairs)
    return [*pairs] if len(values) == len(pairs) and values[-1] == max(values) and pairs[-1][0].text != "0" else []


def _as_triples(node: Series) -> list[tuple[Cell, Node]]:
    """`[(1, 1, 3), (2, 1, 1), (2, 2, 9)]`: two counts in order, of which the first repeats, and then a figure."""
    rows = [item.items for item in node.items if isinstance(item, Series) and len(item.items) == 3]
    triples = [cells for row in rows if len(cells := [cell for cell in row if isinstance(cell, Cell)]) == 3]
    if len(triples) < max(len(node.items), _FEWEST_TRIPLES):
        return []
    groups = [list(group) for _, group in groupby(triples, key=lambda cells: cells[0].text)]
    counts = [[group[0][0] for group in groups], *([cells[1] for cells in group] for group in groups)]
    if len(groups) == len(triples) or not all(_are_counts(each) or _are_counts(each[::-1]) for each in counts):
        return []
    return [(outer, Mapping([(inner, figure)], inner.location)) for outer, inner, figure in triples]


def _by_top_count(node: Series) -> list[tuple[Cell, Node]]:
    """`[{1: 3}, {2: 12}, {2: 1, 3: 40}]`: each goes one count further, which is what its position stands for."""
    charts = [keyed(item) for item in node.items if not isinstance(item, Cell)] if node.items[2:] else []
    keys = [[key for key, _ in chart.pairs] for chart in charts if isinstance(chart, Mapping) and chart.pairs]
    if len(keys) < 3 or not all(_are_counts(sorted(own, key=lambda key: key.text.zfill(3))) for own in keys):
        return []
    tops = [max(own, key=lambda key: int(key.text)) for own in keys]
    first = len(node.items) - len(keys)  # a list that counts from 0 opens with something that is no chart
    if first > 1 or [int(top.text) for top in tops] != list(range(1, len(tops) + 1)):
        return []
    return list(zip(tops, charts[-len(tops) :], strict=True))


def _are_counts(cells: Sequence[Cell]) -> bool:
    counts = [int(cell.text) for cell in cells if cell.text.isdecimal() and len(cell.text) < 4]
    return len(counts) == len(cells) and counts == sorted(set(counts))


def _counts_under(key: Cell, value: Node) -> list[Cell]:
    name = read_phrase(key.text)
    if not isinstance(value, Series) or len(name.axes) != 1 or name.pays or name.has("slot", *words_of("tallied")):
        return []
    cells = [item for item in value.items if isinstance(item, Cell)]
    return cells if len(cells) == len(value.items) and _are_counts(cells) else []


def _by_count(key: Cell, value: Node, name: Cell, counts: list[Cell]) -> Node:
    if not isinstance(value, Series) or len(value.items) != len(counts) or not names_payout(read_phrase(key.text)):
        return value
    counting = read_phrase(name.text)
    word = next(token.text for token in counting.tokens if token.concept in counting.axes)
    keys = [count._replace(text=f"{word} {count.text}") for count in counts]
    return Mapping(list(zip(keys, value.items, strict=True)), value.location, value.comment)
