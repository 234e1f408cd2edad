"""Each shape proposes how a block may be read: its figures, each with the labels around it. Knows no game."""

from collections.abc import Iterator, Sequence

from paytable_audit.model.document import Mapping, Series
from paytable_audit.model.place import Location
from paytable_audit.reader.blocks import Block, Grid, Line
from paytable_audit.reader.hints import Hints
from paytable_audit.reader.shapes import chanced, lines, long, matrix, named, strip, tree
from paytable_audit.reader.shapes.columns import columns_of
from paytable_audit.reader.shapes.proposal import Proposal
from paytable_audit.reader.shapes.splitting import tables_in

Rivals = list[Proposal]
"""Readings of the same figures, of which at most one is right."""

_OF_COLUMNS = (long.propose, matrix.propose)


def propose(blocks: Sequence[Block], hints: Hints) -> Iterator[tuple[int, Rivals]]:
    """Each set of rival readings, with the position of its block."""
    yield from _of_lines(blocks, hints)
    for position, block in enumerate(blocks):
        if isinstance(block, Grid):
            yield from ((position, rivals) for rivals in _of_grid(block, hints))
        elif isinstance(block, Series | Mapping):
            yield from ((position, rivals) for rivals in _of_tree(block, hints))


def _of_lines(blocks: Sequence[Block], hints: Hints) -> Iterator[tuple[int, Rivals]]:
    """A line goes to the first shape that takes it: among other bets, "Six line" is a name, and counts no lines."""
    texts = [(position, block.cell) for position, block in enumerate(blocks) if isinstance(block, Line)]
    texts = [(position, line) for position, line in texts if not hints.selection.excluding(line.location)]
    found = list(named.propose(texts))
    taken = _places(found)
    found = [*(each for each in lines.propose(blocks, hints) if each[1].location.cell not in taken), *found]
    yield from ((position, [proposal]) for position, proposal in found)
    taken = _places(found)
    for position, grid in chanced.grids_in([each for each in texts if each[1].location not in taken]):
        yield from ((position, rivals) for rivals in _of_grid(grid, hints))


def _places(found: list[tuple[int, Proposal]]) -> set[Location]:
    return {cell.location.cell for _, proposal in found for cell in proposal.figure_cells()}


def _of_grid(grid: Grid, hints: Hints) -> Iterator[Rivals]:
    for table in tables_in(grid, hints):
        turned = strip.turned(table.grid)
        columns = columns_of(turned or table.grid, hints)
        rivals = [proposal for shape in _OF_COLUMNS for proposal in shape(columns)] if columns.all else []
        for proposal in rivals:
            proposal.shape = "strip" if turned else proposal.shape
            proposal.fields, proposal.is_excerpt = table.fields, grid.is_excerpt
            proposal.headings += [cell for row in grid.header_rows for cell in row]
        if rivals:
            yield rivals


def _of_tree(root: Series | Mapping, hints: Hints) -> Iterator[Rivals]:
    for found in tree.propose(root, hints):
        if isinstance(found, Proposal):
            yield [found]
            continue
        is_headed = found.grid.header or hints.numbers_columns
        for rivals in _of_grid(found.grid, hints) if is_headed else [[lines.unheaded(found.grid.body)]]:
            for proposal in rivals:
                proposal.fields, proposal.path = (*found.fields, *proposal.fields), found.path
            yield rivals
