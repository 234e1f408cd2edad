"""Join a board: order its outcomes, drop its padding, and mirror a half board."""

from decimal import Decimal
from itertools import pairwise

from paytable_audit.games.axes import LAST
from paytable_audit.games.base import SizedBoard, whole
from paytable_audit.model import limits
from paytable_audit.model.question import Trouble
from paytable_audit.model.table import Bet, Figure, Measure
from paytable_audit.reader.advice import DamageError, FormError, RefusedError, unstated
from paytable_audit.reader.hints import DESCENDING, STARTS_AT
from paytable_audit.reader.pricing.runs import Entry, Form, Prices, Run, board_bet, payouts_of
from paytable_audit.reader.roles.labels import Position
from paytable_audit.reader.text.cells import PLACEHOLDERS
from paytable_audit.reader.text.numbers import LEFT_OUT


def price_board(game: SizedBoard, run: Run) -> Prices:
    """The bet that a run prices, and its second pricing where an outcome is given twice."""
    size = run.setting.get(game.size_axis.name)
    size = None if size in (None, LAST) else whole(size)
    entries = _unpadded(game, run, size) if run.entries and not run.form.is_literal else list(run.entries)
    kept = set(map(id, entries))
    prices = Prices(padding=[entry.cell for entry in run.entries if id(entry) not in kept])
    name = game.describe(run.key(game.keys)) if size else "a board"
    is_damaged = prices.decline_if_damaged(name, entries, needs_all=run.form.has_every_figure and not game.sparse)
    if not is_damaged and payouts_of(entries):
        prices.bets += [_bet(game, run, pricing, size) for pricing in _pricings(run.form, entries)]
    return prices


def _position(entry: Entry) -> Position:
    if isinstance(entry.place, Position):
        return entry.place
    return Position(() if entry.place is None else (entry.place,))


def _pays_nothing(entry: Entry) -> bool:
    if LEFT_OUT in entry.cell.text:  # a figure that the site file ignores may pay anything
        return False
    is_placeholder = entry.cell.text.lower() in PLACEHOLDERS
    return entry.payout is None or is_placeholder or (isinstance(entry.payout, Figure) and not entry.payout.value)


def _unpadded(game: SizedBoard, run: Run, size: int | None) -> list[Entry]:
    """Less the zeros and blanks that fill a row out to the width of the longest."""
    entries = list(run.entries)
    if game.sparse and _is_not_offered(game, run, size):
        return []
    if size is None or not game.extra_outcomes or (game.symmetric and entries[0].payout and _pays_nothing(entries[0])):
        return entries
    numbers = [_position(entry).numbers for entry in entries]
    if game.sparse and not run.form.is_listed:
        return [each for each, own in zip(entries, numbers, strict=True) if own <= (size,) or not _pays_nothing(each)]
    is_padded = numbers == sorted(numbers) and all(map(_pays_nothing, entries[size + 1 :]))
    return entries[: size + 1] if is_padded else entries


def _is_not_offered(game: SizedBoard, run: Run, size: int | None) -> bool:
    """Zeros are a ticket's prizes, unless they only hold the place of a list before the first that pays."""
    if not all(map(_pays_nothing, run.entries)):
        if size is None and run.form.is_listed and len(run.entries) == 1:
            raise FormError(Trouble.UNEXPLAINED, "this list has one prize, so the lists may leave out some outcomes")
        if size is None and run.form.is_listed and min(payouts_of(run.entries), default=0) >= 1:
            raise unstated(game.size_axis)  # no ticket always wins, so its length does not give its size
        return size == 0
    if run.form.is_listed:
        return not size or size + 1 != len(run.entries) or len(run.entries) < run.form.shortest_paying
    return size == 0 or not any(isinstance(entry.payout, Figure) for entry in run.entries[1:])


def _pricings(form: Form, entries: list[Entry]) -> list[list[Entry]]:
    first: dict[object, Entry] = {}
    later: dict[object, Entry] = {}
    for at, entry in enumerate(entries):
        name = at if form.is_counted else _position(entry).numbers or at
        (later if name in first else first)[name] = entry
    pricings = [first, first | later] if later else [first]
    return [list(pricing.values()) for pricing in pricings]


def _ordered(game: SizedBoard, entries: list[Entry], size: int | None) -> list[Entry]:
    """Single figures, in the order of their numbers."""
    numbered, ends = zip(*map(_position, entries), strict=True)
    if not all(numbered):
        if any(numbered) and not any(ends):
            raise DamageError(f"only some figures of this board have a {game.outcome} number; number all")
        return entries
    by_number = {number: entry for own, entry in zip(numbered, entries, strict=True) for number in own}
    if game.sparse:
        if min(by_number) < 0 or max(by_number) > limits.NUMBERS:
            raise DamageError(f"{game.outcome} must be from 0 to {limits.NUMBERS}")
        blank = Entry(entries[0].cell._replace(text=""), None)
        return [by_number.get(number, blank) for number in range(max(by_number) + 1)]
    numbers = sorted(number for number, entry in by_number.items() if entry.payout is not None)
    if not _is_unbroken(numbers, size and size + game.extra_outcomes):
        raise DamageError(f"the {game.outcome}s of this board are not numbered in one unbroken run; give every one")
    return [by_number[number] for number in numbers]


def _is_unbroken(numbers: list[int], expected: int | None) -> bool:
    """A board of a stated size that lacks a figure is at fault itself, so long as it starts where boards do."""
    is_even = len({b - a for a, b in pairwise(numbers)}) <= 1
    return is_even if len(numbers) == expected else numbers[0] in (0, 1, -numbers[-1]) and bool(is_even or expected)


def _counted(entries: list[Entry]) -> list[Entry]:
    counts = [entry.place for entry in entries]
    if not all(isinstance(count, int) and count >= 0 for count in counts) or sum(counts) > limits.SEGMENTS:
        raise DamageError(f"the counts of these prizes must be whole, and at most {limits.SEGMENTS:,} in all")
    return [entry._replace(printed=()) if at else entry for entry in entries for at in range(entry.place)]


def _completed(game: SizedBoard, form: Form, entries: list[Entry], size: int | None, half: str | None) -> list[Entry]:
    """Every outcome, with a figure for each."""
    if game.sparse:
        nothing = Entry(entries[0].cell, Figure(Decimal(0), "", entries[0].cell.location))
        entries = [nothing] * _left_out(game, form, len(entries), size) + entries
        return [entry if entry.payout else entry._replace(payout=nothing.payout) for entry in entries]
    entries = [entry for entry in entries if entry.payout is not None]
    if game.symmetric and (half or not form.is_literal):
        return _mirrored(game, entries, size, half)
    values, is_bare = payouts_of(entries), size is None and not any(entry.printed for entry in entries)
    if is_bare and form.is_listed and not form.is_literal and sorted(set(values)) in (values, values[::-1]):
        cause = f"each prize is listed once, so this may be a legend and not every {game.outcome}"
        raise RefusedError(Trouble.UNEXPLAINED, cause, {game.size_axis.name: len(entries)})
    return entries


def _left_out(game: SizedBoard, form: Form, listed: int, size: int | None) -> int:
    """How many outcomes that pay nothing come before the first of a list."""
    if not form.is_listed:
        return 0
    if form.order == DESCENDING and size:  # it stops where the prizes do
        return size + 1 - listed
    if not form.is_literal and form.starts_at is None and listed == size:
        cause = f"this list has {size} prizes, so it may start at 1 {game.outcome} and not at 0, or lack a prize"
        raise FormError(Trouble.AMBIGUOUS, cause, {STARTS_AT: 1}, {STARTS_AT: 0})
    return form.starts_at or 0


def _mirrored(game: SizedBoard, entries: list[Entry], size: int | None, half: str | None) -> list[Entry]:
    """A half board is mirrored only where the file says that it is one, and at which end it starts."""
    values, axis = payouts_of(entries), game.size_axis
    if size is None and not _is_whole(values, half):
        kind, cause, answers, *_ = unstated(axis).question
        raise RefusedError(kind, f"this is not a whole board, and {cause}", *answers)
    if size is None or len(entries) != size // 2 + 1 or size < 2 or (values == values[::-1] and not half):
        return entries
    if half is None:
        cause = f"{len(entries)} figures are half a board of {size} {axis.name}, but nothing says from which end"
        ends = ({"half_boards": end} for end in ("edge", "centre"))
        raise RefusedError(Trouble.AMBIGUOUS, cause, *ends, at=entries[0].cell.location)
    left = entries if half == "edge" else entries[::-1]
    right = left[: (size + 1) // 2][::-1]
    return left + [each._replace(printed=tuple(p for p in each.printed if p.kind is Measure.WEIGHT)) for each in right]


def _is_whole(values: list[Decimal], half: str | None) -> bool:
    """Whether it is mirrored or, unless it is said to be a half, falls to a low middle and climbs again."""
    has_two_ends = values[0] == values[-1] or min(values[0], values[-1]) > values[len(values) // 2]
    return len(values) > 2 and (values == values[::-1] or (has_two_ends and not half))


def _bet(game: SizedBoard, run: Run, entries: list[Entry], size: int | None) -> Bet:
    ends = _position(entries[0]).end, _position(entries[-1]).end
    half = "centre" if ends[0] == "centre" else "edge" if ends[1] == "centre" else run.form.half
    entries = _counted(entries) if run.form.is_counted and not run.form.is_listed else _ordered(game, entries, size)
    entries = _completed(game, run.form, entries, size, half)
    setting = {**run.setting, game.size_axis.name: len(entries) - game.extra_outcomes if size is None else size}
    key = tuple(setting[name] for name in game.keys)
    bet = board_bet(game, run, key, entries)
    found, name = len(bet.figures), game.describe(key)
    if bet.rtp is None and not run.form.is_literal and 2 * found < game.outcomes(key):
        raise DamageError(f"{found} figures are only a part of the board of {name}; give it all")
    if bet.rtp is None and bet.location.ocr:  # a cell that OCR never found cannot be given a second reading
        remedy = "use a sharper picture, or count them and type the board into a site file"
        raise DamageError(f"OCR found {found} figures for {name}, which needs {game.outcomes(key)}; {remedy}")
    return bet
