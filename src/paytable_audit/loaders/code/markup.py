"""Tables that source code writes out as HTML: in JSX, or in a string."""

import re

from paytable_audit.loaders.combining import extend
from paytable_audit.loaders.options import Options
from paytable_audit.loaders.positions import Passage
from paytable_audit.model.document import Document

_TABLE = re.compile(r"<table\b(?:(?!<table\b).)*?</table>", re.IGNORECASE | re.DOTALL)
_FIGURE_CELL = re.compile(
    r"<td\b[^<>]{0,300}>(?:\s|&nbsp;|<(?!/?t[dhr]\b)[^<>]{1,300}>){0,200}+[x×]?[0-9]", re.IGNORECASE
)
_FEWEST_FIGURES = 3  # a template that is filled in as the program runs has none


def tables(passage: Passage, options: Options) -> Document:
    document = Document()
    for table in _TABLE.finditer(passage.text):
        if len(_FIGURE_CELL.findall(table[0])) >= _FEWEST_FIGURES:
            from paytable_audit.loaders.web import page

            extend(document, page.load(passage.part(*table.span()), options))
    return document
