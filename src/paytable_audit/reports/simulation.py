"""A simulation beside the exact figure, as text or JSON."""

import json
from collections.abc import Iterator
from dataclasses import asdict

from paytable_audit.games import GAMES
from paytable_audit.model.table import Bet, Table
from paytable_audit.reports.json_result import SCHEMA_VERSION, exact_ratio, key_record
from paytable_audit.reports.text import wrapped
from paytable_audit.reports.wording import shown, title
from paytable_audit.simulation import Simulation


def as_text(table: Table, bet: Bet, trial: Simulation) -> Iterator[str]:
    low, high = trial.interval
    lines = [
        ("bet", f"{title(table)}: {GAMES[table.game].describe(bet.key)}"),
        ("exact", shown(table, trial.exact) + (f", advertised {table.claim}" if table.claim else "")),
        ("observed", f"{trial.observed:.2%} over {trial.rounds:,} rounds with seed {trial.seed}"),
        ("interval", f"{low:.2%} to {high:.2%} (95%), which {'holds' if trial.agrees else 'misses'} the exact figure"),
    ]
    if trial.top_prizes_expected < 10:
        expected = f"{trial.top_prizes_expected:.2g}"
        lines.append(("caution", f"The top prize is expected only {expected} times, so the interval is rough."))
    if trial.rounds_to_tell:
        lines.append(("to tell", f"About {trial.rounds_to_tell:,} rounds tell the claim from the truth, 4 times in 5."))
    elif not table.claim:
        lines.append(("to tell", "No claim; --rtp gives one."))
    elif not table.fee:
        lines.append(("to tell", "The bet returns what is claimed."))
    if table.fee and (net := table.net_return(bet)) is not None:
        after = f"after which the bet returns {shown(table, net)}"
        lines.append(("fee", f"These figures leave out the fee of {table.fee}, {after}."))
    if ruin := trial.ruin:
        risk = f"{ruin.share:.1%} (95% interval {ruin.low:.1%} to {ruin.high:.1%}) of {ruin.sessions:,} sessions"
        lines.append(
            ("ruin", f"A bankroll of {ruin.bankroll:,g} stakes ran out within {ruin.session:,} rounds in {risk}.")
        )
    yield from (line for tag, text in lines for line in wrapped(tag, text))


def as_json(table: Table, bet: Bet, trial: Simulation) -> Iterator[str]:
    record = {
        "schema_version": SCHEMA_VERSION,
        "game": table.game,
        "key": key_record(table.game, bet),
        "rounds": trial.rounds,
        "seed": trial.seed,
        "rtp": float(trial.exact),
        "rtp_exact": exact_ratio(trial.exact),
        "advertised_rtp": table.claim and float(table.claim.high),
        "observed_rtp": trial.observed,
        "interval": trial.interval,
        "standard_deviation": trial.deviation,
        "rounds_to_tell": trial.rounds_to_tell,
        "ruin": trial.ruin and asdict(trial.ruin),
    }
    yield json.dumps(record, indent=2) + "\n"
