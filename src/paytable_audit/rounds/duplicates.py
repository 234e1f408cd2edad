"""Tell a round that was exported twice from two rounds that look alike."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paytable_audit.rounds.journal import Journal

Rows = NDArray[np.intp]


class Distinct(NamedTuple):
    rows: Rows
    clashes: list[int]  # rows that share an earlier round's id and differ from it; each counts as a round


def distinct_rows(journal: Journal) -> Distinct:
    """A duplicate repeats an id with the same play and amounts.

    Ids that start again, as a nonce does, meet alike rounds by chance, and dropping those would thin out the common
    outcomes. So where most repeated ids clash, the time must be given and agree as well.
    """
    repeated = [row for row in _sharing_a_hash(journal.ids).tolist() if journal.ids[row]]
    twins, clashes = _compare(journal, repeated, by_time=False)
    if len(clashes) > len(twins) and 100 * len(clashes) > len(journal.ids):
        twins, clashes = _compare(journal, repeated, by_time=True)
    return Distinct(np.delete(np.arange(len(journal.ids)), twins), clashes)


def _sharing_a_hash(ids: list[str]) -> Rows:
    hashes = np.fromiter(map(hash, ids), np.int64, len(ids))
    ordered = np.sort(hashes)
    shared = np.unique(ordered[1:][ordered[1:] == ordered[:-1]])
    return np.flatnonzero(np.isin(hashes, shared) & (hashes != hash("")))


def _compare(journal: Journal, rows: list[int], by_time: bool) -> tuple[list[int], list[int]]:
    twins, clashes = [], []
    ids: set[str] = set()
    rounds: set[tuple[object, ...]] = set()
    for row in rows:
        time = (journal.times[row] or ("untimed", row)) if by_time else None
        amounts = journal.currencies[row], journal.stakes[row], journal.payouts[row]
        whole = (journal.ids[row], journal.plays[row], time, *amounts)
        if whole in rounds:
            twins.append(row)
        elif journal.ids[row] in ids:
            clashes.append(row)
        ids.add(journal.ids[row])
        rounds.add(whole)
    return twins, clashes
