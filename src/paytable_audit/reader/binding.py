"""Give each of a game's axes its values: from the labels that name it, or from numbers that can be nothing else."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Any

from paytable_audit.games import GAMES
from paytable_audit.games.axes import LAST, MODE, UNNAMED, Axis
from paytable_audit.games.base import Board, Game, SizedBoard
from paytable_audit.model.display import quoted
from paytable_audit.model.document import Cell
from paytable_audit.model.question import Trouble
from paytable_audit.reader.advice import DamageError, RefusedError, unheaded, unstated
from paytable_audit.reader.facts.context import Context
from paytable_audit.reader.hints import CLAIM
from paytable_audit.reader.naming import bet_names, row_labels
from paytable_audit.reader.roles.labels import OUT_OF, Labelled, Meanings, Position
from paytable_audit.reader.series import Series

Axes = dict[str, Labelled]

_MOST_UNNAMED = 3


@dataclass
class Binding:
    """A series, as the bets of one game."""

    game: Game
    series: Series
    meanings: Meanings
    context: Context
    axes: Axes  # those that its labels give. `complete` adds the rest
    is_listed: bool  # a figure's place in its list gives its rung or its outcome

    @staticmethod
    def of(game: Game, series: Series, meanings: Meanings, context: Context) -> "Binding":
        is_listed = bool(series.lists) and _goes_by_position(game, meanings)
        axes = _named_axes(game, meanings, is_listed)
        if isinstance(game, SizedBoard) and OUT_OF in meanings.known and game.sparse:
            axes.setdefault(game.size_axis.name, meanings.known[OUT_OF])  # "3 of 4"
        run = game.run_axis.name if game.run_axis and is_listed else ""
        if run in axes and (isinstance(game, Board) or axes[run].word == "depth"):
            del axes[run]  # "9 slots" and "the first 6 rungs" describe a list
        return Binding(game, series, meanings, context, axes, is_listed)

    @property
    def lengths(self) -> list[int]:
        """The length of each figure's list."""
        sizes = Counter(self.series.lists)
        return [sizes[number] for number in self.series.lists]

    def complete(self) -> None:
        """Find the one way of using the unnamed labels that gives every figure a bet of its own."""
        game = self.game
        if (game.is_generic or not game.axes) and not self.series.odds:
            raise unheaded("no column gives the chance of each payout", "chance")
        if game.has_named_outcomes and game.outcome_axis:
            self._name_outcomes(game.outcome_axis)
        elif isinstance(game, Board) and not isinstance(game, SizedBoard):
            names = row_labels(game, self.series) if game.has_row_bets else bet_names(game, self.series, self.meanings)
            self.axes = {game.axes[0].name: Labelled(names, None, game.axes[0].concept)} if names else {}
        elif self.is_listed and game.run_axis and game.run_axis.name in self.axes:
            raise DamageError("this list holds several figures for one bet; give each bet a cell of its own")
        elif game.axes:
            self.axes = self._only(
                [self._with_mode(self.axes | each, self.meanings.words) for each in self._numberings()]
            )

    def _name_outcomes(self, axis: Axis) -> None:
        """By the label that varies most, unless one is headed as such."""
        labels = [*self.meanings.words, *self.meanings.numbers, *self.meanings.known.values()]
        labels = [self.axes[axis.name]] if axis.name in self.axes else labels
        sources = [each.source for each in labels if each.source]
        if not sources:
            raise unstated(axis)
        source = max(sources, key=lambda each: len({cell.text for cell in each.cells}))
        modes = {name: each for name, each in self.axes.items() if name in self.game.keys and each.source is not source}
        axes = {axis.name: Labelled([cell.text for cell in source.cells], source), **modes}
        self.axes = self._with_mode(axes, [each for each in self.meanings.words if each.source is not source])

    def _open_axes(self) -> list[Axis]:
        axes = (*self.game.axes, *filter(None, [self.game.outcome_axis]))
        by_position = self.game.run_axis if self.is_listed else None
        return [axis for axis in axes if axis.name not in self.axes and axis is not by_position]

    def _numberings(self) -> list[Axes]:
        """Each way of giving the bare numbers to the open axes, the most usual first."""

        def unlikeliness(order: Sequence[Axis]) -> tuple[int, int, bool]:
            """A number is likelier a count than a name, news than what a heading said, and an outcome than a size."""
            known = sum(self.context.peek(axis.concept) is not None for axis in order)
            return sum(axis.is_mode for axis in order), known, self.game.outcome_axis not in order

        numbers = [each for each in self.meanings.numbers if not self._is_a_name(each)]
        orders = permutations(self._open_axes(), len(numbers)) if len(numbers) <= _MOST_UNNAMED else ()
        suited = sorted((order for order in orders if all(map(_suits, order, numbers))), key=unlikeliness)
        options = [dict(map(_bound, order, numbers)) for order in suited]
        return [option for option in options if self._fits_the_boards(self.axes | option)]

    def _is_a_name(self, number: Labelled) -> bool:
        """The 98 of `payouts98` counts nothing. It may be a return, and a wheel has its size by its length."""
        is_in_a_word = number.source and not number.source.cells[0].text.isdecimal()
        if not (self.is_listed and is_in_a_word and len(set(number.values)) == 1):
            return False
        is_wheel = isinstance(self.game, SizedBoard) and not self.game.extra_outcomes
        return bool(number.values[0] != self.lengths[0] if is_wheel else 85 <= number.values[0] <= 100)

    def _fits_the_boards(self, axes: Axes) -> bool:
        """Bare numbers are sizes if a list is about that long, or half as long, or if outcomes stay within them."""
        game = self.game
        if not isinstance(game, SizedBoard) or (sizes := axes.get(game.size_axis.name)) is None or sizes.word:
            return True
        if self.is_listed and game.symmetric:
            pairs = ((size or 0, length) for size, length in zip(sizes.values, self.lengths, strict=True))
            return sizes.values != self.lengths and any(abs(n - size) <= 2 or n == size // 2 + 1 for size, n in pairs)
        outcomes = axes.get(game.outcome_axis.name) if game.outcome_axis else None
        return outcomes is None or bool(outcomes.word) or _stay_within(outcomes, sizes, self.series.figures)

    def _with_mode(self, axes: Axes, words: list[Labelled]) -> Axes:
        """Words that we do not know are modes where they may name one."""
        axis = self.game.mode_axis
        if axis is None or axis.name in axes:
            return axes
        for each in reversed(words) if self.series.block.shape == "tree" else words:
            is_news = len(set(each.values)) > 1 or not self.context.peek(MODE)
            if each.may_name and is_news and not (self.is_listed and each.is_within):
                return axes | {axis.name: each._replace(values=[value or UNNAMED for value in each.values])}
        return axes

    def _only(self, options: list[Axes]) -> Axes:
        """The first that lacks no axis and repeats no key, or else the reason why there is none."""
        whole = [option for option in options if not self._lacking(option)]
        if not whole:
            positions = (each.cells for each in self.series.dimensions if each.is_position)
            is_unstated = options and all(cells[0].text == cells[-1].text for cells in positions)
            raise unstated(self._lacking(options[0])[0]) if is_unstated else self._numbers_unnamed()
        unique = [option for option in whole if not self._repeats(option)]
        if self._is_tie(*(unique or whole)):
            raise self._numbers_unnamed()
        if not unique:
            self._refuse_several_tables(whole[0])
        return (unique or whole)[0]

    def _is_tie(self, best: Axes, *others: Axes) -> bool:
        """Whether the same axes could take the numbers either way round. The keys of a tree are taken in order."""
        is_in_order = self.series.block.shape == "tree" and sum(each.is_within for each in self.meanings.numbers) < 2
        counting = (each for each in others if not any(map(_is_a_numbered_mode, each.values())))
        return not is_in_order and any(each.keys() == best.keys() for each in counting)

    def _lacking(self, axes: Axes) -> list[Axis]:
        game = self.game
        needed = [axis for axis in self._open_axes() if not axis.is_mode and axis.name not in axes]
        if isinstance(game, SizedBoard) and (self.is_listed or not game.sparse):
            needed = [axis for axis in needed if axis is not game.size_axis]  # a whole board gives it by its length
        return [axis for axis in needed if axis is game.outcome_axis or not self.context.word_for(axis)]

    def _repeats(self, axes: Axes) -> int:
        """How many figures, or lists, have the key of an earlier one."""
        if any(each.word == "count" for each in axes.values()):
            return 0
        columns: list[Sequence[Any]] = [each.values for each in axes.values()]
        if self.is_listed and isinstance(self.game, SizedBoard) and self.game.size_axis.name not in axes:
            columns.append(self.lengths)
        keys = list(zip(*columns, strict=True)) if columns else [()] * len(self.series.figures)
        if len(set(keys)) == len(keys):
            return 0
        owners = self.series.lists if self.is_listed else range(len(keys))
        rows = zip(owners, keys, self.series.figures, strict=True)
        placed = {owner: key for owner, key, cell in rows if cell.text and None not in key and Position(()) not in key}
        return len(placed) - len(set(placed.values()))

    def _refuse_several_tables(self, axes: Axes) -> None:
        """Rows that differ only in a label that we do not know are other tables, and not conflicting prices."""
        used = [each.source for each in (*axes.values(), self.meanings.known.get(CLAIM)) if each]
        count = len(set(self.series.lists)) if self.is_listed else len(self.series.figures)
        for dimension in (each for each in self.series.dimensions if not any(each is source for source in used)):
            texts = [cell.text for cell in dimension.cells]
            if 3 * self._repeats(axes) >= count and not self._repeats(axes | {"": Labelled(texts, None)}):
                if dimension.is_position:
                    raise self._numbers_unnamed()
                one, other, *_ = dict.fromkeys(texts)
                cause = f"{quoted(one)} and {quoted(other)} price the same bets, so these are several tables"
                answers = [{"columns": {name: "ignore"}} for name in (other, one)] if not dimension.title else []
                raise RefusedError(Trouble.AMBIGUOUS if answers else Trouble.UNEXPLAINED, cause, *answers)

    def _numbers_unnamed(self) -> RefusedError:
        game = self.game
        names = [axis.name for axis in self._open_axes() if not axis.is_mode]
        others = [axis for axis in (*filter(None, [game.mode_axis]), *game.grid_axes) if axis.name not in self.axes]
        extra = ["size" if "size" in axis.words else axis.name for axis in others]
        names = [*extra[: max(len(self.meanings.numbers) - len(names), 0)], *names] or extra[:1]
        answers = [{"axes": list(order)} for order in dict.fromkeys((tuple(names), tuple(names[::-1])))]
        return RefusedError(Trouble.AMBIGUOUS, "nothing says what the numbers that label these figures count", *answers)


def explained(series: Series, meanings: Meanings) -> Meanings:
    """With the bare numbers over some lists as what a game can prove them to be, from the lengths of those lists."""
    if not series.lists or not meanings.numbers or any(None in each.values for each in meanings.numbers):
        return meanings
    lengths = Counter(series.lists)
    numbers = [list(dict(zip(series.lists, each.values, strict=True)).values()) for each in meanings.numbers]
    proofs = (game.explain_numbers(numbers, list(lengths.values())) for game in GAMES.values())
    known = {}
    for (word, values), each in zip(next(filter(None, proofs), {}).items(), meanings.numbers, strict=False):
        by_list = dict(zip(lengths, values, strict=True))
        known[word] = Labelled([by_list[number] for number in series.lists], each.source, word)
    return Meanings(known | meanings.known, [], meanings.words) if known else meanings


def _goes_by_position(game: Game, meanings: Meanings) -> bool:
    """Whether nothing beside a list's figures says which bet each prices."""
    words = {word for axis in game.all_axes for word in axis.words}
    keys = (*meanings.numbers, *(each for word, each in meanings.known.items() if word in words))
    return game.run_axis is not None and not game.has_named_outcomes and not any(each.is_within for each in keys)


def _named_axes(game: Game, meanings: Meanings, is_listed: bool) -> Axes:
    """ "Pick 1", "Pick 2" and "Full clear" count one thing in different words. Only a depth or a mode has a last."""
    labels = game.relabel({word: each.values for word, each in meanings.known.items()}, is_listed)
    axes = {}
    for axis in game.all_axes:
        if not axis.is_term and (word := axis.word_in(labels)):
            values = labels[word]
            if None in values or LAST in values:
                void = (None,) if "depth" in axis.words or axis.is_mode else (None, LAST)
                rows = zip(*(labels[each] for each in axis.words if each in labels), strict=True)
                values = [next((value for value in row if value not in void), None) for row in rows]
            axes[axis.name] = Labelled(values, meanings.known[word].source if word in meanings.known else None, word)
    return axes


def _stay_within(outcomes: Labelled, sizes: Labelled, figures: list[Cell]) -> bool:
    rows = zip(outcomes.values, sizes.values, figures, strict=True)
    within = [at <= size for at, size, cell in rows if None not in (at, size) and cell.text.strip("0-–—")]
    return 4 * sum(within) >= 3 * len(within)


def _suits(axis: Axis, numbers: Labelled) -> bool:
    return axis.most is None or all(axis.least <= value <= axis.most for value in set(numbers.values) - {None})


def _bound(axis: Axis, numbers: Labelled) -> tuple[str, Labelled]:
    return axis.name, Labelled(list(map(str, numbers.values)), numbers.source, MODE) if axis.is_mode else numbers


def _is_a_numbered_mode(labels: Labelled) -> bool:
    return labels.word == MODE and str(labels.values[0]).isdecimal()
