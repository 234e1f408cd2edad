"""Read one input whole: a table file, or a site file with everything that it points at."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import TYPE_CHECKING

from paytable_audit.auditor.discovery import Input, is_our_output
from paytable_audit.auditor.doubts import doubt_readings
from paytable_audit.auditor.histories import HistoryAsTableError, refuse_history, refuse_unloaded_history
from paytable_audit.auditor.loading import loading_options
from paytable_audit.games import GAMES
from paytable_audit.loaders import format_of, load, read_source, source_of
from paytable_audit.loaders.options import Options
from paytable_audit.model.document import Document
from paytable_audit.model.operator_side import OperatorSide
from paytable_audit.model.place import Location, Remark, UnreadableError
from paytable_audit.model.progress import ignore
from paytable_audit.model.result import Source
from paytable_audit.model.rounds import History
from paytable_audit.model.table import Measure
from paytable_audit.reader import Reading, read_tables
from paytable_audit.reader.hints import Hints
from paytable_audit.reader.selection import ELSEWHERE, OUTSIDE
from paytable_audit.reader.shapes.roles import Role
from paytable_audit.reader.text.vocabulary import mentions_payouts, names_payouts

if TYPE_CHECKING:
    from paytable_audit.sites.site_file import Reference

_NO_TABLE = (
    "no payout table was found here; check that this is the right file (--explain lists what was set aside), or "
    "name its game and its columns in a site file, as with `game: GAME, columns: {1: picks, 2: multiplier}`"
)


@dataclass
class Site:
    name: str
    reading: Reading = field(default_factory=Reading)
    sources: list[Source] = field(default_factory=list)
    url: str | None = None
    captured: str | None = None
    unrelated: str | None = None  # why a file that was only found in a folder may be passed over
    operator_side: OperatorSide = field(default_factory=OperatorSide)
    histories: list[History] = field(default_factory=list)


def read_site(item: Input, hints: Hints, progress: Callable[[str], object] = ignore) -> Site:
    site = Site(PurePath(item.file).name or item.file)
    options = loading_options(progress)
    try:
        if item.problem:
            raise UnreadableError(item.problem, Location(item.file))
        source = read_source(item.file) if item.content is None else source_of(item.file, item.content)
        site.sources.append(source)
        if is_our_output(source.content):
            site.unrelated = "a result or report of ours"
            raise UnreadableError("this is a result of ours, not a table; name its source", Location(item.file))
        if not item.named and format_of(source) == "code" and not _looks_related(source):
            site.unrelated = "source code that speaks of no payouts"
            return site
        _read(site, source, hints, options)
    except HistoryAsTableError as error:
        site.reading.problems.append(error.problem)
        site.sources.clear()  # so that no report quotes or copies it
    except UnreadableError as error:
        site.reading.problems.append(error.problem)
        if (
            site.sources
            and format_of(site.sources[0]) in ("tree", "text", "svg")
            and not _looks_related(site.sources[0])
        ):
            site.unrelated = "not a payout table"
    if not site.reading.tables and not site.reading.problems:
        site.reading.problems.append(Remark(_NO_TABLE, Location(item.file)))
    return site


def _load_table(source: Source, options: Options) -> Document:
    try:
        document = load(source, options)
    except UnreadableError:
        refuse_unloaded_history(source)
        raise
    refuse_history(document, source.file)
    return document


def _read(site: Site, source: Source, hints: Hints, options: Options) -> None:
    document = _load_table(source, options)
    if document.tree is not None and format_of(source) in ("tree", None):
        from paytable_audit.sites.site_file import is_site_file, read_site_file

        if is_site_file(document.tree, source.file):
            own = read_site_file(document.tree, source.file, hints)
            site.name, site.url, site.captured, site.reading = own.name, own.url, own.captured, own.reading
            site.operator_side = own.operator_side
            site.reading, site.histories = doubt_readings(site.reading), own.histories
            _follow_all(site, own.references, options)
            site.reading.tables.sort(key=lambda table: list(GAMES).index(table.game))
            return
    site.reading = doubt_readings(read_tables(document, hints, source.file))
    if not site.reading.tables and not site.reading.problems:
        is_prose = format_of(source) not in ("delimited", "workbook")
        named_so = format_of(source) != "code" and mentions_payouts(PurePath(source.file).stem.replace("_", " "))
        if not named_so and (is_prose or not _looks_related(source)):
            site.unrelated = "holds no payout table"


def _looks_related(source: Source) -> bool:
    text = source.content.decode("utf-8", "ignore").replace("\0", "")
    is_ours = re.search(r"(?m)^(site|games):", text)
    words = names_payouts(text) or mentions_payouts(PurePath(source.file).stem)
    return bool(is_ours or words)


def _follow_all(site: Site, references: list["Reference"], options: Options) -> None:
    """Entries for one file share it: one that selects no part reads all that the others leave."""
    for reference in references:
        siblings = [other for other in references if other.file == reference.file and other is not reference]
        parts = (other.hints.selection.chosen for other in siblings)
        selection = replace(reference.hints.selection, elsewhere=tuple(filter(None, parts)))
        typed = tuple(dict.fromkeys(each for other in (reference, *siblings) for each in other.typed))
        shared = reference._replace(hints=replace(reference.hints, selection=selection), typed=typed)
        try:
            found = _follow(site, shared, options)
        except UnreadableError as error:
            site.reading.problems.append(error.problem)
        else:
            _take(site.reading, found, reference, bool(siblings))


def _follow(site: Site, reference: "Reference", options: Options) -> Reading:
    from paytable_audit.sites.site_file import is_site_file
    from paytable_audit.sites.typed import type_into

    source = next((source for source in site.sources if source.file == reference.file), None)
    if source is None:
        try:
            site.sources.append(source := read_source(reference.file))
        except UnreadableError as error:
            raise UnreadableError(f"{reference.file}: {error.problem.message}", reference.location) from None
    chosen = reference.hints.selection.chosen
    options = options._replace(pages=chosen.pages if chosen else (), lookup=_lookup(reference.hints))
    try:
        document = (load if chosen else _load_table)(source, options)
    except HistoryAsTableError:
        site.sources.remove(source)
        raise
    if format_of(source) == "tree" and is_site_file(document.tree, source.file):
        raise UnreadableError("`file` must point at a table, not at a site file", reference.location)
    type_into(document, reference.typed, chosen.pages if chosen else ())
    return doubt_readings(read_tables(document, reference.hints, source.file))


def _lookup(hints: Hints) -> tuple[int, int] | None:
    """The columns, where an entry makes a whole file one bet of weighted prizes."""
    game = GAMES.get(hints.game or "")
    numbered = {role: int(name) - 1 for name, role in hints.columns.items() if name.isdecimal() and role != Role.OTHER}
    is_one_bet = game is not None and game.is_generic and not game.has_row_bets and not hints.selection
    is_weighted = numbered.keys() == {Measure.WEIGHT, Role.PAYS}
    return (numbered[Measure.WEIGHT], numbered[Role.PAYS]) if is_one_bet and is_weighted else None


def _take(reading: Reading, found: Reading, reference: "Reference", has_siblings: bool) -> None:
    wanted = [table for table in found.tables if reference.game in (None, table.game) or GAMES[table.game].is_generic]
    reading.tables += wanted
    reading.problems += [problem for problem in found.problems if problem not in reading.problems]
    reading.notices += [notice for notice in found.notices if notice not in reading.notices]
    shared = (ELSEWHERE, OUTSIDE) if has_siblings else ()
    own = tuple(each for each in found.tally.set_aside if each[0].reason not in shared)
    reading.tally = reading.tally.plus(replace(found.tally, set_aside=own))
    is_remainder = has_siblings and not reference.hints.selection.chosen and not reference.game
    if not (wanted or found.problems or is_remainder):
        what = _NO_TABLE if not found.tables else f"this file has no {reference.game} table; correct `game`"
        reading.problems.append(Remark(what, Location(reference.file)))
    for game in sorted({table.game for table in found.tables} - {table.game for table in reading.tables}):
        message = f"this entry asks for {reference.game}, so it leaves out the {game} table in {reference.file}"
        reading.notices.append(Remark(message, reference.location))
