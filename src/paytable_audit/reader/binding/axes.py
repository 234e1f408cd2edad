"""Give each of a game's axes its values: from the labels that name it, or from numbers that can be nothing else."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from typing import Any

from paytable_audit.games.axes import LAST, MODE, UNNAMED, Axis, Labels
from paytable_audit.games.base import Board, Game, Ladder, SizedBoard
from paytable_audit.model.display import quoted
from paytable_audit.reader.advice import RefusedError, UnstatedError, unstated
from paytable_audit.reader.binding.labels import Position, Said, Unnamed
from paytable_audit.reader.binding.rows import group_names, row_names
from paytable_audit.reader.facts.context import Context
from paytable_audit.reader.hints import CLAIM
from paytable_audit.reader.shapes.proposal import Dimension, Proposal
from paytable_audit.reader.text.vocabulary import words_of

_MOST_UNNAMED = 3
_SEVERAL = "this cell holds several figures for one bet; give each bet a cell of its own"


@dataclass
class Bound:
    """One axis's value for each figure."""

    values: list[Any]
    word: str | None  # the concept that stated it; None for bare numbers or unknown words
    source: Dimension | None


Axes = dict[str, Bound]


def named_axes(game: Game, proposal: Proposal, said: Said) -> Axes:
    labels = game.relabel(said.labels, proposal.is_listed)
    found = {}
    for axis in game.all_axes:
        if word := axis.word_in(labels):
            found[axis.name] = Bound(_coalesced(labels, axis), word, said.sources.get(word))
    run = found.get(game.run_axis.name) if game.run_axis and proposal.is_listed else None
    if game.run_axis and run and (isinstance(game, Board) or run.word == "depth"):
        del found[game.run_axis.name]  # "9 slots" and "the first 6 rungs" describe a list
    return found


def _coalesced(labels: Labels, axis: Axis) -> list[Any]:
    """ "Pick 1", "Pick 2" and "Full clear" count one thing in different words."""
    first, *others = (labels[word] for word in axis.words if word in labels)
    if "depth" not in axis.words and not axis.is_mode and LAST in first:
        return [None if value == LAST else value for value in first]
    if not others or None not in first:
        return first
    return [next((value for value in values if value is not None), None) for values in zip(first, *others, strict=True)]


def complete(game: Game, proposal: Proposal, said: Said, named: Axes, context: Context) -> Axes:
    """The one way of using the unnamed labels that gives every figure a bet of its own."""
    if (game.is_generic or not game.axes) and not proposal.odds:
        raise UnstatedError("no column gives the chance of each payout", "columns: {HEADER: chance}")
    if isinstance(game, Board) and game.outcome_axis is None:
        return _by_rows(game, proposal, said, named)
    if proposal.is_listed and (game.run_axis is None or game.run_axis.name in named):
        raise RefusedError(_SEVERAL)
    said, named = _with_named_outcomes(game, said, named)
    numberings = _numberings(game, proposal, said.numbers, named, context)
    options = [_with_mode(game, proposal, said.words, named | each, context) for each in numberings]
    return _without_colours(game, proposal, _only_option(game, proposal, said, named, options, context))


def _only_option(
    game: Game, proposal: Proposal, said: Said, named: Axes, options: list[Axes], context: Context
) -> Axes:
    """The first that lacks no axis and repeats no key, or else the reason why there is none."""
    whole = [option for option in options if not _lacking(game, proposal, option, context)]
    if options and not whole and not _is_told_by_position(proposal):
        raise unstated(_lacking(game, proposal, options[0], context)[0])
    unique = [option for option in whole if not _repeats(game, proposal, option)]
    if not whole or (not proposal.is_nested and _is_tie(unique or whole)):
        raise _numbers_unnamed(game, proposal, said, named)
    if not unique:
        _refuse_hidden_key(game, proposal, said, whole[0])
    return (unique or whole)[0]


def _without_colours(game: Game, proposal: Proposal, axes: Axes) -> Axes:
    """A label that changes from slot to slot of one board, as a colour does, describes the slots and is no mode."""
    mode = game.mode_axis.name if game.mode_axis else ""
    if not isinstance(game, SizedBoard) or game.sparse or mode not in axes or game.outcome not in axes:
        return axes
    others = {name: bound for name, bound in axes.items() if name != mode}
    sizes = axes[game.size_axis.name].values if game.size_axis.name in axes else [None] * len(proposal.figures)
    boards = set(zip(axes[mode].values, sizes, strict=True))
    if axes[game.outcome].word == "count":
        return others if len(boards) == len(proposal.figures) > 1 else axes
    return others if len(boards) > len(set(sizes)) and not _repeats(game, proposal, others) else axes


def _with_named_outcomes(game: Game, said: Said, named: Axes) -> tuple[Said, Axes]:
    """Where outcomes have names, as hands do, the words that vary most are those names."""
    axis = game.outcome_axis
    if axis is None or not axis.is_mode or axis.name in named or not said.words:
        return said, named
    most = max(said.words, key=lambda each: len(set(each.values)))
    others = [each for each in said.words if each is not most]
    return replace(said, words=others), named | {axis.name: Bound(most.values, None, most.dimension)}


def _is_told_by_position(proposal: Proposal) -> bool:
    """Whether the figures differ in their place in an outer list, which only a site file can give a meaning."""
    return any(each.is_implied and len({cell.text for cell in each.labels}) > 1 for each in proposal.dimensions)


def _by_rows(game: Game, proposal: Proposal, said: Said, named: Axes) -> Axes:
    (axis,) = game.axes
    if game.has_row_bets and proposal.is_listed:
        raise RefusedError(_SEVERAL)
    names = row_names(proposal) if game.has_row_bets else group_names(game, proposal, said)
    source = named[axis.name].source if axis.name in named else None
    return {axis.name: Bound(names, axis.concept, source)} if names else {}


def _numberings(game: Game, proposal: Proposal, numbers: list[Unnamed], named: Axes, context: Context) -> list[Axes]:
    """Each way of giving the bare numbers to the open axes, the most usual first."""
    axes = [axis for axis in (*game.axes, *filter(None, [game.outcome_axis])) if axis.name not in named]
    axes = [axis for axis in axes if not (proposal.is_listed and axis is game.run_axis)]
    if not game.axes:
        return [{}]  # its bets are named by their own figures
    if len(numbers) > _MOST_UNNAMED:
        return []
    orders = sorted(permutations(axes, len(numbers)), key=lambda order: _strain(game, order, context))
    orders = [order for order in orders if all(map(_suits, order, numbers))]
    options = [dict(map(_bound, order, numbers)) for order in orders]
    fits = _fit_their_lists if proposal.is_listed else _fit_their_boards
    return [option for option in options if fits(game, proposal, named | option)]


def _strain(game: Game, order: Sequence[Axis], context: Context) -> tuple[int, int, bool]:
    """A number is more likely a count than a name, news than what a heading has said, and an outcome than a size."""
    known = sum(context.peek(axis.concept) is not None for axis in order)
    return sum(axis.is_mode for axis in order), known, game.outcome_axis not in order


def _suits(axis: Axis, numbers: Unnamed) -> bool:
    values = [value for value in numbers.values if value is not None]
    return axis.most is None or (axis.least <= min(values) and max(values) <= axis.most)


def _bound(axis: Axis, numbers: Unnamed) -> tuple[str, Bound]:
    values = [str(value) for value in numbers.values] if axis.is_mode else numbers.values
    return axis.name, Bound(values, MODE if axis.is_mode else None, numbers.dimension)


def _fit_their_lists(game: Game, proposal: Proposal, axes: Axes) -> bool:
    """A bare number that is the length of every list counts their figures, and is not the size of their boards."""
    if not isinstance(game, SizedBoard) or not game.symmetric or game.size_axis.name not in axes:
        return True
    sizes = axes[game.size_axis.name]
    return bool(sizes.word) or sizes.values != list(map(len, proposal.figures))


def _fit_their_boards(game: Game, proposal: Proposal, axes: Axes) -> bool:
    """Of two runs of bare numbers, the one that counts outcomes mostly stays within the other."""
    if not isinstance(game, SizedBoard) or not game.outcome or not axes.keys() >= {game.outcome, game.size_axis.name}:
        return True
    outcomes, sizes = axes[game.outcome], axes[game.size_axis.name]
    rows = zip(outcomes.values, sizes.values, proposal.figures, strict=True)
    within = [
        at <= size
        for at, size, (cell, *_) in rows
        if isinstance(at, int) and isinstance(size, int) and cell.text.strip("0-–—")
    ]
    return bool(outcomes.word or sizes.word) or 4 * sum(within) >= 3 * len(within)


def _is_tie(options: list[Axes]) -> bool:
    """Whether the same axes could take the numbers either way round."""
    return any(option.keys() == options[0].keys() for option in options[1:] if not _has_numbered_mode(option))


def _has_numbered_mode(axes: Axes) -> bool:
    return any(bound.word == MODE and bound.values[0].isdecimal() for bound in axes.values() if bound.values[0])


def _with_mode(game: Game, proposal: Proposal, words: list[Unnamed], axes: Axes, context: Context) -> Axes:
    """Words that we do not know are modes where they may name one, or where nothing else tells the bets apart."""
    if game.mode_axis is None or game.mode_axis.name in axes:
        return axes
    for each in reversed(words) if proposal.is_nested else words:
        varies = len(set(each.values)) > 1
        if each.dimension.may_name and (varies or not context.peek(MODE)):
            return axes | {game.mode_axis.name: Bound([v or UNNAMED for v in each.values], None, each.dimension)}
    for each in words if _repeats(game, proposal, axes) else ():
        option = axes | {game.mode_axis.name: Bound(each.values, None, each.dimension)}
        if not _lacking(game, proposal, axes, context) and not _repeats(game, proposal, option):
            return option
    return axes


def _lacking(game: Game, proposal: Proposal, axes: Axes, context: Context) -> list[Axis]:
    needed = [*(axis for axis in game.axes if not axis.is_mode), *filter(None, [game.outcome_axis])]
    if proposal.is_listed:
        needed = [axis for axis in needed if axis is not game.run_axis]
    if isinstance(game, SizedBoard) and (proposal.is_listed or not game.sparse):
        needed = [axis for axis in needed if axis is not game.size_axis]  # a whole board gives it by its length
    missing = (axis for axis in needed if axis.name not in axes)
    return [axis for axis in missing if axis is game.outcome_axis or not word_in_force(axis, context)]


def word_in_force(axis: Axis, context: Context) -> str | None:
    """The concept by which a heading or a flag gives this axis. Only a depth goes by several names there."""
    words = axis.words if "depth" in axis.words else axis.words[:1]
    return next((word for word in words if word in (axis.concept, *words_of("rungs")) and context.peek(word)), None)


def _keys(game: Game, proposal: Proposal, axes: Axes) -> Iterator[tuple[Any, ...]]:
    columns = [bound.values for bound in axes.values()]
    if proposal.is_listed and isinstance(game, SizedBoard) and game.size_axis.name not in axes:
        columns.append([len(figures) for figures in proposal.figures])
    return zip(*columns, strict=True) if columns else (() for _ in proposal.figures)


def _repeats(game: Game, proposal: Proposal, axes: Axes) -> int:
    """How many figures have the key of an earlier one."""
    is_unkeyed = isinstance(game, Ladder) and not game.axes
    if is_unkeyed or any(bound.word == "count" for bound in axes.values()):
        return 0
    keys = list(_keys(game, proposal, axes))
    if len(set(keys)) == len(keys):
        return 0
    pairs = zip(keys, proposal.figures, strict=True)
    keys = [key for key, figures in pairs if figures[0].text and None not in key and Position(()) not in key]
    return len(keys) - len(set(keys))


def _refuse_hidden_key(game: Game, proposal: Proposal, said: Said, axes: Axes) -> None:
    """Rows that differ only in a label that we do not know are other tables, and not conflicting prices."""
    repeats = _repeats(game, proposal, axes)
    used = [*(bound.source for bound in axes.values()), said.sources.get(CLAIM)]  # each claim has a table of its own
    for dimension in (each for each in proposal.dimensions if not any(each is source for source in used)):
        texts = [cell.text for cell in dimension.labels]
        apart = axes | {"": Bound(texts, None, None)}
        if 3 * repeats >= len(texts) and not _repeats(game, proposal, apart):
            if dimension.is_implied:
                raise _numbers_unnamed(game, proposal, said, axes)
            one, other, *_ = map(quoted, dict.fromkeys(texts))
            raise RefusedError(
                f"{one} and {other} price the same bets, so these are several tables",
                f"columns: {{{other}: ignore}}" if proposal.shape == "matrix" else "ignore: [{lines: N, reason: WHY}]",
            )


def _numbers_unnamed(game: Game, proposal: Proposal, said: Said, named: Axes) -> RefusedError:
    run = game.run_axis if proposal.is_listed else None
    axes = [axis for axis in (*game.axes, *filter(None, [game.outcome_axis])) if axis is not run]
    names = [axis.name for axis in axes if axis.name not in named and not axis.is_mode]
    spare = len(said.numbers) - len(names)
    others = [axis for axis in (*filter(None, [game.mode_axis]), *game.grid_axes) if axis.name not in named]
    extra = ["size" if "size" in axis.words else axis.name for axis in others]
    names = [*extra[: max(spare, 0)], *names] or extra[:1]
    return RefusedError("nothing says what the numbers that label these figures count", f"axes: [{', '.join(names)}]")
