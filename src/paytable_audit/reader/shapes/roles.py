"""What each column of a grid holds, going by its header and the kind of its cells."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from paytable_audit.games import AXES
from paytable_audit.games.axes import CHOICE
from paytable_audit.model.document import Cell
from paytable_audit.model.table import Measure
from paytable_audit.reader.headers import counted_in
from paytable_audit.reader.hints import Hints
from paytable_audit.reader.text.cells import Kind, items_of, kind_of
from paytable_audit.reader.text.claims import find_claim
from paytable_audit.reader.text.phrases import Phrase
from paytable_audit.reader.text.runs import is_board_shaped, values_of
from paytable_audit.reader.text.vocabulary import NAMED, OTHER_MATTERS, fold, words_of


class Role(StrEnum):
    """What a column holds, unless it is a `Measure`. The values are those of `columns` in a site file."""

    PAYS = "multiplier"
    STAKE = "stake"
    COUNT = "count"
    OTHER = "ignore"
    KEY = "key"
    UNKNOWN = "unknown"  # figures under a header that does not say what they are


Holds = Role | Measure

_BY_NAME: dict[str, Holds] = {each: each for each in (Role.PAYS, *Measure, Role.STAKE, Role.COUNT, Role.OTHER)}
NAMEABLE = (*AXES, *map(str, _BY_NAME))

_ROLE_OF_WORD: dict[str, Holds] = {  # the first that a header has
    "next": Role.OTHER,
    "weight": Measure.WEIGHT,
    "chance": Measure.CHANCE,
    "danger": Measure.CHANCE,
    "winners": Measure.WINNERS,
    "tickets": Measure.WINNERS,
    "one_in": Measure.CHANCE,
    "fair": Measure.FAIR,
    "no_edge": Measure.FAIR,
    "multiplier": Role.PAYS,
    "target": Role.PAYS,
    "actual": Role.PAYS,
    "rtp": Measure.RETURN,
    "return": Measure.RETURN,
    "edge": Measure.RETURN,
    **dict.fromkeys(OTHER_MATTERS, Role.OTHER),
    "payout": Role.PAYS,
    "odds": Role.PAYS,
    "profit": Role.PAYS,
    "stake": Role.STAKE,
    "count": Role.COUNT,
    **dict.fromkeys(("fee", "cost", "total", "mention"), Role.OTHER),
}


@dataclass(eq=False)
class Column:
    header: Cell
    phrase: Phrase
    cells: Sequence[Cell]
    kind: Kind  # the commonest
    role: Holds = Role.OTHER
    concept: str | None = None  # what a column of keys counts or names
    is_named: bool = False  # by a site file
    runs_on: list[tuple[Cell, ...]] = field(default_factory=list)  # lists with a cell for each figure

    @property
    def labels_bets(self) -> bool:
        """Whether its header says which bets it prices: `3`, `3 mines`, `Low`, `RTP 97%`, `Edge`."""
        is_numbered = counted_in(self.header) is not None or kind_of(self.header) is Kind.SHARE
        settings = set(self.phrase.settings)
        if self.kind is Kind.LIST or (self.kind is Kind.WHOLE and self.phrase.axes):
            settings -= {"depth"}  # "the first 6 rungs", "tiles to clear"
        is_numbered = is_numbered or (self.phrase.concepts == ("money",) and len(self.phrase.numbers) == 1)
        return is_numbered or bool(settings) or self.phrase.has("centre") or self.has_claim

    @property
    def gives_odds(self) -> bool:
        return isinstance(self.role, Measure) and self.role.is_odds

    @property
    def has_claim(self) -> bool:
        return "%" in self.header.text and find_claim(self.phrase.tokens) is not None

    def figures(self) -> list[tuple[Cell, ...]]:
        if self.kind is Kind.LIST:
            return self.runs_on or [tuple(items_of(cell)) for cell in self.cells]
        return list(zip(self.cells))


def assign_roles(columns: list[Column], hints: Hints, numbering: Sequence[int]) -> None:
    """Each column by itself, and then those that only their neighbours explain."""
    is_first = True
    for number, column in zip(numbering, columns, strict=False):
        _assign(column, hints, number, is_first)
        is_first = is_first and column.kind is Kind.BLANK
    _count_wins(columns)
    _name_bets(columns)
    _find_thresholds(columns)


def _assign(column: Column, hints: Hints, number: int, is_first: bool) -> None:
    by_header = hints.columns.get(fold(column.header.text).strip()) if counted_in(column.header) is None else None
    if name := by_header or hints.columns.get(str(number)):
        column.is_named = True
        column.role, column.concept = (Role.KEY, AXES[name].concept) if name in AXES else (_BY_NAME[name], None)
        column.concept = "level" if name == "level" else column.concept  # a number or a name
    elif column.kind is Kind.BLANK:
        column.role = Role.UNKNOWN if column.labels_bets else Role.OTHER
    elif _holds_keys(column, is_first):
        column.role, column.concept = Role.KEY, _concept_of(column.phrase, is_first)
    else:
        column.role = _role_of_figures(column)


def _holds_keys(column: Column, is_first: bool) -> bool:
    phrase = column.phrase
    if column.kind is Kind.TEXT:
        return is_first or not (column.labels_bets or phrase.has("multiplier"))
    if not is_first and (column.labels_bets or phrase.pays or phrase.has("chance", "next", "weight", "per_step")):
        return False
    if phrase.has(*OTHER_MATTERS, "max", "min") and not phrase.has("slot"):
        return False
    if is_first and column.kind is Kind.WHOLE and not phrase.concepts:
        return True  # an empty corner, or a word that we do not know
    is_count = column.kind in (Kind.WHOLE, Kind.DAMAGED, Kind.RANGE) or _holds_pairs(column)
    return is_count and bool(phrase.axes)


def _holds_pairs(column: Column) -> bool:
    """`0 / 8`, `1, 7`, `3 of 6`."""
    is_short = all(len(items_of(cell)) <= 2 for cell in column.cells)
    return is_short and not any(mark in cell.text for cell in column.cells for mark in ".%x×")


def _concept_of(phrase: Phrase, is_first: bool) -> str | None:
    axes = phrase.axes
    if is_first and (corner := corner_of(phrase)):
        return corner[0]
    surest = next((word for word in words_of("surest") if word in axes), None)
    return surest or next(iter(axes), None)


def corner_of(phrase: Phrase) -> list[str] | None:
    """What the rows and the columns count, where a header names both: `Mines / Gems`, `Gems → Mines ↓`."""
    if len(phrase.axes) != 2 or not any(mark in phrase.text for mark in (*"/\\|→↓×", " x ", " vs")):
        return None
    return phrase.axes[::-1] if 0 <= phrase.text.find("→") < phrase.text.find("↓") else phrase.axes


def _role_of_figures(column: Column) -> Holds:
    phrase = column.phrase
    role = next((role for word, role in _ROLE_OF_WORD.items() if phrase.has(word)), Role.UNKNOWN)
    if column.kind is Kind.RANGE:
        return Role.OTHER
    if odds := _kind_of_odds(column, role):
        return odds
    if column.kind is Kind.SHARE:
        return _role_of_shares(column, role)
    if role is Role.COUNT and column.kind is not Kind.WHOLE:
        return Role.UNKNOWN
    if role is Measure.RETURN and (column.has_claim or phrase.text.lower() == "edge"):
        return Role.UNKNOWN  # "RTP 97%" and "Edge" say which bets are priced
    if role is Measure.RETURN and phrase.has("return") and _climbs_past_returns(column):
        return Role.PAYS
    return Role.UNKNOWN if role is not Role.PAYS and _belies_header(column, role) else role


def _kind_of_odds(column: Column, role: Holds) -> Measure | None:
    if column.phrase.has("cumulative") and role in (Measure.CHANCE, Measure.WEIGHT, Role.UNKNOWN):
        return Measure.CUMULATIVE
    is_chance = role is Measure.CHANCE or (role is Role.UNKNOWN and column.kind is Kind.SHARE)
    return Measure.STEP_CHANCE if is_chance and column.phrase.has("per_step") else None


def _role_of_shares(column: Column, role: Holds) -> Holds:
    """Percentages under "Payout" are of the stake, and a ratio there is "to 1". Elsewhere they are chances."""
    phrase = column.phrase
    if role is Role.PAYS and phrase.has("multiplier", "payout") and not phrase.has("odds"):
        return Role.PAYS
    if role in (Role.PAYS, Role.UNKNOWN):
        return Measure.CHANCE if role is Role.PAYS or column.labels_bets or phrase.axes else Role.OTHER
    return role


def _climbs_past_returns(column: Column) -> bool:
    values = values_of(column.cells)
    return bool(values) and min(values) >= 0 and any(2 < value < 50 or value > 150 for value in values)


def _belies_header(column: Column, role: Holds) -> bool:
    """Whether it looks like payouts, whatever its header calls it."""
    phrase = column.phrase
    if (phrase.has("next", "one_in") or role is Measure.FAIR) and min(values_of(column.cells), default=1) >= 1:
        return False  # these do resemble payouts, but never fall below 1
    if column.kind is Kind.LIST:
        return not phrase.has("chance", "weight", "stake")
    is_marked = column.kind is Kind.MARKED and not phrase.has("chance", *OTHER_MATTERS)
    return is_marked or is_board_shaped(values_of(column.cells[:100]))


def _count_wins(columns: list[Column]) -> None:
    """Whole numbers under "Wins" count steps where they run 1, 2, 3 before the payouts, and rounds among statistics."""
    paying = [column for column in columns if column.role is Role.PAYS]
    for column in paying:
        if column.kind is not Kind.WHOLE or column.is_named or column.phrase.has("multiplier"):
            continue
        if column is not paying[-1] and [cell.text for cell in column.cells[:3]] in (list("012"), list("123")):
            column.role, column.concept = Role.KEY, "step"
        elif any(other.phrase.has("mention") for other in columns):
            column.role = Role.OTHER


def _name_bets(columns: list[Column]) -> None:
    """Under "Bet", words name the bets. So do bare numbers that stand first, beside odds: those of a money wheel."""
    has_odds = any(column.gives_odds for column in columns)
    for column in (column for column in columns if not column.is_named and not column.concept):
        is_numbered = has_odds and column is columns[0] and column.kind is Kind.WHOLE
        if column.phrase.has("stake", CHOICE) and (column.kind is Kind.TEXT or is_numbered):
            column.role, column.concept = Role.KEY, CHOICE
        elif column.role is Role.KEY:
            column.concept = next((word for word in column.phrase.concepts if word in NAMED), None)


def _find_thresholds(columns: list[Column]) -> None:
    """A threshold may be a tier's, unless it ends at certainty, or at a power of ten beside prizes that lose."""
    for column in (each for each in columns if each.phrase.has("threshold", "up_to") and not each.is_named):
        last = re.fullmatch(r"1(?P<zeros>(?:,?0)*)(?:\.0+)?(?P<sign>%?)", column.cells[-1].text)
        paid = values_of(cell for other in columns if other.role is Role.PAYS for cell in other.cells[:100])
        if last and not column.phrase.pays and (last["sign"] or not last["zeros"] or min(paid, default=1) < 1):
            column.role = Measure.CUMULATIVE
