"""A tree in an operator's own nesting: the keys above a list or a figure are its labels."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import pairwise, takewhile
from typing import NamedTuple

from paytable_audit.games.axes import MODE
from paytable_audit.games.names import is_name
from paytable_audit.model.document import Cell, Mapping, Node, Series
from paytable_audit.model.table import Measure
from paytable_audit.reader.facts.fields import Field
from paytable_audit.reader.hints import Hints
from paytable_audit.reader.selection import Path
from paytable_audit.reader.shapes.odds import ODDS_WORDS
from paytable_audit.reader.shapes.proposal import Beside, Dimension, Proposal, Spare
from paytable_audit.reader.shapes.records import as_grid, fields_in, figures_of, is_round
from paytable_audit.reader.shapes.splitting import Subgrid
from paytable_audit.reader.text.cells import AMOUNTS, Kind, items_of, kind_of, text_kind
from paytable_audit.reader.text.phrases import Phrase, read_phrase
from paytable_audit.reader.text.runs import is_board_shaped, values_of
from paytable_audit.reader.text.vocabulary import OTHER_MATTERS

_NO_PAYOUTS = (*ODDS_WORDS, "fair", "stake", *OTHER_MATTERS, "cost", "fee", "max", "min", "rtp", "edge", "next")


class _Step(NamedTuple):
    label: Cell
    concept: str | None  # what the key above says that this one counts
    may_name: bool = False
    is_implied: bool = False


@dataclass(frozen=True)
class _Trail:
    """All that lies between the top of the tree and a node."""

    path: Path = ()
    steps: tuple[_Step, ...] = ()
    fields: tuple[tuple[Field, ...], ...] = ()
    header: str = ""  # the nearest key that is a word for payouts
    odds: tuple[tuple[Measure, Cell, Node], ...] = ()  # weights or chances that lie alongside
    is_in_round: bool = False

    @property
    def keys(self) -> list[Phrase]:
        return [read_phrase(step.label.text) for step in self.steps if not step.is_implied]

    @property
    def own(self) -> Phrase:
        """The nearest key."""
        return self.keys[-1] if self.keys else read_phrase("")


class _Leaf(NamedTuple):
    trail: _Trail
    figures: tuple[Cell, ...]
    is_listed: bool
    padding: tuple[Cell, ...] = ()


def propose(root: Series | Mapping, hints: Hints) -> Iterator[Proposal | Subgrid]:
    """Leaves that lie under the same fields, by the same kinds of keys, are one table."""
    groups: dict[object, list[_Leaf]] = {}
    played: list[tuple[Cell, ...]] = []
    for found in _walk(root, _Trail()):
        if isinstance(found, _Leaf) and found.trail.is_in_round and not found.is_listed:
            played.append(found.figures)
        elif isinstance(found, Subgrid):
            body = [row for row in found.grid.body if not all(hints.selection.excluding(c.location) for c in row)]
            yield from [found._replace(grid=replace(found.grid, body=body))] if body else ()
        elif not hints.selection.excluding(found.figures[0].location) and (_may_pay(found) or hints.selection.chosen):
            kinds = tuple((step.concept, _kind_of_key(step)) for step in found.trail.steps)
            fields = tuple(map(id, found.trail.fields))
            groups.setdefault((kinds, fields, found.is_listed, found.trail.header), []).append(found)
    yield from map(_proposal, groups.values())
    if played:
        yield Proposal("tree", played, [], [""], excuse="the record of a round that was played")


def _kind_of_key(step: _Step) -> object:
    counts = frozenset(read_phrase(step.label.text).counts)
    return step.is_implied, kind_of(step.label) is Kind.WHOLE, counts


def _walk(node: Node, trail: _Trail) -> Iterator[_Leaf | Subgrid]:
    if isinstance(node, Cell):
        yield _Leaf(trail, tuple(items_of(node)), is_listed=kind_of(node) is Kind.LIST)
        return
    if node.comment:
        blank = node.comment._replace(text="")
        lines = tuple((blank, node.comment._replace(text=line)) for line in node.comment.text.split("\n"))
        trail = replace(trail, fields=(*trail.fields, lines))
    if figures := figures_of(node, is_keyed=bool(trail.steps) and kind_of(trail.steps[-1].label) is Kind.WHOLE):
        header = figures[0] or trail.header
        yield _Leaf(replace(trail, header=header), figures[1], is_listed=isinstance(node, Series))
    elif (grid := as_grid(node)) and not trail.is_in_round:
        yield Subgrid(
            grid, (*trail.fields, tuple(_as_field(step) for step in trail.steps if not step.is_implied)), trail.path
        )
    else:
        yield from _walk_mapping(node, trail) if isinstance(node, Mapping) else _walk_series(node, trail)


def _as_field(step: _Step) -> Field:
    return step.label._replace(text=step.concept or ""), step.label


def _walk_mapping(node: Mapping, trail: _Trail) -> Iterator[_Leaf | Subgrid]:
    if is_round(node):
        trail = replace(trail, is_in_round=True)
    if fields := fields_in(node):
        trail = replace(trail, fields=(*trail.fields, fields))
    above = read_phrase(trail.path[-1]) if trail.path else read_phrase("")
    concept = above.axes[0] if len(above.axes) == 1 else None
    alongside = [(measure, key, value) for key, value in node.pairs if (measure := _measure_of(key, value))]
    named = [key for key, value in node.pairs if not isinstance(value, Cell) and not _is_plain(read_phrase(key.text))]
    for key, value in node.pairs:
        step = _Step(key, concept if kind_of(key) is Kind.WHOLE or concept == MODE else None, len(named) > 1)
        odds = alongside or [(m, name, child) for m, name, other in trail.odds for child in _child(other, key.text)]
        yield from _walk(value, _below(replace(trail, odds=tuple(odds)), step))


def _is_plain(key: Phrase) -> bool:
    """A key such as `payouts` or `weights`, which names no mode."""
    return not key.mode and (key.pays or key.has(*ODDS_WORDS))


def _below(trail: _Trail, step: _Step) -> _Trail:
    phrase = read_phrase(step.label.text)
    is_title = phrase.games and not (trail.header and is_name(phrase.text))
    fields = (*trail.fields, ((step.label._replace(text=""), step.label),)) if is_title else trail.fields
    is_header = phrase.pays and not phrase.has(*_NO_PAYOUTS)
    header = step.label.text if is_header else trail.header
    return replace(trail, path=(*trail.path, step.label.text), steps=(*trail.steps, step), fields=fields, header=header)


def _measure_of(key: Cell, value: Node) -> Measure | None:
    phrase = read_phrase(key.text)
    is_board = isinstance(value, Series) and is_board_shaped(values_of(c for c in value.items if isinstance(c, Cell)))
    if isinstance(value, Cell) or is_board:
        return None
    return next((measure for word, measure in ODDS_WORDS.items() if phrase.has(word)), None)


def _child(node: Node, key: str) -> list[Node]:
    return [value for name, value in node.pairs if name.text == key] if isinstance(node, Mapping) else []


def _walk_series(node: Series, trail: _Trail) -> Iterator[_Leaf | Subgrid]:
    found: list[_Leaf | Subgrid] = []
    for at, item in enumerate(node.items):
        step = _Step(Cell(str(at + 1), item.location), None, is_implied=True)
        steps = (*trail.steps, step) if isinstance(item, Series) else trail.steps
        found += _walk(item, replace(trail, path=(*trail.path, str(at)), steps=steps, odds=()))
    leaves = [leaf for leaf in found if isinstance(leaf, _Leaf)]
    is_matrix = len(leaves) == len(found) == len(node.items) and all(isinstance(item, Series) for item in node.items)
    yield from _unpadded(leaves) if is_matrix else found


def _unpadded(rows: list[_Leaf]) -> list[_Leaf]:
    """Rows of one length that each hold one figure more than the last are a triangle, padded with zeros."""
    lengths = [
        max((at for at, cell in enumerate(row.figures, 1) if values_of([cell]) != [0]), default=0) for row in rows
    ]
    used = [length for length in lengths if length]
    if len({len(row.figures) for row in rows}) > 1 or len(used) < 3 or any(b != a + 1 for a, b in pairwise(used)):
        return rows
    kept = [
        row._replace(figures=row.figures[:n], padding=row.figures[n:]) for row, n in zip(rows, lengths, strict=True)
    ]
    empty = tuple(cell for row in kept if not row.figures for cell in row.padding)
    first, *others = (row for row in kept if row.figures)
    return [first._replace(padding=first.padding + empty), *others]


def _may_pay(leaf: _Leaf) -> bool:
    """Whether the keys above some figures, or their own form, say that they may be payouts."""
    values = values_of(leaf.figures)
    if is_board_shaped(values):
        return _board_may_pay(leaf.trail, min(values))
    is_an_end = leaf.trail.header and leaf.trail.own.text.lower() in ("max", "min")  # as the name of a mode
    if any(key.has(*_NO_PAYOUTS) for key in leaf.trail.keys) and not is_an_end:
        return False
    kinds = set(map(kind_of, leaf.figures))
    return _list_may_pay(leaf.trail, kinds) if leaf.is_listed else _single_may_pay(leaf.trail, kinds)


def _board_may_pay(trail: _Trail, least: Decimal) -> bool:
    """Sizes and fair odds are mirrored too, but have no losing slot."""
    if least < 1:
        return True
    is_named = bool(trail.header) or any(key.settings or key.games or key.text.isdecimal() for key in trail.keys)
    return (is_named or least == 1) and not any(key.has("fair") for key in trail.keys)


def _list_may_pay(trail: _Trail, kinds: set[Kind]) -> bool:
    own = trail.own
    if own.axes and not own.pays and not own.has("slot") and kinds <= {Kind.WHOLE, Kind.TEXT}:
        return False  # "rows": [8, 12, 16]
    return bool(kinds & AMOUNTS or own.settings) and bool(trail.header or _is_keyed(trail, kinds))


def _single_may_pay(trail: _Trail, kinds: set[Kind]) -> bool:
    own = trail.own
    is_labelled = _is_number(own) or own.counts or own.mode or (len(own.tokens) == 1 and own.pays)
    if kinds == {Kind.TEXT} or not (is_labelled or (trail.header and is_name(own.text))):
        return False
    if trail.header:
        return True
    return len(trail.keys) > 1 and (_is_keyed(trail, kinds) or sum(map(_is_number, trail.keys)) > 1)


def _is_number(key: Phrase) -> bool:
    return text_kind(key.text) is Kind.WHOLE


def _is_keyed(trail: _Trail, kinds: set[Kind]) -> bool:
    """With no word for payouts above them, figures need keys that could name bets, and a decimal or a sign."""
    names_bets = any(_is_number(key) or key.settings or key.games or key.has("slot") for key in trail.keys)
    return names_bets and bool(kinds & {Kind.NUMBER, Kind.MARKED})


def _proposal(leaves: list[_Leaf]) -> Proposal:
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
        lists = [_odds_beside(leaf, measure) for leaf in leaves]
        if any(lists):
            proposal.beside.append(Beside(measure, f"{measure}s", lists))
    return proposal


def _shared(paths: list[Path]) -> Path:
    return tuple(keys[0] for keys in takewhile(lambda keys: len(set(keys)) == 1, zip(*paths, strict=False)))


def _odds_beside(leaf: _Leaf, measure: Measure) -> tuple[Cell, ...]:
    lists = (node.items for kind, _, node in leaf.trail.odds if kind is measure and isinstance(node, Series))
    return tuple(item for item in next(lists, []) if isinstance(item, Cell))
