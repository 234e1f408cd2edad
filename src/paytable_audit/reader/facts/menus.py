"""Runs of lines that offer several games or settings, and so declare none of them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby

from paytable_audit.reader.blocks import Block, Line
from paytable_audit.reader.hints import GAME
from paytable_audit.reader.text.phrases import Phrase, read_phrase

_MOST_WORDS = 3


def menus_in(blocks: Sequence[Block]) -> set[int]:
    """The positions of their items. An item that is named again at the end of its run is the title of what follows."""
    found: set[int] = set()
    items = [(at, _item(block)) for at, block in enumerate(blocks)]
    for _, run in groupby(items, key=lambda pair: pair[1] is not None):
        offers: dict[str, dict[int, object]] = defaultdict(dict)
        for at, item in run:
            if item and not item.unknown and len(named := _named_by(item)) == 1:
                ((fact, value),) = named.items()
                offers[fact][at] = value
        for values in (values for values in offers.values() if len(set(values.values())) > 1):
            *others, last = values
            found.update(others if values[last] in map(values.get, others) else values)
    return found


def _named_by(item: Phrase) -> Mapping[str, object]:
    return {GAME: item.games[0]} if len(item.games) == 1 and not item.counts else item.settings


def _item(block: Block) -> Phrase | None:
    if not isinstance(block, Line) or block.cell.heading or len(block.cell.text.split()) > _MOST_WORDS:
        return None
    phrase = read_phrase(block.cell.text)
    return None if phrase.numbers or phrase.pays else phrase
