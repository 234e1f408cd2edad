"""Runs of lines that offer several games, and so declare none of them."""

from collections.abc import Sequence
from itertools import groupby

from paytable_audit.reader.blocks import Block, Line
from paytable_audit.reader.text.phrases import Phrase, read_phrase

_MOST_WORDS = 3


def menus_in(blocks: Sequence[Block]) -> set[int]:
    """The positions of their items. An item that is named again at the end of its run is the title of what follows."""
    found: set[int] = set()
    items = [(at, _item(block)) for at, block in enumerate(blocks)]
    for _, run in groupby(items, key=lambda pair: pair[1] is not None):
        games = {at: item.games[0] for at, item in run if item and len(item.games) == 1 and not item.unknown}
        if len(set(games.values())) > 1:
            *others, last = games
            found.update(others if games[last] in map(games.get, others) else games)
    return found


def _item(block: Block) -> Phrase | None:
    if not isinstance(block, Line) or block.cell.heading or len(block.cell.text.split()) > _MOST_WORDS:
        return None
    phrase = read_phrase(block.cell.text)
    return None if phrase.numbers or phrase.counts or phrase.pays else phrase
