"""Fields, and tables of facts, as the sentences that they amount to. Also the lines that declare nothing."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby, repeat

from paytable_audit.games.axes import MODE
from paytable_audit.model.document import Cell
from paytable_audit.reader.facts.declarations import SETTINGS
from paytable_audit.reader.facts.outline import is_caption
from paytable_audit.reader.hints import GAME
from paytable_audit.reader.labelling.form import Block, Column, Grid, Line
from paytable_audit.reader.text.cells import Kind, filled, kind_of
from paytable_audit.reader.text.claims import SUBJECTS
from paytable_audit.reader.text.phrases import COUNTABLE, Phrase, read_phrase

_MOST_ROWS = 200  # of a list of games or settings with their terms
_MOST_WORDS = 6  # in an item of a menu


def sentence_of(name: Phrase, value: Cell, topic: str = "") -> str:
    """`PLINKO_RTP = 0.99` is "plinko RTP: 0.99", and so is `plinko: 0.99` under the key `rtp`."""
    subject = next((token for token in name.tokens if token.concept in ("rtp", "edge")), None)
    if subject is None or name.has("min", "max", "multiplier") or subject.text == "margin":
        return f"{name.text} {topic if name.games or name.mode else ''}".strip() + f": {value.text}"
    others = (token.text for token in name.tokens if token is not subject and token.text != "%")
    return f"{' '.join(others)} {'house edge' if subject.concept == 'edge' else 'RTP'}: {value.text}".strip()


def lines_of(grid: Grid) -> Iterator[tuple[Line, bool]]:
    """The rows of a grid that holds no payouts, each with whether it may set what follows as a caption does."""
    names = [column.name for column in grid.columns]
    rows = grid.rows if len(grid.columns[0].cells) <= _MOST_ROWS and len(names) > 1 else []
    if grid.shape == "grid":
        yield from ((line, True) for line in _as_fields(names, rows, grid))
    if filled(names) and (rows[1:] or grid.shape != "grid"):
        titles = next(filter(_lists_games, grid.columns), None)
        for at, row in enumerate(rows):
            yield from zip(_of_a_subject(names, row, titles.cells[at] if titles else None, grid), repeat(False))


def _as_fields(names: list[Cell], rows: list[tuple[Cell, ...]], grid: Grid) -> Iterator[Line]:
    """Names beside their values, or over a single row of them."""
    is_of_pairs = len(names) == 2 and not read_phrase(names[1].text).has(*SUBJECTS, "max", "cap", "fee")
    for cells in map(filled, (names, *rows)) if is_of_pairs or not filled(names) else ():
        keys = cells[::2]
        is_title = any(read_phrase(cell.text).games for cell in cells[:1]) and kind_of(cells[-1]) is Kind.TEXT
        if len(cells) % 2 or is_title or not all(map(_is_a_name, keys)):
            yield from (Line(cell, grid.section) for cell in cells)
        else:
            yield from map(Line, cells[1::2], repeat(grid.section), (k._replace(text=k.text.rstrip(":")) for k in keys))
    if len(rows) == 1:
        yield from map(Line, rows[0], repeat(grid.section), names)


def _is_a_name(cell: Cell) -> bool:
    return kind_of(cell) is Kind.TEXT and ":" not in cell.text[:-1]


def _lists_games(column: Column) -> bool:
    header = read_phrase(column.name.text)
    return header.has("game") or (header.has("name") and any(read_phrase(cell.text).games for cell in column.cells))


def _of_a_subject(names: Sequence[Cell], row: Sequence[Cell], title: Cell | None, grid: Grid) -> Iterator[Line]:
    """A row that names a game or a setting says the rest of it. In a list of games, any name is a title."""
    pairs = [(name, cell) for name, cell in zip(names, row, strict=True) if kind_of(cell) is not Kind.BLANK]
    if title and not (read_phrase(title.text).games or read_phrase(title.text).settings):
        yield from (Line(cell, grid.section, name, game=title.text.lower()) for name, cell in pairs)
    elif subject := _subject_of(pairs):
        yield Line(row[0]._replace(text=subject.replace("(", "").replace(")", ",")), grid.section)
        for header, cell in ((read_phrase(name.text), cell) for name, cell in pairs[1:]):
            if not cell.doubt and not header.axes:
                yield Line(cell._replace(text=f"{subject} {sentence_of(header, cell)}"), grid.section)


def _subject_of(pairs: list[tuple[Cell, Cell]]) -> str:
    words: list[str] = []
    for name, cell in pairs:
        if not words and (read_phrase(cell.text).games or read_phrase(cell.text).settings):
            words.append(cell.text)
        elif read_phrase(name.text).has(*COUNTABLE, MODE):
            words.append(f"({name.text}: {cell.text})")
    return " ".join(words)


def menus_in(blocks: Sequence[Block]) -> set[int]:
    """The positions of lines that offer several games or settings, and so declare none of them.

    An item that is named again at the end of its run is the title of what follows.
    """
    found: set[int] = set()
    for _, run in groupby(enumerate(map(_offered, blocks)), key=lambda pair: pair[1] is None):
        offers: dict[str, dict[int, object]] = defaultdict(dict)
        for at, named in run:
            for fact, value in named.items() if named and len(named) == 1 else ():
                offers[fact][at] = value
        for values in (values for values in offers.values() if len(set(values.values())) > 1):
            *others, last = values
            found.update(others if values[last] in map(values.get, others) else values)
    return found


def _offered(block: Block) -> Mapping[str, object] | None:
    """What a line names, if it is short and plain enough to be an item of a menu."""
    if not isinstance(block, Line) or block.name or block.cell.heading or len(block.cell.text.split()) > _MOST_WORDS:
        return None
    item = read_phrase(block.cell.text)
    if (item.numbers and not item.mode) or (item.pays and not item.unknown):
        return None
    return {GAME: item.games[0]} if len(item.games) == 1 and not item.counts else item.settings


def reading_order(blocks: Sequence[Block], tables: Collection[Grid]) -> list[int]:
    """Where each grid is followed by its setting and none precedes the first, the captions stand below."""
    order = list(range(len(blocks)))
    grids = [at for at, each in enumerate(blocks) if isinstance(each, Grid) and each in tables and each.shape == "grid"]
    if grids and grids[-1] + 1 < len(blocks):
        below = SETTINGS.intersection(*(_captioned(blocks[at + 1]) for at in grids))
        above = (read_phrase(block.cell.text) for block in blocks[: grids[0]] if isinstance(block, Line))
        for at in grids if below and all(below.isdisjoint(phrase.settings) for phrase in above) else ():
            order[at : at + 2] = at + 1, at
    return order


def _captioned(block: Block) -> Collection[str]:
    phrase = read_phrase(block.cell.text if isinstance(block, Line) and not block.cell.heading else "")
    return phrase.settings if is_caption(phrase) else ()
