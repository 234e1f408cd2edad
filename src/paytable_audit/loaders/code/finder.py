"""Walk a program's statements, and give each literal the names that label it."""

from collections.abc import Iterable

from paytable_audit.loaders.code import names
from paytable_audit.loaders.code.comments import Comments
from paytable_audit.loaders.code.declarations import as_assignment
from paytable_audit.loaders.code.expressions import Expressions
from paytable_audit.loaders.code.languages import Language
from paytable_audit.loaders.code.literals import Literals, Pair, holds_numbers, is_function, nested
from paytable_audit.loaders.code.scopes import Scope
from paytable_audit.loaders.code.statements import BODIES, CONDITIONS, assignment, conditional, statements
from paytable_audit.loaders.code.terms import Term, Terms, find, split
from paytable_audit.loaders.code.wrappers import unwrapped
from paytable_audit.loaders.positions import Passage
from paytable_audit.model import limits
from paytable_audit.model.document import Cell, Mapping, Node, Series
from paytable_audit.model.place import Location

_SETTERS = ("put", "set", "insert", "Add", "TryAdd")
_LEAD_INS = ("return", "yield", "export", "default", "<", "?", "php")
_TYPES = ("type", "interface")


class Finder:
    def __init__(self, passage: Passage, language: Language, comments: Comments) -> None:
        self.language, self.comments = language, comments
        self.literals = Literals(passage, comments, lambda terms: self.expressions.search(terms, in_function=True))
        self.expressions = Expressions(self.literals, self.block, self.read)
        self._tables: set[str] = set()  # the names that hold lists or mappings
        self._variables: set[Location] = set()  # where a function gives one of its own a single value

    def block(self, terms: Terms, scope: Scope) -> list[Pair]:
        """The variables of a function that holds nothing else say nothing of the tables outside it."""
        pairs = self.read(statements(terms, commas=not self.language.bare_tuples), scope)
        return [] if all(key.location in self._variables for key, _ in pairs) else pairs

    def read(self, block: Iterable[Terms], scope: Scope) -> list[Pair]:
        for statement in block:
            self._statement(as_assignment(statement) if self.language.declarators else statement, scope)
        return scope.pairs

    def _statement(self, terms: Terms, scope: Scope) -> None:
        if len(terms) > 2 and any(a.text in _TYPES and b.kind == "name" for a, b in (terms[:2], terms[1:3])):
            return
        if terms[0].text in CONDITIONS:
            self._conditional(terms, scope)
        elif len(terms) == 1 and terms[0].text in BODIES and scope.in_function:
            self.block(terms[0].items, scope)
        elif len(terms) == 2 and terms[0].text in ("const", "var") and terms[1].text == "(":
            self.block(terms[1].items, scope)
        elif sides := assignment(terms):
            self._assignment(terms, *sides, scope)
        elif not self._setter(terms, scope):
            self._expression(terms, scope)

    def _conditional(self, terms: Terms, scope: Scope) -> None:
        condition: Terms = ()
        guarded = terms
        while guarded and guarded[0].text in CONDITIONS and len(terms) - len(guarded) < limits.NESTING:
            condition, guarded = conditional(guarded)
        names_a_value = find(condition, "==", "===") is not None
        inner = Scope(in_function=True, labelled=names_a_value)
        if guarded and guarded[0].text not in CONDITIONS:
            self._statement(guarded, inner)
        if names_a_value and inner.pairs:
            scope.pairs += self.expressions.under(
                self.literals.cell(names.words(condition), terms[0]), inner.pairs, terms
            )
        else:
            scope.pairs += inner.pairs

    def _assignment(self, statement: Terms, left: Terms, right: Terms, scope: Scope) -> None:
        target = names.target_of(left) if len(left) > 1 else names.Target(left, ())
        if not target.name or target.name[0].kind in ("group", "mark") or find(left, ",") is not None:
            scope.pairs += self.expressions.search(statement, scope.in_function)
            return
        name = self.literals.key(target.name)
        if find(right, ",") is not None and not is_function(right):  # a tuple without brackets
            right = [Term("group", "(", right[0].start, right[-1].end, items=right)]
        if not target.indices:
            self._bind(name, right, statement, scope)
        elif len(target.indices) < limits.NESTING and all(names.is_fixed_key(key.items) for key in target.indices):
            self._put(name, [key.items for key in target.indices], right, statement, scope)
        elif _is_constant(name, scope):
            scope.pairs.append((name, self.literals.computed(statement)))
        else:
            scope.pairs += nested(name, self.expressions.search(right, scope.in_function))

    def _bind(self, name: Cell, right: Terms, statement: Terms, scope: Scope) -> None:
        value = self.literals.read(right)
        may_compute = _is_constant(name, scope) and find(statement, "=", ":=") is not None  # `rows: u8` is a type
        if value is not None and _is_worth_keeping(value, may_compute and bool(name.text)):
            scope.restart(name, None)
            if not isinstance(value, Cell):
                self._tables.add(name.text)
            elif not (_is_constant(name, scope) or scope.labelled) and find(statement, *names.MEMBER) is None:
                self._variables.add(name.location)
            scope.pairs.append((name, self.literals.commented(value, statement)))
            return
        if value is None:
            scope.pairs += self._worked_out(name, right, statement, scope, may_compute)
        scope.restart(name, self.comments.take(statement[0].start) if scope.in_function else None)

    def _worked_out(self, name: Cell, right: Terms, statement: Terms, scope: Scope, may_compute: bool) -> list[Pair]:
        """A value that is no literal: a cell that says so, where it may matter, and the literals inside it."""
        inner = self.expressions.search(right, scope.in_function or is_function(right))
        pairs = self.expressions.under(name, inner, statement)
        if is_function(right) or _is_switch(right) or self._is_lookup(right):
            return pairs
        computed = self.literals.computed(right)
        matters = may_compute or (scope.labelled and holds_numbers(computed))
        return [(name, computed), *pairs] if matters and all(found != computed for _, found in inner) else pairs

    def _is_lookup(self, terms: Terms) -> bool:
        """Picking from a literal of this file makes no new figures."""
        roots = names.looked_up(terms)
        return bool(roots) and roots <= self._tables

    def _put(self, name: Cell, keys: list[Terms], right: Terms, statement: Terms, scope: Scope) -> None:
        value = self.literals.commented(self.literals.item(right), statement)
        if not isinstance(value, Series) or value.items:  # `pays[8] = {}` only makes room
            scope.put(name, list(map(self.literals.key, keys)), value)

    def _setter(self, terms: Terms, scope: Scope) -> bool:
        """`pays.put(8, value)`."""
        if len(terms) < 2 or terms[-1].text != "(" or terms[-2].text not in _SETTERS:
            return False
        arguments = split(terms[-1].items)
        key = unwrapped(arguments[0]) if len(arguments) == 2 else ()
        if not names.is_fixed_key(key) or not names.is_path(terms[:-1]):
            return False
        self._put(self.literals.key(terms[:-3] or terms[:1]), [key], arguments[1], terms, scope)
        return True

    def _expression(self, statement: Terms, scope: Scope) -> None:
        start = next((at for at, term in enumerate(statement) if term.text not in _LEAD_INS), len(statement))
        terms = statement[start:]
        if not terms:
            return
        value = self.literals.read(terms)
        if value is None:
            inner = self.expressions.search(terms, scope.in_function, statement)
            scope.pairs += inner
            is_result = (
                scope.labelled and not inner and not self._is_lookup(terms) and (start or terms[-1].kind != "group")
            )
            value = self.literals.computed(terms) if is_result else None
        if value is not None and holds_numbers(value) and (scope.labelled or not isinstance(value, Cell)):
            scope.pairs.append((self.literals.cell("", terms[0]), self.literals.commented(value, statement)))


def _is_constant(name: Cell, scope: Scope) -> bool:
    return not scope.in_function or (len(name.text) > 2 and name.text.isupper())


def _is_switch(terms: Terms) -> bool:
    return terms[-1].text == "{" and find(terms, "switch", "match") is not None


def _is_worth_keeping(value: Node, is_constant: bool) -> bool:
    """Scalars, settings such as `{game: "keno"}`, and whatever holds numbers or is a constant that may."""
    if isinstance(value, Cell) or holds_numbers(value):
        return True
    if isinstance(value, Series):
        return is_constant and any(isinstance(item, Cell) and item.doubt for item in value.items)
    assert isinstance(value, Mapping)
    return any(is_constant or (isinstance(item, Cell) and not item.doubt) for _, item in value.pairs)
