"""Tell a round that was exported twice from two rounds that look alike."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paytable_audit.rounds.journal import Journal

Rows = NDArray[np.intp]
_FEW = 8


class Distinct(NamedTuple):
    rows: Rows
    clashes: list[int]  # rows that share an earlier round's id and differ from it; each counts as a round


def distinct_rows(journal: Journal) -> Distinct:
    """A duplicate repeats an id with the same play and amounts.

    Ids that start again, as a nonce does, meet alike rounds by chance, and dropping those would thin out the common
    outcomes. So where many repeated ids clash, the time must be given and agree as well.
    """
    repeated = _sharing_an_id(np.asarray(journal.ids)).tolist()
    twins, clashes = _compare(journal, repeated, by_time=False)
    clashing, all_repeated = ({journal.ids[row] for row in rows} for rows in (clashes, clashes + twins))
    if len(clashes) >= _FEW and 3 * len(clashing) > len(all_repeated):
        twins, clashes = _compare(journal, repeated, by_time=True)
    return Distinct(np.delete(np.arange(len(journal.ids)), twins), clashes)


def _sharing_an_id(hashes: NDArray[np.int64]) -> Rows:
    ordered = np.sort(hashes)
    shared = np.unique(ordered[1:][ordered[1:] == ordered[:-1]])
    return np.flatnonzero(np.isin(hashes, shared) & (hashes != 0))


def _compare(journal: Journal, rows: list[int], by_time: bool) -> tuple[list[int], list[int]]:
    twins, clashes = [], []
    tables = [play.table for play in journal.play_codes]  # each game may number its own rounds
    ids: set[tuple[int, int | None]] = set()
    rounds: set[tuple[object, ...]] = set()
    for row in rows:
        time = (journal.times[row] or ("untimed", row)) if by_time else None
        amounts = journal.currencies[row], journal.stakes[row], journal.payouts[row]
        whole = (journal.ids[row], journal.plays[row], time, *amounts)
        own = journal.ids[row], tables[journal.plays[row]]
        if whole in rounds:
            twins.append(row)
        elif own in ids:
            clashes.append(row)
        ids.add(own)
        rounds.add(whole)
    return twins, clashes
