"""Every number in a file is used, set aside for a reason, or unread."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from decimal import Decimal
from enum import StrEnum
from itertools import chain

from paytable_audit.model.display import listing
from paytable_audit.model.document import Cell, Document
from paytable_audit.model.patterns import pattern
from paytable_audit.model.place import Location, Remark, SetAside
from paytable_audit.model.question import Question, Trouble
from paytable_audit.model.table import Bet, Figure
from paytable_audit.model.tally import NUMBER, Mark, Tally, mark_of, numbers_in
from paytable_audit.reader.advice import part_of, unplaced
from paytable_audit.reader.selection import Selection, cells_in
from paytable_audit.reader.text.cells import Kind, is_date, kind_of
from paytable_audit.reader.text.runs import is_shaped, rises, values_of

_FEW = 3
_LONGEST_CARD = 200  # characters
_MULTIPLIER = pattern(r"(?<![\w.,])(?:[x×]\d+(?:[.,]\d+)*|\d+(?:[.,]\d+)*[x×])(?!\w|[.,]\d)")

_QUOTED = pattern(r"(?<![\w.,:])(\d[\d,]*(?::| to )1)(?![\w:%]|[.,]\d)|\b[Pp]ay(?:s|out):? (\d[\d,]*)\.?$")


class Reason(StrEnum):
    """Why a number is no payout. A site file's `ignore` and a loader's struck-out text give the only others."""

    DATE = "a date"
    RANGE = "a range"
    SHARE = "a percentage or a ratio that no table rests on"
    PROSE = "in passing, in text that declares nothing of a table"
    SHAPELESS = "neither beside payouts, nor in a run of them, nor shaped like a ladder or a board"
    OTHER_COLUMN = "another column of a table whose payouts are named as such"
    IGNORED_COLUMN = "a column that the site file ignores"
    OTHER_MATTER = "a table about something other than bets"
    ODDS = "chances or fair odds, with no payouts beside them"
    EXTREMES = "the largest or smallest prizes only"
    ROUNDS = "a record of rounds that were played"
    SAMPLE = "a sample of a table of prizes, which leaves out the other rows"
    SUMMARY = "a row that sums up or describes the rows of payouts"
    SWITCHED_OFF = "a prize that is switched off"
    PADDING = "padding, which prices no bet"
    REPEAT = "repeats payouts that were read"
    OUTDATED = "hidden, and at odds with what is visible"
    UNUSED_LABEL = "labels figures that were not audited"


class Ledger:
    def __init__(self, selection: Selection | None = None) -> None:
        self.notices: list[Remark] = []
        self._selection = selection or Selection()
        self._problems: dict[str, dict[Location, Remark]] = {}  # by cause
        self._payouts: list[Figure] = []
        self._labels: list[Cell] = []
        self._unread: set[Mark] = set()
        self._aside: dict[Mark, str] = {}
        self._refused: list[tuple[Sequence[Cell], Remark]] = []
        self._read: list[Bet] = []

    @property
    def problems(self) -> list[Remark]:
        return [_merged(*same.values()) for same in self._problems.values()]

    def use_payouts(self, bets: Sequence[Bet]) -> None:
        self._read += bets
        self._payouts += [figure for bet in bets for figure in bet.figures]

    def use(self, cells: Iterable[Cell]) -> None:
        """Keys, headers and the figures that are checked beside the payouts."""
        self._labels += cells

    def set_aside(self, cells: Iterable[Cell], reason: str) -> None:
        self._aside.update((mark_of(cell), reason) for cell in cells)

    def decline(self, cells: Sequence[Cell], problem: Remark, cause: str | None = None) -> None:
        """One cause gives one message."""
        question = problem.question or Question(Trouble.DAMAGED, problem.message)
        if not question.figures:
            question = question._replace(figures=(problem.location,))
        self._unread.update(map(mark_of, cells))
        same = self._problems.setdefault(cause or question.cause, {})
        same.setdefault(problem.location, problem._replace(question=question))

    def refuse(self, cells: Sequence[Cell], problem: Remark) -> None:
        """Payouts whose bets are unknown. They are unread, unless they only repeat some that were read."""
        self._refused.append((cells, problem))

    def close(self, document: Document, relied_on: Collection[Location]) -> Tally:
        """`relied_on` are the places of the statements that gave a table one of its facts."""
        for cells, problem in self._refused:
            self._decline_unless_repeated(cells, problem)
        cells = [cell for part in document.parts for cell in (part if isinstance(part, list) else cells_in(part))]
        left = self._left_over(cells)
        runs = _runs_among(cell for cell in left if not self._selection.excluding(cell.location))
        unread = [run for run in runs if not any(cell.location in relied_on for cell in run)]
        for run in unread:
            self._decline_unless_repeated(run, unplaced(run).about(run, part_of(run)))
        for cell in self._left_over(cells) if unread else left:
            if cell.location in relied_on:
                self.use([cell])
            else:
                self.set_aside([cell], self._selection.excluding(cell.location) or _reason_for(cell))
        return self.tally(document.set_aside, tuple(cell for cell in cells if cell.doubt and cell.location.ocr))

    def _decline_unless_repeated(self, cells: Sequence[Cell], problem: Remark) -> None:
        if self._is_repeat(cells):
            self.set_aside(cells, Reason.REPEAT)
        else:
            self.decline(cells, problem)

    def tally(self, unseen: Sequence[SetAside] = (), doubted: tuple[Cell, ...] = ()) -> Tally:
        """A payout counts as used whatever else was said of it, and a label only if nothing else was."""
        others = self._unread | self._aside.keys()
        paid = set(map(mark_of, self._payouts)) if others else set()
        labels = [cell for cell in self._labels if mark_of(cell) not in others] if others else self._labels
        aside = [*unseen, *(SetAside(str(why), *mark) for mark, why in self._aside.items() if mark not in paid)]
        counted = tuple((each, numbers) for each in aside if (numbers := numbers_in(each.text)))
        return Tally((*self._payouts, *labels), frozenset(self._unread - paid), counted, doubted)

    def _left_over(self, cells: list[Cell]) -> list[Cell]:
        """The cells with a number of which nothing has been said. Where parts of one were read, the rest of it."""
        known = {*map(id, self._labels), *(id(figure.location) for figure in self._payouts)}
        left = [c for c in cells if id(c) not in known and id(c.location) not in known and NUMBER.search(c.text)]
        pieces: dict[Location, set[Mark]] = {cell.location: set() for cell in left}
        marks = chain(map(mark_of, self._payouts), map(mark_of, self._labels), self._unread, self._aside)
        for mark in marks if left else ():
            pieces.get(mark[1].cell, set()).add(mark)
        return [rest for cell in left if (rest := _less(cell, pieces[cell.location])).text]

    def _is_repeat(self, cells: Sequence[Cell]) -> bool:
        """Whether these figures stand in one ladder or board that was read. A few may be quoted from several."""
        values = values_of(cells)
        is_telling = len(set(values)) > 1 or (len(values) == 1 and values[0] % 1)
        if not is_telling or len(values) < sum(kind_of(cell) is not Kind.BLANK for cell in cells):
            return False
        series: dict[object, list[Decimal]] = defaultdict(list)
        for at, bet in enumerate(self._read):
            series[at if bet.figures[1:] else bet.key[:-1]] += [figure.value for figure in bet.figures]
        is_quoted = len(values) <= _FEW and set(values) <= set().union(*series.values())
        return is_quoted or any(_stand_in(values, read[::step]) for read in series.values() for step in (1, -1))


def _runs_among(cells: Iterable[Cell]) -> list[list[Cell]]:
    """Payouts of which no table was made: odds one after another, or multipliers in the same words with a shape."""
    alike: dict[str, list[Cell]] = defaultdict(list)
    quoted: list[list[Cell]] = [[]]
    for cell in cells:
        if len(found := _MULTIPLIER.findall(cell.text[:_LONGEST_CARD])) == 1:
            alike[NUMBER.sub("", cell.text)].append(cell._replace(text=found[0]))
        if odds := _QUOTED.search(cell.text[:_LONGEST_CARD]):
            quoted[-1].append(cell._replace(text=odds[1] or odds[2]))
        elif quoted[-1]:
            quoted.append([])
    runs = [run for run in alike.values() if is_shaped(values_of(run)) or rises(values_of(run))]
    return runs + [run for run in quoted if len(run) >= _FEW and len(set(values_of(run))) > 1]


def _less(cell: Cell, pieces: Collection[Mark]) -> Cell:
    if not pieces:
        return cell
    numbers = Counter(NUMBER.findall(cell.text)) - Counter(n for text, _ in pieces for n in NUMBER.findall(text))
    is_counted = numbers_in(cell.text) <= sum(numbers_in(text) for text, _ in pieces)
    return cell._replace(text="" if is_counted else "; ".join(numbers.elements()))


def _reason_for(cell: Cell) -> Reason:
    if is_date(cell.text):
        return Reason.DATE
    return {Kind.RANGE: Reason.RANGE, Kind.SHARE: Reason.SHARE, Kind.TEXT: Reason.PROSE}.get(
        kind_of(cell), Reason.SHAPELESS
    )


def _merged(first: Remark, *others: Remark) -> Remark:
    places = dict.fromkeys(other.location.within_file for other in others if other.location.cell != first.location.cell)
    more = f". The same goes for {listing((f'({place})' for place in places), most=4)}" if places else ""
    figures = tuple(place for each in (first, *others) if each.question for place in each.question.figures)
    return Remark(first.message + more, first.location, first.question and first.question._replace(figures=figures))


def _stand_in(printed: list[Decimal], read: list[Decimal]) -> bool:
    """In this order. A large figure may be cut to a whole number."""
    rest = iter(read)
    return all(any(a == b or (a >= 100 and a == int(a) and abs(a - b) < 1) for b in rest) for a in printed)
