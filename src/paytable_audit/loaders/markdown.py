"""Markdown and plain text. markdown-it finds the headings, tables, fences and HTML; other lines are read one by one."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from paytable_audit.loaders import plaintext
from paytable_audit.loaders.combining import extend
from paytable_audit.loaders.inline import Inline
from paytable_audit.loaders.options import Options
from paytable_audit.loaders.positions import Passage, line_starts
from paytable_audit.model.document import Document

_BLOCKS = MarkdownIt("commonmark", {"inline_definitions": True}).enable("table").disable(["inline", "text_join"])
_BLOCKS.validateLink = lambda url: True  # type: ignore[method-assign]  # no link is ever followed
_TABLE_TAG = re.compile(r"<(/?)table\b", re.IGNORECASE)
_TABLE_WITH_ROWS = re.compile(r"<table\b[^<>]*>\s*<(?:t[rhdb]|c[ao])", re.IGNORECASE)
_NUMBER_COLUMN = re.compile(r" *#(?:\t| +\|)")
_QUOTE_MARKS = re.compile(r"^[ >]*>", re.MULTILINE)
_COLUMNS = re.compile(r"\S(?: {2,}|\t)\S|\||\n")


def load(passage: Passage, options: Options) -> Document:
    plaintext.refuse_too_many(passage)
    definitions: dict[str, Any] = {}
    tokens = _BLOCKS.parse(passage.text, definitions)
    reader = _Reader(passage, options, definitions)
    for token, following in pairwise([*tokens, Token("end", "", 0)]):
        if token.map and token.map[0] >= reader.done:
            reader.add(token, following, *token.map)
    reader.add_lines_before(len(reader.starts) - 1)
    return reader.document


class _Reader:
    def __init__(self, passage: Passage, options: Options, definitions: dict[str, Any]) -> None:
        self.passage = passage
        self.starts = [*line_starts(passage.text), len(passage.text) + 1]
        self.document = Document()
        self.inline = Inline(self.document, options, definitions)
        self.done = 0  # lines

    def lines(self, first: int, end: int) -> Passage:
        return self.passage.part(self.starts[first], max(self.starts[end] - 1, self.starts[first]))

    def add_lines_before(self, line: int) -> None:
        if line > self.done:
            self.document.parts += plaintext.rows_of(self.lines(self.done, line), self.inline.unmarked)
            self.inline.add_pictures()

    def add(self, token: Token, following: Token, first: int, end: int) -> None:
        """Read a block, unless it is to be left among the lines around it."""
        if _is_html(token):
            self._html(token, first, end)
        elif token.type == "heading_open" and self._is_heading(token, following.content, first, end):
            self._take(first, end)
            self._heading(following.content, int(token.tag[1]), first)
        elif token.type == "table_open":
            self._take(first, end)
            self._table(first, end)
        elif token.type == "fence":
            self._take(first, end)
            self._fence(token, first)
        elif token.type == "definition" and not token.meta["id"].startswith("^"):  # only a footnote's is shown
            self._take(first, end)
        self.inline.add_pictures()

    def _take(self, first: int, end: int) -> None:
        self.add_lines_before(first)
        self.done = end

    def _is_heading(self, token: Token, text: str, first: int, end: int) -> bool:
        """As opposed to a table's header that begins with # or is underlined, or a figure above a dash."""
        if token.markup[0] == "#":
            return not _NUMBER_COLUMN.match(self.lines(first, end).text)
        below = self.passage.text[self.starts[end] : self.starts[end] + 20]
        is_underlined = plaintext.is_rule(self.lines(end - 1, end).text)
        return is_underlined and not _COLUMNS.search(text) and not re.match(" *[0-9]", below)

    def _heading(self, text: str, level: int, line: int) -> None:
        source = self.lines(line, line + 1)
        start = max(source.text.find(text), 0)
        (cell,) = plaintext.cells_at(source, start, [(0, len(text))], self.inline.unmarked)
        self.inline.heading = " ".join(cell.text.split())
        self.document.parts.append([cell._replace(text=self.inline.heading, heading=level)])

    def _table(self, first: int, end: int) -> None:
        """Split here, because markdown-it gives no columns and drops the cells that a row has beyond its header's."""
        for line in (self.lines(number, number + 1) for number in range(first, end)):
            if not plaintext.is_rule(line.text):
                spans = plaintext.between_bars(line.text)
                self.document.parts.append(plaintext.cells_at(line, 0, spans, self.inline.unmarked))
        self.document.parts.append([])

    def _fence(self, token: Token, first: int) -> None:
        from paytable_audit.loaders import snippets

        body = self.lines(
            first + 1, first + 1 + len(token.content.removesuffix("\n").split("\n")) * bool(token.content)
        )
        if self.lines(first, first + 1).text.lstrip().startswith(">"):
            body = body.replaced(_QUOTE_MARKS, lambda _: "")
        language = re.split(r"[^\w#]", token.info.strip())[0]
        if language == "html":
            extend(self.document, self.inline.page(body))
        elif language in ("md", "markdown"):
            self.document.parts += [*plaintext.rows_of(body, self.inline.unmarked), []]
        else:
            extend(self.document, snippets.listing(body, language))

    def _html(self, token: Token, first: int, end: int) -> None:
        """A blank line ends a block of HTML in Markdown, but not a table."""
        if token.type == "inline":  # the table starts within a paragraph
            first += token.content.count("\n", 0, token.content.lower().find("<table"))
        end = next(number + 1 for number, depth in self._table_depths(first) if depth <= 0 and number + 1 >= end)
        self._take(first, end)
        extend(self.document, self.inline.page(self.lines(first, end)))

    def _table_depths(self, first: int) -> Iterator[tuple[int, int]]:
        """How many tables are open after each line; none after the last."""
        depth = 0
        for number in range(first, len(self.starts) - 1):
            depth += sum(-1 if closing else 1 for closing in _TABLE_TAG.findall(self.lines(number, number + 1).text))
            yield number, depth if number < len(self.starts) - 2 else 0


def _is_html(token: Token) -> bool:
    """Lines of text that follow a tag directly are still read as lines."""
    if token.type == "inline":
        return bool(_TABLE_WITH_ROWS.search(re.sub("`[^`]*`", "", token.content)))
    if token.type != "html_block":
        return False
    if _TABLE_TAG.search(token.content):
        return True
    is_raw = re.match(r"\s*<(?:!--|script|style|pre|svg|textarea)", token.content, re.IGNORECASE)
    return bool(is_raw) or sum("<" not in line for line in token.content.strip().split("\n")) < 2
