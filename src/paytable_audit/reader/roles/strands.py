"""Which columns may be payouts, and the keys and odds that go with each."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from paytable_audit.games.axes import CHOICE
from paytable_audit.model.display import listing, quoted
from paytable_audit.model.document import Cell
from paytable_audit.model.question import Trouble
from paytable_audit.model.table import Measure
from paytable_audit.reader.advice import DamageError, RefusedError
from paytable_audit.reader.ledger import Ledger, Reason
from paytable_audit.reader.roles.columns import Role, Variable
from paytable_audit.reader.text.cells import AMOUNTS, FIGURES, Kind, kind_of
from paytable_audit.reader.text.runs import are_shares, is_board_shaped, values_of
from paytable_audit.reader.text.terms import stake_in
from paytable_audit.reader.text.vocabulary import NUMBER, TITLES, WORD

_SURENESS = {"actual": 7, "multiplier": 6, "target": 4, "payout": 4, "odds": 3, "profit": 3, "return": 3}
_NAMING = frozenset({WORD, NUMBER, "grade", *TITLES})


@dataclass(eq=False)
class Strand:
    """One column that may be payouts, with all that runs beside it."""

    paid: Variable
    keys: list[Variable] = field(default_factory=list)
    beside: list[Variable] = field(default_factory=list)  # odds, returns, wins and stakes
    name: Cell | None = None  # what tells it from the other strands of its grid, where its header does not
    concept: str | None = None  # what that name gives
    obstacle: RefusedError | None = None


def strands_in_grid(variables: list[Variable], ledger: Ledger) -> list[Strand]:
    """One column that is named as the payouts, or else every column of figures that nothing else explains."""
    keys = [each for each in variables if each.is_key]
    measures = [each for each in variables if each.is_measure]
    figures = list(filter(_may_be_payouts, variables))
    figures = [each for each in figures if each.is_told] or figures
    named = _named_payouts(figures)
    if not named:
        return _across(figures, keys, measures)
    others = [each for each in variables if each not in (*named, *keys, *measures)]
    measures += _wins_among(others, ledger)
    if named[1:]:
        return _of_rivals(named, keys, measures)
    strands = _for_each_mode(Strand(named[0], keys, measures))
    strands[0].obstacle = _unnamed_odds(strands[0], others)
    return strands


def _wins_among(others: list[Variable], ledger: Ledger) -> Iterator[Variable]:
    """What the payouts come to on a stated stake. Any other column is set aside."""
    for each in others:
        if each.role is Role.PAYS and stake_in(each.phrase):
            each.role = Measure.WIN
            yield each
        else:
            ledger.set_aside(each.cells, Reason.IGNORED_COLUMN if each.is_told else Reason.OTHER_COLUMN)


def _may_be_payouts(variable: Variable) -> bool:
    """Damaged cells are payouts only where a header says so, or gives their bets."""
    if variable.role is not Role.UNKNOWN or variable.kind is Kind.SHARE:
        return variable.role is Role.PAYS
    is_a_remark = variable.kind in (Kind.TEXT, Kind.DAMAGED) and variable.phrase.unknown > 0
    return variable.kind in AMOUNTS | {Kind.LIST} or (variable.labels_bets and not is_a_remark)


def _named_payouts(figures: list[Variable]) -> list[Variable]:
    """Those with the best claim to be the one column of payouts. None, where headers say which bets are priced."""
    if figures and figures[0].is_told:
        return [] if figures[1:] else figures
    if any(each.labels_bets and each.kind is not Kind.BLANK and not each.phrase.unknown for each in figures):
        return []
    best = max(map(_sureness, figures), default=0)
    rivals = [each for each in figures if _sureness(each) == best > 0]
    if rivals[1:] and not any(each.phrase.pays for each in rivals):
        return []
    are_on_other_stakes = len({stake_in(each.phrase) for each in rivals}) == len(rivals)
    return rivals[:1] if are_on_other_stakes else rivals


def _sureness(variable: Variable) -> int:
    """How surely its header, or the sign on its figures, says that it is what is paid. 0 if neither does."""
    phrase, is_signed = variable.phrase, variable.kind in (Kind.MARKED, Kind.LIST)
    if phrase.has("max", "min", "next"):
        return 0
    if variable.role is Role.PAYS and phrase.has(*_SURENESS):
        sureness = max(_SURENESS.get(word, 0) for word in phrase.concepts) + (
            is_signed and not phrase.has("multiplier")
        )
        return 2 if variable.kind in (Kind.TEXT, Kind.DAMAGED) else sureness
    return not variable.labels_bets and (is_signed or variable.kind is Kind.MONEY or variable.role is Role.PAYS)


def _across(figures: list[Variable], keys: list[Variable], measures: list[Variable]) -> list[Strand]:
    """A column of chances or returns goes with the payouts that share its setting, or with all if it has none."""
    if all(each.kind is Kind.BLANK for each in figures):
        return []
    labelled = [each for each in figures if each.labels_bets]
    return [
        Strand(paid, keys, [each for each in measures if each.phrase.settings.items() <= paid.phrase.settings.items()])
        for paid in figures
        if not (len(labelled) > 2 and _repeats_an_extreme(paid, labelled))
    ]


def _repeats_an_extreme(variable: Variable, labelled: list[Variable]) -> bool:
    if variable.labels_bets or not variable.phrase.has("max", "min"):
        return False
    rows = zip(variable.cells, *(other.cells for other in labelled), strict=True)
    return all(set(values_of([cell])) <= set(values_of(others)) for cell, *others in rows)


def _own_words(variable: Variable) -> tuple[str, ...]:
    """What is left of its names without the words that we know: `gold` of `gold_weights`, `higher` of "Higher pays"."""
    labels = (label.cell for label in variable.grid.labels if label.is_position)
    words = [token.text for name in variable.names for token in name.tokens if token.concept in _NAMING]
    return (*(f"#{cell.text}" for cell in labels), *words)


def _of_rivals(rivals: list[Variable], keys: list[Variable], measures: list[Variable]) -> list[Strand]:
    """Columns that each have odds of their own, as "Higher" and "Lower" may, are all bets. Else one is chosen."""
    odds = [[each for each in measures if each.gives_odds and _own_words(each) == _own_words(paid)] for paid in rivals]
    if all(odds) and all(map(_own_words, rivals)):
        names = (paid.column.name._replace(text=" ".join(_own_words(paid))) for paid in rivals)
        return [Strand(paid, keys, own, name, CHOICE) for paid, own, name in zip(rivals, odds, names, strict=True)]
    headers = [paid.phrase.text for paid in rivals]
    cause = f"the columns {listing(map(quoted, headers))} could each be the payouts"
    error = RefusedError(Trouble.AMBIGUOUS, cause, *({"columns": {header: Role.PAYS.value}} for header in headers))
    return [Strand(paid, keys, measures, obstacle=error) for paid in rivals]


def _for_each_mode(strand: Strand) -> list[Strand]:
    """One column of prizes with a column of odds for each difficulty is a table for each."""
    odds = [each for each in strand.beside if each.gives_odds]
    modes = {each.phrase.mode for each in odds}
    if len(odds) < 2 or None in modes or len(modes) < len(odds):
        return [strand]
    shared = [each for each in strand.beside if not each.gives_odds]
    return [Strand(strand.paid, strand.keys, [each, *shared], each.column.name) for each in odds]


def _unnamed_odds(strand: Strand, others: list[Variable]) -> RefusedError | None:
    """Beside prizes, a column such as "Angle" or "Share" that makes up a whole may say how often each is won."""
    is_keyed = any(each.concept not in (None, "slot", "mode", "colour") for each in strand.keys)
    if is_keyed or strand.paid.kind is Kind.LIST or any(each.gives_odds for each in strand.beside):
        return None
    for each in others:
        values = values_of(each.cells)
        if each.role is Role.UNKNOWN and (are_shares(values) or 0 < max(values, default=0) < 1):
            name = each.phrase.text
            cause = f"the figures under {quoted(name)} may be the odds of these prizes"
            answers = ({"columns": {name: role.value}} for role in (Measure.WEIGHT, Role.OTHER))
            return RefusedError(Trouble.AMBIGUOUS, cause, *answers)
    return None


def strands_in_lists(lists: Sequence[Variable]) -> Iterator[Strand]:
    """The lone lists of one tree or one run of lines. Those of one length under one parent are a grid."""
    paying = _paying(lists)
    siblings: dict[object, list[Variable]] = defaultdict(list)
    odds: dict[tuple[str, ...], list[Variable]] = defaultdict(list)
    for each in (each for each in lists if each.is_key or each.is_measure):
        siblings[_place_of(each)].append(each)
        odds[_own_words(each)] += [each] if each.gives_odds else []
    claimed = {_own_words(each) for each in paying if each.role is Role.PAYS} if siblings else set()
    for paid in paying:
        near = siblings[_place_of(paid)]
        strays = [each for each in near if each.gives_odds and _own_words(each) not in claimed]
        yield _with_odds(_with_keys(paid, near), _odds_of(paid, odds, lists) if odds else [], strays)


def _paying(lists: Sequence[Variable]) -> list[Variable]:
    """If one list belies the key that it shares with others, that key says nothing of any of them."""
    belied = {each.called.text for each in lists if each.role is Role.UNKNOWN}
    for each in lists:
        if each.called is not each.own_name and each.called.text in belied and not each.is_told:
            each.role = Role.UNKNOWN
    return [each for each in lists if each.role in (Role.PAYS, Role.UNKNOWN) and any(map(_is_a_figure, each.cells))]


def _is_a_figure(cell: Cell) -> bool:
    return kind_of(cell) in FIGURES or cell.doubt is not None


def _place_of(variable: Variable) -> tuple[int, ...]:
    """Its length and its parent."""
    labels = variable.grid.labels if variable.phrase.text else variable.grid.labels[:-1]
    return len(variable.cells), *(id(label.cell) for label in labels)


def _with_keys(paid: Variable, near: list[Variable]) -> Strand:
    """The nine row counts that a game offers are not the keys of a board of nine slots."""
    keys = [each for each in near if each.is_key]
    if keys and is_board_shaped(paid.values):
        keys = [each for each in keys if each.concept == "slot" or len(set(each.values)) < len(each.values)]
    return Strand(paid, keys, [each for each in near if each.role is Measure.RETURN and keys])


def _odds_of(paid: Variable, odds: dict[tuple[str, ...], list[Variable]], lists: Sequence[Variable]) -> list[Variable]:
    """`gold_weights` go with `gold_payouts`. Plain `weights` go with every list of their length, or the line above."""
    words = _own_words(paid)
    shared = (odds.get(words[:length], []) for length in reversed(range(len(words))))
    fitting = ([each for each in found if len(each.cells) == len(paid.cells)] for found in shared)
    found = odds.get(words) or next(filter(None, fitting), [])
    if found[1:] and paid.grid.shape == "lines":
        return [each for each in found if lists.index(each) > lists.index(paid)][:1]
    return found


def _with_odds(strand: Strand, odds: list[Variable], strays: list[Variable]) -> Strand:
    """`strays` are odds beside it under a name that no list of payouts has."""
    length = len(strand.paid.cells)
    strand.beside += [each for each in odds if len(each.cells) == length]
    if len(odds) > len({each.role for each in odds}) or (strays and not odds):
        names = listing(quoted(each.own_name.text) for each in odds or strays)
        cause = f"{names} may be the odds of these payouts, and nothing says which are"
        strand.obstacle = RefusedError(Trouble.UNEXPLAINED, cause)
    elif misfits := [each for each in odds if len(each.cells) != length and each.role is not Measure.CHANCE]:
        cause = f"{len(misfits[0].cells)} weights stand beside {length} payouts; give one each"
        strand.obstacle = DamageError(cause)
    return strand
