"""Each problem as a question with its likely answers."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple

from paytable_audit.auditor.loading import loading_options
from paytable_audit.desk.advice import advice_of, cause_of
from paytable_audit.desk.columns import columns_in
from paytable_audit.desk.draft import DeskError, draft_of, parsed, part_named
from paytable_audit.desk.fields import Field, column_fields, fields_for
from paytable_audit.desk.inline import png_address
from paytable_audit.loaders import load
from paytable_audit.loaders.decoding import decode
from paytable_audit.loaders.excerpts import excerpt
from paytable_audit.model.document import Document
from paytable_audit.model.place import Location, Remark, UnreadableError
from paytable_audit.model.progress import ignore
from paytable_audit.model.result import SiteResult
from paytable_audit.reader.selection import Part, selector_of
from paytable_audit.sites.site_file import Reference

CROPS = 30  # at a time; the rest follow as these are answered


class Question(NamedTuple):
    cause: str
    location: Location
    file: str = ""  # as the site file names it; empty where only an editor can settle it
    selector: str = ""
    entry: int | None = None  # the one that already selects these figures
    fields: tuple[Field, ...] = ()
    columns: tuple[Field, ...] = ()  # a second way to settle it, where its own fields do not ask for them
    crop: str = ""  # of a figure that may be typed


Loader = Callable[[str, tuple[int, ...]], Document]


def questions_of(site: SiteResult) -> list[Question]:
    try:
        own = site.sources[0]
        draft, read = draft_of(own.file, decode(own.content, own.file)), parsed(own.file, own.content)
    except (IndexError, DeskError, UnreadableError):
        return [_for_an_editor(problem, site.file) for problem in site.problems]
    names = draft.file_names(site.file)
    references = read.references if read and len(read.references) == len(draft.entries) else []
    found = list(_doubts(site, names))
    asked = {question.location for question in found}
    loader = cache(partial(_document, site))
    for problem in site.problems:
        if problem.location.file not in names:
            found.append(_for_an_editor(problem, site.file))
        elif problem.location.cell not in asked:
            found.append(_question(site, problem, names[problem.location.file], references, loader))
    return list(_distinct(found))


def _distinct(questions: Sequence[Question]) -> Iterator[Question]:
    """One answer for a whole file settles every question that asks for it."""
    asked = []
    for question in questions:
        subject = question.file, question.entry, question.fields
        if question.selector or not question.fields or subject not in asked:
            yield question
        asked += [] if question.selector else [subject]


def _for_an_editor(problem: Remark, site_file: str) -> Question:
    is_own = problem.location.file == site_file  # then its advice is about the site file, and is kept
    return Question(problem.message if is_own else advice_of(problem).cause, problem.location)


def _doubts(site: SiteResult, names: Mapping[str, str]) -> Iterator[Question]:
    sources = {source.file: source for source in site.sources}
    unread = {place.cell for _, place in site.tally.unread_cells} | {each.location.cell for each in site.problems}
    cells = [cell for cell in dict.fromkeys(site.tally.doubted) if cell.location in unread]
    for cell in cells[:CROPS]:
        place = cell.location
        if crop := excerpt(sources[place.file], place):
            selector = selector_of([cell._replace(location=place._replace(sheet=None))])
            cause = cause_of(cell.doubt or "")
            yield Question(cause, place, names.get(place.file, ""), selector, crop=png_address(crop.png))


def _question(
    site: SiteResult, problem: Remark, file: str, references: Sequence[Reference], loader: Loader
) -> Question:
    place, (cause, keys, selector) = problem.location, advice_of(problem)
    entry, chosen = next(_entries_about(site, place, references, loader), (None, Part()))
    part = part_named(selector) or chosen
    columns = columns_in(loader(place.file, part.pages), part) if keys and part.path is None else []
    fields = tuple(field for key, likely in keys.items() for field in fields_for(key, likely, columns))
    unasked = () if "columns" in keys else tuple(column_fields({}, columns))
    return Question(cause, place, file, selector, entry, fields, unasked)


def _entries_about(
    site: SiteResult, place: Location, references: Sequence[Reference], loader: Loader
) -> Iterator[tuple[int, Part]]:
    """Those whose part holds the place. A problem with no place in its file is about a part that gave nothing."""
    used = [where for _, where in site.tally.used_cells if where.file == place.file]
    for number, reference in enumerate(references):
        if reference.file == place.file and (part := reference.hints.selection.chosen):
            part = part.within(loader(place.file, part.pages)) if part.path else part
            if part.holds(place.cell) if place.within_file else not any(part.holds(where.cell) for where in used):
                yield number, part


def _document(site: SiteResult, file: str, pages: tuple[int, ...]) -> Document:
    source = next((source for source in site.sources if source.file == file), None)
    try:
        return load(source, loading_options(ignore)._replace(pages=pages)) if source else Document()
    except UnreadableError:
        return Document()
