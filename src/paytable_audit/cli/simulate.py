import shlex
from decimal import Decimal

import click

from paytable_audit.auditor.discovery import named_input
from paytable_audit.auditor.reading import read_site
from paytable_audit.auditor.settings import amount, make_hints
from paytable_audit.cli import common
from paytable_audit.games import GAMES
from paytable_audit.model.place import UsageError
from paytable_audit.model.result import Verdict
from paytable_audit.model.table import Bet, KeyPart, Table
from paytable_audit.reader.text.phrases import label_of


def _is(part: KeyPart, name: str, text: str) -> bool:
    return part in (label_of(text), text.lower()) if isinstance(part, str) else Decimal(part) == amount(name, text)


def _choose(tables: list[Table], game: str | None, wanted: dict[str, str]) -> tuple[Table, Bet]:
    offered = [(table, bet) for table in tables for bet in table.bets if bet.rtp is not None]
    chosen = [
        (table, bet)
        for table, bet in offered
        if game in (None, table.game)
        and wanted.keys() <= set(keys := GAMES[table.game].keys)
        and all(_is(bet.key[keys.index(name)], name, text) for name, text in wanted.items())
    ]
    if len(chosen) == 1:
        return chosen[0]
    if not offered:
        raise UsageError("no bet in this file has a return; run `paytable-audit check` on it to see why")
    table, bet = (chosen or offered)[0]
    example = " ".join(f"--{name} {shlex.quote(str(part))}" for name, part in GAMES[table.game].named(bet.key).items())
    raise UsageError(
        f"{len(chosen) or 'no'} bets that can be played match; name one, as with --game {table.game} {example}"
    )


@click.command()
@click.argument("file", type=click.Path(allow_dash=True, dir_okay=False, readable=False))
@common.reading_options
@click.option("--level", help="With --step, names a streak bet.")
@click.option("--step", metavar="K")
@click.option("--target", metavar="MULTIPLIER", help="Names a Limbo, Crash or Dice bet.")
@click.option("--segments", metavar="N", help="With --risk, names a wheel.")
@click.option("--bet", metavar="NAME", help="Names any other bet.")
@click.option("--rounds", type=click.IntRange(1, 10**8), default=100_000, show_default=True)
@click.option("--seed", type=click.IntRange(min=0), default=1, show_default=True)
@click.option("--bankroll", metavar="AMOUNT", help="Also estimate the risk of losing this much.")
@click.option("--stake", metavar="AMOUNT", default="1", show_default=True, help="Of each round, for --bankroll.")
@click.option("--session", type=click.IntRange(1, 10**6), default=1000, show_default=True, help="Rounds, likewise.")
@common.format_option("text", "json")
def simulate(
    file: str, rounds: int, seed: int, bankroll: str | None, stake: str, session: int, form: str, **options: str | None
) -> None:
    """Play one bet of FILE for real, as a check on its exact return.

    Name the bet by its key, such as --mines 3 --picks 5 or --rows 16 --risk high.
    """
    from paytable_audit import simulation
    from paytable_audit.reports.simulation import as_json, as_text

    stakes = float(amount("bankroll", bankroll) / amount("stake", stake)) if bankroll else None
    if stakes is not None and (stakes < 1 or session > rounds):
        raise UsageError("--bankroll must cover one --stake, and --rounds one --session")
    item = named_input(file, common.standard_input([file]))
    reading = read_site(item, make_hints(**options), common.say).reading
    for problem in reading.problems:
        common.say(f"unread: {problem}")
    if reading.tables:
        names = {name for game in GAMES.values() for name in game.keys}
        wanted = {name: text for name, text in options.items() if name in names and text is not None}
        table, bet = _choose(reading.tables, options["game"], wanted)
        trial = simulation.simulate(table, bet, rounds, seed, stakes, session)
        common.emit((as_text if form == "text" else as_json)(table, bet, trial))
    raise SystemExit(Verdict.INCOMPLETE.exit_status if reading.problems else 0)
