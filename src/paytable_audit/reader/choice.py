"""Choose the one game that a series' words and structure support, and decline a tie. No return is looked at."""

from collections.abc import Iterator
from typing import NamedTuple

from paytable_audit.games import GAMES
from paytable_audit.games.base import Game, Ladder, SizedBoard
from paytable_audit.games.described import Described
from paytable_audit.games.names import games_named_by
from paytable_audit.model.question import Trouble
from paytable_audit.model.table import Measure
from paytable_audit.reader.advice import ANY_GAME, RefusedError, unstated
from paytable_audit.reader.binding import Binding
from paytable_audit.reader.facts.context import Context
from paytable_audit.reader.hints import CHANCE, GAME
from paytable_audit.reader.roles.labels import Meanings
from paytable_audit.reader.series import Series
from paytable_audit.reader.text.runs import is_board_shaped

_CHANCES = (Measure.CHANCE, Measure.STEP_CHANCE, Measure.LOSING_CHANCE, Measure.CUMULATIVE)
_FEWEST_SLOTS = 3


class _Attempt(NamedTuple):
    """How well a game suits a series. Earlier fields outweigh later ones."""

    explained: int  # axes that its own labels name
    is_declared: bool
    sign: int  # the most words of one of the game's signs that it shows
    result: Binding | RefusedError


def choose(series: Series, meanings: Meanings, context: Context) -> Binding | RefusedError:
    attempts = list(_attempts(series, meanings, context))
    best = max((each[:-1] for each in attempts), default=None)
    results = [each.result for each in attempts if each[:-1] == best]
    bindings = [result for result in results if isinstance(result, Binding)]
    if len(bindings) > 1:
        names = [binding.game.name for binding in bindings]
        cause = f"this table could be for {' or '.join(names)}"
        return RefusedError(Trouble.AMBIGUOUS, cause, *({GAME: name} for name in names))
    return next(iter(bindings or results), None) or _untitled(series, meanings, context)


def _attempts(series: Series, meanings: Meanings, context: Context) -> Iterator[_Attempt]:
    counted, told = series.with_counts_as_odds(), GAMES.get(context.hints.game or "")
    if told and told.is_generic:  # this says how rows are to be read, whatever the title
        yield _Attempt(0, True, 0, _completed(Binding.of(told, counted, meanings, context)))
        return
    declared, words = context.peek(GAME), _words(counted, meanings, context)
    titled = [game for game in GAMES.values() if declared and game.goes_by(declared.value)]
    is_unknown = declared is not None and all(isinstance(game, Described) for game in titled)
    if is_unknown and not any(word.endswith(" names") for word in words):  # one word does not make it another game's
        yield _Attempt(1, "mirrored" not in words, 0, _odds_unknown(titled))
    for game, sign in _candidates(words, titled):
        if game.is_generic and counted.odds:  # a game with odds of its own comes first
            result = _completed(Binding.of(game, counted, meanings, context))
            yield _Attempt(max(is_unknown, bool(sign)), is_unknown, sign, result)
        else:
            yield _by_its_rules(Binding.of(game, series, meanings, context), game in titled, sign, bool(counted.odds))


def _candidates(words: set[str], titled: list[Game]) -> Iterator[tuple[Game, int]]:
    """The games that are declared or show a sign, each with the words of its longest. Any odds may be of prizes."""
    for game in GAMES.values():
        sign = max([0, *map(len, filter(words.issuperset, game.signs))])
        is_unfit = isinstance(game, Described) or (isinstance(game, Ladder) and "mirrored" in words)
        if (sign or game in titled or (game.is_generic and "odds_beside" in words and not game.signs)) and not is_unfit:
            yield game, sign


def _by_its_rules(binding: Binding, is_declared: bool, sign: int, has_odds: bool) -> _Attempt:
    """A board that lacks its slots yields to prizes with their odds, which need none."""
    game = binding.game
    explained, result = max(len(binding.axes), game.has_row_bets and not game.is_generic), _completed(binding)
    answers = result.question.answers if isinstance(result, RefusedError) else ()
    lacks_slots = isinstance(game, SizedBoard) and not game.sparse and {"columns": {"HEADER": game.outcome}} in answers
    return _Attempt(-1 if has_odds and lacks_slots else explained, is_declared, sign, result)


def by_printed_odds(binding: Binding) -> Binding | RefusedError:
    """For a table that its own game's rules cannot price."""
    words = _words(binding.series, binding.meanings, binding.context) | {"odds_beside"}
    game, _ = max((each for each in _candidates(words, []) if each[0].is_generic), key=lambda each: each[1])
    return _completed(Binding.of(game, binding.series, binding.meanings, binding.context))


def _completed(binding: Binding) -> Binding | RefusedError:
    try:
        binding.complete()
    except RefusedError as error:
        return error
    if isinstance(binding.game, SizedBoard) and binding.game.symmetric and len(binding.series.figures) < _FEWEST_SLOTS:
        return RefusedError(Trouble.UNEXPLAINED, "these are too few figures to be a board")
    return binding


def _odds_unknown(titled: list[Game]) -> RefusedError:
    if titled and isinstance(titled[0], Described):
        return RefusedError(Trouble.UNEXPLAINED, titled[0].wanted, {GAME: titled[0].name, **titled[0].example})
    cause = "these payouts are for a game whose odds are neither known nor printed"
    return RefusedError(Trouble.UNEXPLAINED, cause, ANY_GAME)


def _words(series: Series, meanings: Meanings, context: Context) -> set[str]:
    """All that could mark a table as one game's."""
    first = series.variables[0]
    words = {*meanings.known, *context.around, *context.hints.facts, *first.called.concepts}
    for each in meanings.words:
        words.update(f"{game} names" for game in games_named_by(set(filter(None, each.values))))
    if series.odds:
        words.add("odds_beside")
    if any(each.holds in _CHANCES for each in series.beside):
        words.add(CHANCE)
    if series.lists and is_board_shaped(first.values):
        words.add("mirrored")
    return words


def _untitled(series: Series, meanings: Meanings, context: Context) -> RefusedError:
    """No game is declared or shows its sign. One that lacks only the setting that would be its sign asks for that."""
    for game in (game for game in GAMES.values() if game.axes and not meanings.numbers):
        named = Binding.of(game, series, meanings, context).axes
        lacking = [axis for axis in game.axes if axis.name not in named]
        has_depth = any(each.word == game.axes[-1].concept for each in named.values())
        if has_depth and {axis.concept for axis in lacking} in game.signs:
            return unstated(*lacking)
    return RefusedError(
        Trouble.UNEXPLAINED, "these look like payouts, but nothing says which game they are for", ANY_GAME
    )
