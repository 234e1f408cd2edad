"""What to ask about figures and pictures that may be payouts, where no game could even be tried."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from paytable_audit.games import GAMES
from paytable_audit.model.display import quoted
from paytable_audit.model.document import Picture
from paytable_audit.model.place import Remark
from paytable_audit.model.question import Trouble
from paytable_audit.reader.advice import RefusedError, part_of, unplaced
from paytable_audit.reader.facts.context import Context
from paytable_audit.reader.hints import GAME
from paytable_audit.reader.labelling.form import Block, Line
from paytable_audit.reader.roles.columns import Role
from paytable_audit.reader.series import Series
from paytable_audit.reader.text.phrases import Phrase, read_phrase
from paytable_audit.reader.text.vocabulary import names_payouts

_LONGEST_HEADING = 60


def unexplained(series: Series, context: Context) -> RefusedError:
    if doubt := next((cell.doubt for cell in series.figures if cell.doubt), None):
        is_a_table = series.block.shape == "grid" and series.is_called_payouts
        return RefusedError(Trouble.DAMAGED if is_a_table else Trouble.UNEXPLAINED, doubt)
    if series.is_of_fields:
        return RefusedError(Trouble.UNEXPLAINED, "these may be payouts among other fields; point at each of them")
    header, cause = series.variables[0].phrase.text, "no column of this table is headed as its payouts"
    if series.keys and header and series.block.shape != "lines":
        return RefusedError(Trouble.UNEXPLAINED, cause, {"columns": {header: Role.PAYS.value}})
    if series.keys and series.block.shape == "grid":
        return RefusedError(Trouble.UNEXPLAINED, cause, {"columns": _by_position(series, context)})
    return unplaced(series.figures)


def _by_position(series: Series, context: Context) -> dict[int, str]:
    """The usual order of the declared game's columns."""
    declared = context.peek(GAME)
    game = GAMES.get(declared.value) if declared else None
    axes = [axis.name for axis in game.all_axes if not axis.is_mode and axis not in game.grid_axes] if game else []
    names = [*axes[-len(series.keys) :], Role.PAYS.value]
    return dict(enumerate(names, len(series.block.columns) - len(names) + 1))


def unread_pictures(blocks: Sequence[Block]) -> Iterator[Remark]:
    """Pictures that their description or their heading says may hold payouts."""
    for before, picture in pairwise([None, *blocks]):
        if not isinstance(picture, Picture):
            continue
        cell, kind = picture.description, picture.kind
        heading = read_phrase(
            before.cell.text if isinstance(before, Line) and len(before.cell.text) < _LONGEST_HEADING else ""
        )
        if _describes_payouts(read_phrase(cell.text)) or heading.settings or (heading.pays and not heading.unknown):
            cause = f"the {kind} {quoted(cell.text, 60)} may hold payouts; audit the {kind}'s own file as well"
            yield RefusedError(Trouble.UNEXPLAINED, cause).about([cell], part_of([cell]))


def _describes_payouts(words: Phrase) -> bool:
    if words.pays:
        return words.unknown <= 2 or names_payouts(words.text)
    return any(token.text in ("table", "chart") for token in words.tokens) and bool(words.games or words.settings)
