"""TOML as a tree of located text. The standard library decides what is valid; no figure is converted."""

import re
import tomllib
from collections.abc import Iterator

from paytable_audit.loaders.code.comments import Comments
from paytable_audit.loaders.code.literals import Literals
from paytable_audit.loaders.code.terms import Term, Terms, find
from paytable_audit.loaders.decoding import too_deep
from paytable_audit.loaders.positions import Passage, line_starts
from paytable_audit.model import limits
from paytable_audit.model.document import Cell, Mapping, Node, Series
from paytable_audit.model.place import UnreadableError

_KEY = re.compile(r"""[\w-]+|"(?:[^"\\]|\\.)*+"|'[^']*'""")


def load(passage: Passage, terms: Terms, comments: Comments) -> Mapping:
    tables = _Tables(passage, Literals(passage, comments, lambda _: []))
    lines = list(_lines(terms))
    for line in lines:  # tomllib's time grows with the square of a key's parts
        tables.keys(line[: find(line, "=") or 1])
    _refuse_invalid(passage)
    for line in lines:
        tables.add(line)
    return tables.root


def _refuse_invalid(passage: Passage) -> None:
    try:
        tomllib.loads(passage.text, parse_float=len)
    except ValueError as error:
        cause, _, place = str(error).partition(" (at ")
        line, column = map(int, re.findall("[0-9]+", place) or (1, 1))
        raise UnreadableError(
            f"this is not valid TOML ({cause[:1].lower()}{cause[1:80]}); check the keys, brackets and quotes here",
            passage.locate(line_starts(passage.text)[line - 1] + column - 1),
        ) from None


def _lines(terms: Terms) -> Iterator[Terms]:
    line: list[Term] = []
    for term in terms:
        if term.starts_line and line:
            yield line
            line = []
        line.append(term)
    if line:
        yield line


class _Tables:
    def __init__(self, passage: Passage, literals: Literals) -> None:
        self.passage, self.literals = passage, literals
        self.root = self.current = Mapping([], passage.locate(0))
        self.children: dict[tuple[int, str], Mapping | Series] = {}  # by the parent's identity and the key

    def keys(self, terms: Terms) -> list[Cell]:
        found = _KEY.finditer(self.passage.text, terms[0].start, terms[-1].end)
        keys = [Cell(key[0].strip("\"'"), self.passage.locate(key.start()), plain=key[0].isdecimal()) for key in found]
        if len(keys) > limits.NESTING:
            raise too_deep(keys[0].location)
        return keys

    def add(self, line: Terms) -> None:
        equals = find(line, "=")
        if equals is None:
            self._open_table(line[0])
            return
        *path, key = self.keys(line[:equals])
        value: Node | None = self.literals.read(line[equals + 1 :])
        if value is None:  # a date, `inf` or `nan`
            value = self.literals.computed(line[equals + 1 :])._replace(doubt=None)
        self._table(self.current, path).pairs.append((key, self.literals.commented(value, line)))

    def _open_table(self, header: Term) -> None:
        *path, key = self.keys([header])
        parent = self._table(self.root, path)
        table = Mapping([], key.location, self.literals.comments.take(header.start, header.end))
        is_array = header.items[0].text == "["
        child = self._child(parent, key, Series([], key.location) if is_array else table)
        if isinstance(child, Series):
            child.items.append(table)
        self.current = child if isinstance(child, Mapping) else table

    def _table(self, table: Mapping, path: list[Cell]) -> Mapping:
        for key in path:
            child = self._child(table, key, Mapping([], key.location))
            last = child.items[-1] if isinstance(child, Series) else child
            assert isinstance(last, Mapping)
            table = last
        return table

    def _child(self, parent: Mapping, key: Cell, new: Mapping | Series) -> Mapping | Series:
        child = self.children.setdefault((id(parent), key.text), new)
        if child is new:
            parent.pairs.append((key, new))
        return child
