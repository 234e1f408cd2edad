"""A figure typed with a comma in a list or mapping, which the format then reads as two: `[1.13, 2,277.00]`."""

import re
from itertools import pairwise

from paytable_audit.model.document import Cell, Node

SPLIT_FIGURE = (
    "a comma with no space after it has split one figure in two, or parts two figures; write figures without "
    'thousands commas or decimal commas, or quote them ("2,277.00")'
)


def touch(one: Node, other: Node) -> bool:
    """Whether two items look like one figure with a comma in it: `2,277.00`."""
    if not (isinstance(one, Cell) and isinstance(other, Cell) and one.location.line == other.location.line):
        return False
    adjacent = (one.location.column or 0) + len(one.text) + 1 == other.location.column
    return adjacent and bool(re.fullmatch(r"[x×]?[0-9]+(\.[0-9]{3})*", one.text)) and other.text[:1].isdigit()


def doubt_split_figures(items: list[Node]) -> list[Node]:
    """In a list that puts a space after its commas, a comma without one is inside a figure. No later place is sure."""
    gaps = [
        (b.location.column or 0) - (a.location.column or 0) - len(a.text)
        for a, b in pairwise(items)
        if isinstance(a, Cell) and isinstance(b, Cell) and a.location.line == b.location.line
    ]
    first = next((at for at, pair in enumerate(pairwise(items)) if touch(*pair)), None) if 1 in gaps else None
    if first is None or max(gaps) < 2:
        return items
    split = items[first]
    assert isinstance(split, Cell)
    return [*items[:first], split._replace(doubt=SPLIT_FIGURE)]
