"""What a caller may tell a loader."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from paytable_audit.model.progress import ignore


class Term(Enum):
    """What a few words on a game's screen are."""

    COUNT = auto()  # the label of a setting that is counted
    MODE = auto()  # the label of one that is named
    GRADE = auto()  # a usual name of a mode
    CAPTION = auto()  # another word of a table


def _no_term(_: str) -> Term | None:
    return None


class Options(NamedTuple):
    pages: Sequence[int] = ()  # of a PDF, from 1; all if empty
    lookup: tuple[int, int] | None = None  # the columns of a lookup table's weights and payouts, from 0
    worth_reading: Callable[[str], bool] = bool  # whether a page's text hints at payouts; loaders know no game
    term_of: Callable[[str], Term | None] = _no_term
    names_game: Callable[[str], bool] = bool
    progress: Callable[[str], object] = ignore  # told of each slow step
