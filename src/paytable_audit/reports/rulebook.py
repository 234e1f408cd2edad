"""The rules, explained. docs/rules.md is this module's Markdown."""

import textwrap
from collections.abc import Iterable

from paytable_audit.rules.base import Rule

_INTRODUCTION = """\
# Rules

One cause gives one finding, under the most specific rule and with the severity of its worst bet. The rules stand
here from the most specific to the least. [Judging](judging.md) gives the thresholds, and a
[policy file](policy.md) changes them. Each example is one entry of a site file's `games`.

This page is the output of `paytable-audit rules --format markdown`.
"""


def _examples(rule: Rule) -> list[tuple[str, str]]:
    needs = f", under `{rule.policy}`" if rule.policy else ""
    bad, good = (
        f"{entry}\n# with these rounds:\n{textwrap.indent(rounds, '#   ')}" if rounds else entry
        for entry, rounds in zip((rule.bad, rule.good), rule.histories, strict=True)
    )
    return [(f"Raises it{needs}:", bad), ("Does not:", good)]


def rule_markdown(rule: Rule) -> str:
    examples = "".join(f"\n{label}\n\n```yaml\n{example}\n```\n" for label, example in _examples(rule))
    return f"{textwrap.fill(f'{rule.summary} {rule.explanation}', 118, break_on_hyphens=False)}\n{examples}"


def rule_text(rule: Rule) -> str:
    examples = "".join(f"\n{label}\n{textwrap.indent(example, '    ')}\n" for label, example in _examples(rule))
    return f"{rule.id}: {rule.summary}\n\n{textwrap.fill(rule.explanation, 80)}\n{examples}"


def rulebook_markdown(rules: Iterable[Rule]) -> str:
    return _INTRODUCTION + "".join(f"\n## {rule.id}\n\n{rule_markdown(rule)}" for rule in rules)
