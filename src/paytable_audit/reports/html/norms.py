"""The return that a page measures a table's bets against."""

from fractions import Fraction
from statistics import median

from paytable_audit.model.result import AuditedTable
from paytable_audit.model.table import Claim, ClaimKind
from paytable_audit.reports.wording import judged_returns


def norm_of(audited: AuditedTable) -> Claim:
    """The claim; failing that, the formula's return or the median bet's, standing in for one."""
    if audited.table.claim:
        return audited.table.claim
    if audited.formula and not audited.table.fee:
        usual = audited.formula.engine.factor
    else:
        usual = median(judged_returns(audited) or [Fraction(1)])
    return Claim(ClaimKind.EXACT, usual, usual)
