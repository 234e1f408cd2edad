"""A slot's lookup table, which may have a million rows: those with one payout are merged as they are read."""

import csv
import io

from paytable_audit.loaders.decoding import too_many_cells
from paytable_audit.loaders.delimited import separator_of
from paytable_audit.model import limits
from paytable_audit.model.document import Cell, Document
from paytable_audit.model.place import Location, Remark, UnreadableError


def is_long(content: bytes) -> bool:
    return content.count(b"\n") > limits.UNMERGED_ROWS


def load(content: bytes, file: str, weight: int, payout: int) -> Document:
    """The columns count from 0. A row without a whole weight stays as it is, for the reader to account for."""
    separator = separator_of(content[:20_000].decode("ascii", "replace")) or ","
    reader = csv.reader(io.TextIOWrapper(io.BytesIO(content), "utf-8-sig", "replace", ""), delimiter=separator)
    kept: dict[str | int, tuple[int, list[str]]] = {}
    sums: dict[str, int] = {}
    width = 0
    try:
        for fields in filter(None, reader):
            width = width or len(fields)
            if len(fields) > width and any(fields[width:]) and sums:
                message = f"this row has {len(fields)} cells where the first has {width}; correct it"
                raise UnreadableError(message, Location(file, reader.line_num))
            count = fields[weight].strip() if len(fields) == width > max(weight, payout) else ""
            is_plain = count.isdecimal() and len(count) <= limits.DIGITS
            if is_plain and fields[payout] in sums:
                sums[fields[payout]] += int(count)
                continue
            sums |= {fields[payout]: int(count)} if is_plain else {}
            kept[fields[payout] if is_plain else reader.line_num] = reader.line_num, fields
            if len(kept) * max(width, len(fields)) > limits.CELLS:
                raise too_many_cells(file)
    except csv.Error:
        raise UnreadableError("this row is not valid CSV; correct it", Location(file, reader.line_num)) from None
    for text, whole in sums.items():
        kept[text][1][weight] = str(whole)
    rows = [[Cell(t.strip(), Location(file, line, at)) for at, t in enumerate(row, 1)] for line, row in kept.values()]
    merged = f"{reader.line_num:,} lines hold {len(sums):,} different payouts; the first row of each has all its weight"
    return Document([*rows], notices=[Remark(merged, Location(file))], decimal_mark="." if separator == "," else None)
