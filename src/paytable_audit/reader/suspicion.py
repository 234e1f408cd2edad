"""Whether figures may be payouts. Those that may are either priced or named as unread."""

import re
from collections.abc import Collection, Iterator
from decimal import Decimal
from itertools import filterfalse, pairwise
from math import comb

from paytable_audit.games.base import Board
from paytable_audit.games.names import games_named_by, is_name
from paytable_audit.model.patterns import pattern
from paytable_audit.model.question import Trouble
from paytable_audit.model.table import Measure
from paytable_audit.reader.advice import RefusedError
from paytable_audit.reader.binding import Binding
from paytable_audit.reader.facts.context import Context
from paytable_audit.reader.facts.declarations import SETTINGS
from paytable_audit.reader.hints import GAME, TITLE
from paytable_audit.reader.ledger import Reason
from paytable_audit.reader.roles.columns import Variable
from paytable_audit.reader.roles.labels import Meanings
from paytable_audit.reader.series import Series
from paytable_audit.reader.text.cells import AMOUNTS, Kind, kind_of
from paytable_audit.reader.text.numbers import scan_odds
from paytable_audit.reader.text.phrases import Phrase
from paytable_audit.reader.text.runs import (
    are_shares,
    climbs,
    counts_up,
    is_board_shaped,
    is_shaped,
    is_steep,
    is_ticket_shaped,
    rises,
    values_of,
)
from paytable_audit.reader.text.vocabulary import OTHER_MATTERS, PAYING, words_of

_CLOCK = pattern(r"[0-2]?\d:[0-5]\d(?::[0-5]\d)?(?: ?[ap]m)?", re.IGNORECASE)
_PLURAL = pattern(r"(?i)(?<!winning)s\b|table|ladder")
_SAMPLE = 4  # figures in a sentence that are a sample of a table, and not the table
_ENOUGH = 100  # figures to show a shape
_OF_OTHER_THINGS = (*OTHER_MATTERS, "chance", "weight", "fair", "stake", "fee", "cost", "rtp", "edge", "return")
_IN_PASSING = ("max", "min", "mention", "example", "next")


def excuse(series: Series, context: Context) -> Reason | None:
    """Why figures are no payouts, however well they might fit a game."""
    values = values_of(series.figures[:_ENOUGH])
    if _is_of_rounds(series, context):
        return Reason.ROUNDS
    if len(values) < 3:
        return None
    if all(after == before + 1 for before, after in pairwise(sorted(values))) and not series.odds:
        return Reason.SHAPELESS  # a card of numbers, or the positions of some modes
    if series.lists and values[_SAMPLE:] and values == [comb(len(values) - 1, at) for at in range(len(values))]:
        return Reason.ODDS  # the paths to each slot, which are also called coefficients
    is_said = series.is_called_payouts or context.caption.pays or _has_unnamed_odds(series)
    return Reason.ODDS if max(values) <= 1 and not is_said else None


def _is_of_rounds(series: Series, context: Context) -> bool:
    """A table that says who played each row, or when. Or the fields of a record that has a seed."""
    first = series.variables[0]
    if series.block.shape != "grid":
        is_named = any(name.pays or name.games or name.has(*words_of("tallied")) for name in first.names[:-1])
        return context.is_in_a_round and bool(series.keys and first.phrase.text) and not is_named
    paid = [each.column.name for each in series.variables]
    return any(
        2 * len({cell.text for cell in key.cells if " " not in cell.text}) > len(key.cells) > 1
        for key in series.block.columns
        if (key.name.text.lower() in words_of("players") or _CLOCK.fullmatch(key.cells[0].text))
        and key.name not in paid
    )


def may_be_priced(series: Series, meanings: Meanings) -> bool:
    """Whether the file itself says that these are payouts. Figures that only look so are asked about."""
    are_counted = series.lists or meanings.counts_something
    if (
        _is_quoted(series)
        or _is_computed(series)
        or series.is_of_fields
        or (_is_of_extremes(series) and not are_counted)
    ):
        return False
    is_said = series.is_called_payouts or any(is_board_shaped(each.values) for each in series.variables)
    if series.block.shape == "grid":
        has_lists = bool(series.lists) and meanings.counts_something
        return is_said or has_lists or any(each.labels_bets for each in series.variables)
    return _is_keyed_by_bets(series) and (is_said or _is_triangle(series) or _is_named_by_settings(series, meanings))


def _is_named_by_settings(series: Series, meanings: Meanings) -> bool:
    """As in `3 mines: 1.13, 1.29` and `{"8": {"low": […]}}`. Under any other name, a ladder must show its shape."""
    first, is_text = series.variables[0], series.block.shape == "lines"
    if first.called.has(*_OF_OTHER_THINGS, "next") or first.own_name.has("max", "min", "example"):
        return False
    if is_text and not first.phrase.text and first.kind is Kind.NUMBER:
        return len(first.cells) > 2
    is_set = meanings.known or meanings.numbers or any(name.games for name in first.names)
    is_plain = all(name.unknown <= is_text for name in first.names)
    return bool(is_set) and (is_plain or any(climbs(strand.paid.values) for strand in series.kin))


def _is_quoted(series: Series) -> bool:
    """Figures that a sentence leads up to are no table. A few that stand alone need a plain label to be one."""
    first = series.variables[0]
    if series.block.shape != "lines" or is_board_shaped(first.values):
        return series.block.shape == "sentence"
    label = series.row_labels[0] if series.keys else first.phrase
    if len(series.kin) == 1 and len(first.cells) <= (_SAMPLE if series.block.is_list else 1):
        return bool(label.unknown or label.numbers)
    return series.block.is_list and label.unknown > 1 + (len(first.cells) > _SAMPLE)


def _is_computed(series: Series) -> bool:
    return all(cell.doubt and kind_of(cell) not in AMOUNTS for cell in series.figures)


def _is_of_extremes(series: Series) -> bool:
    ends = ("centre", "outer", "edge")
    by_column = (each.called.has("max", "min", "cap") or each.phrase.has(*ends) for each in series.variables)
    by_row = (label.has("max", "min", "cap", "up_to") for label in series.row_labels)
    return all(by_column) or (bool(series.keys) and all(by_row))


def _is_keyed_by_bets(series: Series) -> bool:
    """Whether most labels of single figures, in lines or in a mapping, are counts or the names of bets."""
    if series.block.is_list or series.odds or any(key.phrase.text for key in series.keys):
        return True
    labels = series.row_labels
    plain = (each for each in labels if each.unknown <= (len(labels) > 2) and not each.has("max", "mention", "example"))
    counts = sum(bool(each.text.isdecimal() or each.counts or "depth" in each.settings) for each in plain)
    names = sum(is_name(re.split(" or | and | ?[/&] ?", each.text)[0]) or is_name(each.text) for each in labels)
    return 2 * counts > len(labels) or (2 * names > len(labels) > 1 and not all(each.mode for each in labels))


def _is_triangle(series: Series) -> bool:
    """Lists that each hold one figure more than the last, and rise from nothing, are a chart of tickets."""
    steps = (len(after.paid.cells) - len(before.paid.cells) for before, after in pairwise(series.kin))
    return len(series.kin) >= _SAMPLE and 0 in series.kin[1].paid.values and set(steps) == {1}


def doubt_about(binding: Binding) -> Reason | RefusedError | None:
    """For figures that do fit a game. Any amounts with chances could be read as prizes."""
    game, caption = binding.game, binding.context.caption
    is_one_bet = isinstance(game, Board) and not game.has_row_bets and not binding.is_listed
    if game.is_generic and caption.has("promotion") and binding.context.peek(GAME) is None:
        return Reason.OTHER_MATTER
    if game.is_generic and is_one_bet and binding.series.block.is_excerpt:
        return Reason.SAMPLE
    if is_one_bet and caption.has("max") and caption.pays and not caption.numbers:
        cause = "these may be only the top prizes of a bet"
        return RefusedError(Trouble.UNEXPLAINED, cause, {GAME: game.name, TITLE: game.title})
    return None


def reason_against(series: Series, meanings: Meanings, context: Context, tables: Collection[Series]) -> Reason | None:
    """Why figures that were not priced need not be. None if they may be payouts, and so are unread."""
    if _is_computed(series):
        return None if _names_a_table(series) else Reason.SHAPELESS
    if _is_quoted(series):
        return None if _is_more_than_a_sample(series, context) else Reason.PROSE
    if series.is_of_fields:
        is_other = any(name.has("max", "min", *OTHER_MATTERS) for name in series.variables[0].names[-2:])
        return None if _are_of_named_bets(series) and not is_other else Reason.SHAPELESS
    if _has_the_shape_of_payouts(series):
        return None
    if reason := _reason_in_words(series, meanings, context.caption, tables):
        return reason
    is_suspect = (series in tables and _is_a_run(series, meanings)) or _is_labelled_as_prizes(series, context)
    return None if is_suspect or _is_an_unnamed_chart(series, meanings, context) else Reason.SHAPELESS


def _reason_in_words(series: Series, meanings: Meanings, caption: Phrase, tables: Collection[Series]) -> Reason | None:
    if _is_of_extremes(series) or (caption.has("max") and caption.pays):
        return Reason.EXTREMES
    is_called_odds = PAYING.intersection(series.variables[0].called.concepts) == {"odds"}
    if is_called_odds and any(each.variables[0].called.has("payout", "multiplier") for each in tables):
        return Reason.ODDS
    is_other = any(title.has(*OTHER_MATTERS) for title in (caption, *(key.phrase for key in series.keys[:1])))
    return Reason.OTHER_MATTER if is_other and not meanings.counts_something else None


def _has_the_shape_of_payouts(series: Series) -> bool:
    """Many figures marked as multipliers, or a run shaped like a ladder, a board or a ticket."""
    is_marked = series.variables[0].kind is Kind.MARKED and not _is_of_extremes(series)
    if is_marked and len({cell.text for cell in series.figures}) > _SAMPLE + 1:
        return True
    return any(is_shaped(run) or (series.lists and (climbs(run) or is_ticket_shaped(run))) for run in _runs(series))


def _runs(series: Series) -> Iterator[list[Decimal]]:
    """Its columns and its rows, and those of its kin."""
    yield from (strand.paid.values for strand in series.kin[:_ENOUGH])
    if not series.lists and len(series.strands) > 2:
        yield from map(values_of, zip(*(each.cells[:_ENOUGH] for each in series.variables), strict=False))


def _names_a_table(series: Series) -> bool:
    """`PAYOUTS` and `multiplierTable` name tables, where `payout` and `currentMultiplier` name one figure."""
    name = series.variables[0].own_name
    is_plural = (
        name.pays and _PLURAL.search(name.text) and not name.has(*_OF_OTHER_THINGS, "max", "min", "next", "total")
    )
    return series.is_called_payouts if series.block.shape == "grid" else bool(is_plural)


def _is_more_than_a_sample(series: Series, context: Context) -> bool:
    """A sentence may quote a few figures. More than that, or any that it labels as a table would, are one."""
    run, words = series.variables[0], series.variables[0].phrase
    if len(run.cells) > _SAMPLE and (is_shaped(run.values) or run.kind is Kind.MARKED):
        return True
    if words.has(*_IN_PASSING, "up_to") or words.ranged:
        return False
    if len(run.cells) == 1:
        return _is_priced_alone(series, context.bare_heading)
    is_labelled = not words.unknown and (words.pays or bool(words.settings))
    return is_labelled and (run.kind is Kind.MARKED or (is_steep if run.kind is Kind.WHOLE else climbs)(run.values))


def _is_priced_alone(series: Series, heading: Phrase) -> bool:
    """One figure under "24 mines", "pays 6 to 5" under "Blackjack", or one of many in the same words."""
    words, kin = series.variables[0].phrase, [value for each in series.kin[:_ENOUGH] for value in each.paid.values]
    if SETTINGS & heading.counts.keys() or (heading.games and words.pays and scan_odds(series.figures[0].text)):
        return True
    return len(kin) > 2 and (words.has("payout", "multiplier") or is_shaped(kin))


def _is_a_run(series: Series, meanings: Meanings) -> bool:
    """Of figures that were tried as bets. One is no table, unless it has kin, or a grid says which bet it prices."""
    figures = [cell.text for cell in series.figures if kind_of(cell) in (*AMOUNTS, Kind.DAMAGED)]
    if not (series.is_called_payouts or meanings.known):
        return False
    if len(figures) == 1 and figures != ["0"]:
        return len(series.kin) > 1 or (bool(meanings.known) and series.block.shape == "grid")
    return len(set(figures)) > 1 or series.variables[0].kind is Kind.DAMAGED


def _is_labelled_as_prizes(series: Series, context: Context) -> bool:
    """For figures with no shape of their own: by the names of their rows, by their odds, or by a word over them."""
    if _are_of_named_bets(series):
        return True
    paying = [each for each in series.row_labels if each.concepts[-1:] in (("multiplier",), ("payout",))]
    has_odds = any(each.holds is Measure.WEIGHT for each in series.odds) or _has_unnamed_odds(series)
    return has_odds or len(paying) > _SAMPLE or _is_called_prizes(series, context)


def _are_of_named_bets(series: Series) -> bool:
    """The ranks of hands climb evenly, and prizes do not."""
    steps = {after - before for before, after in pairwise(sorted(set(series.variables[0].values)))}
    names = ({cell.text for cell in key.cells[:_ENOUGH] if is_name(cell.text)} for key in series.keys)
    return len(steps) > 1 and any(map(games_named_by, names))


def _is_called_prizes(series: Series, context: Context) -> bool:
    """Lists with no name go by that of their file."""
    first = series.variables[0]
    if len(set(first.values)) < 3:
        return False
    is_nameless = series.kin[1:] and not any(name.text for name in first.names)
    is_ranked = len(set(first.values)) > _SAMPLE and sorted(first.values) in (first.values, first.values[::-1])
    are_labels = all(each.unknown <= 2 and not each.has("mention", *OTHER_MATTERS) for each in series.row_labels)
    return bool(series.is_called_payouts or (is_nameless and context.facts.file_name.pays)) and (
        is_ranked or are_labels
    )


def _has_unnamed_odds(series: Series) -> bool:
    """Two columns of figures with no names, one of which makes up a whole."""
    keys = (key for key in series.keys if key.kind is Kind.WHOLE and not counts_up(key.cells))
    columns = [each for each in (*series.variables, *keys) if not each.phrase.concepts]
    return len(columns) == 2 and len(set(series.lists)) < 2 and any(are_shares(each.values) for each in columns)


def _is_an_unnamed_chart(series: Series, meanings: Meanings, context: Context) -> bool:
    """Figures that nothing names, under a game's title or a word for payouts, or beside counts."""
    first, caption = series.variables[0], context.caption
    is_introduced = caption.pays or (context.peek(GAME) is not None and not caption.has(*_OF_OTHER_THINGS))
    if series.block.shape != "grid":
        return is_introduced and series.block.shape == "lines" and not first.phrase.text and rises(first.values)
    if meanings.counts_something and _may_be_multipliers(first):
        return True
    others = filterfalse(_may_be_multipliers, series.variables)
    is_nameless = not any(each.kind is Kind.MONEY or each.phrase.unknown for each in others)
    decimals = list(map(kind_of, series.figures)).count(Kind.NUMBER)
    return is_introduced and is_nameless and (decimals >= _SAMPLE or any(map(is_steep, _runs(series))))


def _may_be_multipliers(variable: Variable) -> bool:
    return variable.kind is Kind.NUMBER and min(variable.values) >= 1
