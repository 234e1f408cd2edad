"""What printing adds above and below a page: the date, the address and the page's number."""

import re

from paytable_audit.model.document import Cell
from paytable_audit.model.place import SetAside

REASON = "a print header or footer"

_PRINTED = re.compile(r"\d{1,4}[-./]\d{1,2}[-./]\d{1,4},? +\d{1,2}[:.]\d\d|(?:^|  )(?:https?://|file://|about:)\S+")
_ADDRESS = re.compile(r"\S+://\S+")
_CLAIM_OR_PAYOUT = re.compile(r"\d ?[%x×](?!\w)|(?<!\w)[x×] ?\d")


def is_print_line(text: str, page: int | None) -> bool:
    """Whether a line at a page's edge is a browser's header or footer, or a page counter and nothing else."""
    if _CLAIM_OR_PAYOUT.search(_ADDRESS.sub("", text)):
        return False
    counter = rf"(?i)(?:page )?{page} ?(?:/|of) ?\d+|page {page}"
    return bool(_PRINTED.search(text) or re.fullmatch(counter, text))


def set_aside(cell: Cell) -> SetAside:
    return SetAside(REASON, cell.text, cell.location)
