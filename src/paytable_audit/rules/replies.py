"""Set the operator's replies beside the findings that they answer. A reply changes no severity and no verdict."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal, InvalidOperation
from difflib import get_close_matches

from paytable_audit.games import GAMES
from paytable_audit.model.display import quoted
from paytable_audit.model.finding import Finding
from paytable_audit.model.operator_side import Reply
from paytable_audit.model.place import Remark
from paytable_audit.model.result import AuditedTable, SiteResult
from paytable_audit.rules import RULES


def with_replies(site: SiteResult, replies: Sequence[Reply]) -> SiteResult:
    """A reply that matches no finding stays with the site, so that the operator's words are never dropped."""
    if not replies:
        return site
    site = replace(site, tables=tuple(_answered(audited, replies) for audited in site.tables))
    left = tuple(reply for reply in replies if not any(reply in finding.replies for finding in site.findings))
    notices = [Remark(_why_unmatched(reply.rule), reply.location) for reply in left if reply.rule]
    return replace(site, replies=left, notices=(*site.notices, *notices))


def _answered(audited: AuditedTable, replies: Sequence[Reply]) -> AuditedTable:
    findings = (
        replace(finding, replies=tuple(reply for reply in replies if _answers(reply, audited.table.game, finding)))
        for finding in audited.findings
    )
    return replace(audited, findings=tuple(findings))


def _answers(reply: Reply, game: str, finding: Finding) -> bool:
    if reply.rule != finding.rule or reply.game not in (None, game):
        return False
    keys = (GAMES[game].named(fault.bet.key) for fault in finding.faults)
    return any(all(_is_same(key.get(name), text) for name, text in reply.bet.items()) for key in keys)


def _is_same(part: object, text: str) -> bool:
    if isinstance(part, int | Decimal):
        with suppress(InvalidOperation):
            return part == Decimal(text)
    return str(part).lower() == text


def _why_unmatched(rule: str) -> str:
    if rule in RULES:
        return f"the reply about `{rule}` matches no finding, so it is shown with the site as a whole"
    return f"a reply names the unknown rule {quoted(rule)}; did you mean `{get_close_matches(rule, RULES, 1, 0)[0]}`?"
