"""Source code as terms: names, numbers, strings and marks, nested by their brackets. No grammar is needed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from paytable_audit.loaders.code.languages import Language
from paytable_audit.loaders.positions import Passage
from paytable_audit.model import limits
from paytable_audit.model.place import UnreadableError

DEPTH = 3 * limits.NESTING  # code nests deeper than data
BLOCK = "<block>"  # the text of a body that is set off by indents or keywords
_NUMBER = r"(?:[0-9][0-9_]*+(?:\.[0-9][0-9_]*+|\.(?![.\w])|\.(?=[fFdD]\b))?|\.[0-9]++)(?:[eE][-+]?[0-9]++)?\w*"
_MARK = r"[=!]=+|=>|->|::|:=|\.\.\.?|&&|\|\||\+\+|--|[^\s\\]"
_OPENER_OF = {")": "(", "]": "[", "}": "{"}
_LONGEST_TYPE = 40  # terms between angle brackets


@dataclass(slots=True)
class Term:
    kind: str  # name, number, string, mark or group
    text: str  # of a group, its opening bracket
    start: int
    end: int
    starts_line: bool = False
    items: Sequence["Term"] = ()
    unclosed: bool = False


Terms = Sequence[Term]


@cache
def _pattern(language: Language) -> re.Pattern[str]:
    number = _NUMBER.replace("[0-9_]", f"[0-9{language.digit_separators}]")
    return re.compile(
        rf"(?P<newline>(?<!\\)\n)|(?P<comment>{language.comment})|(?P<string>{language.string})|(?P<number>{number})"
        rf"|(?P<name>[\w$]+)|(?P<group>[(\[{{])|(?P<close>[)\]}}])|(?P<mark>{_MARK})"
    )


def read_terms(passage: Passage, language: Language) -> tuple[Terms, list[Term]]:
    """The outermost terms, and all the comments."""
    nest = {"braces": _Nest, "indents": _IndentedNest, "keywords": _KeywordNest}[language.blocks](passage)
    comments = []
    starts_line = True
    for match in _pattern(language).finditer(passage.text):
        kind = match.lastgroup or ""
        if kind == "newline":
            starts_line = True
        elif kind == "comment":
            comments.append(Term(kind, match[0], match.start(), match.end(), starts_line))
        else:
            nest.add(Term(kind, match[0], match.start(), match.end(), starts_line))
            starts_line = False
    while nest.open:
        nest.close(len(passage.text), unclosed=True)
    return nest.levels[0], comments


def split(terms: Terms, separator: str = ",") -> list[Terms]:
    parts: list[list[Term]] = [[]]
    for term in terms:
        if term.text == separator:
            parts.append([])
        else:
            parts[-1].append(term)
    return [part for part in parts if part]


def find(terms: Terms, *texts: str) -> int | None:
    for at, term in enumerate(terms):
        if term.text in texts:
            return at
    return None


class _Nest:
    """Puts terms into their groups. A stray bracket, as in the text of a template, spoils only its own group."""

    def __init__(self, passage: Passage) -> None:
        self.passage = passage
        self.open: list[Term] = []
        self.levels: list[list[Term]] = [[]]

    def add(self, term: Term) -> None:
        if term.kind == "close":
            self.close_nearest(_OPENER_OF[term.text], term.end)
        elif term.kind == "group":
            self.begin(term)
        elif term.text != ">" or not _drop_type_arguments(self.levels[-1]):
            self.levels[-1].append(term)

    def begin(self, group: Term) -> None:
        if len(self.open) >= DEPTH:
            message = f"brackets may nest at most {DEPTH} deep; save the table on its own"
            raise UnreadableError(message, self.passage.locate(group.start))
        self.levels[-1].append(group)
        self.open.append(group)
        self.levels.append([])

    def begin_block(self, start: int) -> None:
        self.begin(Term("group", BLOCK, start, start))

    def close(self, end: int, unclosed: bool = False) -> None:
        group = self.open.pop()
        group.items, group.end, group.unclosed = self.levels.pop() or (), end, unclosed

    def close_nearest(self, opener: str, end: int) -> None:
        skipped = find(self.open[:-4:-1], opener)
        if skipped is not None:
            for _ in range(skipped):
                self.close(end, unclosed=True)
            self.close(end)


def _drop_type_arguments(terms: list[Term]) -> bool:
    """At a `>`, take back `<Risk, number[]`, whose commas would otherwise end the statement."""
    for at in range(len(terms) - 1, max(len(terms) - _LONGEST_TYPE, 0), -1):
        term = terms[at]
        if term.text == "<" and terms[at - 1].kind == "name":
            del terms[at:]
            return True
        if term.kind == "mark" and term.text not in (",", ".", "::", "|", "?", "&", "'"):
            break
    return False


class _IndentedNest(_Nest):
    """Python: the lines indented under a colon are a block."""

    def __init__(self, passage: Passage) -> None:
        super().__init__(passage)
        self.indents: list[int] = []

    def add(self, term: Term) -> None:
        if term.starts_line and len(self.open) == len(self.indents):
            self._follow_indent(term.start)
        super().add(term)

    def _follow_indent(self, start: int) -> None:
        indent = start - self.passage.text.rfind("\n", 0, start)
        before = self.levels[-1]
        if before and before[-1].text == ":":
            self.begin_block(before.pop().start)
            self.indents.append(indent)
        while self.indents and indent < self.indents[-1]:
            self.close(self.levels[-1][-1].end if self.levels[-1] else start)
            self.indents.pop()


class _KeywordNest(_Nest):
    """Lua: a block runs from `then`, `do` or a function's parameters to `end`."""

    def add(self, term: Term) -> None:
        if term.text in ("end", "else", "elseif"):
            self.close_nearest(BLOCK, term.end)
        if term.text not in ("end", "then", "do"):
            super().add(term)
        if term.text in ("then", "do", "else") or (term.text == ")" and self._ends_parameters()):
            self.begin_block(term.end)

    def _ends_parameters(self) -> bool:
        before = (term for term in self.levels[-1][-2:-9:-1] if term.text == "function" or term.kind == "group")
        return next((term.text for term in before), "") == "function"
