"""Find the literals inside what is not one itself: a call, a function, a switch or any other expression."""

from collections.abc import Callable, Iterable

from paytable_audit.loaders.code import names
from paytable_audit.loaders.code.literals import Literals, Pair, holds_numbers, nested
from paytable_audit.loaders.code.scopes import Scope
from paytable_audit.loaders.code.statements import BODIES, arms, assignment
from paytable_audit.loaders.code.terms import Terms, find, split
from paytable_audit.model.document import Cell, Mapping, Node, Series

_LONGEST_HEADER = 24  # terms before a body or a literal that may say what it is
_BEFORE_AN_OBJECT = ("?", ":", "||", "&&", "=", ",", "return")
_OPERATORS = (".", "*", "/", "+", "...")
_MOST_LABELS = 24  # of one arm


class Expressions:
    def __init__(
        self,
        literals: Literals,
        block: Callable[[Terms, Scope], list[Pair]],
        read: Callable[[Iterable[Terms], Scope], list[Pair]],
    ) -> None:
        """`block` finds the pairs in a body's terms, and `read` in statements that are already split."""
        self.literals, self.block, self.read = literals, block, read

    def under(self, name: Cell, pairs: list[Pair], statement: Terms) -> list[Pair]:
        return [(key, self.literals.commented(value, statement)) for key, value in nested(name, pairs)]

    def search(self, terms: Terms, in_function: bool, statement: Terms = ()) -> list[Pair]:
        """The comments around `statement` go to what is found, if that is one thing."""
        pairs: list[Pair] = []
        since = 0
        for at, term in enumerate(terms):
            if term.items:
                before = terms[max(since, at - _LONGEST_HEADER) : at]
                if term.text == "(":
                    pairs += self._call(before, term.items, in_function)
                elif term.text == "[":
                    pairs += [pair for pair in self._list(terms, at, before) if pair not in pairs[-1:]]
                else:
                    pairs += self._braces([*before, term], in_function)
            if term.text in BODIES:
                since = at + 1
        if statement and len(pairs) == 1:
            return [(pairs[0][0], self.literals.commented(pairs[0][1], statement))]
        return pairs

    def _call(self, before: Terms, arguments: Terms, in_function: bool) -> list[Pair]:
        """A literal is labelled by the function's name and by the arguments that are no collections."""
        pairs: list[Pair] = []
        found: list[tuple[Terms, Node]] = []
        labels = [names.path_before(before, len(before))]
        for argument in split(arguments):
            key, value = assignment(argument) or ((), argument)
            node = self.literals.read(value) if any(term.items for term in value) else None
            if isinstance(node, Series | Mapping):
                found += [(key, self.literals.commented(node, argument))] if holds_numbers(node) else []
            elif inner := self.search(value, in_function):
                pairs += inner
            else:
                labels.append(argument)
        if not found:
            return pairs
        label = " ".join(filter(None, map(names.words, labels[:5])))
        return [(Cell(f"{label} {names.words(key)}".strip(), node.location), node) for key, node in found] + pairs

    def _list(self, terms: Terms, at: int, before: Terms) -> list[Pair]:
        previous = before[-1] if before else None
        if previous and previous.kind != "mark" and previous.text not in names.CONTROL:  # an index
            return []
        node = self.literals.read([terms[at]])
        if node is None:
            return self.search(terms[at].items, True)
        if not holds_numbers(node):
            return []
        if find([*before[-1:], *terms[at + 1 : at + 2]], *_OPERATORS) is not None and _holds_only_figures(node):
            node = self.literals.computed(terms)  # what comes of the list is not what it prints
        return [(self._label(before, node), node)]

    def _label(self, before: Terms, node: Node) -> Cell:
        """The condition in `risk === "low" ? [...]`, or the name in `pays=[...]`."""
        if not before or before[-1].text not in ("?", "="):
            return Cell("", node.location)
        if before[-1].text == "=":
            return Cell(names.words(names.path_before(before, len(before) - 1)), node.location)
        return Cell(names.words(split(before, ":")[-1]), node.location)

    def _braces(self, terms: Terms, in_function: bool) -> list[Pair]:
        header, body = terms[:-1], terms[-1]
        if (keyword := find(header, "switch", "match")) is not None and find(header, "def", "fn", "function") is None:
            return self._switch(header[keyword + 1 :] or names.path_before(header, keyword), body.items)
        node = self._object(terms) if body.text == "{" else None
        if node is not None:
            return [(self._label(header, node), node)] if holds_numbers(node) else []
        is_function = (
            find(header, "(", "=>", "->", "for", "while") is not None and find(header, "class", "contract") is None
        )
        pairs = self._members(body.items) if find(header, "enum") is not None else []
        pairs += self.block(body.items, Scope(in_function or is_function))
        name = names.defined_name(header) if pairs else None
        return nested(self.literals.cell(names.words([name]), name), pairs) if name else pairs

    def _members(self, body: Terms) -> list[Pair]:
        """Those of an enum that are built from one number, as `FLUSH("Flush", 6)` is."""
        pairs: list[Pair] = []
        for member in split(body[: find(body, ";")]):
            arguments = split(member[1].items) if len(member) == 2 and member[1].text == "(" else []
            numbers = [node for node in map(self.literals.read, arguments) if isinstance(node, Cell) and node.plain]
            pairs += [(self.literals.key(member[:1]), numbers[0])] if len(numbers) == 1 else []
        return pairs

    def _object(self, terms: Terms) -> Node | None:
        """The braces that end these terms, if they hold a value rather than statements."""
        if len(terms) > 1 and terms[-2].text in _BEFORE_AN_OBJECT and find(terms, "case") is None:
            attribute = self.literals.read(terms[-1].items) if terms[-2].text == "=" else None  # JSX: `pays={[1, 2]}`
            return attribute or self.literals.read(terms[-1:])
        start = find(terms, "new", "range")
        return None if start is None else self.literals.read(terms[start + (terms[start].text == "range") :])

    def _switch(self, subject: Terms, body: Terms) -> list[Pair]:
        """One mapping from each arm's label to its result, named `payout by hits` if all assign to `payout`."""
        results: list[Pair] = []
        assigned = set()
        for labels, guarded in arms(body):
            pairs = self.read(guarded, Scope(in_function=True, labelled=True))
            if not pairs or not labels:
                continue
            is_one = len(pairs) == 1 and " " not in pairs[0][0].text  # and not under a condition, such as `hits 2`
            value = pairs[0][1] if is_one else Mapping(pairs, pairs[0][0].location)
            assigned.add(pairs[0][0].text if is_one else "")
            keys = self._keys(labels)
            if len(keys) > _MOST_LABELS or (len(keys) > 1 and not isinstance(value, Cell)):
                keys = [keys[0]._replace(text=" ".join(key.text for key in keys[:_MOST_LABELS]), plain=False)]
            results += [(key, self.literals.commented(value, labels[0])) for key in keys]
        if not any(holds_numbers(value) for _, value in results):
            return []
        target = assigned.pop() if len(assigned) == 1 else ""
        name = " by ".join(filter(None, (target, names.words(subject))))
        return [(Cell(name, results[0][0].location), Mapping(results, results[0][0].location))]

    def _keys(self, labels: list[Terms]) -> list[Cell]:
        """`case 1, 2` and `1 | 2` are two keys. A range or a guard keeps its text, and is no key to any one bet."""
        keys = []
        for label in labels:
            values = label[1:] if label[0].text == "case" else label
            for value in [value for part in split(values) for value in split(part, "|")] or [label]:
                is_pattern = find(value, "..", "...", "<", ">", "if", "when") is not None
                keys.append(
                    self.literals.computed(value)._replace(doubt=None) if is_pattern else self.literals.key(value)
                )
        return keys


def _holds_only_figures(node: Node) -> bool:
    """As opposed to records, which a page maps to its rows without changing their figures."""
    return isinstance(node, Series) and not any(isinstance(item, Mapping) for item in node.items)
