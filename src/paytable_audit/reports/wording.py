"""Sentences that every format shares, so that all say the same."""

import re
from collections import Counter
from fractions import Fraction

from paytable_audit.games import GAMES
from paytable_audit.model.display import count, listing, percent, points, times, trimmed
from paytable_audit.model.finding import Finding, Severity
from paytable_audit.model.formula import Formula
from paytable_audit.model.result import AuditedTable, Run, SiteResult, Verdict
from paytable_audit.model.table import Table
from paytable_audit.rules import RULES

_CONTROLS = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Users' text with nothing in it that could move a cursor, break a line or reverse the reading order."""
    return _CONTROLS.sub(lambda match: " " if match[0] in "\t\n\r" else "\ufffd", text)


def shown(table: Table, rtp: Fraction) -> str:
    """A return that never reads as the claim, or as 100%, unless it is."""
    return percent(rtp, *((table.claim.low, table.claim.high) if table.claim else ()))


def title(table: Table) -> str:
    return GAMES[table.game].heading(table.grid)


def implied_range(audited: AuditedTable) -> str:
    if not (audited.worst and audited.best) or audited.worst.rtp is None or audited.best.rtp is None:
        return "no return"
    low, high = shown(audited.table, audited.worst.rtp), shown(audited.table, audited.best.rtp)
    return low if low == high else f"{low} to {high}"


def formula_in_words(formula: Formula) -> str:
    engine = formula.engine
    roundings = " or ".join(rounding.words for rounding in formula.roundings)
    text = f"{trimmed(engine.factor)} × fair odds, {roundings} to {engine.precision_words}"
    if formula.noise:
        text += f", with {formula.noise}-precision noise"
    if engine.minimum is not None:
        text += f", at least {times(engine.minimum)}"
    if engine.cap is not None:
        text += f", capped at {times(engine.cap)}"
    text += f": explains {formula.explained:,} of {count(formula.rungs, 'rung')}"
    if formula.step_factor is not None:
        text += f"; the rest lose a further ×{trimmed(formula.step_factor, 4)} at each rung"
    elif formula.rounding_cost and formula.rounding_cost[0] >= Fraction(1, 10_000):
        text += f"; rounding costs up to {points(formula.rounding_cost[0])}, at {formula.rounding_cost[1]}"
    low, high = formula.interval
    if formula.alternatives:
        others = dict.fromkeys(f"{trimmed(other.factor)} {other.rounding.words}" for other in formula.alternatives)
        text += f". Several formulas fit so short a table: also {listing(others)}"
    elif len(formula.roundings) > 1 or high - low > Fraction(1, 500):
        text += f". Several formulas fit: any factor from {trimmed(low, 4)} to {trimmed(high, 4)}"
    return text + "."


def tally(findings: list[Finding]) -> str:
    """`2 errors, 1 note and 1 waived`."""
    open_findings = Counter(finding.severity for finding in findings if not finding.waiver)
    parts = [count(open_findings[level], str(level)) for level in reversed(Severity) if open_findings[level]]
    if waived := len(findings) - open_findings.total():
        parts.append(f"{waived} waived")
    return listing(parts) or "no findings"


def site_sentence(site: SiteResult) -> str:
    """The verdict in one plain sentence."""
    bets = count(sum(len(audited.table.bets) for audited in site.tables), "bet")
    alarms = [(f, t.table) for t in site.tables for f in t.findings if not f.waiver]
    alarms = [(f, table) for f, table in alarms if f.severity > Severity.NOTE or site.fails(f)]
    worst, table = max(alarms, key=lambda alarm: alarm[0].severity, default=(None, None))
    if site.verdict is Verdict.INCOMPLETE:
        found = tally([finding for finding, _ in alarms]) if alarms else "no warning or error"
        rest = f"the {bets} that could be read raised {found}" if site.tables else "no bet was audited"
        return f"{count(len(site.problems), 'part')} of the input could not be read, and {rest}."
    if worst and table:
        lead = "The" if site.verdict is Verdict.FAIL else "Nothing fails the audit, but the"
        return f"{lead} {GAMES[table.game].title} table {RULES[worst.rule].headline}{_instance(table, worst)}."
    if any(finding.waiver for finding in site.findings):
        return f"The {bets} raised no finding beyond those that the policy accepts."
    if all(audited.table.claim for audited in site.tables):
        return f"Checked against the advertised return, the {bets} raised no warning or error."
    return f"The {bets} raised no warning or error, though not every table has an advertised return to check."


def _instance(table: Table, finding: Finding) -> str:
    bet = finding.worst.bet
    if bet.rtp is None or finding.worst.reference is None:
        return ""
    against = f", where {table.claim} is advertised" if table.claim else ""
    return f": at {GAMES[table.game].describe(bet.key)} it returns {shown(table, bet.rtp)}{against}"


def run_sentence(run: Run) -> str:
    words = {Verdict.FAIL: "failed", Verdict.INCOMPLETE: "incomplete", Verdict.PASS: "passed"}
    parts = [f"{run.verdicts[verdict]:,} {word}" for verdict, word in words.items() if run.verdicts[verdict]]
    return f"{count(run.verdicts.total(), 'site')}: {listing(parts)}."
