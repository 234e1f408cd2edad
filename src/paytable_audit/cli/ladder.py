from fractions import Fraction

import click

from paytable_audit.analysis.ladder import reference_table
from paytable_audit.auditor.settings import amount
from paytable_audit.cli import common
from paytable_audit.games.axes import UNNAMED
from paytable_audit.model import limits
from paytable_audit.model.document import Cell
from paytable_audit.model.formula import Engine, Rounding
from paytable_audit.model.place import Location, UnreadableError, UsageError
from paytable_audit.model.table import Quantity
from paytable_audit.reader.text.claims import parse_claim
from paytable_audit.reader.text.numbers import read_quantity
from paytable_audit.reports.ladder_chart import as_csv, as_text
from paytable_audit.sites.site_writer import site_yaml


def _factor(edge: str | None, rtp: str | None) -> Fraction:
    if edge and rtp:
        raise UsageError("give --edge or --rtp, not both")
    try:
        claim = parse_claim(rtp) if rtp else parse_claim(edge or "1%", edge=True)
    except ValueError as error:
        raise UsageError(f"{'--rtp' if rtp else '--edge'}: {error}") from None
    if claim.low != claim.high:
        raise UsageError("an engine has one edge; give a single figure, such as --edge 1%")
    return claim.high


def _chance(text: str) -> Quantity:
    try:
        chance = read_quantity(Cell(text, Location("")), ".")
    except UnreadableError:
        chance = None
    if chance is None or not 0 < chance.value < 1:
        raise UsageError("--chance must lie between 0 and 1; write it like 1/2 or 75%")
    return chance


@click.command()
@click.option("--game", type=click.Choice(["mines", "streak"]), default="mines", show_default=True)
@click.option("--edge", metavar="PERCENT", help="The house edge.  [default: 1%]")
@click.option("--rtp", metavar="PERCENT", help="The return, instead of the edge.")
@click.option("--rounding", type=click.Choice([str(rule) for rule in Rounding]), default="nearest", show_default=True)
@click.option("--decimals", type=click.IntRange(0, 10), default=2, show_default=True)
@click.option("--cap", metavar="MULTIPLIER", help="The largest multiplier paid.")
@click.option("--tiles", type=click.IntRange(2, limits.TILES), default=25, show_default=True)
@click.option("--mines", type=click.IntRange(min=1), multiple=True, help="Repeatable.  [default: every count]")
@click.option("--chance", default="1/2", show_default=True, help="Of passing one step of a streak.")
@click.option("--steps", type=click.IntRange(1, limits.STEPS), default=10, show_default=True, help="Of a streak.")
@common.format_option("text", "csv", "yaml")
@common.output_option
def ladder(
    game: str,
    edge: str | None,
    rtp: str | None,
    rounding: str,
    decimals: int,
    cap: str | None,
    tiles: int,
    mines: tuple[int, ...],
    chance: str,
    steps: int,
    form: str,
    output: str | None,
) -> None:
    """Print the table that a stated engine should show. The yaml format is a site file."""
    if any(count >= tiles for count in mines):
        raise UsageError(f"--mines must leave a safe tile; give at most {tiles - 1}")
    engine = Engine(_factor(edge, rtp), Rounding(rounding), decimals, amount("cap", cap) if cap else None)
    if game == "mines":
        counts = sorted(set(mines)) or range(1, tiles)
        keys = [(tiles, count, picks) for count in counts for picks in range(1, tiles - count + 1)]
        table = reference_table(game, {"tiles": tiles}, keys, (), engine)
    else:
        step = _chance(chance)
        if (1 / step.value) ** steps >= 10 ** (limits.DIGITS - decimals):
            raise UsageError(f"the last step would pay a figure of over {limits.DIGITS} digits; lower --steps")
        table = reference_table(game, {}, [(UNNAMED, depth) for depth in range(1, steps + 1)], (step,), engine)
    writer = as_text if form == "text" else as_csv
    common.emit([site_yaml("Reference ladder", [table])] if form == "yaml" else writer(table, engine), output)
