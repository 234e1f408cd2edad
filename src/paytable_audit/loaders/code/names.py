"""The names that label a literal: what it is assigned to, and the words of a key, a call or a condition."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from paytable_audit.loaders.code.scalars import number_text
from paytable_audit.loaders.code.terms import Term, Terms, find, split

MEMBER = (".", "::", "->")
CONTROL = {
    "if", "elif", "elseif", "else", "for", "foreach", "while", "do", "loop", "try", "catch", "except", "finally",
    "with", "using", "lock", "unchecked", "unsafe", "synchronized", "switch", "match", "case", "return", "yield",
    "await", "in", "of", "range", "default", "typeof",
    "and", "or",
}  # fmt: skip
_DECLARERS = ("var", "const", "let")
_DEFINERS = ("function", "def", "fn", "class", "contract", "library", "enum", "struct", "impl", "mod", "namespace")
_SILENT = CONTROL | {"this", "self", "$this", "new", "function", "func", "module", "exports", "window", "async", "mut"}
_GO_NUMBER = re.compile(r"(?:float|u?int)[0-9]*")
_BEFORE_A_NAME = ("&", "this", "self", "$this", *MEMBER)
_PICKING = ("[", "!", *MEMBER)
_MOST_WORDS = 12


class Target(NamedTuple):
    """The left of an assignment: `pays[8]["low"]` has one name and two indices."""

    name: Terms
    indices: Terms


def words(terms: Terms) -> str:
    """`uint8(Risk.LOW)` is `Risk LOW`, and `risk === 'low'` is `risk low`."""
    return " ".join(_words(terms[: 2 * _MOST_WORDS], depth=2))


def _words(terms: Terms, depth: int) -> Iterator[str]:
    for at, term in enumerate(terms):
        is_called = at + 1 < len(terms) and terms[at + 1].text == "("
        if term.kind == "name" and term.text not in _SILENT and not is_called:
            yield term.text.lstrip("$_") or term.text
        elif term.kind == "number":
            yield number_text(term.text) or term.text
        elif term.kind == "string":
            yield term.text[:80].strip("\"'`")
        elif term.text in ("(", "[") and depth:
            yield from _words(term.items[:_MOST_WORDS], depth - 1)


def is_path(terms: Terms) -> bool:
    """`name`, `Risk.LOW` or `Risk::Low`."""
    return (
        len(terms) % 2 == 1
        and all(term.kind == "name" for term in terms[::2])
        and all(term.text in MEMBER for term in terms[1::2])
    )


def is_fixed_key(terms: Terms) -> bool:
    """A number, a string or an enum's member, as opposed to a variable."""
    if len(terms) == 1 and terms[0].kind in ("number", "string"):
        return True
    return is_path(terms) and terms[0].text[0].isupper()


def path_before(terms: Terms, end: int) -> Terms:
    """The dotted name that ends at `end`; empty if there is none."""
    if end < 1 or terms[end - 1].kind != "name":
        return ()
    start = end - 1
    while start > max(1, end - 8) and terms[start - 1].text in MEMBER and terms[start - 2].kind == "name":
        start -= 2
    return terms[start:end]


def target_of(left: Terms) -> Target:
    left = left[: find(left, ":")]  # less its type
    if len(left) == 2 and _GO_NUMBER.fullmatch(left[1].text):
        return Target(left[:1], ())
    declarer = find(left[:-1], *_DECLARERS)
    if declarer is not None and left[declarer + 1].kind == "name" and _type_follows(left[declarer:]):
        return Target(left[declarer + 1 : declarer + 2], ())
    end = len(left)
    while end and left[end - 1].text in ("[", "?", "!"):
        end -= 1
    name = path_before(left, end)
    return Target(name, [index for index in left[end:] if index.items])


def _type_follows(declared: Terms) -> bool:
    """Go's `var pays []float64`, as opposed to C#'s `const double Rtp` and Rust's `let mut pays`."""
    if len(declared) < 3:
        return False
    return declared[0].text == "var" or bool(_GO_NUMBER.fullmatch(declared[2].text))


def defined_name(header: Terms) -> Term | None:
    """The function or class that these terms introduce."""
    for at, term in enumerate(header[:-1]):
        following = header[at + 1]
        if term.text == "var" and len(header) == at + 4 and header[at + 2].text == ":":  # a computed property
            return following
        if term.text in _DEFINERS and following.kind == "name":
            return header[at + 3] if at + 3 < len(header) and header[at + 2].text in (".", ":") else following
        is_annotation = at > 0 and header[at - 1].text in ("@", ".")
        if term.kind == "name" and following.text == "(" and term.text not in _SILENT and not is_annotation:
            return term
    return None


def looked_up(terms: Terms) -> set[str]:
    """The names in an expression that only picks from them, as `pays.low[rows] || pays.low[8]` does. Else none."""
    roots = set()
    for option in split(terms, "||"):
        start = next((at for at, term in enumerate(option) if term.text not in _BEFORE_A_NAME), 0)
        if option[start].kind != "name" or any(t.kind != "name" and t.text not in _PICKING for t in option[start:]):
            return set()
        roots.add(option[start].text.lstrip("$"))
    return roots
