"""The text of a number or a string, without the language's own notation."""

import re

from paytable_audit.loaders import json_tree
from paytable_audit.loaders.code.terms import Term
from paytable_audit.loaders.positions import Passage

_DECIMAL = re.compile(
    r"(?P<whole>[0-9]*+)\.?(?P<fraction>[0-9]*+)(?P<exponent>e[-+]?[0-9]++)?(?:[fdmn]|[ul]{1,3}|[iuf](?:[0-9]+|size))?"
)
_OTHER_BASE = re.compile(r"(0x[0-9a-f]{1,64}|0o[0-7]{1,64}|0b[01]{1,64})[nul]{0,2}")
_QUOTE = re.compile(r"""[A-Za-z@]{0,2}#*("{3}|'{3}|["'`])|\[=*\[""")
_FILLED_IN = re.compile(r"""`.*?\$\{|[rR]?[fF][rR]?["'].*?\{| ?/""", re.DOTALL)


def number_text(written: str) -> str | None:
    """`1_000n` is 1000 and `.5f` is 0.5. None for what only starts like a number, such as `5x`."""
    written = written.replace("_", "").replace("'", "").lower()
    if match := _OTHER_BASE.fullmatch(written):
        return str(int(match[1], 0))
    if match := _DECIMAL.fullmatch(written):
        fraction = "." + match["fraction"] if match["fraction"] else ""
        return (match["whole"] or "0") + fraction + (match["exponent"] or "")
    return None


def is_fixed_string(term: Term) -> bool:
    """Not a template with something to fill in, nor a regular expression."""
    return term.kind == "string" and not _FILLED_IN.match(term.text)


def inside(passage: Passage, string: Term) -> Passage:
    quote = _QUOTE.match(string.text)
    if quote is None:
        return passage.part(string.start, string.end)
    closing = quote[1] or quote[0].replace("[", "]")
    end = len(string.text.rstrip("#").removesuffix(closing))
    part = passage.part(string.start + quote.end(), string.start + end)
    return json_tree.unescaped(part) if "\\" in part.text else part
