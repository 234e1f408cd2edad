"""The declarations of C and C++, put as the plain assignments that other languages write."""

from dataclasses import replace

from paytable_audit.loaders.code.names import CONTROL
from paytable_audit.loaders.code.terms import Term, Terms, find, split

_ACCESS = ("public", "private", "protected")
_BEFORE_A_BODY = CONTROL | {"class", "struct", "union", "enum", "namespace", "extern", "("}
_MAPS = ("map", "unordered_map", "QMap", "TMap")


def as_assignment(terms: Terms) -> Terms:
    """`private: int pays[2][9]{…}` is `pays = {…}`: the sizes of an array are no keys. Other statements stay."""
    if len(terms) > 2 and terms[0].text in _ACCESS and terms[1].text == ":":
        terms = terms[2:]
    at = find(terms, "=")
    left, right = (terms[:-1], terms[-1:]) if at is None else (terms[:at], terms[at + 1 :])
    while left and left[-1].text == "[":
        left = left[:-1]
    is_declared = len(left) > 1 and left[-1].kind == "name" and (left[-2].kind == "name" or left[-2].text in "*&>")
    if not is_declared or not right or find(left, *_BEFORE_A_BODY - {"struct"}) is not None:
        return terms
    if at is None and (right[0].text != "{" or left[-2].text == "struct" or find(left, ":") is not None):
        return terms
    if len(right) == 1 and right[0].text == "{":
        right = [_initialiser(right[0], left[:-1])]
    return [*left, Term("mark", "=", right[0].start, right[0].start), *right]


def _initialiser(group: Term, kind: Terms) -> Term:
    if find(kind, "array") is not None and [item.text for item in group.items] == ["{"] and not group.unclosed:
        return group.items[0]  # `std::array` takes a second pair of braces
    return _with_keys(group) if find(kind, *_MAPS) is not None else group


def _with_keys(group: Term) -> Term:
    """A map's `{{8, value}, …}` as `{8: value, …}`."""
    items: list[Term] = []
    for item in group.items:
        if item.text == ",":
            items.append(item)
        elif item.text == "{" and len(both := split(item.items)) == 2:
            items += [*both[0], Term("mark", ":", item.start, item.start), *both[1]]
        else:
            return group
    return replace(group, items=items)
