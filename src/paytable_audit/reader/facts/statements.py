"""Gather what a document declares, each declaration with the game, settings and section that it holds for."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from paytable_audit.model.document import Cell
from paytable_audit.model.place import Location, Remark
from paytable_audit.model.table import Rank
from paytable_audit.reader.blocks import Block, Grid, Line
from paytable_audit.reader.facts.declarations import SETTINGS, Declaration, declared_in, is_in_passing, sentences
from paytable_audit.reader.facts.menus import menus_in
from paytable_audit.reader.facts.outline import Outline, is_caption, settings_in, title_in
from paytable_audit.reader.hints import GAME, Fact
from paytable_audit.reader.text.cells import Kind, kind_of
from paytable_audit.reader.text.claims import SUBJECTS
from paytable_audit.reader.text.phrases import Phrase, read_phrase

_MOST_ROWS = 200  # of a list of games or settings with their terms


class Statement(NamedTuple):
    declaration: Declaration
    location: Location
    position: int  # among the blocks
    section: int
    under: dict[str, int | str]  # the game and settings in force where it stands
    is_at_foot: bool = False  # so those settings may be in force only because nothing follows them


class Standing(NamedTuple):
    """Where a table stands."""

    facts: dict[str, Fact]
    sections: tuple[int, ...]


@dataclass
class Declared:
    tables: dict[int, Standing] = field(default_factory=dict)  # by position among the blocks
    statements: list[Statement] = field(default_factory=list)
    mentioned: dict[str, dict[str, Fact]] = field(default_factory=dict)  # games that are named anywhere
    doubts: list[Remark] = field(default_factory=list)


def gather(blocks: Sequence[Block], tables: Collection[int]) -> Declared:
    """`tables` are the positions of the blocks that may hold payouts."""
    gatherer = _Gatherer()
    menus = menus_in(blocks)
    for position in _captions_first(blocks, tables):
        block = blocks[position]
        if isinstance(block, Line) and position not in menus:
            gatherer.read(block.cell, position, is_table=position in tables)
        elif isinstance(block, Grid) and position not in tables:
            for cell in _as_sentences(block):
                gatherer.note(cell, position)
        if position in tables:
            gatherer.declared.tables[position] = Standing(dict(gatherer.outline.facts), gatherer.outline.path)
            gatherer.outline.pass_table()
    return gatherer.declared


class _Gatherer:
    def __init__(self) -> None:
        self.declared, self.outline = Declared(), Outline()
        self._topic = ""

    def read(self, cell: Cell, position: int, is_table: bool) -> None:
        phrase = read_phrase(cell.text)
        if cell.doubt and not is_table and (phrase.settings or declared_in(cell.text)):
            self.declared.doubts.append(Remark(cell.doubt, cell.location))
            for concept in phrase.settings:
                self.outline.facts.pop(concept, None)
            return
        if not is_table:
            self.outline.read(cell)
        if not is_in_passing(phrase) and (title := title_in(phrase, cell.location, Rank.SUGGESTED)):
            self.declared.mentioned.setdefault(title[GAME].value, title)
        has_declared = self.note(cell, position)
        subject = next((token.text for token in phrase.tokens if token.concept in SUBJECTS), "")
        if subject and "%" not in cell.text and phrase.unknown <= 4 and not is_in_passing(phrase):
            self._topic = subject
        elif subject or not has_declared:
            self._topic = ""

    def note(self, cell: Cell, position: int) -> bool:
        if self.outline.is_in_passing:
            return False
        under = {name: fact.value for name, fact in self.outline.facts.items() if name == GAME or name in SETTINGS}
        found = [each for sentence in sentences(cell.text) for each in declared_in(sentence, self._topic)]
        section = self.outline.path[-1]
        if found and _is_of_every_game(read_phrase(cell.text)):
            under, section = {}, self.outline.path[0]
        self.declared.statements += [Statement(each, cell.location, position, section, under) for each in found]
        return bool(found)


def _is_of_every_game(phrase: Phrase) -> bool:
    """ "All our games" holds wherever it stands. "Every game" may be each round of one."""
    words = [token.text for token in phrase.tokens if token.concept != "filler"]
    return ("all", "games") in pairwise(words)


def _as_sentences(grid: Grid) -> Iterator[Cell]:
    """A table of games or settings with their returns and limits, as the sentences that it amounts to."""
    if not grid.header or len(grid.body) > _MOST_ROWS:
        return
    for row in grid.body:
        pairs = [(name, cell) for name, cell in zip(grid.header, row, strict=False) if kind_of(cell) is not Kind.BLANK]
        subject = _subject_of(pairs, is_alone=len(grid.body) == 1)
        if len(pairs) == 2 and not read_phrase(pairs[1][0].text).has(*SUBJECTS, "max", "cap"):
            yield pairs[1][1]._replace(text=f"{pairs[0][1].text}: {pairs[1][1].text}")
        for name, cell in pairs if subject is not None else ():
            if not cell.doubt and not read_phrase(name.text).axes:
                yield cell._replace(text=f"{subject} {name.text}: {cell.text}")


def _subject_of(pairs: list[tuple[Cell, Cell]], is_alone: bool) -> str | None:
    """The words that say what a row is about; None where it is about something that we do not know."""
    words: list[str] = []
    for name, cell in pairs:
        header, held = read_phrase(name.text), read_phrase(cell.text)
        if not words and (held.games or held.settings):
            words.append(cell.text)
        elif header.has("game"):
            return None
        elif header.axes:
            words.append(f"({name.text}: {cell.text})")
    return " ".join(words) if words or is_alone else None


def _captions_first(blocks: Sequence[Block], tables: Collection[int]) -> list[int]:
    """The reading order. Where each grid is followed by its setting and none precedes the first, captions are below."""
    order = list(range(len(blocks)))
    grids = sorted(at for at in tables if isinstance(blocks[at], Grid))

    def settings(at: int) -> set[str]:
        block = blocks[at] if at < len(blocks) and at not in tables else None
        if not isinstance(block, Line) or block.cell.heading or not is_caption(read_phrase(block.cell.text)):
            return set()
        return settings_in(read_phrase(block.cell.text), block.cell.location).keys() & SETTINGS

    below = set.intersection(*(settings(at + 1) for at in grids)) if grids else set()
    above = (read_phrase(block.cell.text) for block in blocks[: min(grids, default=0)] if isinstance(block, Line))
    if below and all(below.isdisjoint(phrase.settings) for phrase in above):
        for at in grids:
            order[at : at + 2] = at + 1, at
    return order
