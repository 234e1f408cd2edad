"""The small forms within a tree: a list of figures, flat records that are the rows of a grid, and fields."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from paytable_audit.games.axes import MODE
from paytable_audit.model.document import Cell, Mapping, Node, Row, Series
from paytable_audit.reader.blocks import Grid
from paytable_audit.reader.facts.declarations import is_in_passing
from paytable_audit.reader.facts.fields import Field, chance_of_a_row
from paytable_audit.reader.hints import CHANCE
from paytable_audit.reader.shapes.odds import ODDS_WORDS
from paytable_audit.reader.text.cells import Kind, kind_of
from paytable_audit.reader.text.phrases import Phrase, read_phrase
from paytable_audit.reader.text.runs import LEAST, values_of
from paytable_audit.reader.text.vocabulary import words_of

_FEWEST_TRIPLES = 4
_PAINT = re.compile(r"#[0-9a-f]{3,8}|\d{3,8}|(?:rgb|hsl)a?\(.*\)|(?:bg|from|text)-[a-z]+-.*", re.IGNORECASE)


def keyed(node: Series | Mapping) -> Series | Mapping:
    """A mapping that is written another way: as a list of pairs, or as a list of keys beside a list of payouts."""
    if isinstance(node, Series):
        pairs = _as_pairs(node) or _as_triples(node) or _by_top_count(node)
        return Mapping(pairs, node.location, node.comment) if pairs else node
    counted = [(key, counts) for key, value in node.pairs if (counts := _counts_under(key, value))]
    if len(counted) != 1:
        return node
    ((name, counts),) = counted
    return node._replace(pairs=[(key, _by_count(key, value, name, counts)) for key, value in node.pairs])


def _as_pairs(node: Series) -> list[tuple[Cell, Node]]:
    """`[(2, 1), (3, 40)]`: counts that run on, each with a figure, the largest last."""
    rows = [item.items for item in node.items if isinstance(item, Series) and len(item.items) == 2]
    pairs = [(key, value) for key, value in rows if isinstance(key, Cell) and isinstance(value, Cell)]
    if not pairs or len(pairs) < len(node.items) or not _are_counts([key for key, _ in pairs]):
        return []
    values = values_of(value for _, value in pairs)
    return [*pairs] if len(values) == len(pairs) and values[-1] == max(values) and pairs[-1][0].text != "0" else []


def _as_triples(node: Series) -> list[tuple[Cell, Node]]:
    """`[(1, 1, 3), (2, 1, 1), (2, 2, 9)]`: two counts in order, of which the first repeats, and then a figure."""
    rows = [item.items for item in node.items if isinstance(item, Series) and len(item.items) == 3]
    triples = [cells for row in rows if len(cells := [cell for cell in row if isinstance(cell, Cell)]) == 3]
    if len(triples) < max(len(node.items), _FEWEST_TRIPLES):
        return []
    groups = [list(group) for _, group in groupby(triples, key=lambda cells: cells[0].text)]
    counts = [[group[0][0] for group in groups], *([cells[1] for cells in group] for group in groups)]
    if len(groups) == len(triples) or not all(_are_counts(each) or _are_counts(each[::-1]) for each in counts):
        return []
    return [(outer, Mapping([(inner, figure)], inner.location)) for outer, inner, figure in triples]


def _by_top_count(node: Series) -> list[tuple[Cell, Node]]:
    """`[{1: 3}, {2: 12}, {2: 1, 3: 40}]`: each goes one count further, which is what its position stands for."""
    charts = [keyed(item) for item in node.items if not isinstance(item, Cell)] if node.items[2:] else []
    keys = [[key for key, _ in chart.pairs] for chart in charts if isinstance(chart, Mapping) and chart.pairs]
    if len(keys) < 3 or not all(_are_counts(sorted(own, key=lambda key: key.text.zfill(3))) for own in keys):
        return []
    tops = [max(own, key=lambda key: int(key.text)) for own in keys]
    first = len(node.items) - len(keys)  # a list that counts from 0 opens with something that is no chart
    if first > 1 or [int(top.text) for top in tops] != list(range(1, len(tops) + 1)):
        return []
    return list(zip(tops, charts[-len(tops) :], strict=True))


def _are_counts(cells: Sequence[Cell]) -> bool:
    counts = [int(cell.text) for cell in cells if cell.text.isdecimal() and len(cell.text) < 4]
    return len(counts) == len(cells) and counts == sorted(set(counts))


def _counts_under(key: Cell, value: Node) -> list[Cell]:
    name = read_phrase(key.text)
    if not isinstance(value, Series) or len(name.axes) != 1 or name.pays or name.has("slot", *words_of("tallied")):
        return []
    cells = [item for item in value.items if isinstance(item, Cell)]
    return cells if len(cells) == len(value.items) and _are_counts(cells) else []


def _by_count(key: Cell, value: Node, name: Cell, counts: list[Cell]) -> Node:
    if not isinstance(value, Series) or len(value.items) != len(counts) or not _names_payout(read_phrase(key.text)):
        return value
    counting = read_phrase(name.text)
    word = next(token.text for token in counting.tokens if token.concept in counting.axes)
    keys = [count._replace(text=f"{word} {count.text}") for count in counts]
    return Mapping(list(zip(keys, value.items, strict=True)), value.location, value.comment)


def figures_of(node: Series | Mapping, is_keyed: bool) -> tuple[str, tuple[Cell, ...]] | None:
    """A list of figures, bare or each alone in a record, with the key that they stand under."""
    if isinstance(node, Series) and node.items and all(isinstance(item, Cell) for item in node.items):
        return "", tuple(item for item in node.items if isinstance(item, Cell))
    records = _records(node) if isinstance(node, Series) or is_keyed else []
    name = _sole_payout(records[0]) if records else None
    values = [value for record in records for key, value in record.pairs if key.text == name]
    cells = tuple(value for value in values if isinstance(value, Cell))
    return (name, cells) if name and len(cells) == len(records) and (len(cells) > 2 or is_keyed) else None


def _sole_payout(record: Mapping) -> str | None:
    """The key of a record's one payout, unless the record also says which bet that is, or at what odds."""
    keys = [read_phrase(key.text) for key, value in record.pairs if not _is_paint(key, value)]
    paying = [key.text for key in keys if _names_payout(key)]
    says_more = any(key.axes or key.has(*ODDS_WORDS, "count", "stake", "odds", "up_to", "choice") for key in keys)
    return paying[0] if len(paying) == 1 and not says_more else None


def _is_paint(key: Cell, value: Node) -> bool:
    """`color: "red"` may be a mode, and `color: "#f66"` is none."""
    return isinstance(value, Cell) and read_phrase(key.text).axes == [MODE] and bool(_PAINT.fullmatch(value.text))


def _names_payout(key: Phrase) -> bool:
    return (key.pays or key.concepts == ("profit",)) and not key.has("max", "min", "chance", "rtp", "cap")


def _records(node: Series | Mapping) -> list[Mapping]:
    """Mappings that hold only plain values, one of them a single payout."""
    items = node.items if isinstance(node, Series) else [node]
    records = [item for item in items if isinstance(item, Mapping) and all(map(_is_plain, item.pairs))]
    pairs = (pair for record in records[:3] for pair in record.pairs)
    pays = any(
        _names_payout(read_phrase(k.text)) and isinstance(v, Cell) and kind_of(v) is not Kind.LIST for k, v in pairs
    )
    return records if pays and len(records) == len(items) else []


def _is_plain(pair: tuple[Cell, Node]) -> bool:
    """A value, or a detail such as `range: [0, 14]`, which is left to the ledger."""
    key, value = pair
    if isinstance(value, Cell):
        return True
    is_short = isinstance(value, Series) and len(value.items) < LEAST and all(isinstance(v, Cell) for v in value.items)
    return is_short and not read_phrase(key.text).concepts


def _is_flat(node: Mapping) -> bool:
    return all(isinstance(value, Cell) for _, value in node.pairs)


def as_grid(node: Series | Mapping) -> Grid | None:
    """Records under their keys, or lists under a first list of words."""
    if isinstance(node, Series) and (records := _records(node)):
        header = _keys_of(records)
        return Grid(header, [_row(record, header) for record in records])
    if isinstance(node, Mapping):
        return _named_prizes(node)
    items = node.items
    rows = [[cell for cell in item.items if isinstance(cell, Cell)] for item in items if isinstance(item, Series)]
    is_whole = [len(row) for row in rows] == [len(item.items) if isinstance(item, Series) else -1 for item in items]
    if len(rows) > 1 and is_whole and all(rows) and kind_of(rows[0][0]) is Kind.TEXT:
        return Grid(rows[0], rows[1:], rows[:1])
    return None


def _named_prizes(node: Mapping) -> Grid | None:
    """`{red: {multiplier: 2, chance: 15}, …}`: a record with its odds is a row, and its key is that row's name."""
    records = _records(Series([value for _, value in node.pairs], node.location))
    if len(records) < 3 or any(kind_of(key) is not Kind.TEXT or read_phrase(key.text).counts for key, _ in node.pairs):
        return None
    header = _keys_of(records)
    if not any(read_phrase(key.text).has(*ODDS_WORDS) for key in header):
        return None
    rows = [[key, *_row(record, header)] for (key, _), record in zip(node.pairs, records, strict=True)]
    return Grid([Cell("", node.location), *header], rows)


def _keys_of(records: list[Mapping]) -> Row:
    return list({key.text: key for record in reversed(records) for key, _ in record.pairs}.values())


def is_round(node: Mapping) -> bool:
    """A sample of an API's answer has a payout too, beside its seed or its balance."""
    keys = [read_phrase(key.text) for key, value in node.pairs if isinstance(value, Cell)]
    return any(key.has("played") for key in keys) and any(key.pays or key.has("stake") for key in keys)


def is_chart(node: Node) -> bool:
    """Several entries, which are numbered or are records. What one round paid is neither."""
    if isinstance(node, Mapping):
        return len(node.pairs) > 2 and all(
            kind_of(key) is Kind.WHOLE or not isinstance(v, Cell) for key, v in node.pairs
        )
    return isinstance(node, Series) and len(node.items) > 2


def _row(record: Mapping, header: Row) -> Row:
    values: dict[str, Cell] = {}
    for key, value in record.pairs:
        if isinstance(value, Cell):
            values[key.text] = (
                value._replace(doubt="this record repeats a key; keep one") if key.text in values else value
            )
    return [values.get(key.text, Cell("", record.location)) for key in header]


def fields_in(node: Mapping) -> tuple[Field, ...]:
    """A mapping's plain values, and those of any `config` or `meta` in it, which speak for their neighbours."""
    fields: list[Field] = []
    for key, value in node.pairs:
        if kind_of(key) is not Kind.TEXT or read_phrase(key.text).settings:
            continue
        if isinstance(value, Cell) and kind_of(value) is not Kind.LIST:
            fields.append((key, value))
        elif isinstance(value, Mapping) and _is_settings(key, value):
            fields += [(name, held) for name, held in value.pairs if isinstance(held, Cell)]
        elif isinstance(value, Mapping) and not is_in_passing(read_phrase(key.text)):
            fields += _of_each_mode(value)
    return tuple(fields)


def _of_each_mode(node: Mapping) -> Iterator[Field]:
    """`{easy: {tiles: 4, bombs: 1}, …}`, as the sentences that give each mode the chance of a step."""
    for key, value in node.pairs:
        if isinstance(value, Mapping) and _is_flat(value) and read_phrase(key.text).mode:
            own = [(name, held) for name, held in value.pairs if isinstance(held, Cell)]
            if fact := chance_of_a_row(own).get(CHANCE):
                yield key._replace(text=""), key._replace(text=f"{key.text}: {fact.value} safe")


def _is_settings(key: Cell, value: Mapping) -> bool:
    phrase = read_phrase(key.text)
    is_general = set(phrase.concepts) <= {"game", "max", "filler"} and not is_in_passing(phrase)
    return is_general and _is_flat(value) and not _records(value)
