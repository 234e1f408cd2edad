"""The table that a stated engine should show."""

from collections.abc import Iterable
from fractions import Fraction

from paytable_audit.games import GAMES
from paytable_audit.games.base import Ladder
from paytable_audit.games.odds import Odds
from paytable_audit.model.display import plain
from paytable_audit.model.formula import Engine
from paytable_audit.model.place import Location
from paytable_audit.model.table import Claim, ClaimKind, Figure, Key, Table


def reference_table(name: str, grid: dict[str, int], keys: Iterable[Key], given: Odds, engine: Engine) -> Table:
    game = GAMES[name]
    assert isinstance(game, Ladder)
    bets = []
    for key in keys:
        (chance,) = game.chances(key, grid, 1, given) or (Fraction(),)
        value = engine.price(chance)
        bets.append(game.bet(key, grid, (Figure(value, plain(value), Location("")),), given))
    return Table(name, grid, tuple(bets), Claim(ClaimKind.EXACT, engine.factor, engine.factor), engine.cap)
