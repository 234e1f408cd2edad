"""Split a wide table's columns into blocks that each fit a printed page."""

from collections.abc import Sequence

PAGE = 144
"""Characters of the smallest print across A4, counting one for the space between two columns."""


def blocks_of(widths: Sequence[int], room: int) -> list[range]:
    """`widths` are in characters."""
    blocks, start, used = [], 0, 0
    for at, width in enumerate(widths):
        if at > start and used + width + 1 > room:
            blocks.append(range(start, at))
            start, used = at, 0
        used += width + 1
    return [*blocks, range(start, len(widths))]
