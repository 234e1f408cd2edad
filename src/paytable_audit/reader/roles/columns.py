"""What each column holds, going by the words over it and by whether its figures bear them out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from functools import cached_property

from paytable_audit.games import AXES
from paytable_audit.games.axes import CHOICE
from paytable_audit.model.document import Cell
from paytable_audit.model.table import Measure
from paytable_audit.reader.hints import Hints
from paytable_audit.reader.labelling.form import Column, Grid
from paytable_audit.reader.text.cells import Kind, counted_in, items_of, kind_of
from paytable_audit.reader.text.claims import find_claim
from paytable_audit.reader.text.numbers import scan_odds
from paytable_audit.reader.text.phrases import Phrase, read_phrase
from paytable_audit.reader.text.runs import are_returns, climbs, counts_up, is_board_shaped, is_shaped, values_of
from paytable_audit.reader.text.vocabulary import NAMED, OTHER_MATTERS, PAYING, TITLES, fold, words_of


class Role(StrEnum):
    """What a column holds, unless it is a `Measure`. The values are those of `columns` in a site file."""

    PAYS = "multiplier"
    STAKE = "stake"
    COUNT = "count"
    OTHER = "ignore"
    KEY = "key"
    UNKNOWN = "unknown"  # figures that nothing names, or that are not what their name says


Holds = Role | Measure
ODDS = frozenset(each for each in Measure if each.is_odds)

_BY_NAME: dict[str, Holds] = {each: each for each in (Role.PAYS, *Measure, Role.STAKE, Role.COUNT, Role.OTHER)}
NAMEABLE = (*(name for name, axis in AXES.items() if not axis.is_term), *map(str, _BY_NAME))

_CONCEPTS = {name: axis.concept for name, axis in AXES.items()} | {"level": "level"}  # a level is a number or a name
_NO_KEYS = ("chance", "next", "weight", "per_step")  # "Next pick" counts picks only in the first column
_ROLE_OF_WORD: dict[str, Holds] = {  # the first that a header has
    "next": Role.OTHER,
    "cumulative": Measure.CUMULATIVE,
    "weight": Measure.WEIGHT,
    **dict.fromkeys(("chance", "danger", "one_in"), Measure.CHANCE),
    **dict.fromkeys(("winners", "tickets", "covered"), Measure.WINNERS),
    **dict.fromkeys(("fair", "no_edge"), Measure.FAIR),
    **dict.fromkeys(("multiplier", "target", "actual"), Role.PAYS),
    **dict.fromkeys(("rtp", "return", "edge"), Measure.RETURN),
    **dict.fromkeys(OTHER_MATTERS, Role.OTHER),
    **dict.fromkeys(("payout", "odds", "profit"), Role.PAYS),
    "stake": Role.STAKE,
    "count": Role.COUNT,
    **dict.fromkeys(("fee", "cost", "total", "mention", "observed", "example", "colour", "columns"), Role.OTHER),
}


@dataclass(eq=False)
class Variable:
    """A column, with what it holds."""

    grid: Grid
    column: Column
    role: Holds = Role.OTHER
    concept: str | None = None  # what a column of keys counts or names
    is_told: bool = False  # a site file names it
    footer: tuple[Cell, Cell] | None = None  # the label of a row that gives its return, and that return

    @property
    def cells(self) -> Sequence[Cell]:
        return self.column.cells

    @property
    def kind(self) -> Kind:
        return self.column.kind

    @cached_property
    def phrase(self) -> Phrase:
        return read_phrase(self.column.name.text)

    @cached_property
    def names(self) -> list[Phrase]:
        """The keys above it, outermost first, and then its own header."""
        return [*(read_phrase(label.cell.text) for label in self.grid.labels if not label.is_position), self.phrase]

    @cached_property
    def called(self) -> Phrase:
        """The nearest of its names that says what figures are. A key such as `default` hardly does, under `payouts`."""
        telling = [name for name in reversed(self.names) if name.has(*_ROLE_OF_WORD)] or [self.phrase]
        is_aside = telling[0] is not self.phrase and _ROLE_OF_WORD.keys() & telling[0].concepts == {"mention"}
        return telling[1] if is_aside and telling[1:] and telling[1].pays else telling[0]

    @property
    def own_name(self) -> Phrase:
        """Its header or, for a lone list, its key. What code works out under a number goes by the key above that."""
        if len(self.grid.columns) > 1 or self.phrase.text or len(self.names) == 1:
            return self.phrase
        return self.called if self.kind is Kind.TEXT and self.names[-2].text.isdecimal() else self.names[-2]

    @property
    def values(self) -> list[Decimal]:
        return self.column.values

    @cached_property
    def labels_bets(self) -> bool:
        """Whether its header says which bets it prices: `3`, `3 mines`, `Low`, `5 coins`, `RTP 97%`, `Centre`."""
        phrase, name = self.phrase, self.column.name
        is_described = self.kind is Kind.LIST or (self.kind is Kind.WHOLE and phrase.axes)  # "tiles to clear"
        if phrase.settings.keys() - ({"depth"} if is_described else set()) or phrase.has("centre"):
            return True
        is_number = counted_in(name.text.rpartition(": ")[2]) is not None
        return is_number or kind_of(name) in (Kind.SHARE, Kind.MONEY) or find_claim(phrase) is not None

    @property
    def is_key(self) -> bool:
        return self.role in (Role.KEY, Role.COUNT)

    @property
    def is_measure(self) -> bool:
        """Whether it is checked beside payouts, or says what they are worth."""
        return isinstance(self.role, Measure) or self.role is Role.STAKE

    @property
    def gives_odds(self) -> bool:
        return self.role in ODDS


def variables_in(grid: Grid, hints: Hints) -> list[Variable]:
    """Each column by itself, and then those that only their neighbours explain."""
    variables = [Variable(grid, column) for column in grid.columns]
    first = next((each for each in variables if each.kind is not Kind.BLANK), None) if variables[1:] else None
    for number, each in enumerate(variables, 1):
        if name := _told(each, number, hints):
            each.is_told, each.role, each.concept = True, _BY_NAME.get(name, Role.KEY), _CONCEPTS.get(name)
        elif each.kind is Kind.BLANK:
            each.role = Role.UNKNOWN if each.labels_bets else Role.OTHER
        elif _holds_keys(each, each is first):
            each.role, each.concept = Role.KEY, _concept_of(each, each is first)
        else:
            each.role = _role_of_figures(each, is_selected=each.called.text in hints.selection.path)
    for each in variables:
        if first and not each.is_told:
            _settle_among(each, [other for other in variables if other is not each])
    return variables


def _told(variable: Variable, number: int, hints: Hints) -> str | None:
    header = fold(variable.own_name.text).strip()
    by_header = hints.columns.get(header) if counted_in(header) is None else None
    return by_header or (hints.columns.get(str(number)) if variable.grid.columns[1:] else None)


def _holds_keys(variable: Variable, is_first: bool) -> bool:
    phrase = variable.own_name
    if variable.kind is Kind.TEXT:
        return is_first or not (variable.labels_bets or phrase.has("multiplier", "payout"))
    if phrase.has(*PAYING, *OTHER_MATTERS, "max", "min", "covered") or not _holds_counts(variable):
        return False
    if phrase.axes:
        return not phrase.numbers[is_first:] and (is_first or not (variable.labels_bets or phrase.has(*_NO_KEYS)))
    is_unnamed = TITLES.keys() >= set(phrase.concepts) and variable.column is not variable.grid.columns[-1]
    return is_unnamed and (is_first or (not phrase.text and variable.kind is Kind.WHOLE))


def _holds_counts(variable: Variable) -> bool:
    """Whole numbers, or pairs of them: `0 / 8`, `1, 7`, `3 of 6`."""
    are_pairs = (len(items_of(cell)) <= 2 and not re.search("[.%x×$€£]", cell.text) for cell in variable.cells)
    return variable.kind in (Kind.WHOLE, Kind.DAMAGED, Kind.RANGE) or all(are_pairs)


def _concept_of(variable: Variable, is_first: bool) -> str | None:
    phrase = variable.own_name
    if is_first and (corner := corner_of(phrase)):
        return corner[0]
    is_a_measure = any(isinstance(_ROLE_OF_WORD.get(word), Measure) for word in phrase.concepts)  # "Return per bet"
    if phrase.has("stake", CHOICE) and variable.kind is Kind.TEXT and not is_a_measure:
        return CHOICE
    words = (*words_of("surest"), *phrase.axes, *NAMED, "colour")
    return next((word for word in words if phrase.has(word)), None)


def corner_of(phrase: Phrase) -> tuple[str | None, str] | None:
    """What the rows and the columns count, where a header names the columns too: `Mines / Gems`, `Gems →`."""
    axes, text = phrase.axes, phrase.text
    if len(axes) == 2 and re.search(r"[/\\|→↓×]| x | vs", text):
        return (axes[1], axes[0]) if 0 <= text.find("→") < text.find("↓") else (axes[0], axes[1])
    return (None, axes[0]) if len(axes) == 1 and text.endswith("→") else None


def _role_of_figures(variable: Variable, is_selected: bool) -> Holds:
    """A name alone excuses nothing: not where the figures belie it, and not the name of what a site file selects."""
    called, role = variable.called, _role_by_name(variable.called)
    if variable.kind is Kind.RANGE or (called.concepts[-1:] == ("colour",) and variable.kind is Kind.WHOLE):
        return Role.OTHER
    if variable.kind is Kind.SHARE:
        return _role_of_shares(variable) if role in (Role.PAYS, Role.UNKNOWN) else role
    if role is Role.PAYS:
        return role if not called.has("actual") or called.pays or max(variable.values, default=1) >= 1 else Role.UNKNOWN
    if not is_selected and not _belies_its_name(variable, role):
        return role
    return Role.PAYS if called.pays and role is Role.OTHER and not called.has("next") else Role.UNKNOWN


def _role_by_name(name: Phrase) -> Holds:
    role = next((role for word, role in _ROLE_OF_WORD.items() if name.has(word)), Role.UNKNOWN)
    return Measure.STEP_CHANCE if role is Measure.CHANCE and name.has("per_step") else role


def _role_of_shares(variable: Variable) -> Holds:
    """Percentages under "Payout" are of the stake. Under "Odds" or a setting, they and ratios are chances."""
    called = variable.called
    if not called.text and Kind.MARKED in map(kind_of, variable.cells):
        return Role.PAYS  # 3:2 beside 2:1
    if called.has("multiplier", "payout") and not called.has("odds") and called.text.lower() not in ("win", "win %"):
        return Role.PAYS
    return Measure.CHANCE if called.pays or called.axes or variable.labels_bets else Role.OTHER


def _belies_its_name(variable: Variable, role: Holds) -> bool:
    """Whether the figures look like payouts, whatever they are called."""
    called, values = variable.called, variable.values
    if called.has("one_in") or (role is Measure.FAIR and variable.grid.columns[1:]):
        return min(values, default=1) < 1  # these do resemble payouts
    if called.has("example"):
        return is_shaped(values)
    if variable.kind is Kind.MARKED and not called.has("chance", "stake", *OTHER_MATTERS):
        return True
    if role is Measure.RETURN and (called.has("return") or variable.labels_bets or variable.grid.is_list):
        return not are_returns(values) and max(values) > 1
    is_board = is_board_shaped(values) and (role is not Role.OTHER or min(values) <= 1)
    return is_board or (climbs(values) and (role is Role.OTHER or not 99 <= values[-1] <= 100))  # thresholds in percent


def _settle_among(variable: Variable, others: list[Variable]) -> None:
    """What a column's neighbours show it to be. Whole numbers in the first may be keys, whatever their header."""
    paying = [each for each in others if each.role is Role.PAYS or each.labels_bets]
    may_count = variable.column is variable.grid.columns[0] and variable.kind is Kind.WHOLE
    if may_count and variable.phrase.has("stake", CHOICE) and any(each.gives_odds for each in others):
        variable.role, variable.concept = Role.KEY, CHOICE  # the numbers of a money wheel
    elif may_count and variable.phrase.pays and paying and counts_up(variable.cells):
        variable.role, variable.concept = Role.KEY, "step"  # 1, 2, 3 under "Wins"
    else:
        variable.role = _role_among(variable, others, paying)


def _role_among(variable: Variable, others: list[Variable], paying: list[Variable]) -> Holds:
    phrase = variable.phrase
    stakes_nothing = variable.role is Role.STAKE and all(each.is_key or each.phrase.has("stake") for each in others)
    if stakes_nothing or _is_in_a_matrix(variable, paying):
        return Role.UNKNOWN
    are_statistics = any(each.phrase.has("observed") for each in others)
    if are_statistics and variable.role is Role.PAYS and not phrase.has("multiplier"):
        return Role.OTHER  # "Wins" among statistics
    if phrase.has("target") and any(_are_rolls(variable, each) for each in others if each.role is Measure.CHANCE):
        return Role.OTHER
    is_against = phrase.has("odds") and not phrase.has("payout") and scan_odds(variable.cells[0].text)
    if is_against and any(each.phrase.has("payout", "multiplier") for each in paying):
        return Measure.CHANCE  # `35 to 1` under "Odds", beside "Pays"
    return Measure.CUMULATIVE if _ends_at_certainty(variable, paying) else variable.role


def _is_in_a_matrix(variable: Variable, paying: list[Variable]) -> bool:
    """Figures like those of the columns of bets beside them may be payouts too, whatever their header."""
    if variable.role in (Role.KEY, Role.PAYS) or min(variable.values, default=0) < 1 or are_returns(variable.values):
        return False
    alike = [each for each in paying if each.labels_bets and each.kind is variable.kind]
    if variable.role is Measure.FAIR and alike:  # fair odds keep in step with what is paid
        return all(_drift(each.values, variable.values) > Decimal("0.1") for each in alike)
    return sum(counted_in(each.phrase.text) is not None for each in alike) > 1


def _drift(paid: list[Decimal], fair: list[Decimal]) -> Decimal:
    ratios = [pays / odds for pays, odds in zip(paid, fair, strict=False)] or [Decimal()]
    return abs(ratios[-1] - ratios[0])


def _are_rolls(targets: Variable, chances: Variable) -> bool:
    """The number to be rolled over or under is its own chance in a hundred, and no multiplier."""
    shares = values_of(cell._replace(text=cell.text.rstrip("% ")) for cell in chances.cells[:100])
    gaps = [abs(abs(roll - 50) - abs(share - 50)) for roll, share in zip(targets.values, shares, strict=False)]
    return max(gaps, default=100) <= 1


def _ends_at_certainty(variable: Variable, paying: list[Variable]) -> bool:
    """A threshold may be a tier's, unless it ends at 1 or 100%, or at a power of ten beside prizes that lose."""
    if not variable.phrase.has("threshold", "up_to"):
        return False
    has_losses = any(value < 1 for other in paying for value in other.values)
    return bool(re.fullmatch(r"1(,?0)*(\.0+)?%?" if has_losses else r"1(\.0+)?|100(\.0+)?%", variable.cells[-1].text))
