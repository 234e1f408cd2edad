"""The literals of source code, as the same located tree as JSON. Nothing is ever executed.

text ─ terms ─▶ nested brackets ─ finder, expressions ─▶ labelled places ─ literals ─▶ cells, series and mappings
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from pathlib import PurePath

from paytable_audit.loaders.code import markup, php, toml
from paytable_audit.loaders.code.comments import Comments, lines_of
from paytable_audit.loaders.code.finder import Finder
from paytable_audit.loaders.code.languages import LANGUAGES
from paytable_audit.loaders.code.scopes import Scope
from paytable_audit.loaders.code.statements import BODIES, CONTAINERS
from paytable_audit.loaders.code.terms import Term, Terms, read_terms
from paytable_audit.loaders.combining import extend
from paytable_audit.loaders.options import Options
from paytable_audit.loaders.positions import Passage
from paytable_audit.model.document import Document, Mapping
from paytable_audit.model.place import SetAside, UnreadableError


def load_file(passage: Passage, options: Options) -> Document:
    language = PurePath(passage.file).suffix.lower()[1:]
    program, around = php.parted(passage) if language == "php" else (passage, None)
    document = load(program, language)
    extend(document, markup.tables(program, options))
    if around:
        from paytable_audit.loaders.web import page

        extend(document, page.load(around, options))
    return document


def load(passage: Passage, language: str) -> Document:
    """The comments of the top level as rows, then one mapping of all the literals."""
    terms, found = read_terms(passage, LANGUAGES[language])
    comments = Comments(passage, found)
    if language == "toml":
        tree = toml.load(passage, terms, comments)
    else:
        tree = _tree(passage, terms, Finder(passage, LANGUAGES[language], comments))
    document = Document()
    _add_prose(document, passage, terms, comments.unused())
    if tree.pairs:
        document.parts.append(tree)
    return document


def _tree(passage: Passage, terms: Terms, finder: Finder) -> Mapping:
    try:
        pairs = finder.block(terms, Scope())
    except RecursionError:
        message = "this code nests too deeply to be read; save the table on its own"
        raise UnreadableError(message, passage.locate(0)) from None
    if len(pairs) == 1 and not pairs[0][0].text and isinstance(only := pairs[0][1], Mapping):  # `export default {…}`
        return only
    return Mapping(pairs, passage.locate(0))


def _add_prose(document: Document, passage: Passage, terms: Terms, comments: list[Term]) -> None:
    terms = list(_outside_functions(terms))
    starts = [term.start for term in terms]
    for comment in sorted([*comments, *filter(_is_docstring, terms)], key=lambda term: term.start):
        before = bisect_right(starts, comment.start) - 1
        is_nested = comment.kind == "comment" and before >= 0 and terms[before].end > comment.start
        for line in lines_of(passage, comment):
            if not is_nested:
                document.parts.append([line])
            elif re.search("[0-9]", line.text):
                document.set_aside.append(SetAside("a comment inside code", line.text, line.location))


def _outside_functions(terms: Terms) -> Iterator[Term]:
    """In Java or Solidity everything stands in a class, so its members are as good as the top level."""
    is_container = False
    for term in terms:
        if term.text in BODIES and is_container:
            yield from _outside_functions(term.items)
        else:
            yield term
        is_container = term.text in CONTAINERS or (is_container and term.text not in (";", "=", *BODIES))


def _is_docstring(term: Term) -> bool:
    return term.starts_line and term.text.lstrip("rRuU").startswith(('"""', "'''"))
