"""Where one statement ends, and the parts of the few statements that label a literal."""

from collections.abc import Iterator

from paytable_audit.loaders.code.terms import BLOCK, Term, Terms, find

BODIES = ("{", BLOCK)
CONTAINERS = ("class", "contract", "library", "namespace")
CONDITIONS = ("if", "elif", "elseif", "else")
_ARMS = ("case", "default")
_OPEN_A_LINE = ("@", "#", "++", "--", "*")
_CLOSE_A_LINE = ("++", "--", "?", "!", ">", "...")


def statements(terms: Terms, commas: bool) -> Iterator[Terms]:
    """`commas` says whether a comma ends a statement, as in `const a = 1, b = 2`."""
    current: list[Term] = []
    for term in terms:
        is_end = term.text == ";" or (commas and term.text == ",")
        if current and (is_end or _begins_another(current, term)):
            yield current
            current = []
        if not is_end:
            current.append(term)
    if current:
        yield current


def _begins_another(current: Terms, term: Term) -> bool:
    last = current[-1]
    if last.text == BLOCK or (last.text == ":" and current[0].text in _ARMS):
        return True
    if last.text == "{" and term.kind in ("name", "number", "string"):
        return term.text not in ("as", "satisfies")
    if not term.starts_line or term.text in BODIES or (len(current) == 2 and current[0].text == "if"):
        return False
    is_unfinished = last.kind == "mark" and last.text not in _CLOSE_A_LINE
    return not is_unfinished and (term.kind != "mark" or term.text in _OPEN_A_LINE)


def assignment(terms: Terms) -> tuple[Terms, Terms] | None:
    """The two sides of `name = value` or `name: value`."""
    at = find(terms, "=", ":=")
    if at is None and len(terms) > 2 and terms[1].text == ":":
        at = 1
    if not at or at == len(terms) - 1:
        return None
    is_operator = terms[at - 1].kind == "mark"  # `+=`, `<=`
    return None if is_operator or terms[0].text in ("for", "while", "return") else (terms[:at], terms[at + 1 :])


def conditional(terms: Terms) -> tuple[Terms, Terms]:
    """The condition of an `if`, and what it guards."""
    if terms[0].text == "else":
        return (), terms[1:]
    if len(terms) > 2 and terms[1].text == "(" and terms[2].kind != "mark":
        return terms[1].items, terms[2:]
    end = find(terms, ":", *BODIES) or len(terms)
    return terms[1:end], [term for term in terms[end : end + 1] if term.text != ":"] + list(terms[end + 1 :])


def arms(body: Terms) -> Iterator[tuple[list[Terms], list[Terms]]]:
    """The labels of each arm of a switch or match, with its statements."""
    labels: list[Terms] = []
    guarded: list[Terms] = []
    for statement in statements(body, commas=find(body, "case") is None):
        is_case = statement[0].text in _ARMS
        end = find(statement, ":", "->", "=>", BLOCK) if is_case else find(statement, "=>")
        if not end:
            guarded.append(statement)
            continue
        if guarded:
            yield labels, guarded
            labels, guarded = [], []
        labels.append(statement[:end])
        if rest := statement[end + (statement[end].text != BLOCK) :]:
            guarded.append(rest)
    yield labels, guarded
