"""What languages write around a literal without changing it: casts, types and the constructors of collections."""

import re
from itertools import pairwise

from paytable_audit.loaders.code.names import CONTROL, MEMBER, is_path
from paytable_audit.loaders.code.terms import Terms, find, split

_CAST = re.compile(r"u?int[0-9]*|float[0-9]*|double|long|decimal|dec|Decimal|BigDecimal|BigInt|Number|valueOf|Some")
_KEEPS_A_LIST = re.compile(
    r"freeze|[dD]eepFreeze|MappingProxyType|array|asarray|list|tuple|dict|from|of|asList|copyOf|unmodifiable\w+"
    r"|\w*(?:Array|List)|ref|reactive|readonly|useState"
)
_CONVERSIONS = ("to_vec", "into", "to_owned", "to_string", "ToList", "ToArray", "AsReadOnly")
_LISTS = re.compile(r"array|of|asList|vec|Create|\w*(?:[lL]ist|[aA]rray|[mM]ap)Of")
_MAPS = {"Map", "HashMap", "BTreeMap", "ImmutableMap", "OrderedDict", "dict", "fromEntries"}
_NOT_TYPES = CONTROL | {"static", "get", "set", "struct", "interface", "func", "function", "class", "enum", "async"}


def unwrapped(terms: Terms) -> Terms:
    """`Object.freeze([1, 2] as const)` is `[1, 2]`, and `uint256(56e17)` is `56e17`."""
    for _ in range(8):
        inner = _less_one_wrapper(terms) if len(terms) > 1 or (terms and terms[0].text == "(") else None
        if not inner:
            break
        terms = inner
    return terms


def _less_one_wrapper(terms: Terms) -> Terms | None:
    first, last = terms[0], terms[-1]
    if (at := find(terms, "as", "satisfies")) and _is_type(terms[at + 1 :]):
        return terms[:at]
    if first.text == "&" or (first.text == "(" and len(first.items) == 1 and _CAST.fullmatch(first.items[0].text)):
        return terms[1:]
    if last.text != "(" or last.unclosed:
        return None
    if len(terms) > 3 and terms[-2].text in _CONVERSIONS:
        return terms[:-3]
    return _sole_argument(terms) if last.items and find(last.items, ",", "for") is None else None


def _sole_argument(terms: Terms) -> Terms | None:
    """What stands in the closing parentheses, if what precedes them leaves it as it is."""
    callee, argument = _callee(terms), terms[-1].items
    if len(terms) == 1 or (callee and _CAST.fullmatch(callee[-1])):
        return argument
    keeps = callee and _KEEPS_A_LIST.fullmatch(callee[-1]) and callee[0] not in _MAPS
    is_collection = argument[-1].kind == "group" or find(argument, "as") is not None
    return argument if keeps and is_collection and find(argument, "=", "=>") is None else None


def _callee(terms: Terms) -> list[str]:
    """The names before the last group, if they are all that stands there."""
    path = [term for term in terms[:-1] if term.text not in ("new", "!")] if len(terms) < 12 else []
    return [term.text for term in path[::2]] if is_path(path) else []


def _is_type(terms: Terms) -> bool:
    return all(term.kind in ("name", "group") or term.text in MEMBER for term in terms)


def constructor_of(terms: Terms) -> str | None:
    """How the last term, a group, is to be read; None if the terms are no collection.

    plain: items, or keys with values. pairs: each item holds a key and a value. alternating: key, value, key, value.
    listed pairs: the one item is a list of such pairs. json: the one item is a string of JSON.
    """
    last = terms[-1]
    if last.text == "[":
        return "plain" if len(terms) == 1 or (len(terms) == 3 and terms[1].text == "!") else None
    if last.text == "{" and _is_type_prefix(terms[:-1]):
        return "pairs" if find(terms, "Dictionary", "SortedDictionary") is not None else "plain"
    if last.text != "(":
        return None
    if len(terms) == 1:
        return "plain" if find(last.items, ",") else None
    return _called_constructor(terms)


def _called_constructor(terms: Terms) -> str | None:
    callee, arguments = _callee(terms), terms[-1].items
    if not callee or not arguments:
        return None
    if callee in (["JSON", "parse"], ["json", "loads"], ["json_decode"]):
        return "json" if arguments[0].kind == "string" and find(arguments, "+", ".") is None else None
    if callee[0] in _MAPS or callee[-1] in _MAPS:
        return _map_constructor(callee[-1], arguments)
    is_record = find(arguments, ",") and (terms[0].text == "new" or _has_named_fields(callee[-1], arguments))
    return "plain" if _LISTS.fullmatch(callee[-1]) or is_record else None


def _map_constructor(name: str, arguments: Terms) -> str | None:
    if name == "ofEntries":
        return "pairs"
    if len(arguments) == 1 and arguments[0].text in ("[", "{"):
        return "listed pairs"
    if name == "of":
        return "alternating" if len(split(arguments)) % 2 == 0 else None
    return "plain" if find(arguments, "=") else None


def _has_named_fields(name: str, arguments: Terms) -> bool:
    return name[0].isupper() and find(arguments, "=") is not None


def _is_type_prefix(terms: Terms) -> bool:
    """Nothing, `new double[]`, `map[string][]float64` or `keno.Paytable`, as opposed to what opens a block."""
    if terms and terms[0].text == "new":
        return _is_type(terms)
    if find(terms, "struct") and terms[0].text == "[":
        return True
    if any(one.kind == other.kind == "name" for one, other in pairwise(terms)):
        return False
    return all(
        term.text in ("[", "*", *MEMBER) or (term.kind == "name" and term.text not in _NOT_TYPES) for term in terms
    )
