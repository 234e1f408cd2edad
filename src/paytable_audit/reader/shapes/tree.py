"""A tree in an operator's own nesting: the keys above a list or a figure are its labels."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, takewhile

from paytable_audit.games.axes import MODE
from paytable_audit.games.names import is_name
from paytable_audit.model.document import Cell, Mapping, Node, Series
from paytable_audit.reader.facts.fields import Field
from paytable_audit.reader.hints import Hints
from paytable_audit.reader.selection import Path
from paytable_audit.reader.shapes import named
from paytable_audit.reader.shapes.keyed import keyed
from paytable_audit.reader.shapes.leaves import Leaf, Step, Trail, is_of_other_figures, opening_with_the_stake, paying
from paytable_audit.reader.shapes.odds import ODDS_WORDS
from paytable_audit.reader.shapes.parallel import ParallelOdds, odds_beside, shared_lists
from paytable_audit.reader.shapes.proposal import Beside, Dimension, Proposal, Spare
from paytable_audit.reader.shapes.records import as_grid, figures_of, is_chart, is_round
from paytable_audit.reader.shapes.settings import fields_in
from paytable_audit.reader.shapes.splitting import Subgrid
from paytable_audit.reader.shapes.tuples import as_tuples
from paytable_audit.reader.text.cells import Kind, items_of, kind_of
from paytable_audit.reader.text.phrases import Phrase, read_phrase
from paytable_audit.reader.text.runs import values_of


def propose(root: Series | Mapping, hints: Hints) -> Iterator[Proposal | Subgrid]:
    """Leaves that lie under the same fields, by the same kinds of keys, are one table."""
    leaves: list[Leaf] = []
    played: list[tuple[Cell, ...]] = []
    for found in _walk(root, Trail()):
        if isinstance(found, Subgrid):
            body = [row for row in found.grid.body if not all(hints.selection.excluding(c.location) for c in row)]
            yield from [found._replace(grid=replace(found.grid, body=body))] if body else ()
        elif found.trail.is_in_round and not found.is_listed:
            played.append(found.figures)
        elif not hints.selection.excluding(found.figures[0].location):
            sentences = [proposal for _, proposal in named.propose(list(enumerate(found.figures)))]
            yield from (replace(each, fields=found.trail.fields, path=found.trail.path) for each in sentences)
            leaves += [] if sentences else [found]
    leaves = leaves if hints.selection.chosen else paying(leaves)
    groups: dict[object, list[Leaf]] = {}
    for leaf in leaves:
        kinds = tuple((step.concept, _kind_of_key(step)) for step in leaf.trail.steps)
        fields = tuple(map(id, leaf.trail.fields))
        groups.setdefault((kinds, fields, leaf.is_listed, leaf.trail.header), []).append(leaf)
    idle = opening_with_the_stake(leaves)
    for group in groups.values():
        yield replace(_proposal(group), opens_with_stake=group[0].trail.header in idle)
    if played:
        yield Proposal("tree", played, [], [""], excuse="the record of a round that was played")


def _kind_of_key(step: Step) -> object:
    counts = frozenset(() if is_name(step.label.text) else read_phrase(step.label.text).counts)
    return step.is_implied, kind_of(step.label) is Kind.WHOLE, counts


def _walk(node: Node, trail: Trail) -> Iterator[Leaf | Subgrid]:
    if isinstance(node, Cell):
        yield Leaf(trail, tuple(items_of(node)), is_listed=kind_of(node) is Kind.LIST)
        return
    if node.comment:
        blank = node.comment._replace(text="")
        lines = tuple((blank, node.comment._replace(text=line)) for line in node.comment.text.split("\n"))
        trail = replace(trail, fields=(*trail.fields, lines))
    tuples = as_tuples(node)
    node = keyed(node)
    if not tuples and (figures := figures_of(node, _is_keyed(node, trail))):
        header = figures[0] or trail.header
        yield Leaf(replace(trail, header=header), figures[1], is_listed=isinstance(node, Series))
    elif (grid := tuples or as_grid(node)) and not trail.is_in_round:
        yield Subgrid(
            grid, (*trail.fields, tuple(_as_field(step) for step in trail.steps if not step.is_implied)), trail.path
        )
    else:
        yield from _walk_mapping(node, trail) if isinstance(node, Mapping) else _walk_series(node, trail)


def _is_keyed(node: Node, trail: Trail) -> bool:
    """Whether it stands under a number, or is a list beside a field such as `mines: 23`."""
    if trail.steps and kind_of(trail.steps[-1].label) is Kind.WHOLE:
        return True
    fields = trail.fields[-1] if trail.fields and isinstance(node, Series) else ()
    return any(read_phrase(name.text).axes and kind_of(value) is Kind.WHOLE for name, value in fields)


def _as_field(step: Step) -> Field:
    return step.label._replace(text=step.concept or ""), step.label


def _walk_mapping(node: Mapping, trail: Trail) -> Iterator[Leaf | Subgrid]:
    if is_round(node):
        trail = replace(trail, is_in_round=True)
    if fields := fields_in(node):
        trail = replace(trail, fields=(*trail.fields, fields))
    above = read_phrase(trail.path[-1]) if trail.path else read_phrase("")
    concept = above.axes[0] if len(above.axes) == 1 else None
    odds = ParallelOdds(node, trail.odds)
    named = [key for key, value in node.pairs if not isinstance(value, Cell) and not _is_plain(read_phrase(key.text))]
    for key, value in node.pairs:
        may_name = len(named) > 1 or (key in named and _is_only_a_mode(read_phrase(key.text)))
        step = Step(key, concept if kind_of(key) is Kind.WHOLE or concept == MODE else None, may_name)
        yield from _walk(value, _below(replace(trail, odds=odds.of(key, value)), step, value))


def _is_only_a_mode(key: Phrase) -> bool:
    return key.mode is not None and not key.unknown


def _is_plain(key: Phrase) -> bool:
    """A key such as `payouts` or `weights`, which names no mode."""
    return not key.mode and (key.pays or key.has(*ODDS_WORDS))


def _below(trail: Trail, step: Step, value: Node) -> Trail:
    phrase = read_phrase(step.label.text)
    is_title = phrase.games and not (trail.header and is_name(phrase.text))
    fields = (*trail.fields, ((step.label._replace(text=""), step.label),)) if is_title else trail.fields
    is_header = phrase.pays and not is_of_other_figures(phrase)
    header = step.label.text if is_header else trail.header
    if is_header and is_chart(value):  # a script keeps its table beside the balance and the stake
        trail = replace(trail, is_in_round=False)
    return replace(trail, path=(*trail.path, step.label.text), steps=(*trail.steps, step), fields=fields, header=header)


def _walk_series(node: Series, trail: Trail) -> Iterator[Leaf | Subgrid]:
    found: list[Leaf | Subgrid] = []
    shared = shared_lists(trail.odds)
    for at, item in enumerate(node.items):
        step = Step(Cell(str(at + 1), item.location), None, is_implied=True)
        steps = (*trail.steps, step) if isinstance(item, Series) else trail.steps
        odds = shared if isinstance(item, Mapping) else ()
        found += _walk(item, replace(trail, path=(*trail.path, str(at)), steps=steps, odds=odds))
    leaves = [leaf for leaf in found if isinstance(leaf, Leaf)]
    is_matrix = len(leaves) == len(found) == len(node.items) and all(isinstance(item, Series) for item in node.items)
    yield from (_unpadded(leaves) or _unpadded(_columns(leaves, trail)) or leaves) if is_matrix else found


def _columns(rows: list[Leaf], trail: Trail) -> list[Leaf]:
    if len({len(row.figures) for row in rows}) != 1 or any(len(row.trail.steps) > len(trail.steps) + 1 for row in rows):
        return []
    columns = enumerate(zip(*(row.figures for row in rows), strict=True), 1)
    steps = ((Step(Cell(str(at), cells[0].location), None, is_implied=True), cells) for at, cells in columns)
    return [Leaf(replace(trail, steps=(*trail.steps, step), odds=()), cells, is_listed=True) for step, cells in steps]


def _unpadded(rows: list[Leaf]) -> list[Leaf]:
    """Rows of one length that each hold one figure more than the last are a triangle, padded with zeros. Else none."""
    lengths = [
        max((at for at, cell in enumerate(row.figures, 1) if values_of([cell]) != [0]), default=0) for row in rows
    ]
    used = [length for length in lengths if length]
    if len({len(row.figures) for row in rows}) > 1 or len(used) < 3 or any(b != a + 1 for a, b in pairwise(used)):
        return []
    kept = [
        row._replace(figures=row.figures[:n], padding=row.figures[n:]) for row, n in zip(rows, lengths, strict=True)
    ]
    empty = tuple(cell for row in kept if not row.figures for cell in row.padding)
    first, *others = (row for row in kept if row.figures)
    return [first._replace(padding=first.padding + empty), *others]


def _proposal(leaves: list[Leaf]) -> Proposal:
    first = leaves[0].trail
    dimensions = [
        Dimension(
            step.concept or "",
            [leaf.trail.steps[at].label for leaf in leaves],
            step.concept,
            step.may_name,
            step.is_implied,
        )
        for at, step in enumerate(first.steps)
    ]
    proposal = Proposal("tree", [leaf.figures for leaf in leaves], dimensions, [first.header] * len(leaves))
    proposal.is_listed, proposal.is_nested, proposal.fields = leaves[0].is_listed, True, first.fields
    proposal.says_it_pays = bool(first.header) or kind_of(leaves[0].figures[0]) is Kind.MARKED
    proposal.path = _shared([leaf.trail.path for leaf in leaves])
    proposal.spare = [Spare("padding", leaf.padding) for leaf in leaves if leaf.padding]
    for measure in dict.fromkeys(ODDS_WORDS.values()):
        lists = [odds_beside(leaf.trail.odds, measure, len(leaf.figures)) for leaf in leaves]
        if any(lists):
            proposal.beside.append(Beside(measure, f"{measure}s", lists))
    return proposal


def _shared(paths: list[Path]) -> Path:
    return tuple(keys[0] for keys in takewhile(lambda keys: len(set(keys)) == 1, zip(*paths, strict=False)))
