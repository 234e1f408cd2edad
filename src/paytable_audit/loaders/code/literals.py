"""Terms in a value's place, as a tree. Whatever is not written out is a doubted cell: nothing is ever evaluated."""

import re
from collections.abc import Callable
from itertools import pairwise

from paytable_audit.loaders import json_tree
from paytable_audit.loaders.code.comments import Comments
from paytable_audit.loaders.code.names import MEMBER, is_fixed_key, words
from paytable_audit.loaders.code.scalars import inside, is_fixed_string, number_text
from paytable_audit.loaders.code.terms import BLOCK, Term, Terms, find, split
from paytable_audit.loaders.code.wrappers import constructor_of, unwrapped
from paytable_audit.loaders.decoding import too_many_cells
from paytable_audit.loaders.positions import Passage
from paytable_audit.model import limits
from paytable_audit.model.document import Cell, Mapping, Node, Series

Pair = tuple[Cell, Node]
COMPUTED = "this is computed by code, which is never run; write the figures out, or export them as JSON or CSV"
_UNCLOSED = "this bracket is not closed, so what it holds may be cut short; close it"
_WORDS = {"true", "false", "True", "False", "null", "None", "nil", "undefined", "NaN", "Infinity"}
_HAS_NUMBER = re.compile(r"(?<![\w#.-])[x×-]?\.?[0-9]")
_STAKE = re.compile(
    r"(?:\$?this\W+|self\W+|\$)?(?:(?:current|total|(?:credits|coins)_?per)_?)?(?:bet|stake|wager)(?:_?(?:amount|size))?",
    re.IGNORECASE,
)
_QUOTED_LENGTH = 200


def holds_numbers(node: Node) -> bool:
    if isinstance(node, Cell):
        return node.plain or bool(_HAS_NUMBER.search(node.text, 0, _QUOTED_LENGTH))
    if isinstance(node, Series):
        return any(map(holds_numbers, node.items))
    return any(holds_numbers(value) for _, value in node.pairs)


def is_function(terms: Terms) -> bool:
    return find(terms[:2], "function", "func", "fn", "lambda", "class", "|", "||") == 0 or (
        find(terms[:6], "=>", "function", BLOCK) is not None
    )


def nested(name: Cell, pairs: list[Pair]) -> list[Pair]:
    """Pairs under a name. A lone literal without a label, such as a function's result, takes the name itself."""
    if len(pairs) == 1 and not pairs[0][0].text:
        return [(name, pairs[0][1])]
    return [(name, Mapping(pairs, name.location))] if pairs else []


class Literals:
    def __init__(self, passage: Passage, comments: Comments, search: Callable[[Terms], list[Pair]]) -> None:
        """`search` finds the literals inside an expression or a function."""
        self.passage, self.comments, self.search = passage, comments, search
        self.cells = 0

    def cell(self, text: str, term: Term, doubt: str | None = None, plain: bool = False) -> Cell:
        self.cells += 1
        if self.cells > 2 * limits.CELLS:  # a key and its value are one cell
            raise too_many_cells(self.passage.file)
        return Cell(text, self.passage.locate(term.start), doubt, plain)

    def computed(self, terms: Terms) -> Cell:
        start = terms[0].start
        source = self.passage.text[start : min(terms[-1].end, start + _QUOTED_LENGTH)]
        return self.cell(" ".join(source.split()), terms[0], COMPUTED)

    def key(self, terms: Terms) -> Cell:
        if len(terms) == 1 and terms[0].kind == "name":
            return self.cell(terms[0].text.lstrip("$") or "$", terms[0])
        bare = terms[0].items if len(terms) == 1 and terms[0].text == "[" else terms
        scalar = self._scalar(bare[0]) if len(bare) == 1 else None
        return scalar or self.cell(words(terms), terms[0])

    def commented(self, node: Node, terms: Terms) -> Node:
        """The node with the comments around `terms`, which are its whole statement or entry."""
        if isinstance(node, Cell) or not self.comments.comments or not holds_numbers(node):
            return node
        opened = [term.start + 1 for term in terms[-3:] if term.kind == "group"]
        taken = self.comments.take(terms[0].start, terms[-1].end, *opened)
        if taken and node.comment:
            taken = taken._replace(text=f"{taken.text}\n{node.comment.text}")
        return node._replace(comment=taken) if taken else node

    def read(self, terms: Terms) -> Node | None:
        """None unless the terms are one literal."""
        terms = unwrapped(terms)
        if len(terms) == 1 and terms[0].kind != "group":
            return self._scalar(terms[0])
        if len(terms) == 2 and terms[0].text in ("-", "+") and terms[1].kind == "number":
            number = number_text(terms[1].text)
            return self.cell(terms[0].text.strip("+") + number, terms[0], plain=True) if number else None
        if factor := _times_the_stake(terms):
            return self.cell(f"{number_text(factor.text) or factor.text}x", factor, plain=True)
        return self._constructed(terms) if terms else None

    def _constructed(self, terms: Terms) -> Node | None:
        constructor = constructor_of(terms)
        if constructor is None:
            return None
        if constructor == "json":
            text = inside(self.passage, terms[-1].items[0])
            return json_tree.load(text) if json_tree.is_json(text.text) else None
        group = terms[-1].items[0] if constructor == "listed pairs" else terms[-1]
        if terms[0].text == "new" and len(group.items) == 1 and find(group.items[0].items, ";"):  # `{{ put(1, 2); }}`
            filled = self.search(group.items)
            return filled[0][1] if len(filled) == 1 else None
        return self._collection(group, constructor) if _is_written_out(group) else None

    def _scalar(self, term: Term) -> Cell | None:
        if term.kind == "number":
            number = number_text(term.text)
            return self.cell(number or term.text, term, plain=number is not None)
        if is_fixed_string(term):
            return self.cell(inside(self.passage, term).text.strip(), term)
        return self.cell(term.text, term) if term.text in _WORDS else None

    def _collection(self, group: Term, constructor: str) -> Node:
        entries = split(group.items)
        location = self.passage.locate(group.start)
        cut_short = [self.cell(group.text, group, _UNCLOSED)] if group.unclosed else []
        keyed = [_keyed(entry, constructor) for entry in entries]
        if constructor == "alternating":
            keyed, entries = list(zip(entries[::2], entries[1::2], strict=False)), entries[::2]
        if not any(key for key, _ in keyed):
            return Series([*map(self.item, entries), *cut_short], location)
        pairs = [pair for entry, parts in zip(entries, keyed, strict=True) for pair in self._entry(entry, *parts)]
        return Mapping([*pairs, *((cell._replace(doubt=None), cell) for cell in cut_short)], location)

    def item(self, terms: Terms) -> Node:
        """What stands in one place of a collection, be it a literal or not."""
        node = self.read(terms)
        if node is None and len(terms) > 1 and is_fixed_key(terms):  # an enum's member, or another's constant
            return self.computed(terms)._replace(text=words(terms))
        if node is None:
            inner = self.search(terms)
            node = self.computed(terms)
            if inner and not is_function(terms):
                inner.insert(0, (self.cell("", terms[0]), node))
            node = Mapping(inner, node.location) if inner else node
        return self.commented(node, terms)

    def _entry(self, entry: Terms, key: Terms, value: Terms) -> list[Pair]:
        if not key and entry[-1].text == "{" and find(entry, "(") is not None:  # a method
            return self.search(entry)
        name = self.key(key) if key else self.cell("", entry[0])
        if key and is_function(value):
            return nested(name, self.search(value))
        return [(name, self.commented(self.item(value), entry))]


def _times_the_stake(terms: Terms) -> Term | None:
    """The 60 in `bet * 60`, which is how code writes ×60."""
    if len(terms) not in (3, 5):
        return None
    (number, times), name = (terms[:2], terms[2:]) if terms[0].kind == "number" else (terms[:-3:-1], terms[:-2])
    is_product = number.kind == "number" and times.text == "*"
    return number if is_product and _STAKE.fullmatch("".join(term.text for term in name)) else None


def _keyed(entry: Terms, constructor: str) -> tuple[Terms, Terms]:
    """An entry's key, which is empty if it has none, and its value."""
    at = find(entry[:8], ":", "=", "=>") or find(entry[:4], "to")
    if at is None and constructor.endswith("pairs") and len(both := split(entry[-1].items)) == 2:
        return both[0], both[1]
    if not at or at == len(entry) - 1:
        return (), entry
    key = entry[:at]
    is_lambda = entry[at].text == "=>" and key[0].text == "("
    is_key = len(key) == 1 or all(term.text in MEMBER or term.text in ("-", "(") or term.kind != "mark" for term in key)
    return (key, entry[at + 1 :]) if is_key and not is_lambda and key[0].text != "lambda" else ((), entry)


def _is_written_out(group: Term) -> bool:
    """Not a comprehension, a repetition such as `[0; 9]`, or a block of statements."""
    items = group.items
    if find(items, ";") is not None or (items and items[0].text == BLOCK):
        return False
    return not any(
        one.text in ("for", "return", "if") and other.text not in (":", "=", ",") for one, other in pairwise(items)
    )
