"""The small forms within a tree: a list of figures, flat records that are the rows of a grid, and fields."""

from paytable_audit.model.document import Cell, Mapping, Row, Series
from paytable_audit.reader.blocks import Grid
from paytable_audit.reader.facts.declarations import is_in_passing
from paytable_audit.reader.facts.fields import Field
from paytable_audit.reader.shapes.odds import ODDS_WORDS
from paytable_audit.reader.text.cells import Kind, kind_of
from paytable_audit.reader.text.phrases import Phrase, read_phrase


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
    keys = [read_phrase(key.text) for key, _ in record.pairs]
    paying = [key.text for key in keys if _names_payout(key)]
    says_more = any(key.axes or key.has(*ODDS_WORDS, "count", "stake", "odds", "up_to", "choice") for key in keys)
    return paying[0] if len(paying) == 1 and not says_more else None


def _names_payout(key: Phrase) -> bool:
    return key.pays and not key.has("max", "min", "chance", "rtp", "cap")


def _records(node: Series | Mapping) -> list[Mapping]:
    """Mappings that hold only plain values, one of them a single payout."""
    items = node.items if isinstance(node, Series) else [node]
    records = [item for item in items if isinstance(item, Mapping) and _is_flat(item)]
    pairs = (pair for record in records[:3] for pair in record.pairs)
    pays = any(
        _names_payout(read_phrase(k.text)) and isinstance(v, Cell) and kind_of(v) is not Kind.LIST for k, v in pairs
    )
    return records if pays and len(records) == len(items) else []


def _is_flat(node: Mapping) -> bool:
    return all(isinstance(value, Cell) for _, value in node.pairs)


def as_grid(node: Series | Mapping) -> Grid | None:
    """Records under their keys, or lists under a first list of words."""
    if isinstance(node, Series) and (records := _records(node)):
        header = list({key.text: key for record in reversed(records) for key, _ in record.pairs}.values())
        return Grid(header, [_row(record, header) for record in records])
    items = node.items if isinstance(node, Series) else []
    rows = [[cell for cell in item.items if isinstance(cell, Cell)] for item in items if isinstance(item, Series)]
    is_whole = [len(row) for row in rows] == [len(item.items) if isinstance(item, Series) else -1 for item in items]
    if len(rows) > 1 and is_whole and all(rows) and kind_of(rows[0][0]) is Kind.TEXT:
        return Grid(rows[0], rows[1:], rows[:1])
    return None


def is_round(node: Mapping) -> bool:
    """A sample of an API's answer has a payout too, beside its seed or its balance."""
    keys = [read_phrase(key.text) for key, value in node.pairs if isinstance(value, Cell)]
    return any(key.has("played") for key in keys) and any(key.pays or key.has("stake") for key in keys)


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
    return tuple(fields)


def _is_settings(key: Cell, value: Mapping) -> bool:
    phrase = read_phrase(key.text)
    is_general = set(phrase.concepts) <= {"game", "max", "filler"} and not is_in_passing(phrase)
    return is_general and _is_flat(value) and not _records(value)
