"""A history in a workbook. Cells give the values that they store, since a format may hide a payment's last digits."""

import warnings
from collections import defaultdict
from collections.abc import Iterator

from paytable_audit.loaders.office.package import Package
from paytable_audit.loaders.office.sheets import Sheet
from paytable_audit.model import limits
from paytable_audit.model.place import Location, UnreadableError
from paytable_audit.model.result import Source
from paytable_audit.rounds.fields import Fields
from paytable_audit.rounds.records import Batch, Numbering, grid_batch


def sheet_batches(source: Source, fields: Fields) -> Iterator[Batch]:
    for sheet in _sheets(source):
        rows: dict[int, list[str]] = defaultdict(list)
        for (number, column), stored in sorted(sheet.cells.items()):
            text = "?" if stored.is_uncalculated else "" if stored.value is None else str(stored.value)
            if column <= limits.COLUMNS:
                rows[number] += [""] * (column - 1 - len(rows[number])) + [text]
        if batch := grid_batch(Numbering(source.file, sheet.name), list(rows.items()), fields):
            yield batch._replace(ragged=())  # a note beside a row moves none of its cells


def _sheets(source: Source) -> list[Sheet]:
    from paytable_audit.loaders.office import ods, xls, xlsx

    place = Location(source.file)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            if not source.content.startswith(b"PK"):
                return list(xls.sheets(source.content, source.file))
            package = Package(source.content, source.file)
            return list(ods.sheets(package) if "content.xml" in package else xlsx.sheets(package))
    except UnreadableError as error:
        raise UnreadableError(f"{error.problem.message}. A longer history can be given as CSV", place) from None
    except Exception:  # the parsers raise whatever the damage happens to break
        raise UnreadableError("this is not a readable workbook; save it again, or as CSV", place) from None
