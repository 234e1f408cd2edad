"""What the user tells the reader, by flags or in a site file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

from paytable_audit.games.axes import UNNAMED
from paytable_audit.model.display import exact_percent, plain
from paytable_audit.model.place import Location
from paytable_audit.model.question import Keys
from paytable_audit.model.table import Fee, Quantity, Rank, Stakes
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
PRICE = "price"  # of a ticket or a spin, which is the stake of wins that are given in money
OVERALL_ODDS = "overall_odds"
TIE = "tie"  # that a tie gives the stake back
NUMBER = "#"  # the one count that tells some bets apart, whatever it counts
RULES = "rules"  # any sentence, for a game that reads its own rules
BY_SHAPE = "known_by"  # set where nothing but a table's shape names its game
UNSURE = "unsure"  # what may or may not be said of a table

_SITE_KEYS = {CLAIM: "advertised_rtp", SCALE: PER, PRICE: PER}


def site_keys(fact: str, value: object) -> Keys:
    """How a site file states a fact."""
    if isinstance(value, Fee):
        return {"fee_on_profit" if value.on_profit else FEE: exact_percent(value.share)}
    if fact == CHANCE:
        return {"chances": {UNNAMED: value}}
    return {_SITE_KEYS.get(fact, fact): shown(value)}


def shown(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{shown(each)} for {name}" for name, each in value.items())
    return plain(value) if isinstance(value, Decimal) else str(value)


class Elsewhere(NamedTuple):
    """What another file of the same site declares of a game."""

    fact: str
    value: Any
    game: str  # or, for one whose odds we do not know, its title; or empty, for any game
    title: str  # the word that names the game, in lower case
    location: Location
    sentence: str
    about: Mapping[str, Any]  # the settings that it is limited to
    is_plain: bool


@dataclass(frozen=True)
class Hints:
    facts: Mapping[str, Fact] = field(default_factory=dict)
    columns: Mapping[str, str] = field(default_factory=dict)  # a header or column number, and what it holds
    axes: tuple[str, ...] = ()  # the concepts of the numbers that nothing names, outermost first
    decimal_mark: str | None = None
    stakes: Stakes = field(default_factory=Stakes)
    step_chances: Mapping[str, Quantity] = field(default_factory=dict)  # by mode
    selection: Selection = field(default_factory=Selection)
    elsewhere: tuple[Elsewhere, ...] = ()

    @property
    def numbers_columns(self) -> bool:
        """Whether columns are named by position, as those with no header must be."""
        return any(name.isdecimal() for name in self.columns)

    @property
    def game(self) -> str | None:
        return self.facts[GAME].value if GAME in self.facts else None
