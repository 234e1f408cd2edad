"""What the user tells the reader, by flags or in a site file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from paytable_audit.model.place import Location
from paytable_audit.model.table import Quantity, Rank, Stakes
from paytable_audit.reader.selection import Selection


class Fact(NamedTuple):
    value: Any
    rank: Rank
    location: Location | None = None


# The facts that no game owns. A grid is known by its axis's name, and a setting by its concept.
GAME = "game"
TITLE = "title"  # the operator's own name for the game
CLAIM = "claim"
CAP = "max_multiplier"
FLOOR = "min_multiplier"
MAX_WIN = "max_win"
MAX_PROFIT = "max_profit"
FEE = "fee"
PER = "per"  # the stake that payouts are quoted on
PER_RISK = "per_risk"  # the same, for each mode
SCALE = "scale"  # what a program has multiplied its payouts by, to keep them whole
STAKE_NEARBY = "stake_nearby"  # one that is given beside the payouts, but not as theirs
PAYS = "pays"  # to-1 or for-1
HALF = "half"  # the end at which half boards start
STARTS_AT = "starts_at"  # what a list's first figure, or the lowest number of a ladder, stands for
ORDER = "list_order"  # which way lists of payouts run
ASCENDING, DESCENDING = "ascending", "descending"
CHANCE = "chance"  # of passing one step
TICKETS = "tickets"  # what counts of winners are out of
CAPTION = "caption"


@dataclass(frozen=True)
class Hints:
    facts: Mapping[str, Fact] = field(default_factory=dict)
    columns: Mapping[str, str] = field(default_factory=dict)  # a header or column number, and what it holds
    axes: tuple[str, ...] = ()  # the concepts of the numbers that nothing names, outermost first
    decimal_mark: str | None = None
    stakes: Stakes = field(default_factory=Stakes)
    step_chances: Mapping[str, Quantity] = field(default_factory=dict)  # by mode
    selection: Selection = field(default_factory=Selection)

    @property
    def numbers_columns(self) -> bool:
        """Whether columns are named by position, as those with no header must be."""
        return any(name.isdecimal() for name in self.columns)

    @property
    def game(self) -> str | None:
        return self.facts[GAME].value if GAME in self.facts else None
