"""Write tables as a site file that a reviewer can check, correct and keep."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from paytable_audit.games import GAMES
from paytable_audit.games.base import Board, Game
from paytable_audit.model.display import decimals_of, exact_percent, plain
from paytable_audit.model.place import Remark
from paytable_audit.model.table import Basis, Bet, Figure, Key, Table
from paytable_audit.sites.fields import VERSION, scalar
from paytable_audit.sites.inline import ODDS_KEYS


def site_yaml(
    name: str,
    tables: Sequence[Table],
    unread: Sequence[Remark] = (),
    url: str | None = None,
    captured: str | None = None,
) -> str:
    lines = [f"version: {VERSION}", f"site: {scalar(name)}"]
    lines += [f"{key}: {scalar(value)}" for key, value in (("url", url), ("captured", captured)) if value]
    if unread:
        lines += [
            "# DOUBTFUL: these were not read. The audit stays incomplete until each line is dealt with.",
            "unread:",
        ]
        lines += [f"  - {scalar(str(problem))}" for problem in unread]
    lines.append("games:" if tables else "games: []")
    for table in tables:
        lines += _entry(table, table.bets)
        if table.conflicts:
            lines += [
                "  # The source prices these bets a second time.",
                *_entry(table, [b for _, b in table.conflicts]),
            ]
    return "\n".join(lines) + "\n"


def _entry(table: Table, bets: Sequence[Bet]) -> Iterator[str]:
    game = GAMES[table.game]
    if bets[0].location.ocr:
        yield "  # Read by OCR: compare these figures with the picture."
    yield f"  - game: {game.name}"
    facts: dict[str, object] = {"advertised_rtp": table.claim and scalar(str(table.claim)), **table.grid}
    facts |= {
        key: value and plain(value) for key, value in {"max_multiplier": table.cap, **table.stakes._asdict()}.items()
    }
    facts |= {"min_multiplier": table.floor and plain(table.floor), "title": table.title and scalar(table.title)}
    if table.fee:
        facts["fee_on_profit" if table.fee.on_profit else "fee"] = exact_percent(table.fee.share)
    yield from (f"    {key}: {value}" for key, value in facts.items() if value)
    if not game.axes:
        yield "    chances:"
        yield from (f"      {_figure(bet.figures[0])}: {scalar(bet.given[0].text)}" for bet in bets)
    elif isinstance(game, Board):
        yield from _boards("multipliers", game, [(bet, map(_figure, bet.figures)) for bet in bets])
        for name, basis in ODDS_KEYS.items():
            priced = [bet for bet in bets if bet.given and bet.given[0].basis is basis]
            yield from _boards(name, game, [(bet, (scalar(each.text) for each in bet.given)) for bet in priced])
    else:
        yield from _ladders(game, bets)


def _figure(figure: Figure) -> str:
    if figure.exact:
        return f"{figure.exact.numerator} for {figure.exact.denominator}"
    return str(figure.value) if decimals_of(figure.value) < 0 else plain(figure.value)  # 1.2M keeps its precision


def _path(game: Game, bet: Bet) -> Key:
    return tuple(bet.key[game.keys.index(axis)] for axis in game.nesting)


def _boards(name: str, game: Game, boards: Sequence[tuple[Bet, Iterator[str]]]) -> Iterator[str]:
    groups: dict[Key, list[str]] = {}
    for bet, texts in boards:
        path = _path(game, bet)
        held = next(texts) if game.has_row_bets else f"[{', '.join(texts)}]"
        groups.setdefault(path[:-1], []).append(f"{'  ' * (2 + len(path))}{scalar(str(path[-1]))}: {held}")
    if groups:
        yield f"    {name}:"
    for outer, lines in groups.items():
        yield from (*(f"      {scalar(str(part))}:" for part in outer), *lines)


def _chances(rungs: Sequence[Bet]) -> str:
    basis = rungs[0].given[0].basis
    if basis is Basis.RUNG:
        return f"{{{', '.join(f'{bet.key[-1]}: {scalar(bet.given[0].text)}' for bet in rungs)}}}"
    texts = ", ".join(scalar(each.text) for each in rungs[-1].given)
    return f"[{texts}]" if basis is Basis.STEP else texts


def _ladders(game: Game, bets: Sequence[Bet]) -> Iterator[str]:
    ordered = sorted(bets, key=lambda bet: bet.key)
    ladders = [(scalar(str(name)), list(rungs)) for name, rungs in groupby(ordered, key=lambda b: _path(game, b)[0])]
    for key in game.given:
        own = [pair for pair in ladders if (pair[1][0].given[0].basis is Basis.STEP) == (ODDS_KEYS[key] is Basis.STEP)]
        yield from [f"    {key}:"] if own else ()
        yield from (f"      {name}: {_chances(rungs)}" for name, rungs in own)
    yield "    multipliers:"
    for name, rungs in ladders:
        if [bet.key[-1] for bet in rungs] == list(range(1, len(rungs) + 1)):
            yield f"      {name}: [{', '.join(_figure(bet.figures[0]) for bet in rungs)}]"
        else:
            yield f"      {name}: {{{', '.join(f'{bet.key[-1]}: {_figure(bet.figures[0])}' for bet in rungs)}}}"
