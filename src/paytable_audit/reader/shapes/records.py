"""The small forms within a tree: a list of figures, and flat records that are the rows of a grid."""

import re

from paytable_audit.games.axes import MODE
from paytable_audit.model.document import Cell, Mapping, Node, Row, Series
from paytable_audit.reader.blocks import Grid
from paytable_audit.reader.shapes.odds import ODDS_WORDS
from paytable_audit.reader.text.cells import Kind, kind_of
from paytable_audit.reader.text.phrases import Phrase, read_phrase
from paytable_audit.reader.text.runs import LEAST, are_shares, values_of

_PAINT = re.compile(r"#[0-9a-f]{3,8}|\d{3,8}|(?:rgb|hsl)a?\(.*\)|(?:bg|from|text)-[a-z]+-.*", re.IGNORECASE)


def figures_of(node: Series | Mapping, is_keyed: bool) -> tuple[str, tuple[Cell, ...]] | None:
    """A list of figures, bare or each alone in a record, with the key that they stand under."""
    if isinstance(node, Series) and node.items and all(isinstance(item, Cell) for item in node.items):
        return "", tuple(item for item in node.items if isinstance(item, Cell))
    records = records_in(node) if isinstance(node, Series) or is_keyed else []
    name = _sole_payout(records[0]) if records else None
    if not name:
        return None
    others = _columns_of(records)
    cells = tuple(others.pop(name, ()))
    if any(are_shares(values_of(column)) for column in others.values()):
        return None
    return (name, cells) if len(cells) == len(records) and (len(cells) > 2 or is_keyed) else None


def _columns_of(records: list[Mapping]) -> dict[str, list[Cell]]:
    """The plain values under each key of the first record."""
    columns: dict[str, list[Cell]] = {key.text: [] for key, _ in records[0].pairs}
    for key, value in (pair for record in records for pair in record.pairs):
        if key.text in columns and isinstance(value, Cell):
            columns[key.text].append(value)
    return columns


def _sole_payout(record: Mapping) -> str | None:
    """The key of a record's one payout, unless the record also says which bet that is, or at what odds."""
    keys = [read_phrase(key.text) for key, value in record.pairs if not _is_paint(key, value)]
    paying = [key.text for key in keys if names_payout(key)]
    says_more = any(key.axes or key.has(*ODDS_WORDS, "count", "stake", "odds", "up_to", "choice") for key in keys)
    return paying[0] if len(paying) == 1 and not says_more else None


def _is_paint(key: Cell, value: Node) -> bool:
    """`color: "red"` may be a mode, and `color: "#f66"` is none."""
    return isinstance(value, Cell) and read_phrase(key.text).axes == [MODE] and bool(_PAINT.fullmatch(value.text))


def names_payout(key: Phrase) -> bool:
    return (key.pays or key.concepts == ("profit",)) and not key.has("max", "min", "chance", "rtp", "cap")


def records_in(node: Series | Mapping) -> list[Mapping]:
    """Mappings that hold only plain values, one of them a single payout."""
    items = node.items if isinstance(node, Series) else [node]
    records = [item for item in items if isinstance(item, Mapping) and all(map(_is_plain, item.pairs))]
    pairs = (pair for record in records[:3] for pair in record.pairs)
    pays = any(
        names_payout(read_phrase(k.text)) and isinstance(v, Cell) and kind_of(v) is not Kind.LIST for k, v in pairs
    )
    return records if pays and len(records) == len(items) else []


def _is_plain(pair: tuple[Cell, Node]) -> bool:
    """A value, or a detail such as `range: [0, 14]`, which is left to the ledger."""
    key, value = pair
    if isinstance(value, Cell):
        return True
    is_short = isinstance(value, Series) and len(value.items) < LEAST and all(isinstance(v, Cell) for v in value.items)
    return is_short and not read_phrase(key.text).concepts


def is_flat(node: Mapping) -> bool:
    return all(isinstance(value, Cell) for _, value in node.pairs)


def as_grid(node: Series | Mapping) -> Grid | None:
    """Records under their keys, or lists under a first list of words."""
    if isinstance(node, Series) and (records := records_in(node)):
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
    records = records_in(Series([value for _, value in node.pairs], node.location))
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
