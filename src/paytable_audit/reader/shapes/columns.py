"""What each column of a grid holds, going by its header and the kind of its cells."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import islice, zip_longest

from paytable_audit.games import AXES
from paytable_audit.games.axes import CHOICE
from paytable_audit.model.document import Cell, Row
from paytable_audit.model.table import Measure
from paytable_audit.reader.blocks import Grid
from paytable_audit.reader.headers import counted_in
from paytable_audit.reader.hints import Hints
from paytable_audit.reader.shapes.proposal import Spare, Unplaced
from paytable_audit.reader.shapes.rows import fill_merged_cells, sort_rows
from paytable_audit.reader.text.cells import AMOUNTS, FIGURES, Kind, common_kind, items_of, kind_of
from paytable_audit.reader.text.claims import find_claim
from paytable_audit.reader.text.phrases import Phrase, read_phrase
from paytable_audit.reader.text.runs import is_board_shaped, values_of
from paytable_audit.reader.text.vocabulary import NAMED, OTHER_MATTERS, fold, words_of


class Role(StrEnum):
    """The values are those of `columns` in a site file."""

    PAYS = "multiplier"
    CHANCE = "chance"
    WEIGHT = "weight"
    FAIR = "fair"
    RETURN = "return"
    WIN = "win"
    STEP_CHANCE = "step_chance"
    CUMULATIVE = "cumulative"
    WINNERS = "winners"
    STAKE = "stake"
    COUNT = "count"
    OTHER = "ignore"
    KEY = "key"
    UNKNOWN = "unknown"  # figures under a header that does not say what they are


MEASURES = tuple(Role(measure.value) for measure in Measure)
ODDS = tuple(role for role in MEASURES if Measure(role.value).is_odds)
NAMEABLE = (*AXES, *(str(role) for role in Role if role not in (Role.KEY, Role.UNKNOWN)))

_ROLE_OF_WORD = {  # the first that a header has
    "next": Role.OTHER,
    "weight": Role.WEIGHT,
    "chance": Role.CHANCE,
    "danger": Role.CHANCE,
    "winners": Role.WINNERS,
    "tickets": Role.WINNERS,
    "one_in": Role.CHANCE,
    "fair": Role.FAIR,
    "no_edge": Role.FAIR,
    "multiplier": Role.PAYS,
    "target": Role.PAYS,
    "actual": Role.PAYS,
    "rtp": Role.RETURN,
    "return": Role.RETURN,
    "edge": Role.RETURN,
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
    role: Role = Role.OTHER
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
    def has_claim(self) -> bool:
        return "%" in self.header.text and find_claim(self.phrase.tokens) is not None

    def figures(self) -> list[tuple[Cell, ...]]:
        if self.kind is Kind.LIST:
            return self.runs_on or [tuple(items_of(cell)) for cell in self.cells]
        return list(zip(self.cells))


@dataclass
class Columns:
    all: list[Column] = field(default_factory=list)
    spare: list[Spare] = field(default_factory=list)
    unplaced: list[Unplaced] = field(default_factory=list)
    returns: Row | None = None  # a row that gives each column's return

    def of(self, *roles: Role) -> list[Column]:
        return [column for column in self.all if column.role in roles]


def columns_of(grid: Grid, hints: Hints) -> Columns:
    if not grid.header:
        return Columns()
    header = _without_span(grid.header, grid.body)
    columns = [_column(title, cells) for title, *cells in _down(header, grid.body)]
    runs_on = _runs_on(header, grid.body)
    if runs_on:
        columns[-1].kind = Kind.LIST
    for number, column in enumerate(columns, 1):
        _assign(column, hints, number, is_first=all(before.kind is Kind.BLANK for before in columns[: number - 1]))
    _count_wins(columns)
    _name_bets(columns)
    _find_thresholds(columns)
    keys = [at for at, column in enumerate(columns) if column.role is Role.KEY]
    paying = [at for at, column in enumerate(columns) if column.role in (Role.PAYS, Role.UNKNOWN)]
    rows = sort_rows(grid.body, keys, paying, None if runs_on else len(header))
    body = fill_merged_cells(rows.bets, keys)
    if not body or not any(_may_hold_payouts(columns[at]) for at in paying):
        return Columns()
    if body is not grid.body:
        for column, (_, *cells) in zip(columns, _down(header, body), strict=True):
            column.cells = cells
    if runs_on:
        columns[-1].runs_on = [_list_from(row[len(header) - 1 :] or row[-1:]) for row in body]
    return Columns(columns, rows.spare, rows.unplaced, rows.returns)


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
    has_odds = any(column.role in ODDS for column in columns)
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
            column.role = Role.CUMULATIVE


def _may_hold_payouts(column: Column) -> bool:
    """Damaged cells are payouts only where a header says so, or gives their bets."""
    is_called_so = column.role is Role.PAYS or bool(column.phrase.counts) or counted_in(column.header) is not None
    return is_called_so or column.kind in AMOUNTS or column.kind is Kind.LIST


def _down(header: Row, body: list[Row]) -> list[tuple[Cell, ...]]:
    width = len(header)
    if min(map(len, body)) < width:
        body = [row + [row[-1]._replace(text="", doubt=None)] * (width - len(row)) for row in body]
    return list(islice(zip_longest(header, *body), width))


def _column(header: Cell, cells: list[Cell]) -> Column:
    return Column(header, read_phrase(header.text), cells, common_kind(cells))


def _without_span(header: Row, body: list[Row]) -> Row:
    """One last header over a whole run of figures, as "Multipliers" is over a board, counts once."""
    last = max(at for at, cell in enumerate(header) if at == 0 or cell.text not in ("", header[at - 1].text))
    return header[: last + 1] if _runs_on(header[: last + 1], body) else header


def _runs_on(header: Row, body: list[Row]) -> bool:
    """Whether the last column's figures run on past the header, as a list with a cell for each."""
    last, width = read_phrase(header[-1].text), len(header)
    longer = sum(kind_of(row[width + 1]) in FIGURES for row in body[:20] if len(row) > width + 1)
    return 2 * longer > len(body[:20]) and (last.pays or last.has("slot"))


def _list_from(cells: Row) -> tuple[Cell, ...]:
    while len(cells) > 1 and not cells[-1].text and not cells[-1].doubt:
        cells = cells[:-1]
    return tuple(item for cell in cells for item in items_of(cell))


def _assign(column: Column, hints: Hints, number: int, is_first: bool) -> None:
    by_header = hints.columns.get(fold(column.header.text).strip()) if counted_in(column.header) is None else None
    if name := by_header or hints.columns.get(str(number)):
        column.is_named = True
        column.role, column.concept = (Role.KEY, AXES[name].concept) if name in AXES else (Role(name), None)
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


def _role_of_figures(column: Column) -> Role:
    phrase, kind = column.phrase, column.kind
    role = next((role for word, role in _ROLE_OF_WORD.items() if phrase.has(word)), Role.UNKNOWN)
    if kind is Kind.RANGE:
        return Role.OTHER
    if role in (Role.CHANCE, Role.WEIGHT, Role.UNKNOWN) and phrase.has("cumulative"):
        return Role.CUMULATIVE
    if phrase.has("per_step") and (role is Role.CHANCE or (role is Role.UNKNOWN and kind is Kind.SHARE)):
        return Role.STEP_CHANCE
    if kind is Kind.SHARE:
        return _role_of_shares(column, role)
    if role is Role.COUNT and kind is not Kind.WHOLE:
        return Role.UNKNOWN
    if role is Role.RETURN and (column.has_claim or phrase.text.lower() == "edge"):
        return Role.UNKNOWN
    if role is Role.RETURN and phrase.has("return") and _climbs_past_returns(column):
        return Role.PAYS
    may_resemble = phrase.has("next", "one_in") or role is Role.FAIR  # but these never fall below 1
    is_exempt = may_resemble and min(values_of(column.cells), default=1) >= 1
    if role is not Role.PAYS and not is_exempt and _looks_like_payouts(column):
        return Role.UNKNOWN  # whatever its header calls it
    return role


def _role_of_shares(column: Column, role: Role) -> Role:
    """Percentages under "Payout" are of the stake, and a ratio there is "to 1". Elsewhere they are chances."""
    phrase = column.phrase
    if role is Role.PAYS and phrase.has("multiplier", "payout") and not phrase.has("odds"):
        return Role.PAYS
    if role in (Role.PAYS, Role.UNKNOWN):
        return Role.CHANCE if role is Role.PAYS or column.labels_bets or phrase.axes else Role.OTHER
    return role


def _climbs_past_returns(column: Column) -> bool:
    values = values_of(column.cells)
    return bool(values) and min(values) >= 0 and any(2 < value < 50 or value > 150 for value in values)


def _looks_like_payouts(column: Column) -> bool:
    if column.kind is Kind.LIST:
        return not column.phrase.has("chance", "weight", "stake")
    is_marked = column.kind is Kind.MARKED and not column.phrase.has("chance", *OTHER_MATTERS)
    return is_marked or is_board_shaped(values_of(column.cells[:100]))
