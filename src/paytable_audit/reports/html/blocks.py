"""Split a wide table's columns into blocks that each fit a printed page."""

from collections.abc import Sequence

PAGE = 144
"""Characters of the smallest print across A4, counting one for the space between two columns."""


def blocks_of(widths: Sequence[int], room: int) -> list[range]:
    """As few as fit, and of about one size. `widths` are in characters."""
    fewest = _filled(widths, room)
    even = _filled(widths, min(room, (sum(widths) + len(widths)) // len(fewest) + max(widths, default=0) + 1))
    return even if len(even) == len(fewest) else fewest


def _filled(widths: Sequence[int], room: int) -> list[range]:
    blocks, start, used = [], 0, 0
    for at, width in enumerate(widths):
        if at > start and used + width + 1 > room:
            blocks.append(range(start, at))
            start, used = at, 0
        used += width + 1
    return [*blocks, range(start, len(widths))]
