"""Keep the one reading that a table's words and structure support, and decline a tie. No payout is looked at."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from paytable_audit.games import GAMES
from paytable_audit.games.base import Board, Game, Ladder
from paytable_audit.games.names import games_named_by
from paytable_audit.model.display import listing, quoted
from paytable_audit.model.table import Measure
from paytable_audit.reader import subjects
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

_CHANCES = (Measure.CHANCE, Measure.STEP_CHANCE, Measure.LOSING_CHANCE, Measure.CUMULATIVE)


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
    if not context.hints.selection.chosen and (reason := subjects.of_any(rivals[0], caption)):
        return NoPayouts(rivals[0], reason)
    readings = [reading for proposal in rivals for reading in _readings(proposal, context)]
    best = max((reading.score for reading in readings), default=None)
    readings = [reading for reading in readings if reading.score == best]
    if bindings := [reading for reading in readings if isinstance(reading, Binding)]:
        first = bindings[0]
        reason = subjects.of_printed_odds(first.game, first.proposal, caption, first.score.is_declared)
        return NoPayouts(first.proposal, reason) if reason else _only(bindings)
    refusal = next((each for each in readings if isinstance(each, Refusal)), None) or _untitled(rivals[0], context)
    reason = subjects.of_refused(refusal.proposal, caption, refusal.is_certain)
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
    has_known_names = any(word.endswith(" names") for word in words)
    if is_unknown and not has_known_names:  # a table under that title needs more than one word to be another game's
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
    for each in said.words:
        words.update(f"{game} names" for game in games_named_by(set(filter(None, each.values))))
    if proposal.odds:
        words.add("odds_beside")
    if any(each.measure in _CHANCES for each in proposal.beside):
        words.add(CHANCE)
    if proposal.is_listed and is_board_shaped(values_of(proposal.figures[0])):
        words.add("mirrored")
    return words


def _reading(
    game: Game, proposal: Proposal, said: Said, named: Axes, score: Score, context: Context
) -> Binding | Refusal:
    obstacle = None
    if proposal.obstacle:
        obstacle = RefusedError(proposal.obstacle[0], proposal.obstacle[1] or _numbered_columns(game, proposal))
    try:
        axes = complete(game, proposal, said, named, context)
    except RefusedError as error:
        is_certain = _is_keyed(proposal, said, named, score) and _is_certain(game, proposal, error)
        if proposal.odds and isinstance(error, UnstatedError) and game.outcome_axis in error.axes:
            score = Score(-1, False, 0)  # prizes with their odds need no slots
        return Refusal(proposal, obstacle or error, score, is_certain)
    if isinstance(game, Board) and game.symmetric and sum(bool(c.text) for c in proposal.figure_cells()) < 3:
        return Refusal(proposal, RefusedError("these are too few figures to be a board"), score)
    if obstacle:
        is_certain = _is_keyed(proposal, said, named, score) and _is_certain(game, proposal, obstacle)
        return Refusal(proposal, obstacle, score, is_certain)
    return Binding(game, proposal, said, axes, score)


def _is_keyed(proposal: Proposal, said: Said, named: Axes, score: Score) -> bool:
    """Whether labels name a game's bets. Under its title, bare numbers or a word for payouts will do."""
    if named or not score.is_declared:
        return bool(named)
    is_numbered = bool(said.numbers) and common_kind(proposal.figure_cells()) is not Kind.WHOLE
    return is_numbered or (proposal.says_it_pays and (proposal.is_listed or bool(said.numbers)))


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
