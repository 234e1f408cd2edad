"""Keep the one reading that a table's words and structure support, and decline a tie. No payout is looked at."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from paytable_audit.games import GAMES
from paytable_audit.games.base import Board, Game, Ladder
from paytable_audit.model.display import listing, quoted
from paytable_audit.model.table import Measure
from paytable_audit.reader.advice import RefusedError, UnstatedError, unstated
from paytable_audit.reader.binding.axes import Axes, complete, named_axes
from paytable_audit.reader.binding.labels import Said, read_labels
from paytable_audit.reader.facts.context import Context
from paytable_audit.reader.hints import CAPTION, CHANCE, GAME
from paytable_audit.reader.selection import yaml_text
from paytable_audit.reader.shapes import Rivals
from paytable_audit.reader.shapes.proposal import Proposal
from paytable_audit.reader.text.cells import Kind, common_kind
from paytable_audit.reader.text.phrases import Phrase, read_phrase
from paytable_audit.reader.text.runs import is_board_shaped, values_of
from paytable_audit.reader.text.vocabulary import OTHER_MATTERS


class Score(NamedTuple):
    """How well a game suits a table. Earlier fields outweigh later ones."""

    explained: int  # axes that the table's own labels name
    is_declared: bool
    sign: int  # the most words of one of the game's signs that the table shows


@dataclass
class Binding:
    game: Game
    proposal: Proposal
    said: Said
    axes: Axes
    score: Score


@dataclass
class Refusal:
    proposal: Proposal
    error: RefusedError
    score: Score
    is_certain: bool = False  # that these are payouts; otherwise the ledger decides


class NoPayouts(NamedTuple):
    proposal: Proposal
    reason: str


def choose(rivals: Rivals, context: Context) -> Binding | Refusal | NoPayouts:
    caption: Phrase = fact.value if (fact := context.around.get(CAPTION)) else read_phrase("")
    if not context.hints.selection.chosen and (reason := _other_subject(rivals[0], caption)):
        return NoPayouts(rivals[0], reason)
    readings = [reading for proposal in rivals for reading in _readings(proposal, context)]
    best = max((reading.score for reading in readings), default=None)
    bindings = [reading for reading in readings if reading.score == best and isinstance(reading, Binding)]
    if bindings and bindings[0].game.is_generic and not bindings[0].score.is_declared and caption.has("promotion"):
        return NoPayouts(rivals[0], "a table about something other than bets")
    if bindings and bindings[0].game.is_generic and not bindings[0].game.has_row_bets and rivals[0].is_excerpt:
        return NoPayouts(bindings[0].proposal, "a sample of a table of prizes, which leaves out the other rows")
    if bindings:
        return _only(bindings)
    refusals = (reading for reading in readings if reading.score == best and isinstance(reading, Refusal))
    refusal = next(refusals, None) or _untitled(rivals[0], context)
    reason = _summary_subject(refusal, caption)
    return NoPayouts(refusal.proposal, reason) if reason else refusal


def _readings(proposal: Proposal, context: Context) -> Iterator[Binding | Refusal]:
    said = read_labels(proposal, context.hints.axes)
    declared = fact.value if (fact := context.peek(GAME)) else None
    words = _words(proposal, said, context)
    told = GAMES.get(context.hints.game or "")
    if told and told.is_generic:  # this says how rows are to be read, whatever the title
        yield _reading(
            told, proposal, said, named_axes(told, proposal, said), Score(bool(proposal.odds), True, 0), context
        )
        return
    is_unknown = declared is not None and not any(game.goes_by(declared) for game in GAMES.values())
    if is_unknown:  # a table under that title needs more than one word to be another game's
        yield Refusal(proposal, _unknown_game(is_titled=True), Score(1, "mirrored" not in words, 0))
    for game in GAMES.values():
        sign, is_declared = max([0, *map(len, filter(words.issuperset, game.signs))]), game.goes_by(declared)
        if game.is_generic and "odds_beside" in words and (sign or not game.signs):
            score = Score(max(is_unknown, bool(sign)), is_unknown, sign)  # any game with odds of its own comes first
            yield _reading(game, proposal, said, named_axes(game, proposal, said), score, context)
        elif (sign or is_declared) and not (isinstance(game, Ladder) and "mirrored" in words):
            named = named_axes(game, proposal, said)
            yield _reading(game, proposal, said, named, Score(len(named), is_declared, sign), context)


def _words(proposal: Proposal, said: Said, context: Context) -> set[str]:
    """All that could mark a table as one game's."""
    words = {*said.labels, *context.around, *context.hints.facts, *read_phrase(proposal.headers[0]).concepts}
    if proposal.odds:
        words.add("odds_beside")
    if any(each.measure in (Measure.CHANCE, Measure.STEP_CHANCE, Measure.CUMULATIVE) for each in proposal.beside):
        words.add(CHANCE)
    if proposal.is_listed and is_board_shaped(values_of(proposal.figures[0])):
        words.add("mirrored")
    return words


def _reading(
    game: Game, proposal: Proposal, said: Said, named: Axes, score: Score, context: Context
) -> Binding | Refusal:
    is_numbered = score.is_declared and bool(said.numbers) and common_kind(proposal.figure_cells()) is not Kind.WHOLE
    is_keyed = bool(named) or is_numbered or (score.is_declared and proposal.says_it_pays and proposal.is_listed)
    error = None
    if proposal.obstacle:
        error = RefusedError(proposal.obstacle[0], proposal.obstacle[1] or _numbered_columns(game, proposal))
    try:
        axes = complete(game, proposal, said, named, context)
    except RefusedError as refused:
        if proposal.odds and isinstance(refused, UnstatedError) and game.outcome_axis in refused.axes:
            score = Score(-1, False, 0)  # prizes with their odds need no slots
        return Refusal(proposal, error or refused, score, is_keyed and _is_certain(game, proposal, refused))
    if isinstance(game, Board) and game.symmetric and sum(bool(c.text) for c in proposal.figure_cells()) < 3:
        return Refusal(proposal, RefusedError("these are too few figures to be a board"), score)
    if error:
        return Refusal(proposal, error, score, is_keyed and _is_certain(game, proposal, error))
    return Binding(game, proposal, said, axes, score)


def _numbered_columns(game: Game, proposal: Proposal) -> str:
    """The likeliest columns of a long table that has no header."""
    axes = [axis.name for axis in (*game.axes, *filter(None, [game.outcome_axis])) if not axis.is_mode]
    names = [*axes[-(len(proposal.figures[0]) - 1) :], "multiplier"]
    return f"game: {game.name}, columns: {{{', '.join(f'{at}: {name}' for at, name in enumerate(names, 1))}}}"


def _is_certain(game: Game, proposal: Proposal, error: RefusedError) -> bool:
    """Whether figures under labels that name a game's bets must be its payouts."""
    cells = proposal.figure_cells()
    if proposal.obstacle:  # nothing calls them so, and they must at least be decimals with a bet each
        return not isinstance(error, UnstatedError) and common_kind(cells) is Kind.NUMBER
    return len(cells) > 1 or (proposal.path is None and game.outcome is None)


def _only(bindings: list[Binding]) -> Binding | Refusal:
    first = bindings[0]
    games = list(dict.fromkeys(binding.game.name for binding in bindings))
    if len(games) > 1:
        error = RefusedError(f"this table could be for {' or '.join(games)}", f"game: {games[0]}", f"--game {games[0]}")
        return Refusal(first.proposal, error, first.score, is_certain=True)
    values = values_of(first.proposal.figure_cells()) if bindings[1:] else []
    if any(values_of(other.proposal.figure_cells()) != values for other in bindings[1:]):
        headers = [binding.proposal.headers[0] for binding in bindings]
        cause = f"the columns {listing(map(quoted, headers))} could each be the payouts"
        error = RefusedError(cause, f"columns: {{{yaml_text(headers[0])}: multiplier}}")
        return Refusal(first.proposal, error, first.score, is_certain=True)
    return first


def _untitled(proposal: Proposal, context: Context) -> Refusal:
    """No game is declared or shows its sign. One that lacks only the setting that would be its sign asks for that."""
    said = read_labels(proposal, context.hints.axes)
    for game in GAMES.values() if not said.numbers else ():
        named = named_axes(game, proposal, said)
        lacking = [axis for axis in game.axes if axis.name not in named]
        if (
            any(bound.word == game.axes[-1].concept for bound in named.values())
            and len(lacking) == 1
            and lacking[0].flag
            and {lacking[0].concept} in game.signs
        ):
            return Refusal(proposal, unstated(*lacking), Score(len(named), False, 0), proposal.path is None)
    return Refusal(proposal, _unknown_game(), Score(0, False, 0))


def _unknown_game(is_titled: bool = False) -> RefusedError:
    if is_titled:
        return RefusedError("these payouts are for a game whose odds are neither known nor printed", "game: GAME")
    return RefusedError("these look like payouts, but nothing says which game they are for", "game: GAME", "--game")


def _other_subject(proposal: Proposal, caption: Phrase) -> str | None:
    """Under the heading "Fair odds" or "Chances", a chart of the usual shape is not what is paid."""
    header = read_phrase(proposal.headers[0])
    if proposal.excuse:
        return proposal.excuse
    if header.has("actual", "payout") or caption.has("actual", "payout"):
        return None
    if caption.has("fair") and caption.pays:
        return "a table of fair odds"
    if proposal.says_it_pays or caption.pays:
        return None
    values = values_of(proposal.figure_cells())
    are_chances = len(values) > 2 and max(values) <= 1 and not is_board_shaped(values)
    return "a table of chances" if are_chances or (caption.has("chance") and not caption.numbers) else None


def _summary_subject(refusal: Refusal, caption: Phrase) -> str | None:
    """Why figures that name no bets of any game need not."""
    headers = [read_phrase(header) for header in set(refusal.proposal.headers)]
    is_extreme = all(header.has("max", "min") for header in headers) or (caption.has("max") and caption.pays)
    if is_extreme and not refusal.proposal.is_listed:
        return "a table of largest or smallest prizes"
    titles = [read_phrase(dimension.title) for dimension in refusal.proposal.dimensions]
    if not refusal.is_certain and any(phrase.has(*OTHER_MATTERS) for phrase in (caption, *titles[:1])):
        return "a table about something other than bets"
    return None
